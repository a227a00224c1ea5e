"""Rulings on single situations, for `umpire judge`."""

from typing import Annotated, Any

from pydantic import Field

from companion.core.hexes.cells import Hex
from companion.core.situations import Situation, judge_of
from companion.games.buildfight.damage import split
from companion.games.buildfight.state import Strike

Count = Annotated[int, Field(ge=0)]


class _Attack(Situation):
    skill: int
    defense: Count
    later: bool = False
    """Not the turn's first attack."""
    slots: Count = 0

    def ruling(self) -> dict[str, Any]:
        bonus = self.skill - self.slots * self.later
        strike = Strike(
            by=0, start=Hex(0, 0), name="", key="", range=1, damage=0, gp=0, bonus=bonus, defense=self.defense
        )
        return {"needs": strike.needs, "chance": strike.chance, "critical_chance": 0 if self.later else 0.05}


class _Damage(Situation):
    damage: Count
    dr: Count
    shield_hp: Count = 0
    """Of a shield that is raised."""

    def ruling(self) -> dict[str, Any]:
        parts = split(self.damage, self.shield_hp, self.dr)
        return {"hp_lost": parts.hp, "shield_hp": self.shield_hp - parts.shield, "dr": self.dr - parts.dents}


judge = judge_of({"attack": _Attack, "damage": _Damage})
