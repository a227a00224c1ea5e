"""Rotating on the spot."""

import math
from functools import partial

import shapely

from companion.core.asks import Check, Move, Seen, Step, measure
from companion.core.drift import forgiving
from companion.core.plane.geometry import EPSILON, INCH_MM, Pose, clamp, turn_deg
from companion.core.plane.sweep import barriers
from companion.core.rulings import Outlook, Ruling, Shape, arc, arrow, line, wedge
from companion.core.table import verdict_on
from companion.games.bots.blasts import blast_outlook, blasts_round, rule_on_blasts, warning
from companion.games.bots.bot import Bot
from companion.games.bots.damage import take_damage
from companion.games.bots.data import SIDES, level_name
from companion.games.bots.faults import strikes
from companion.games.bots.gait import Gait
from companion.games.bots.placing import nearest_room, require_room, settle
from companion.games.bots.state import State

UNTOUCHED_DEG = 1.0
EASING_DEG = 5.0


def _is_clear(state: State, bot: Bot) -> bool:
    footprint, walls = bot.footprint, barriers(state.table.area, state.table.obstacles)
    if shapely.dwithin(walls, footprint.core_shape, footprint.radius_mm - EPSILON):
        return False
    return all(footprint.gap_to(other.footprint) > -EPSILON for other in state.in_the_way(bot))


def turned(state: State, bot: Bot, by_deg: float) -> Pose:
    """A rectangle shuffles clear of what it would swing into. With no room even so, it turns less."""
    while bot.corners and by_deg and not _is_clear(state, bot.at(bot.pose.turned(by_deg))):
        spot = nearest_room(state, bot, bot.pose.turned(by_deg))
        if spot and math.dist(spot.at, bot.pose.at) <= bot.reach_mm - bot.extent_mm("left") + 0.1:
            return spot
        by_deg -= clamp(by_deg, -EASING_DEG, EASING_DEG)
    return bot.pose.turned(by_deg)


def _arcs(bot: Bot, pose: Pose) -> list[Shape]:
    shapes = []
    for index in bot.ready_weapons:
        weapon = bot.build.weapons[index]
        axis, half = pose.heading_deg + SIDES[weapon.side], bot.half_arc_deg(weapon.side)
        reach_mm = bot.extent_mm(weapon.side) + bot.build.range_in(index) * INCH_MM
        shapes += [] if weapon.launches else [arc(pose.at, reach_mm, axis - half, axis + half, "faint")]
    return shapes


def _forecast(state: State, bot: Bot, by_deg: float, pose: Pose, error_mm: float) -> tuple[Outlook, str]:
    """What follows from a turn, with a few words if that needs saying."""
    blasts = blasts_round(state, bot, by_deg, pose)
    if text := warning(blasts):
        return Outlook.BAD, text
    gait = Gait(state, bot.at(pose))
    if gait.paces_in and all(map(gait.crashes, gait.paces_in)):
        return Outlook.BAD, "Facing so, it cannot stop in time."
    if bot.build.fault == "Dodgy Steering" and abs(by_deg) > EPSILON:
        return Outlook.OPEN, "It must then roll for Dodgy Steering."
    return blast_outlook(blasts, error_mm), ""


def check_rotation(state: State, bot: Bot, seen: Seen) -> Check:
    table, start, limit = state.table, bot.pose, state.turn_limit_deg(bot)
    turn = turn_deg(start.heading_deg, seen.pose.heading_deg)
    pose = turned(state, bot, clamp(turn, -limit, limit) if abs(turn) >= UNTOUCHED_DEG else 0.0)
    counted = turn_deg(start.heading_deg, pose.heading_deg)
    cramped = abs(counted) < min(abs(turn), limit) - UNTOUCHED_DEG
    slip_mm = min(math.dist(at, seen.pose.at) for at in (start.at, pose.at))
    most = abs(counted) if cramped else limit
    turning = (abs(turn), most + table.tolerance_deg, seen.error_deg)
    verdict = verdict_on(turning, (slip_mm, table.tolerance_mm, seen.error_mm))
    if verdict_on(turning) == verdict != "legal":
        detail = "There is no room to turn so far." if cramped else f"{abs(turn) - limit:.0f}° too far."
    elif verdict != "legal":
        detail = f"It has slid {table.length(slip_mm)} off its spot."
    else:
        detail = f"Counts as {most:g}°." if abs(turn) > most else "Turn it on the spot, or leave it."
    outlook, forecast = _forecast(state, bot, counted, pose, seen.error_mm)
    if verdict == "legal":
        detail = forecast or detail
    elif outlook is Outlook.BAD:
        detail = f"{detail} {forecast}"
    tone = outlook.tone(verdict)
    allows = "A standstill" if state.paced and not bot.pace_in else f"{level_name(bot.rotation)} Rotation"
    margin = (
        f"{allows} allows {limit:g}°. "
        f"Measured {abs(turn):.1f}° ± {seen.error_deg:.1f}°, {slip_mm:.1f} mm off its spot. "
        f"{table.tolerance_deg:g}° and {table.tolerance_mm:g} mm are forgiven."
    )
    onward_mm = (bot.pace_in or 1) * INCH_MM if state.paced else bot.speed_mm
    shapes = [
        arc(start.at, 2.2 * bot.extent_mm("front"), start.heading_deg, start.heading_deg + turn, tone),
        arrow(pose.at, pose.moved(onward_mm).at, tone),
        *_arcs(bot, pose),
    ]
    reason = state.why("rotate", margin)
    headline = f"{abs(turn):.0f}° of {limit:g}°"
    only_a_roll = outlook is Outlook.OPEN and not blasts_round(state, bot, counted, pose)
    return Check(verdict, pose, headline, detail, reason, shapes, outlook=outlook, harmless=only_a_roll)


def rotate(state: State, bot: Bot) -> Step:
    start, limit, guide_mm = bot.pose, state.turn_limit_deg(bot), 3 * bot.extent_mm("front")
    moved = yield from measure(
        Move(
            key="rotate",
            seat=bot.seat,
            title=f"{bot.name} {'turns' if state.paced else 'rotates'}",
            why=state.why("rotate"),
            shapes=[
                wedge(start.at, guide_mm, start.heading_deg - limit, start.heading_deg + limit),
                line(start.at, start.moved(guide_mm).at, "faint"),
            ],
            tag=bot.tag,
            start=start,
            motion="turn",
            check=forgiving(state.table, start, partial(check_rotation, state, bot)),
            require_room=partial(require_room, state, bot),
        )
    )
    turn = turn_deg(start.heading_deg, moved.pose.heading_deg)
    if abs(turn) > EPSILON and (yield from strikes(state, bot, "Dodgy Steering")):
        yield Ruling(text=f"{bot.name} keeps its old facing.", why=state.why("dodgy"))
        return
    blasts = yield from rule_on_blasts(
        state, bot.seat, blasts_round(state, bot, turn, moved.pose), moved.seen.error_mm
    )
    yield from take_damage(state, [blast.hit for blast in blasts])
    state.remove(*(blast.token for blast in blasts))
    text = f"turns {abs(turn):.0f}°" if abs(turn) > EPSILON else "keeps its facing"
    yield settle(state, bot, moved, f"{bot.name} {text}.")
