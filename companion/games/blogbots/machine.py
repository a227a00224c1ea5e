"""A bot as it stands between bouts: its parts, and their condition."""

from typing import Annotated, Any, Self

from pydantic import ConfigDict, Field, field_validator, model_validator

from companion.core.rulings import Record
from companion.games.blogbots.data import MODS, SPECS, House, Spec, spelt

Condition = Annotated[int, Field(ge=0, le=100)]


class Part(Record):
    model_config = ConfigDict(extra="forbid")

    name: str
    condition: Condition = 100
    mod: str = ""
    names: tuple[str, ...] = ()
    """The Operators on an LED Banner."""
    snapped: bool = False
    """It was fitted with a Snap-On Socket, so it takes no hardpoint."""

    @model_validator(mode="before")
    @classmethod
    def _named(cls, given: Any) -> Any:
        return {"name": given} if isinstance(given, str) else given

    @field_validator("name")
    @classmethod
    def _listed(cls, name: str) -> str:
        return name if name in SPECS else spelt(name, SPECS, "part")

    @field_validator("mod")
    @classmethod
    def _known(cls, mod: str) -> str:
        return mod if mod in MODS else spelt(mod, MODS, "mod")

    @model_validator(mode="after")
    def _suits(self) -> Self:
        if not MODS[self.mod].suits(self.spec):
            raise ValueError(f"{self.name} cannot be {self.mod}")
        return self

    @property
    def spec(self) -> Spec:
        return SPECS[self.name]

    @property
    def label(self) -> str:
        return f"{self.mod} {self.name}".strip()

    @property
    def cost(self) -> int:
        return self.spec.cost * MODS[self.mod].cost_share // 100 + MODS[self.mod].cost

    @property
    def worth(self) -> int:
        """Its effective cost."""
        return self.cost * self.condition // 100

    @property
    def hardpoints_taken(self) -> int:
        return 0 if self.snapped else 2 if self.mod == "Twin-linked" else 1

    def is_sold(self, house: House) -> bool:
        return not ((self.spec.retired and house.retired == "off") or (self.mod and house.mods == "off"))

    def draw(self, house: House) -> int:
        spec, mod = self.spec, MODS[self.mod]
        listed = spec.old_draw if house.old_parts == "on" and spec.old_draw is not None else spec.draw
        return (listed + spec.draw_a_name * len(self.names)) * mod.draw_share // 100 + mod.draw

    def at(self, condition: int) -> "Part":
        return self.model_copy(update={"condition": max(0, min(condition, 100))})


def with_battery(engine: int, battery: int) -> int:
    return min(engine + battery // 4, 100)


class Machine(Record):
    engine: Part
    chassis: Part
    systems: tuple[Part, ...] = ()
    """Front first."""

    @classmethod
    def of(cls, parts: list[Part]) -> "Machine":
        return cls(engine=parts[0], chassis=parts[1], systems=tuple(parts[2:]))

    @property
    def parts(self) -> list[Part]:
        return [self.engine, self.chassis, *self.systems]

    def system(self, name: str) -> Part | None:
        return next((part for part in self.systems if part.name == name), None)

    def has(self, name: str) -> bool:
        """Fitted, and not dead."""
        return any(part.name == name and part.condition for part in self.systems)

    @property
    def value(self) -> int:
        return sum(part.cost for part in self.parts)

    @property
    def worth(self) -> int:
        """What its parts would cost at their condition."""
        return sum(part.worth for part in self.parts)

    @property
    def engine_condition(self) -> int:
        battery = self.system("Back-up Battery")
        return with_battery(self.engine.condition, battery.condition if battery else 0)

    @property
    def power(self) -> int:
        return self.engine.spec.power * self.engine_condition // 100

    def load(self, house: House) -> int:
        return sum(part.draw(house) for part in self.parts)

    @property
    def trashed(self) -> bool:
        return not (self.engine_condition and self.chassis.condition)

    @property
    def hardpoints(self) -> int:
        return self.chassis.spec.hardpoints - (self.chassis.mod == "Mound")

    @property
    def hardpoints_taken(self) -> int:
        return sum(part.hardpoints_taken for part in self.systems)

    @property
    def fault(self) -> str:
        """Why these parts cannot go together, if they cannot."""
        names = [part.name for part in self.systems]
        for part, kind in zip(self.parts, ["engine", "chassis", *["system"] * len(names)], strict=True):
            if part.spec.kind != kind:
                return f"{part.name} is no {kind}"
        if twice := next((name for name in names if names.count(name) > 1), None):
            return f"a bot can carry only one {twice}"
        if self.hardpoints_taken > self.hardpoints:
            return (
                f"the systems need {self.hardpoints_taken} hardpoints, and the chassis has {self.hardpoints}"
            )
        return ""
