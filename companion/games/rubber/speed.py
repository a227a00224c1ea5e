"""The start of a turn: Whites, Greens and drafting."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from companion.core.asks import Asking, Option, Roll, Step, choose, roll
from companion.core.dice import Pool
from companion.core.plane.geometry import Pose, turn_deg
from companion.core.rulings import Ruling, Shape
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
    if not state.skidding(car):
        ways: list[Option[bool | None]] = [
            Option("roll", False, "Roll the Greens", car.pool("green").name or "A White only")
        ]
        if not car.pool("green").sides and not state.turn.whites:
            ways = []
        if car.left("green_rockets"):
            ways.append(Option("rocket", True, "Add a rocket", car.pool("green", rocket=True).name))
        ways.append(Option("coast", None, "Coast", f"Speed {max(car.speed - 1, 0)}"))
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
            gain = yield from _pick_green(
                state, car, (yield from roll_pool(car, "green", car.pool("green", way), "speed", detail=now))
            )
    car.lost["green_rockets"] += rocket
    car.speed, state.turn.draft = max(car.speed + gain, 0), int(lead is not None)
    if not car.speed:
        car.set_velocity(0j)
    how = "speeds up" if gain > 0 else "is skidding, and slows" if state.skidding(car) else "coasts"
    draft = f", and 1 for drafting {lead.name}" if lead else ""
    yield Ruling(
        text=f"{car.name} {how} to {car.speed}{draft}.",
        why=why("speed", f"Top speed {state.top_speed(car)}."),
        spoken=f"Speed {car.speed + state.turn.draft}.",
    )


def _pick_green(state: State, car: Car, faces: Sequence[int]) -> Asking[int]:
    results = [(face, False) for face in sorted(set(faces))]
    results += [(white, True) for white in sorted(set(state.turn.whites) - set(faces))]
    # The fastest Green that stays within top speed comes first.
    room = state.top_speed(car) - car.speed
    results.sort(key=lambda result: (result[0] > room, result[1], abs(room - result[0])))

    def option(pips: int, white: bool) -> Option[tuple[int, bool]]:
        over = ", over top speed" if car.speed + pips > state.top_speed(car) else ""
        source = f"{'White' if white else 'Green'} {pips}"
        return Option(source.lower(), (pips, white), f"Speed {car.speed + pips}", f"{source}{over}")

    options = [option(*result) for result in results]
    title = f"{car.name} picks a speed"
    pips, white = yield from choose(
        car.seat, "gain", title, options, why("speed"), umpire_decides=len(options) == 1
    )
    if white:
        state.turn.whites.remove(pips)
    return pips
