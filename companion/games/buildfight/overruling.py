"""Attacks that range or sight rule out, which the players may allow all the same."""

from collections.abc import Iterator

from companion.core.asks import Step
from companion.core.rulings import Ruling
from companion.games.buildfight.aiming import aimed, all_arms, hindrance
from companion.games.buildfight.attacks import declare
from companion.games.buildfight.data import why
from companion.games.buildfight.state import State, Strike
from companion.games.buildfight.suit import Suit


def barred_shots(state: State, suit: Suit) -> Iterator[tuple[Strike, str]]:
    """Those that the suit in play can pay for, each with its reason. The likeliest disputes come first."""
    enemies = state.enemies(suit)
    pairs = [(arm, foe) for arm in all_arms(state, suit) for foe in enemies]
    pairs.sort(key=lambda pair: pair[0].start.distance(pair[1].hex) - pair[0].range)
    for arm, foe in pairs:
        reason = hindrance(state, arm, foe.hex)
        if reason and (shot := aimed(state, arm, foe, state.turn.gp, anyway=True)):
            yield shot, f"{foe.name}: {reason}"


def fire(state: State, strike: Strike) -> Step:
    """Declares an attack, and puts it on record if only the players allowed it."""
    reason, target = hindrance(state, strike, strike.end), state.unit(strike.target)
    declare(state, strike)
    if reason and target:
        text = f"The players allow {state.owner(strike.by).name}'s attack on {target.name}."
        yield Ruling(text=text, why=why("sight", f"The umpire found: {reason}."))
