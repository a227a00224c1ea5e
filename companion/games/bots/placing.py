"""Setting out, and rotating on the spot."""

import math
from functools import partial

import shapely

from companion.core.asks import Check, Move, Moved, Seen, Step, measure
from companion.core.geometry import INCH_MM, Pose, bearing_deg, clamp, step, turn_deg
from companion.core.rulings import Refused, Ruling, arc, arrow, line, wedge
from companion.core.sight import Disc
from companion.core.table import nearest_in, verdict_on
from companion.games.bots.data import SIDES, level_name, why
from companion.games.bots.state import Bot, State

UNTOUCHED_DEG = 1.0


def free_room(state: State, bot: Bot) -> shapely.Geometry:
    return state.table.room(bot.radius_mm, [other.disc for other in state.others(bot)])


def has_room(state: State, bot: Bot, pose: Pose) -> bool:
    return bool(shapely.dwithin(free_room(state, bot), shapely.Point(pose.at), state.table.tolerance_mm))


def require_room(state: State, bot: Bot, pose: Pose) -> None:
    if not has_room(state, bot, pose):
        raise Refused(f"{bot.name} would overlap another bot, an obstacle or the edge of the play area.")


def settle(bot: Bot, moved: Moved, text: str) -> Ruling:
    """Puts a bot where a measured move leaves it."""
    bot.put(moved.pose, moved.seen)
    return Ruling(text=text, why=moved.check.why, shapes=() if moved.overruled else tuple(moved.check.shapes))


def starting_room(state: State, bot: Bot) -> tuple[shapely.Geometry, float]:
    """Where a bot may be set out, and the gap from the others that this keeps."""
    for gap_in in range(math.ceil(state.house.deploy_gap_in), -1, -1):
        gap_mm = min(gap_in, state.house.deploy_gap_in) * INCH_MM
        room = state.table.room(
            bot.radius_mm, [Disc(b.pose.at, b.radius_mm + gap_mm) for b in state.others(bot)]
        )
        if not shapely.is_empty(room):
            return room, gap_mm
    raise Refused(f"There is no room on the table for {bot.name}.")


def _suggested_start(state: State, bot: Bot, room: shapely.Geometry) -> Pose:
    """Evenly round the table, facing its middle."""
    (x, y), (left, near, right, far) = state.table.centre, shapely.Polygon(state.table.area).bounds
    spread = 0.45 if len(state.bots) == 2 else 0.8
    across, up = step((0, 0), 180 + 360 * bot.seat / len(state.bots), spread / 2)
    at = nearest_in(room, (x + across * (right - left), y + up * (far - near)))
    return Pose(*at, bearing_deg(at, (x, y)))


def deploy(state: State, bot: Bot) -> Step:
    room, gap_mm = starting_room(state, bot)
    others, length = state.others(bot), state.table.length

    def check(seen: Seen) -> Check:
        at = nearest_in(room, seen.pose.at)
        off_mm = math.dist(at, seen.pose.at)
        verdict = verdict_on((off_mm, state.table.tolerance_mm, seen.error_mm))
        gaps = [math.dist(seen.pose.at, other.pose.at) - other.radius_mm - bot.radius_mm for other in others]
        crowded = min(gaps, default=math.inf) < gap_mm
        fault = f"Keep {length(gap_mm)} from other bots." if crowded else "Keep clear of edges and obstacles."
        return Check(
            verdict,
            Pose(*at, seen.pose.heading_deg),
            f"{length(max(min(gaps), 0))} clear" if gaps else "Anywhere",
            fault if verdict != "legal" else "Face it any way you like.",
            why(
                "deploy",
                f"It stands {length(off_mm, fine=True)} from the nearest legal spot." if off_mm else "",
            ),
        )

    moved = yield from measure(
        Move(
            key="deploy",
            seat=bot.seat,
            title=f"Set out {bot.name} ({bot.counter})",
            why=why("deploy"),
            shapes=[arc(other.pose.at, other.radius_mm + gap_mm, 0, 360, "faint") for other in others],
            tag=bot.tag,
            start=_suggested_start(state, bot, room),
            motion="place",
            check=check,
            require_room=partial(require_room, state, bot),
        )
    )
    yield settle(bot, moved, f"{bot.name} is set out.")


def check_rotation(state: State, bot: Bot, seen: Seen) -> Check:
    table, start, limit = state.table, bot.pose, state.turn_limit_deg(bot)
    turn, slip_mm = turn_deg(start.heading_deg, seen.pose.heading_deg), math.dist(start.at, seen.pose.at)
    turning = (abs(turn), limit + table.tolerance_deg, seen.error_deg)
    verdict = verdict_on(turning, (slip_mm, table.tolerance_mm, seen.error_mm))
    counted = clamp(turn, -limit, limit) if abs(turn) >= UNTOUCHED_DEG else 0.0
    pose = start.turned(counted)
    if verdict_on(turning) == verdict != "legal":
        detail = f"{abs(turn) - limit:.0f}° too far."
    elif verdict != "legal":
        detail = f"It has slid {table.length(slip_mm)} off its spot."
    else:
        detail = f"Counts as {limit:g}°." if abs(turn) > limit else "Turn it on the spot, or leave it."
    margin = (
        f"{level_name(bot.rotation)} Rotation allows {limit:g}°. "
        f"Measured {abs(turn):.1f}° ± {seen.error_deg:.1f}°, {slip_mm:.1f} mm off its spot. "
        f"{table.tolerance_deg:g}° and {table.tolerance_mm:g} mm are forgiven."
    )
    shapes = [
        arc(start.at, 2.2 * bot.radius_mm, start.heading_deg, start.heading_deg + turn, verdict),
        arrow(start.at, pose.moved(bot.speed_mm).at, verdict),
    ]
    for weapon in (bot.build.weapons[index] for index in bot.working_weapons):
        axis = pose.heading_deg + SIDES[weapon.side]
        shapes.append(arc(start.at, bot.radius_mm + weapon.range * INCH_MM, axis - 45, axis + 45, "faint"))
    return Check(verdict, pose, f"{abs(turn):.0f}° of {limit:g}°", detail, why("rotate", margin), shapes)


def rotate(state: State, bot: Bot) -> Step:
    start, limit = bot.pose, state.turn_limit_deg(bot)
    moved = yield from measure(
        Move(
            key="rotate",
            seat=bot.seat,
            title=f"{bot.name} rotates",
            why=why("rotate"),
            shapes=[
                wedge(start.at, 3 * bot.radius_mm, start.heading_deg - limit, start.heading_deg + limit),
                line(start.at, start.moved(3 * bot.radius_mm).at, "faint"),
            ],
            tag=bot.tag,
            start=start,
            motion="turn",
            check=partial(check_rotation, state, bot),
            require_room=partial(require_room, state, bot),
        )
    )
    turn = abs(turn_deg(start.heading_deg, moved.pose.heading_deg))
    yield settle(bot, moved, f"{bot.name} turns {turn:.0f}°." if turn else f"{bot.name} keeps its facing.")
