"""Choices that are often no choice at all, and the choice that Next takes."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from companion.core.asks import Asking, Option, choose
from companion.core.rulings import Why

T = TypeVar("T")


def safe_first(choices: Sequence[T], is_rash: Callable[[T], bool]) -> list[T]:
    """The same choices, led by the first that is not rash, since that is the one that Next takes."""
    place = next((place for place, choice in enumerate(choices) if not is_rash(choice)), 0)
    return [*choices[place : place + 1], *choices[:place], *choices[place + 1 :]]


def pick(seat: int, key: str, title: str, options: Sequence[Option[T]], why: Why, **more: Any) -> Asking[T]:
    """As `choose`, but a lone option is taken with no ask, since there is nothing to overrule."""
    if len(options) == 1:
        return options[0].value
    return (yield from choose(seat, key, title, options, why, **more))
