"""The move: measuring it, declaring a contact, and paying for rams and crashes."""

import math
from collections import Counter
from functools import partial

from companion.core.asks import Asking, Check, Move, Option, Seen, Step, call, choose, measure
from companion.core.geometry import EPSILON, INCH_MM, Pose, clamp, step, turn_deg
from companion.core.rulings import Ruling, Shape, arrow, line
from companion.core.table import nearest_in, verdict_on
from companion.games.bots.damage import Hit, take_damage
from companion.games.bots.data import Side, level_name, why
from companion.games.bots.driving import Contact, Drive, Lane
from companion.games.bots.placing import free_room, has_room, require_room, settle
from companion.games.bots.state import Bot, State

UNTOUCHED_MM = 1.0


def lane_for(state: State, bot: Bot) -> Lane:
    return Lane(bot, state.others(bot), state.table.walls)


def _at_contact(state: State, lane: Lane, distance_mm: float) -> bool:
    """Whether a move this long may mean a ram or a crash. Nudging a wall from a standstill is neither."""
    touching = distance_mm >= lane.contact_mm - state.table.tolerance_mm
    harmless = lane.first_struck is None and state.inches(lane.contact_mm) == 0
    return touching and lane.contact_mm < lane.mover.speed_mm - EPSILON and not harmless


def _scrapes(state: State, lane: Lane, distance_mm: float) -> bool:
    """Whether a move well past an obstacle's first touch only brushes it, within a slip of the hand."""
    bot, slip_mm = lane.mover, state.table.tolerance_mm
    if lane.first_struck or distance_mm <= lane.stop_mm + slip_mm:
        return False
    slimmer = lane_for(state, bot.model_copy(update={"radius_mm": bot.radius_mm - slip_mm}))
    return slimmer.contact_mm >= distance_mm


def check_move(state: State, lane: Lane, seen: Seen) -> Check:
    table, bot = state.table, lane.mover
    ahead, aside = bot.pose.offset_of(seen.pose.at)
    twist = abs(turn_deg(bot.pose.heading_deg, seen.pose.heading_deg))
    scrapes = _scrapes(state, lane, min(ahead, bot.speed_mm))
    limit = bot.speed_mm if scrapes else min(bot.speed_mm, lane.stop_mm)
    distance = clamp(ahead, 0, limit) if ahead >= UNTOUCHED_MM else 0.0
    too_far = "into an obstacle or the edge" if limit < bot.speed_mm else "too far"
    pose = bot.pose.moved(distance)
    off_mm = math.dist(pose.at, seen.pose.at)
    limits = {
        f"{table.length(ahead - limit)} {too_far}.": (ahead - limit, table.tolerance_mm, seen.error_mm),
        "It cannot go backwards.": (-ahead, table.tolerance_mm, seen.error_mm),
        f"{table.length(abs(aside))} off its line.": (abs(aside), table.tolerance_mm, seen.error_mm),
        f"{table.length(off_mm)} from a legal spot.": (off_mm, table.tolerance_mm, seen.error_mm),
        f"It has turned {twist:.0f}°.": (twist, table.tolerance_deg, seen.error_deg),
    }
    verdict = verdict_on(*limits.values())
    if verdict != "legal":
        detail = next(text for text, triple in limits.items() if verdict_on(triple) == verdict)
    elif scrapes:
        verdict, detail = "close", "It brushes an obstacle or the edge."
    elif _at_contact(state, lane, distance):
        detail = f"Touches {lane.first_struck.name if lane.first_struck else 'an obstacle or the edge'}."
    else:
        detail = (
            f"Counts as {table.length(limit)}." if ahead > limit + EPSILON else "Straight ahead, or stay put."
        )
    margin = (
        f"{level_name(bot.speed)} Speed allows {table.length(bot.speed_mm)}. Measured "
        f"{table.length(ahead, fine=True)} ± {seen.error_mm:.1f} mm, {abs(aside):.1f} mm off its "
        f"line, turned {twist:.1f}°. {table.tolerance_mm:g} mm and {table.tolerance_deg:g}° are forgiven."
    )
    if scrapes:
        pose = Pose(*nearest_in(free_room(state, bot), pose.at), pose.heading_deg)
    headline = f"{table.length(max(ahead, 0))} of {table.length(bot.speed_mm).split()[0].removesuffix('.0')}"
    shapes = [arrow(bot.pose.at, pose.at, verdict)] if distance else []
    return Check(verdict, pose, headline, detail, why("move", margin), shapes)


def _guides(lane: Lane) -> list[Shape]:
    """The line ahead, with a tick at each inch."""
    start = lane.mover.pose
    marks = [start.moved(inch * INCH_MM) for inch in range(1, lane.mover.speed + 1)]
    across = start.heading_deg + 90
    ticks = [line(step(mark.at, across, -7), step(mark.at, across, 7), "faint") for mark in marks]
    return [line(start.at, marks[-1].at, "faint"), *ticks]


