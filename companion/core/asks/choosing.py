"""Asks that are answered by picking an option."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, Unpack

from companion.core.asks.base import Answer, Ask, AskExtras, Asking, T
from companion.core.rulings import Refused, Shape, Why


@dataclass(frozen=True)
class Option(Generic[T]):
    """One choice in an ask. The log stores its `key`, and the rules receive its `value`."""

    key: str
    value: T
    label: str
    detail: str = ""
    shapes: Sequence[Shape] = ()
    legal: bool = True
    """An option that is not legal is offered only to players who overrule the umpire."""
    goes_back: bool = False
    """The option only leaves a menu. Undo counts neither that nor opening the menu as an action."""


@dataclass(frozen=True, kw_only=True)
class Choose(Ask):
    """Pick one of some options. The Next button takes the first legal one."""

    options: Sequence[Option[Any]]
    umpire_decides: bool = False
    """The umpire takes the first legal option unasked, and the players may overrule it afterwards."""
    close: bool = False
    """The finding is too close to call, so the players decide."""
    obvious: bool = False
    """The first legal option is the only sensible one, so hands-free play takes it unasked."""
    by_throwing: bool = False
    """The first legal option is to roll, so a player whose dice are read may just throw them."""

    @property
    def legal(self) -> list[Option[Any]]:
        return [option for option in self.options if option.legal]

    @property
    def back_option(self) -> str | None:
        return next((option.key for option in self.options if option.goes_back), None)

    def menu_item(self, answer: Answer) -> str:
        picked = (option.label for option in self.options if option.key == answer.option)
        return next(picked, "") if self.back_option else ""

    def accept(self, answer: Answer) -> Any:
        for option in self.options:
            if option.key == answer.option and (option.legal or answer.overruled):
                return option.value
        raise Refused("That is not one of the choices.")


class ChooseExtras(AskExtras, total=False):
    """The optional fields of a `Choose`."""

    umpire_decides: bool
    close: bool
    obvious: bool
    by_throwing: bool


def choose(
    seat: int, key: str, title: str, options: Sequence[Option[T]], why: Why, **extras: Unpack[ChooseExtras]
) -> Asking[T]:
    """Asks a seat to pick an option, and returns that option's value."""
    value: T = yield Choose(seat=seat, key=key, title=title, options=options, why=why, **extras)
    return value


def call(
    seat: int, key: str, title: str, options: Sequence[Option[T]], why: Why, **extras: Unpack[AskExtras]
) -> Asking[T]:
    """Makes a finding of fact. With one legal option the umpire makes it; with more, the players do."""
    close = sum(option.legal for option in options) > 1
    return choose(seat, key, title, options, why, umpire_decides=not close, close=close, **extras)
