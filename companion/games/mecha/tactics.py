"""How a computer drives: to a place, away from a hunter, or for an Expert to the best exchange of fire."""

from collections.abc import Collection

from companion.core.dice import Luck
from companion.core.hexes.cells import Hex
from companion.games.mecha.appraisal import best_damage
from companion.games.mecha.city import clear, middle_of
from companion.games.mecha.gait import Move, gait_of, standstill
from companion.games.mecha.moving import leash
from companion.games.mecha.objectives import money_short, zone_of
from companion.games.mecha.running import decide, head_for
from companion.games.mecha.sensing import firing_posts, scan
from companion.games.mecha.state import Bot, State

WOUND_WORTH = 4
"""A point of damage to a scientist on foot, as so many to a bot."""
BOLDNESS = 1.15
ON_COURSE = 0.25
WHIM = 0.2
SPELL_ROUNDS = 5
PARKING_WHIM_DEG = 90


def moves_of(state: State, bot: Bot, bots: frozenset[Hex]) -> list[Move]:
    """The cheapest harmless move to each hex and facing."""
    moves = gait_of(state, bot, bots).moves(standstill(bot), halts=leash(bot))
    return list({(move.end, move.facing): move for move in reversed(moves) if not move.harm}.values())


def arrivals(state: State, bot: Bot, cells: Collection[Hex]) -> list[Move]:
    return [move for move in moves_of(state, bot, state.taken(bot)) if move.end in cells]


def towards(state: State, bot: Bot, cells: Collection[Hex], luck: Luck) -> Move:
    """If it can get there now, it stops facing the middle of the map, since it cannot reverse out."""
    middle = middle_of(state.board)

    def awkwardness(move: Move) -> float:
        return move.end.off_deg(middle, 60 * move.facing) + PARKING_WHIM_DEG * luck.random()

    if moves := arrivals(state, bot, cells):
        return min(moves, key=awkwardness)
    return head_for(state, bot, min(cells, key=bot.at.distance), state.taken(bot), [set(cells)] * 6).move


def away(state: State, bot: Bot, foe: Bot) -> Move:
    return max(moves_of(state, bot, state.taken(bot)), key=lambda move: move.end.distance(foe.at))


def danger(state: State, bot: Bot, cell: Hex) -> int:
    """By how many hexes the nearest armed rival could outreach a hex this round."""
    rivals = (other for other in state.others(bot) if not (bot.team and other.team == bot.team))
    margins = (
        other.chassis.working("speed") + cover.reach + 1 - other.at.distance(cell)
        for other in rivals
        for cover in other.chassis.weapons.values()
    )
    return max(0, *margins, 0)


def _replies(state: State, bot: Bot, foe: Bot) -> list[Move]:
    """Where the rival may yet end this round. A program is face up, so its move can be foreseen."""
    if not any(task.kind == "move" and task.seat == foe.seat for task in state.queue):
        return [standstill(foe)]
    if not foe.controlled:
        return [decide(state, foe, scan(state, foe)).move]
    return moves_of(state, foe, state.taken(foe) - {bot.at})


def _lies_in_wait(state: State, bot: Bot, foe: Bot, course: Move) -> bool:
    """Two that always chase can circle for ever, so they take spells at waiting instead of looping round."""
    keeps_up = foe.chassis.working("speed") >= bot.chassis.working("speed")
    is_coming = keeps_up and best_damage(foe.chassis) > bot.chassis.left("protection")
    loops = course.end.distance(foe.at) >= bot.at.distance(foe.at)
    has_time = not state.mission
    return (
        bool(is_coming and loops and has_time)
        and (state.round // SPELL_ROUNDS + (bot.seat < foe.seat)) % 2 == 0
    )


def _prey(state: State, bot: Bot, foe: Bot) -> Hex:
    """Where to make for. A rival who is riding to a zone is cut off on the way, rather than followed."""
    if not foe.scientist.seated:
        return min(foe.at, foe.scientist.at, key=bot.at.distance)
    if not (zone := zone_of(state, foe)) or money_short(state, foe):
        return foe.at
    plan = head_for(state, foe, zone[0], frozenset(), [set(zone)] * 6)
    way = [*plan.move.path, *plan.later]
    pace = bot.chassis.working("speed") / max(foe.chassis.working("speed"), 1)
    return next((cell for steps, cell in enumerate(way) if bot.at.distance(cell) <= steps * pace), way[-1])


def best_exchange(state: State, bot: Bot, foe: Bot, luck: Luck, within: Collection[Hex] = ()) -> Move:
    """The move that deals most and takes least, against both the rival's best reply and its average one."""
    taken = state.taken(bot)
    prey = _prey(state, bot, foe)
    course = head_for(state, bot, prey, taken, firing_posts(state, bot, prey, taken, sensed=False)).move
    course = standstill(bot) if _lies_in_wait(state, bot, foe, course) else course
    replies = _replies(state, bot, foe)
    guns = {
        each.seat: [(cover, each.chassis.damage(mount)) for mount, cover in each.chassis.weapons.items()]
        for each in (bot, foe)
    }

    def dealt(by: Bot, move: Move, cell: Hex, protection: int) -> int:
        hits = (
            max(damage - protection, 0)
            for cover, damage in guns[by.seat]
            if cover.holds(move.end, move.facing, cell)
        )
        total = sum(hits)
        return total if total and clear(state.board, move.end, cell) else 0

    def merit(move: Move) -> float:
        wounds = 0 if foe.scientist.seated else WOUND_WORTH * dealt(bot, move, foe.scientist.at, 0)
        open_to_it = [reply for reply in replies if move.end not in reply.path] or [standstill(foe)]
        exchanges = [
            BOLDNESS * max(wounds, dealt(bot, move, reply.end, foe.chassis.left("protection")))
            - dealt(foe, reply, move.end, bot.chassis.left("protection"))
            for reply in open_to_it
        ]
        on_course = (move.end, move.facing) == (course.end, course.facing)
        return (
            (min(exchanges) + sum(exchanges) / len(exchanges)) / 2
            + ON_COURSE * on_course
            + WHIM * luck.random()
        )

    moves = [course, *moves_of(state, bot, taken)]
    return max([move for move in moves if move.end in within] or moves, key=merit)
