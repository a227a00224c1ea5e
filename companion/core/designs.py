"""Figures that players set by touch: a design in a builder, the house rules, a sheet's values."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Annotated, Any

from pydantic import Field, PlainSerializer, computed_field

from companion.core.rulings import Refused
from companion.core.words import folded

Figure = int | float | str
Figures = Mapping[str, Figure]


@dataclass(frozen=True)
class Dial:
    """A control that sets one figure. It shows a list if its values have `notes`, and otherwise steps."""

    key: str
    label: str
    values: Annotated[Sequence[Figure], PlainSerializer(list)]
    spell: Annotated[Callable[[Any], str], Field(exclude=True)] = str
    notes: Mapping[Figure, str] = field(default_factory=dict)
    """What each value costs and does, in a line or two."""
    optional: bool = False
    """A file may leave this figure out, and then gets the blank design's."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def labels(self) -> list[str]:
        """Each value as it is shown, for a front end that is sent this dial as JSON."""
        return [self.spell(value) for value in self.values]

    @property
    def has_long_notes(self) -> bool:
        return any("\n" in note for note in self.notes.values())

    def match(self, typed: object) -> Figure:
        """The value that was meant, in any letter case. Raises Refused, naming this dial's key."""
        for value in self.values:
            if (typed == value and not isinstance(typed, bool)) or folded(typed) == folded(value):
                return value
        allowed = ", ".join(map(str, self.values))
        if len(self.values) > 3 and not isinstance(self.values[0], str):
            allowed = f"{self.values[0]}, {self.values[1]} and so on up to {self.values[-1]}"
        raise Refused(f"{self.key}: {repr(typed)[:40]} is not one of {allowed}")


@dataclass(frozen=True)
class Panel:
    """Dials that belong together, and how they stand against their budget."""

    title: str
    dials: tuple[Dial, ...]
    page: str = ""
    standing: str = ""
    fault: str = ""
    """What is illegal here, if anything."""
    warning: str = ""
    item: str = ""
    """A page shows the panels of one item at a time, such as one weapon's."""


def dials_of(panels: Sequence[Panel]) -> Iterator[Dial]:
    return (dial for panel in panels for dial in panel.dials)


@dataclass(frozen=True)
class Design:
    """A named set of figures that a piece is built from."""

    name: str
    figures: Figures
    summary: str = ""


@dataclass(frozen=True)
class PartKind:
    """One table of a game's parts file, such as its weapons, with the dials that make an entry in it."""

    table: str
    noun: str
    parts: tuple[Design, ...]
    """Each one's summary says what it costs and does."""
    shipped: Mapping[str, bool]
    """The parts that come with the game, and whether each is still as it came."""
    blank: Figures
    panels: Callable[[Figures], tuple[Panel, ...]]
    entry: Callable[[str, Figures], dict[str, Any]]
    """Every key of the file's entry for a name and its figures. One that must be left out is None."""
    unsaid: Mapping[str, Any]
    """What the keys are taken to be when a new entry leaves them out."""


@dataclass(frozen=True)
class Builder:
    """A game's rules for making designs: which dials there are, and what is legal."""

    blank: Figures
    """A legal design to start from, which has every key."""
    panels: Callable[[Figures], tuple[Panel, ...]]
    """The dials that apply to these figures. Whether one applies depends only on those before it."""
    describe: Callable[[Figures], list[str]]

    def in_use(self, figures: Figures) -> dict[str, Figure]:
        """The figures whose dials apply to this design."""
        return {dial.key: figures[dial.key] for dial in dials_of(self.panels(figures))}

    def checked(self, typed: Mapping[str, object]) -> dict[str, Figure]:
        """The figures of a legal design, from a file. Raises Refused, naming the field at fault."""
        if unknown := typed.keys() - self.blank.keys():
            key = min(unknown)
            near = get_close_matches(key, list(self.blank), 1)
            hint = f"; did you mean {near[0]}?" if near else ""
            raise Refused(f"{key[:40]}: unknown key{hint}")
        figures = dict(self.blank)
        read: set[str] = set()
        while dial := self._next_dial(figures, read):
            if dial.key in typed:
                figures[dial.key] = dial.match(typed[dial.key])
            elif not dial.optional:
                raise Refused(f"{dial.key}: is missing")
            read.add(dial.key)
        if unused := typed.keys() - read:
            raise Refused(f"{min(unused)}: does not apply to this design; remove it")
        for panel in self.panels(figures):
            if panel.fault:
                raise Refused(f"{', '.join(dial.key for dial in panel.dials)}: {panel.fault}")
        return figures

    def _next_dial(self, figures: Figures, read: set[str]) -> Dial | None:
        return next((dial for dial in dials_of(self.panels(figures)) if dial.key not in read), None)

    def fault(self, figures: Figures) -> str:
        """The first thing that makes a design illegal, if anything does."""
        return next((panel.fault for panel in self.panels(figures) if panel.fault), "")

    def require_legal(self, name: str, figures: Figures) -> None:
        if fault := self.fault(figures):
            raise Refused(f"{name} is not legal. {fault}.")