def move(state: State, bot: Bot) -> Step:
    lane, start = lane_for(state, bot), bot.pose
    moved = yield from measure(
        Move(
            key="move",
            seat=bot.seat,
            title=f"{bot.name} moves",
            why=why("move"),
            shapes=_guides(lane),
            tag=bot.tag,
            start=start,
            motion="ahead",
            clear_mm=lane.contact_mm,
            check=partial(check_move, state, lane),
            require_room=partial(require_room, state, bot),
        )
    )
    distance_mm = start.offset_of(moved.check.pose.at)[0]
    # Allowing a crooked move does not excuse a ram, unless it went well clear of the other bot.
    swerved = abs(start.offset_of(moved.pose.at)[1]) > bot.radius_mm
    excused = distance_mm > lane.stop_mm + EPSILON or (moved.overruled and (swerved or not lane.first_struck))
    if excused or not _at_contact(state, lane, distance_mm):
        went_mm = math.dist(start.at, moved.pose.at)
        went = f"moves {state.table.length(went_mm)}" if went_mm else "stays put"
        yield settle(bot, moved, f"{bot.name} {went}.")
        return
    error_mm = math.hypot(moved.seen.error_mm, lane.first_struck.error_mm if lane.first_struck else 0)
    drive = yield from _declare(state, lane, distance_mm, error_mm)
    hits = []
    for number, contact in enumerate(drive.contacts):
        hits += yield from _rule_on(state, contact, f"contact {number}", error_mm)
    if not drive.contacts:
        text = f"{bot.name} moves {state.table.length(drive.distance_mm)} and stops."
        yield Ruling(text=text, why=why("contact"), shapes=tuple(_arrows(state, drive)))
    yield from take_damage(state.bots, hits)
    for seat, end in drive.ends.items():
        state.bots[seat].pose = end
    bot.put(drive.ends[bot.seat], moved.seen)


def _arrows(state: State, drive: Drive) -> list[Shape]:
    return [arrow(state.bots[seat].pose.at, end.at) for seat, end in drive.ends.items()]


def plain_hits(state: State, drive: Drive) -> list[Hit]:
    """A drive's damage when nothing is too close to call."""
    return [hit for contact in drive.contacts for hit in contact.hits(state.inches(contact.travelled_mm))]


def _declare(state: State, lane: Lane, measured_mm: float, error_mm: float) -> Asking[Drive]:
    bot, struck, length = lane.mover, lane.first_struck, state.table.length

    def option(key: str, drive: Drive, label: str, legal: bool = True) -> Option[Drive]:
        totals: Counter[str] = Counter()
        for hit in plain_hits(state, drive):
            totals[state.bots[hit.seat].name] += hit.points
        detail = ", ".join(f"{name} takes {points}" for name, points in totals.items()) or "No damage"
        return Option(key, drive, label, detail, _arrows(state, drive), legal)

    options = [option("stop", lane.drive(min(measured_mm, lane.contact_mm)), "Stop")]
    if struck is None:
        options.append(option("crash", lane.drive(bot.speed_mm), "Crash"))
        return (
            yield from choose(bot.seat, "declare", f"{bot.name} meets an obstacle", options, why("contact"))
        )
    for inches in range(int(lane.contact_mm / INCH_MM + EPSILON) + 1, bot.speed + 1):
        blocked = inches * INCH_MM > lane.stop_mm + EPSILON
        label = "Ram into the obstacle" if blocked else f"Ram on to {length(inches * INCH_MM)}"
        options.append(option(f"ram {inches}", lane.drive(inches * INCH_MM), label))
        if blocked:
            break
    grazing = False
    if measured_mm > lane.contact_mm + state.table.tolerance_mm:
        options.insert(0, option("ram", lane.drive(measured_mm), f"Ram, {length(measured_mm)} as moved"))
        grazing = bot.radius_mm + struck.radius_mm - abs(bot.pose.offset_of(struck.pose.at)[1]) < error_mm
        past = Lane(bot, state.others(bot, struck), state.table.walls).drive(measured_mm)
        if has_room(state, bot, past.ends[bot.seat]):
            options.insert(1, option("past", past, "They do not touch", legal=grazing))
    title = f"{bot.name} meets {struck.name}"
    return (yield from choose(bot.seat, "declare", title, options, why("contact"), close=grazing))


def _rule_on(state: State, contact: Contact, key: str, error_mm: float) -> Asking[list[Hit]]:
    striker, struck, travelled = contact.striker, contact.struck, contact.travelled_mm
    actor, length = state.order[state.turn], state.table.length(travelled)
    declared = abs(travelled / INCH_MM - round(travelled / INCH_MM)) < EPSILON
    doubt_mm = 0.0 if declared else error_mm
    reason = why("ram" if struck else "crash", state.margin(travelled, doubt_mm))
    end = striker.pose.moved(travelled, state.bots[actor].pose.heading_deg)
    shapes = (arrow(striker.pose.at, end.at, "illegal", length),)
    side: Side | None = None
    if struck:
        doubt_deg = struck.error_deg + math.degrees(error_mm / (striker.radius_mm + struck.radius_mm))
        sides = [Option(side, side, side.capitalize()) for side in contact.struck_sides(doubt_deg)]
        title = f"Which side of {struck.name} is struck?"
        side = yield from call(actor, f"{key} side", title, sides, reason, shapes=shapes)
    counted, possible = (
        state.inches(travelled),
        {state.inches(travelled + sign * doubt_mm) for sign in (-1, 0, 1)},
    )
    counts = [
        Option(str(n), n, f"{n} inch{'' if n == 1 else 'es'}", legal=n in possible)
        for n in (counted, counted - 1, counted + 1)
        if n >= 0
    ]
    title = f"How far did {striker.name} go?"
    inches = yield from call(
        actor, f"{key} inches", title, counts, reason, detail=reason.margin, shapes=shapes
    )
    what = f"rams {struck.name}'s {side}" if struck else "crashes"
    yield Ruling(text=f"{striker.name} {what} after {length}.", why=reason, shapes=shapes)
    return contact.hits(inches, side)
