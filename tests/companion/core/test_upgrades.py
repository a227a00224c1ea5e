"""Games that were saved before their state changed shape, and games that were saved by a newer release."""

import json
from contextlib import closing
from copy import deepcopy
from dataclasses import replace
from random import Random

import pytest
from pydantic import BaseModel

from companion.core.asks import Answer, Option, Roll, choose, roll
from companion.core.dice import plain
from companion.core.game import Game, Setup
from companion.core.log import ENTRY, Checkpoint
from companion.core.match import Match, opening
from companion.core.rulings import Refused, Ruling, Why
from companion.core.table import STANDARD_AREA, Table
from companion.core.timeline import Timeline
from companion.core.views import View
from companion.games import GAMES
from companion.play.station import Station
from companion.play.userdata.folder import DataFolder
from companion.store.games import GameStore
from tests.leagues import announce, league_of

WHY = Why(title="Saving up", rule="Roll, then keep the coins or double them.")
SETUP = Setup(game="coins", seats=(), table=Table(area=STANDARD_AREA))


class InPounds(BaseModel):
    purse: dict[str, int] = {"pounds": 0}
    turn: int = 1


class InPence(BaseModel):
    purse: dict[str, int] = {"pence": 0}
    round: int = 1


def winnings(choices):
    rolled = yield from roll(Roll(key="roll", seat=0, title="Roll", why=WHY, dice=plain(6)))
    times = yield from choose(0, "times", "Times", [Option(str(n), n, str(n)) for n in choices], WHY)
    yield Ruling(text=f"Won {rolled.total * times}.", why=WHY)
    return rolled.total * times


def old_step(state):
    state.purse["pounds"] += yield from winnings((1, 2))
    state.turn += 1


def new_step(state):
    state.purse["pence"] += 100 * (yield from winnings((1, 2)))
    state.round += 1


def to_pence(saved):
    saved["purse"]["pence"] = 100 * saved["purse"].pop("pounds")
    return saved


def turn_to_round(saved):
    return {"purse": saved["purse"], "round": saved["turn"]}


OLD = Game(
    key="coins",
    title="Coins",
    blurb="",
    phases=(),
    players=range(2),
    piece_role="counter",
    state_type=InPounds,
    setup=lambda _: InPounds(),
    step=old_step,
    view=lambda state, _: View(state.turn, f"{state.purse['pounds']} pounds", SETUP.table, ()),
    result=lambda _: None,
    edit=None,
    computer=None,
)
NEW = replace(
    OLD,
    state_type=InPence,
    upgrades=(to_pence, turn_to_round),
    setup=lambda _: InPence(),
    step=new_step,
    view=lambda state, _: View(state.round, f"{state.purse['pence']} pence", SETUP.table, ()),
)


def play(match, face, times=None):
    match.answer(Answer(faces=(face,)))
    if times:
        match.answer(Answer(option=str(times)))


@pytest.fixture
def old_log():
    """Two turns that won 3 and 8, then a roll of 5. Its checkpoints store no version."""
    match = Match(OLD, opening(OLD, SETUP))
    play(match, 3, 1)
    play(match, 4, 2)
    play(match, 5)
    return [ENTRY.validate_json(entry.model_dump_json(exclude={"version"})) for entry in match.log]


@pytest.fixture
def mixed_log(old_log):
    match = Match(NEW, old_log)
    match.answer(Answer(option="1"))
    return match.log


def test_a_game_saved_in_the_middle_of_a_step_plays_on(old_log):
    match = Match(NEW, old_log)
    assert (match.state, match.ask.key) == (InPence(purse={"pence": 1100}, round=3), "times")
    match.answer(Answer(option="2"))
    assert Match(NEW, match.log).state == InPence(purse={"pence": 2100}, round=4)
    assert [entry.version for entry in match.log if isinstance(entry, Checkpoint)] == [1, 1, 1, 3]


def test_only_the_upgrades_after_a_states_version_are_run():
    halfway = Checkpoint(state={"purse": {"pence": 700}, "turn": 2}, version=2)
    assert halfway.read(NEW) == InPence(purse={"pence": 700}, round=2)


