"""The Beginner and the Expert."""

import math
from functools import partial

import numpy as np

from companion.core.asks import Answer, Ask, Choose, Move, Option, Seen
from companion.core.dice import Luck
from companion.core.scenarios import Strength
from companion.games.bots import computer
from companion.games.bots.bot import Bot
from companion.games.bots.data import SIDES, Side
from companion.games.bots.driving import Drive
from companion.games.bots.launching import Launch
from companion.games.bots.rivals.planning import Plan
from companion.games.bots.rivals.style import STYLES, Style
from companion.games.bots.state import State, Token
from companion.games.bots.targets import Volley

MINES_APART_MM = 75
LAUNCHES = 0.6
"""How often a Beginner remembers its missiles and mines."""


def answer(style: Style, state: State, ask: Ask, luck: Luck) -> Answer:
    bot = state.bots[ask.seat]
    if not bot.placed:
        return computer.answer(state, ask, luck)
    plan = Plan(state, bot, style, luck)
    if isinstance(ask, Move):
        if ask.motion == "free":
            missile = next(missile for missile in state.missiles if missile.key == ask.tag)

            def worth(struck: Bot, side: Side) -> float:
                return plan.zeal(struck.seat) * plan.wounds(struck.seat).of(side, missile.profile.damage)

            pose = computer.steer(state, missile, plan.purpose.prey, worth)
        else:
            pose = plan.turn() if ask.motion == "turn" else plan.move(halved=ask.key == "move halved")
        return Answer(seen=Seen(pose=pose))
    assert isinstance(ask, Choose)
    options = ask.legal
    if isinstance(options[0].value, Drive):
        return Answer(option=options[plan.best_of([option.value for option in options])].key)
    if ask.key.startswith("absorb") and style.reads_sheets:
        return Answer(option=max(options, key=lambda option: _can_spare(bot, option.key)).key)
    if ask.key != "target":
        return Answer(option=options[0].key)
    for option in options:
        if isinstance(option.value, Launch) and _launches(style, state, option.value.token, luck):
            return Answer(option=option.key)
    shots = [option for option in options if isinstance(option.value, tuple)]
    return Answer(option=max(shots, key=partial(_volley_worth, plan, style)).key)


def _launches(style: Style, state: State, token: Token, luck: Luck) -> bool:
    """An Expert does not fence itself in: it drops no mine while crawling, or beside another."""
    bot = state.bots[token.seat]
    if not computer.worth_launching(state, bot, token):
        return False
    if not style.anticipates:
        return luck.random() < LAUNCHES
    is_crowded = any(math.dist(each.pose.at, token.pose.at) < MINES_APART_MM for each in state.live_tokens)
    return token.kind == "missile" or not (is_crowded or (state.paced and bot.pace_in < 2))


def _can_spare(bot: Bot, track: str) -> float:
    """A weapon works until its last box, so damage is best spread, unless one is already useless."""
    return bot.left(track) if int(track.removeprefix("weapon")) in bot.ready_weapons else math.inf


def _volley_worth(plan: Plan, style: Style, option: Option[Volley]) -> float:
    """A Beginner shoots at the side that faces it most squarely, even with a weaker one in view."""
    if not option.value:
        return 0.0
    first = option.value[0]
    if not isinstance(first.target, Bot):
        return first.chance * first.worth
    chances = [(shot.gun, np.array([shot.chance])) for shot in option.value]
    worth, _ = plan.wounds(first.target.seat).of_volley(chances)
    by_side = float(worth[list(SIDES).index(first.side), 0])
    is_overlooked = not style.reads_sheets and first.side != first.aim.sides[0]
    return by_side * plan.zeal(first.target.seat) * (0.1 if is_overlooked else 1)


RIVALS = {strength: partial(answer, style) for strength, style in STYLES.items()}


def unrated(state: State, ask: Ask, luck: Luck) -> Answer:
    """For a seat with no strength. The plain computer player knows no goals, so a Beginner stands in."""
    return (RIVALS[Strength.BEGINNER] if state.mission else computer.answer)(state, ask, luck)
