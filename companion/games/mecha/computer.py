"""A computer scientist, who keeps near the bot, points it at the enemy and drives it in a close fight."""

from companion.core.asks import Answer, Ask, Choose
from companion.core.dice import Luck
from companion.core.hex_asks import LayCards, PickHex, Walk
from companion.core.hexes import Hex
from companion.core.teams import allied
from companion.games.mecha.data import ATTACKS, ORDERS
from companion.games.mecha.gait import gait_of, standstill
from companion.games.mecha.moving import leash
from companion.games.mecha.running import head_for
from companion.games.mecha.scientists import paths
from companion.games.mecha.sensing import firing_posts
from companion.games.mecha.state import Bot, State

WHIM = 0.1
"""How often it lays three cards at random, so that it cannot be read like a book."""
STALE_HEXES, LOOK_AHEAD = 3, 12


def answer(state: State, ask: Ask, luck: Luck) -> Answer:
    bot = state.bots[ask.seat]
    if isinstance(ask, LayCards):
        return Answer(option=_cards(state, bot, luck))
    if isinstance(ask, PickHex):
        return Answer(hexes=(_prey(state, bot),))
    if isinstance(ask, Walk) and ask.faces:
        return Answer(option="suggested") if ask.suggested else _drive(state, bot, luck)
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
    close = reach and bot.at.distance(_prey(state, bot)) <= bot.chassis.working("speed") + reach + 2
    if "mount" in offered:
        return Answer(option="mount")
    if "control" in offered and close and scientist.seated:
        return Answer(option="control")
    if "program" in offered and _stale(state, bot):
        return Answer(option="program")
    if not isinstance(ask, Walk):
        return Answer(option="stay")
    danger = foe.chassis.working("speed") + max((c.reach for c in foe.chassis.weapons.values()), default=0)
    needed = "program" not in offered and not bot.in_touch(scientist.at) and _stale(state, bot)
    # Walking distance, lest it stand for ever on the wrong side of a wall.
    far = scientist.at.distance(bot.at) > scientist.speed
    walk = paths(state, bot, bot.at, LOOK_AHEAD) if far and needed else {}

    def cost(cell: Hex) -> float:
        gap = walk[cell][0] if cell in walk else cell.distance(bot.at) + (LOOK_AHEAD if walk else 0)
        risk = max(danger + 1 - cell.distance(foe.at), 0) if foe.chassis.weapons else 0
        return gap + risk * (0.5 if needed else 3) - 0.5 * (cell == scientist.at)

    best = min(ask.reachable, key=cost)
    return Answer(option="stay") if best == scientist.at else Answer(hexes=(best,))


def _drive(state: State, bot: Bot, luck: Luck) -> Answer:
    """To a hex with a shot, out of the enemy's own fire if it can; or else on the way to one."""
    foe, prey, taken = _foe(state, bot), _prey(state, bot), state.taken(bot)
    posts = firing_posts(state, bot, prey, taken - {prey}, sensed=False)
    moves = gait_of(state, bot, taken).moves(standstill(bot), halts=leash(bot))
    if shots := [move for move in moves if move.end in posts[move.facing] and not move.harm]:
        guns = foe.chassis.weapons.values()
        safe = [move for move in shots if not any(gun.holds(foe.at, foe.facing, move.end) for gun in guns)]
        move = luck.choice(safe or shots)
    else:
        move = head_for(state, bot, prey, taken, posts).move
    ends = {(each.end, each.facing) for each in moves} - {(bot.at, bot.facing)}
    if (move.end, move.facing) not in ends:
        return Answer(option="stay")
    return Answer(hexes=(move.end,), facing=move.facing)
