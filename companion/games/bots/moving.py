"""The move: measuring it, and carrying it out."""

import math
from functools import partial

from companion.core.asks import Asking, Check, Move, Moved, Option, Seen, Step, call, measure
from companion.core.drift import forgiving
from companion.core.plane.geometry import EPSILON, INCH_MM, step, turn_deg
from companion.core.rulings import Event, Outlook, Ruling, Shape, arrow, line
from companion.core.table import verdict_on
from companion.games.bots.blasts import Blast, blast_outlook, blasts_along, rule_on_blasts, warning
from companion.games.bots.bot import Bot
from companion.games.bots.contacts import (
    arrows,
    contact_outlook,
    declare,
    leaves_a_choice,
    rule_on,
    speed_name,
)
from companion.games.bots.damage import take_damage
from companion.games.bots.data import level_name
from companion.games.bots.driving import Drive
from companion.games.bots.faults import strikes
from companion.games.bots.gait import Gait
from companion.games.bots.placing import nearest_room, require_room, settle
from companion.games.bots.state import State

UNTOUCHED_MM = 1.0


def _scrapes(gait: Gait, distance_mm: float) -> bool:
    """Whether a move well past an obstacle's first touch only brushes it, within a slip of the hand."""
    lane, slip_mm = gait.lane(distance_mm), gait.state.table.tolerance_mm
    if lane.first_struck or abs(distance_mm) <= lane.stop_mm + slip_mm:
        return False
    return Gait(gait.state, gait.bot.slimmed(slip_mm)).lane(distance_mm).contact_mm >= abs(distance_mm)


def _speeds(gait: Gait) -> str:
    *others, last = (f"{pace:g}".replace("-", "\N{MINUS SIGN}") for pace in gait.paces_in)
    return f"{', '.join(others)} or {last}" if others else last


def _slip(gait: Gait, ahead_mm: float, distance_mm: float) -> str:
    """Why the counter is not at a distance that it may go."""
    length, way = gait.state.table.length(abs(ahead_mm - distance_mm)), math.copysign(1, ahead_mm)
    if ahead_mm < 0 and not gait.limit_mm(way):
        return "It cannot go backwards."
    if gait.lane(way).stop_mm < min(abs(ahead_mm), gait.limit_mm(way)):
        return f"{length} into an obstacle or the edge."
    return f"Its speed must be {_speeds(gait)}." if gait.paces_in else f"{length} too far."


def _advice(gait: Gait, ahead_mm: float, distance_mm: float) -> str:
    if gait.at_contact(distance_mm):
        way = gait.way(distance_mm)
        lane = gait.lane(way)
        wall = "an obstacle or the edge" if gait.clear_mm(way) == lane.contact_mm else "another cruiser"
        return f"Touches {lane.first_struck.name if lane.first_struck else wall}."
    if gait.paces_in:
        return f"{speed_name(round(distance_mm / INCH_MM, 2))}. It may be {_speeds(gait)}."
    if abs(ahead_mm) > max(abs(distance_mm) + EPSILON, UNTOUCHED_MM):
        return f"Counts as {gait.state.table.length(abs(distance_mm))}."
    return "Straight ahead or back, or stay put." if gait.back_mm else "Straight ahead, or stay put."


def _outlook(gait: Gait, distance_mm: float, blasts: list[Blast], error_mm: float) -> Outlook:
    outlook = blast_outlook(blasts, error_mm)
    if outlook is Outlook.BAD or not gait.at_contact(distance_mm):
        return outlook
    return contact_outlook(gait, distance_mm, error_mm)


