"""Attacks that range or sight rule out, which the players may allow all the same."""

from collections.abc import Iterator

from companion.core.asks import Asking, Option, Step, call
from companion.core.rulings import Ruling
from companion.games.buildfight.aiming import aimed, all_arms, counters, hindrance, terrain_shots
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


def barred_terrain(state: State, arm: Strike) -> Iterator[Strike]:
    """Attacks on the orange and explosive hexes that an arm does not reach."""
    return (shot for shot in terrain_shots(state, arm, anyway=True) if hindrance(state, arm, shot.end))


def has_barred_terrain(state: State, suit: Suit) -> bool:
    return any(any(barred_terrain(state, arm)) for arm in all_arms(state, suit))


def barred_counters(state: State, suit: Suit) -> list[tuple[Strike, str]]:
    """The ways of striking back at the latest attacker that do not reach it, each with its reason."""
    attacker = state.unit(state.strike.by) if state.strike else None
    if not (attacker and state.unit(suit.tag)):
        return []
    found = sorted(counters(state, suit, attacker, anyway=True), key=lambda shot: -shot.range)
    return [(shot, reason) for shot in found if (reason := hindrance(state, shot, shot.end))]


def cannot_strike_back(state: State, suit: Suit) -> bool:
    """Whether only range or sight keeps a suit from a counter attack, for all that the others know."""
    may_hold_it = suit.hand and state.discards.count("counter") < state.house.rare_copies
    attacker = state.unit(state.strike.by) if state.strike else None
    if not (may_hold_it and attacker and state.unit(suit.tag)):
        return False
    return not counters(state, suit, attacker) and bool(barred_counters(state, suit))


def allowed_to_strike_back(state: State, suit: Suit) -> Asking[bool]:
    """The umpire says no, whichever cards the suit holds, so that the ruling gives none of them away."""
    shot, reason = barred_counters(state, suit)[0]
    found = why(
        "sight", f"It would take a card to strike back, and a weapon that reaches. {shot.name}: {reason}."
    )
    options = [Option("no", False, "It cannot", reason), Option("yes", True, "Let it try", legal=False)]
    allowed = yield from call(suit.seat, "reply", f"Can {suit.name} strike back?", options, found)
    text = (
        f"{suit.name} may strike back, given the card." if allowed else f"{suit.name} has no shot in reply."
    )
    yield Ruling(text=text, why=found)
    return allowed


def fire(state: State, strike: Strike) -> Step:
    """Declares an attack, and puts it on record if only the players allowed it."""
    reason, target = hindrance(state, strike, strike.end), state.unit(strike.target)
    declare(state, strike)
    if reason:
        name = target.name if target else strike.end.name
        text = f"The players allow {state.owner(strike.by).name}'s attack on {name}."
        yield Ruling(text=text, why=why("sight", f"The umpire found: {reason}."))
