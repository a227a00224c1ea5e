"""Programming Mecha Bots: mad scientists, and the bots that they program with three cards."""

from companion.core.game import Game
from companion.core.lessons import Lesson
from companion.core.paper_markers import PaperKind
from companion.core.scenarios import Strength, scenarios_of
from companion.games.mecha import (
    benchmarks,
    building,
    city,
    computer,
    editing,
    judge,
    printed,
    rounds,
    sheet,
    starting,
    upgrades,
)
from companion.games.mecha.data import HOUSE_RULES, RULES
from companion.games.mecha.state import State

MECHA = Game(
    key="mecha",
    title="Mecha Bots",
    blurb="Program it and let it loose",
    phases=sheet.PHASES,
    players=range(2, 9),
    piece_role="model",
    marker_role="figure",
    designs=building.DESIGNS,
    builder=building.BUILDER,
    house=HOUSE_RULES,
    rules=RULES,
    credit="Mecha Bots and its programming rules are from curufea.com.",
    lesson=Lesson.of(__name__),
    scenarios=scenarios_of(__name__, "mecha"),
    ground=city.ATLAS,
    ruins={city.RUBBLE: PaperKind.RUBBLE},
    benchmarks=benchmarks.BENCHMARKS,
    state_type=State,
    upgrades=(upgrades.add_trade,),
    setup=starting.setup,
    step=rounds.step,
    view=sheet.view,
    printed_sheet=printed.printed_sheet,
    result=rounds.result,
    edit=editing.edit,
    computer=computer.PLAIN.answer,
    rivals={Strength.BEGINNER: computer.BEGINNER.answer, Strength.EXPERT: computer.EXPERT.answer},
    judge=judge.judge,
)
