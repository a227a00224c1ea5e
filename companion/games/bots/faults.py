"""The faults that are rolled for."""

from companion.core.asks import Asking, Roll, roll
from companion.core.dice import FUDGE_4
from companion.core.rulings import Ruling
from companion.games.bots.bot import Bot
from companion.games.bots.data import Fault
from companion.games.bots.state import State

SAFE = -2
ROLLED: dict[Fault, tuple[str, str, str]] = {
    "Dodgy Steering": ("dodgy", "it does not turn", "the turn holds"),
    "Poor Traction": ("traction", "its top speed is halved", "it grips"),
    "Flammable Armour": ("flammable", "the damage is doubled", "the damage is not doubled"),
}


def strikes(state: State, bot: Bot, fault: Fault, key: str = "") -> Asking[bool]:
    """Asks for the roll if the bot has this fault. Returns whether it failed."""
    if bot.build.fault != fault:
        return False
    rule, bad, good = ROLLED[fault]
    rolled = yield from roll(
        Roll(
            key=f"{rule} {key}",
            seat=bot.seat,
            title=f"{bot.name} rolls for {fault}",
            detail=f"If it fails, {bad}.",
            why=state.why(rule),
            dice=FUDGE_4,
            needs=SAFE,
        )
    )
    failed = rolled.total < SAFE
    yield Ruling(text=f"{bot.name} rolls {rolled}: {bad if failed else good}.", why=state.why(rule))
    return failed
