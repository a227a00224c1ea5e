"""A log as it is written, in the database and in an export.

Each entry is one JSON object. A long one is mostly the same as the last of its kind, so it is written as
`{"kind": ..., "like": INDEX, "changes": [...]}`. Older formats hold only whole entries.
"""

from collections import UserList
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pydantic_core import from_json, to_json

from companion.core.changes import changed, changes, sharing
from companion.core.log import ENTRY, Checkpoint, Entry
from companion.store.files import StoreError

MOST_IN_A_ROW = 50
"""After this many are written as changes, one is whole. That bounds the work to read any one entry."""
SHORT_BYTES = 600
"""An entry that is no longer than this is always whole."""

Plain = dict[str, Any]
"""An entry as JSON data."""


@dataclass(frozen=True)
class _Base:
    """The last long entry of some kind, which the next is compared with."""

    index: int
    plain: Plain
    in_a_row: int


class Packer:
    """Writes the entries of one log in order. It may begin anywhere, since it writes the first ones whole."""

    def __init__(self, index: int = 0) -> None:
        self.index = index
        self._bases: dict[str, _Base] = {}

    def pack(self, entry: Entry) -> str:
        text = entry.model_dump_json()
        if len(text) > SHORT_BYTES:
            text = self._shortened(entry, text)
        self.index += 1
        return text

    def _shortened(self, entry: Entry, whole: str) -> str:
        plain = dict(entry) if isinstance(entry, Checkpoint) else from_json(whole)
        base = self._bases.get(entry.kind)
        if base and base.in_a_row < MOST_IN_A_ROW:
            packed = {"kind": entry.kind, "like": base.index, "changes": list(changes(base.plain, plain))}
            text = to_json(packed, inf_nan_mode="null").decode()
            if len(text) < len(whole):
                self._bases[entry.kind] = _Base(self.index, plain, base.in_a_row + 1)
                return text
        self._bases[entry.kind] = _Base(self.index, plain, 0)
        return whole


class Unpacker:
    """Reads the entries of a file in order, accepting only changes that a Packer could have written."""

    def __init__(self) -> None:
        self._read: list[Any] = []
        self._unused: dict[int, int] = {}
        """For each entry that no other has yet been built on, how many changes in a row led to it."""

    def unpack(self, plain: Any) -> Any:
        """Raises ValueError if it is written as changes that cannot be followed."""
        in_a_row = 0
        if isinstance(plain, dict) and "like" in plain:
            like = plain["like"]
            if not isinstance(like, int) or like not in self._unused:
                raise ValueError("it is like an entry that is not the last of its kind before it")
            in_a_row = self._unused.pop(like) + 1
            if in_a_row > MOST_IN_A_ROW:
                raise ValueError(f"more than {MOST_IN_A_ROW} entries in a row are written as changes")
            plain = changed(self._read[like], plain.get("changes", 0))
        self._unused[len(self._read)] = in_a_row
        self._read.append(plain)
        return plain


class StateSharer:
    """Keeps down the memory of an older log, in which every checkpoint is whole."""

    def __init__(self) -> None:
        self._last: Plain = {}

    def share(self, plain: Plain) -> Plain:
        if plain.get("kind") != "checkpoint" or "state" not in plain:
            return plain
        shared: Plain = sharing(self._last, plain)
        self._last = shared
        return shared


class LazyLog(UserList[Any]):
    """A stored log, each of whose entries is parsed when it is first looked at."""

    def __init__(self, rows: Sequence[str], if_damaged: str) -> None:
        super().__init__(rows)
        self._rows = rows
        self._if_damaged = if_damaged
        self._long: dict[int, Plain] = {}
        self._sharer = StateSharer()

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        if isinstance(self.data[index], str):
            try:
                self.data[index] = ENTRY.validate_python(self._plain(index % len(self.data)))
            except (AttributeError, LookupError, RecursionError, TypeError, ValueError):
                raise StoreError(self._if_damaged) from None
        return self.data[index]

    def _plain(self, index: int) -> Plain:
        if index in self._long:
            return self._long[index]
        plain: Plain = from_json(self._rows[index])
        if "like" in plain:
            plain = changed(self._plain(plain["like"]), plain["changes"])
        elif len(self._rows[index]) > SHORT_BYTES:
            plain = self._sharer.share(plain)
        else:
            return plain
        self._long[index] = plain
        return plain

    def __eq__(self, other: object) -> bool:
        return list(self) == other
