"""Combat cards: when each may be played, and what it does. Nothing public names one until it is played."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from companion.core.asks import Asking, Option, Step, choose, draw
from companion.core.picking import pick, safe_first
from companion.core.rulings import Ruling, Why
from companion.games.buildfight.aiming import counters, is_wasteful, odds
from companion.games.buildfight.attacks import declare
from companion.games.buildfight.data import CARDS, HAND_LIMIT, why
from companion.games.buildfight.ground import furthest_push, hexes
from companion.games.buildfight.overruling import allowed_to_strike_back, barred_counters, cannot_strike_back
from companion.games.buildfight.paths import drifting
from companion.games.buildfight.state import Moment, State, Strike, Task
from companion.games.buildfight.suit import Suit

MOVES = {"speed": 2, "momentum": 1, "sidestep": 2, "roll": 1}
"""Free hexes."""
MOVING_GP = {"speed": 6, "momentum": 3}
DRAWS = {"satellite": "Take 2 cards", "mothership": "Take 3 cards and give up 2"}
EXTRA_GP = {"optimize": 1, "maximize": 2}


@dataclass(frozen=True)
class Play:
    card: str
    detail: str
    weapon: int | None = None
    strike: Strike | None = None


def charge_due(suit: Suit) -> bool:
    return suit.charge is not None and (suit.charge.stored or suit.charge.turns >= suit.preparation)


def _can_drift(state: State, suit: Suit, card: str) -> bool:
    away = state.strike.start if state.strike and card == "sidestep" else None
    return card in suit.hand and len(drifting(state, suit, MOVES[card], away).ends) > 1


def _on_own_turn(state: State, suit: Suit, moment: Moment) -> Iterator[Play]:
    if moment == "start":
        if 2 * suit.left < suit.hp:
            yield from (Play(card, f"+{gp} GP this turn") for card, gp in EXTRA_GP.items())
        if charge_due(suit):
            yield Play("cache", "Hold the charge for nothing")
        for index, weapon in enumerate(suit.weapons):
            if (
                weapon.disposable
                and weapon.spent
                and suit.has(weapon)
                and weapon.kind not in ("giant", "nuclear")
            ):
                yield Play("cache", f"Reload {weapon.name}", index)
    elif moment == "shield" and suit.shield:
        yield Play("tactics", "Keep it up one more round")
    elif moment == "turn":
        yield from (Play(card, detail) for card, detail in DRAWS.items() if card not in state.turn.played)
        for card, gp in MOVING_GP.items():
            if state.turn.moving_gp >= gp and card not in state.turn.played and _can_drift(state, suit, card):
                yield Play(card, f"A free move of {MOVES[card]}")


def _on_the_roll(state: State, strike: Strike) -> Iterator[Play]:
    if not (target := state.unit(strike.target)):
        return
    total = strike.natural + strike.bonus
    if strike.natural == 19 and strike.may_crit:
        yield Play("close", "Make it a critical")
    if strike.crits:
        yield Play("pinpoint", "Pick from two critical rolls")
    if strike.hit and 16 <= strike.natural <= 19 and strike.slots:
        yield Play("heavy", f"+{strike.slots} damage")
    if strike.hit and strike.natural >= 10 and isinstance(target, Suit) and target.dr_left:
        yield Play("gap", f"Skip DR {target.dr_left}")
    if not strike.hit and strike.defense - 2 <= total <= strike.defense and strike.slots:
        yield Play("glancing", f"Deal {strike.slots} damage anyway")
    if strike.natural <= 3 and state.suits[target.seat].hand:
        yield Play("feint", f"Take a card from {state.suits[target.seat].name}")


def _in_a_fight(state: State, suit: Suit, moment: Moment, strike: Strike) -> Iterator[Play]:
    if moment == "rolled":
        yield from _on_the_roll(state, strike)
    elif moment == "dealt" and (target := state.unit(strike.target)):
        if far := furthest_push(state, target, strike.start, strike.slots):
            yield Play("knockback", f"Push it back {hexes(far)}")
    elif moment == "missed" and _can_drift(state, suit, "sidestep"):
        yield Play("sidestep", "Go up to 2 hexes away")
    elif moment == "attacked" and "counter" in suit.hand and (attacker := state.unit(strike.by)):
        for shot in counters(state, suit, attacker):
            yield Play("counter", f"{shot.name}:{odds(state, shot).rpartition(':')[2]}", strike=shot)
    elif moment == "clash":
        index = strike.weapon if strike.by == suit.tag else suit.blade
        if index is not None and suit.losable(index):
            yield Play("bind", f"Lose {suit.weapons[index].name}, not 5 HP", index)


def playable(state: State, suit: Suit, moment: Moment, played: tuple[str, ...] = ()) -> list[Play]:
    if not (suit.hand and state.unit(suit.tag)):
        return []
    plays = list(_on_own_turn(state, suit, moment))
    if moment == "hurt" and _can_drift(state, suit, "roll"):
        plays.append(Play("roll", "Go 1 hex any way"))
    if state.strike:
        plays += _in_a_fight(state, suit, moment, state.strike)
    return [play for play in plays if play.card in suit.hand and play.card not in played]


def _barred(state: State, suit: Suit, moment: Moment) -> list[Play]:
    """The plays that only the players can allow."""
    if moment != "attacked" or "counter" not in suit.hand:
        return []
    return [
        Play("counter", f"{shot.name}: {reason}", strike=shot)
        for shot, reason in barred_counters(state, suit)
    ]


def _is_wasteful(state: State, play: Play | None) -> bool:
    return bool(play and play.strike and is_wasteful(state, play.strike))


def ask_to_play(
    state: State, suit: Suit, plays: list[Play], decline: Option[Play | None], barred: Sequence[Play] = ()
) -> Asking[Play | None]:
    options: list[Option[Play | None]] = []
    for play in plays:
        again = sum(option.key.startswith(play.card) for option in options)
        key = f"{play.card} {again + 1}" if again else play.card
        options.append(Option(key, play, CARDS[play.card].name, play.detail))
    options = safe_first([*options, decline], lambda each: _is_wasteful(state, each.value))
    options += [
        Option(f"barred {n}", play, CARDS[play.card].name, play.detail, legal=False)
        for n, play in enumerate(barred)
    ]
    title, detail = f"{suit.name} may play a card", "" if plays else "None of your cards fits this moment"
    is_bluff = state.house.bluffs == "phones" and not (plays or decline.goes_back)
    chosen = yield from choose(
        suit.seat, "card", title, options, why("cards"), detail=detail, secret=True, obvious=is_bluff
    )
    return chosen


def worth_offering(state: State, task: Task) -> bool:
    """With bluffs, it goes only by what the others know: the suit might hold any card."""
    suit = state.owner(task.tag)
    if state.house.bluffs != "off" and suit.hand:
        suit = suit.model_copy(update={"hand": list(CARDS)})
        state = state.model_copy(update={"suits": [suit if s.seat == suit.seat else s for s in state.suits]})
    return bool(playable(state, suit, task.moment, task.played))


def is_out_of_reach(state: State, task: Task) -> bool:
    return task.moment == "attacked" and cannot_strike_back(state, state.owner(task.tag))


def offer(state: State, task: Task) -> Step:
    suit = state.owner(task.tag)
    plays = playable(state, suit, task.moment, task.played)
    barred = _barred(state, suit, task.moment)
    if is_out_of_reach(state, task):
        asked = yield from allowed_to_strike_back(state, suit)
        plays, barred = barred, []
    else:
        asked = bool(plays) or worth_offering(state, task)
    keep: Option[Play | None] = Option("none", None, "Keep my cards")
    if asked and (chosen := (yield from ask_to_play(state, suit, plays, keep, barred))):
        if task.moment in ("start", "rolled"):
            state.next(task.model_copy(update={"played": (*task.played, chosen.card)}))
        yield play_card(state, suit, chosen)


def play_card(state: State, suit: Suit, play: Play) -> Ruling:
    card, strike, tag = play.card, state.strike, suit.tag
    suit.hand.remove(card)
    state.discards.append(card)
    if card in MOVES:
        state.turn.played += [card] if card in MOVING_GP else []
        away = strike.start if strike and card == "sidestep" else None
        state.next(Task(job="slip", tag=tag, n=MOVES[card], at=away))
    elif card in EXTRA_GP:
        state.turn.gp += EXTRA_GP[card]
    elif card in DRAWS:
        state.turn.played.append(card)
        count, spare = (2, 0) if card == "satellite" else (3, 2)
        state.next(*[Task(job="draw", tag=tag)] * count, Task(job="discard", tag=tag, n=spare))
    elif card == "cache" and play.weapon is not None:
        suit.weapons[play.weapon].spent -= 1
    elif card == "cache":
        state.turn.free_hold = True
    elif card == "tactics":
        suit.raised_turns = 2
    elif play.strike:
        declare(state, play.strike)
    elif strike:
        strike.cards, strike.hit = (*strike.cards, card), strike.hit or card == "close"
        if card == "knockback":
            state.next(Task(job="push", tag=tag, n=strike.slots))
        elif card == "feint":
            state.next(Task(job="steal", tag=tag), Task(job="discard", tag=tag))
        elif play.weapon is not None:
            suit.lose(play.weapon)
    reason = Why(title=CARDS[card].name, rule=CARDS[card].text, margin=f"{play.detail}.")
    return Ruling(text=f"{suit.name} plays {CARDS[card].name}.", why=reason)


def _one_of(seat: int, cards: list[str]) -> Asking[int]:
    return (yield from draw(seat, "draw", len(cards))) if len(cards) > 1 else 0


def draw_card(state: State, task: Task) -> Step:
    suit = state.owner(task.tag)
    if not (suit.alive and (pile := state.deck or state.discards)):
        return
    index = yield from _one_of(suit.seat, pile)
    if not state.deck:
        state.deck, state.discards = state.discards, []
    suit.hand.append(state.deck.pop(index))
    yield Ruling(text=f"{suit.name} draws a card.", why=why("cards", f"It holds {len(suit.hand)}."))


def steal(state: State, task: Task) -> Step:
    assert state.strike and state.strike.target is not None
    suit, victim = state.owner(task.tag), state.owner(state.strike.target)
    if victim.hand:
        index = yield from _one_of(suit.seat, victim.hand)
        suit.hand.append(victim.hand.pop(index))
        yield Ruling(text=f"{suit.name} takes a card from {victim.name}.", why=why("cards"))


def discard(state: State, task: Task) -> Step:
    """One card a step: first the `n` that are owed, then any over the limit."""
    suit = state.owner(task.tag)
    if len(suit.hand) <= (0 if task.n else HAND_LIMIT):
        return
    kinds = sorted(dict.fromkeys(suit.hand), key=lambda card: (CARDS[card].rare, -suit.hand.count(card)))
    options = [Option(card, card, CARDS[card].name, CARDS[card].text) for card in kinds]
    title = f"{suit.name} discards a card"
    card = yield from pick(suit.seat, "discard", title, options, why("cards"), secret=True)
    suit.hand.remove(card)
    state.discards.append(card)
    state.next(Task(job="discard", tag=suit.tag, n=max(task.n - 1, 0)))
    yield Ruling(text=f"{suit.name} discards a card.", why=why("cards", f"It holds {len(suit.hand)}."))
