"""The guided first race, which is stopped long before a lap is done, with every aid."""

from companion.core.game import Setup
from companion.core.lessons import Lesson, is_guided
from companion.games.rubber import race
from companion.games.rubber.state import State

LESSON = Lesson.of("companion.games.rubber")
ROUNDS = 3


def setup(setup: Setup) -> State:
    state = race.setup(setup)
    if is_guided(setup.options):
        state.house = state.house.model_copy(update={"last_round": ROUNDS})
        state.warn = True
        state.suggest = True
    return state
