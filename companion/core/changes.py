"""The differences between two JSON values, so that a state is stored without repeating the one before.

JSON Patch libraries copy a whole document to change it, and take 1, 1.0 and true for one another. Here the
result is exact, and shares in memory whatever did not change. So nobody may alter a value.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from pydantic_core import to_json

Change = Sequence[Any]
"""`[path, value]` replaces a value. `[path, start, stop, items]` replaces a slice of a list.

A path is a list of keys and indices.
"""


def _same(old: Any, new: Any) -> bool:
    """Whether two values are written alike. Equality alone ignores a number's type and the order of keys."""
    return old is new or (old == new and to_json(old) == to_json(new))


def _common_start(old: list[Any], new: list[Any]) -> int:
    differing = (index for index, pair in enumerate(zip(old, new, strict=False)) if not _same(*pair))
    return next(differing, min(len(old), len(new)))


def changes(old: Any, new: Any, path: tuple[str | int, ...] = ()) -> Iterator[Change]:
    """The changes that turn `old` into `new`."""
    if _same(old, new):
        return
    if isinstance(old, dict) and isinstance(new, dict) and list(old) == list(new):
        for key, value in new.items():
            yield from changes(old[key], value, (*path, key))
    elif not (isinstance(old, list) and isinstance(new, list)):
        yield [path, new]
    elif len(old) == len(new):
        for index, value in enumerate(new):
            yield from changes(old[index], value, (*path, index))
    else:
        start = _common_start(old, new)
        end = _common_start(old[start:][::-1], new[start:][::-1])
        yield [path, start, len(old) - end, new[start : len(new) - end]]


def changed(old: Any, edits: Sequence[Change]) -> Any:
    """Applies changes to a copy of `old`. Raises ValueError if they do not fit it."""
    root = [old]
    copies: dict[int, Any] = {}

    def own(parent: Any, key: str | int) -> Any:
        """The list or table at that key, which is copied the first time that it is changed."""
        if id(parent[key]) not in copies:
            parent[key] = parent[key].copy()
            copies[id(parent[key])] = parent[key]
        return parent[key]

    try:
        for path, *edit in edits:
            parent: Any = root
            key: str | int = 0
            for step in path:
                parent = own(parent, key)
                key = step
            if len(edit) == 1:
                parent[key] = edit[0]
            else:
                start, stop, items = edit
                own(parent, key)[start:stop] = items
    except (AttributeError, LookupError, TypeError, ValueError):
        raise ValueError("its changes do not fit the entry that they are made to") from None
    return root[0]


def sharing(old: Any, new: Any) -> Any:
    """A value just like `new`, which takes no more memory for the parts that it has in common with `old`."""
    return changed(old, list(changes(old, new)))
