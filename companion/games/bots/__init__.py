"""Fudge Battlin' Bots, and its variants Combat Cars and Fleet Battles."""

from functools import partial

from companion.core.game import Game
from companion.core.lessons import Lesson
from companion.core.scenarios import scenarios_of
from companion.games.bots import building, editing, judge, printed, rivals, rounds, sheet
from companion.games.bots.data import HOUSE_RULES, RULES, Variant
from companion.games.bots.state import State

PACKAGE = "companion.games.bots"


def _lesson(variant: Variant) -> Lesson:
    """A variant drops a tip by leaving it empty."""
    lesson = Lesson.of(PACKAGE) if variant == "bots" else Lesson.of(PACKAGE, f"{variant}-lesson.toml")
    return lesson.model_copy(update={"tips": {key: tip for key, tip in lesson.tips.items() if tip}})


def _game(variant: Variant, title: str, blurb: str, piece_role: str) -> Game[State]:
    return Game(
        key=variant,
        title=title,
        blurb=blurb,
        phases=sheet.PHASES,
        players=range(2, 9),
        piece_role=piece_role,
        designs=building.designs(variant),
        builder=building.builder(variant),
        house=HOUSE_RULES[variant],
        rules=tuple(RULES[variant].values()),
        credit="Fudge Battlin' Bots is built on Steffan O'Sullivan's Fudge.",
        lesson=_lesson(variant),
        scenarios=scenarios_of(PACKAGE, variant),
        options=(rounds.TOKENS,),
        state_type=State,
        setup=partial(rounds.setup, variant),
        step=rounds.step,
        view=sheet.view,
        printed_sheet=printed.printed_sheet,
        result=rounds.result,
        edit=editing.edit,
        computer=rivals.unrated,
        rivals=rivals.RIVALS,
        judge=judge.judge(variant),
    )


BOTS = _game("bots", "Battlin' Bots", "Rotate, ram and shoot", "counter")
CARS = _game("cars", "Combat Cars", "Bots with momentum", "car")
FLEET = _game("fleet", "Fleet Battles", "Mind the planets", "cruiser")
