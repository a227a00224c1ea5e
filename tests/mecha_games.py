"""Games of Mecha Bots that start from a chosen position."""

from companion.core.asks import Answer
from companion.core.game import Seat, Setup
from companion.core.hexes.boards import Board
from companion.core.hexes.cells import Hex
from companion.core.log import Checkpoint, Started
from companion.core.match import Match
from companion.core.table import STANDARD_AREA, Table
from companion.games.mecha import MECHA
from companion.games.mecha.building import BARE, chassis_of
from companion.games.mecha.running import decide
from companion.games.mecha.sensing import scan
from companion.games.mecha.state import Card, Program, Task

HERE = Hex(6, 7)
PLAIN = BARE | {"boiler": 8, "damage_a": 1, "range_a": 1, "arc_a": 360, "sensor_range": 4, "arc_sensor": 360}
PLAIN |= {"speed": 3, "spread": 3}
AGILE = {"speed": 3, "mobility": 4, "spread": 7}
"""It turns on the spot."""


def east(hexes, north=0):
    return HERE.step(0, hexes).step(1, north)


def city(terrain=None, players=2):
    """Open streets, with the labs along the near edge."""
    board = Board(rows=("." * 24,) * 15).painted([Hex.at(3 * n, 0) for n in range(players)], "L")
    for cell, letter in (terrain or {}).items():
        board = board.painted([cell], letter)
    return board


def setup_on(board, players=2, teams="", **more):
    seats = [
        Seat(
            tag=n,
            marker=100 + n,
            counter=f"C{n}",
            colour="",
            base_mm=30,
            design="Starter",
            team=teams[n : n + 1],
        )
        for n in range(players)
    ]
    return Setup(game="mecha", seats=seats, table=Table(area=STANDARD_AREA, board=board), **more)


def cards(text, goal=None, target=None):
    attack, *orders = text.split("+")
    active, passive = (
        Card(
            order=order, goal=goal if order == "hold" else None, target=target if order == "target" else None
        )
        for order in orders
    )
    return Program(attack=attack, active=active, passive=passive)


def bot(at, program=None, facing=0, scientist=None, run=6, **figures):
    """`scientist` is a hex, or "seated", or None to leave them in the lab."""
    return {"at": at, "program": program, "facing": facing, "run": run}, scientist, figures


def position(*bots, terrain=None, **more):
    """Bots A, B, C... in round 1."""
    bots = (*bots, bot(Hex.at(23, 14)))[: max(len(bots), 2)]
    state = MECHA.setup(setup_on(city(terrain, len(bots)), len(bots), **more))
    for each, (fields, scientist, figures) in zip(state.bots, bots, strict=True):
        each.name, each.chassis = "ABCDEFGH"[each.seat], chassis_of(PLAIN | figures)
        for name, value in fields.items():
            setattr(each, name, value)
        each.scientist.seated = scientist == "seated"
        each.scientist.at = each.at if scientist == "seated" else scientist or each.lab
    state.round, state.queue = 1, []
    return state


def playing(state, phase):
    """A match at the start of a phase; in the scientists' phase only A has a turn."""
    state.phase = {"scientists": "scientists", "move": "scientists", "fight": "move"}[phase]
    state.queue = [Task(kind="scientist", seat=0)] if phase == "scientists" else []
    setup = setup_on(state.board, len(state.bots))
    return Match(MECHA, [Started(setup=setup), Checkpoint.of(MECHA, state)])


def decision(*bots, **more):
    return decision_in(position(*bots, **more))


def decision_in(state):
    return decide(state, state.bots[0], scan(state, state.bots[0]))


def pick(match, *keys):
    for key in keys:
        match.answer(Answer(option=key))


def go(match, *cells, **more):
    match.answer(Answer(hexes=cells, **more))


def offered(match):
    return [option.key for option in match.ask.options if option.legal]


def notes(match):
    return [entry.ruling.text for entry in match.log if entry.kind == "note"]


def hits(*bots, **more):
    """What A's weapons strike."""
    return [text for text in notes(playing(position(*bots, **more), "fight")) if text.startswith("A hits")]
