"""Steering a missile."""

import math
from functools import partial

from companion.core.asks import Asking, Check, Move, Option, Seen, Step, call, choose, measure
from companion.core.drift import forgiving
from companion.core.plane.geometry import bearing_deg
from companion.core.rulings import Event, Outlook, Ruling, Why, arc, arrow
from companion.core.table import verdict_on
from companion.games.bots.bot import Bot
from companion.games.bots.damage import Hit, take_damage
from companion.games.bots.flights import Flight, Graze, flight_to, grazes, hostile, reach_mm
from companion.games.bots.state import State, Token


def check_flight(state: State, missile: Token, seen: Seen) -> Check:
    table, most_mm = state.table, reach_mm(missile)
    error_mm = math.hypot(missile.error_mm, seen.error_mm)
    flight = flight_to(state, missile, seen.pose.at, most_mm, error_mm)
    measured_mm = flight.distance_mm if flight.meeting else math.dist(missile.pose.at, seen.pose.at)
    verdict = verdict_on((measured_mm - most_mm, table.tolerance_mm, seen.error_mm))
    close, outlook = grazes(state, missile, seen.pose.at, most_mm, error_mm), Outlook.CLEAR
    if flight.meeting and not hostile(state, missile, flight.struck):
        outlook = Outlook.BAD
    elif close or (flight.meeting and flight.distance_mm > most_mm - error_mm):
        outlook = Outlook.OPEN
    if close:
        detail = f"Grazes {close[0].name}: too close to call."
    elif isinstance(flight.struck, Bot):
        detail = f"Strikes {flight.struck.name}'s {flight.sides()[0]}."
    elif flight.meeting:
        detail = f"Meets {flight.struck.name if flight.struck else 'an obstacle or the edge'}."
    else:
        detail = (
            "Any direction, or hover."
            if verdict == "legal"
            else f"{table.length(measured_mm - most_mm)} too far."
        )
    headline = f"{table.length(measured_mm)} of {table.length(most_mm).split()[0].removesuffix('.0')}"
    margin = f"Measured {table.length(measured_mm, fine=True)} ± {seen.error_mm:.1f} mm."
    shapes = (
        [arrow(missile.pose.at, flight.end.at, outlook.tone(verdict))] if flight.end != missile.pose else []
    )
    return Check(verdict, flight.end, headline, detail, state.why("missile", margin), shapes, outlook=outlook)


def fly(state: State, missile: Token) -> Step:
    moved = yield from measure(
        Move(
            key=f"fly {missile.key}",
            seat=missile.seat,
            title=f"{missile.name} flies",
            why=state.why("missile"),
            shapes=[arc(missile.pose.at, reach_mm(missile), 0, 360, "faint")],
            tag=missile.key,
            start=missile.pose,
            motion="free",
            check=forgiving(state.table, missile.pose, partial(check_flight, state, missile)),
            require_room=lambda pose: None,
        )
    )
    error_mm, reason = math.hypot(missile.error_mm, moved.seen.error_mm), moved.check.why
    most_mm = math.inf if moved.overruled else reach_mm(missile)
    aim = moved.seen.pose.at
    wider_mm = yield from _rule_on_grazes(state, missile, grazes(state, missile, aim, most_mm, error_mm))
    flight = flight_to(state, missile, aim, most_mm, error_mm, wider_mm)
    if flight.meeting and not (yield from _strikes(state, missile, flight, most_mm, error_mm, reason)):
        short_mm = max(flight.distance_mm - state.table.tolerance_mm - 1, 0)
        flight = Flight(missile.pose.moved(short_mm, bearing_deg(missile.pose.at, flight.end.at)), short_mm)
    shapes = (arrow(missile.pose.at, flight.end.at, "illegal" if flight.meeting else "plain"),)
    if flight.meeting is None:
        went = f"flies {state.table.length(flight.distance_mm)}" if flight.distance_mm else "hovers"
        yield Ruling(text=f"{missile.name} {went}.", why=reason, shapes=shapes if flight.distance_mm else ())
        missile.pose, missile.error_mm = flight.end, moved.seen.error_mm
    elif isinstance(bot := flight.struck, Bot):
        doubt_deg = bot.error_deg + math.degrees(error_mm / (bot.reach_mm + missile.radius_mm))
        sides = [Option(side, side, side.capitalize()) for side in flight.sides(doubt_deg)]
        side = yield from call(missile.seat, "side", f"Which side of {bot.name} is struck?", sides, reason)
        text = f"{missile.name} strikes {bot.name}. Take it away."
        yield Ruling(text=text, why=reason, shapes=shapes, event=Event.EXPLOSION)
        yield from take_damage(state, [Hit(bot.seat, side, missile.profile.damage, "weapon")])
        state.remove(missile)
    else:
        text = f"and {flight.struck.name} destroy each other" if flight.struck else "crashes. Take it away"
        yield Ruling(text=f"{missile.name} {text}.", why=reason, shapes=shapes, event=Event.EXPLOSION)
        state.remove(missile, *([flight.struck] if isinstance(flight.struck, Token) else []))


def _strikes(
    state: State, missile: Token, flight: Flight, most_mm: float, error_mm: float, reason: Why
) -> Asking[bool]:
    """Touching an enemy means to strike it. Touching anything else may be parking."""
    name = flight.struck.name if flight.struck else "an obstacle"
    if hostile(state, missile, flight.struck):
        doubtful = flight.distance_mm > most_mm - error_mm
        options = [
            Option("strike", True, "It strikes"),
            Option("stop", False, "It falls short", legal=doubtful),
        ]
        return (yield from call(missile.seat, "declare", f"Does it reach {name}?", options, reason))
    options = [Option("stop", False, "Stop short"), Option("strike", True, "Fly into it")]
    return (yield from choose(missile.seat, "declare", f"The missile meets {name}", options, reason))


def _rule_on_grazes(state: State, missile: Token, found: list[Graze]) -> Asking[dict[int, float]]:
    wider_mm: dict[int, float] = {}
    for graze in found:
        options = [Option("touch", True, "They touch"), Option("past", False, "It flies past")]
        reason = state.why("missile", f"It passes within {graze.doubt_mm:.1f} mm of touching, either way.")
        title, ordered = f"Does the missile touch {graze.name}?", options if graze.touches else options[::-1]
        if (yield from call(missile.seat, f"graze {graze.index}", title, ordered, reason)):
            return wider_mm | {graze.index: 0.0 if graze.touches else graze.doubt_mm}
        wider_mm[graze.index] = -graze.doubt_mm
    return wider_mm