def check_move(gait: Gait, seen: Seen) -> Check:
    state, bot, table = gait.state, gait.bot, gait.state.table
    ahead, aside = bot.pose.offset_of(seen.pose.at)
    twist = abs(turn_deg(bot.pose.heading_deg, seen.pose.heading_deg))
    meant = ahead if abs(ahead) >= UNTOUCHED_MM else 0.0
    scrapes = abs(meant) > gait.lane(meant).stop_mm and _scrapes(
        gait, gait.nearest_mm(meant, unhindered=True)
    )
    distance = gait.nearest_mm(meant, unhindered=scrapes)
    waiting, offer = abs(ahead) <= table.tolerance_mm < abs(distance), ""
    if waiting:
        # Next holds its speed, unless that would crash and another would not.
        pace = min(gait.paces_in, key=lambda pace: (gait.crashes(pace), abs(pace - gait.pace_in)))
        offer = f"Hold {speed_name(pace).lower()}" if pace == gait.pace_in else speed_name(pace)
        offer += ": crash" if gait.crashes(pace) else ""
        distance = gait.nearest_mm(pace * INCH_MM)
    pose = bot.pose.moved(distance)
    off_mm = math.dist(pose.at, seen.pose.at)
    limits = {
        _slip(gait, ahead, distance): (abs(ahead - distance), table.tolerance_mm, seen.error_mm),
        f"{table.length(abs(aside))} off its line.": (abs(aside), table.tolerance_mm, seen.error_mm),
        f"{table.length(off_mm)} from a legal spot.": (off_mm, table.tolerance_mm, seen.error_mm),
        f"It has turned {twist:.0f}°.": (twist, table.tolerance_deg, seen.error_deg),
    }
    verdict = verdict_on(*limits.values())
    if waiting:
        detail = f"Its speed must be {_speeds(gait)}."
    elif verdict != "legal":
        detail = next(text for text, triple in limits.items() if verdict_on(triple) == verdict)
    elif scrapes:
        verdict, detail = "close", "It brushes an obstacle or the edge."
    else:
        detail = _advice(gait, ahead, distance)
        could_stop = gait.paces_in and gait.pace_in and not (distance or gait.at_contact(distance))
        offer = "Stop" if could_stop else ""
    blasts = blasts_along(state, {bot.seat: pose}, bot)
    outlook = _outlook(gait, gait.nearest_mm(distance), blasts, seen.error_mm)
    detail = " ".join(filter(None, (warning(blasts), detail)))
    allows = f"{level_name(bot.speed)} Speed{', halved,' * gait.halved} allows {table.length(gait.most_mm)}"
    margin = (
        f"{allows}{f', and its speed was {bot.pace_in:g}' if state.paced else ''}. Measured "
        f"{table.length(ahead, fine=True)} ± {seen.error_mm:.1f} mm, {abs(aside):.1f} mm off its "
        f"line, turned {twist:.1f}°. {table.tolerance_mm:g} mm and {table.tolerance_deg:g}° are forgiven."
    )
    if scrapes:
        pose = nearest_room(state, bot, pose) or pose
    way = gait.way(meant) if gait.limit_mm(gait.way(meant)) else 1
    most = table.length(gait.limit_mm(way)).split()[0].removesuffix(".0")
    headline = f"{table.length(max(0.0, way * ahead))} of {most}"
    shapes = [arrow(bot.pose.at, pose.at, "plain" if waiting else outlook.tone(verdict))] if distance else []
    stop_mm = gait.nearest_mm(distance)
    asks_next = not blasts and gait.at_contact(stop_mm) and leaves_a_choice(gait, stop_mm, seen.error_mm)
    reason = state.why("move", margin)
    return Check(verdict, pose, headline, detail, reason, shapes, offer, outlook, harmless=asks_next)


def _guides(gait: Gait) -> list[Shape]:
    """The line of travel, with a tick at each inch, or at each speed that a car may choose."""
    start, ends_mm = gait.bot.pose, (-gait.limit_mm(-1), gait.limit_mm(1))
    inches = gait.paces_in or range(
        math.ceil(ends_mm[0] / INCH_MM), math.floor(ends_mm[1] / INCH_MM + EPSILON) + 1
    )
    marks, across = [start.moved(inch * INCH_MM) for inch in inches if inch], start.heading_deg + 90
    ticks = [line(step(mark.at, across, -7), step(mark.at, across, 7), "faint") for mark in marks]
    return [line(start.moved(ends_mm[0]).at, start.moved(ends_mm[1]).at, "faint"), *ticks]


def _is_boxed_in(gait: Gait) -> bool:
    """A car that is hard against a wall, and slow enough to stop, has no move to confirm."""
    if 0 not in gait.paces_in or any(abs(stop_mm) >= UNTOUCHED_MM for stop_mm in gait.stops_mm):
        return False
    return not (gait.at_contact(0) or any(_scrapes(gait, pace * INCH_MM) for pace in gait.paces_in))


def _loses_traction(state: State, bot: Bot) -> Asking[bool]:
    """A car that is too slow for half its top speed to hold it back makes no roll."""
    if state.paced and Gait(state, bot, halved=True).paces_in == Gait(state, bot).paces_in:
        return False
    return (yield from strikes(state, bot, "Poor Traction"))


