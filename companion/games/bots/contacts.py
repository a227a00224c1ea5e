"""Declaring what a move up to a contact was, and ruling on its rams and crashes."""

import math
from collections import Counter
from dataclasses import replace

from companion.core.asks import Asking, Option, call, choose
from companion.core.plane.geometry import EPSILON, INCH_MM, bearing_deg
from companion.core.rulings import Event, Journey, Outlook, Ruling, Shape, arrow
from companion.core.words import counted
from companion.games.bots.blasts import blasts_along
from companion.games.bots.bot import Bot
from companion.games.bots.damage import Hit
from companion.games.bots.data import Side
from companion.games.bots.driving import Contact, Drive, Lane
from companion.games.bots.gait import Gait
from companion.games.bots.placing import has_room
from companion.games.bots.state import State


def speed_name(pace_in: float) -> str:
    return f"Reverse {-pace_in:g}" if pace_in < 0 else f"Speed {abs(pace_in):g}"


def arrows(state: State, drive: Drive) -> list[Shape]:
    return [arrow(state.bots[seat].pose.at, end.at) for seat, end in drive.ends.items()]


def _hits(state: State, contact: Contact, inches: int, side: Side | None = None) -> list[Hit]:
    if state.variant == "fleet":
        return [] if contact.edge else [Hit(contact.striker.seat, contact.striker_side, 0, "fatal")]
    return contact.hits(inches, side)


def plain_hits(state: State, drive: Drive, mover: Bot) -> list[Hit]:
    """A drive's damage when nothing is too close to call."""
    hits = [
        hit for contact in drive.contacts for hit in _hits(state, contact, state.inches(contact.travelled_mm))
    ]
    return hits + [blast.hit for blast in blasts_along(state, drive.ends, mover) if blast.goes_off]


def _option(gait: Gait, key: str, drive: Drive, label: str, legal: bool = True) -> Option[Drive]:
    state, totals = gait.state, Counter[str]()
    hits = plain_hits(state, drive, gait.bot)
    for hit in hits:
        totals[state.bots[hit.seat].name] += hit.points
    hurt = [(name, points) for name, points in totals.items() if points]
    if len(hurt) > 2:
        hurt[1:] = [(f"{len(hurt) - 1} others", sum(points for _, points in hurt[1:]))]
    takes = " takes " if len(hurt) == 1 else ": "
    detail = ", ".join(f"{name}{takes}{points}" for name, points in hurt) or "No damage"
    if any(hit.cause == "fatal" for hit in hits):
        detail = "It is destroyed"
    return Option(key, drive, label, detail, arrows(state, drive), legal)


def contact_outlook(gait: Gait, distance_mm: float, error_mm: float) -> Outlook:
    """Bad if the answer that Next would give to `declare` is a ram, a crash or a blast."""
    ways = _speeds if gait.paces_in else _distances
    options, _ = ways(gait, gait.way(distance_mm), abs(distance_mm), error_mm)
    drive = next(option.value for option in options if option.legal)
    return Outlook.BAD if drive.contacts or plain_hits(gait.state, drive, gait.bot) else Outlook.OPEN


def leaves_a_choice(gait: Gait, distance_mm: float, error_mm: float) -> bool:
    """Whether `declare` will ask the player what a move up to a contact was."""
    ways = _speeds if gait.paces_in else _distances
    options, _ = ways(gait, gait.way(distance_mm), abs(distance_mm), error_mm)
    return sum(option.legal for option in options) > 1


def declare(gait: Gait, distance_mm: float, seen_mm: float, error_mm: float) -> Asking[Drive]:
    """`distance_mm` is where the rules stop the counter, which was left `seen_mm` ahead."""
    bot, way = gait.bot, gait.way(distance_mm)
    lane, measured_mm = gait.lane(way), abs(distance_mm)
    options, close = (_speeds if gait.paces_in else _distances)(gait, way, measured_mm, error_mm)
    if (struck := lane.first_struck) and measured_mm > lane.contact_mm + gait.state.table.tolerance_mm:
        grazing = (
            bot.footprint.meets(lane.towards_deg, struck.slimmed(error_mm).footprint).travel_mm == math.inf
        )
        full_mm = gait.nearest_mm(seen_mm, unhindered=True)
        without = Lane(bot, gait.state.in_the_way(bot, struck), gait.state.table, lane.towards_deg)
        past = without.drive(abs(full_mm))
        if has_room(gait.state, bot, past.ends[bot.seat]):
            past = replace(past, pace_in=round(full_mm / INCH_MM, 4) if gait.paces_in else 0.0)
            options.insert(1, _option(gait, "past", past, "They do not touch", legal=grazing))
            close |= grazing
    meets = struck.name if struck else "an obstacle" if gait.clear_mm(way) == lane.contact_mm else "a cruiser"
    legal = [option.value for option in options if option.legal]
    forced = len(legal) == 1 and not any(
        hit.cause == "fatal" for hit in plain_hits(gait.state, legal[0], bot)
    )
    reason = gait.state.why("contact")
    title = f"{bot.name} meets {meets}"
    return (
        yield from choose(bot.seat, "declare", title, options, reason, close=close, umpire_decides=forced)
    )


