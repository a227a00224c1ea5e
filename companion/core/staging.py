"""Turning a scenario into the set-up of a game, on whatever table the players have."""

from collections.abc import Sequence
from typing import Any, TypeVar

import shapely

from companion.core.designs import Design, dials_of
from companion.core.game import Game, Seat, Setup
from companion.core.goals import Mission, Zone
from companion.core.ground import BoutArena, RaceTrack
from companion.core.hexes.boards import Atlas, Board, Grid, HexMap
from companion.core.plane.geometry import Outline, Point, Pose
from companion.core.rulings import Refused
from companion.core.scenarios import Goal, Scenario, Side, Spot
from companion.core.table import STANDARD_AREA, Course, NamedCourse, Table
from companion.core.words import folded

Named = TypeVar("Named", Design, HexMap, NamedCourse)


def _named(key: str, name: str, found: Sequence[Named]) -> Named:
    for each in found:
        if folded(each.name) == folded(name):
            return each
    raise Refused(f"{key}: {name[:40]!r} is not one of {', '.join(each.name for each in found)}")


def map_of(scenario: Scenario, atlas: Atlas) -> HexMap:
    if scenario.rows:
        return HexMap(scenario.name, atlas.checked(scenario.rows))
    return _named("ground", scenario.ground or atlas.maps[0].name, atlas.ready_made)


def course_of(scenario: Scenario, game: Game[Any]) -> NamedCourse:
    """Its obstacles and lines. On an open table there may be none."""
    if isinstance(game.ground, RaceTrack) and not scenario.gates:
        return _named("ground", scenario.ground or game.ground.courses[0].name, game.ground.courses)
    own = scenario.model_dump(include=set(Course.model_fields))
    return NamedCourse(name=scenario.name, area=STANDARD_AREA, **own)


def table_for(scenario: Scenario, game: Game[Any], table: Table) -> Table:
    """A bare table, with the scenario's ground laid in the middle of it."""
    if isinstance(game.ground, Atlas):
        rows = map_of(scenario, game.ground).rows
        return table.with_board(Board(rows=rows, grid=Grid.centred(rows, table.centre)))
    course = course_of(scenario, game)
    return table.with_course(course.stretched(course.area, table.area))


def seated_for(side: Side, game: Game[Any], seat: Seat) -> Seat:
    """A seat with whatever its side fixes."""
    fixed: dict[str, object] = {"team": side.team.upper()}
    if side.computer:
        fixed |= {"computer": True, "strength": side.computer, "player": ""}
    if side.design:
        design = _named("design", side.design, game.designs)
        figures = {**game.builder.blank, **design.figures}
        for key, typed in side.changes.items():
            dial = next((each for each in dials_of(game.builder.panels(figures)) if each.key == key), None)
            if dial is None:
                raise Refused(f"changes: {design.name} has no figure named {key[:40]!r}")
            figures[key] = dial.match(typed)
        fixed |= {"design": side.name or design.name, "build": figures if side.changes or side.name else None}
    return seat.model_copy(update=fixed)


def _stretched(point: Point, area: Outline) -> Point:
    moved = Course(pit=point).stretched(STANDARD_AREA, area).pit
    assert moved
    return moved


def _point(key: str, spot: Spot, table: Table) -> Point:
    board = table.board
    if board is None:
        if isinstance(spot, str) or not shapely.Polygon(STANDARD_AREA).covers(shapely.Point(spot)):
            raise Refused(f"{key}: expected [x, y], within 1100 by 580")
        return _stretched(spot, table.area)
    for cell in board.hexes():
        if isinstance(spot, str) and cell.name == spot.upper():
            return board.grid.centre(cell)
    raise Refused(f"{key}: the map has no hex {spot}")


def _start(side: Side, table: Table) -> Pose | None:
    if side.start is None:
        return None
    at = _point("start", side.start, table)
    if table.board:
        return table.board.grid.pose(table.board.grid.hex_at(at), round(side.facing_deg / 60))
    return Pose(*at, side.facing_deg % 360)


def _mission(title: str, goal: Goal, setup: Setup) -> Mission:
    table = setup.table
    zones = [
        Zone(
            name=place.name,
            at=_point("zone", place.at, table),
            radius_mm=(place.steps + 0.5) * table.board.grid.size_mm if table.board else place.radius_mm,
            steps=place.steps if table.board else None,
        )
        for place in goal.zone
    ]
    return Mission(
        title=title,
        kind=goal.kind,
        zones=tuple(zones),
        who=tuple(number - 1 for number in goal.who) or tuple(range(len(setup.seats))),
        quarry=goal.quarry and goal.quarry - 1,
        rounds=goal.rounds,
        points=goal.points,
    )


def _options(scenario: Scenario, game: Game[Any]) -> dict[str, str]:
    offered = {option.key: option.choices for option in game.options}
    chosen = {}
    for key, typed in scenario.options.items():
        if key not in offered:
            raise Refused(f"options: {key[:40]!r} is not one of {', '.join(offered) or 'this game'}")
        chosen[key] = next((choice for choice in offered[key] if folded(choice) == folded(typed)), "")
        if not chosen[key]:
            raise Refused(f"options, {key}: {typed[:40]!r} is not one of {', '.join(offered[key])}")
    return chosen


def staged(scenario: Scenario, game: Game[Any], setup: Setup) -> Setup:
    """The set-up with the scenario laid over it. Its table must have its ground. Raises Refused."""
    if len(setup.seats) not in scenario.players:
        raise Refused(f"{scenario.name} is not for {len(setup.seats)} players")
    standard = game.house.figures()
    if unknown := scenario.house.keys() - standard.keys():
        raise Refused(f"house: {min(unknown)[:40]!r} is not a house number of {game.title}")
    seats = (
        seated_for(side, game, seat).model_copy(update={"start": _start(side, setup.table)})
        for side, seat in zip(scenario.side, setup.seats, strict=False)
    )
    changes = {
        "scenario": scenario.name,
        "seats": tuple(seats),
        "options": setup.options | _options(scenario, game),
        # A scenario was balanced on the standard numbers, so the players' own are set aside.
        "house": dict(scenario.house),
        "brief": setup.brief | scenario.brief,
        "mission": _mission(scenario.name, scenario.goal, setup) if scenario.goal else None,
    }
    return setup.model_copy(update=changes)


def trial_setup(scenario: Scenario, game: Game[Any], players: int) -> Setup:
    """A set-up on the standard table, which is not yet staged. Each seat has a ready-made design."""
    seats = [
        Seat(
            tag=number,
            counter=f"Seat {number + 1}",
            colour="",
            base_mm=40,
            design=game.designs[number % len(game.designs)].name,
            marker=100 + number if isinstance(game.ground, Atlas) else None,
        )
        for number in range(players)
    ]
    table = table_for(scenario, game, Table(area=STANDARD_AREA))
    brief = {"seed": 0} if isinstance(game.ground, BoutArena) else {}
    return Setup(game=game.key, seats=tuple(seats), table=table, brief=brief)


def require_playable(scenario: Scenario, game: Game[Any]) -> None:
    """Raises Refused, naming the key at fault, unless the scenario can be set out."""
    for players in {scenario.players[0], scenario.players[-1]}:
        if not game.least_in_a_scenario <= players <= game.players[-1]:
            raise Refused(f"side: {game.title} takes {game.least_in_a_scenario} to {game.players[-1]}")
        game.begin(staged(scenario, game, trial_setup(scenario, game, players)))
