"""Whole games between computer players, with no screen or camera."""

from collections import Counter
from random import Random
from typing import Any

from companion.core.asks import UNSEEN_DRAW
from companion.core.game import Game, Seat, Setup
from companion.core.ground import BoutArena, OpenTable, RaceTrack
from companion.core.hexes.boards import Atlas, Board, Grid
from companion.core.match import Match, opening
from companion.core.plane.geometry import Outline
from companion.core.scenarios import Scenario, Strength
from companion.core.staging import staged, trial_setup
from companion.core.table import STANDARD_AREA, Table
from companion.core.timeline import Timeline

MAX_ANSWERS = 20_000


def random_setup(game: Game[Any], luck: Random, players: int = 2) -> Setup:
    """Different ready-made designs, on a ready-made course or map, or among up to three obstacles."""
    keys = [design.name for design in game.designs]
    designs = (luck.sample(keys, len(keys)) * players)[:players]
    seats = tuple(
        Seat(tag=n, counter=f"Seat {n + 1}", colour="", base_mm=40, design=design, computer=True)
        for n, design in enumerate(designs)
    )
    table = Table(area=STANDARD_AREA)
    match game.ground:
        case BoutArena():
            return Setup(game=game.key, seats=seats, table=table, brief={"seed": luck.getrandbits(53)})
        case RaceTrack(courses):
            course = luck.choice(courses)
            table = table.with_course(course.stretched(course.area, table.area))
        case Atlas(maps=maps):
            rows = luck.choice(maps).rows
            seats = tuple(seat.model_copy(update={"marker": 100 + seat.tag}) for seat in seats)
            table = table.with_board(Board(rows=rows, grid=Grid.centred(rows, table.centre)))
        case OpenTable():
            table = Table(area=table.area, obstacles=_random_obstacles(luck))
    return Setup(game=game.key, seats=seats, table=table)


def _random_obstacles(luck: Random) -> tuple[Outline, ...]:
    obstacles = []
    for column in luck.sample((330, 550, 770), luck.randrange(4)):
        x = column + luck.uniform(-20, 20)
        y = luck.uniform(150, 430)
        width = luck.uniform(25, 55)
        depth = luck.uniform(25, 80)
        obstacles.append(
            ((x - width, y - depth), (x + width, y - depth), (x + width, y + depth), (x - width, y + depth))
        )
    return tuple(obstacles)


def scenario_setup(game: Game[Any], scenario: Scenario, luck: Random, players: int) -> Setup:
    """A scenario with Experts in its people's seats, and designs at random where those may choose."""
    setup = trial_setup(scenario, game, players)
    expert = {"computer": True, "strength": Strength.EXPERT}
    seats = (
        seat.model_copy(update={"design": luck.choice(game.designs).name, **expert}) for seat in setup.seats
    )
    brief = {"seed": luck.getrandbits(53)} if setup.brief else {}
    return staged(scenario, game, setup.model_copy(update={"seats": tuple(seats), "brief": brief}))


def of_both_strengths(setup: Setup, number: int) -> Setup:
    """Gives every other seat to an Expert, and the rest to Beginners. They swap for an odd `number`."""
    design = {} if setup.scenario else {"design": setup.seats[0].design}
    seats = (
        seat.model_copy(update={"strength": list(Strength)[(place + number) % 2], **design})
        for place, seat in enumerate(setup.seats)
    )
    return setup.model_copy(update={"seats": tuple(seats)})


def play_out(game: Game[Any], luck: Random, players: int = 2) -> Match[Any]:
    return play_from(game, random_setup(game, luck, players), luck)


def play_from(game: Game[Any], setup: Setup, luck: Random) -> Match[Any]:
    """A match played to its end, or abandoned if it shows no sign of one."""
    match = Match(game, opening(game, setup))
    for _ in range(MAX_ANSWERS):
        if match.ask is None:
            break
        match.answer(match.suggestion(luck), "computer")
    return match


def presses_a_turn(match: Match[Any]) -> list[int]:
    """For each seat in each round, the questions that a person in that seat would have answered."""
    timeline = Timeline(match.game, match.log)
    presses = Counter[tuple[int, int]]()
    for turn in timeline.turns:
        number = timeline.round_of(turn) if turn.answers else 0
        if number:
            asked = (each for each in turn.answers if each.by != "umpire" and each.title != UNSEEN_DRAW)
            presses.update((number, each.seat) for each in asked)
    return list(presses.values())
