"""A game's data file: its house numbers, and the wording of its rules."""

import tomllib
from collections.abc import Iterator, Mapping
from importlib.resources import files
from typing import Any, Generic, TypeVar

from pydantic import BaseModel

from companion.core.designs import Dial, Figure, Figures, Panel, dials_of
from companion.core.rulings import Why

House = TypeVar("House", bound=BaseModel)


class DataFile:
    """The TOML files in a game's package, read as one.

    A later file amends the tables of an earlier one, and replaces its lists.
    """

    def __init__(self, package: str, *names: str) -> None:
        self.data: dict[str, Any] = {}
        for name in names:
            _amend(self.data, tomllib.loads(files(package).joinpath(name).read_text(encoding="utf-8")))

    def why(self, rule: str, margin: str = "") -> Why:
        """The wording of one rule, by its key in the `[rules]` table."""
        title, text = self.data["rules"][rule]
        return Why(title=title, rule=text, margin=margin)

    @property
    def rules(self) -> tuple[Why, ...]:
        """Every rule, in the file's order, for the game's reference."""
        return tuple(map(self.why, self.data["rules"]))


def _amend(table: dict[str, Any], changes: dict[str, Any]) -> None:
    for key, value in changes.items():
        if isinstance(value, dict) and key in table:
            _amend(table[key], value)
        else:
            table[key] = value


class HouseRules(Generic[House]):
    """The numbers in a game's rules that players may change, with the dials that change them.

    Each `[house.KEY]` table has a `panel`, a `label`, a `value`, and either `choices` or a `range` of lowest,
    highest and step. It may name a `page`. A list of values has a list of labels, and its dials are `KEY.0`,
    `KEY.1` and so on.
    """

    def __init__(self, model: type[House], file: DataFile | None = None) -> None:
        self._model = model
        tables = file.data["house"] if file else {}
        self.standard = model.model_validate({key: table["value"] for key, table in tables.items()})
        groups: dict[tuple[str, str], list[Dial]] = {}
        for key, table in tables.items():
            groups.setdefault((table["panel"], table.get("page", "")), []).extend(_dials(key, table))
        self.panels = tuple(Panel(title, tuple(dials), page) for (title, page), dials in groups.items())

    def figures(self, house: House | None = None) -> dict[str, Figure]:
        """The value of each dial, by its key, for these house numbers or the standard ones."""
        flat: dict[str, Figure] = {}
        for key, value in (house or self.standard).model_dump().items():
            if isinstance(value, tuple):
                flat |= {f"{key}.{n}": item for n, item in enumerate(value)}
            else:
                flat[key] = value
        return flat

    def house(self, changes: Figures) -> House:
        """The standard numbers with these changes. Raises Refused for one that is out of range."""
        flat = self.figures()
        for dial in dials_of(self.panels):
            if dial.key in changes:
                flat[dial.key] = dial.match(changes[dial.key])
        values: dict[str, Any] = {}
        for name, figure in flat.items():
            key, dot, _ = name.partition(".")
            values[key] = [*values.get(key, []), figure] if dot else figure
        return self._model.model_validate(values)


def _dials(key: str, table: Mapping[str, Any]) -> Iterator[Dial]:
    if "choices" in table:
        yield Dial(key, table["label"], tuple(table["choices"]), lambda value: str(value).capitalize())
        return
    low, high, step = table["range"]
    values = tuple(round(low + n * step, 6) for n in range(round((high - low) / step) + 1))

    def spell(value: float) -> str:
        return str(table["zero"]) if value == 0 and "zero" in table else f"{value:g}{table.get('unit', '')}"

    if isinstance(table["value"], list):
        yield from (Dial(f"{key}.{n}", label, values, spell) for n, label in enumerate(table["label"]))
    else:
        yield Dial(key, table["label"], values, spell)
