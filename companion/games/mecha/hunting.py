"""A computer's plain way to fight: it keeps near the bot, points it at the enemy and drives it when close."""

from companion.core.dice import Luck
from companion.core.hexes.asks import Walk
from companion.core.hexes.cells import Hex
from companion.games.mecha.data import ATTACKS, ORDERS
from companion.games.mecha.gait import Move, gait_of, standstill
from companion.games.mecha.objectives import foe_of
from companion.games.mecha.running import head_for
from companion.games.mecha.scientists import paths
from companion.games.mecha.sensing import firing_posts
from companion.games.mecha.state import Bot, State

WHIM = 0.1
"""How often it lays three cards at random, so that it cannot be read like a book."""
AMBUSH = 0.25
"""How often it waits for want of a shot, since two that always chase can circle for ever."""
STALE_HEXES, LOOK_AHEAD = 3, 12


def _prey(state: State, bot: Bot) -> Hex:
    foe = foe_of(state, bot)
    return foe.scientist.at if _hunts(state, bot) else foe.at


def meeting_place(state: State, bot: Bot, luck: Luck) -> Hex:
    """Two bots that each make for where the other was will only change places."""
    prey = _prey(state, bot)
    (x0, y0), (x1, y1) = bot.at.xy, prey.xy
    halfway = Hex.holding((x0 + x1) / 2, (y0 + y1) / 2)
    mobile = foe_of(state, bot).chassis.working("speed") and state.board.terrain(halfway)
    return halfway if mobile and luck.random() < 0.5 else prey


def _hunts(state: State, bot: Bot) -> bool:
    """Whether the enemy's scientist is a better mark than the bot."""
    foe = foe_of(state, bot)
    return not foe.scientist.seated and bot.at.distance(foe.scientist.at) <= bot.at.distance(foe.at) + 1


def cards(state: State, bot: Bot, luck: Luck) -> str:
    if luck.random() < WHIM:
        return "+".join((luck.choice(list(ATTACKS)), luck.choice(list(ORDERS)), luck.choice(list(ORDERS))))
    if not bot.chassis.weapons:
        return "flee+home+home"
    if state.round and _hunts(state, bot):
        return "killer+target+hold"
    return luck.choice(("pursue+target+hold", "pursue+hold+hold", "shoot+target+hold"))


def stale(state: State, bot: Bot) -> bool:
    program = bot.program
    if program is None:
        return True
    if not bot.chassis.weapons:
        return program.passive.order != "home"
    goal = program.passive.goal
    if goal is None or program.attack == "flee" or (program.attack == "killer") != _hunts(state, bot):
        return True
    return goal.distance(_prey(state, bot)) > min(STALE_HEXES, bot.at.distance(goal))


def should_drive(state: State, bot: Bot) -> bool:
    reach = max((cover.reach for cover in bot.chassis.weapons.values()), default=0)
    close = reach and bot.at.distance(_prey(state, bot)) <= bot.chassis.working("speed") + reach + 3
    return bool(close and (bot.scientist.seated or shots_for(state, bot, tethered=True)))


def shelter(state: State, bot: Bot, ask: Walk) -> Hex:
    """Where the scientist should walk: near the bot, and out of danger unless the bot needs them."""
    scientist = bot.scientist
    foe = foe_of(state, bot)
    danger = foe.chassis.working("speed") + max((c.reach for c in foe.chassis.weapons.values()), default=0)
    helpless = not (bot.chassis.sensor.reach and bot.chassis.working("speed"))
    needed = helpless or (not bot.in_touch(scientist.at) and stale(state, bot))
    # Walking distance, lest it stand for ever on the wrong side of a wall.
    far = scientist.at.distance(bot.at) > scientist.speed
    walk = paths(state, bot, bot.at, LOOK_AHEAD) if far and needed else {}

    def cost(cell: Hex) -> float:
        gap = walk[cell][0] if cell in walk else cell.distance(bot.at) + (LOOK_AHEAD if walk else 0)
        risk = max(danger + 1 - cell.distance(foe.at), 0) if foe.chassis.weapons else 0
        return gap + risk * (0.5 if needed else 3) - 0.5 * (cell == scientist.at)

    return min(ask.reachable, key=cost)


def shots_for(state: State, bot: Bot, tethered: bool) -> list[Move]:
    """The moves that end with a shot. If `tethered`, only those that keep its scientist in control."""
    prey, taken = _prey(state, bot), state.taken(bot)
    posts = firing_posts(state, bot, prey, taken - {prey}, sensed=False)

    def lost(cell: Hex) -> bool:
        return tethered and cell.distance(bot.scientist.at) > bot.chassis.working("remote")

    moves = gait_of(state, bot, taken).moves(standstill(bot), halts=lost)
    return [move for move in moves if move.end in posts[move.facing] and not (move.harm or lost(move.end))]


def drive(state: State, bot: Bot, luck: Luck, is_wary: bool) -> Move:
    """To a hex with a shot, out of the enemy's own fire if it `is_wary`; or else on the way to one."""
    foe, prey, taken, seated = foe_of(state, bot), _prey(state, bot), state.taken(bot), bot.scientist.seated
    if shots := shots_for(state, bot, tethered=not seated):
        guns = foe.chassis.weapons.values()
        safe = [move for move in shots if not any(gun.holds(foe.at, foe.facing, move.end) for gun in guns)]
        move = luck.choice(safe if safe and is_wary else shots)
    elif seated and luck.random() > AMBUSH:
        move = head_for(state, bot, prey, taken, firing_posts(state, bot, prey, taken, sensed=False)).move
    else:
        move = standstill(bot)
    return move
