"""The move: laying the ruler, rolling the Yellows, and rolling the car."""

import math
from collections.abc import Sequence
from functools import partial

import shapely

from companion.core.asks import Asking, Check, Laid, Lay, Option, Step, choose, lay
from companion.core.dice import percent
from companion.core.plane.geometry import Pose, chain
from companion.core.rulings import Event, Journey, Outlook, Ruling, Shape, Verdict, line
from companion.core.table import PIT_RADIUS_MM
from companion.core.words import counted
from companion.games.rubber.advice import suggested_line
from companion.games.rubber.control import (
    MOST_BRAKING,
    Start,
    chance_of,
    lining_up_cost,
    plan_for,
    white_covers,
)
from companion.games.rubber.data import House, why
from companion.games.rubber.paying import Outcome, Plan, bend_cost, pay
from companion.games.rubber.rolling import Run, roll_along
from companion.games.rubber.speed import best_or_white, roll_pool
from companion.games.rubber.state import Car, Debris, State, Task

NEAR_UNITS = 0.2
"""A path that passes this near anything is not committed unasked, so being asked gives no crash away."""


def _run(state: State, car: Car, start: Start, outcome: Outcome, limit_mm: float = math.inf) -> Run:
    in_control = start.steerable and (outcome.lined_up or not start.lining_up)
    return roll_along(state, car, outcome, start.heading_deg if in_control else None, limit_mm)


def _driven_over(state: State, run: Run) -> list[Debris]:
    swept = shapely.union_all(run.swept)
    return [piece for piece in state.debris if shapely.intersects_xy(swept, *piece.at)]


def _forecast(state: State, car: Car, start: Start, plan: Plan) -> tuple[Outlook, list[str]]:
    """What follows from a path at the best roll. Collisions stay hidden, unless the race warns of them."""
    cost, warnings = plan.cost(state.house), []
    best = pay(state.house, plan, max((0, *car.pool("yellow").sides, *state.turn.whites)) - car.grip_lost)
    if best.slide:
        warnings.append("It will skid.")
    if state.warn:
        run = _run(state, car, start, best)
        if run.touch:
            warnings.append("It would crash.")
        if _driven_over(state, run):
            warnings.append("It would run over debris.")
    if warnings:
        return Outlook.BAD, warnings
    is_safe = state.warn and not best.skids and chance_of(car, state.turn.whites, cost) == 1
    return Outlook.CLEAR if is_safe else Outlook.OPEN, []


def _is_plainly_safe(state: State, car: Car, start: Start, plan: Plan) -> bool:
    """Whether the path is sure to hold, and keeps well clear of cars, walls and debris."""
    cost = plan.cost(state.house)
    outcome = pay(state.house, plan, cost)
    if chance_of(car, state.turn.whites, cost) < 1 or outcome.skids:
        return False
    run = _run(state, car, start, outcome)
    things = [*state.body(car).blockers, *(shapely.Point(piece.at) for piece in state.debris)]
    near = shapely.dwithin(things, shapely.union_all(run.swept), NEAR_UNITS * state.unit_mm)
    return not (run.touch or near.any())


