"""What a computer player is after: whom it fights, where it must be, and how much it minds being hit."""

import math
from dataclasses import dataclass, replace

from companion.core.goals import GoalKind, Mission, Zone
from companion.core.plane.geometry import INCH_MM
from companion.core.teams import allied
from companion.games.bots.bot import Bot
from companion.games.bots.state import State

PATIENT_ROUNDS = 3
MARKED_MM = 12 * INCH_MM
"""How much nearer an enemy seems when the goal turns on it."""


@dataclass(frozen=True)
class Purpose:
    prey: Bot
    """The enemy that it plans against. In the last round of a game there may be none, and it is itself."""
    marked: frozenset[int] = frozenset()
    """The enemies on whom the goal turns."""
    route: tuple[Zone, ...] = ()
    """The zones that it has yet to visit, or the one that it must hold."""
    holds: bool = False
    flees: bool = False
    caution: float = 1.0


def impatience(state: State) -> int:
    """The rounds for which nothing has happened, beyond those that it takes to close in."""
    return max(state.quiet_rounds - (PATIENT_ROUNDS if state.harmed_round else PATIENT_ROUNDS + 3), 0)


def _nearest(enemies: list[Bot], to: Bot, marked: frozenset[int] = frozenset()) -> Bot:
    def distance_mm(enemy: Bot) -> float:
        return math.dist(enemy.pose.at, to.pose.at) - MARKED_MM * (enemy.seat in marked)

    return min(enemies, key=distance_mm, default=to)


def _post(state: State, bot: Bot, mission: Mission, enemies: list[Bot]) -> Zone:
    """The nearest zone that it could have to itself. One who cannot score goes where its rival is going."""
    if bot.seat not in mission.who:
        scorer = _nearest(enemies, bot, frozenset(mission.who))
        bound = scorer.pose.moved(2 * scorer.pace_in * INCH_MM).at
        return min(mission.zones, key=lambda zone: math.dist(bound, zone.at))
    friends = [other for other in state.others(bot) if allied(bot, other)]

    def rank(zone: Zone) -> tuple[bool, float]:
        own_mm = math.dist(bot.pose.at, zone.at)
        is_taken = any(math.dist(friend.pose.at, zone.at) < own_mm for friend in friends)
        return is_taken or any(zone.holds(state.table, enemy.pose.at) for enemy in enemies), own_mm

    return min(mission.zones, key=rank)


def purpose_of(state: State, bot: Bot) -> Purpose:
    mission = state.mission
    enemies = [other for other in state.others(bot) if not allied(bot, other)]
    plain = Purpose(_nearest(enemies, bot))
    if mission is None or not enemies:
        return plain
    if mission.kind is GoalKind.HOLD:
        zone = _post(state, bot, mission, enemies)
        inside = frozenset(each.seat for each in enemies if zone.holds(state.table, each.pose.at))
        return Purpose(_nearest(enemies, bot, inside), route=(zone,), holds=True, caution=0.8)
    if mission.kind is GoalKind.WIN:
        return replace(plain, caution=0.6) if bot.seat in mission.who else plain
    hunted = mission.who if mission.quarry is None else (mission.quarry,)
    if bot.seat in hunted and mission.kind is GoalKind.REACH:
        return replace(plain, route=mission.zones[mission.progress.get(bot.seat, 0) :], caution=0.7)
    if bot.seat in hunted:
        return replace(plain, flees=True, caution=2.0)
    if ward := next((each for each in state.others(bot) if each.seat in hunted and allied(bot, each)), None):
        return Purpose(_nearest(enemies, ward), caution=0.5)
    return Purpose(_nearest(enemies, bot, frozenset(hunted)), frozenset(hunted), caution=0.35)
