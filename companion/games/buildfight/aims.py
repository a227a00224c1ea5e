"""What a scenario's goal asks of one computer player."""

from dataclasses import dataclass

from companion.core.goals import GoalKind
from companion.core.hexes.cells import Hex
from companion.core.teams import allied
from companion.games.buildfight.data import WALLS
from companion.games.buildfight.state import State
from companion.games.buildfight.suit import Suit


@dataclass(frozen=True)
class Aim:
    """With no goal, it is empty."""

    zone: tuple[Hex, ...] = ()
    """The hexes that the suit must get to."""
    is_race: bool = False
    """Getting there matters more than fighting."""
    prey: tuple[int, ...] = ()
    """The tags of the enemies that must be stopped."""
    is_hunted: bool = False
    """It wins by staying alive."""


def aim_of(state: State, suit: Suit) -> Aim:
    mission = state.mission
    if mission is None:
        return Aim()
    foes = [foe for foe in state.enemies(suit) if isinstance(foe, Suit)]
    rivals = tuple(foe.tag for foe in foes if foe.seat in mission.who)
    is_ours = any(allied(suit, state.suits[seat]) for seat in mission.who)
    zones = mission.zones if mission.kind is GoalKind.HOLD else filter(None, [mission.zone_for(suit.seat)])
    cells = tuple(
        cell for zone in zones for cell in zone.hexes(state.table) if state.board.terrain(cell) not in WALLS
    )
    match mission.kind:
        case GoalKind.HOLD:
            holders = tuple(foe.tag for foe in foes if foe.at in cells)
            return Aim(cells, prey=holders)
        case GoalKind.REACH if suit.seat in mission.who:
            return Aim(cells, is_race=True, prey=tuple(foe.tag for foe in foes if foe.at in cells))
        case GoalKind.DESTROY if is_ours:
            return Aim(prey=tuple(foe.tag for foe in foes if foe.seat == mission.quarry))
        case GoalKind.DESTROY if suit.seat == mission.quarry:
            return Aim(is_hunted=True)
        case GoalKind.SURVIVE if suit.seat in mission.who:
            return Aim(is_hunted=True)
    return Aim(prey=rivals)


def places(state: State, suit: Suit, aim: Aim) -> tuple[Hex, ...]:
    """The hexes to head for: the goal's, or else those of the enemies that matter."""
    foes = [foe for foe in state.enemies(suit) if isinstance(foe, Suit)]
    return aim.zone or tuple(foe.hex for foe in foes if foe.tag in aim.prey or not aim.prey)
