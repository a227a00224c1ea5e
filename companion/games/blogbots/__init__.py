"""BlogBots: robots that fight by secret scripts, in a league that lasts."""

from companion.core.asks import Answer
from companion.core.game import Game
from companion.core.ground import BoutArena
from companion.core.lessons import Lesson
from companion.core.scenarios import scenarios_of
from companion.games.blogbots import building, judge, printed, sheet, sparring, state
from companion.games.blogbots.data import FILE, HOUSE_RULES

BLOGBOTS = Game(
    key="blogbots",
    title="BlogBots",
    blurb="Secret scripts, and a league",
    phases=sheet.PHASES,
    players=range(2, 3),
    piece_role="counter",
    designs=building.DESIGNS,
    builder=building.BUILDER,
    house=HOUSE_RULES,
    rules=FILE.rules,
    credit="BlogBots is by the players of BlogNomic.",
    lesson=Lesson.of("companion.games.blogbots"),
    scenarios=scenarios_of("companion.games.blogbots", "blogbots"),
    ground=BoutArena(),
    benchmarks=sparring.BENCHMARKS,
    state_type=state.State,
    setup=state.setup,
    step=state.step,
    view=sheet.view,
    printed_sheet=printed.printed_sheet,
    result=state.result,
    edit=sheet.edit,
    computer=lambda *_: Answer(option="go"),
    judge=judge.judge,
)
