"""Fudge Battlin' Bots, and its variants Combat Cars and Fleet Battles."""

from functools import partial

from companion.core.game import Game
from companion.core.lessons import Lesson
from companion.games.bots import building, computer, editing, judge, printed, rounds, sheet
from companion.games.bots.data import HOUSE_RULES, RULES, Variant
from companion.games.bots.state import State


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
        lesson=Lesson.of("companion.games.bots") if variant == "bots" else None,
        options=(rounds.TOKENS,),
        state_type=State,
        setup=partial(rounds.setup, variant),
        step=rounds.step,
        view=sheet.view,
        printed_sheet=printed.printed_sheet,
        result=rounds.result,
        edit=editing.edit,
        computer=computer.answer,
        judge=judge.judge(variant),
    )


BOTS = _game("bots", "Battlin' Bots", "Rotate, ram and shoot", "counter")
CARS = _game("cars", "Combat Cars", "Bots with momentum", "car")
FLEET = _game("fleet", "Fleet Battles", "Mind the planets", "cruiser")
