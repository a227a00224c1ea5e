"""Build Fight System Mk II, by Neonlightillusion."""

from functools import partial

from companion.core.game import Game, Parts
from companion.core.paper_markers import PaperKind
from companion.games.buildfight import benchmark, building, computer, editing, judge, printed, rounds, sheet
from companion.games.buildfight.data import ATLAS, HOUSE_RULES, OPEN, RULES
from companion.games.buildfight.parts import STANDARD, TEXT, Catalogue
from companion.games.buildfight.state import State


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
        ground=ATLAS,
        ruins={OPEN: PaperKind.DESTROYED},
        parts=Parts(TEXT, lambda changes: _game(parts.amended(changes))),
        benchmarks={"A route on a 40 x 40 map": benchmark.route},
        state_type=State,
        setup=partial(rounds.setup, parts),
        step=rounds.step,
        view=sheet.view,
        printed_sheet=printed.printed_sheet,
        result=rounds.result,
        edit=editing.edit,
        computer=computer.answer,
        judge=judge.judge,
    )


BUILDFIGHT = _game(STANDARD)
