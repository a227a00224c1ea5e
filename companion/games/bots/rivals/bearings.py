"""How well each move sets a bot on its way: to a zone, to its prey, or away from its hunters."""

import math

import numpy as np

from companion.core.goals import Zone
from companion.core.plane.geometry import INCH_MM, Point, bearing_deg, step
from companion.games.bots.bot import Bot
from companion.games.bots.computer import routes_for
from companion.games.bots.data import SIDES
from companion.games.bots.rivals.gunnery import guns_of
from companion.games.bots.rivals.moves import Moves
from companion.games.bots.rivals.purpose import Purpose, impatience
from companion.games.bots.rivals.walls import Array
from companion.games.bots.state import State

ROUND_OF_A_RACE, ROUND_OF_A_HUNT, ROUND_OF_A_DUEL = 12.0, 4.0, 1.2
POINT = 14.0
"""The worth of being in a zone as the round ends."""
MARGIN_MM = 4.0


def _inside(zone: Zone, at: Array) -> Array:
    inside: Array = np.abs(at - complex(*zone.at)) <= zone.radius_mm - MARGIN_MM
    return inside


def _journey(state: State, moves: Moves, goal: Point) -> tuple[Array, Array]:
    """From the end of each move, the way round the obstacles: its length, and the turn onto it."""
    # Routes are for a slimmer bot, since none can be found from a spot that touches an obstacle.
    way, ends = routes_for(state.table, 0.7 * moves.bot.extent_mm("left")).towards(goal), moves.ends
    found = {end: way((end.real, end.imag)) for end in set(ends.ravel().tolist())}
    legs = [found[end] for end in ends.ravel().tolist()]
    waypoints = np.reshape([complex(*waypoint) for _, waypoint in legs], ends.shape)
    turns_deg = np.degrees(np.angle((waypoints - ends) * moves.ways.conj()))
    return np.reshape([length_mm for length_mm, _ in legs], ends.shape), turns_deg


def _rounds(state: State, moves: Moves, left_mm: Array, turns_deg: Array) -> Array:
    """Roughly how long it would take to turn so far, and to go so far."""
    bot = moves.bot
    limit_deg = max(state.house.rotation_deg[bot.rotation - 1], 30)
    turning = np.abs(turns_deg) / limit_deg
    rounds: Array = left_mm / bot.speed_mm + 0.1 * turning + 0.7 * np.maximum(turning - 1, 0)
    if state.paced:
        # Speed saves time only if it is in the right direction, and there is still far to go.
        lacking = (bot.speed - moves.paces_in) ** 2 / (2 * bot.speed)
        useful = np.clip(1.5 - 0.5 * turning, 0, 1) * np.minimum(left_mm / bot.speed_mm, 1)
        rounds = rounds + (lacking - bot.speed / 2) * useful * 0.6
    return rounds


def _race(state: State, moves: Moves, route: tuple[Zone, ...]) -> Array:
    zone, arrived = route[0], _inside(route[0], moves.ends)
    left_mm, turns_deg = _journey(state, moves, zone.at)
    rounds = 1.5 + _rounds(state, moves, np.maximum(left_mm - zone.radius_mm, 0), turns_deg)
    onward = np.array(-3.0)
    if route[1:] and arrived.any():
        onward = _rounds(state, moves, *_journey(state, moves, route[1].at))
        onward = onward - onward[arrived].max() - 1
    return -ROUND_OF_A_RACE * np.where(arrived, onward, rounds)


def _hold(state: State, moves: Moves, zone: Zone) -> Array:
    left_mm, turns_deg = _journey(state, moves, zone.at)
    outside = ~_inside(zone, moves.ends)
    rounds = _rounds(state, moves, np.maximum(left_mm - zone.radius_mm, 0), turns_deg * outside)
    braking_mm = moves.paces_in * np.maximum(np.abs(moves.paces_in) - 1, 0) / 2 * INCH_MM
    past_mm = ((moves.ends - complex(*zone.at)) * moves.ways.conj()).real + braking_mm - zone.radius_mm
    overshoot = np.clip(past_mm / (2 * INCH_MM), 0, 2) * (braking_mm > 0)
    worth: Array = -POINT / 2 * (rounds + overshoot) - np.minimum(left_mm / zone.radius_mm, 1)
    return worth


def _hunt(state: State, moves: Moves, purpose: Purpose, optimism_in: float) -> Array:
    """To within range, with a gun turned the right way. With no gun left, it must ram."""
    bot, prey = moves.bot, purpose.prey
    apart_mm = abs(complex(*prey.pose.at) - moves.start)
    goal = prey.pose.at
    if purpose.marked and state.mission and (zone := state.mission.zone_for(prey.seat)):
        # It heads a runner off.
        _, corner = routes_for(state.table, 0.7 * prey.extent_mm("left")).towards(zone.at)(goal)
        goal = step(goal, bearing_deg(goal, corner), min(apart_mm / 2, math.dist(goal, corner)))
    left_mm, turns_deg = _journey(state, moves, goal)
    gun = max(guns_of(bot), key=lambda index: bot.build.weapons[index].points, default=None)
    range_in = 0 if gun is None else bot.build.range_in(gun) + optimism_in
    reach_mm = bot.reach_mm + prey.reach_mm + range_in * INCH_MM
    is_round_a_corner = left_mm > np.abs(moves.ends - complex(*goal)) + 1
    left_mm = np.maximum(left_mm - reach_mm, 0) + INCH_MM * is_round_a_corner * 3
    if gun is not None:
        aimed_deg = (turns_deg - SIDES[bot.build.weapons[gun].side] + 180) % 360 - 180
        turns_deg = np.where(left_mm < INCH_MM, aimed_deg, turns_deg)
    eagerness = ROUND_OF_A_HUNT if purpose.marked else ROUND_OF_A_DUEL + 0.5 * impatience(state)
    return -eagerness * _rounds(state, moves, left_mm, turns_deg)


def _flee(state: State, moves: Moves, hunters: list[Bot]) -> Array:
    """Away from the nearest hunter, but not into a corner."""
    ahead = moves.ends + moves.ways * moves.paces_in * INCH_MM
    nearest_mm = np.min([np.abs(ahead - complex(*hunter.pose.at)) for hunter in hunters], axis=0)
    worth: Array = np.minimum(nearest_mm, 16 * INCH_MM) - 0.4 * np.abs(ahead - complex(*state.table.centre))
    return worth / INCH_MM


def headway(state: State, moves: Moves, purpose: Purpose, enemies: list[Bot], optimism_in: float) -> Array:
    """The worth of where each move leaves a bot, whatever the others do."""
    if purpose.route:
        return _hold(state, moves, purpose.route[0]) if purpose.holds else _race(state, moves, purpose.route)
    return _flee(state, moves, enemies) if purpose.flees else _hunt(state, moves, purpose, optimism_in)


def claim(state: State, bot: Bot, at: Array, purpose: Purpose) -> Array:
    """The worth to a bot of ending the round at each place. A shove can take that away."""
    mission = state.mission
    if purpose.holds:
        return POINT * _inside(purpose.route[0], at)
    if mission and bot.seat in mission.who and (zone := mission.zone_for(bot.seat)):
        rounds: Array = np.abs(at - complex(*zone.at)) / bot.speed_mm
        return -ROUND_OF_A_HUNT * rounds
    return np.zeros(1)
