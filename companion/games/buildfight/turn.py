"""The question that a turn keeps coming back to: move the model, or pick something to do."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from companion.core.asks import Option, Step, choose
from companion.core.dice import percent
from companion.core.hexes.asks import PickHex, Route, Shortcut, pick_hex, walk
from companion.core.picking import safe_first
from companion.core.rulings import Ruling
from companion.games.buildfight import gear
from companion.games.buildfight.aiming import (
    all_arms,
    hindrance,
    is_wasteful,
    line_of,
    odds,
    shots,
    terrain_shots,
)
from companion.games.buildfight.cards import Play, ask_to_play, play_card, playable
from companion.games.buildfight.data import why
from companion.games.buildfight.flying import arrive, flights
from companion.games.buildfight.gear import Act
from companion.games.buildfight.ground import vacant
from companion.games.buildfight.moving import boost, boosts, go, jump, jumps, paid_route, walk_of
from companion.games.buildfight.overruling import barred_shots, barred_terrain, fire, has_barred_terrain
from companion.games.buildfight.paths import walking
from companion.games.buildfight.state import State, Strike, Task
from companion.games.buildfight.suit import Remote, Suit

MENUS = {"attacks": "Attacks", "gear": "Shields and gear", "moves": "Jump or boost"}
Targets = Callable[[State, Strike], Iterator[Strike]]
"""The attacks on terrain that are on offer with one arm."""


def shot_act(state: State, shot: Strike) -> Act:
    run, shapes = partial(fire, state, shot), (line_of(state, shot),)
    return Act(shot.key, shot.name, odds(state, shot), run, shapes, is_wasteful(state, shot))


def _break_terrain(state: State, suit: Suit, arm: Strike, found: Targets) -> Step:
    targets = {shot.end: shot for shot in found(state, arm)}
    reasons = {cell: reason for cell in targets if (reason := hindrance(state, arm, cell))}
    notes = {cell: f"{percent(shot.chance)}, {shot.gp} GP" for cell, shot in targets.items()}
    notes |= {cell: f"{notes[cell]}; {reason}" for cell, reason in reasons.items()}
    cell = yield from pick_hex(
        PickHex(
            key="hex",
            seat=suit.seat,
            title=f"{arm.name} at which hex?",
            why=why("terrain"),
            board=state.board,
            allowed=list(targets),
            suggested=(min if reasons else max)(targets, key=suit.hex.distance),
            describe=lambda cell: notes.get(cell, ""),
            decline="Back",
        )
    )
    if cell is not None:
        yield from fire(state, targets[cell])


def _terrain_arms(state: State, suit: Suit, found: Targets = terrain_shots) -> Iterator[Strike]:
    return (arm for arm in all_arms(state, suit) if any(found(state, arm)))


def _terms(arm: Strike) -> str:
    return f"{arm.gp} GP and 1 a hex" if arm.how == "throw" else f"{arm.gp} GP, range {arm.range}"


def _at_terrain(state: State, suit: Suit, found: Targets = terrain_shots) -> Step:
    acts = [
        Act(arm.key, arm.name, _terms(arm), partial(_break_terrain, state, suit, arm, found))
        for arm in _terrain_arms(state, suit, found)
    ]
    yield from acts[0].run() if len(acts) == 1 else _menu(state, suit, "weapon", "Attack terrain with", acts)


def _moves(state: State, suit: Suit) -> Iterator[Act]:
    if jumps(state, suit):
        yield Act("jump", "Jump", f"5 hexes, {suit.jump} GP", partial(jump, state, suit))
    if boosts(state, suit):
        yield Act("boost", "Boost", "Up to 5 hexes free, once", partial(boost, state, suit))


def _cards(state: State, suit: Suit) -> Step:
    back: Option[Play | None] = Option("none", None, "Back", goes_back=True)
    if play := (yield from ask_to_play(state, suit, playable(state, suit, "turn"), back)):
        yield play_card(state, suit, play)


def _end(state: State, suit: Suit) -> Step:
    state.next(Task(job="end", tag=suit.tag))
    yield from ()


def option(act: Act) -> Option[Act]:
    return Option(act.key, act, act.label, act.detail, act.shapes)


def _menu(state: State, suit: Suit, key: str, title: str, acts: list[Act]) -> Step:
    options: list[Option[Act | None]] = [Option(a.key, a, a.label, a.detail, a.shapes) for a in acts]
    options.append(Option("back", None, "Back", goes_back=True))
    options = safe_first(options, lambda each: bool(each.value and each.value.wasteful))
    detail = f"{state.turn.gp} GP left"
    if act := (yield from choose(suit.seat, key, title, options, why("turn"), detail=detail)):
        yield from act.run()


def menus(state: State, suit: Suit) -> tuple[list[Act], dict[str, list[Act]]]:
    """The acts on the first page, and those in each menu behind it."""
    attacks = safe_first([shot_act(state, shot) for shot in shots(state, suit)], lambda act: act.wasteful)
    best, attacks = attacks[:1], attacks[1:]
    first = safe_first(
        [*best, Act("end", "End turn", "", partial(_end, state, suit))], lambda act: act.wasteful
    )
    if next(_terrain_arms(state, suit), None):
        attacks.append(
            Act("terrain", "Attack terrain", "Orange or explosive", partial(_at_terrain, state, suit))
        )
    groups = {
        "attacks": attacks,
        "gear": list(gear.acts(state, suit)),
        "moves": list(_moves(state, suit)),
    }
    return first, groups


def _sendings(state: State, suit: Suit, acts: list[Act]) -> list[Shortcut]:
    """A token that is put down beside the suit sends out a funnel or a vehicle."""
    own = (remote for remote in state.remotes if remote.seat == suit.seat and remote.kind != "orbiting")
    keys = {f"send {remote.system}" for remote in own}
    menu = ("gear",) if len(acts) > 1 else ()
    beside = vacant(state, suit.hex.neighbours)
    return [Shortcut("token", beside, (*menu, a.key), a.label, a.detail) for a in acts if a.key in keys]


def act(state: State, suit: Suit) -> Step:
    first, groups = menus(state, suit)
    has_shot = len(first) > 1
    for key, acts in groups.items():
        if len(acts) > 1:
            title = "Other attacks" if key == "attacks" and has_shot else MENUS[key]
            first.append(
                Act(key, title, f"{len(acts)} choices", partial(_menu, state, suit, key, title, acts))
            )
        else:
            first += acts
    # The button is public, so it must not depend on which cards they are. Coming last keeps it on every page.
    if suit.hand:
        first.append(Act("cards", "Play a card", "", partial(_cards, state, suit)))
    barred = [
        replace(option(Act(shot.key, shot.name, reason, partial(fire, state, shot))), legal=False)
        for shot, reason in barred_shots(state, suit)
    ]
    if has_barred_terrain(state, suit):
        anyway = partial(_at_terrain, state, suit, barred_terrain)
        terrain = Act("barred terrain", "Attack terrain", "Out of range or sight", anyway)
        barred.insert(min(len(barred), 1), replace(option(terrain), legal=False))
    reach, rule = walking(state, suit), "mach" if suit.mach else "move"
    if [each.key for each in first] == ["end"] and not barred and len(reach.ways) == 1:
        yield Ruling(text=f"{suit.name} can do nothing more this turn.", why=why("turn"))
        yield from _end(state, suit)
        return
    title = f"{suit.name}: {state.turn.gp} GP left"
    detail = "Move the model, or choose" if len(reach.ends) > 1 else ""
    reason = why("mach" if suit.mach else "turn", f"{suit.name} pays {suit.move} GP a hex.")
    ask = walk_of(state, suit, list(reach.ends), partial(paid_route, reach, suit), "turn", title, reason)
    options = [*map(option, first), *barred]
    is_spent = not (has_shot or groups["attacks"] or groups["moves"]) and len(reach.ends) <= 1
    others = partial(flights, state, suit)
    ask = replace(ask, shortcuts=partial(_sendings, state, suit, groups["gear"]))
    chosen = yield from walk(
        replace(ask, detail=detail, options=options, others=others, lapses_to="end" if is_spent else "")
    )
    if not isinstance(chosen, Route):
        yield from chosen.run()
    elif isinstance(remote := state.unit(chosen.other), Remote):
        yield from arrive(state, remote, chosen)
    else:
        yield from go(state, suit, chosen, rule)
