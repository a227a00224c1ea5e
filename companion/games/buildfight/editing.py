"""What players may change by hand in a game. No budget binds them there."""

from functools import cached_property
from string import digits

from companion.core.designs import Dial, Figure, Panel
from companion.core.edits import SheetEditor, repainted
from companion.core.game import Edit, PutPiece, SetField, SetTerrain
from companion.core.rulings import Refused
from companion.games.buildfight.damage import settle
from companion.games.buildfight.data import ATLAS, WALLS
from companion.games.buildfight.dials import Value, groups_of
from companion.games.buildfight.ground import has_room
from companion.games.buildfight.sheet import sheet_of
from companion.games.buildfight.state import State
from companion.games.buildfight.suit import Remote, Suit, Weapon


class SuitEditor(SheetEditor[State, Suit]):
    """Stores the edits to a suit's sheet. The track of a part ends in its number, as in `shield0`."""

    def set_lost(self, field: str, lost: int) -> None:
        suit = self.owner
        kind = field.rstrip(digits)
        n = int(field.removeprefix(kind) or 0)
        match kind:
            case "lost":
                suit.lost = lost
            case "dr_lost":
                suit.dr_lost = lost
            case "shield":
                suit.shields[n].lost = lost
            case "weapon":
                pieces = suit.weapons[n].pieces
                suit.gone = [piece for piece in suit.gone if piece not in pieces] + (pieces if lost else [])
            case "system":
                suit.systems[n].lost = bool(lost)
            case "remote":
                next(r for r in self.state.remotes if (r.seat, r.system) == (suit.seat, n)).lost = lost
        self.state.harmed_round = self.state.round

    def set_figure(self, key: str, figure: Figure) -> None:
        suit = self.owner
        self._values[key].store(figure)
        suit.lost = min(suit.lost, suit.hp)
        suit.dr_lost = min(suit.dr_lost, suit.dr)
        for shield in suit.shields:
            shield.lost = min(shield.lost, shield.hp)

    def describe_dial(self, panel: Panel, dial: Dial, figure: Figure) -> str:
        text = super().describe_dial(panel, dial, figure)
        holder = self._values[dial.key].holder
        return f"{holder.name}, {text}" if isinstance(holder, Weapon) else text

    @cached_property
    def _values(self) -> dict[str, Value]:
        return {
            value.dial.key: value for group in groups_of(self.state, self.owner) for value in group.values
        }


def _repaint(state: State, change: SetTerrain) -> str:
    state.table = repainted(state.table, ATLAS, change)
    for unit in state.units:
        if state.board.terrain(unit.hex) in WALLS:
            raise Refused(f"{unit.name} would be inside a wall.")
    return "The map was repainted"


def _put(state: State, change: PutPiece) -> str:
    grid = state.board.grid
    unit = state.unit(change.tag)
    cell = grid.hex_at(change.seen.pose.at)
    item = next((item for item in state.items if item.tag == change.tag), None)
    if item and state.board.terrain(cell) not in WALLS:
        item.at = cell
        return f"The {item.weapon.name.lower()} is moved to {cell.name}"
    if not (unit or item):
        raise Refused("That piece is not on the map.")
    if isinstance(unit, Remote) and unit.kind == "orbiting":
        raise Refused("Orbiting funnels stay with their suit.")
    if not (unit and has_room(state, unit, cell)):
        raise Refused("It cannot stand there.")
    unit.at = cell
    if isinstance(unit, Suit) and unit.mach:
        unit.facing = grid.facing_of(change.seen.pose.heading_deg)
    state.tidy()
    return f"{unit.name} is put on {cell.name}"


def _remove(state: State, change: SetField) -> str:
    if change.field == "removed":
        for item in state.items:
            if item.tag == change.tag:
                state.items.remove(item)
                return f"The {item.weapon.name.lower()} is taken off the map"
        if remote := state.unit(change.tag):
            remote.at = None
            state.tidy()
            return f"{remote.name} is taken off the map"
    raise Refused("That piece is not on the map, or has no such box.")


def edit(state: State, change: Edit) -> str:
    if isinstance(change, SetTerrain):
        return _repaint(state, change)
    if isinstance(change, PutPiece):
        return _put(state, change)
    if not isinstance(change, SetField):
        raise Refused("This game has a map, and no obstacles.")
    suit = next((suit for suit in state.suits if suit.tag == change.tag), None)
    if suit is None:
        return _remove(state, change)
    was_out = not suit.alive
    was_core = suit.core
    text = SuitEditor(state, suit, sheet_of(state, suit)).apply(change)
    settle(state, suit)
    if was_out and suit.alive and suit.at is not None and not has_room(state, suit, suit.at):
        suit.at = None
    return f"{text}; its core fighter escapes" if suit.core != was_core else text