def check_path(state: State, car: Car, start: Start, laid: Laid) -> Check:
    house, plan = state.house, plan_for(state, car, start, laid)
    joints = chain(Pose(*car.pose.at, start.heading_deg), laid.bends, state.unit_mm, state.click_deg)
    bent = [(n, abs(clicks)) for n, clicks in enumerate(laid.bends) if clicks]
    faults = [
        f"{_hinge(n)} has {clicks} clicks; the most is 4."
        for n, clicks in bent
        if clicks > len(house.click_costs)
    ]
    if bent and not start.steerable:
        faults.append("A sliding car cannot steer.")
    cost = plan.cost(house)
    verdict: Verdict = "illegal" if faults else "legal"
    costs = [f"braking: {laid.braking}"] * bool(laid.braking) + [f"lining up: {start.lining_up}"] * bool(
        start.lining_up
    )
    costs += [_priced(house, clicks) for _, clicks in bent]
    if not bent and not start.lining_up and laid.bends and start.steerable:
        costs.append(f"straight: {house.straight_cost}")
    detail, chance = (
        f"{'; '.join(costs) or 'Nothing to pay'}.".capitalize(),
        chance_of(car, state.turn.whites, cost),
    )
    if laid.braking < plan.over_top:
        detail, chance = f"Over top speed: brake {plan.over_top}, or slide straight on.", 0.0
    elif (
        cost
        and white_covers(car, state.turn.whites, cost)
        and car.pool("yellow").chance(cost + car.grip_lost) < 1
    ):
        detail += " A White covers it."
    outlook, warnings = (Outlook.BAD, []) if faults else _forecast(state, car, start, plan)
    # A car that cannot steer has no line to hold, so only its braking has odds.
    headline = f"Cost {cost}, {percent(chance)}" if start.steerable or cost else "Sliding"
    return Check(
        verdict,
        joints[-1],
        "Not allowed" if faults else headline,
        faults[0] if faults else " ".join([detail, *warnings]),
        why(
            "ruler",
            f"Yellows: {car.pool('yellow').name or 'none'}, less {car.grip_lost} for lost tires and wheels.",
        ),
        [
            *(
                [Shape(points=tuple(joint.at for joint in joints), tone=outlook.tone(verdict), style="arrow")]
                if laid.bends
                else []
            ),
            *(
                line(joint.turned(90).moved(-4).at, joint.turned(90).moved(4).at, "faint")
                for joint in joints[1:-1]
            ),
            *(line(joints[n].at, joints[n].at, "plain", _priced(house, clicks)) for n, clicks in bent),
        ],
        outlook=outlook,
        harmless=not faults and _is_plainly_safe(state, car, start, plan),
    )


def _priced(house: House, clicks: int) -> str:
    return f"{counted(clicks, 'click')}: {bend_cost(house, clicks)}"


def _hinge(index: int) -> str:
    return f"Hinge {index}" if index else "The bend at the car"


def _set_off(state: State, car: Car) -> Asking[Start]:
    if not state.skidding(car):
        return Start(car.travel_deg)
    cost = lining_up_cost(state, car)

    def option(key: str, start: Start, label: str, detail: str) -> Option[Start]:
        ahead = Pose(*car.pose.at, start.heading_deg).moved(car.speed * state.unit_mm)
        return Option(key, start, label, detail, [line(car.pose.at, ahead.at, "close")])

    odds = f"Costs {cost}, {percent(chance_of(car, state.turn.whites, cost))}"
    options = [
        option("nose", Start(car.pose.heading_deg, lining_up=cost), "Go the way it faces", odds),
        option("straighten", Start(car.travel_deg, lining_up=cost), "Face the way it goes", odds),
        option("slide", Start(car.travel_deg, steerable=False), "Keep sliding", "It can only brake"),
    ]
    return (yield from choose(car.seat, "line up", f"{car.name} is skidding", options, why("skid")))


def drive(state: State, car: Car) -> Step:
    units, state.turn.moved = car.speed + state.turn.draft, True
    if not units:
        return
    start = yield from _set_off(state, car)
    laid = yield from lay(
        Lay(
            key="ruler",
            seat=car.seat,
            title=f"{car.name} lays the ruler" if start.steerable else f"{car.name} slides",
            why=why("ruler"),
            tag=car.tag,
            start=Pose(*car.pose.at, start.heading_deg),
            nose_mm=car.outline[0][0],
            units=units,
            most_braking=min(car.speed, MOST_BRAKING),
            steerable=start.steerable,
            check=partial(check_path, state, car, start),
            suggest=partial(suggested_line, state, car, start) if state.suggest and start.steerable else None,
        )
    )
    plan, planned = plan_for(state, car, start, laid), check_path(state, car, start, laid).shapes
    state.doing = "yellows"
    outcome, pips = yield from _roll_yellows(state, car, plan, planned)
    run = _run(state, car, start, outcome)
    if pitted := (yield from _pit_stop(state, car, run, car.speed - outcome.braked)):
        run = _run(state, car, start, outcome, limit_mm=pitted)
    yield _report(car, run, outcome, pips, plan.cost(state.house))
    state.turn.skidded = run.slides_from is not None
    yield from _arrive(state, car, run, 0 if pitted else car.speed - outcome.braked)
    state.turn.pitted = bool(pitted)


