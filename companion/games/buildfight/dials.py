"""The figures on a suit's sheet that players may turn, each tied to the attribute that holds it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from companion.core.designs import Dial, Figure, Panel
from companion.core.words import yes_no
from companion.games.buildfight.data import TURN_GP
from companion.games.buildfight.state import State
from companion.games.buildfight.suit import Suit, Weapon


@dataclass(frozen=True)
class Value:
    """A dial, and the attribute that it stands for."""

    dial: Dial
    holder: object
    attribute: str

    @property
    def figure(self) -> int:
        return int(getattr(self.holder, self.attribute))

    def store(self, figure: Figure) -> None:
        is_flag = isinstance(getattr(self.holder, self.attribute), bool)
        setattr(self.holder, self.attribute, bool(figure) if is_flag else figure)


def _value(
    holder: object, attribute: str, label: str, low: int = 0, high: int = 1, prefix: str = ""
) -> Value:
    now = getattr(holder, attribute)
    spell: Callable[[Any], str] = yes_no if isinstance(now, bool) else str
    return Value(
        Dial(prefix + attribute, label, range(min(low, now), max(high, now) + 1), spell), holder, attribute
    )


class Group(NamedTuple):
    """The values on one panel."""

    page: str
    title: str
    values: Sequence[Value]
    item: str = ""


def _weapon_values(n: int, weapon: Weapon) -> Iterator[Group]:
    of = partial(_value, weapon, prefix=f"weapon{n}_")
    item = f"{n + 1}. {weapon.name}"
    figures = [
        of("damage", "Damage", 0, 60),
        *([] if weapon.kind == "melee" else [of("range", "Range", 1, 60)]),
        of("gp", "GP", 0, 10),
        of("slots", "Slots", 0, 10),
        of("accuracy", "To hit", -10, 10),
    ]
    uses = [
        of("uses", "Uses (0: any)", 0, 10),
        of("spent", "Uses spent", 0, weapon.uses),
        of("disposable", "Disposable"),
        of("hand_held", "Hand-held"),
        of("transformed", "Transformed use"),
        of("core", "On core fighter"),
    ]
    yield from (Group("Weapons", "Figures", figures, item), Group("Weapons", "Use", uses, item))


def groups_of(state: State, suit: Suit) -> Iterator[Group]:
    own = partial(_value, suit)
    yield Group(
        "Suit",
        "Figures",
        [
            own("hp", "Full HP", 1, 99),
            own("dr", "Full DR", 0, 10),
            own("defense", "Defense", 0, 30),
            own("melee", "Melee", 0, 10),
            own("ranged", "Ranged", 0, 10),
            own("move", "GP a hex", 1, 10),
            own("jump", "GP a jump", 0, 10),
        ],
    )
    playing = state.round and state.active is suit
    yield Group(
        "Suit",
        "Right now",
        [
            *([_value(state.turn, "gp", "GP left", 0, 20)] if playing else []),
            own("debt", "GP owed", 0, TURN_GP),
            own("boosted", "Boost used"),
            *([_value(suit.charge, "turns", "Turns prepared", 0, 2)] if suit.charge else []),
            own("slots", "Slots", 0, 30),
            own("aquatic", "Aquatic"),
            own("mach_class", "Mach class"),
        ],
    )
    for n, weapon in enumerate(suit.weapons):
        yield from _weapon_values(n, weapon)
    yield Group(
        "Gear",
        "Shields",
        [
            _value(shield, key, f"Shield {n + 1} {key.upper()}", low, high, f"shield{n}_")
            for n, shield in enumerate(suit.shields)
            for key, low, high in (("hp", 1, 60), ("gp", 0, 10))
        ],
    )
    yield Group(
        "Gear",
        "Turns left",
        [
            _value(system, "left", system.name, 0, max(system.turns, 1), f"system{n}_")
            for n, system in enumerate(suit.systems)
            if system.kind in ("triggered", "timed", "transform") or system.left
        ],
    )


def panels(state: State, suit: Suit) -> tuple[tuple[Panel, ...], dict[str, Figure]]:
    groups = [group for group in groups_of(state, suit) if group.values]
    shown = tuple(
        Panel(g.title, tuple(value.dial for value in g.values), g.page, item=g.item) for g in groups
    )
    return shown, {value.dial.key: value.figure for group in groups for value in group.values}
