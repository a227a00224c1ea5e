"""What players may change by hand in a game. No budget binds them there."""

import shapely

from companion.core.designs import Dial, Figure, Panel
from companion.core.edits import SheetEditor
from companion.core.game import Edit, PutPiece, SetField, SetObstacles, SetTerrain
from companion.core.plane.geometry import Pose
from companion.core.plane.sweep import barriers
from companion.core.rulings import Refused
from companion.games.bots.bot import Bot
from companion.games.bots.building import ARMOUR, WEAPONS, build_of
from companion.games.bots.data import SIDES
from companion.games.bots.launching import is_free
from companion.games.bots.placing import has_room, put_down, require_room, share_spots
from companion.games.bots.sheet import sheet_of
from companion.games.bots.state import State, Token


def edit(state: State, change: Edit) -> str:
    if isinstance(change, SetTerrain):
        raise Refused("This game has no map.")
    if isinstance(change, SetObstacles):
        return _redraw(state, change)
    for token in state.live_tokens:
        if token.key == change.tag:
            return _edit_token(state, token, change)
    for bot in state.bots:
        if bot.tag == change.tag:
            return _edit_bot(state, bot, change)
    raise Refused("That piece is no longer in the game.")


def _redraw(state: State, change: SetObstacles) -> str:
    state.table = state.table.model_copy(update={"obstacles": change.obstacles})
    for bot in state.others():
        require_room(state, bot, bot.pose)
    walls = barriers(state.table.area, state.table.obstacles)
    for token in state.live_tokens:
        if shapely.dwithin(walls, token.footprint.core_shape, token.radius_mm - state.table.tolerance_mm):
            raise Refused(f"An obstacle would cover {token.name}.")
    return "The obstacles were redrawn"


def _edit_bot(state: State, bot: Bot, change: SetField | PutPiece) -> str:
    was_out = not bot.alive
    if isinstance(change, PutPiece):
        require_room(state, bot, change.seen.pose)
        put_down(state, bot, change.seen.pose, change.seen)
        if under := _tokens_under(state, bot):
            raise Refused(f"{bot.name} would be on top of {under[0].name}.")
        text = f"{bot.name} stays where it was nudged"
    else:
        text = BotEditor(state, bot, sheet_of(state, bot)).apply(change)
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
    token.pose = pose
    token.error_mm = change.seen.error_mm
    return f"{token.name} is moved"


class BotEditor(SheetEditor[State, Bot]):
    """Stores the edits to a bot's sheet."""

    def set_lost(self, field: str, lost: int) -> None:
        self.owner.lost[field] = lost
        self.state.harmed_round = self.state.round

    def set_figure(self, key: str, figure: Figure) -> None:
        bot = self.owner
        figures = {**self.sheet.figures, key: figure}
        old_weapons = bot.build.weapons
        bot.build = build_of(figures)
        for side, points in bot.build.armour.items():
            bot.boxes[side] = points
            bot.lost[side] = min(bot.lost[side], points)
        bot.fires = [side for side in SIDES if figures[f"fire_{side}"]]
        bot.pace_in = float(figures.get("pace", 0))
        bot.glued = [index for index in range(len(old_weapons)) if figures[f"glued{index}"]]
        bot.used = {
            index: weapon.profile.ammo - int(figures[f"ammo{index}"])
            for index, weapon in enumerate(old_weapons)
            if weapon.profile.ammo and weapon.kind == bot.build.weapons[index].kind
        }

    def describe_dial(self, panel: Panel, dial: Dial, figure: Figure) -> str:
        text = super().describe_dial(panel, dial, figure)
        needs_title = any(dial in dials for dials in (ARMOUR, *WEAPONS))
        return f"{panel.title}, {text}" if needs_title else text
