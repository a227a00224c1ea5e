"""Changing one entry of a typed TOML file, and keeping its comments, order and spelling."""

import re
from collections.abc import Mapping, MutableMapping
from typing import Any

import tomlkit

from companion.core.words import folded
from companion.store.typed_files import RETYPED, retyped

Table = MutableMapping[str, Any]


def _spellings(table: Table, name: str) -> list[str]:
    """The keys that a reader takes for a name. If there are several, the last wins."""
    return [key for key in table if folded(key) == folded(name)]


def _field_spellings(table: Table, field: str) -> list[str]:
    return [key for key in table if re.sub("[ -]", "_", folded(key)) == field]


def _inline(values: Mapping[str, Any]) -> Any:
    table = tomlkit.inline_table()
    _update(table, values)
    return table


def _update(entry: Table, changes: Mapping[str, Any]) -> None:
    for field, value in changes.items():
        spelt = _field_spellings(entry, field)
        if value is None:
            for key in spelt:
                del entry[key]
        elif not isinstance(value, Mapping):
            entry[spelt[-1] if spelt else field] = value
        elif spelt:
            _update(entry[spelt[-1]], value)
        else:
            entry[field] = _inline(value)


def _document(text: str) -> tomlkit.TOMLDocument:
    try:
        return tomlkit.parse(text)
    except ValueError:
        return tomlkit.parse(RETYPED.sub(retyped, text))


def with_entry(text: str, table: str, name: str, changes: Mapping[str, Any]) -> str:
    """The text with some fields of one entry set, or removed if None. The entry is added if need be."""
    document = _document(text)
    groups = [document[key] for key in _spellings(document, table)]
    entries = [group[key] for group in groups for key in _spellings(group, name)]
    for earlier in entries[:-1]:
        _update(earlier, {field: None for field, value in changes.items() if value is None})
    if entries:
        _update(entries[-1], changes)
    elif groups:
        groups[-1][name] = _inline(changes)
    else:
        document[table] = {name: _inline(changes)}
    return tomlkit.dumps(document)


def without_entry(text: str, table: str, name: str) -> str:
    document = _document(text)
    for group in _spellings(document, table):
        for key in _spellings(document[group], name):
            del document[group][key]
    return tomlkit.dumps(document)