def move(state: State, bot: Bot) -> Step:
    gait, start = Gait(state, bot, (yield from _loses_traction(state, bot))), bot.pose
    if _is_boxed_in(gait):
        bot.pace_in = 0.0
        yield Ruling(text=f"{bot.name} has no room to move.", why=state.why("move"))
        return
    moved = yield from measure(
        Move(
            key="move halved" if gait.halved else "move",
            seat=bot.seat,
            title=f"{bot.name} moves",
            why=state.why("move"),
            shapes=_guides(gait),
            tag=bot.tag,
            start=start,
            motion="ahead",
            clear_mm=gait.lane(1).contact_mm,
            back_mm=gait.lane(-1).contact_mm if gait.limit_mm(-1) else None,
            stops_mm=gait.stops_mm,
            check=forgiving(state.table, start, partial(check_move, gait), slides=True),
            require_room=partial(require_room, state, bot),
        )
    )
    distance_mm = start.offset_of(moved.check.pose.at)[0]
    lane = gait.lane(gait.way(distance_mm))
    # Allowing a crooked move does not excuse a ram, unless it went well clear of the other bot.
    swerved = abs(start.offset_of(moved.pose.at)[1]) > bot.extent_mm("left")
    excused = abs(distance_mm) > lane.stop_mm + EPSILON or (
        moved.overruled and (swerved or not lane.first_struck)
    )
    error_mm = math.hypot(moved.seen.error_mm, lane.first_struck.error_mm if lane.first_struck else 0)
    if state.paced and excused and not moved.overruled and (yield from _brush_is_a_crash(gait, moved)):
        yield from _collide(
            gait, gait.drive(gait.nearest_mm(distance_mm, unhindered=True)), moved.seen, error_mm
        )
    elif excused or not gait.at_contact(distance_mm):
        yield from _arrive(gait, moved)
    else:
        drive = yield from declare(gait, distance_mm, start.offset_of(moved.seen.pose.at)[0], error_mm)
        yield from _collide(gait, drive, moved.seen, error_mm)


def _brush_is_a_crash(gait: Gait, moved: Moved) -> Asking[bool]:
    options = [Option("brush", False, "It brushes past"), Option("crash", True, "It crashes", legal=False)]
    return call(gait.bot.seat, "brush", f"Does {gait.bot.name} crash?", options, moved.check.why)


def _arrive(gait: Gait, moved: Moved) -> Step:
    state, bot = gait.state, gait.bot
    went_mm, ahead_mm = math.dist(bot.pose.at, moved.pose.at), bot.pose.offset_of(moved.pose.at)[0]
    found = blasts_along(state, {bot.seat: moved.pose}, bot)
    blasts = yield from rule_on_blasts(state, bot.seat, found, moved.seen.error_mm)
    yield from take_damage(state, [blast.hit for blast in blasts])
    state.remove(*(blast.token for blast in blasts))
    went = (
        f"{'backs up' if ahead_mm < 0 else 'moves'} {state.table.length(went_mm)}" if went_mm else "stays put"
    )
    if state.paced:
        legal_in = round(gait.nearest_mm(ahead_mm, unhindered=True) / INCH_MM, 4)
        bot.pace_in = round(ahead_mm / INCH_MM) if moved.overruled else legal_in
    yield settle(state, bot, moved, f"{bot.name} {went}.")


def _collide(gait: Gait, drive: Drive, seen: Seen, error_mm: float) -> Step:
    state, bot, hits = gait.state, gait.bot, []
    for number, contact in enumerate(drive.contacts):
        hits += yield from rule_on(state, bot, drive, contact, f"contact {number}", error_mm)
    shapes = tuple(arrows(state, drive))
    if not drive.contacts:
        text = (
            f"{bot.name} moves {state.table.length(drive.distance_mm)}{'' if state.paced else ' and stops'}."
        )
        yield Ruling(text=text, why=state.why("contact"), shapes=shapes)
    for skidder in drive.skidded:
        text = f"{skidder.name} skids on, with its Bad Gyro."
        yield Ruling(text=text, why=state.why("gyro"), shapes=shapes, event=Event.SKID)
    blasts = yield from rule_on_blasts(state, bot.seat, blasts_along(state, drive.ends, bot), error_mm)
    yield from take_damage(state, hits + [blast.hit for blast in blasts])
    state.remove(*(blast.token for blast in blasts))
    bot.put(drive.ends[bot.seat], seen)
    bot.pace_in = drive.pace_in
    for seat, end in drive.ends.items():
        state.bots[seat].pose = end
    for seat in drive.crashed:
        state.bots[seat].pace_in = 0.0
