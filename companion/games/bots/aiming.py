"""Whether a weapon bears on a target, which sides it can hit, and how hard the shot is."""

import math
from dataclasses import dataclass

from companion.core.dice import FUDGE_4
from companion.core.plane.geometry import INCH_MM, Point, Pose, bearing_deg, turn_deg
from companion.core.plane.sight import arc_margin_deg, sight_line
from companion.games.bots.bot import Bot
from companion.games.bots.data import FAIR, GREAT, SIDES, Side
from companion.games.bots.state import State, Token

Target = Bot | Token
SAME_SPOT_MM = 1.0


@dataclass(frozen=True)
class Aim:
    distance_mm: float
    difficulty: int
    """Levels above Fair."""
    sides: list[Side]
    """A missile has only a front."""
    arc_margin_deg: float
    lands_at: Point | None
    """None if there is no shot."""
    beyond_optics: bool = False

    @property
    def obstruction(self) -> str:
        if self.lands_at:
            return ""
        return (
            "out of arc"
            if self.arc_margin_deg < 0
            else "past its Bad Optics"
            if self.beyond_optics
            else "no clear line"
        )


def muzzle(firer: Bot, weapon: int) -> Pose:
    return firer.pose.turned(SIDES[firer.build.weapons[weapon].side])


def least_difficulty(target: Target) -> int:
    return 0 if isinstance(target, Bot) else GREAT - FAIR


def aim(state: State, firer: Bot, weapon: int, target: Target) -> Aim:
    eye, half_arc = muzzle(firer, weapon), firer.half_arc_deg(firer.build.weapons[weapon].side)
    gap_mm, from_deg = firer.footprint.gap_to(target.footprint), bearing_deg(target.pose.at, firer.pose.at)
    sides: list[Side] = ["front"]
    if isinstance(target, Bot):
        sides = target.sides_towards(from_deg, state.house.either_side_deg)
        if state.variant == "fleet" and gap_mm < 0:
            # On one spot the bearing between centres decides both sides. With no bearing, the firer does.
            if math.dist(firer.pose.at, target.pose.at) <= SAME_SPOT_MM:
                return Aim(0.0, 0, list(SIDES), half_arc, target.pose.at)
            margin = round(half_arc - abs(turn_deg(eye.heading_deg, from_deg + 180)), 6)
            return Aim(0.0, 0, sides, margin, target.pose.at if margin >= 0 else None)
    excess = state.inches(gap_mm - firer.build.range_in(weapon) * INCH_MM)
    blind = excess > 0 and firer.build.fault == "Bad Optics"
    in_the_way = [bot.footprint for bot in state.in_the_way(firer) if bot.key != target.key]
    return Aim(
        max(gap_mm, 0.0),
        least_difficulty(target) + excess,
        sides,
        arc_margin_deg(eye, half_arc, target.footprint),
        None if blind else sight_line(eye, half_arc, target.footprint, in_the_way, state.table.obstacles),
        blind,
    )


def range_error_mm(firer: Bot, target: Target) -> float:
    return math.hypot(firer.error_mm, target.error_mm)


def aims_within_error(state: State, firer: Bot, weapon: int, target: Target) -> list[Aim]:
    """The shot as measured, then as it would be with each measurement at the limit of its error."""
    aims = [aim(state, firer, weapon, target)]
    if error_mm := range_error_mm(firer, target):
        along = bearing_deg(firer.pose.at, target.pose.at)
        error_deg = target.error_deg if isinstance(target, Bot) else 0.0
        for sign in (-1, 1):
            nearer = target.at(target.pose.moved(sign * error_mm, along))
            aside = target.at(target.pose.moved(sign * error_mm, along + 90).turned(-sign * error_deg))
            swung = firer.at(firer.pose.turned(-sign * firer.error_deg))
            aims += [aim(state, firer, weapon, nearer), aim(state, swung, weapon, aside)]
    return aims


def needs(firer: Bot, difficulty: int) -> int:
    """The lowest roll that hits."""
    return FAIR + difficulty - firer.accuracy


def chance(firer: Bot, difficulty: int) -> float:
    return FUDGE_4.chance(needs(firer, difficulty))
