"""The start and the end of a turn."""

from companion.core.asks import Option, Step, choose
from companion.core.picking import safe_first
from companion.core.rulings import Ruling
from companion.games.buildfight.aiming import is_wasteful, line_of, odds, shots
from companion.games.buildfight.cards import charge_due
from companion.games.buildfight.damage import hurt
from companion.games.buildfight.data import HOLD_GP, TURN_GP, why
from companion.games.buildfight.overruling import barred_shots, fire
from companion.games.buildfight.state import State, Strike, Task, Turn, offer
from companion.games.buildfight.suit import Suit


def begin(state: State, task: Task) -> Step:
    suit = state.owner(task.tag)
    owed: list[Task] = []
    suit.meleed, suit.raised_turns = [], max(suit.raised_turns - 1, 0)
    suit.raised = suit.raised if suit.raised_turns else None
    for n, system in enumerate(suit.systems):
        if system.lost or system.kind in ("transform", "vehicle"):
            continue
        if system.kind == "passive":
            system.soaked = 0
        elif system.warming:
            system.warming, system.left = False, system.turns if system.kind == "timed" else 1
            yield Ruling(text=f"{suit.name}'s {system.name} comes on.", why=why("system"))
        elif system.left:
            system.left -= 1
            if not system.left:
                yield Ruling(text=f"Time is up for {suit.name}'s {system.name}.", why=why("system"))
            if system.upkeep if system.left else system.toll:
                owed.append(Task(job="upkeep" if system.left else "toll", tag=suit.tag, n=n))
    for remote in state.remotes:
        remote.hexes, remote.attacked = 0, False
    state.tidy()
    state.turn = Turn(gp=max(TURN_GP - suit.debt, 0) + suit.bonus("extra_gp"))
    if suit.debt:
        yield Ruling(text=f"{suit.name} repays {suit.debt} GP for striking back.", why=why("turn"))
    suit.debt = 0
    burn = [Task(job="burn", tag=suit.tag)] if state.fireballs else []
    held = [Task(job="charge", tag=suit.tag)] if charge_due(suit) else []
    state.next(*burn, *offer(suit, "start"), *owed, *held)


def toll(state: State, task: Task) -> Step:
    if not isinstance(suit := state.unit(task.tag), Suit):
        return
    system, in_gp = suit.systems[task.n], False
    if state.turn.gp >= system.toll:
        options = [Option("gp", True, f"Pay {system.toll} GP"), Option("hp", False, f"Pay {system.toll} HP")]
        in_gp = yield from choose(suit.seat, "toll", f"{system.name} takes its toll", options, why("system"))
    yield Ruling(
        text=f"{suit.name} pays {system.toll} {'GP' if in_gp else 'HP'} for {system.name}.", why=why("system")
    )
    if in_gp:
        state.turn.gp -= system.toll
    else:
        yield from hurt(state, suit, system.toll, shields=False, dr=False)[1]


def upkeep(state: State, task: Task) -> Step:
    suit = state.owner(task.tag)
    system, keep = suit.systems[task.n], False
    if not system.on:
        return
    if state.turn.gp >= system.upkeep:
        options = [Option("keep", True, "Keep going", f"{system.upkeep} GP"), Option("stop", False, "Stop")]
        keep = yield from choose(suit.seat, "upkeep", f"Keep {system.name} going?", options, why("remote"))
    state.turn.gp, system.left = state.turn.gp - system.upkeep * keep, system.left * keep
    state.tidy()
    text = f"{suit.name} {f'pays {system.upkeep} GP for' if keep else 'stops'} its {system.name.lower()}."
    yield Ruling(text=text, why=why("remote"))


def charge(state: State, task: Task) -> Step:
    if not (isinstance(suit := state.unit(task.tag), Suit) and suit.charge and charge_due(suit)):
        return
    held, gp = suit.charge, 0 if state.turn.free_hold else HOLD_GP
    name = suit.weapons[held.weapon].name
    options: list[Option[Strike | bool]] = []
    barred: list[Option[Strike | bool]] = []
    if not held.stored and gp:
        ready = suit.model_copy(update={"charge": held.model_copy(update={"stored": True})})
        options += [
            Option(shot.key, shot, "Fire at once", odds(state, shot), (line_of(state, shot),))
            for shot in shots(state, ready)
            if shot.weapon == held.weapon
        ]
        barred += [
            Option(shot.key, shot, "Fire at once", reason, legal=False)
            for shot, reason in barred_shots(state, ready)
            if shot.weapon == held.weapon
        ]
    if gp <= state.turn.gp:
        options.append(Option("hold", True, "Hold the charge", f"{gp} GP"))
    chosen: Strike | bool = not gp
    if gp and (options or barred):
        forced = not options
        options = safe_first(
            options, lambda each: isinstance(each.value, Strike) and is_wasteful(state, each.value)
        )
        options += [Option("drop", False, "Give up the charge"), *barred]
        chosen = yield from choose(
            suit.seat,
            "charge",
            f"The {name.lower()} is ready",
            options,
            why("prepare"),
            umpire_decides=forced,
        )
    if isinstance(chosen, Strike):
        yield from fire(state, chosen)
        return
    held.stored, suit.charge, state.turn.gp = True, held if chosen else None, state.turn.gp - gp * chosen
    text = f"{suit.name} {f'holds its charge for {gp} GP' if chosen else 'lets its charge go'}."
    yield Ruling(text=text, why=why("prepare"))


def end(state: State, task: Task) -> Step:
    suit = state.owner(task.tag)
    if suit.charge and suit.preparing:
        suit.charge.turns += 1
        text = f"{suit.name} has prepared for {suit.charge.turns} of {suit.preparation} turns."
        yield Ruling(text=text, why=why("prepare"))
    if suit.beam and suit.weapons[suit.beam.weapon].pieces[0] not in state.turn.used:
        suit.beam = None
    state.next(
        Task(job="draw", tag=suit.tag), Task(job="discard", tag=suit.tag), Task(job="pass", tag=suit.tag)
    )
