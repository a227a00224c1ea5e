"""Runs a program: what the bot senses, which card governs, and where that takes it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from companion.core.hexes.cells import Hex
from companion.core.words import counted
from companion.games.mecha.data import ORDERS
from companion.games.mecha.gait import Move, gait_of, standstill
from companion.games.mecha.routing import fastest
from companion.games.mecha.sensing import firing_posts, lock_on, scan, senses
from companion.games.mecha.state import Bot, Card, State, Target

PREVIEW_ROUNDS = 4


@dataclass(frozen=True)
class Decision:
    slot: str
    """Attack, Active or Passive; or empty if no card can run."""
    card: str
    move: Move
    reasons: tuple[str, ...]
    halt: str = ""
    """In a few words, why it would stay where it is."""
    later: tuple[Hex, ...] = ()
    """The rest of its route, for later rounds."""
    flees: bool = False

    @property
    def moves(self) -> bool:
        return len(self.move.path) > 1 or self.move.turns > 0


def known_bots(state: State, bot: Bot) -> frozenset[Hex]:
    return frozenset(cell for cell in state.taken(bot) if senses(state, bot, cell))


def head_for(
    state: State, bot: Bot, goal: Hex, known: frozenset[Hex], posts: Sequence[Collection[Hex]] | None = None
) -> Decision:
    gait, start, taken = gait_of(state, bot, known), standstill(bot), state.taken(bot)
    plan = fastest(gait, start, goal, bot.careful, posts)
    move = plan.this_round(gait, start, taken)
    if not plan.legs:
        halt = "it is in position" if not plan.miss else "it can get no nearer" if gait.speed else "no Speed"
        return Decision("", "", move, (f"It stays: {halt}.",), halt)
    cells = [leg.cell for leg in plan.legs]
    bump = next((leg.cell for leg in plan.legs if leg.cell in taken and leg.tick <= gait.speed), None)
    if bump and len(move.path) == 1:
        # Otherwise a bot that is blind ahead would push at the same neighbour for ever.
        again = head_for(state, bot, goal, known | {bump}, posts)
        return replace(again, reasons=(f"It bumps into a bot at {bump.name}.", *again.reasons))
    rounds = max(-(-plan.ticks // gait.speed), 1)
    reasons = [f"The fastest way to {cells[-1].name} takes {counted(rounds, 'round')}."]
    if plan.miss:
        reasons.append(f"That is as near as it can get: {counted(plan.miss, 'hex', 'hexes')} short.")
    if bump:
        reasons.append(f"A bot that it has not sensed stops it short of {bump.name}.")
    if move.cost and len(move.path) == 1:
        reasons.append("It is blocked, so its whole move goes on one turn.")
    steps = [cell for cell, before in zip(cells, [bot.at, *cells], strict=False) if cell != before]
    return Decision("", "", move, tuple(reasons), later=tuple(steps[len(move.path) - 1 :]))


def _pursue(state: State, bot: Bot, quarry: Target) -> Decision:
    cell, known = state.where(quarry), known_bots(state, bot)
    return head_for(state, bot, cell, known, firing_posts(state, bot, cell, known - {cell}, sensed=True))


def _flee(state: State, bot: Bot, threats: list[Target]) -> Decision:
    nearest, *rest = map(state.where, threats)
    start, known = standstill(bot), known_bots(state, bot)

    def safety(move: Move) -> tuple[int, list[int]]:
        return move.end.distance(nearest), sorted(map(move.end.distance, rest))

    def best(bots: frozenset[Hex]) -> Move:
        gait = gait_of(state, bot, bots)
        # Each way that it could come to face without leaving its hex, and this round's move towards that.
        stances, tried = [(start, start)], {start.facing}
        for stance, first in stances:
            moves = gait.moves(stance)
            if away := [move for move in moves if safety(move) > safety(start)]:
                harmless = [move for move in away if not move.harm] if bot.careful else []
                return max(harmless or away, key=safety) if stance is start else first
            for turn in moves:
                if len(turn.path) == 1 and turn.facing not in tried:
                    tried.add(turn.facing)
                    stances.append((turn._replace(cost=0), turn if stance is start else first))
        return start

    move, taken, reasons = best(known), state.taken(bot), []
    while bump := next((cell for cell in move.path if cell in taken), None):
        reasons.append(f"It runs into a bot that it has not sensed, at {bump.name}.")
        if len(path := move.path[: move.path.index(bump)]) > 1:
            move = next(m for m in gait_of(state, bot, taken).moves(start, path) if m.end == path[-1])
        else:
            move = best(known := known | {bump})
    if move == start:
        gait = gait_of(state, bot, known)
        room = any(gait.cost(c) and c.distance(nearest) > bot.at.distance(nearest) for c in bot.at.neighbours)
        halt = "it cannot turn away" if room else "it is cornered" if gait.speed else "no Speed"
        return Decision("", "", move, (*reasons, "No move takes it further away."), halt)
    if len(move.path) == 1:
        return Decision("", "", move, (*reasons, "It is blocked, so it turns towards a way out."))
    gaps = f"from {bot.at.distance(nearest)} to {move.end.distance(nearest)}"
    return Decision("", "", move, (*reasons, f"It opens the range {gaps}."))


def _goal(state: State, bot: Bot, card: Card, sensed: list[Target]) -> Hex | str:
    """Where a card sends it, or why the card cannot run."""
    if card.order == "home":
        return bot.lab
    if card.order == "hold":
        return card.goal or "it has no target hex"
    if card.order == "me":
        found = bot.playing and senses(state, bot, bot.scientist.at)
        return bot.scientist.at if found else "its scientist is not sensed"
    if card.target is None:
        return "it has no target yet"
    return state.where(card.target) if card.target in sensed else "its target is not sensed"


def decide(state: State, bot: Bot, sensed: list[Target]) -> Decision:
    program = bot.program
    if program is None:
        return Decision("", "", standstill(bot), ("It has no program.",), "it has no program")
    found = ", ".join(f"{state.name(t)} at range {bot.at.distance(state.where(t))}" for t in sensed)
    reasons = [f"It senses {found or 'no enemy'}."]
    bots = [target for target in sensed if not target.scientist]
    if bots and program.attack in ("pursue", "flee"):
        name = program.attack.capitalize()
        flees = program.attack == "flee"
        made = _flee(state, bot, bots) if flees else _pursue(state, bot, bots[0])
        reasons.append(f"{name} governs, against {state.name(bots[0])}.")
        return replace(made, slot="Attack", card=name, flees=flees, reasons=(*reasons, *made.reasons))
    alert, goal = bool(sensed if program.attack == "killer" else bots), "it has no card to run"
    if sensed and not alert:
        reasons.append("Only Killer heeds scientists.")
    for slot, card in program.in_use.items():
        if slot == "Active" and not alert:
            continue
        name, place = ORDERS[card.order][0], _goal(state, bot, card, sensed)
        if isinstance(place, Hex):
            made = head_for(state, bot, place, known_bots(state, bot))
            reasons.append(f"{slot} {name} governs, and sends it to {place.name}.")
            return replace(made, slot=slot, card=name, reasons=(*reasons, *made.reasons))
        reasons.append(f"{slot} {name} cannot run: {(goal := place)}.")
    return Decision("", "", standstill(bot), tuple(reasons), goal)


def preview(state: State, bot: Bot, move: Move) -> list[Decision]:
    """What its program would do in the rounds after a move, if nobody else stirred."""
    ghost, decisions = bot.model_copy(deep=True), []
    for _ in range(PREVIEW_ROUNDS):
        ghost.put(move.end, move.facing)
        ghost.run, sensed = move.run, scan(state, ghost)
        lock_on(state, ghost, sensed)
        decisions.append(decide(state, ghost, sensed))
        if not decisions[-1].moves:
            break
        move = decisions[-1].move
    return decisions
