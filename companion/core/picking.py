"""Choices that are often no choice at all."""

from collections.abc import Sequence
from typing import Any, TypeVar

from companion.core.asks import Asking, Option, choose
from companion.core.rulings import Why

T = TypeVar("T")


def pick(seat: int, key: str, title: str, options: Sequence[Option[T]], why: Why, **more: Any) -> Asking[T]:
    """As `choose`, but a lone option is taken with no ask, since there is nothing to overrule."""
    if len(options) == 1:
        return options[0].value
    return (yield from choose(seat, key, title, options, why, **more))
