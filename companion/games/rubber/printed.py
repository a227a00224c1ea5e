"""A car's sheet for printing, with its top speed, its guns and what steering costs."""

from collections.abc import Iterator

from companion.core.views import Sheet, Stat
from companion.games.rubber.building import describe
from companion.games.rubber.race import FLOOR_TOP_SPEED, TABLE_TOP_SPEED
from companion.games.rubber.sheet import view
from companion.games.rubber.state import Car, State


def printed_sheet(state: State) -> Sheet:
    return Sheet(view(state, None).pieces[0].sheet.tracks, tuple(_stats(state, state.cars[0])))


def _stats(state: State, car: Car) -> Iterator[Stat]:
    house = state.house
    greens = state.top_speed(car) - state.base_top_speed
    table, floor = (base + greens for base in (TABLE_TOP_SPEED, FLOOR_TOP_SPEED))
    yield Stat("Top speed", f"{table} on a table, {floor} on the floor. Each lost Green takes 1 off")
    for line in describe(car.build.model_dump()):
        label, _, value = line.partition(": ")
        yield Stat(label, value)
    yield Stat("Whites", str(car.boxes["white"]))
    costs = ", ".join(map(str, house.click_costs))
    yield Stat(
        "Steering",
        f"1 to {len(house.click_costs)} clicks cost {costs}. Straight on costs {house.straight_cost}",
    )
    yield Stat("Damage dice", f"Hit on {house.damage_hits_on} or more")
    yield Stat("Size", f"{car.build.length} by {car.build.width} studs")
