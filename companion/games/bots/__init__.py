"""Fudge Battlin' Bots."""

from companion.core.game import Design, Game
from companion.games.bots import computer, judge, rounds, sheet
from companion.games.bots.data import BUILDS
from companion.games.bots.state import State

BOTS = Game(
    key="bots",
    title="Battlin' Bots",
    blurb="Rotate, ram and shoot until one bot is left.",
    phases=sheet.PHASES,
    players=range(2, 9),
    piece_role="counter",
    designs=tuple(Design(key, build.name, build.summary) for key, build in BUILDS.items()),
    state_type=State,
    setup=rounds.setup,
    step=rounds.step,
    view=sheet.view,
    result=rounds.result,
    edit=sheet.edit,
    computer=computer.answer,
    judge=judge.judge,
)
