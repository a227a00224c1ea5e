"""The catalogue of parts, and the settings."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from companion.core.datafile import DataFile, HouseRules
from companion.core.rulings import Record

Kind = Literal["engine", "chassis", "system"]
STATUSES = ("Flipped", "Scorched", "Loose", "Scrambled")
WON = "\N{WON SIGN}"


@dataclass(frozen=True)
class Spec:
    name: str
    kind: Kind
    cost: int
    power: int = 0
    hardpoints: int = 0
    draw: int = 0
    old_draw: int | None = None
    draw_a_name: int = 0
    use: str = ""
    retired: bool = False
    short: str = ""
    blurb: str = ""
    effect: str = ""


@dataclass(frozen=True)
class Mod:
    fits: str = "any"
    blurb: str = "As listed"
    cost: int = 0
    draw: int = 0
    cost_share: int = 100
    draw_share: int = 100

    def suits(self, spec: Spec) -> bool:
        return self.fits in ("any", spec.kind, spec.use, "active" if spec.use else "")


def _word(typed: Any) -> Any:
    if isinstance(typed, bool):
        return "on" if typed else "off"
    return typed.strip().lower() if isinstance(typed, str) else typed


_Folded = BeforeValidator(_word)
Switch = Annotated[Literal["on", "off"], _Folded]
Space = Annotated[int, Field(ge=1, le=20)]


class House(Record):
    """Each bout stores the settings that it began with."""

    turn_limit: Annotated[int, Field(ge=1, le=1000)]
    detonation: Annotated[Literal["random", "once", "creeping"], _Folded]
    starts: tuple[Space, Space]
    shock: Annotated[int, Field(ge=0, le=100)]
    flip_recovery: Switch
    ram_bumps: Switch
    scorch: Annotated[Literal["x5", "old"], _Folded]
    house_wreck: Annotated[Literal["removed", "stays"], _Folded]
    bay_catch: Annotated[Literal["passing", "start"], _Folded]
    shove_step: Annotated[int, Field(ge=1)]
    retired: Switch
    mods: Switch
    old_parts: Switch
    old_money: Switch
    sponsor: Switch
    exhibitions: Switch
    elo: Switch
    viewership: Annotated[Literal["off", "on", "as income"], _Folded]


FILE = DataFile("companion.games.blogbots", "blogbots.toml", "designs.toml")
why = FILE.why
HOUSE_RULES = HouseRules(House, FILE)
_TABLES: dict[Kind, str] = {"engine": "engines", "chassis": "chassis", "system": "systems"}
SPECS = {
    name: Spec(name, kind, **figures)
    for kind, table in _TABLES.items()
    for name, figures in FILE.data[table].items()
}
MODS = {"": Mod()} | {name: Mod(**figures) for name, figures in FILE.data["mods"].items()}


def names_of(kind: Kind, retired: bool = True) -> list[str]:
    return [spec.name for spec in SPECS.values() if spec.kind == kind and (retired or not spec.retired)]


def squashed(text: str) -> str:
    return "".join(char for char in text.casefold() if char.isalnum())


def nearest(typed: str, words: Iterable[str]) -> str | None:
    """A likely meaning: one that is spelt much the same, or has `typed` as one of its words."""
    spellings = {squashed(part): word for word in words for part in (*word.replace("-", " ").split(), word)}
    found = get_close_matches(squashed(typed), spellings, 1)
    return spellings[found[0]] if found else None


def spelt(typed: str, words: Iterable[str], what: str) -> str:
    """The word that was meant, in any letter case and spacing. Raises ValueError."""
    known = {squashed(word): word for word in words}
    if squashed(typed) in known:
        return known[squashed(typed)]
    near = nearest(typed, known.values())
    raise ValueError(f"there is no {what} {typed[:40]!r}" + (f"; did you mean {near}?" if near else ""))


def money(amount: int) -> str:
    return f"{WON}{amount:,}"
