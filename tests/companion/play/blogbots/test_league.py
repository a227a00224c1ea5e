import json
import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from calibration.print.standard_kit import COLOURS
from companion.core.game import Seat
from companion.core.rulings import Refused
from companion.core.scenarios import Strength
from companion.games.blogbots import rewards
from companion.games.blogbots.data import money
from companion.games.blogbots.league import League
from companion.games.blogbots.machine import Part
from companion.games.blogbots.strengths import bots_for
from companion.play.blogbots.front_page import LeagueFrontPage
from companion.play.blogbots.open_league import OpenLeague, seats_for
from companion.play.blogbots.script_editor import ScriptEditor
from companion.play.blogbots.workshop_visit import WorkshopVisit
from companion.play.referee.bout_playback import BoutPlayback
from companion.play.station import Station
from companion.play.userdata.folder import DataFolder
from companion.play.userdata.players import PlayerList
from companion.store.files import StoreError
from companion.store.games import GameStore
from tests.leagues import announce, league_of


def evenings(folder, say):
    """Nobody spends anything, and each repair is a free correction, so the money shows every purse."""
    station = Station(folder, "none", Random(0), threaded=False)
    open_league = OpenLeague(station.store)
    station.store._db.set_trace_callback(lambda _: say())
    while True:
        open_league.settle()
        if not open_league.league.fixture:
            open_league.change(
                lambda league: [setattr(o, "machine", MACHINES[o.name]) for o in league.operators]
            )
            announce(open_league, seed=len(open_league.league.outcomes))
        station.resume(open_league.bout(station.tracking))
        BoutPlayback(station.referee, False).finish()


MACHINES = {}


def kill_repeatedly(folder):
    with closing(GameStore(folder.games)) as store:
        open_league = league_of(store, *"ABCDEF", turn_limit=10)
        open_league.change(lambda league: [setattr(operator, "money", 0) for operator in league.operators])
        MACHINES.update({operator.name: operator.machine for operator in open_league.league.operators})
    luck = Random(0)
    for _ in range(30):
        reader, writer = os.pipe()
        if (child := os.fork()) == 0:
            try:
                evenings(folder, lambda out=writer: os.write(out, b"."))
            finally:
                os._exit(1)
        os.close(writer)
        for _ in range(luck.randrange(1, 60)):  # SQL statements, so most kills fall inside a transaction.
            os.read(reader, 1)
        os.kill(child, signal.SIGKILL)
        assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
        os.close(reader)


@pytest.mark.slow
def test_each_bout_is_paid_once_however_often_the_app_is_killed(data):
    root = Path(__file__).parents[4]
    run = subprocess.run(
        [sys.executable, __file__, data], capture_output=True, env=os.environ | {"PYTHONPATH": root}
    )
    assert run.returncode == 0, run.stderr.decode()
    with closing(GameStore(DataFolder(data).games)) as store:
        open_league = OpenLeague(store)
        open_league.settle()
        league, finished = open_league.league, sorted(game.id for game in store.games() if game.result)
        assert len(store.games()) - len(finished) <= 1
    assert [outcome.game_id for outcome in league.outcomes] == finished != []
    assert sum(operator.bouts for operator in league.operators) == 2 * len(finished)
    assert all(operator.money == 1500 * operator.bouts for operator in league.operators)


@pytest.fixture
def station(data):
    with closing(Station(DataFolder(data), "none", Random(0), threaded=False)) as station:
        yield station


def test_damage_lasts_and_is_applied_once_even_from_two_copies(station):
    open_league = announce(league_of(station.store, "Ada", "Bo"))
    station.resume(open_league.bout(station.tracking))
    stale = OpenLeague(station.store)
    open_league.settle()
    assert open_league.league.fixture, "an unfinished bout is left alone"
    BoutPlayback(station.referee, False).finish()
    bots = station.referee.match.state.bout.everyone
    open_league.settle()
    with pytest.raises(StoreError, match="another copy"):
        stale.settle()
    stale.settle()
    assert stale.league == open_league.league == OpenLeague(station.store).league
    for bot in bots:
        kept = [part.condition for part in open_league.league.operator(bot.name).machine.parts]
        assert kept == [part.condition for part in bot.parts]
    assert any(bot.damaged for bot in bots)
    assert len(open_league.league.outcomes) == 1


def test_an_undone_turn_is_played_the_same_way_again(station):
    open_league = announce(league_of(station.store, "Ada", "Bo", turn_limit=10))
    open_league.change(lambda league: [setattr(operator, "script", ()) for operator in league.operators])
    station.resume(open_league.bout(station.tracking))
    playback, match = BoutPlayback(station.referee, False), station.referee.match
    playback.finish()
    ended = match.state.model_dump()
    for _ in range(5):
        playback.undo()
    playback.finish()
    assert match.state.model_dump() == ended
    assert match.state.bout.turn > 10


