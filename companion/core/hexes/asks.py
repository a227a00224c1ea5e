"""The questions that hex games put."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

from companion.core.asks import Answer, Ask, Asking, Choose, Option
from companion.core.hexes.boards import Board
from companion.core.hexes.cells import Hex
from companion.core.rulings import Outlook, Refused, Shape

SUGGESTED = "suggested"
"""The `option` that takes a walk's suggested route."""
DECLINED = "none"
"""The `option` that picks no hex."""
Thing = int | str
"""What players put on the map: one piece by its tag, or any spare counter by its role in the kit."""


@dataclass(frozen=True)
class Shortcut:
    """An option that players take by putting something on the map, with no need of its menu.

    The log gets the same answers as for tapping: each of the `options` in turn, and then the hex. So the last
    option must lead to a `PickHex` for that thing, or to a `Walk` of that piece.
    """

    thing: Thing
    allowed: Collection[Hex]
    options: tuple[str, ...]
    label: str
    detail: str = ""


@dataclass(frozen=True, kw_only=True)
class ChooseOrPut(Choose):
    """Pick one of some options, or put something on the map that stands for one."""

    shortcuts: Callable[[], Sequence[Shortcut]] = tuple


@dataclass(frozen=True)
class Route:
    """A model's way from one hex to another, and what it costs."""

    path: tuple[Hex, ...]
    """The hexes in order, with both ends."""
    facing: int
    cost: int = 0
    headline: str = ""
    """About 16 characters at most, such as "4 GP of 10"."""
    detail: str = ""
    shapes: Sequence[Shape] = ()
    """What else to draw while the piece stands there, such as the shots that it would have."""
    value: Any = None
    """Whatever else the rules worked out along the way."""
    overruled: bool = False
    """The players put the model there against the rules. The route has no cost, and only its two ends."""
    outlook: Outlook = Outlook.CLEAR
    other: int | None = None
    """The tag of the piece that takes the route, if that is one of a walk's `others`."""

    @property
    def end(self) -> Hex:
        return self.path[-1]


@dataclass(frozen=True, kw_only=True)
class Walk(Ask):
    """Move a model to another hex, or leave it where it is and take one of the `options`.

    An answer has `option`, or else `hexes` and perhaps `facing`. `SUGGESTED` takes the suggested route.
    One of the `others` is moved by an answer that has its key as the `option`, and `hexes` too.
    """

    tag: int
    board: Board
    start: Hex
    facing: int = 0
    faces: bool = False
    """Whether the way that the model ends up facing matters."""
    reachable: Collection[Hex]
    route: Callable[[tuple[Hex, ...], int | None], Route]
    """The cheapest legal way through some hexes in order, to end at the last of them and with a facing if
    one is given. Raises Refused, saying why there is none."""
    has_room: Callable[[Hex], bool]
    """Whether the players could put the model in a hex by overruling."""
    options: Sequence[Option[Any]] = ()
    suggested: Route | None = None
    suggested_label: str = "Go there"
    others: Callable[[], Sequence["Walk"]] = tuple
    """The moves of the seat's other pieces, any of which may be made instead."""
    shortcuts: Callable[[], Sequence[Shortcut]] = tuple
    lapses_to: str = ""
    """The key of the option that hands-free play takes after a wait, since little else is left to do."""

    @property
    def back_option(self) -> str | None:
        return next((option.key for option in self.options if option.goes_back), None)

    def menu_item(self, answer: Answer) -> str:
        return next((option.label for option in self.options if option.key == answer.option), "")

    def accept(self, answer: Answer) -> Any:
        if answer.option and answer.hexes:
            for other in self.others():
                if other.key == answer.option:
                    return replace(other.accept(answer.model_copy(update={"option": None})), other=other.tag)
            raise Refused("That piece cannot be moved now.")
        if answer.option == SUGGESTED and self.suggested:
            return self.suggested
        for option in self.options:
            if option.key == answer.option and (option.legal or answer.overruled):
                return option.value
        if not answer.hexes:
            raise Refused("That is not one of the choices.")
        stops = tuple(Hex(*cell) for cell in answer.hexes)
        facing = answer.facing if self.faces else None
        if not answer.overruled:
            return self.route(stops, facing)
        if not self.has_room(stops[-1]):
            raise Refused("It cannot stand there.")
        return Route((self.start, stops[-1]), self.facing if facing is None else facing, overruled=True)


@dataclass(frozen=True, kw_only=True)
class PickHex(Ask):
    """Pick a hex. An answer has one of `hexes`, or if it may be declined, the `option` `DECLINED`."""

    board: Board
    allowed: Collection[Hex]
    suggested: Hex
    describe: Callable[[Hex], str] = lambda cell: ""
    decline: str = ""
    """The label of a key that picks none, and goes back to the question before."""
    thing: Thing | None = None
    """What is to stand on the hex. Putting it there picks the hex, as a tap does."""

    @property
    def back_option(self) -> str | None:
        return DECLINED if self.decline else None

    def accept(self, answer: Answer) -> Hex | None:
        if answer.option == DECLINED and self.decline:
            return None
        if not answer.hexes or Hex(*answer.hexes[-1]) not in self.allowed:
            raise Refused("That hex cannot be picked.")
        return Hex(*answer.hexes[-1])


@dataclass(frozen=True)
class Slot:
    """One place in a row of cards, and the cards that may go there."""

    label: str
    options: Sequence[Option[Any]]
    chosen: int = 0
    """The index of the option that is shown at first."""


@dataclass(frozen=True, kw_only=True)
class LayCards(Ask):
    """Pick one card for each slot. The kit's cards are numbered through all the slots' options in order.

    An answer's `option` is the keys joined by "+".
    """

    slots: Sequence[Slot]

    def accept(self, answer: Answer) -> list[Any]:
        keys = (answer.option or "").split("+")
        picked = []
        for slot, key in zip(self.slots, keys, strict=False):
            picked += [option.value for option in slot.options if option.key == key]
        if len(picked) != len(self.slots) or len(keys) != len(self.slots):
            raise Refused("Those are not the cards that it needs.")
        return picked


def walk(ask: Walk) -> Asking[Any]:
    """Asks for a walk, and returns the Route, or the value of the option that was taken instead."""
    return (yield ask)


def pick_hex(ask: PickHex) -> Asking[Hex | None]:
    cell: Hex | None = yield ask
    return cell


def lay_cards(ask: LayCards) -> Asking[list[Any]]:
    cards: list[Any] = yield ask
    return cards
