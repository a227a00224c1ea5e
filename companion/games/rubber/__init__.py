"""Burning Rubber 0.2, by Joshua A.C. Newman."""

from companion.core.game import Game
from companion.core.ground import RaceTrack
from companion.core.scenarios import scenarios_of
from companion.games.rubber import building, computer, data, judge, lesson, printed, race, rivals, sheet
from companion.games.rubber.state import State

RUBBER = Game(
    key="rubber",
    title="Burning Rubber",
    blurb="Bend the ruler and race",
    phases=sheet.PHASES,
    players=range(2, 9),
    piece_role="racer",
    marker_role="vector",
    designs=building.DESIGNS,
    builder=building.BUILDER,
    house=data.HOUSE_RULES,
    rules=data.RULES,
    credit="Burning Rubber is by Joshua A.C. Newman.",
    lesson=lesson.LESSON,
    scenarios=scenarios_of("companion.games.rubber", "rubber"),
    least_in_a_scenario=1,
    options=data.OPTIONS,
    ground=RaceTrack(data.COURSES),
    state_type=State,
    setup=lesson.setup,
    step=race.step,
    view=sheet.view,
    printed_sheet=printed.printed_sheet,
    result=race.result,
    edit=sheet.edit,
    computer=computer.answer,
    rivals=rivals.RIVALS,
    series=race.series,
    judge=judge.judge,
)
