"""Rulings on single situations, for `umpire judge`."""

from typing import Annotated, Any

from pydantic import Field

from companion.core.situations import Situation, judge_of
from companion.games.mecha.chassis import aim_bonus, breaks_armour
from companion.games.mecha.data import CELLS

Count = Annotated[int, Field(ge=0, le=CELLS)]


class _Aim(Situation):
    accuracy: Count
    range: Annotated[int, Field(ge=0)]

    def ruling(self) -> dict[str, Any]:
        return {"modifier": aim_bonus(self.accuracy, self.range)}


class _Hit(Situation):
    damage: Count
    protection: Count = 0
    resistance: Count = 0

    def ruling(self) -> dict[str, Any]:
        return {
            "past_protection": max(self.damage - self.protection, 0),
            "breaks_armour": breaks_armour(self.damage, self.protection, self.resistance),
        }


judge = judge_of({"aim": _Aim, "hit": _Hit})
