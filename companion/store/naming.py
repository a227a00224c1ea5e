"""Comparing names, and finding one that is free."""

from collections.abc import Callable
from itertools import count
from typing import TypeVar

from companion.core.words import folded

Name = TypeVar("Name")


def same_name(one: str, other: str) -> bool:
    """Whether two names match, whatever their case and spacing, and however a keyboard spelt them."""
    return folded(one).replace("\u2019", "'") == folded(other).replace("\u2019", "'")


def first_free(
    numbered: Callable[[int], Name], is_taken: Callable[[Name], bool], first: Name | None = None
) -> Name:
    """The first name or path that is not taken: `first` or else `numbered(1)`, then `numbered(2)`, ..."""
    names = (first if number == 1 and first is not None else numbered(number) for number in count(1))
    return next(name for name in names if not is_taken(name))
