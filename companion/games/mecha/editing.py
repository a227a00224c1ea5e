"""What players may change by hand in a game, which is also how they trade. No budget binds them there."""

from dataclasses import replace

from companion.core.designs import Dial, Figure, Panel
from companion.core.edits import repainted, set_conceded
from companion.core.game import Edit, PutPiece, SetField, SetObstacles, SetTerrain
from companion.core.hexes.cells import Hex
from companion.core.rulings import Refused
from companion.core.words import yes_no
from companion.games.mecha.building import chassis_of, figures_of, panels
from companion.games.mecha.city import ATLAS, LAB
from companion.games.mecha.data import CELLS, COMPONENTS, LOCATIONS, SCIENTIST_POINTS
from companion.games.mecha.state import Bot, Card, State

FIRST_COUNTER_TAG = -100
PURSE = (
    Dial("money", "Money", range(501), "${}".format),
    Dial("carried", "Parts carried", range(SCIENTIST_POINTS)),
    Dial("seated", "In the seat", (0, 1), yes_no),
)
HABITS = (
    Dial("careful", "Avoids harm", (0, 1), yes_no),
    Dial("run", "Hexes since turn", range(LOCATIONS)),
)


def counter_tag(bot: Bot, slot: str) -> int:
    return FIRST_COUNTER_TAG - 2 * bot.seat - (slot == "Passive")


def values(bot: Bot) -> tuple[tuple[Panel, ...], dict[str, Figure]]:
    """Every figure of a sheet that is not a box."""
    scientist = bot.scientist
    figures = figures_of(bot.chassis, scientist.full_speed)
    built = [replace(panel, standing="", fault="", warning="") for panel in panels(figures)]
    figures |= {dial.key: int(getattr(scientist, dial.key)) for dial in PURSE}
    figures |= {dial.key: int(getattr(bot, dial.key)) for dial in HABITS}
    return (Panel("Scientist", PURSE, "Now"), Panel("Bot", HABITS, "Now"), *built), figures


def boxes(bot: Bot) -> dict[str, tuple[str, int, int]]:
    """The label, boxes and losses of each track, by its field."""
    chassis, scientist = bot.chassis, bot.scientist
    tracks = {
        f"lost_{kind}": (label, chassis.fitted.get(kind, 0), chassis.lost.get(kind, 0))
        for kind, label in COMPONENTS.items()
    }
    tracks |= {
        "brain": ("Brain", 1, int(bot.wrecked)),
        "hurt_speed": ("Scientist Speed", scientist.full_speed, scientist.lost_speed),
        "hurt_carry": ("Scientist Carry", scientist.full_carry, scientist.lost_carry),
    }
    return {field: track for field, track in tracks.items() if track[1]}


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
    text = _set_field(bot, change.field, change.value)
    # Players who are trading or keeping score by hand are not in a stand-off.
    state.harmed_round = state.round
    chassis, taken = bot.chassis, state.taken(bot)
    chassis.idle = {kind: min(count, chassis.left(kind)) for kind, count in chassis.idle.items()}
    if bot.standing and bot.at in taken:
        free = (cell for cell in state.board.hexes() if cell not in taken)
        bot.put(min(free, key=bot.at.distance), bot.facing)
    return text


def _set_field(bot: Bot, field: str, value: Figure) -> str:
    if field == "conceded":
        return set_conceded(bot, value)
    if field == "repower":
        bot.chassis.idle = {}
        return f"{bot.name} shares out its power afresh"
    if (track := boxes(bot).get(field)) and isinstance(value, int) and 0 <= value <= track[1]:
        if field == "brain":
            bot.wrecked = bool(value)
        elif field.startswith("hurt_"):
            setattr(bot.scientist, field.replace("hurt_", "lost_"), value)
        else:
            bot.chassis.lost[field.removeprefix("lost_")] = value
        return f"{bot.name}: {track[0]} set to {track[1] - value} of {track[1]}"
    shown, figures = values(bot)
    for panel in shown:
        for dial in (dial for dial in panel.dials if dial.key == field):
            _store(bot, field, figures | {field: dial.match(value)})
            return f"{bot.name}: {panel.title}, {dial.label} set to {dial.spell(dial.match(value))}"
    raise Refused(f"{bot.name}'s sheet has no such box.")


def _store(bot: Bot, field: str, figures: dict[str, Figure]) -> None:
    chassis, scientist = chassis_of(figures), bot.scientist
    if chassis.count > CELLS:
        raise Refused(f"A chassis holds only {CELLS} components.")
    if field == "carried" and int(figures[field]) > scientist.carry:
        raise Refused(f"The scientist can carry only {scientist.carry}.")
    if field == "seated" and figures[field]:
        if not bot.chassis.left("seat"):
            raise Refused(f"{bot.name} has no working Seat.")
        scientist.at = bot.at
    chassis.lost = {kind: min(count, chassis.fitted.get(kind, 0)) for kind, count in bot.chassis.lost.items()}
    chassis.idle, bot.chassis = bot.chassis.idle, chassis
    bot.careful, bot.run = bool(figures["careful"]), int(figures["run"])
    scientist.money, scientist.carried = int(figures["money"]), int(figures["carried"])
    wounds = scientist.lost_speed + scientist.lost_carry
    scientist.seated, scientist.full_speed = bool(figures["seated"]), int(figures["scientist_speed"])
    scientist.lost_speed = max(min(scientist.lost_speed, scientist.full_speed), wounds - scientist.full_carry)
    scientist.lost_carry = wounds - scientist.lost_speed
