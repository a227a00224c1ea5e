"""Rolling copies of the database, and going back to one."""

import os
import shutil
import sqlite3
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from companion.store import tally
from companion.store.files import SIDE_FILES, Behind, Damaged, Missing, StoreError, format_of
from companion.store.locks import Lock, Taken
from companion.store.naming import first_free
from companion.store.opening import turn_to_open
from companion.store.writing import sync_folder

NEWEST_KEPT, DAYS_KEPT = 3, 5
SPARE_BYTES = 50_000_000


@dataclass(frozen=True)
class Backup:
    path: Path
    number: int
    """Gives the order, since a Pi's clock can run backwards after a power cut."""
    made: datetime


def _folder(database: Path) -> Path:
    return database.parent / "backups"


def backups(database: Path) -> list[Backup]:
    """Newest first."""
    found = []
    for path in _folder(database).glob(f"{database.stem}-*.sqlite"):
        with suppress(OSError, ValueError):
            number = int(path.stem.rpartition("-")[2])
            found.append(Backup(path, number, datetime.fromtimestamp(path.stat().st_mtime)))
    return sorted(found, key=lambda backup: backup.number, reverse=True)


def newest_good(database: Path) -> Backup | None:
    for backup in backups(database):
        with suppress(StoreError):
            if format_of(backup.path, thorough=True):
                return backup
    return None


def examine(database: Path, newest: int, thorough: bool = False) -> int:
    """The database's format, or 0 if it has yet to be made. Raises Damaged, with nothing changed."""
    if not (database.exists() and database.stat().st_size):
        if backups(database) or any(tally.noted(database)):
            raise Damaged(f"{database}: the saved games have gone")
        return 0
    version = format_of(database, newest, thorough)
    check_nothing_is_lost(database)
    return version


def check_nothing_is_lost(database: Path) -> None:
    """Raises Behind or Missing if a sound database holds less than was saved in it."""
    # The database is counted last, since another copy of the app may be adding to it.
    noted = tally.noted(database)
    backed_up = max((tally.held_by(backup.path) for backup in backups(database)), default=tally.Tally())
    held = tally.held_by(database)
    if backed_up > held and (good := newest_good(database)):
        restorable = min(tally.held_by(good.path), backed_up)
        if restorable > held:
            loss = _loss(held, max(noted, restorable))
            extent = "" if restorable >= noted else ", and the backup has only some of them"
            raise Behind(f"{database}: it has lost actions that a backup holds: {loss}{extent}")
    if noted > held:
        raise Missing(f"{database}: {_loss(held, noted)}, and no backup has them")


def _loss(held: tally.Tally, saved: tally.Tally) -> str:
    if saved.entries == held.entries:
        return "the last changes to a roster, a league or the list of games are missing"
    return f"the last {saved.entries - held.entries} of {saved.entries} log entries are missing"


def is_due(database: Path) -> bool:
    """Whether the database holds anything that its newest backup lacks, as it does after a pulled plug."""
    backed_up = next((tally.held_by(backup.path) for backup in backups(database)), tally.Tally())
    return tally.held_by(database) > backed_up


def accept_loss(database: Path) -> None:
    """Goes on with a database that lacks its last entries."""
    try:
        tally.forget(database)
    except OSError as error:
        raise StoreError(f"{database}: it cannot be changed: {error.strerror}") from None


def set_aside(database: Path) -> None:
    """Moves the backups where they are never thinned out, or compared with the database."""
    accept_loss(database)
    if _folder(database).exists():
        aside = first_free(lambda number: database.with_name(f"backups-set-aside-{number}"), Path.exists)
        _folder(database).rename(aside)


def _sync_file(path: Path) -> None:
    with path.open("r+b") as file:  # Windows flushes only a file that is open for writing.
        os.fsync(file.fileno())


def back_up(database: Path) -> Backup:
    """Safe while a game is being played. A copy counts only once it has been checked and is on the disk."""
    folder = _folder(database)
    draft = folder / ".draft"
    try:
        folder.mkdir(exist_ok=True)
        with closing(Lock(folder)):
            if shutil.disk_usage(folder).free < database.stat().st_size + SPARE_BYTES:
                raise OSError("the disk is nearly full")
            try:
                _copy(database, draft)
                number = max((backup.number for backup in backups(database)), default=0) + 1
                draft.replace(folder / f"{database.stem}-{number:06d}.sqlite")
            finally:
                draft.unlink(missing_ok=True)
            sync_folder(folder)
            return _thin_out(backups(database))
    except Taken:
        raise StoreError(f"{folder}: another backup is being made") from None
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"{folder}: no backup was made: {error}") from None


def _copy(database: Path, draft: Path) -> None:
    draft.unlink(missing_ok=True)
    source = sqlite3.connect(f"{database.resolve().as_uri()}?mode=ro", uri=True)
    with closing(source), closing(sqlite3.connect(draft)) as copy:
        copy.execute("PRAGMA journal_mode = OFF")
        source.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")
    try:
        format_of(draft, thorough=True)
    except Damaged:
        raise Damaged(
            f"{database}: the saved games are damaged, so no backup was made; see Check-up"
        ) from None
    _sync_file(draft)


def _thin_out(found: list[Backup]) -> Backup:
    """Keeps the newest few, and the last of each recent day of play. Returns the newest."""
    daily = {backup.made.date(): backup for backup in reversed(found)}
    kept = [*found[:NEWEST_KEPT], *sorted(daily.values(), key=lambda backup: -backup.number)[:DAYS_KEPT]]
    for backup in found:
        if backup not in kept:
            with suppress(PermissionError):  # Windows keeps a file that is being read. It goes next time.
                backup.path.unlink()
    return found[0]


def recover(database: Path, backup: Backup | None) -> Path | None:
    """Sets the database aside, and puts a backup or an empty one in its place. Returns where it went."""
    aside = first_free(
        lambda number: database.with_name(f"{database.stem}-set-aside-{number}.sqlite"),
        lambda path: any(Path(f"{path}{end}").exists() for end in SIDE_FILES),
    )
    draft = database.with_name(".restoring")
    try:
        with closing(turn_to_open(database)), closing(Lock(database.parent)):
            draft.unlink(missing_ok=True)
            if backup:
                shutil.copyfile(backup.path, draft)
            else:
                with closing(sqlite3.connect(draft)) as empty:
                    empty.execute("VACUUM")
            _sync_file(draft)
            was_there = database.exists()
            for end in SIDE_FILES:
                with suppress(FileNotFoundError):
                    Path(f"{database}{end}").rename(f"{aside}{end}")
            draft.rename(database)
            if backup is None:
                set_aside(database)
            sync_folder(database.parent)
            return aside if was_there else None
    except Taken:
        raise StoreError(f"{database}: the app is using it; close the app first") from None
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"{database}: it could not be replaced: {error}") from None
