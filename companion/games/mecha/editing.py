"""What players may change by hand in a game. No budget or price binds them there."""

from companion.core.designs import Dial, Figure, Panel
from companion.core.edits import SheetEditor, repainted
from companion.core.game import Edit, PutPiece, SetField, SetObstacles, SetTerrain
from companion.core.hexes.cells import Hex
from companion.core.rulings import Refused
from companion.games.mecha import goods_sheet
from companion.games.mecha.building import BARE, chassis_of
from companion.games.mecha.chassis import Chassis
from companion.games.mecha.city import ATLAS, LAB
from companion.games.mecha.data import CELLS
from companion.games.mecha.sheet import counter_tag, sheet_of
from companion.games.mecha.state import Bot, Card, State


def edit(state: State, change: Edit) -> str:
    if isinstance(change, SetObstacles):
        raise Refused("This game is played on a map. Paint its terrain instead.")
    if isinstance(change, SetTerrain):
        return _repaint(state, change)
    for bot in state.bots:
        for slot, card in bot.program.in_use.items() if bot.program else ():
            if change.tag == counter_tag(bot, slot):
                return _edit_counter(state, card, f"{bot.name}'s {slot} counter", change)
        if change.tag in (bot.tag, bot.scientist.tag):
            text = _put(state, bot, change) if isinstance(change, PutPiece) else _set(state, bot, change)
            scientist = bot.scientist
            scientist.seated &= bot.playing and scientist.at == bot.at and bot.chassis.left("seat") > 0
            return text
    raise Refused("That piece is no longer in the game.")


def _repaint(state: State, change: SetTerrain) -> str:
    state.table = repainted(state.table, ATLAS, change)
    for bot in state.bots:
        if state.board.terrain(bot.lab) != LAB:
            raise Refused(f"{bot.lab.name} is {bot.name}'s lab, and must stay one.")
    return "The map was repainted"


def _hex_of(state: State, change: PutPiece) -> Hex:
    cell = state.board.grid.hex_at(change.seen.pose.at)
    if not state.board.terrain(cell):
        raise Refused("That is off the map.")
    return cell


def _edit_counter(state: State, card: Card, name: str, change: SetField | PutPiece) -> str:
    if isinstance(change, SetField):
        if change.field != "removed":
            raise Refused("A counter has no such box.")
        card.goal = card.target = None
        return f"{name} is taken off the map"
    if card.order != "hold":
        raise Refused("That counter stays with its target.")
    card.goal = _hex_of(state, change)
    return f"{name} is moved to {card.goal.name}"


def _put(state: State, bot: Bot, change: PutPiece) -> str:
    cell = _hex_of(state, change)
    if change.tag == bot.scientist.tag:
        bot.scientist.at = cell
        return f"{bot.name}'s scientist is put at {cell.name}"
    if cell in state.taken(bot):
        raise Refused("Bots never share a hex.")
    bot.put(cell, state.board.grid.facing_of(change.seen.pose.heading_deg))
    return f"{bot.name} is put at {cell.name}"


def _set(state: State, bot: Bot, change: SetField) -> str:
    if change.field == "repower":
        bot.chassis.idle = {}
        text = f"{bot.name} shares out its power afresh"
    else:
        text = BotEditor(state, bot, sheet_of(state, bot)).apply(change)
    # Players who are keeping score by hand are not in a stand-off.
    state.harmed_round = state.round
    chassis = bot.chassis
    taken = state.taken(bot)
    chassis.idle = {kind: min(count, chassis.left(kind)) for kind, count in chassis.idle.items()}
    if bot.standing and bot.at in taken:
        free = (cell for cell in state.board.hexes() if cell not in taken)
        bot.put(min(free, key=bot.at.distance), bot.facing)
    return text


class BotEditor(SheetEditor[State, Bot]):
    """Stores the edits to the sheet that a bot and its scientist share."""

    def set_lost(self, field: str, lost: int) -> None:
        match field:
            case "brain":
                self.owner.wrecked = bool(lost)
            case "hurt_speed":
                self.owner.scientist.lost_speed = lost
            case "hurt_carry":
                self.owner.scientist.lost_carry = lost
            case _:
                self.owner.chassis.lost[field.removeprefix("lost_")] = lost

    def set_figure(self, key: str, figure: Figure) -> None:
        bot = self.owner
        scientist = bot.scientist
        match key:
            case "careful":
                bot.careful = bool(figure)
            case "run":
                bot.run = int(figure)
            case "money":
                scientist.money = int(figure)
            case "seated":
                if figure and not bot.chassis.left("seat"):
                    raise Refused(f"{bot.name} has no working Seat.")
                scientist.seated = bool(figure)
                scientist.at = bot.at if figure else scientist.at
            case "scientist_speed":
                wounds = scientist.lost_speed + scientist.lost_carry
                scientist.full_speed = int(figure)
                lost_speed = min(scientist.lost_speed, scientist.full_speed)
                scientist.lost_speed = max(lost_speed, wounds - scientist.full_carry)
                scientist.lost_carry = wounds - scientist.lost_speed
            case _ if key in BARE:
                _refit(bot, chassis_of({**self.sheet.figures, key: figure}))
            case _:
                goods_sheet.set_figure(self.state, bot, key, int(figure))

    def describe_dial(self, panel: Panel, dial: Dial, figure: Figure) -> str:
        return f"{panel.title}, {super().describe_dial(panel, dial, figure)}"


def _refit(bot: Bot, chassis: Chassis) -> None:
    """Gives a bot a new chassis, which keeps the old one's damage."""
    if chassis.count > CELLS:
        raise Refused(f"A chassis holds only {CELLS} components.")
    chassis.lost = {kind: min(count, chassis.fitted.get(kind, 0)) for kind, count in bot.chassis.lost.items()}
    chassis.idle = bot.chassis.idle
    bot.chassis = chassis
