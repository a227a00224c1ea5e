"""The odds of a shot."""

from companion.core.dice import Pool
from companion.games.rubber.data import House


def any_hit(house: House, dice: int) -> float:
    """That at least one of some damage dice hits."""
    return 1 - ((house.damage_hits_on - 1) / 6) ** max(dice, 0)


def chance_to_hit(house: House, reds: Pool, off: int, white: int = 0) -> float:
    """That a shot scores at least one hit, before any jink. A `white` stands in for a lower Red."""
    return sum(
        (reds.chance(best) - reds.chance(best + 1)) * any_hit(house, max(best, white) - off)
        for best in range(1, max(reds.sides, default=0) + 1)
    )
