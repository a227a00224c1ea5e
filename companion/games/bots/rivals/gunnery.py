"""What one bot's fire at another is worth, from many places at once."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from companion.core.dice import FUDGE_4
from companion.core.plane.geometry import INCH_MM
from companion.games.bots.aiming import needs
from companion.games.bots.bot import Bot
from companion.games.bots.data import SIDES
from companion.games.bots.rivals.walls import Array
from companion.games.bots.rivals.wounds import Wounds
from companion.games.bots.state import State

GAPS_IN = np.arange(19)
BEARINGS_DEG = np.arange(-180, 181, 2)
CHANCES = np.array([FUDGE_4.chance(needed) for needed in range(-4, 6)])
"""Of rolling at least -4, -3 and so on."""


def off_deg(bearings_deg: Array, axis_deg: float) -> Array:
    """How far some bearings lie from an axis, either way."""
    off: Array = np.abs(bearings_deg - axis_deg)
    return np.where(off > 180, np.abs(360 - off), off)


def extents_mm(bot: Bot, towards: Array) -> tuple[Array, Array]:
    """How far a bot's base reaches along a direction in its own frame, and across it."""
    if not bot.corners:
        return np.array(bot.radius_mm), np.array(bot.radius_mm)
    ahead, aside = np.abs(towards.real), np.abs(towards.imag)
    nose_mm, half_mm = bot.corners[0]
    return (
        ahead * nose_mm + aside * half_mm + bot.radius_mm,
        aside * nose_mm + ahead * half_mm + bot.radius_mm,
    )


def side_facing(bot: Bot, towards: Array) -> Array:
    """The index in `SIDES` of the side that faces a direction in the bot's own frame."""
    is_end = np.abs(towards.imag) * bot.extent_mm("front") <= np.abs(towards.real) * bot.extent_mm("left")
    return np.where(is_end, np.where(towards.real > 0, 0, 2), np.where(towards.imag > 0, 1, 3))


@dataclass(frozen=True)
class Sighting:
    """How one bot sees another. `towards` is a unit direction in its own frame."""

    bot: Bot
    towards: Array
    apart_mm: Array

    @cached_property
    def bearings_deg(self) -> Array:
        return np.asarray(np.angle(self.towards, deg=True))

    @cached_property
    def extents_mm(self) -> tuple[Array, Array]:
        return extents_mm(self.bot, self.towards)

    @cached_property
    def bins(self) -> Array:
        """The nearest of `BEARINGS_DEG`, by index."""
        return np.asarray((self.bearings_deg + 181) / 2, int)

    def gap_in(self, back: "Sighting") -> Array:
        gap_mm: Array = self.apart_mm - self.extents_mm[0] - back.extents_mm[0]
        return gap_mm / INCH_MM


def sightings(one: Bot, at: Array, way: Array, other: Bot, its_at: Array, its_way: Array) -> list[Sighting]:
    """How each of two bots sees the other."""
    line = its_at - at
    apart_mm = np.maximum(np.abs(line), 1.0)
    line = line / apart_mm
    return [Sighting(one, line * way.conj(), apart_mm), Sighting(other, -line * its_way.conj(), apart_mm)]


class Gunnery:
    """One bot's aimed weapons, against one target. A novice takes ranges to be `optimism_in` shorter."""

    def __init__(self, state: State, firer: Bot, target: Bot, wounds: Wounds, optimism_in: float = 0) -> None:
        self._state = state
        self._firer = firer
        self._optimism_in = optimism_in
        self.guns = guns_of(firer)
        shots = [(firer.build.weapons[index], self._chances(index)) for index in self.guns]
        faces = np.array(
            [
                off_deg(BEARINGS_DEG, axis) <= target.half_arc_deg(side) + state.house.either_side_deg
                for side, axis in SIDES.items()
            ]
        )[:, :, None]
        shape = (2 ** len(shots), len(BEARINGS_DEG), len(GAPS_IN))
        self._worth, self._silence = np.zeros(shape), np.zeros(shape)
        """By the set of guns that bear, then the bearing from the target, then the gap."""
        for bearing in range(1, shape[0]):
            worth, silence = wounds.of_volley([shot for n, shot in enumerate(shots) if bearing >> n & 1])
            self._worth[bearing] = (faces * worth[:, None]).max(0)
            self._silence[bearing] = (faces * silence[:, None]).max(0)

    def _chances(self, index: int) -> Array:
        firer = self._firer
        excess = np.maximum(GAPS_IN - firer.build.range_in(index), 0)
        chances: Array = CHANCES[np.clip(needs(firer, 0) + excess + 4, 0, len(CHANCES) - 1)]
        return np.where(excess > 0, 0, chances) if firer.build.fault == "Bad Optics" else chances

    def _beyond_arc_deg(self, index: int, seen: Sighting) -> Array:
        side = self._firer.build.weapons[index].side
        return off_deg(seen.bearings_deg, SIDES[side]) - self._firer.half_arc_deg(side)

    def fire(self, seen: Sighting, back: Sighting) -> tuple[Array, Array]:
        """With nothing in the way: the worth of this round's shots, and the share of return fire stopped."""
        spread_deg = 50 * np.minimum(back.extents_mm[1] / seen.apart_mm, 1)
        bearing = sum((self._beyond_arc_deg(gun, seen) <= spread_deg) << n for n, gun in enumerate(self.guns))
        gap_in = np.ceil(seen.gap_in(back) - self._state.house.inch_allowance - self._optimism_in)
        place = bearing, back.bins, np.clip(gap_in, 0, GAPS_IN[-1]).astype(int)
        return self._worth[place], self._silence[place]

    def prospect(self, seen: Sighting, back: Sighting, paces_in: Array) -> Array:
        """A guess at next round's: how well it can turn and close to bring each gun to bear."""
        firer, total = self._firer, np.zeros(1)
        limits_deg = self._state.house.rotation_deg
        limit_deg = np.where(
            self._state.paced & (paces_in == 0), limits_deg[-1], limits_deg[firer.rotation - 1]
        )
        gap_in = seen.gap_in(back)
        for n, gun in enumerate(self.guns):
            by_bearing = self._worth[1 << n, :, 0]
            closes = firer.build.weapons[gun].side == "front" and not self._state.paced
            short_in = np.maximum(gap_in - firer.build.range_in(gun) - closes * firer.speed, 0)
            late_deg = np.maximum(self._beyond_arc_deg(gun, seen) - 0.8 * limit_deg, 0)
            worth = (by_bearing[back.bins] + by_bearing.mean()) / 2
            total = total + worth * np.exp(-short_in / 3 - late_deg / 45)
        return total


def guns_of(bot: Bot) -> list[int]:
    """Its weapons that are aimed, and can still fire."""
    return [index for index in bot.ready_weapons if not bot.build.weapons[index].launches]
