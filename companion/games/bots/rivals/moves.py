"""The moves that a bot might make this round, with what the ground would do to it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from companion.core.plane.geometry import INCH_MM, Pose
from companion.games.bots.bot import Bot
from companion.games.bots.data import SIDES
from companion.games.bots.gait import Gait
from companion.games.bots.rivals.gunnery import extents_mm, side_facing
from companion.games.bots.rivals.walls import FAR_MM, Array, walls_of
from companion.games.bots.rivals.wounds import MOST_POINTS, Wounds
from companion.games.bots.state import State

FATAL = 60.0
STALL = 1.5
"""The cost of losing all speed in a crash."""
SWERVES = np.array([-0.9, -0.45, 0, 0.45, 0.9])
ROOM_MM = 5.0


@dataclass(frozen=True)
class Moves:
    """A grid of moves from one spot: a row for each heading, and a column for each distance."""

    bot: Bot
    ways: Array
    travel_mm: Array
    paces_in: Array
    """The speed that a car keeps afterwards."""
    tolls: Array
    is_exact: bool = False
    """Whether the tolls already count its rams."""

    @property
    def start(self) -> complex:
        return complex(*self.bot.pose.at)

    @property
    def ends(self) -> Array:
        ends: Array = self.start + self.ways * self.travel_mm
        return ends

    def as_rival(self) -> "Moves":
        """The same moves on two axes of their own, ahead of those of the bot that plans."""
        grids = (self.ways, self.travel_mm, self.paces_in, self.tolls)
        ways, travel_mm, paces_in, tolls = (grid[..., None, None] for grid in grids)
        return Moves(self.bot, ways, travel_mm, paces_in, tolls, self.is_exact)


def ways_of(headings_deg: Sequence[float]) -> Array:
    ways: Array = np.exp(1j * np.radians(headings_deg))[:, None]
    return ways


def standing(bot: Bot, pace_in: float = 0.0) -> Moves:
    nothing = np.zeros((1, 1))
    return Moves(bot, ways_of([bot.pose.heading_deg]), nothing, nothing + pace_in, nothing, is_exact=True)


def contact_mm(mover: Bot, at: Array, way: Array, other: Bot, its_at: Array, its_way: Array) -> Array:
    """Roughly how far a bot slides before it touches another."""
    offset = (its_at - at) * way.conj()
    along_mm, across_mm = extents_mm(other, way * its_way.conj())
    aside = np.abs(offset.imag) / (across_mm + mover.extent_mm("left"))
    depth = np.sqrt(np.maximum(1 - aside ** (6 if mover.corners else 2), 0))
    gap_mm = np.maximum(offset.real - depth * (along_mm + mover.extent_mm("front")), 0)
    return np.where((aside < 1) & (offset.real > 0), gap_mm, FAR_MM)


def inches(distance_mm: Array) -> Array:
    whole: Array = np.clip(np.ceil(np.abs(distance_mm) / INCH_MM - 0.1), 0, MOST_POINTS).astype(int)
    return whole


def open_moves(
    state: State, bot: Bot, headings_deg: Sequence[float], wounds: Wounds, bystanders: Sequence[Bot] = ()
) -> Moves:
    """Every speed on each heading. A bot stops short of walls and `bystanders`, but a car cannot."""
    gait, ways, start = Gait(state, bot), ways_of(headings_deg), np.array([[complex(*bot.pose.at)]])
    backs = [-gait.back_mm / INCH_MM] if gait.back_mm else []
    paces_in = np.array([gait.paces_in or [*backs, *np.linspace(0, bot.speed, min(bot.speed + 1, 5))]])
    signs, wanted_mm = np.where(paces_in < 0, -1, 1), np.abs(paces_in) * INCH_MM
    going = ways * signs if (signs < 0).any() else ways
    edge_mm, rock_mm = (each.clear_mm(bot, start, going, wanted_mm.max()) for each in walls_of(state.table))
    travel_mm = np.minimum(wanted_mm, np.minimum(edge_mm, rock_mm))
    tolls = np.zeros(travel_mm.shape)
    if state.paced:
        tolls += _crash_tolls(state, wounds, wanted_mm, edge_mm, rock_mm)
        paces_in = np.where(travel_mm < wanted_mm, 0, paces_in)
    for other in bystanders:
        spot, way = np.array(complex(*other.pose.at)), ways_of([other.pose.heading_deg])
        meets_mm = contact_mm(bot, start, going, other, spot, way)
        if state.paced:
            tolls += (meets_mm < travel_mm) * inches(travel_mm)
        else:
            travel_mm = np.minimum(travel_mm, meets_mm)
    for token in state.live_tokens:
        offset = (complex(*token.pose.at) - start) * going.conj()
        in_lane = np.abs(offset.imag) < bot.extent_mm("left") + token.radius_mm + 1
        reached = (offset.real > 0) & (offset.real < travel_mm + bot.extent_mm("front") + token.radius_mm)
        tolls += (in_lane & reached & (travel_mm > 0)) * wounds.of("front", token.profile.damage)
    return Moves(bot, ways, travel_mm * signs, paces_in * state.paced + 0 * tolls, tolls)


def _crash_tolls(state: State, wounds: Wounds, wanted_mm: Array, edge_mm: Array, rock_mm: Array) -> Array:
    clear_mm = np.minimum(edge_mm, rock_mm)
    if state.variant == "fleet":
        tolls: Array = (rock_mm < np.minimum(wanted_mm, edge_mm)) * FATAL + (edge_mm < wanted_mm) * STALL
        return tolls
    return np.where(clear_mm < wanted_mm, wounds.table[0, inches(clear_mm)] + STALL, 0)


def perils(state: State, moves: Moves, wounds: Wounds, rounds: int) -> Array:
    """The least that each move must cost in the next `rounds`, however the car then brakes and swerves."""
    bot, total = moves.bot, np.zeros(1)
    turns = np.exp(1j * np.radians(SWERVES * state.house.rotation_deg[bot.rotation - 1]))
    at, ways = moves.ends[..., None], (moves.ways * np.where(moves.paces_in < 0, -1, 1))[..., None]
    paces_in = np.abs(moves.paces_in)[..., None]
    for later in range(min(rounds, math.ceil(paces_in.max()) - 1)):
        paces_in, ways = np.maximum(paces_in - 1, 0), ways * turns
        wanted_mm = paces_in * INCH_MM + ROOM_MM * (paces_in > 0)
        edge_mm, rock_mm = (each.clear_mm(bot, at, ways, wanted_mm.max()) for each in walls_of(state.table))
        total = total + 0.8**later * _crash_tolls(state, wounds, wanted_mm, edge_mm, rock_mm)
        at = at + ways * paces_in * INCH_MM
        paces_in = np.where(np.minimum(edge_mm, rock_mm) < wanted_mm, 0, paces_in)
    least: Array = 0.7 * total.min(-1) + 0.05 * total.mean(-1)
    return least


@dataclass(frozen=True)
class Ram:
    """What some moves do to a bot in the way: how far each shoves it, and the worth of both bots' damage."""

    shove: Array
    happens: Array
    is_head_on: Array
    dealt: Array
    taken: Array


def ram(moves: Moves, at: Array, wounds: Wounds, other: Moves, its_at: Array, its_wounds: Wounds) -> Ram:
    mover, going = moves.bot, moves.ways * np.where(moves.travel_mm < 0, -1, 1)
    meets_mm = contact_mm(mover, at, going, other.bot, its_at, other.ways)
    beyond_mm = np.abs(moves.travel_mm) - meets_mm
    happens = (beyond_mm > 0) & (not moves.is_exact)
    points = inches(moves.travel_mm) * happens
    struck = side_facing(other.bot, (at + going * meets_mm - its_at) * other.ways.conj())
    leading = np.where(moves.travel_mm < 0, list(SIDES).index("rear"), 0)
    own = 0 * points if mover.build.gift == "Ramming Gear" else (points + 1) // 2
    shove = going * np.maximum(beyond_mm, 0)
    return Ram(
        shove, happens, happens & (struck == 0), its_wounds.table[struck, points], wounds.table[leading, own]
    )


def headings_of(pose: Pose, limit_deg: float, count: int) -> list[float]:
    """Evenly across all that it may turn to."""
    return [float(pose.heading_deg + turn) for turn in np.linspace(-limit_deg, limit_deg, count)]
