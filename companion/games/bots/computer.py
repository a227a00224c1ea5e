"""A computer player that closes in and fights. It looks one turn and move ahead."""

import math
from functools import lru_cache

from companion.core.asks import Answer, Ask, Choose, Move, Seen
from companion.core.dice import Luck
from companion.core.geometry import INCH_MM, Pose, bearing_deg, clamp, turn_deg
from companion.core.routes import Routes
from companion.core.table import Table
from companion.games.bots.aiming import aim, chance
from companion.games.bots.data import SIDES
from companion.games.bots.driving import Drive
from companion.games.bots.moving import lane_for, plain_hits
from companion.games.bots.state import Bot, State

TURN_SHARES = (0, -0.25, 0.25, -0.5, 0.5, -0.75, 0.75, -1, 1)
CAUTIOUS_ROUNDS = 25
"""Its fear of damage fades over this many rounds, so that two computers cannot circle for ever."""


@lru_cache(maxsize=16)
def _routes(table: Table, radius_mm: float) -> Routes:
    return Routes(table, radius_mm)


def answer(state: State, ask: Ask, luck: Luck) -> Answer:
    bot = state.bots[ask.seat]
    if isinstance(ask, Move):
        pose = ask.start if ask.motion == "place" else _Plan(state, bot, luck).pose(ask.motion == "turn")
        return Answer(seen=Seen(pose=pose))
    assert isinstance(ask, Choose)
    if isinstance(ask.legal[0].value, Drive):
        plan = _Plan(state, bot, luck)
        return Answer(option=max(ask.legal, key=lambda option: plan.worth(option.value)).key)
    return Answer(option=ask.legal[0].key)


class _Plan:
    def __init__(self, state: State, bot: Bot, luck: Luck) -> None:
        self._state, self._bot, self._luck = state, bot, luck
        self._prey = min(state.others(bot), key=lambda other: math.dist(other.pose.at, bot.pose.at))
        self._way = _routes(state.table, bot.radius_mm).towards(self._prey.pose.at)
        self._caution = 0.5 * max(1 - state.round / CAUTIOUS_ROUNDS, 0)

    def pose(self, may_turn: bool) -> Pose:
        """Where to put the counter: after the best turn, or at the end of the best move."""
        bot, limit = self._bot, self._state.turn_limit_deg(self._bot)
        turns = [0.0]
        if may_turn:
            at_prey = bearing_deg(bot.pose.at, self._prey.pose.at)
            wanted = [at_prey - SIDES[weapon.side] for weapon in bot.build.weapons]
            wanted += [at_prey, bearing_deg(bot.pose.at, self._way(bot.pose.at)[1])]
            turns = [share * limit for share in TURN_SHARES]
            turns += sorted(
                {clamp(turn_deg(bot.pose.heading_deg, heading), -limit, limit) for heading in wanted}
            )
        lanes = [lane_for(self._state, bot.at(bot.pose.turned(turn))) for turn in turns]
        plans = [(lane, inch * INCH_MM) for lane in lanes for inch in range(bot.speed + 1)]
        lane, distance_mm = max(plans, key=lambda plan: self.worth(plan[0].drive(plan[1])))
        return lane.mover.pose if may_turn else bot.pose.moved(min(distance_mm, lane.contact_mm))

    def worth(self, drive: Drive) -> float:
        state, seat = self._state, self._bot.seat
        me = self._bot.at(drive.ends[seat])
        prey = self._prey.at(drive.ends.get(self._prey.seat, self._prey.pose))
        hits = plain_hits(state, drive)
        dealt = self._fire(me, prey) + sum(hit.points for hit in hits if hit.seat != seat)
        taken = self._fire(prey, me) + sum(hit.points for hit in hits if hit.seat == seat)
        return dealt - (self._caution + 0.05) * taken - self._rounds_away(me) + 0.05 * self._luck.random()

    def _fire(self, firer: Bot, target: Bot) -> float:
        weapons = [firer.build.weapons[index] for index in firer.working_weapons]
        aims = [(weapon, aim(self._state, firer, weapon, target)) for weapon in weapons]
        return sum(weapon.damage * chance(firer, shot.difficulty) for weapon, shot in aims if shot.lands_at)

    def _rounds_away(self, me: Bot) -> float:
        distance_mm, waypoint = self._way(me.pose.at)
        turn = abs(turn_deg(me.pose.heading_deg, bearing_deg(me.pose.at, waypoint)))
        return distance_mm / me.speed_mm + 0.6 * turn / self._state.turn_limit_deg(me)
