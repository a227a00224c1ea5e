"""A bout as a game: one step is one turn."""

from companion.core.asks import Option, Step, choose
from companion.core.game import Seat, Setup
from companion.core.goals import MayHaveMission
from companion.core.rulings import Record, Refused
from companion.core.stage import Strip
from companion.core.table import Table
from companion.core.views import Result
from companion.games.blogbots.arena import Arena, Entrant, begin, draw_arena
from companion.games.blogbots.bout import Bout, Chance
from companion.games.blogbots.building import BUILDER, DESIGNS, entrant_of
from companion.games.blogbots.commentary import commentary
from companion.games.blogbots.data import HOUSE_RULES, House, why
from companion.games.blogbots.puzzle import read_puzzle
from companion.games.blogbots.strengths import scripted
from companion.games.blogbots.turns import play_turn

HOWS = {"tko": "by TKO", "tie-break": "the tie-break", "domination": "by Domination", "forfeit": "by forfeit"}
FROM_THE_TABLE = ("seed", "strip")
"""The keys of a brief that no scenario gives."""


class Brief(Record):
    """What a league hands to one of its bouts. A bout outside a league has only the seed."""

    seed: int = 0
    strip: Strip | None = None
    entrants: tuple[Entrant, ...] = ()
    arena: Arena | None = None
    exhibition: bool = False


class State(MayHaveMission):
    bout: Bout
    seats: tuple[Seat, ...]
    table: Table
    strip: Strip | None
    """Where the camera saw it, if it did."""
    conceded: int | None = None

    @property
    def house(self) -> House:
        return self.bout.house


def _design(seat: Seat, name: str) -> Entrant:
    """A seat with a strength keeps its design's parts, and writes its own script for them."""
    figures = seat.build or next(design.figures for design in DESIGNS if design.name == seat.design)
    BUILDER.require_legal(name, figures := {**BUILDER.blank, **figures})
    stock = entrant_of(name, figures)
    return scripted(stock, seat.strength) if seat.strength else stock


def _brief(given: Setup, house: House) -> Brief:
    """In a puzzle, a computer in the first seat plays the known solution, and a person their own design."""
    if any(seat.start for seat in given.seats):
        raise Refused('start: a bout\'s spaces are the house numbers "starts.0" and "starts.1"')
    terms = {key: value for key, value in given.brief.items() if key not in FROM_THE_TABLE}
    if not (given.scenario and terms):
        return Brief.model_validate(given.brief)
    puzzle = read_puzzle(terms, house)
    if given.mission:
        raise Refused("goal: a puzzle has none but to win its bouts")
    if [seat.computer for seat in given.seats[1:]] != [True]:
        raise Refused("side: a puzzle has two, and the second needs `computer`")
    seat = given.seats[0]
    mine = puzzle.solution.entrant if puzzle.solution and seat.computer else _design(seat, given.names[0])
    table = {key: value for key, value in given.brief.items() if key in FROM_THE_TABLE}
    return Brief(entrants=(mine, puzzle.rival.entrant), arena=puzzle.ground, **table)


def setup(given: Setup) -> State:
    house = HOUSE_RULES.house(given.house)
    brief = _brief(given, house)
    entrants = brief.entrants or tuple(map(_design, given.seats, given.names))
    arena = brief.arena or draw_arena(Chance(brief.seed + 1))
    bout = begin(entrants, arena, house, brief.seed, brief.exhibition)
    # A counter need only be well inside its space, and face the right end.
    table = given.table.model_copy(update={"tolerance_mm": 14, "tolerance_deg": 45})
    return State(bout=bout, seats=given.seats, table=table, strip=brief.strip)


def step(state: State) -> Step:
    bout = state.bout
    bot, options = bout.bots[bout.up], [Option("go", None, "Next turn")]
    yield from choose(bot.seat % 2, "turn", f"Turn {bout.turn + 1}: {bot.name}", options, why("turns"))
    play_turn(bout)
    yield from commentary(bout)


def verdict(state: State) -> tuple[str | None, int | None]:
    """How it ended, and the winner's seat."""
    if state.conceded is not None:
        return "forfeit", 1 - state.conceded
    return state.bout.how, state.bout.winner


def result(state: State) -> Result | None:
    how, winner = verdict(state)
    if winner is None:
        return Result((), "Undecided", state.bout.round) if how else None
    return Result((winner,), f"{state.bout.seated(winner).name} wins {HOWS[str(how)]}", state.bout.round)
