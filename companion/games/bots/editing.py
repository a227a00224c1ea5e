"""What players may change by hand in a game. No budget binds them there."""

from dataclasses import replace

import shapely

from companion.core.designs import Dial, Figure, Panel, dials_of
from companion.core.edits import set_conceded
from companion.core.game import Edit, PutPiece, SetField, SetTerrain
from companion.core.plane.geometry import Pose
from companion.core.plane.sweep import barriers
from companion.core.rulings import Refused
from companion.core.words import yes_no
from companion.games.bots.bot import Bot
from companion.games.bots.building import build_of, figures_of, panels
from companion.games.bots.damage import track_name
from companion.games.bots.data import SIDES, Side
from companion.games.bots.gait import pace_now, speed_range_in
from companion.games.bots.launching import is_free
from companion.games.bots.placing import has_room, put_down, require_room, share_spots
from companion.games.bots.state import State, Token


def values(state: State, bot: Bot) -> tuple[tuple[Panel, ...], dict[str, Figure]]:
    """Every figure of a sheet that is not a box."""
    figures, now = figures_of(bot.build), []
    if state.paced:
        low, high = speed_range_in(bot)
        paces = {low, pace_now(bot), *range(int(low), int(high) + 1)}
        now.append(Dial("pace", "Speed now", sorted(paces), "{:g}".format))
        figures["pace"] = pace_now(bot)
    for index, weapon in enumerate(bot.build.weapons):
        name = track_name(bot, f"weapon{index}")
        now.append(Dial(f"glued{index}", f"{name}: glued", (0, 1), yes_no))
        figures[f"glued{index}"] = int(index in bot.glued)
        if weapon.profile.ammo:
            now.append(Dial(f"ammo{index}", f"{name}: ammo", range(weapon.profile.ammo + 1)))
            figures[f"ammo{index}"] = bot.ammo(index) or 0
    fires = tuple(Dial(f"fire_{side}", f"{side.capitalize()} on fire", (0, 1), yes_no) for side in SIDES)
    figures |= {f"fire_{side}": int(side in bot.fires) for side in SIDES}
    built = (replace(panel, fault="", warning="") for panel in panels(state.variant, figures))
    return (Panel("Right now", tuple(now), "Now"), Panel("Fires", fires, "Now"), *built), figures


def edit(state: State, change: Edit) -> str:
    if isinstance(change, SetTerrain):
        raise Refused("This game has no map.")
    if not isinstance(change, SetField | PutPiece):
        state.table = state.table.model_copy(update={"obstacles": change.obstacles})
        for bot in state.others():
            require_room(state, bot, bot.pose)
        walls = barriers(state.table.area, state.table.obstacles)
        for buried in state.live_tokens:
            if shapely.dwithin(
                walls, buried.footprint.core_shape, buried.radius_mm - state.table.tolerance_mm
            ):
                raise Refused(f"An obstacle would cover {buried.name}.")
        return "The obstacles were redrawn"
    if token := next((token for token in state.live_tokens if token.key == change.tag), None):
        return _edit_token(state, token, change)
    found = [bot for bot in state.bots if bot.tag == change.tag]
    if not found:
        raise Refused("That piece is no longer in the game.")
    bot, was_out = found[0], not found[0].alive
    if isinstance(change, PutPiece):
        require_room(state, bot, change.seen.pose)
        put_down(state, bot, change.seen.pose, change.seen)
        for under in _tokens_under(state, bot):
            raise Refused(f"{bot.name} would be on top of {under.name}.")
        text = f"{bot.name} stays where it was nudged"
    else:
        text = _set_field(state, bot, change.field, change.value)
    if was_out and bot.alive:
        # If its old spot is taken, it is set out again on its turn. A missile whose spot is taken stays gone.
        bot.placed &= has_room(state, bot, bot.pose) and not _tokens_under(state, bot)
        state.remove(*(token for other in state.others() for token in _tokens_under(state, other)))
    share_spots(state, bot)
    return text


def _tokens_under(state: State, bot: Bot) -> list[Token]:
    return [token for token in state.live_tokens if bot.footprint.gap_to(token.footprint) < -1]


def _edit_token(state: State, token: Token, change: SetField | PutPiece) -> str:
    if isinstance(change, SetField):
        state.remove(token)
        return f"{token.name} is taken out of the game"
    pose = Pose(*change.seen.pose.at, 0)
    if not is_free(state, token.at(pose)):
        raise Refused(f"The {token.kind} would overlap a piece, an obstacle or the edge of the play area.")
    token.pose, token.error_mm = pose, change.seen.error_mm
    return f"{token.name} is moved"


def _set_field(state: State, bot: Bot, field: str, value: Figure) -> str:
    if field == "conceded":
        return set_conceded(bot, value)
    if field in bot.boxes and isinstance(value, int) and 0 <= value <= bot.boxes[field]:
        bot.lost[field], state.harmed_round = value, state.round
        return f"{bot.name}: {track_name(bot, field)} set to {bot.left(field)} of {bot.boxes[field]}"
    shown, figures = values(state, bot)
    for panel in shown:
        for dial in (dial for dial in dials_of([panel]) if dial.key == field):
            _store(bot, figures | {field: dial.match(value)})
            group = f"{panel.title}, " if panel.title.startswith(("Armour", "Weapon")) else ""
            return f"{bot.name}: {group}{dial.label} set to {dial.spell(dial.match(value))}"
    raise Refused(f"{bot.name}'s sheet has no such box.")


def _store(bot: Bot, figures: dict[str, Figure]) -> None:
    was, bot.build = bot.build, build_of(figures)
    for side, points in bot.build.armour.items():
        bot.boxes[side], bot.lost[side] = points, min(bot.lost[side], points)
    burning: list[Side] = [side for side in SIDES if figures[f"fire_{side}"]]
    bot.fires, bot.pace_in = burning, float(figures.get("pace", 0))
    bot.glued = [index for index in range(len(was.weapons)) if figures[f"glued{index}"]]
    bot.used = {
        index: weapon.profile.ammo - int(figures[f"ammo{index}"])
        for index, weapon in enumerate(was.weapons)
        if weapon.profile.ammo and weapon.kind == bot.build.weapons[index].kind
    }
