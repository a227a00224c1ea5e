"""The grid, the order of turns, standings and the result."""

import math
from collections.abc import Callable
from functools import partial

from companion.core.asks import Asking, Roll, Step, ranked, roll
from companion.core.dice import plain
from companion.core.game import RulerSize, Series, Setup
from companion.core.goals import Mission
from companion.core.plane.geometry import Pose, rectangle
from companion.core.plane.sweep import Body, barriers
from companion.core.players import seated
from companion.core.rulings import Refused, Ruling
from companion.core.table import gate_pose
from companion.core.teams import one_side, victory
from companion.core.views import Result
from companion.games.rubber import crashes, harm
from companion.games.rubber.building import BUILDER
from companion.games.rubber.championship import after_race, championship_of, course_name
from companion.games.rubber.data import BUILDS, HOUSE_RULES, OPTIONS, Build, why
from companion.games.rubber.driving import drive
from companion.games.rubber.shooting import shoot
from companion.games.rubber.speed import roll_whites, set_speed
from companion.games.rubber.state import BETWEEN_TURNS, Car, State, Task, Turn, new_car
from companion.games.rubber.track import track_of

D6 = plain(6)
TURN: dict[str, Callable[[State, Car], Step]] = {
    "whites": roll_whites,
    "speed": set_speed,
    "shoot": shoot,
    "drive": drive,
    "tires": harm.tires,
    "burn": harm.burn,
}
AFTERMATH: dict[str, Callable[[State, Car, Task], Step]] = {
    "crash": crashes.crash,
    "wall": crashes.wall,
    "debris": crashes.debris,
    "damage": harm.damage,
    "scatter": harm.scatter,
    "catch": harm.catch,
    "explode": harm.explode,
}
TABLE_TOP_SPEED, FLOOR_TOP_SPEED = 10, 13
"""A car's top speed, before its Greens are added."""


def setup(setup: Setup) -> State:
    ruler = setup.ruler or RulerSize()
    options = {option.key: option.choices[0] for option in OPTIONS} | setup.options
    cars = []
    for seat, identity in seated(setup):
        build = Build.model_validate(seat.build) if seat.build else BUILDS[seat.design]
        BUILDER.require_legal(identity["name"], build.model_dump())
        cars.append(new_car(identity, seat, build, ruler.unit_mm))
    to_suit = FLOOR_TOP_SPEED if ruler.for_the_floor else TABLE_TOP_SPEED
    state = State(
        table=setup.table,
        house=HOUSE_RULES.house(setup.house),
        unit_mm=ruler.unit_mm,
        click_deg=ruler.click_deg,
        base_top_speed={"10 + Greens": 10, "13 + Greens": 13}.get(options["top"], to_suit),
        laps=int(options["laps"]),
        warn=options["warn"] == "Yes",
        suggest=options["suggest"] == "Yes",
        championship=championship_of(setup),
        cars=cars,
    )
    _set_out(state, [seat.start for seat in setup.seats if seat.start])
    check_course(state)
    return state


def _set_out(state: State, starts: list[Pose]) -> None:
    """A scenario's own places take the place of the grid, and its sides go in order in the first round."""
    if not starts:
        return
    for car, start in zip(state.cars, starts, strict=True):
        car.pose = start
        car.travel_deg = start.heading_deg
    for car in state.cars:
        if not state.body(car).is_clear(car.pose):
            raise Refused(
                f"start: {car.name} would overlap another car, a wall or the edge of the play area."
            )
    state.round = 1
    state.waiting = [car.seat for car in state.cars]


def check_course(state: State) -> None:
    if len(state.table.gates) < 2:
        raise Refused("A course needs a start line and at least one checkpoint.")
    if not track_of(state.table).drivable:
        raise Refused("There is no way round: a wall cuts the course, or it does not loop back to the line.")
    if not state.round:
        _grid(state)


def _grid_rank(line: Pose, place: Pose) -> tuple[float, ...]:
    """Highest for the best place behind the line: the front row, and in a row the middle."""
    ahead_mm, aside_mm = (round(mm, 1) for mm in line.offset_of(place.at))
    return ahead_mm, -abs(aside_mm), -aside_mm


def _grid(state: State) -> list[Pose]:
    """Places in rows behind the line, each large enough for any of the cars."""
    ahead, aside = (max(car.outline[0][axis] for car in state.cars) + 0.4 * state.unit_mm for axis in (0, 1))
    slot = Body(rectangle(ahead, aside), [barriers(state.table.area, state.table.obstacles)])
    line = gate_pose(state.table.gates[0])
    across = min(int(math.dist(*state.table.gates[0]) / (2.4 * aside)), 4)
    places = [
        line.moved(-(2 * row + 1) * ahead).moved(
            (lane - (across - 1) / 2) * 2.4 * aside, line.heading_deg + 90
        )
        for row in range(len(state.cars))
        for lane in range(across)
    ]
    places = sorted(filter(slot.is_clear, places), key=lambda place: _grid_rank(line, place), reverse=True)
    if len(places) < len(state.cars):
        raise Refused(f"There is room behind the start line for only {len(places)} of the cars.")
    return places