def test_no_view_note_or_sparring_partner_holds_a_rivals_script(station):
    open_league, secret = league_of(station.store, "Ada", "Bo"), "if round 777 or less then evade"
    bo = ScriptEditor(WorkshopVisit(open_league, "Bo"))
    bo.write([secret])
    bo.visit.do(lambda shop: shop.keep_design("Hush"))
    assert any(secret in bot.script for bot, _ in bo.partners)
    assert not any(
        secret in bot.script for bot, _ in ScriptEditor(WorkshopVisit(open_league, "Ada")).partners
    )
    station.resume(announce(open_league).bout(station.tracking))
    BoutPlayback(station.referee, False).finish()
    match = station.referee.match
    assert "777" not in repr([match.view().stage, [entry for entry in match.log if entry.kind == "note"]])


def test_undo_in_the_workshop_takes_back_one_operators_changes_and_leaves_the_others(station):
    open_league = league_of(station.store, "Ada", "Bo")
    visit, before = WorkshopVisit(open_league, "Ada"), open_league.league
    visit.do(lambda shop: shop.remove(2, sell=True))
    visit.change(lambda league: league.rename("Ada", "Ava"))
    LeagueFrontPage(open_league, Random(0)).advance("Bo").act()
    visit.undo()
    visit.undo()
    ada, bo = OpenLeague(station.store).league.operators
    assert (ada, bo.readiness) == (before.operators[0], "Ready")


def test_undo_in_the_workshop_stops_at_anything_done_to_that_operator_elsewhere(station):
    open_league = league_of(station.store, "Ada", "Bo")
    visit = WorkshopVisit(open_league, "Ada")
    visit.do(lambda shop: shop.remove(2, sell=True))
    sell = next(each for each in visit.fitted_choices(2) if each.label == "Sell")
    WorkshopVisit(open_league, "Ada").do(lambda shop: shop.remove(2, sell=True))
    assert not visit.can_undo
    with pytest.raises(Refused, match="another screen"):
        sell.act()


def test_a_league_of_version_1_opens_and_no_serial_number_is_given_twice(station):
    stored = json.loads(league_of(station.store, "Ada", "Bo").league.model_dump_json(exclude={"joins"}))
    for operator in stored["operators"]:
        del operator["joined_as"], operator["pin"]
    with closing(sqlite3.connect(station.folder.games)) as db, db:
        db.execute("UPDATE leagues SET document = ?", (json.dumps(stored | {"version": 1}),))
    open_league = OpenLeague(station.store)
    serials = [each.serial for each in open_league.league.operators]
    for name in ("Bo", "Cy"):
        open_league.change(lambda league, name=name: (league.leave(name), league.join("Cy")))
        serials.append(open_league.league.operator("Cy").serial)
    assert len(set(serials)) == 4
    assert OpenLeague(station.store).league.version == 3


def test_a_league_of_version_2_opens_and_its_computer_keeps_its_script(station):
    open_league = league_of(station.store, "Ada", "Bo")
    stored = json.loads(open_league.league.model_dump_json(exclude={"puzzle"}))
    for operator in stored["operators"]:
        del operator["strength"], operator["guest"]
    stored["operators"][1]["computer"] = True
    with closing(sqlite3.connect(station.folder.games)) as db, db:
        db.execute("UPDATE leagues SET document = ?", (json.dumps(stored | {"version": 2}),))
    reopened = OpenLeague(station.store)
    reopened.change(rewards.end_week)
    bo = OpenLeague(station.store).league.operator("Bo")
    assert (bo.strength, bo.readiness, bo.script) == (None, "Ready", open_league.league.operator("Bo").script)
    assert json.loads(reopened.stored[0].document)["version"] == 3
    assert LeagueFrontPage(reopened, Random(0)).standings[1].title == "Bo, computer"


def test_a_bout_counts_for_named_players_and_the_bots_keep_their_names(station):
    players = PlayerList(station.store)
    players.add("Ada")
    blue = Seat(tag=1, counter="Blue", colour=COLOURS["Blue"], base_mm=40, design="", player="Ada")
    players.remember("bots", [blue], station.settings.now, designs=False)
    front_page = LeagueFrontPage(open_league := OpenLeague(station.store), Random(0))
    assert front_page.absent_players == ["Ada"]
    front_page.join("ADA")
    front_page.join("Bo")
    with pytest.raises(Refused, match="already an Operator"):
        front_page.join("bo")
    assert ([each.name for each in players.everyone], front_page.absent_players) == (["Ada", "Bo"], [])
    assert front_page.standings[0].colour == blue.colour
    bo = WorkshopVisit(open_league, "Bo")
    bo.do(lambda shop: (shop.name_bot("Lemming"), shop.write_script("if turn 1 or more then move back 9")))
    station.resume(announce(open_league).bout(station.tracking))
    assert {piece.name for piece in station.referee.now.view.pieces} == {"Ada", "Lemming"}
    BoutPlayback(station.referee, False).finish()
    ada, bo = players.standings()
    assert (ada.against["Bo"].won, bo.by_game["blogbots"].lost) == (1, 1)


