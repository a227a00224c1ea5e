"""BlogBots leagues on the rules alone, and bouts fought in them."""

from random import Random

from companion.core.game import Seat, Setup
from companion.core.table import STANDARD_AREA, Table
from companion.games.blogbots import BLOGBOTS, fixtures, rewards
from companion.games.blogbots.arena import Arena
from companion.games.blogbots.league import League
from companion.games.blogbots.state import Brief
from companion.games.blogbots.turns import fight
from companion.games.blogbots.workshop import Workshop
from tests.blogbots_games import ALWAYS

X1500, SOCKET, BANNER = "Apex Systems X1500", "Snap-On Socket", "LED Banner"
LEAVES = f"{ALWAYS} move back 9"


def league_of(count=2, money=None, **rules):
    league = League(name="Ours", rules=rules)
    for name in ("Ada", "Bo", "Cy", "Di", "Ed", "Flo")[:count]:
        operator = league.join(name)
        operator.money = operator.money if money is None else money
    return league


def names(parts):
    return [each.name for each in parts]


def announce(league, pair=("Ada", "Bo"), exhibition=False):
    for name in pair:
        Workshop(league, name).get_ready()
    if exhibition:
        fixtures.arrange_exhibition(league, pair, Random(0))
    else:
        fixtures.draw_pairing(league, Random(0))
        fixtures.set_arena(league, Arena())


def begun(league):
    for operator in league.paired:
        fixtures.lock_in(league, operator.name, 0)
    fixture = league.fixture
    brief = Brief(entrants=fixtures.entrants(league), arena=fixture.arena, exhibition=fixture.exhibition)
    seats = tuple(Seat(tag=n, counter=f"Seat {n}", colour="", base_mm=40, design="") for n in range(2))
    given = {
        "table": Table(area=STANDARD_AREA),
        "house": league.rules,
        "brief": brief.model_dump(mode="json"),
    }
    return BLOGBOTS.setup(Setup(game="blogbots", seats=seats, **given))


def fought(league, pair=("Ada", "Bo"), scripts=("", LEAVES), exhibition=False):
    """Unless the scripts are given, the second Operator's bot backs out of the arena."""
    for name, script in zip(pair, scripts, strict=True):
        Workshop(league, name).write_script(script)
    announce(league, pair, exhibition)
    state = begun(league)
    fight(state.bout)
    rewards.settle(league, state)
    return [league.operator(name) for name in pair]
