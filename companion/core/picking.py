"""Helpers for choices: putting a safe one first, and not asking when there is only one."""

from collections.abc import Callable, Sequence
from typing import TypeVar, Unpack

from companion.core.asks import Asking, ChooseExtras, Option, choose
from companion.core.rulings import Why

T = TypeVar("T")


def safe_first(choices: Sequence[T], is_rash: Callable[[T], bool]) -> list[T]:
    """The same choices, led by the first that is not rash, since that is the one that Next takes."""
    place = next((place for place, choice in enumerate(choices) if not is_rash(choice)), 0)
    return [*choices[place : place + 1], *choices[:place], *choices[place + 1 :]]


def pick(
    seat: int, key: str, title: str, options: Sequence[Option[T]], why: Why, **extras: Unpack[ChooseExtras]
) -> Asking[T]:
    """Asks as `choose` does, but takes a lone option with no ask, since there is nothing to overrule."""
    if len(options) == 1:
        return options[0].value
    return (yield from choose(seat, key, title, options, why, **extras))
