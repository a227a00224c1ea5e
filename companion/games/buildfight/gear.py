"""What a suit can do with its shields, weapons, systems, funnels and vehicles, short of attacking."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from companion.core.asks import Step
from companion.core.hexes.asks import PickHex, pick_hex
from companion.core.hexes.cells import Hex
from companion.core.rulings import Ruling, Shape
from companion.games.buildfight.aiming import loaded
from companion.games.buildfight.data import COMBINE_GP, DOCK_GP, SWITCH_GP, why
from companion.games.buildfight.flying import can_fly, fly, post
from companion.games.buildfight.ground import hexes, nearest_enemy, vacant
from companion.games.buildfight.state import Item, State, offer
from companion.games.buildfight.suit import Charge, Remote, Suit, System


@dataclass(frozen=True)
class Act:
    """Something to do in a turn. It pays for itself."""

    key: str
    label: str
    detail: str
    run: Callable[[], Step]
    shapes: Sequence[Shape] = ()
    wasteful: bool = False
    """It spends a limited shot on poor odds, so Next does not take it."""


def _paid(state: State, gp: int, text: str, rule: str) -> Ruling:
    suit, charged = state.active, state.active.charge is not None
    state.turn.gp -= gp
    state.tidy()
    if charged and not suit.charge:
        text = f"{text.removesuffix('.')}, and loses its charge."
    return Ruling(text=text, why=why(rule, f"It cost {gp} GP, leaving {state.turn.gp}."))


def acts(state: State, suit: Suit) -> Iterator[Act]:
    gp, turn = state.turn.gp, state.turn
    for n, shield in enumerate(suit.shields):
        if shield.left and suit.raised != n and shield.gp <= gp:
            detail = f"{shield.left} HP, {shield.gp} GP"
            yield Act(f"shield {n}", f"Raise {shield.name.lower()}", detail, partial(_raise, state, suit, n))
    for n, weapon in enumerate(suit.weapons):
        if weapon.prepared and loaded(suit, weapon) and not (suit.charge or turn.moved or turn.attacks):
            detail = f"Stand still for {'this turn' if suit.preparation == 1 else 'two turns'}"
            yield Act(
                f"prepare {n}", f"Prepare {weapon.name.lower()}", detail, partial(_prepare, state, suit, n)
            )
    if suit.preparing:
        yield Act("relax", "Stop preparing", "Frees its hands", partial(_relax, state, suit))
    yield from _forms(state, suit)
    for n, system in enumerate(suit.systems):
        if not system.lost and system.kind != "passive":
            yield from _system_acts(state, suit, n, system)
    for item in state.items:
        if item.at.distance(suit.hex) <= 1 and suit.load + item.weapon.slots <= suit.slots and not suit.core:
            label = f"Pick up {item.weapon.name.lower()}"
            yield Act(f"pick {-item.tag}", label, "Free", partial(_pick_up, state, suit, item))


def _raise(state: State, suit: Suit, index: int) -> Step:
    shield, suit.raised, suit.raised_turns = suit.shields[index], index, 1
    state.next(*offer(suit, "shield"))
    yield _paid(state, shield.gp, f"{suit.name} raises its {shield.name.lower()}.", "shield")


def _prepare(state: State, suit: Suit, index: int) -> Step:
    suit.charge = Charge(weapon=index)
    yield _paid(state, 0, f"{suit.name} starts to prepare its {suit.weapons[index].name.lower()}.", "prepare")


def _relax(state: State, suit: Suit) -> Step:
    suit.charge = None
    yield _paid(state, 0, f"{suit.name} stops preparing.", "prepare")


@dataclass(frozen=True)
class FormChange:
    """A way for a weapon to change its form."""

    key: str
    done: str
    gp: int


SPLIT = FormChange("split", "splits its", 0)
COMBINE = FormChange("combine", "combines its", COMBINE_GP)
SWITCH = FormChange("switch", "switches to its", SWITCH_GP)


def _forms(state: State, suit: Suit) -> Iterator[Act]:
    for n, weapon in enumerate(suit.weapons):
        others = [w for w in suit.weapons if w is not weapon and {*w.pieces} & {*weapon.pieces}]
        if not others or not suit.has(weapon):
            continue
        if len(weapon.pieces) > 1 and not weapon.stowed:
            change = SPLIT
        elif weapon.stowed and len(others[0].pieces) == 1:
            change = COMBINE if len(weapon.pieces) > 1 else SWITCH
        else:
            continue
        if change.gp <= state.turn.gp:
            detail = (
                "Free" if change is SPLIT else f"{weapon.damage} dmg, range {weapon.range}; {change.gp} GP"
            )
            run = partial(_change_form, state, suit, n, change)
            yield Act(f"{change.key} {n}", f"{change.key.capitalize()}: {weapon.name}", detail, run)


def _change_form(state: State, suit: Suit, index: int, change: FormChange) -> Step:
    weapon = suit.weapons[index]
    for other in suit.weapons:
        if {*other.pieces} & {*weapon.pieces}:
            other.stowed = not other.stowed
    yield _paid(state, change.gp, f"{suit.name} {change.done} {weapon.name.lower()}.", "form")


def _pick_up(state: State, suit: Suit, item: Item) -> Step:
    state.items.remove(item)
    own = next((w for w in suit.weapons if w == item.weapon and not suit.has(w)), None)
    if own and item.seat == suit.seat:
        suit.gone = [piece for piece in suit.gone if piece not in own.pieces]
    else:
        suit.weapons.append(item.weapon.model_copy(update={"pieces": [item.tag], "load": item.weapon.slots}))
    yield _paid(state, 0, f"{suit.name} picks up the {item.weapon.name.lower()}.", "throw")


def _system_acts(state: State, suit: Suit, n: int, system: System) -> Iterator[Act]:
    remote = next((r for r in state.remotes if (r.seat, r.system) == (suit.seat, n)), None)
    cost, name = f"{system.gp} GP", system.name.lower()
    ready = system.gp <= state.turn.gp and (system.on or not 0 < system.uses <= system.spent)
    if remote and remote.at is not None:
        if remote.kind != "orbiting" and can_fly(state, remote):
            detail = f"{suit.move} GP a hex" if remote.vehicle else hexes(remote.stats.move - remote.hexes)
            yield Act(f"fly {n}", f"Move {name}", detail, partial(fly, state, remote))
        if remote.vehicle and remote.at.distance(suit.hex) == 1 and state.turn.gp >= DOCK_GP:
            yield Act(f"dock {n}", f"Dock {name}", f"{DOCK_GP} GP", partial(_dock, state, remote))
    elif remote:
        if ready and remote.left and (remote.kind == "orbiting" or vacant(state, suit.hex.neighbours)):
            yield Act(f"send {n}", f"Send {name}", cost, partial(_send, state, remote))
    elif system.kind == "transform":
        if ready and not state.turn.transformed:
            label = "Transform back" if system.on else "Transform"
            yield Act("transform", label, f"{system.name}, {cost}", partial(_transform, state, suit, system))
    elif ready and not (system.on or system.warming):
        yield Act(f"system {n}", system.name, f"Switch on, {cost}", partial(_switch_on, state, suit, system))


def _switch_on(state: State, suit: Suit, system: System) -> Step:
    system.spent, system.soaked, system.warming = system.spent + 1, 0, system.delayed
    if not system.delayed:
        system.left = system.turns if system.kind == "timed" else 1
        state.turn.gp += system.bonuses.get("extra_gp", 0)
    text = f"{suit.name} {'warms up' if system.delayed else 'switches on'} {system.name}."
    yield _paid(state, system.gp, text, "system")


def _hex_ask(state: State, suit: Suit, title: str, cells: Sequence[Hex], best: Hex, rule: str) -> PickHex:
    return PickHex(
        key="hex",
        seat=suit.seat,
        title=title,
        why=why(rule),
        board=state.board,
        allowed=cells,
        suggested=best,
        decline="Back",
    )


def _transform(state: State, suit: Suit, system: System) -> Step:
    if not suit.mach:
        cells = [cell for cell in suit.hex.neighbours if state.board.terrain(cell)]
        best = min(vacant(state, cells) or cells, key=lambda cell: nearest_enemy(state, suit, cell))
        ahead = yield from pick_hex(
            _hex_ask(state, suit, "Which hex does it face?", cells, best, "transform")
        )
        if ahead is None:
            return
        suit.facing = suit.hex.neighbours.index(ahead)
    system.left, state.turn.transformed = int(not system.on), True
    system.spent += system.left
    yield _paid(state, system.gp, f"{suit.name} transforms{'' if system.on else ' back'}.", "transform")


def _send(state: State, remote: Remote) -> Step:
    suit = state.suits[remote.seat]
    system, cell = suit.systems[remote.system], suit.at
    if remote.kind != "orbiting":
        cells, title = vacant(state, suit.hex.neighbours), f"Place the {system.name.lower()}"
        ask = _hex_ask(state, suit, title, cells, post(state, remote, cells), "remote")
        cell = yield from pick_hex(replace(ask, thing="token"))
    if cell is not None:
        remote.at, system.left, system.spent = cell, 1 if remote.vehicle else system.turns, system.spent + 1
        yield _paid(state, system.gp, f"{suit.name} sends out its {system.name.lower()}.", "remote")


def _dock(state: State, remote: Remote) -> Step:
    remote.at = None
    yield _paid(state, DOCK_GP, f"{remote.name} docks.", "remote")
