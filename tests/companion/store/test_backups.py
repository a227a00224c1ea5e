import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from companion.store import backups
from companion.store.files import Damaged, StoreError, format_of
from companion.store.games import GameStore
from tests.duels import inches, position

LOG = position("move", inches(0, 0), inches(9, 0))
DAY_S = 86_400


@pytest.fixture
def path(data):
    """Three games, with a backup after each of the first two."""
    with closing(GameStore(data / "games.sqlite")) as store:
        for title in ("first", "second", "third"):
            if title != "first":
                backups.back_up(store.path)
            store.create("bots", title, LOG * 20)
    return store.path


def titles(path):
    with closing(GameStore(path)) as store:
        return [game.title for game in store.games()]


SPOILERS = {
    "scribbled on": lambda whole: whole[:4096] + b"\xff" * 9000 + whole[13096:],
    "no header": lambda whole: bytes(100) + whole[100:],
    "cut short": lambda whole: whole[: len(whole) // 2],
    "emptied": lambda whole: b"",
    "a bad date": lambda whole: whole.replace(b"+00:00", b"+0?:00"),
    "a bad column": lambda whole: whole.replace(b"title TEXT", b"tixle TEXT"),
}


@pytest.mark.parametrize("spoil", SPOILERS.values(), ids=SPOILERS)
def test_a_corrupt_database_is_kept_whole_and_the_newest_good_backup_comes_back(umpire, path, spoil):
    newest = backups.backups(path)[0].path
    newest.write_bytes(spoil(newest.read_bytes()))
    spoiled = spoil(path.read_bytes())
    for number in (1, 2):
        path.write_bytes(spoiled)
        with pytest.raises(Damaged):
            GameStore(path)
        assert "umpire restore" in umpire("roster", "list", "bots").complaint
        (done,) = umpire("restore", "--json").lines
        assert done["set_aside"].endswith(f"games-set-aside-{number}.sqlite")
        assert titles(path) == ["first"]
    assert [each.read_bytes() for each in path.parent.glob("*set-aside-?.sqlite")] == [spoiled] * 2


def test_a_sound_or_open_database_is_not_replaced_by_accident(umpire, path):
    assert "not damaged" in umpire("restore").complaint
    with closing(GameStore(path)):
        assert "close the app" in umpire("restore", "--even-if-sound").complaint
    assert titles(path) == ["third", "second", "first"]
    assert umpire("restore", "--even-if-sound").code == 0
    assert titles(path) == ["second", "first"]


def test_starting_afresh_is_not_taken_for_more_damage(path):
    backups.recover(path, None)
    assert titles(path) == []
    assert len(list(path.parent.glob("backups-set-aside-1/*.sqlite"))) == 2


def test_a_journal_that_was_dropped_is_noticed_when_a_backup_is_ahead(path, tmp_path):
    with closing(GameStore(path)) as store:
        store.create("bots", "fourth", LOG)
        backups.back_up(path)
        shutil.copytree(path.parent, tmp_path / "unplugged")
    copy, journal = tmp_path / "unplugged/games.sqlite", tmp_path / "unplugged/games.sqlite-wal"
    Path(f"{copy}-shm").unlink()
    journal.write_bytes(journal.read_bytes()[:200] + b"bad" + journal.read_bytes()[203:])
    with pytest.raises(Damaged, match="lost actions"):
        GameStore(copy)
    backups.recover(copy, backups.newest_good(copy))
    assert titles(copy)[0] == "fourth"


def test_a_damaged_entry_is_never_backed_up(path):
    path.write_bytes(path.read_bytes().replace(b'{"kind":"start"', b'["kind":"start"'))
    with pytest.raises(Damaged, match="no backup"):
        backups.back_up(path)


def test_backups_roll_but_keep_one_from_each_recent_day(path):
    for number in range(3, 31):
        made_s = 1e9 + number // 3 * DAY_S
        os.utime(backups.back_up(path).path, (made_s, made_s))
    assert [backup.number for backup in backups.backups(path)] == [30, 29, 28, 26, 23, 20]


def test_a_nearly_full_disk_is_left_for_the_game(path, monkeypatch):
    monkeypatch.setattr(backups.shutil, "disk_usage", lambda _: SimpleNamespace(free=1_000_000))
    with pytest.raises(StoreError, match="nearly full"):
        backups.back_up(path)
    assert len(backups.backups(path)) == 2


def test_an_older_format_is_backed_up_before_it_is_upgraded(data):
    data.mkdir()
    with closing(sqlite3.connect(data / "games.sqlite")) as db:
        db.executescript((Path(__file__).parent / "format-1.sql").read_text(encoding="utf-8"))
    assert len(titles(data / "games.sqlite")) == 2
    assert format_of(backups.newest_good(data / "games.sqlite").path) == 1
