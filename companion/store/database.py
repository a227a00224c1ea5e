"""The one SQLite file. A commit has reached the disk before it returns."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from companion.store import backups, tally
from companion.store.files import StoreError, format_of, read_only
from companion.store.locks import Lock, Taken
from companion.store.opening import turn_to_open

BUSY_S, FULL_BYTES = 2.0, 100_000
CANNOT_WRITE = (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_FULL, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)
"""How SQLite reports a disk that is full or read-only."""

# The format's version is the number of these that have been applied. Add to the end; change none.
MIGRATIONS = (
    """
    CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        game TEXT NOT NULL,
        title TEXT NOT NULL,
        played TEXT NOT NULL,
        result TEXT
    );
    CREATE TABLE entries (
        game_id INTEGER NOT NULL REFERENCES games,
        position INTEGER NOT NULL,
        entry TEXT NOT NULL,
        PRIMARY KEY (game_id, position)
    );
    CREATE TRIGGER entries_never_change BEFORE UPDATE ON entries
    BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;
    """,
    """
    CREATE TABLE designs (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        game TEXT NOT NULL,
        name TEXT NOT NULL,
        figures TEXT NOT NULL,
        deleted INTEGER NOT NULL DEFAULT 0
    );
    CREATE TABLE house_rules (game TEXT PRIMARY KEY, changes TEXT NOT NULL);
    """,
    # Null unless the game is open. Then it counts the launches that have not yet run steadily.
    "ALTER TABLE games ADD COLUMN launches INTEGER",
    """
    CREATE TABLE leagues (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        revision INTEGER NOT NULL,
        document TEXT NOT NULL
    );
    ALTER TABLE games ADD COLUMN deleted INTEGER NOT NULL DEFAULT 0;
    """,
    # From this format on, an entry may be written as changes to an earlier one (see `packing`),
    # an answer may be `navigation` or hold `thrown` dice, and a ruling may have an `event`.
    """
    CREATE TABLE tally (saves INTEGER NOT NULL);
    INSERT INTO tally VALUES (0);
    CREATE TABLE on_screen (
        game_id INTEGER NOT NULL REFERENCES games,
        tag INTEGER NOT NULL,
        PRIMARY KEY (game_id, tag)
    );
    """,
    # From this format on, a set-up may name players and a scenario, and a game may be removed for good.
    # `winners` is a JSON list of seats, for a game that was played to its end at this table.
    """
    CREATE TABLE players (id INTEGER PRIMARY KEY AUTOINCREMENT, document TEXT NOT NULL);
    ALTER TABLE games ADD COLUMN winners TEXT;
    """,
)


class Database:
    def __init__(self, path: Path, to_read: bool = False) -> None:
        """One opened only `to_read` needs no room on the disk. One named `:memory:` is empty.

        A file that is only read stays in its `format`. On a disk that takes no writing, one that needs
        no upgrade is opened all the same, and `unwritable_because` says why nothing can be saved.
        """
        self.path = path
        self.writes = 0
        self.unwritable_because = ""
        self._on_disk = True
        self.format = len(MIGRATIONS)
        with self._errors("cannot open the saved games"), ExitStack() as held:
            if path.name == ":memory:":
                self._open_empty(held)
            elif to_read:
                self._open_to_read(held)
            else:
                self._open_to_write(held)
            self._held = held.pop_all()

    def _open_empty(self, held: ExitStack) -> None:
        self._on_disk = False
        self._db = held.enter_context(closing(sqlite3.connect(":memory:")))
        self._upgrade(0)

    def _open_to_read(self, held: ExitStack) -> None:
        held.enter_context(closing(turn_to_open(self.path, to_read=True)))
        if version := format_of(self.path, len(MIGRATIONS)):
            self.format = version
            self._db = held.enter_context(closing(read_only(self.path)))
        else:
            self._open_empty(held)  # Whatever began to make the file was stopped, or had no room.

    def _open_to_write(self, held: ExitStack) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with closing(turn_to_open(self.path)):
            held.enter_context(closing(Lock(self.path.parent, shared=True)))
            version = self._examine()
            try:
                self._connect(version)
            except sqlite3.OperationalError as error:
                if version < len(MIGRATIONS) or error.sqlite_errorcode & 0xFF not in CANNOT_WRITE:
                    raise
                self.unwritable_because = _cause(error, self.path)
                self._db = read_only(self.path)
            held.callback(self._db.close)

    def _connect(self, version: int) -> None:
        with ExitStack() as unless_ready:
            self._db = unless_ready.enter_context(closing(sqlite3.connect(self.path, timeout=BUSY_S)))
            # Only with fullfsync does macOS wait for the drive itself.
            self._db.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
                " PRAGMA foreign_keys = ON; PRAGMA wal_autocheckpoint = 200"
            )
            self._upgrade(version)
            self._empty_the_journal()
            unless_ready.pop_all()

    def _examine(self) -> int:
        """Returns the file's format. Nothing writes to a file until it is known to be sound and ours."""
        version = backups.examine(self.path, len(MIGRATIONS))
        if 0 < version < len(MIGRATIONS):
            with suppress(StoreError):
                backups.back_up(self.path)
        return version

    def _upgrade(self, version: int) -> None:
        if scripts := ";".join(MIGRATIONS[version:]):
            self._db.executescript(
                f"BEGIN IMMEDIATE; {scripts}; PRAGMA user_version = {len(MIGRATIONS)}; COMMIT"
            )

    def _empty_the_journal(self) -> None:
        """Moves what a pulled plug left there into the file, unless another copy of the app is busy."""
        self._db.execute("PRAGMA busy_timeout = 0")
        with suppress(sqlite3.OperationalError):
            self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        self._db.execute(f"PRAGMA busy_timeout = {BUSY_S * 1000:.0f}")

    @contextmanager
    def _errors(self, what: str) -> Iterator[None]:
        try:
            yield
        except sqlite3.IntegrityError:
            raise StoreError(
                f"{self.path}: {what}: another copy of the app has played on in this game"
            ) from None
        except Taken:
            raise StoreError(f"{self.path}: {what}: another copy of the app is using it") from None
        except (sqlite3.Error, OSError) as error:
            cause = _cause(error, self.path)
            if self.unwritable_because:
                cause = f"{self.unwritable_because}; put that right, and start the app again"
            raise StoreError(f"{self.path}: {what}: {cause}") from None

    @contextmanager
    def transaction(self, failure: str, worth_a_backup: bool = True) -> Iterator[sqlite3.Connection]:
        """All or nothing. `failure` opens the message if it goes wrong."""
        changes = self._db.total_changes
        saved = None
        with self._errors(failure), self._db:
            yield self._db
            if worth_a_backup and self._db.total_changes > changes:
                self._db.execute("UPDATE tally SET saves = saves + 1")
                saved = tally.count(self._db)
        if saved is not None:
            self.writes += 1
            if self._on_disk:
                tally.note(self.path, saved)

    def close(self) -> None:
        self._held.close()


def _cause(error: Exception, path: Path) -> str:
    """SQLite often knows a full or read-only disk only as an I/O error."""
    with suppress(OSError):
        free_bytes = shutil.disk_usage(path.parent).free
        if not os.access(path.parent, os.W_OK):
            return "the disk is read-only, or the folder belongs to another user"
        if free_bytes < FULL_BYTES:
            return "the disk is full"
    return str(error)
