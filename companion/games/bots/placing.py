"""Where there is room for a bot, and setting out."""

import math
from functools import partial

import shapely

from companion.core.asks import Check, Move, Moved, Seen, Step, measure
from companion.core.plane.geometry import INCH_MM, Pose, bearing_deg, placed, step
from companion.core.rulings import Refused, Ruling, arc
from companion.core.table import nearest_in, verdict_on
from companion.games.bots.bot import Bot
from companion.games.bots.state import State

COUNTERS_TOUCH_MM = 1.0


def free_room(state: State, bot: Bot, heading_deg: float, gap_mm: float | None = None) -> shapely.Geometry:
    """Where its centre can be, at a heading. A `gap_mm` is kept from everything that is in play."""
    keep_off = [other.footprint for other in state.in_the_way(bot)]
    if gap_mm is not None:
        keep_off = [other.footprint.grown(gap_mm) for other in state.others(bot)]
        keep_off += [token.footprint for token in state.live_tokens]
    return state.table.room(bot.radius_mm, keep_off, tuple(placed(bot.corners, Pose(0, 0, heading_deg))))


def nearest_room(state: State, bot: Bot, pose: Pose) -> Pose | None:
    room = free_room(state, bot, pose.heading_deg)
    return None if shapely.is_empty(room) else Pose(*nearest_in(room, pose.at), pose.heading_deg)


def has_room(state: State, bot: Bot, pose: Pose) -> bool:
    spot = nearest_room(state, bot, pose)
    return spot is not None and math.dist(spot.at, pose.at) <= state.table.tolerance_mm


def require_room(state: State, bot: Bot, pose: Pose) -> None:
    if not has_room(state, bot, pose):
        raise Refused(f"{bot.name} would overlap another piece, an obstacle or the edge of the play area.")


def put_down(state: State, bot: Bot, pose: Pose, seen: Seen) -> None:
    """For a pose that the players chose. A rectangle's corner must not be left inside anything."""
    bot.put((nearest_room(state, bot, pose) if bot.corners else None) or pose, seen)


def start_at(state: State, bot: Bot, pose: Pose) -> None:
    """Sets a bot out where a scenario puts it. Even cruisers must start on spots of their own."""
    for other in state.others(bot):
        if bot.at(pose).footprint.gap_to(other.footprint) < 0:
            raise Refused(f"start: {bot.name} would overlap {other.name}")
    if not has_room(state, bot, pose):
        raise Refused(f"start: {bot.name} would overlap an obstacle or the edge of the play area")
    bot.put(nearest_room(state, bot, pose) or pose, Seen(pose=pose))


def settle(state: State, bot: Bot, moved: Moved, text: str) -> Ruling:
    """Puts a bot where a measured move leaves it."""
    if moved.overruled:
        put_down(state, bot, moved.pose, moved.seen)
    else:
        bot.put(moved.pose, moved.seen)
    return Ruling(text=text, why=moved.check.why, shapes=() if moved.overruled else tuple(moved.check.shapes))


def share_spots(state: State, last: Bot | None = None) -> list[Ruling]:
    """Two tags cannot lie on one spot, so a cruiser that comes to rest on another has its counter lifted."""
    down: list[Bot] = []
    rulings = []
    for bot in (
        sorted(state.others(), key=lambda bot: (bot.lifted, bot is last)) if state.variant == "fleet" else ()
    ):
        under = [other for other in down if bot.footprint.gap_to(other.footprint) < -COUNTERS_TOUCH_MM]
        if under and not bot.lifted:
            text = f"{bot.name} shares a spot with {under[0].name}: lift its counter off."
            rulings.append(Ruling(text=text, why=state.why("ram")))
        bot.lifted = bool(under)
        down += [] if under else [bot]
    return rulings


def starting_room(state: State, bot: Bot) -> tuple[shapely.Geometry, float]:
    """Where a bot may be set out facing any way, and the gap from the others that this keeps."""
    for gap_in in range(math.ceil(state.house.deploy_gap_in), -1, -1):
        gap_mm = min(gap_in, state.house.deploy_gap_in) * INCH_MM
        disc = bot.model_copy(update={"radius_mm": bot.reach_mm, "corners": ()})
        if not shapely.is_empty(room := free_room(state, disc, 0, gap_mm)):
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
        at = nearest_in(
            free_room(state, bot, seen.pose.heading_deg, gap_mm) if bot.corners else room, seen.pose.at
        )
        off_mm = math.dist(at, seen.pose.at)
        verdict = verdict_on((off_mm, state.table.tolerance_mm, seen.error_mm))
        gaps = [bot.at(seen.pose).footprint.gap_to(other.footprint) for other in others]
        crowded = min(gaps, default=math.inf) < gap_mm
        fault = f"Keep {length(gap_mm)} from the others." if crowded else "Keep clear of edges and obstacles."
        return Check(
            verdict,
            Pose(*at, seen.pose.heading_deg),
            f"{length(max(min(gaps), 0))} clear" if gaps else "Anywhere",
            fault if verdict != "legal" else "Face it any way you like.",
            state.why(
                "deploy",
                f"It stands {length(off_mm, fine=True)} from the nearest legal spot." if off_mm else "",
            ),
        )

    moved = yield from measure(
        Move(
            key="deploy",
            seat=bot.seat,
            title=f"Set out {bot.name} ({bot.counter})",
            why=state.why("deploy"),
            shapes=[arc(other.pose.at, other.reach_mm + gap_mm, 0, 360, "faint") for other in others],
            tag=bot.tag,
            start=_suggested_start(state, bot, room),
            motion="place",
            check=check,
            require_room=partial(require_room, state, bot),
        )
    )
    yield settle(state, bot, moved, f"{bot.name} is set out.")
