"""Whether a weapon bears on a target, which sides it can hit, and how hard the shot is."""

import math
from dataclasses import dataclass

from companion.core.dice import FUDGE_4
from companion.core.geometry import INCH_MM, Point, Pose, bearing_deg
from companion.core.sight import arc_margin_deg, sight_line
from companion.games.bots.data import FAIR, SIDES, Side, Weapon
from companion.games.bots.state import Bot, State

HALF_ARC_DEG = 45


@dataclass(frozen=True)
class Aim:
    distance_mm: float
    difficulty: int
    """Levels above Fair."""
    sides: list[Side]
    arc_margin_deg: float
    lands_at: Point | None
    """None if there is no clear line inside the arc."""

    @property
    def obstruction(self) -> str:
        return "" if self.lands_at else "out of arc" if self.arc_margin_deg < 0 else "no clear line"


def muzzle(firer: Bot, weapon: Weapon) -> Pose:
    return firer.pose.turned(SIDES[weapon.side])


def aim(state: State, firer: Bot, weapon: Weapon, target: Bot) -> Aim:
    eye = muzzle(firer, weapon)
    distance_mm = max(math.dist(firer.pose.at, target.pose.at) - firer.radius_mm - target.radius_mm, 0.0)
    in_the_way = [bot.disc for bot in state.others(firer, target)]
    return Aim(
        distance_mm,
        state.inches(distance_mm - weapon.range * INCH_MM),
        target.sides_towards(bearing_deg(target.pose.at, firer.pose.at), state.house.either_side_deg),
        arc_margin_deg(eye, HALF_ARC_DEG, target.disc),
        sight_line(eye, HALF_ARC_DEG, target.disc, in_the_way, state.table.obstacles),
    )


def range_error_mm(firer: Bot, target: Bot) -> float:
    return math.hypot(firer.error_mm, target.error_mm)


def aims_within_error(state: State, firer: Bot, weapon: Weapon, target: Bot) -> list[Aim]:
    """The shot as measured, then as it would be with each measurement at the limit of its error."""
    aims = [aim(state, firer, weapon, target)]
    if error_mm := range_error_mm(firer, target):
        along = bearing_deg(firer.pose.at, target.pose.at)
        for sign in (-1, 1):
            nearer = target.at(target.pose.moved(sign * error_mm, along))
            aside = target.at(target.pose.moved(sign * error_mm, along + 90).turned(-sign * target.error_deg))
            swung = firer.at(firer.pose.turned(-sign * firer.error_deg))
            aims += [aim(state, firer, weapon, nearer), aim(state, swung, weapon, aside)]
    return aims


def needs(firer: Bot, difficulty: int) -> int:
    """The lowest roll that hits."""
    return FAIR + difficulty - firer.accuracy


def chance(firer: Bot, difficulty: int) -> float:
    return FUDGE_4.chance(needs(firer, difficulty))
