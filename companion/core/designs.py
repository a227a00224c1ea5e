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
    """One figure. It is picked from a list if its values have `notes`, and otherwise stepped."""

    key: str
    label: str
    values: Annotated[Sequence[Figure], PlainSerializer(list)]
    spell: Annotated[Callable[[Any], str], Field(exclude=True)] = str
    notes: Mapping[Figure, str] = field(default_factory=dict)
    optional: bool = False
    """A file may leave it out, and then has the blank design's figure."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def labels(self) -> list[str]:
        """Each value as it is shown, for a front end that is sent this dial as JSON."""
        return [self.spell(value) for value in self.values]

    def match(self, typed: object) -> Figure:
        """The value that was meant, in any letter case. Raises Refused, naming this dial's key."""
        for value in self.values:
            if (typed == value and not isinstance(typed, bool)) or folded(typed) == folded(value):
                return value
        first, second, *_, last = *self.values, self.values[-1], self.values[-1]
        allowed = ", ".join(map(str, self.values))
        if not isinstance(first, str) and len(self.values) > 3:
            allowed = f"{first}, {second} and so on up to {last}"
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
    name: str
    figures: Figures
    summary: str = ""


@dataclass(frozen=True)
class Builder:
    blank: Figures
    """A legal design to start from, which has every key."""
    panels: Callable[[Figures], tuple[Panel, ...]]
    """The dials that apply to these figures. Whether one applies depends only on those before it."""
    describe: Callable[[Figures], list[str]]

    def in_use(self, figures: Figures) -> dict[str, Figure]:
        return {dial.key: figures[dial.key] for dial in dials_of(self.panels(figures))}

    def checked(self, typed: Mapping[str, object]) -> dict[str, Figure]:
        """The figures of a legal design, from a file. Raises Refused, naming the field at fault."""
        for key in typed.keys() - self.blank.keys():
            near = get_close_matches(key, list(self.blank), 1)
            raise Refused(f"{key[:40]}: unknown key" + (f"; did you mean {near[0]}?" if near else ""))
        figures, read = dict(self.blank), set[str]()
        while dial := next((d for d in dials_of(self.panels(figures)) if d.key not in read), None):
            if dial.key in typed:
                figures[dial.key] = dial.match(typed[dial.key])
            elif not dial.optional:
                raise Refused(f"{dial.key}: is missing")
            read.add(dial.key)
        for key in sorted(typed.keys() - read):
            raise Refused(f"{key}: does not apply to this design; remove it")
        for panel in self.panels(figures):
            if panel.fault:
                raise Refused(f"{', '.join(dial.key for dial in panel.dials)}: {panel.fault}")
        return figures

    def require_legal(self, name: str, figures: Figures) -> None:
        for panel in self.panels(figures):
            if panel.fault:
                raise Refused(f"{name} is not legal. {panel.fault}.")