def _distances(gait: Gait, way: float, measured_mm: float, _: float) -> tuple[list[Option[Drive]], bool]:
    lane, limit_mm, length = gait.lane(way), gait.limit_mm(way), gait.state.table.length
    options = [_option(gait, "stop", lane.drive(min(measured_mm, lane.contact_mm)), "Stop")]
    if lane.first_struck is None:
        return [*options, _option(gait, "crash", lane.drive(limit_mm), "Crash")], False
    for whole in range(
        int(lane.contact_mm / INCH_MM + EPSILON) + 1, math.ceil(limit_mm / INCH_MM - EPSILON) + 1
    ):
        ram_mm = min(whole * INCH_MM, limit_mm)
        blocked = ram_mm > lane.stop_mm + EPSILON
        label = "Ram into the obstacle" if blocked else f"Ram on to {length(ram_mm)}"
        options.append(_option(gait, f"ram {whole}", lane.drive(ram_mm), label))
        if blocked:
            break
    if measured_mm > lane.contact_mm + gait.state.table.tolerance_mm:
        options.insert(
            0, _option(gait, "ram", lane.drive(measured_mm), f"Ram, {length(measured_mm)} as moved")
        )
    return options, False


def _speeds(gait: Gait, way: float, measured_mm: float, error_mm: float) -> tuple[list[Option[Drive]], bool]:
    """A car's speeds that would leave its counter where it stands. The slowest comes first."""
    lane, tolerance_mm, close = gait.lane(way), gait.state.table.tolerance_mm, False
    against = measured_mm <= gait.clear_mm(way) + tolerance_mm
    options = []
    for pace in sorted((pace for pace in gait.paces_in if pace * way >= 0), key=abs):
        full_mm, drive, name = abs(pace) * INCH_MM, gait.drive(pace * INCH_MM), speed_name(pace)
        if abs(drive.distance_mm - measured_mm) > tolerance_mm and not (against and full_mm > measured_mm):
            continue
        beyond_mm, what = full_mm - lane.contact_mm, "ram" if lane.first_struck else "crash"
        if gait.state.variant == "fleet" and lane.drive(lane.stop_mm + 1).contacts[0].edge:
            what = "stop at the edge"
        doubtful = pace != 0 and abs(beyond_mm) < error_mm
        close |= doubtful
        if beyond_mm <= EPSILON:
            options.append(_option(gait, f"speed {pace:g}", drive, name))
            if doubtful:
                touch = replace(lane.drive(lane.contact_mm + 0.01), pace_in=pace)
                options.append(_option(gait, f"touch {pace:g}", touch, f"{name}: {what}"))
            continue
        if beyond_mm < tolerance_mm:
            short = replace(lane.drive(lane.contact_mm), pace_in=pace)
            options.append(_option(gait, f"short {pace:g}", short, f"{name}, just clear", legal=doubtful))
        # A faster crash into the same wall goes no further.
        if lane.first_struck or not any(option.value.crashed for option in options):
            options.append(_option(gait, f"speed {pace:g}", drive, f"{name}: {what}"))
    return options, close


def rule_on(
    state: State, mover: Bot, drive: Drive, contact: Contact, key: str, error_mm: float
) -> Asking[list[Hit]]:
    striker, struck, travelled = contact.striker, contact.struck, contact.travelled_mm
    length = state.table.length(travelled)
    end = striker.pose.moved(travelled, bearing_deg(striker.pose.at, drive.ends[striker.seat].at))
    shapes = (arrow(striker.pose.at, end.at, "illegal", length),)
    if state.variant == "fleet":
        what = "stops at the edge" if contact.edge else "crashes"
        text = f"{striker.name} {what} after {length}."
        yield Ruling(
            text=text, why=state.why("crash"), shapes=shapes, event=None if contact.edge else Event.CRASH
        )
        return _hits(state, contact, 0)
    declared = abs(4 * travelled / INCH_MM - round(4 * travelled / INCH_MM)) < EPSILON
    doubt_mm = 0.0 if declared else error_mm
    reason = state.why("ram" if struck else "crash", state.margin(travelled, doubt_mm))
    side: Side | None = None
    if struck:
        doubt_deg = struck.error_deg + math.degrees(error_mm / (striker.reach_mm + struck.reach_mm))
        sides = [Option(side, side, side.capitalize()) for side in contact.struck_sides(doubt_deg)]
        title = f"Which side of {struck.name} is struck?"
        side = yield from call(mover.seat, f"{key} side", title, sides, reason, shapes=shapes)
    measured = state.inches(travelled)
    possible = {state.inches(travelled + sign * doubt_mm) for sign in (-1, 0, 1)}
    counts = [
        Option(str(n), n, counted(n, "inch", "inches"), legal=n in possible)
        for n in (measured, measured - 1, measured + 1)
        if n >= 0
    ]
    title = f"How far did {striker.name} go?"
    inches = yield from call(
        mover.seat, f"{key} inches", title, counts, reason, detail=reason.margin, shapes=shapes
    )
    what = f"rams {struck.name}'s {side}" if struck else "crashes"
    yield Ruling(
        text=f"{striker.name} {what} after {length}.",
        why=reason,
        shapes=shapes,
        journey=Journey(tag=striker.tag, poses=(striker.pose, drive.ends[striker.seat])),
        event=Event.RAM if struck else Event.CRASH,
        spoken=f"{striker.name} {f'rams {struck.name}' if struck else 'crashes'}!",
    )
    return contact.hits(inches, side)
