"""Leagues that are some way along."""

from random import Random

from companion.games.blogbots import fixtures
from companion.games.blogbots.arena import Arena
from companion.games.blogbots.building import DESIGNS, entrant_of
from companion.games.blogbots.workshop import Workshop
from companion.play.blogbots.open_league import OpenLeague


def league_of(store, *names, **rules):
    """Each Operator has a ready-made bot, and is in the Workshop."""

    def found(league):
        league.rules = rules
        for name, design in zip(names, DESIGNS * 3, strict=False):
            league.join(name)
            Workshop(league, name).build(entrant_of(design.name, design.figures))

    open_league = OpenLeague(store)
    open_league.change(found)
    return open_league


def announce(open_league, arena=None, lock_in=True, seed=0):
    def draw(league):
        for operator in league.operators:
            operator.readiness = "Ready"
        fixtures.draw_pairing(league, Random(seed))
        fixtures.set_arena(league, arena or Arena())
        for name in league.fixture.operators if lock_in else ():
            fixtures.lock_in(league, name, 0)

    open_league.change(draw)
    return open_league
