"""Burning Rubber 0.2, by Joshua A.C. Newman."""

from companion.core.game import Game
from companion.games.rubber import computer, data, judge, race, sheet
from companion.games.rubber.state import State

RUBBER = Game(
    key="rubber",
    title="Burning Rubber",
    blurb="Bend the ruler, roll the dice, and try not to skid.",
    phases=sheet.PHASES,
    players=range(2, 9),
    piece_role="racer",
    marker_role="vector",
    designs=data.DESIGNS,
    builder=data.BUILDER,
    options=data.OPTIONS,
    courses=data.COURSES,
    state_type=State,
    setup=race.setup,
    step=race.step,
    view=sheet.view,
    result=race.result,
    edit=sheet.edit,
    computer=computer.answer,
    judge=judge.judge,
)
