import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from companion.games.blogbots.data import money
from companion.games.blogbots.league import League
from companion.games.blogbots.machine import Part
from companion.play.blogbots.front_page import Office
from companion.play.blogbots.open_league import Desk
from companion.play.blogbots.script_editor import Scripting
from companion.play.blogbots.workshop_visit import Garage
from companion.play.referee.bout_playback import Pacing
from companion.play.station import Station
from companion.play.userdata.folder import Folder
from companion.store.files import StoreError
from companion.store.games import GameStore
from tests.leagues import announce, league_of


def evenings(folder, say):
    """Nobody spends anything, and each repair is a free correction, so the money shows every purse."""
    station = Station(folder, "none", Random(0), threaded=False)
    desk = Desk(station.store)
    station.store._db.set_trace_callback(lambda _: say())
    while True:
        desk.settle()
        if not desk.league.fixture:
            desk.change(lambda league: [setattr(o, "machine", MACHINES[o.name]) for o in league.operators])
            announce(desk, seed=len(desk.league.outcomes))
        station.resume(desk.bout(station.eyes))
        Pacing(station.referee, False).finish()


MACHINES = {}


def kill_repeatedly(folder):
    with closing(GameStore(folder.games)) as store:
        desk = league_of(store, *"ABCDEF", turn_limit=10)
        desk.change(lambda league: [setattr(operator, "money", 0) for operator in league.operators])
        MACHINES.update({operator.name: operator.machine for operator in desk.league.operators})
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


def test_each_bout_is_paid_once_however_often_the_app_is_killed(data):
    root = Path(__file__).parents[3]
    run = subprocess.run(
        [sys.executable, __file__, data], capture_output=True, env=os.environ | {"PYTHONPATH": root}
    )
    assert run.returncode == 0, run.stderr.decode()
    with closing(GameStore(Folder(data).games)) as store:
        desk = Desk(store)
        desk.settle()
        league, finished = desk.league, sorted(game.id for game in store.games() if game.result)
        assert len(store.games()) - len(finished) <= 1
    assert [outcome.game_id for outcome in league.outcomes] == finished != []
    assert sum(operator.bouts for operator in league.operators) == 2 * len(finished)
    assert all(operator.money == 1500 * operator.bouts for operator in league.operators)


@pytest.fixture
def station(data):
    with closing(Station(Folder(data), "none", Random(0), threaded=False)) as station:
        yield station


def test_damage_lasts_and_is_applied_once_even_from_two_copies(station):
    desk = announce(league_of(station.store, "Ada", "Bo"))
    station.resume(desk.bout(station.eyes))
    stale = Desk(station.store)
    desk.settle()
    assert desk.league.fixture, "an unfinished bout is left alone"
    Pacing(station.referee, False).finish()
    bots = station.referee.match.state.bout.everyone
    desk.settle()
    with pytest.raises(StoreError, match="another copy"):
        stale.settle()
    stale.settle()
    assert stale.league == desk.league == Desk(station.store).league
    for bot in bots:
        kept = [part.condition for part in desk.league.operator(bot.name).machine.parts]
        assert kept == [part.condition for part in bot.parts]
    assert any(bot.damaged for bot in bots)
    assert len(desk.league.outcomes) == 1


def test_an_undone_turn_is_played_the_same_way_again(station):
    desk = announce(league_of(station.store, "Ada", "Bo", turn_limit=10))
    desk.change(lambda league: [setattr(operator, "script", ()) for operator in league.operators])
    station.resume(desk.bout(station.eyes))
    pacing, match = Pacing(station.referee, False), station.referee.match
    pacing.finish()
    ended = match.state.model_dump()
    for _ in range(5):
        pacing.undo()
    pacing.finish()
    assert match.state.model_dump() == ended
    assert match.state.bout.turn > 10


def test_no_view_note_or_sparring_partner_holds_a_rivals_script(station):
    desk, secret = league_of(station.store, "Ada", "Bo"), "if round 777 or less then evade"
    bo = Scripting(Garage(desk, "Bo"))
    bo.write([secret])
    bo.garage.do(lambda shop: shop.keep_design("Hush"))
    assert any(secret in bot.script for bot, _ in bo.partners)
    assert not any(secret in bot.script for bot, _ in Scripting(Garage(desk, "Ada")).partners)
    station.resume(announce(desk).bout(station.eyes))
    Pacing(station.referee, False).finish()
    match = station.referee.match
    assert "777" not in repr([match.view().stage, [entry for entry in match.log if entry.kind == "note"]])


def test_undo_in_the_workshop_stops_at_anything_done_elsewhere(station):
    desk = league_of(station.store, "Ada", "Bo")
    garage, before = Garage(desk, "Ada"), desk.league
    for _ in range(2):
        garage.do(lambda shop: shop.remove(2, sell=True))
    garage.undo()
    garage.undo()
    assert Desk(station.store).league == before
    garage.do(lambda shop: shop.remove(2, sell=True))
    Office(desk, Random(0)).advance("Bo").act()
    garage.do(lambda shop: shop.remove(2, sell=True))
    garage.undo()
    assert not garage.can_undo


@pytest.mark.parametrize(
    ("document", "cause"), [(League(name="X", version=2).model_dump_json(), "newer"), ("{}", "damaged")]
)
def test_a_league_that_cannot_be_read_is_left_as_it_is(station, document, cause):
    league_of(station.store, "Ada")
    with closing(sqlite3.connect(station.folder.games)) as db, db:
        db.execute("UPDATE leagues SET document = ?", (document,))
    with pytest.raises(StoreError, match=cause):
        Desk(station.store)


def test_scripts_go_out_and_come_back_as_text(umpire, station, tmp_path):
    desk, path = league_of(station.store, "Zoë", "Bo"), tmp_path / "script.txt"
    assert umpire("script", "export", "zoë", path).code == 0
    assert "exists" in umpire("script", "export", "Bo", path).complaint
    path.write_text(path.read_text().upper().replace(" ", "  ").replace("\n", "\r\n"), "utf-16")
    lines = umpire("script", "import", "Bo", path, "--json").lines
    assert tuple(line["line"] for line in lines) == desk.league.operators[0].script
    assert "not fitted" in lines[0]["warning"]
    before = Desk(station.store).league
    path.write_text("if turn 1 then turn\n\nif oponent 3 ahead then use Axe")
    for command in (("check",), ("import", "Bo")):
        complaint = umpire("script", *command, path).complaint
        assert "script.txt: line 3" in complaint
        assert "did you mean 'opponent'" in complaint
    assert Desk(station.store).league == before
    assert [row["name"] for row in umpire("league", "--json").lines] == ["Zoë", "Bo"]
    assert "no league named" in umpire("league", "--league", "Other").complaint


if __name__ == "__main__":
    kill_repeatedly(Folder(Path(sys.argv[1])))


def test_undo_in_the_workshop_names_each_kind_of_change_and_no_line_of_the_script(station):
    garage = Garage(league_of(station.store, "Ada", "Bo", sponsor="on"), "Ada")
    garage.do(lambda shop: shop.set_money(9000))
    first, second = (part.label for part in garage.me.machine.systems[:2])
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
        (lambda shop: shop.name_bot("Axel"), f"Renamed {garage.me.bot}"),
        (lambda shop: shop.deal_with_sponsor(), f"Took a sponsor; gained {money(6000)}"),
    ):
        garage.do(job)
        assert garage.last_change == said