def test_neither_a_guest_nor_a_computer_has_a_record_at_the_table(station):
    front_page = LeagueFrontPage(open_league := OpenLeague(station.store), Random(0))
    front_page.join_as_guest("Ada")
    front_page.add_computer(Strength.EXPERT)
    assert front_page.standings[1].title.endswith("expert computer")
    assert [seat.player for seat in seats_for(open_league.league.operators, station.tracking)] == ["", ""]
    assert PlayerList(station.store).everyone == []


@pytest.mark.parametrize("strength", Strength)
def test_six_computers_of_one_strength_can_join_and_are_ready(station, strength):
    front_page = LeagueFrontPage(open_league := OpenLeague(station.store), Random(0))
    for _ in range(6):
        front_page.add_computer(strength)
    with pytest.raises(Refused, match="no bot left"):
        front_page.add_computer(strength)
    bought = {each.entrant for each in open_league.league.operators if each.readiness == "Ready"}
    assert bought == set(bots_for(strength))


@pytest.mark.parametrize(
    ("document", "cause"),
    [(League(name="X", version=4).model_dump_json(), "newer"), ("{}", "damaged"), ("{", "damaged")],
)
def test_a_league_that_cannot_be_read_is_left_as_it_is(station, document, cause):
    league_of(station.store, "Ada")
    with closing(sqlite3.connect(station.folder.games)) as db, db:
        db.execute("UPDATE leagues SET document = ?", (document,))
    with pytest.raises(StoreError, match=cause):
        OpenLeague(station.store)


def test_scripts_go_out_and_come_back_as_text(umpire, station, tmp_path):
    open_league, path = league_of(station.store, "Zoë", "Bo"), tmp_path / "script.txt"
    assert umpire("script", "export", "zoë", path).code == 0
    assert "exists" in umpire("script", "export", "Bo", path).complaint
    path.write_text(path.read_text().upper().replace(" ", "  ").replace("\n", "\r\n"), "utf-16")
    lines = umpire("script", "import", "Bo", path, "--json").lines
    assert tuple(line["line"] for line in lines) == open_league.league.operators[0].script
    assert "not fitted" in lines[0]["warning"]
    before = OpenLeague(station.store).league
    path.write_text("if turn 1 then turn\n\nif oponent 3 ahead then use Axe")
    for command in (("check",), ("import", "Bo")):
        complaint = umpire("script", *command, path).complaint
        assert "script.txt: line 3" in complaint
        assert "did you mean 'opponent'" in complaint
    assert OpenLeague(station.store).league == before
    assert [row["name"] for row in umpire("league", "--json").lines] == ["Zoë", "Bo"]
    assert "no league named" in umpire("league", "--league", "Other").complaint


if __name__ == "__main__":
    kill_repeatedly(DataFolder(Path(sys.argv[1])))


def test_undo_in_the_workshop_names_each_kind_of_change_and_no_line_of_the_script(station):
    visit = WorkshopVisit(league_of(station.store, "Ada", "Bo", sponsor="on"), "Ada")
    visit.do(lambda shop: shop.set_money(9000))
    first, second = (part.label for part in visit.me.machine.systems[:2])
    for job, said in (
        (lambda shop: shop.set_condition(2, 40), f"{first} from 100 to 40"),
        (lambda shop: shop.reorder(2, 3), "Put the parts in another order"),
        (lambda shop: shop.set_condition(2, 40), f"{second} from 100 to 40"),
        (lambda shop: shop.tune_up(), "Mended 2 parts"),
        (lambda shop: shop.remove(2, sell=False), f"Binned {second}"),
        (lambda shop: shop.fit(0), f"Fitted {second}"),
        (lambda shop: shop.buy(Part(name="Axe")), f"Bought Axe; spent {money(Part(name='Axe').cost)}"),
        (lambda shop: shop.write_script("if opponent 3 ahead then use Axe"), "Changed the script"),
        (lambda shop: shop.keep_design("Plan B"), "Kept a design"),
        (lambda shop: shop.name_bot("Axel"), f"Renamed {visit.me.bot}"),
        (lambda shop: shop.deal_with_sponsor(), f"Took a sponsor; gained {money(6000)}"),
    ):
        visit.do(job)
        assert visit.last_change == said
