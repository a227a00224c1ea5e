"""Striking cars, walls and debris."""

import cmath
import math

from companion.core.asks import Asking, Option, Roll, Step, choose, roll
from companion.core.dice import successes
from companion.core.rulings import Event, Ruling, arc
from companion.core.words import counted
from companion.games.rubber.data import CONTACT, why
from companion.games.rubber.speed import best_or_white, roll_pool
from companion.games.rubber.state import Car, State, Task, nearest

DEAD_CENTRE_MM = 1.0


def roll_hits(roller: Car, key: str, title: str, count: int, on: int, rule: str) -> Asking[int]:
    if count <= 0:
        return 0
    faces = "6s" if on == 6 else f"{on}s and up"
    detail = f"{counted(count, 'die', 'dice')}, counting {faces}."
    dice = successes(count, on)
    ask = Roll(
        key=key,
        seat=roller.seat,
        title=title,
        detail=detail,
        why=why(rule),
        dice=dice,
        counting="the count",
        hope="high" if rule in ("crash", "shoot") else "low",
    )
    return (yield from roll(ask)).total


def hits_text(hits: int) -> str:
    return counted(hits, "hit") if hits else "no hits"


def crash_dice(one: complex, other: complex) -> int:
    """From each car's velocity, which is its next position less its last."""
    return nearest(abs(one - other))


def _ram(state: State, car: Car) -> Asking[int]:
    """A contact weapon's Red, which adds to the dice that its car rolls."""
    rams = [car.pool(gun) for gun, modifier in car.build.guns.items() if modifier == CONTACT]
    if not rams:
        return 0
    faces = yield from roll_pool(car, "red", max(rams, key=lambda pool: pool.chance(6)), "crash")
    if not faces or car.seat != state.turn.seat:
        return max(faces, default=0)
    return (yield from best_or_white(state, car, faces, lambda red: f"{red} more dice", "crash"))


def _spin_sign(car: Car, other: Car, task: Task, pushed_deg: float) -> Asking[int]:
    """The struck corner swings away from the blow. For one dead centre, the other player picks."""
    lever = complex(*task.at) - complex(*car.pose.at)
    moment_mm = (lever.conjugate() * cmath.rect(1, math.radians(pushed_deg))).imag
    if abs(moment_mm) > DEAD_CENTRE_MM:
        return 1 if moment_mm > 0 else -1
    options = [Option("clockwise", -1, "Clockwise"), Option("anticlockwise", 1, "Anticlockwise")]
    return (
        yield from choose(
            other.seat, f"spin {car.seat}", f"{other.name} spins {car.name}", options, why("crash")
        )
    )


def crash(state: State, car: Car, task: Task) -> Step:
    other = state.cars[task.other]
    if not other.running:
        yield from wall(state, car, task, "a wreck")
        return
    dice, hits, spins = crash_dice(_moving(state, car), other.velocity), {}, {}
    mark = (arc(task.at, 14, 0, 360, "illegal"),)
    margin = f"Their velocities differ by {abs(_moving(state, car) - other.velocity):.1f} units."
    yield Ruling(
        text=f"{car.name} crashes into {other.name}: {dice} dice each.",
        why=why("crash", margin),
        shapes=mark,
        event=Event.CRASH,
        spoken=f"{car.name} crashes into {other.name}!",
    )
    for roller, victim, pushed_deg in ((car, other, task.away_deg + 180), (other, car, task.away_deg)):
        count, title = dice + (yield from _ram(state, roller)), f"{roller.name} rolls against {victim.name}"
        hits[victim.seat] = yield from roll_hits(
            roller, f"crash {roller.seat}", title, count, state.house.damage_hits_on, "crash"
        )
        spins[victim.seat] = (
            (yield from _spin_sign(victim, roller, task, pushed_deg)) if hits[victim.seat] else 0
        )
    markers = {each.seat: complex(*state.next_position(each).at) / state.unit_mm for each in (car, other)}
    for victim, roller in ((other, car), (car, other)):
        gap, taken = markers[roller.seat] - markers[victim.seat], hits[victim.seat]
        victim.set_velocity(victim.velocity + cmath.rect(min(taken, abs(gap) / 2), cmath.phase(gap)))
        state.spin(victim, spins[victim.seat] * taken)
        what = f"takes {hits_text(taken)}, spins," if taken else "takes no hits,"
        text = f"{victim.name} {what} and is at speed {victim.speed}."
        yield Ruling(
            text=text, why=why("crash"), shapes=mark, spoken=f"{victim.name} takes {hits_text(taken)}."
        )
    state.first(*(Task(kind="damage", seat=seat, count=count) for seat, count in hits.items() if count))


def _moving(state: State, car: Car) -> complex:
    """The mover's velocity in this turn, with any draft."""
    return cmath.rect(car.speed + state.turn.draft, math.radians(car.travel_deg))


def wall(state: State, car: Car, task: Task, what: str = "a wall") -> Step:
    outward = cmath.rect(1, math.radians(task.away_deg))
    into = max(-(_moving(state, car) / outward).real, 0)
    title = f"{car.name} hits {what}"
    hits = yield from roll_hits(car, "wall", title, nearest(into), state.house.damage_hits_on, "wall")
    rebound = complex(hits, (car.velocity / outward).imag) * outward
    car.set_velocity(cmath.rect(min(abs(rebound), car.speed), cmath.phase(rebound)))
    yield Ruling(
        text=f"{title}: {hits_text(hits)}, and it is at speed {car.speed}.",
        why=why("wall", f"Its speed into the wall was {into:.1f}."),
        shapes=(arc(task.at, 14, 0, 360, "illegal"),),
        event=Event.CRASH,
        spoken=f"{title}, and takes {hits_text(hits)}.",
    )
    if hits:
        state.first(Task(kind="damage", seat=car.seat, count=hits))


def debris(state: State, car: Car, task: Task) -> Step:
    title = f"{car.name} drives over debris"
    hits = yield from roll_hits(car, "debris", title, task.count, state.house.damage_hits_on, "debris")
    yield Ruling(text=f"{title}: {hits_text(hits)}.", why=why("debris"))
    if task.burning:
        state.first(Task(kind="catch", seat=car.seat, count=task.burning))
    if hits:
        state.first(Task(kind="damage", seat=car.seat, count=hits))
