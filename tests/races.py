"""Races that start from a chosen position. Places are in ruler units."""

from companion.core.asks import Answer
from companion.core.game import RulerSize, Seat, Setup
from companion.core.log import Checkpoint, Started
from companion.core.match import Match
from companion.core.plane.geometry import Pose
from companion.core.table import Table
from companion.games.rubber import RUBBER
from companion.games.rubber.state import Task, Turn

UNIT_MM = 25
AREA = ((0, 0), (1100, 0), (1100, 580), (0, 580))
GATES = (((200, 500), (200, 0)), ((900, 580), (900, 0)))
PLAIN = {"yellow": 2, "green": 2}


def units(x, y, heading=0):
    return Pose(x * UNIT_MM, y * UNIT_MM, heading)


def block(x0, y0, x1, y1):
    return tuple(units(x, y).at for x, y in ((x0, y0), (x1, y0), (x1, y1), (x0, y1)))


def car(x, y, heading=0, speed=0, travel=None, lost=None, passed=1, **build):
    travel_deg = heading if travel is None else travel
    figures = {"pose": units(x, y, heading), "speed": speed, "travel_deg": travel_deg, "passed": passed}
    return PLAIN | build, figures, lost or {}


def position(tasks, *cars, whites=(), walls=(), pit=None, debris=(), unit_mm=UNIT_MM, **options):
    """A log in which car A, of A, B, C..., has `tasks` left in its turn."""
    cars = cars if len(cars) > 1 else (*cars, car(40, 21))
    seats = [
        Seat(
            tag=92 + n,
            marker=100 + n,
            counter=f"C{n}",
            colour="#f0554b",
            base_mm=20,
            design="Hotrod",
            build=build,
        )
        for n, (build, _, _) in enumerate(cars)
    ]
    table = Table(area=AREA, obstacles=walls, gates=GATES, pit=pit and units(*pit).at)
    setup = Setup(game="rubber", seats=seats, table=table, ruler=RulerSize(unit_mm=unit_mm), options=options)
    state = RUBBER.setup(setup)
    for each, (_, figures, lost) in zip(state.cars, cars, strict=True):
        each.name, each.lost = "ABCDEFGH"[each.seat], each.lost | lost
        for name, value in figures.items():
            setattr(each, name, value)
    state.round, state.waiting, state.debris = 1, list(range(1, len(cars))), list(debris)
    state.tasks = [Task(kind=task, seat=0) if isinstance(task, str) else task for task in tasks]
    state.turn = Turn(whites=list(whites), fires=state.cars[0].lost["fire"])
    return [Started(setup=setup), Checkpoint(state=state.model_dump(mode="json"))]


def race(tasks, *cars, **more):
    return Match(RUBBER, position(tasks, *cars, **more))


def play(match, *answers):
    """A string picks an option, a list lays the ruler, a tuple is faces and a number is a count of hits."""
    forms = {str: "option", list: "bends", tuple: "faces", int: "total"}
    for answer in answers:
        match.answer(answer if isinstance(answer, Answer) else Answer(**{forms[type(answer)]: answer}))
    return match.state.cars[0]