def _roll_yellows(
    state: State, car: Car, plan: Plan, planned: Sequence[Shape]
) -> Asking[tuple[Outcome, int | None]]:
    """With the pips that it had to spend. Dice whose every face comes to the same are not rolled."""
    pool, needs = car.pool("yellow"), plan.cost(state.house) + car.grip_lost

    def outcome_of(result: int) -> Outcome:
        return pay(state.house, plan, result - car.grip_lost)

    least, most = int(bool(pool.sides)), max((0, *pool.sides, *state.turn.whites))
    if outcome_of(least) == outcome_of(most):
        return outcome_of(least), None
    spare = max(state.turn.whites, default=0)
    detail = f"If they fall short, the White {spare} can stand in." if spare >= needs else ""
    faces = yield from roll_pool(car, "yellow", pool, "yellows", needs=needs, shapes=planned, detail=detail)
    enough = None if car.armed and not state.turn.shot else needs
    result = yield from best_or_white(
        state, car, faces, lambda r: _describe(outcome_of(r)).capitalize(), "yellows", enough
    )
    return outcome_of(result), max(result - car.grip_lost, 0)


def _describe(outcome: Outcome) -> str:
    """What the car does, to follow "it"."""
    driven = sum(length for _, length in outcome.driven)
    if not outcome.skids:
        return "holds its line" if driven else "brakes to a stop"
    if driven:
        return f"skids after {driven:g}, and slides {outcome.slide:g}"
    if not outcome.slide:
        return "skids to a stop"
    slides = f"slides {counted(round(outcome.slide), 'unit')}"
    return f"brakes by {outcome.braked}, and {slides}" if outcome.braked else f"skids at once, and {slides}"


def _report(car: Car, run: Run, outcome: Outcome, pips: int | None, cost: int) -> Ruling:
    points, skid = tuple(pose.at for pose in run.poses), run.slides_from
    shapes = [Shape(points=points[: None if skid is None else skid + 1], tone="legal")]
    if skid is not None:
        shapes.append(Shape(points=points[skid:], tone="illegal", style="arrow", label="Skid"))
    has, margin = f"has {pips} against {cost}", f"It had {pips} to spend, and the path cost {cost}."
    if pips is None:
        has, margin = "needs no roll", f"The path cost {cost}, and no roll could change how it went."
    return Ruling(
        text=f"{car.name} {has}: it {_describe(outcome)}.",
        why=why("yellows", margin),
        shapes=tuple(shape for shape in shapes if len(shape.points) > 1),
        journey=Journey(tag=car.tag, poses=tuple(run.poses)),
        event=None if skid is None else Event.SKID,
        spoken="" if skid is None else f"{car.name} skids!",
    )


def _pit_stop(state: State, car: Car, run: Run, speed: int) -> Asking[float]:
    """How far along its run the car stops in the pit; zero if it does not."""
    pit = state.table.pit
    if not pit or speed > state.house.pit_speed or not (car.grip_lost or car.lost["fire"]):
        return 0.0
    stop_mm = max(run.line.project(shapely.Point(pit)), 0.01)
    if run.line.distance(shapely.Point(pit)) > PIT_RADIUS_MM or (run.touch and stop_mm > run.line.length - 1):
        return 0.0
    options = [
        Option("stop", stop_mm, "Stop in the pit"),
        Option("on", 0.0, "Drive on"),
    ]
    return (yield from choose(car.seat, "pit", f"{car.name} reaches the pit", options, why("pit")))


def _arrive(state: State, car: Car, run: Run, speed: int) -> Step:
    before, gates = car.passed, len(state.table.gates)
    for pose in run.poses:
        state.move(car, pose)
    car.travel_deg, car.speed = run.travel_deg, speed
    car.set_velocity(car.velocity)
    driven_over = _driven_over(state, run)
    state.debris = [piece for piece in state.debris if piece not in driven_over]
    tasks = []
    if touch := run.touch:
        other = state.others(car)[touch.index - 1] if touch.index else None
        task = Task(kind="wall", seat=car.seat, at=touch.at, away_deg=touch.away_deg)
        tasks.append(task.model_copy(update={"kind": "crash", "other": other.seat}) if other else task)
    if driven_over:
        tasks.append(
            Task(
                kind="debris",
                seat=car.seat,
                count=len(driven_over),
                burning=sum(p.burning for p in driven_over),
            )
        )
    state.first(*tasks)
    if state.counts_laps and (laps := (car.passed - 1) // gates) > max((before - 1) // gates, 0):
        text = f"{car.name} finishes!" if state.finished(car) else f"{car.name} completes lap {laps}."
        yield Ruling(text=text, why=why("laps"), event=Event.FINISH if state.finished(car) else Event.LAP)