def _roll_for_grid(car: Car, tries: int) -> Asking[int]:
    title = f"{car.name} rolls {'again' if tries else 'for the grid'}"
    detail = "It was a tie. Lowest starts in front." if tries else "Lowest starts in front."
    ask = Roll(
        key=f"grid {car.seat} {tries}",
        seat=car.seat,
        title=title,
        detail=detail,
        why=why("grid"),
        dice=D6,
        hope="low",
    )
    rolled = yield from roll(ask)
    yield Ruling(text=f"{car.name} rolls {rolled} for the grid.", why=why("grid"))
    return rolled.total


def _line_up(state: State) -> Step:
    series = state.championship
    if series:
        course = course_name(state.table) or "your own course"
        text = f"Race {len(series.raced) + 1} of {series.races}: {course}."
        yield Ruling(text=text, why=why("championship"), spoken=text)
    if series and series.raced:
        order = [state.cars[seat] for seat in reversed(series.order)]
    else:
        order = yield from ranked([(0, car) for car in state.cars], _roll_for_grid, why("grid"))
    for car, place in zip(order, _grid(state), strict=False):
        car.pose, car.travel_deg = place, place.heading_deg
    state.round, state.waiting = 1, [car.seat for car in order]
    yield Ruling(text=f"The grid: {', '.join(car.name for car in order)}.", why=why("grid"))


def _toward_the_goal(mission: Mission, car: Car) -> tuple[float, ...]:
    zone = mission.zone_for(car.seat)
    assert zone
    made = mission.progress.get(car.seat, 0)
    return car.running, car.seat in mission.who, made, -math.dist(car.pose.at, zone.at)


def standings(state: State) -> list[Car]:
    """The leader first, and wrecks last. A car that has finished is placed whatever befalls it."""
    if state.mission and state.mission.zones:
        return sorted(state.cars, key=partial(_toward_the_goal, state.mission), reverse=True)
    track = track_of(state.table)
    gates, line = state.table.gates, gate_pose(state.table.gates[0])

    def progress(car: Car) -> tuple[float, ...]:
        if state.finished(car):
            return (gate_pose(gates[(car.passed - 1) % len(gates)]).offset_of(car.pose.at)[0],)
        ahead_mm, aside_mm = line.offset_of(car.pose.at)
        if not car.passed and ahead_mm < 0 and abs(aside_mm) <= math.dist(*gates[0]) / 2:
            return _grid_rank(line, car.pose)
        return (track.progress_mm(car.passed, car.pose.at),)

    def place(car: Car) -> tuple[bool, int, tuple[float, ...]]:
        return car.running or state.finished(car), car.passed, progress(car)

    return sorted(state.cars, key=place, reverse=True)


def step(state: State) -> Step:
    if not state.round:
        yield from _line_up(state)
        return
    if not state.tasks:
        if not state.waiting:
            state.round += 1
            state.waiting = [car.seat for car in standings(state) if car.running]
        if state.mission and state.doing != BETWEEN_TURNS:
            state.doing = BETWEEN_TURNS
            return
        seat = state.waiting.pop(0)
        state.turn = Turn(seat=seat, fires=state.cars[seat].lost["fire"])
        kinds = ("whites", "speed", "shoot", "drive", "shoot", "tires", "burn")
        state.tasks = [Task.model_validate({"kind": kind, "seat": seat}) for kind in kinds]
    task = state.tasks.pop(0)
    car, state.doing = state.cars[task.seat], task.kind
    if task.kind in AFTERMATH:
        yield from AFTERMATH[task.kind](state, car, task)
    elif car.running:
        yield from TURN[task.kind](state, car)


def result(state: State) -> Result | None:
    if not state.round or any(task.kind in AFTERMATH for task in state.tasks):
        return None
    contenders = [car for car in state.cars if car.running or state.finished(car)]
    if not contenders:
        return Result((), "Nobody finishes", state.round)
    has_finisher = any(map(state.finished, state.cars))
    has_own_limit = bool(state.mission and state.mission.rounds)
    is_late = not has_own_limit and state.round >= state.house.last_round * state.laps
    is_flagged = (has_finisher or is_late) and not (state.tasks or state.waiting)
    is_solo = len(state.cars) == 1
    if not is_flagged and (is_solo or not one_side(contenders)):
        return None
    if is_solo and not has_finisher:
        return Result((), "Nobody finishes", state.round)
    return victory(standings(state)[0], state.cars, state.round)


def series(setup: Setup, state: State) -> Series | None:
    if not state.championship:
        return None
    wrecked = [car.seat for car in state.cars if not (car.running or state.finished(car))]
    return after_race(setup, state.championship, [car.seat for car in standings(state)], wrecked)
