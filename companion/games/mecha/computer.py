"""A computer scientist, who keeps near the bot, points it at the enemy and drives it in a close fight."""

from companion.core.asks import Answer, Ask, Choose
from companion.core.dice import Luck
from companion.core.hexes.asks import SUGGESTED, LayCards, PickHex, Walk
from companion.core.hexes.cells import Hex
from companion.core.teams import allied
from companion.games.mecha.data import ATTACKS, ORDERS
from companion.games.mecha.gait import Move, gait_of, standstill
from companion.games.mecha.running import head_for
from companion.games.mecha.scientists import paths
from companion.games.mecha.sensing import firing_posts
from companion.games.mecha.state import Bot, State

WHIM = 0.1
"""How often it lays three cards at random, so that it cannot be read like a book."""
AMBUSH = 0.25
"""How often it waits for want of a shot, since two that always chase can circle for ever."""
STALE_HEXES, LOOK_AHEAD = 3, 12


def answer(state: State, ask: Ask, luck: Luck) -> Answer:
    bot = state.bots[ask.seat]
    if isinstance(ask, LayCards):
        return Answer(option=_cards(state, bot, luck))
    if isinstance(ask, PickHex):
        return Answer(hexes=(_meeting_place(state, bot, luck),))
    if isinstance(ask, Walk) and ask.faces:
        return Answer(option=SUGGESTED) if ask.suggested else _drive(state, bot, luck)
    assert isinstance(ask, Walk | Choose)
    if ask.key.startswith("scientist"):
        return _scientist(state, bot, ask)
    legal = [option.key for option in ask.options if option.legal]
    return Answer(option=next((key for key in legal if key.startswith("scientist")), legal[0]))


def _foe(state: State, bot: Bot) -> Bot:
    foes = (other for other in state.bots if other.playing and not allied(bot, other))
    return min(foes, key=lambda foe: bot.at.distance(foe.at))


def _prey(state: State, bot: Bot) -> Hex:
    foe = _foe(state, bot)
    return foe.scientist.at if _hunts(state, bot) else foe.at


def _meeting_place(state: State, bot: Bot, luck: Luck) -> Hex:
    """Two bots that each make for where the other was will only change places."""
    prey = _prey(state, bot)
    (x0, y0), (x1, y1) = bot.at.xy, prey.xy
    halfway = Hex.holding((x0 + x1) / 2, (y0 + y1) / 2)
    mobile = _foe(state, bot).chassis.working("speed") and state.board.terrain(halfway)
    return halfway if mobile and luck.random() < 0.5 else prey


def _hunts(state: State, bot: Bot) -> bool:
    """Whether the enemy's scientist is a better mark than the bot."""
    foe = _foe(state, bot)
    return not foe.scientist.seated and bot.at.distance(foe.scientist.at) <= bot.at.distance(foe.at) + 1


def _cards(state: State, bot: Bot, luck: Luck) -> str:
    if luck.random() < WHIM:
        return "+".join((luck.choice(list(ATTACKS)), luck.choice(list(ORDERS)), luck.choice(list(ORDERS))))
    if not bot.chassis.weapons:
        return "flee+home+home"
    if state.round and _hunts(state, bot):
        return "killer+target+hold"
    return luck.choice(("pursue+target+hold", "pursue+hold+hold", "shoot+target+hold"))


def _stale(state: State, bot: Bot) -> bool:
    program = bot.program
    if program is None:
        return True
    if not bot.chassis.weapons:
        return program.passive.order != "home"
    goal = program.passive.goal
    if goal is None or program.attack == "flee" or (program.attack == "killer") != _hunts(state, bot):
        return True
    return goal.distance(_prey(state, bot)) > min(STALE_HEXES, bot.at.distance(goal))


def _scientist(state: State, bot: Bot, ask: Walk | Choose) -> Answer:
    offered, scientist, foe = {option.key for option in ask.options}, bot.scientist, _foe(state, bot)
    reach = max((cover.reach for cover in bot.chassis.weapons.values()), default=0)
    close = reach and bot.at.distance(_prey(state, bot)) <= bot.chassis.working("speed") + reach + 3
    if "mount" in offered:
        return Answer(option="mount")
    if "control" in offered and close and (scientist.seated or _shots(state, bot, tethered=True)):
        return Answer(option="control")
    if "program" in offered and _stale(state, bot):
        return Answer(option="program")
    if not isinstance(ask, Walk):
        return Answer(option="stay")
    danger = foe.chassis.working("speed") + max((c.reach for c in foe.chassis.weapons.values()), default=0)
    helpless = not (bot.chassis.sensor.reach and bot.chassis.working("speed"))
    needed = helpless or (not bot.in_touch(scientist.at) and _stale(state, bot))
    # Walking distance, lest it stand for ever on the wrong side of a wall.
    far = scientist.at.distance(bot.at) > scientist.speed
    walk = paths(state, bot, bot.at, LOOK_AHEAD) if far and needed else {}

    def cost(cell: Hex) -> float:
        gap = walk[cell][0] if cell in walk else cell.distance(bot.at) + (LOOK_AHEAD if walk else 0)
        risk = max(danger + 1 - cell.distance(foe.at), 0) if foe.chassis.weapons else 0
        return gap + risk * (0.5 if needed else 3) - 0.5 * (cell == scientist.at)

    best = min(ask.reachable, key=cost)
    return Answer(option="stay") if best == scientist.at else Answer(hexes=(best,))


def _shots(state: State, bot: Bot, tethered: bool) -> list[Move]:
    """The moves that end with a shot. If `tethered`, only those that keep its scientist in control."""
    prey, taken = _prey(state, bot), state.taken(bot)
    posts = firing_posts(state, bot, prey, taken - {prey}, sensed=False)

    def lost(cell: Hex) -> bool:
        return tethered and cell.distance(bot.scientist.at) > bot.chassis.working("remote")

    moves = gait_of(state, bot, taken).moves(standstill(bot), halts=lost)
    return [move for move in moves if move.end in posts[move.facing] and not (move.harm or lost(move.end))]


def _drive(state: State, bot: Bot, luck: Luck) -> Answer:
    """To a hex with a shot, out of the enemy's own fire if it can; or else on the way to one."""
    foe, prey, taken, seated = _foe(state, bot), _prey(state, bot), state.taken(bot), bot.scientist.seated
    if shots := _shots(state, bot, tethered=not seated):
        guns = foe.chassis.weapons.values()
        safe = [move for move in shots if not any(gun.holds(foe.at, foe.facing, move.end) for gun in guns)]
        move = luck.choice(safe or shots)
    elif seated and luck.random() > AMBUSH:
        move = head_for(state, bot, prey, taken, firing_posts(state, bot, prey, taken, sensed=False)).move
    else:
        move = standstill(bot)
    if (move.end, move.facing) == (bot.at, bot.facing):
        return Answer(option="stay")
    return Answer(hexes=(move.end,), facing=move.facing)
