"""Games of Build Fight that start from a chosen position, with parts that tuning never touches."""

from companion.core.asks import Answer, Roll
from companion.core.game import Seat, Setup
from companion.core.hexes.boards import Board
from companion.core.hexes.cells import Hex
from companion.core.log import Checkpoint, Started
from companion.core.match import Match
from companion.core.table import Table
from companion.games.buildfight import BUILDFIGHT
from companion.games.buildfight.building import figures_of
from companion.games.buildfight.state import Task

UNIT = {"hp": 5, "defense": 12, "move": 4, "accuracy": 1, "range": 3, "damage": 5}
GAME = BUILDFIGHT.parts.amended(
    {
        "frames": {
            "Test": {"hp": 30, "dr": 3, "defense": 10, "move": 1, "jump": 6, "slots": 20, "skill": 10}
        },
        "weapons": {
            "Gun": {"damage": 6, "range": 8, "gp": 3, "slots": 2},
            "Big gun": {"damage": 10, "range": 8, "gp": 3, "slots": 3},
            "Blade": {"kind": "melee", "damage": 8, "gp": 3, "slots": 2},
            "Turret": {
                "damage": 5,
                "range": 8,
                "gp": 1,
                "hand_held": False,
                "transformed": True,
                "core": True,
            },
            "Rocket": {"damage": 6, "range": 8, "gp": 3, "uses": 1, "disposable": True},
            "Dial gun": {"damage": 6, "range": 8, "gp": 3, "variable": True},
            "Flip gun": {"damage": 6, "range": 8, "gp": 1, "slots": 1, "switches_to": "Blade"},
            "Half": {"damage": 4, "range": 8, "gp": 1, "combines_with": "Half", "combines_into": "Big gun"},
            "Sniper": {"kind": "sniper", "damage": 10, "range": 20, "gp": 3},
            "Giant": {"kind": "giant", "damage": 7, "range": 20, "gp": 3},
            "Nuke": {"kind": "nuclear", "damage": 10, "range": 20, "gp": 3},
        },
        "shields": {"Small": {"hp": 3, "gp": 3}, "Wall": {"hp": 20, "gp": 4}},
        "systems": {"Bits": {"kind": "funnels", "gp": 6, "turns": 2, "unit": UNIT}},
    }
)
A_AT, B_AT = Hex(5, 6), Hex(9, 6)


def build(*weapons, **more):
    return figures_of({"frame": "Test", "melee": 2, "ranged": 2, "weapons": weapons or ["Gun"]} | more)


def setup(*builds, rows=("." * 24,) * 14, teams="", tags=range(8), table=None, **more):
    seats = [
        Seat(
            tag=tags[n],
            counter=f"C{n}",
            colour="",
            base_mm=32,
            design="ABCDEFGH"[n],
            build=figures,
            team=teams[n : n + 1],
        )
        for n, figures in enumerate(builds)
    ]
    table = table or Table(area=(), board=Board(rows=rows))
    return Setup(game="buildfight", seats=seats, table=table, **more)


def duel(a=None, b=None, *others, at=(A_AT, B_AT), terrain=None, hands=(), change=None, **more):
    """Suits A, B, C... stand `at` those hexes and A's turn begins. The deck is empty, so nobody draws."""
    started = setup(a or build(), b or build(), *others, **more)
    state = GAME.setup(started)
    for suit, cell in zip(state.suits, at, strict=True):
        suit.at = Hex(*cell)
    for suit, hand in zip(state.suits, hands, strict=False):
        suit.hand = hand.split()
    for cell, letter in (terrain or {}).items():
        state.paint(Hex(*cell), letter)
    state.order, state.round, state.deck = list(range(len(at))), 1, []
    state.todo = [Task(job="begin", tag=state.suits[0].tag)]
    if change:
        change(state)
    return Match(GAME, [Started(setup=started), Checkpoint(state=state.model_dump(mode="json"))])


def suit_set(seat, **values):
    def change(state):
        for name, value in values.items():
            setattr(state.suits[seat], name, value)

    return change


def keys(match):
    return [option.key for option in match.ask.options if option.legal]


def barred(match):
    """What the players could have by overruling, with the umpire's reasons against."""
    return {option.key: option.detail for option in match.ask.options if not option.legal}


def playable(match):
    """The cards behind the turn's Play a card."""
    trial = Match(GAME, match.log)
    pick(trial, "cards")
    return keys(trial)[:-1]


def pick(match, *options):
    for option in options:
        match.answer(Answer(option=option))


def acts(match):
    """Everything that the turn offers, by its key, with the menu that it is in."""
    found = dict.fromkeys(keys(match))
    for menu in found.keys() & {"attacks", "gear", "moves"}:
        trial = Match(GAME, match.log)
        pick(trial, menu)
        found |= dict.fromkeys(keys(trial), menu)
    return found


def do(match, key):
    menu = acts(match)[key]
    pick(match, *([menu] if menu else []), key)


def rolls(match, *totals):
    for total in totals:
        match.answer(Answer(total=total))


def fire(match, *totals, weapon=1, at=1):
    do(match, f"weapon {weapon} at {at}")
    rolls(match, *totals)


def go(match, *cells, **more):
    match.answer(Answer(hexes=cells, **more))


def end(match, turns=1):
    """Any card that is drawn is the top of the pile."""
    for _ in range(turns):
        pick(match, "end")
        while isinstance(match.ask, Roll):
            rolls(match, 0)


def cost(match, *cells, facing=None):
    return match.ask.route(tuple(Hex(*cell) for cell in cells), facing).cost


def a(match):
    return match.state.suits[0]


def b(match):
    return match.state.suits[1]


def notes(match):
    return [entry.ruling.text for entry in match.log if entry.kind == "note"]
