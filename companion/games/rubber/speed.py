"""The start of a turn: Whites, Greens and drafting."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from companion.core.asks import Asking, Option, Roll, Step, choose, roll
from companion.core.dice import Pool
from companion.core.plane.geometry import Pose, turn_deg
from companion.core.rulings import Ruling, Shape
from companion.games.rubber.advice import SMALL_RISK, Risk, risk_at
from companion.games.rubber.data import why
from companion.games.rubber.state import Car, State


def roll_pool(
    car: Car,
    colour: str,
    pool: Pool,
    rule: str,
    needs: int | None = None,
    shapes: Sequence[Shape] = (),
    detail: str = "",
) -> Asking[tuple[int, ...]]:
    if not pool.sides:
        return ()
    title = f"{car.name} rolls {colour.capitalize()}s"
    ask = Roll(key=f"{colour} {car.seat}", seat=car.seat, title=title, why=why(rule), dice=pool)
    rolled = yield from roll(replace(ask, needs=needs, shapes=shapes, detail=detail))
    return rolled.faces


def best_or_white(
    state: State,
    car: Car,
    faces: Sequence[int],
    gives: Callable[[int], str],
    rule: str,
    enough: int | None = None,
) -> Asking[int]:
    """The best die, or a White in its place. A White is offered only if it `gives` something else.

    One that reaches `enough` is played unasked, unless it may be wanted for a fire.
    """
    best = max(faces, default=0)
    better = {gives(white): white for white in sorted(state.turn.whites, reverse=True) if white > best}
    better.pop(gives(best), None)
    if not better:
        return best
    options = [
        Option(f"white {white}", white, f"Use the White {white}", text) for text, white in better.items()
    ]
    options.append(Option("keep", best, f"Keep the {best}" if faces else "Use no White", gives(best)))
    may_burn = car.lost["fire"] or car.lost["green"] or car.lost["green_d8"]
    plain = enough is not None and options[0].value >= enough and not may_burn
    title = f"{car.name}: use a White?"
    result = yield from choose(car.seat, "stand in", title, options, why(rule), umpire_decides=plain)
    if result != best:
        state.turn.whites.remove(result)
        yield Ruling(text=f"{car.name} uses its White {result}.", why=why("whites"))
    return result


def roll_whites(state: State, car: Car) -> Step:
    state.turn.whites = list((yield from roll_pool(car, "white", Pool((6,) * car.left("white")), "whites")))
    yield Ruling(text=f"{car.name}'s Whites: {state.turn.whites_text}.", why=why("whites"))


def drafted(state: State, car: Car) -> Car | None:
    """The moving car whose tail is close ahead, and that is going this one's way."""
    for other in state.others(car):
        ahead, aside = Pose(*car.pose.at, car.travel_deg).offset_of(other.pose.at)
        gap_units = (ahead - car.outline[0][0] - other.outline[0][0]) / state.unit_mm
        in_line = abs(aside) <= car.outline[0][1] + other.outline[0][1]
        same_way = abs(turn_deg(car.travel_deg, other.travel_deg)) <= state.click_deg + 1e-6
        if (
            other.running
            and other.speed
            and ahead > 0
            and gap_units <= state.house.draft_units
            and in_line
            and same_way
        ):
            return other
    return None


def set_speed(state: State, car: Car) -> Step:
    lead, rocket, gain = drafted(state, car), False, -1
    draft = int(lead is not None)
    if not state.skidding(car):
        ways: list[Option[bool | None]] = [
            Option("roll", False, "Roll the Greens", _reach(car, car.pool("green")))
        ]
        if not car.pool("green").sides and not state.turn.whites:
            ways = []
        if car.left("green_rockets"):
            ways.append(Option("rocket", True, "Add a rocket", _reach(car, car.pool("green", rocket=True))))
        slower = max(car.speed - 1, 0)
        risk = "" if car.computer or not slower else risk_at(state, car, slower, draft, state.turn.whites)
        ways.append(Option("coast", None, "Coast", f"Speed {slower}. {risk}" if risk else f"Speed {slower}"))
        title = f"{car.name} at speed {car.speed}"
        detail = f"Top speed {state.top_speed(car)}. Whites: {state.turn.whites_text}."
        way = yield from choose(
            car.seat,
            "greens",
            title,
            ways,
            why("speed"),
            detail=detail,
            umpire_decides=len(ways) == 1,
            by_throwing=bool(car.pool("green").sides),
        )
        if way is not None:
            rocket = way
            now = f"Speed {car.speed} of {state.top_speed(car)}. Whites: {state.turn.whites_text}."
            faces = yield from roll_pool(car, "green", car.pool("green", way), "speed", detail=now)
            gain = yield from _pick_green(state, car, faces, draft)
    car.lost["green_rockets"] += rocket
    car.speed, state.turn.draft = max(car.speed + gain, 0), draft
    if not car.speed:
        car.set_velocity(0j)
    how = "speeds up" if gain > 0 else "is skidding, and slows" if state.skidding(car) else "coasts"
    drafting = f", and 1 for drafting {lead.name}" if lead else ""
    yield Ruling(
        text=f"{car.name} {how} to {car.speed}{drafting}.",
        why=why("speed", f"Top speed {state.top_speed(car)}."),
        spoken=f"Speed {car.speed + state.turn.draft}.",
    )


def _reach(car: Car, greens: Pool) -> str:
    if not greens.sides:
        return "A White only"
    return f"{greens.name}: speed {car.speed + 1} to {car.speed + max(greens.sides)}"


def _pick_green(state: State, car: Car, faces: Sequence[int], draft: int) -> Asking[int]:
    """The speeds are offered slowest first, after the fastest one that risks little."""
    whites = state.turn.whites
    results = [(pips, pips not in faces) for pips in sorted({*faces, *whites})]

    def risk_of(pips: int, white: bool) -> Risk:
        left = list(whites)
        if white:
            left.remove(pips)
        return risk_at(state, car, car.speed + pips, draft, left)

    # The search takes time, and nobody reads a computer's choices.
    risks = {} if car.computer else {result: risk_of(*result) for result in results}
    if risks:
        best = min(
            risks, key=lambda each: (risks[each].over_top, max(risks[each].overall, SMALL_RISK), -each[0])
        )
        results.sort(key=lambda result: result != best)

    def option(result: tuple[int, bool]) -> Option[tuple[int, bool]]:
        pips, white = result
        source = f"{'White' if white else 'Green'} {pips}"
        return Option(
            source.lower(),
            result,
            f"Speed {car.speed + pips} ({source})",
            risks[result].with_cost if risks else "",
        )

    options = [option(result) for result in results]
    title = f"{car.name} picks a speed"
    pips, white = yield from choose(
        car.seat, "gain", title, options, why("speed"), umpire_decides=len(options) == 1
    )
    if white:
        whites.remove(pips)
    return pips
