"""Losing parts, dropping them on the course, fire, and tires."""

from functools import partial

import shapely

from companion.core.asks import Asking, Option, Scatter, Step, choose
from companion.core.plane.geometry import Point
from companion.core.rulings import Event, Ruling
from companion.core.table import nearest_in
from companion.core.words import counted
from companion.games.rubber.crashes import hits_text, roll_hits
from companion.games.rubber.data import why
from companion.games.rubber.state import FIRES_TO_EXPLODE, PARTS, Car, Debris, State, Task

TOUCHING_MM = 3.0
BLAST_UNITS = 6
HITS_THAT_STOKE = 3


def lost_green_dice(car: Car) -> int:
    return car.lost["green"] + 2 * car.lost["green_d8"]


def damage(state: State, car: Car, task: Task) -> Step:
    """Takes one hit. The last of a batch drops the parts, and makes at most one fire roll."""
    parts = [part for part in PARTS if car.left(part) and not (task.from_fire and part == "armour")]
    parts = [part for part in parts if part != "white"] or parts
    task = task.model_copy(update={"stokes": task.stokes or task.count >= HITS_THAT_STOKE})
    if parts:
        options = [Option(part, part, PARTS[part], f"{car.left(part)} left") for part in parts]
        no_real_choice = len(parts) == 1 or parts[0] == "armour" or task.count >= sum(map(car.left, parts))
        no_real_choice |= not car.running
        title, detail = f"{car.name} loses one of", f"{hits_text(task.count).capitalize()} to take."
        part = yield from choose(
            car.seat, "lose", title, options, why("damage"), detail=detail, umpire_decides=no_real_choice
        )
        was_running = car.running
        car.lost[part] += 1
        task.dropped += 1
        what = "an armour dot" if part == "armour" else f"a {PARTS[part][:-1]}"
        task.stokes |= part.startswith("green") or was_running != car.running
        yield Ruling(
            text=f"{car.name} loses {what}: {car.left(part)} left.",
            why=why("damage"),
        )
        if was_running != car.running:
            yield wipe_out(car)
    if parts and task.count > 1:
        state.first(task.model_copy(update={"count": task.count - 1}))
        return
    if task.stokes and not task.from_fire:
        state.first(Task(kind="catch", seat=car.seat, count=lost_green_dice(car)))
    if task.dropped:
        state.first(Task(kind="scatter", seat=car.seat, count=task.dropped))


def wipe_out(car: Car) -> Ruling:
    car.set_velocity(0j)
    return Ruling(
        text=f"{car.name} wipes out, and stays where it is.",
        why=why("damage"),
        spoken=f"{car.name} wipes out!",
    )


def scatter(state: State, car: Car, task: Task) -> Step:
    room: shapely.Geometry = car.shape.buffer(TOUCHING_MM).exterior
    if car.exploded:
        room = shapely.Point(car.pose.at).buffer(BLAST_UNITS * state.unit_mm)
    nearest = partial(nearest_in, shapely.difference(room, state.body(car).blockers[0]))
    parts = counted(task.count, "burning part" if car.exploded else "part")
    places: list[Point] = yield Scatter(
        key="scatter",
        seat=car.seat,
        title=f"{car.name} drops {parts}",
        detail=f"Parts lie {'within 6 units of' if car.exploded else 'touching'} the car.",
        why=why("debris"),
        count=task.count,
        suggested=nearest(car.pose.moved(-2 * state.unit_mm, car.travel_deg).at),
        nearest=nearest,
    )
    state.debris += [Debris(at=place, burning=car.exploded) for place in places]


def _douse(state: State, car: Car, last_chance: bool) -> Asking[bool]:
    """Offered in a burning car's own turn, before any fire roll."""
    whites = state.turn.whites
    if car.seat != state.turn.seat or not car.lost["fire"] or sum(whites) < 6:
        return False
    spent = "the White 6" if 6 in whites else "both Whites"
    options = [Option("out", True, "Put it out", f"With {spent}"), Option("burn", False, "Let it burn")]
    title = f"{car.name} is on fire"
    if not (yield from choose(car.seat, "douse", title, options, why("whites"), umpire_decides=last_chance)):
        return False
    car.lost["fire"], state.turn.fires = 0, 0
    state.turn.whites = sorted(whites)[:-1] if 6 in whites else []
    yield Ruling(text=f"{car.name} puts its fire out.", why=why("whites"))
    return True


def catch(state: State, car: Car, task: Task) -> Step:
    """A fire roll. Each 6 costs a die, and is one more fire."""
    if car.exploded or not (task.count or task.from_fire):
        return
    if (yield from _douse(state, car, last_chance=task.from_fire)):
        state.first(*([] if task.from_fire else [task]))
        return
    sixes = yield from roll_hits(car, "fire", f"{car.name} rolls for fire", task.count, 6, "fire")
    fires = car.lost["fire"] + sixes
    car.lost["fire"] = min(fires, FIRES_TO_EXPLODE)
    if task.count:
        text = f"{car.name} catches fire: {fires} burning." if sixes else f"{car.name} starts no new fire."
        yield Ruling(text=text, why=why("fire"))
    if fires >= FIRES_TO_EXPLODE:
        state.first(Task(kind="explode", seat=car.seat, count=fires, owed=sixes))
    elif sixes:
        state.first(Task(kind="damage", seat=car.seat, count=sixes, from_fire=True))


def burn(state: State, car: Car) -> Step:
    """The end of a turn. Only the fires that it began with roll."""
    if state.turn.pitted:
        car.lost |= {"tires": 0, "wheels": 0, "fire": 0}
        yield Ruling(text=f"{car.name} pits: fires out, tires and wheels back.", why=why("pit"))
    elif car.lost["fire"]:
        state.first(
            Task(kind="catch", seat=car.seat, count=min(state.turn.fires, car.lost["fire"]), from_fire=True)
        )


def explode(state: State, car: Car, task: Task) -> Step:
    if car.exploded:
        return
    hits = yield from roll_hits(car, "explode", f"{car.name} explodes", task.count, 4, "fire")
    car.exploded = True
    yield Ruling(text=f"{car.name} explodes: {hits_text(hits)}.", why=why("fire"), event=Event.EXPLOSION)
    yield wipe_out(car)
    if hits + task.owed:
        state.first(Task(kind="damage", seat=car.seat, count=hits + task.owed, from_fire=True))


def tires(state: State, car: Car) -> Step:
    if not state.turn.skidded or not (
        yield from roll_hits(car, "tires", f"{car.name} rolls for tires", 1, 6, "tires")
    ):
        return
    options = [Option("tires", "tires", "A tire")] * bool(car.left("tires"))
    options += [Option("wheels", "wheels", "A bare wheel")] * (
        car.lost["tires"] > car.lost["wheels"] or not options
    )
    # Either costs the same grip, and only wheels can run out, so nobody would rather lose a wheel.
    part = yield from choose(
        car.seat, "corner", f"{car.name} loses", options, why("tires"), umpire_decides=True
    )
    car.lost[part] += 1
    yield Ruling(
        text=f"{car.name} loses a {part[:-1]}: Yellows count {car.grip_lost} less.", why=why("tires")
    )
    if not car.running:
        yield wipe_out(car)
        state.first(Task(kind="catch", seat=car.seat, count=lost_green_dice(car)))
    state.first(Task(kind="scatter", seat=car.seat, count=1))
