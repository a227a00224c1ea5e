"""Fires, which are rolled for as each battle phase opens."""

from companion.core.asks import Roll, Step, roll
from companion.core.dice import FUDGE_4
from companion.core.rulings import Ruling
from companion.games.bots.bot import Bot
from companion.games.bots.damage import Hit, take_damage
from companion.games.bots.data import PROFILES, Side
from companion.games.bots.state import State

GOES_OUT = -2


def burn(state: State, bot: Bot, side: Side) -> Step:
    points = PROFILES["Flamethrower"].damage
    ask = Roll(
        key=f"fire {bot.seat} {side}",
        seat=bot.seat,
        title=f"{bot.name}'s {side} is on fire",
        detail=f"That or lower puts it out. Otherwise it takes {points}.",
        why=state.why("fire"),
        dice=FUDGE_4,
        needs=GOES_OUT,
        or_lower=True,
    )
    rolled = yield from roll(ask)
    out = ask.made_by(rolled.total)
    yield Ruling(
        text=f"{bot.name} rolls {rolled}: the fire {'goes out' if out else 'burns on'}.",
        why=state.why("fire"),
    )
    if out:
        bot.fires.remove(side)
    else:
        yield from take_damage(state, [Hit(bot.seat, side, points)])
