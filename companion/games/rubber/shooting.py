"""Shooting and jinking."""

import math
from itertools import product
from typing import NamedTuple

import shapely

from companion.core.asks import Asking, Option, Step, choose
from companion.core.dice import Pool, percent
from companion.core.rulings import Event, Ruling, arrow
from companion.core.teams import allied
from companion.core.words import counted
from companion.games.rubber.crashes import hits_text, roll_hits
from companion.games.rubber.data import CONTACT, House, best_range, why
from companion.games.rubber.odds import any_hit, chance_to_hit
from companion.games.rubber.speed import best_or_white, roll_pool
from companion.games.rubber.state import Car, State, Task, nearest

MOST_JINK = 4


class Shot(NamedTuple):
    target: Car
    gun: str
    rocket: bool


def distance_units(state: State, car: Car, target: Car) -> int:
    """Between centres: positive ahead of the firer, and negative behind."""
    units = nearest(math.dist(car.pose.at, target.pose.at) / state.unit_mm)
    return units if car.pose.offset_of(target.pose.at)[0] >= 0 else -units


def penalty(state: State, car: Car, target: Car, gun: str) -> int:
    return abs(distance_units(state, car, target) + car.build.guns[gun])


def _odds(state: State, reds: Pool, off: int) -> str:
    alone = percent(chance_to_hit(state.house, reds, off))
    helped = percent(chance_to_hit(state.house, reds, off, max(state.turn.whites, default=0)))
    return f"{alone} to hit" if helped == alone else f"{alone} to hit, {helped} with a White"


def _damage_dice(house: House, dice: int) -> str:
    if dice <= 0:
        return "No damage dice"
    return f"{counted(dice, 'damage die', 'damage dice')}, {percent(any_hit(house, dice))} to hit"


def in_sight(state: State, car: Car, target: Car) -> bool:
    """A line from the firer's centre to the target's centre or a corner must miss walls and other cars."""
    walls, *cars = state.body(car).blockers
    blockers = [
        walls,
        *(shape for shape, other in zip(cars, state.others(car), strict=True) if other is not target),
    ]
    lines = (
        shapely.LineString([car.pose.at, point]) for point in (target.pose.at, *target.shape.exterior.coords)
    )
    return any(not shapely.intersects(blockers, line).any() for line in lines)


def _shots(state: State, car: Car) -> list[Option[Shot | None]]:
    guns = {gun: modifier for gun, modifier in car.build.guns.items() if modifier != CONTACT}
    foes = [other for other in state.others(car) if other.running and not allied(car, other)]
    options: list[Option[Shot | None]] = []
    for target, gun in sorted(product(foes, guns), key=lambda pair: penalty(state, car, *pair)):
        off, seen = penalty(state, car, target, gun), in_sight(state, car, target)
        shapes = [
            arrow(car.pose.at, target.pose.at, "legal", f"{abs(distance_units(state, car, target))} units")
        ]
        suffix, which = ("", "") if gun == "red" else (" second", "Gun 2: ")
        for rocket in (False, True)[: 1 + bool(car.left("red_rockets"))]:
            if max(car.pool(gun, rocket).sides, default=0) > off:
                odds = _odds(state, car.pool(gun, rocket), off)
                detail = f"{which}{'Rocket: ' if rocket else ''}{odds}" if seen else "No clear line"
                key = f"{target.seat} {rocket:d}{suffix}"
                options.append(Option(key, Shot(target, gun, rocket), target.name, detail, shapes, seen))
    return options


def shoot(state: State, car: Car) -> Step:
    options = [] if state.turn.shot else _shots(state, car)
    if not options:
        return
    blocked = not any(option.legal for option in options)
    options.append(Option("hold", None, "Hold fire" if state.turn.moved else "Not before moving"))
    is_only_shot = [option.value.rocket for option in options if option.legal and option.value] == [False]
    shot = yield from choose(
        car.seat,
        "target",
        f"{car.name} fires at",
        options,
        why("shoot"),
        umpire_decides=blocked,
        obvious=is_only_shot and state.turn.moved,
        by_throwing=is_only_shot,
    )
    if shot is None:
        if blocked and state.turn.moved:
            yield Ruling(text=f"{car.name} has no clear line to fire along.", why=why("shoot"))
        return
    target, gun, rocket = shot
    off, units = penalty(state, car, target, gun), distance_units(state, car, target)
    shapes = (arrow(car.pose.at, target.pose.at, "legal", f"{abs(units)} units"),)
    pool = car.pool(gun, rocket)
    faces = yield from roll_pool(
        car, "red", pool, "shoot", off + 1, shapes, f"At {target.name}: {_odds(state, pool, off)}."
    )
    enough = off + 1 if state.turn.moved else None
    red = yield from best_or_white(
        state, car, faces, lambda result: _damage_dice(state.house, result - off), "shoot", enough
    )
    title = f"{car.name} rolls against {target.name}"
    hits = yield from roll_hits(car, "shot", title, red - off, state.house.damage_hits_on, "shoot")
    best = best_range(car.build.guns[gun]).lower()
    margin = f"The target is at {units:+d} units; the gun is best {best}. Red {red} less {off}."
    yield Ruling(
        text=f"{car.name} fires at {target.name}: {hits_text(hits)}.",
        why=why("shoot", margin),
        shapes=shapes,
        event=Event.HIT if hits else Event.MISS,
        spoken=f"{hits_text(hits)} on {target.name}!" if hits else "A miss.",
    )
    clicks = yield from _jink(state, target, hits)
    state.turn.shot = True
    car.lost["red_rockets"] += rocket
    if clicks:
        state.spin(target, clicks)
        yield Ruling(text=f"{target.name} jinks, and takes {hits_text(hits - abs(clicks))}.", why=why("jink"))
    if hits > abs(clicks):
        state.first(Task(kind="damage", seat=target.seat, count=hits - abs(clicks)))


def _jink(state: State, car: Car, hits: int) -> Asking[int]:
    """A jink needs speed, room to turn, and to end in a skid."""
    if not hits or not car.speed:
        return 0
    options = [Option("0", 0, f"Take {hits_text(hits)}")]
    for clicks in range(min(hits, MOST_JINK), 0, -1):
        for sign, way in ((-1, "clockwise"), (1, "anticlockwise")):
            pose = state.spun(car, sign * clicks)
            if pose is None or not state.skidding(car.model_copy(update={"pose": pose})):
                continue
            detail = f"Takes {hits_text(hits - clicks)}, and skids"
            options.append(Option(str(sign * clicks), sign * clicks, f"Jink {clicks} {way}", detail))
    return (
        yield from choose(
            car.seat, "jink", f"{car.name} may jink", options, why("jink"), umpire_decides=len(options) == 1
        )
    )
