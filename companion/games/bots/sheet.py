"""The game as the screen sees it: pieces, and their damage sheets."""

from dataclasses import replace

from companion.core.designs import Dial, Figure, Panel
from companion.core.paper_markers import PaperKind, PaperMarker
from companion.core.plane.geometry import INCH_MM, rectangle
from companion.core.views import Action, PieceView, Sheet, Stat, Track, View, concede
from companion.core.words import yes_no
from companion.games.bots.bot import Bot
from companion.games.bots.building import figures_of, panels
from companion.games.bots.damage import has_twin, track_name
from companion.games.bots.data import SIDES, Side, level_name
from companion.games.bots.gait import pace_now, speed_range_in
from companion.games.bots.state import State, Token

PHASES = ("rotate", "move", "battle")
STAR_POINTS = {"missile": 4, "mine": 9}


def view(state: State, seat: int | None) -> View:
    """Nothing in this game is secret, so every seat sees the same."""
    pieces = tuple(_piece(state, bot) for bot in state.bots)
    markers = tuple(_marker(state, token) for token in state.live_tokens)
    phase = state.phase if state.phase in PHASES else None
    fires = tuple(
        PaperMarker(PaperKind.FIRE, bot.pose.at, f"{bot.name}'s {side}", bot.tag, SIDES[side])
        for bot in state.bots
        if bot.placed and bot.alive
        for side in bot.fires
    )
    return View(
        state.round, phase, state.table, pieces, markers, paper_markers=fires, order=tuple(state.order)
    )


def _drives_next(state: State, bot: Bot) -> bool:
    if state.phase == "rotate":
        return bot.seat in state.order[: state.turn + 1]
    return state.phase == "move" and bot.seat in state.order[state.turn :]


def _piece(state: State, bot: Bot) -> PieceView:
    sheet = sheet_of(state, bot)
    boxes, lost = sum(track.boxes for track in sheet.tracks), sum(track.lost for track in sheet.tracks)
    return PieceView(
        **bot.identity,
        radius_mm=bot.extent_mm("left"),
        pose=bot.pose if bot.placed and bot.alive else None,
        out=not bot.alive,
        life=Track("", "", boxes, lost, "inside"),
        sheet=sheet,
        outline=rectangle(bot.extent_mm("front"), bot.extent_mm("left")) if bot.corners else (),
        note=f"speed {pace_now(bot):g}" if state.paced and state.round and bot.alive else "",
        virtual=bot.lifted,
        drives_next=_drives_next(state, bot),
    )


def _marker(state: State, token: Token) -> PieceView:
    return PieceView(
        seat=token.seat,
        tag=token.key,
        name=token.name,
        colour=state.bots[token.seat].colour,
        radius_mm=token.radius_mm,
        pose=token.pose,
        out=False,
        life=Track("", "", 0, 0, "inside"),
        sheet=Sheet((), (), (Action("Take it out of the game", "removed", 1),)),
        spot=True,
        virtual=state.tokens_on_screen,
        role=token.kind,
        points=STAR_POINTS[token.kind],
    )


def _inside(bot: Bot, track: str, detail: str = "") -> Track:
    return Track(track, track_name(bot, track), bot.boxes[track], bot.lost[track], "inside", detail)


def _armour(bot: Bot, side: Side) -> Track:
    alarm = Action("Fire", f"fire_{side}", 0) if side in bot.fires else None
    return Track(side, track_name(bot, side), bot.boxes[side], bot.lost[side], side, alarm=alarm)


def _weapon(state: State, bot: Bot, index: int) -> Track:
    weapon = bot.build.weapons[index]
    ammo = bot.ammo(index)
    parts = [
        weapon.side if has_twin(bot, index) else "",
        "" if weapon.launches else state.table.length(bot.build.range_in(index) * INCH_MM).replace(".0", ""),
        f"{weapon.points} dmg" if weapon.points else "",
        "" if ammo is None else f"{ammo} left",
    ]
    return _inside(
        bot, f"weapon{index}", "Glued up" if index in bot.glued else ", ".join(filter(None, parts))
    )


def _stat(name: str, level: int, built: int, figure: str = "") -> Stat:
    return Stat(f"{name}, reduced" if level < built else name, f"{level_name(level)}{figure}", level < built)


def sheet_of(state: State, bot: Bot) -> Sheet:
    build = bot.build
    weapons = [(weapon.side, _weapon(state, bot, index)) for index, weapon in enumerate(build.weapons)]
    tracks = (
        *(_armour(bot, side) for side in SIDES),
        *(track for side, track in weapons if side == "front"),
        _inside(bot, "steering"),
        *(track for side, track in weapons if side in ("left", "right")),
        _inside(bot, "cpu"),
        _inside(bot, "engine"),
        *(track for side, track in weapons if side == "rear"),
    )
    stats = [
        _stat("Rotation", bot.rotation, build.rotation, f", {state.house.rotation_deg[bot.rotation - 1]:g}°"),
        _stat("Speed", bot.speed, build.speed, f", {state.table.length(bot.speed_mm)}"),
        _stat("Accuracy", bot.accuracy, build.accuracy),
    ]
    traits = [Stat(label, trait) for label, trait in (("Gift", build.gift), ("Fault", build.fault)) if trait]
    if bot.design not in bot.name:
        stats.insert(0, Stat("Design", bot.design))
        # The screen has room for five figures.
        traits = [Stat(f"{build.gift}, but", build.fault)] if build.gift and build.fault else traits
    stats += traits
    return Sheet(tracks, tuple(stats), (concede(bot.conceded),), *_dials(state, bot))


def _dials(state: State, bot: Bot) -> tuple[tuple[Panel, ...], dict[str, Figure]]:
    """The panels and figures for everything on a sheet that is not a box."""
    figures = figures_of(bot.build)
    now = []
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
