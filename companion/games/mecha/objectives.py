"""What a scenario's goal asks of a computer player: whom to fight, and where to be."""

from companion.core.goals import GoalKind
from companion.core.hexes.cells import Hex
from companion.core.teams import allied
from companion.games.mecha.appraisal import Threat, best_damage
from companion.games.mecha.getaway import Getaway
from companion.games.mecha.state import Bot, State


def _own_kind(state: State, bot: Bot) -> GoalKind | None:
    mission = state.mission
    return mission.kind if mission and bot.seat in mission.who else None


def foe_of(state: State, bot: Bot) -> Bot:
    """The nearest rival, among those whom the goal marks out if it does."""
    foes = [other for other in state.bots if other.playing and not allied(bot, other)]
    mission = state.mission
    marked = () if not mission else (mission.quarry,) if bot.seat in mission.who else mission.who
    return min(foes, key=lambda foe: (foe.seat not in marked, bot.at.distance(foe.at)))


def threat_to(state: State, bot: Bot) -> Threat:
    chassis = foe_of(state, bot).chassis
    return Threat(best_damage(chassis), chassis.left("protection"), _own_kind(state, bot) is GoalKind.REACH)


def must_last(state: State, bot: Bot) -> bool:
    return _own_kind(state, bot) is GoalKind.SURVIVE


def must_ride(state: State, bot: Bot) -> bool:
    return isinstance(state.mission, Getaway) and bot.seat in state.mission.who


def money_short(state: State, bot: Bot) -> int:
    return max((state.getaway or 0) - bot.scientist.money, 0) if must_ride(state, bot) else 0


def zone_of(state: State, bot: Bot) -> list[Hex]:
    """The hexes that the goal sends it to, if any."""
    mission = state.mission
    if not mission or _own_kind(state, bot) not in (GoalKind.HOLD, GoalKind.REACH):
        return []
    any_will_do = mission.kind is GoalKind.HOLD or isinstance(mission, Getaway)
    zones = mission.zones if any_will_do else filter(None, [mission.zone_for(bot.seat)])
    return [cell for zone in zones for cell in zone.hexes(state.table)]