def test_an_upgrade_leaves_the_log_as_it_was(old_log):
    before = deepcopy(old_log)
    assert Match(NEW, old_log).log == before


def test_undo_goes_back_across_an_upgrade_and_keeps_the_rolls(mixed_log):
    match = Match(NEW, mixed_log)
    for _ in range(4):
        match.undo()
    assert (match.state, match.kept_roll.faces) == (InPence(purse={"pence": 300}, round=2), (4,))
    play(match, 4, 1)
    assert Match(NEW, match.log).state == InPence(purse={"pence": 700}, round=3)


def test_an_open_step_whose_questions_changed_is_run_again_with_the_same_roll(old_log):
    def asks_first(state):
        yield from choose(0, "ready", "Ready?", [Option("yes", None, "Yes")], WHY)
        yield from new_step(state)

    match = Match(replace(NEW, step=asks_first), old_log)
    match.answer(Answer(option="yes"))
    assert (match.state.purse, match.kept_roll.faces) == ({"pence": 1100}, (5,))


def test_a_replay_shows_turns_from_both_sides_of_an_upgrade(mixed_log):
    timeline = Timeline(NEW, mixed_log)
    shown = [timeline.view(turn.after).phase for turn in timeline.turns]
    assert shown == ["0 pence", "300 pence", "1100 pence", "1600 pence"]


@pytest.mark.parametrize("reader", [Match, Timeline])
def test_a_state_from_a_newer_release_is_refused(reader, mixed_log):
    with pytest.raises(Refused, match="Coins was saved by a newer Table Umpire; please upgrade"):
        reader(OLD, mixed_log)


def test_opening_a_game_from_a_newer_release_says_so_and_loses_nothing(mixed_log, data, monkeypatch):
    monkeypatch.setitem(GAMES, "coins", OLD)
    with closing(Station(DataFolder(data), "none", Random(0), threaded=False)) as station:
        game_id = station.store.create("coins", "", mixed_log)
        station.queue.attempt(lambda: station.resume(game_id))
        assert "please upgrade" in station.queue.notice
        assert (station.referee, station.queue.failure) == (None, None)
        assert station.store.interrupted() is None
        assert station.store.log(game_id) == mixed_log


@pytest.fixture
def exported(mixed_log, umpire, data, tmp_path, monkeypatch):
    monkeypatch.setitem(GAMES, "coins", NEW)
    data.mkdir()
    with closing(GameStore(data / "games.sqlite")) as store:
        store.create("coins", "Coins", mixed_log)
    assert umpire("export", 1, tmp_path / "coins.json").code == 0
    return tmp_path / "coins.json"


def test_a_game_with_states_of_two_versions_is_imported_whole(exported, mixed_log, umpire, data):
    assert umpire("import", exported).code == 0
    with closing(GameStore(data / "games.sqlite")) as store:
        assert store.log(2) == mixed_log


def test_import_refuses_a_state_from_a_newer_release(exported, umpire, monkeypatch):
    monkeypatch.setitem(GAMES, "coins", OLD)
    assert "newer Table Umpire; please upgrade" in umpire("import", exported).complaint


@pytest.mark.parametrize(
    ("damage", "message"), [({"state": {}}, "cannot be upgraded"), ({"version": 0}, "version")]
)
def test_import_names_a_checkpoint_that_cannot_be_upgraded(exported, umpire, damage, message):
    file = json.loads(exported.read_text())
    file["log"][1] |= damage
    exported.write_text(json.dumps(file))
    complaint = umpire("import", exported).complaint
    assert "log 2" in complaint
    assert message in complaint


def test_a_league_refuses_a_bout_from_a_newer_release(data):
    with closing(Station(DataFolder(data), "none", Random(0), threaded=False)) as station:
        open_league = announce(league_of(station.store, "A", "B"))
        game_id = open_league.bout(station.tracking)
        newer = Checkpoint(state={}, version=open_league.game.state_version + 1)
        station.store.append(game_id, 2, [newer], None)
        with pytest.raises(Refused, match="please upgrade"):
            open_league.settle()
