"""Build Fight System Mk II, by Neonlightillusion."""

from functools import partial

from companion.core.asks import Answer, Ask
from companion.core.dice import Luck
from companion.core.game import Game, Parts
from companion.core.lessons import Lesson
from companion.core.paper_markers import PaperKind
from companion.core.scenarios import Strength, scenarios_of
from companion.games.buildfight import (
    beginner,
    benchmark,
    building,
    computer,
    editing,
    expert,
    judge,
    part_dials,
    printed,
    rounds,
    sheet,
)
from companion.games.buildfight.data import ATLAS, HOUSE_RULES, OPEN, PACKAGE, RULES
from companion.games.buildfight.parts import STANDARD, TEXT, Catalogue
from companion.games.buildfight.state import State

LESSON = Lesson.of(PACKAGE)
SCENARIOS = scenarios_of(PACKAGE, "buildfight")


def _computer(state: State, ask: Ask, luck: Luck) -> Answer:
    """The plain player only fights, so the Expert takes its place when there is a goal."""
    return expert.answer(state, ask, luck) if state.mission else computer.answer(state, ask, luck)


def _game(parts: Catalogue) -> Game[State]:
    return Game(
        key="buildfight",
        title="Build Fight",
        blurb="Model suits duel on hexes",
        phases=sheet.PHASES,
        players=range(2, 9),
        piece_role="model",
        designs=building.DESIGNS,
        builder=building.builder(parts),
        house=HOUSE_RULES,
        house_with_phones={"bluffs": "phones"},
        rules=RULES,
        credit="Build Fight System Mk II is by Neonlightillusion.",
        lesson=LESSON,
        scenarios=SCENARIOS,
        ground=ATLAS,
        ruins={OPEN: PaperKind.DESTROYED},
        parts=Parts(TEXT, lambda changes: _game(parts.amended(changes)), partial(part_dials.kinds, parts)),
        benchmarks={"A route on a 40 x 40 map": benchmark.route},
        state_type=State,
        setup=partial(rounds.setup, parts),
        step=rounds.step,
        view=sheet.view,
        printed_sheet=printed.printed_sheet,
        result=rounds.result,
        edit=editing.edit,
        computer=_computer,
        rivals={Strength.BEGINNER: beginner.answer, Strength.EXPERT: expert.answer},
        judge=judge.judge,
    )


BUILDFIGHT = _game(STANDARD)
