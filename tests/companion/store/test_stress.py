"""A full disk, a pulled plug, a damaged journal, and several commands at once."""

import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from random import Random
from threading import Barrier

import pytest

from companion.demo.simulate import random_setup
from companion.games import GAMES
from companion.play.saved.game_files import read_game
from companion.play.station import Station
from companion.play.userdata.folder import DataFolder
from companion.store import backups, tally
from companion.store.database import MIGRATIONS
from companion.store.files import Behind, Damaged, Missing, format_of
from companion.store.games import GameStore
from companion.store.roster import RosterStore
from tests.duels import inches, position
from tests.stores import no_room, pull_the_plug, spoil_the_journal

LOG = position("move", inches(0, 0), inches(9, 0))


@pytest.mark.parametrize("stop", ["clean", "pulled plug"])
def test_a_full_disk_is_read_and_exported_from_and_takes_games_again_once_cleared(
    umpire, data, tmp_path, stop
):
    with closing(
        GameStore(tmp_path / "live/games.sqlite" if stop != "clean" else data / "games.sqlite")
    ) as store:
        store.create("bots", "Kept", LOG)
        if stop != "clean":
            pull_the_plug(store.path.parent, data)
    file = tmp_path / "game.json"
    with no_room():
        assert umpire("roster", "list", "bots").code == 0
        assert [line["title"] for line in umpire("history", "--json").lines] == ["Kept"]
        assert umpire("export", 1, file).code == 0
        assert "the game was not saved" in umpire("import", file).complaint
    assert read_game(file)[1].log == LOG
    assert umpire("import", file, "--json").lines[0]["game_id"] == 2


def test_an_older_format_is_exported_from_a_disk_too_full_to_upgrade_it(umpire, data, tmp_path):
    data.mkdir()
    with closing(sqlite3.connect(data / "games.sqlite")) as db:
        db.executescript((Path(__file__).parent / "format-1.sql").read_text("utf-8"))
        db.execute("PRAGMA journal_mode = WAL")
    with no_room():
        assert "cannot open the saved games" in umpire("roster", "list", "bots").complaint
        assert len(umpire("history", "--json").lines) == 2
        assert umpire("export", 1, tmp_path / "game.json").code == 0
    assert umpire("import", tmp_path / "game.json").code == 0


def test_a_database_that_was_never_finished_lists_no_games(umpire, data):
    data.mkdir()
    (data / "games.sqlite").touch()
    assert umpire("history").out == "There are no saved games.\n"


def station_at(root):
    return closing(Station(DataFolder(root), "none", Random(0), threaded=False))


def backed_up_entries(root):
    return [tally.held_by(each.path).entries for each in backups.backups(root / "games.sqlite")]


@pytest.mark.slow
def test_each_launch_after_a_pulled_plug_backs_up_and_empties_the_journal(tmp_path):
    for evening in range(3):
        with station_at(tmp_path / str(evening)) as station:
            assert Path(f"{station.store.path}-wal").stat().st_size == 0
            station.backup_schedule.close()
            assert backed_up_entries(station.folder.root) == [2 * n for n in range(evening, 0, -1)]
            station.store.create("bots", "", LOG)
            pull_the_plug(station.folder.root, tmp_path / str(evening + 1))


def test_a_launch_after_a_clean_stop_makes_no_backup(data):
    with station_at(data) as station:
        station.store.create("bots", "", LOG)
    with station_at(data):
        pass
    assert backed_up_entries(data) == [2]


def test_a_game_is_backed_up_as_it_ends(data):
    with station_at(data) as station:
        station.start(random_setup(GAMES["bots"], Random(1)))
        match = station.referee.match
        while match.ask:
            station.backup_schedule.tick(1.0)
            assert backed_up_entries(data) == []
            match.answer(match.suggestion(station.luck))
        station.backup_schedule.tick(1.0)
        assert backed_up_entries(data) == [len(match.log)]


