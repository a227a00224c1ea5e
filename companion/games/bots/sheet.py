"""The damage sheet: showing it, and editing it."""

from companion.core.game import Edit, PutPiece, SetField
from companion.core.geometry import INCH_MM
from companion.core.rulings import Refused
from companion.core.views import Action, PieceView, Sheet, Stat, Track, View
from companion.games.bots.damage import track_name
from companion.games.bots.data import SIDES, level_name
from companion.games.bots.placing import has_room, require_room
from companion.games.bots.state import Bot, State

PHASES = ("rotate", "move", "battle")


def view(state: State, seat: int | None) -> View:
    """Nothing in this game is secret, so every seat sees the same."""
    pieces = tuple(
        PieceView(
            seat=bot.seat,
            tag=bot.tag,
            name=bot.name,
            colour=bot.colour,
            radius_mm=bot.radius_mm,
            pose=bot.pose if bot.placed and bot.alive else None,
            out=not bot.alive,
            life=_inside(bot, "cpu"),
            sheet=_sheet(state, bot),
        )
        for bot in state.bots
    )
    return View(state.round, state.phase if state.phase in PHASES else None, state.table, pieces)


def _inside(bot: Bot, track: str, detail: str = "") -> Track:
    return Track(track, track_name(bot, track), bot.boxes[track], bot.lost[track], "inside", detail)


def _stat(name: str, level: int, built: int, figure: str = "") -> Stat:
    return Stat(f"{name}, reduced" if level < built else name, f"{level_name(level)}{figure}", level < built)


def _sheet(state: State, bot: Bot) -> Sheet:
    length = state.table.length
    lasers = [
        (
            weapon.side,
            _inside(
                bot, f"weapon{n}", f"{weapon.side}, {length(weapon.range * INCH_MM)}, {weapon.damage} dmg"
            ),
        )
        for n, weapon in enumerate(bot.build.weapons)
    ]
    tracks = (
        *(Track(side, track_name(bot, side), bot.boxes[side], bot.lost[side], side) for side in SIDES),
        *(track for side, track in lasers if side == "front"),
        _inside(bot, "steering"),
        *(track for side, track in lasers if side in ("left", "right")),
        _inside(bot, "cpu"),
        _inside(bot, "engine"),
        *(track for side, track in lasers if side == "rear"),
    )
    stats = (
        _stat("Rotation", bot.rotation, bot.build.rotation, f", {state.turn_limit_deg(bot):g}°"),
        _stat("Speed", bot.speed, bot.build.speed, f", {length(bot.speed_mm)}"),
        _stat("Accuracy", bot.accuracy, bot.build.accuracy),
    )
    return Sheet(
        tracks, stats, (Action("Rejoin" if bot.conceded else "Concede", "conceded", int(not bot.conceded)),)
    )


def edit(state: State, change: Edit) -> str:
    if not isinstance(change, SetField | PutPiece):
        state.table = state.table.model_copy(update={"obstacles": change.obstacles})
        for bot in state.others():
            require_room(state, bot, bot.pose)
        return "The obstacles were redrawn"
    bot = next(bot for bot in state.bots if bot.tag == change.tag)
    if isinstance(change, PutPiece):
        require_room(state, bot, change.seen.pose)
        bot.put(change.seen.pose, change.seen)
        return f"{bot.name} stays where it was nudged"
    return _set_field(state, bot, change.field, change.value)


def _set_field(state: State, bot: Bot, field: str, value: int) -> str:
    was_out = not bot.alive
    if field == "conceded":
        bot.conceded = bool(value)
        text = f"{bot.name} {'concedes' if value else 'rejoins'}"
    elif field in bot.boxes and 0 <= value <= bot.boxes[field]:
        bot.lost[field] = value
        text = f"{bot.name}: {track_name(bot, field)} set to {bot.left(field)} of {bot.boxes[field]}"
    else:
        raise Refused(f"{bot.name}'s sheet has no such box.")
    if was_out and bot.alive and not has_room(state, bot, bot.pose):
        bot.placed = False  # Its old spot is taken, so it is set out again on its turn.
    return text