def lose_the_journal(tmp_path, data, evening):
    """Leaves in `data` one game and its backup, having lost whatever `evening` did."""
    path = tmp_path / "live/games.sqlite"
    with closing(GameStore(path)) as store:
        store.create("bots", "kept", LOG)
    backups.back_up(path)
    with closing(GameStore(path)) as store:
        evening(store)
        pull_the_plug(path.parent, data)
    spoil_the_journal(data)
    return data / "games.sqlite"


@pytest.mark.parametrize(
    ("evening", "loss"),
    [
        (lambda store: store.create("bots", "lost", LOG * 2), "the last 4 of 6 log entries are missing"),
        (lambda store: RosterStore(store, "bots").put(None, "Lost", {}), "the last changes to a roster"),
    ],
)
def test_what_a_damaged_journal_lost_is_told_and_the_rest_is_kept(umpire, data, tmp_path, evening, loss):
    path = lose_the_journal(tmp_path, data, evening)
    with pytest.raises(Missing, match=loss):
        GameStore(path)
    for command in (["history"], ["export", 1, tmp_path / "game.json"]):
        run = umpire(*command)
        assert (run.code, loss in run.err) == (0, True)
    assert "goes on without them" in umpire("roster", "list", "bots").complaint
    assert loss in umpire("restore").out
    with closing(GameStore(path)) as store:
        assert [game.title for game in store.games()] == ["kept"]
    assert umpire("history").err == ""


@pytest.mark.parametrize("restore", [True, False], ids=["restored", "kept as it is"])
def test_a_backup_that_holds_only_part_of_what_was_lost_is_offered_as_such(data, tmp_path, restore):
    def evening(store):
        store.create("bots", "backed up", LOG)
        backups.back_up(store.path)
        store.create("bots", "lost", LOG)

    path = lose_the_journal(tmp_path, data, evening)
    with pytest.raises(Behind, match="4 of 6 log entries are missing, and the backup has only some"):
        GameStore(path)
    if restore:
        backups.recover(path, backups.newest_good(path))
    else:
        backups.set_aside(path)
    with closing(GameStore(path)) as store:
        assert len(store.games()) == (2 if restore else 1)


@pytest.mark.parametrize("spoil", [lambda line: b"", lambda line: b"9" + line[1:], lambda line: b"\xff" * 50])
def test_a_damaged_tally_raises_no_alarm(data, spoil):
    with closing(GameStore(data / "games.sqlite")) as store:
        store.create("bots", "", LOG)
    (file := data / "games.sqlite-tally").write_bytes(spoil(file.read_bytes()))
    with closing(GameStore(data / "games.sqlite")) as store:
        assert store.log(1) == LOG


def test_an_emptied_database_is_noticed_with_no_backup(data):
    with closing(GameStore(data / "games.sqlite")) as store:
        store.create("bots", "", LOG)
    store.path.write_bytes(b"")
    with pytest.raises(Damaged, match="have gone"):
        GameStore(store.path)


@pytest.mark.parametrize(("version", "games"), [(0, 0), (1, 2), (4, 1)], ids=["new", "format 1", "format 4"])
def test_commands_that_start_at_once_all_work(data, version, games):
    path = data / "games.sqlite"
    together = Barrier(6)

    def command(writes):
        together.wait()
        if writes or path.exists():
            with closing(GameStore(path, to_read=not writes)) as store:
                if writes:
                    store.create("bots", "", LOG)
                assert len(store.games()) >= games

    for _ in range(3):
        shutil.rmtree(data, ignore_errors=True)
        if version:
            data.mkdir()
            with closing(sqlite3.connect(path)) as db:
                db.executescript((Path(__file__).parent / f"format-{version}.sql").read_text("utf-8"))
        with ThreadPoolExecutor(6) as pool:
            list(pool.map(command, [True, True, False] * 2))
        assert format_of(path, thorough=True) == len(MIGRATIONS)
        assert [format_of(each.path) for each in backups.backups(path)] == ([version] if version else [])
        with closing(GameStore(path)) as store:
            assert len(store.games()) == games + 4
