"""Using a system."""

from companion.games.blogbots import harm
from companion.games.blogbots.bout import Bot, Bout, Fitted
from companion.games.blogbots.data import SPECS
from companion.games.blogbots.harm import hurt, scratch
from companion.games.blogbots.moving import slide

REACH, TASER_REACH = {"Polearm": (3, 5), "Stubby": (1, 1)}, 6
MALLET_SLIDE, JAM_TURNS = 4, 2


def reach(mod: str) -> tuple[int, int]:
    """Of a melee weapon."""
    return REACH.get(mod, (1, 3))


def opponents(bout: Bout, bot: Bot) -> list[Bot]:
    """Nearest first, and of two as near, the one ahead."""
    others = [other for other in bout.bots if other is not bot]
    if len(others) > 1:
        others.sort(key=lambda other: (abs(other.space - bot.space), (bot.space - other.space) * bot.facing))
    return others


def _aim(bot: Bot, part: Fitted) -> int:
    return -bot.facing if part.mod == "Back-mounted" else bot.facing


def in_range(bout: Bout, bot: Bot, part: Fitted) -> list[Bot]:
    use, others = SPECS[part.name].use, opponents(bout, bot)
    if use == "taser":
        return [other for other in others if abs(other.space - bot.space) <= TASER_REACH - other.evading]
    if use == "melee":
        (least, most), way = reach(part.mod), _aim(bot, part)
        return [other for other in others if least <= (other.space - bot.space) * way <= most - other.evading]
    return others if use else []


def _works(bot: Bot, part: Fitted) -> bool:
    return not part.spent and (not bot.flipped or part.name == "Flipper" or part.mod == "Side-mounted")


def usable(bout: Bout, bot: Bot, name: str, rank: int) -> bool:
    part = bot.live(name)
    return part is not None and _works(bot, part) and (not rank or bool(in_range(bout, bot, part)))


def _act(bout: Bout, bot: Bot, part: Fitted, rank: int) -> None:
    if not SPECS[part.name].use:
        bout.tell("passive", bot, thing=part.name)
    elif part.name == "Flipper" and bot.flipped:
        harm.right(bout, bot, part.name)
    elif targets := in_range(bout, bot, part):
        target = targets[min(max(rank, 1), len(targets)) - 1]
        bout.tell("hit", bot, target, thing=part.name)
        _strike(bout, bot, part, target)
    else:
        bout.tell("miss", bot, thing=part.name)


def use(bout: Bout, bot: Bot, name: str, rank: int) -> None:
    part = bot.live(name)
    assert part
    if SPECS[name].use == "melee" and bot.engine.mod == "Lunge" and not bot.flipped:
        slide(bout, bot, _aim(bot, part), 1, "lunge")
    for _ in range(2 if part.mod == "Twin-linked" else 1):
        # A lunge into the bumpers flips the bot, and a Grapple's first hit spends it.
        if _works(bot, part):
            _act(bout, bot, part, rank)
    if bot.scorched and bout.house.scorch == "old":
        hurt(bout, bot, part, 1)
        hurt(bout, bot, bot.chassis, 1)
    elif bot.scorched:
        scratch(bout, bot)


def _strike(bout: Bout, bot: Bot, part: Fitted, target: Bot) -> None:
    match part.name:
        case "Axe":
            hurt(bout, target, target.chassis, 25, bot)
            hurt(bout, target, target.engine, 10, bot)
        case "Flipper":
            harm.flip(bout, target)
        case "Flamethrower":
            hurt(bout, target, target.chassis, 15, bot)
            for system in target.systems:
                hurt(bout, target, system, 5, bot)
            harm.scorch(bout, target)
        case "Pincers":
            harm.loosen(bout, target)
        case "Wooden Mallet":
            hurt(bout, target, target.chassis, 10, bot)
            if not target.lane:
                slide(bout, target, _aim(bot, part), MALLET_SLIDE, "slide")
        case "Grapple":
            scratch(bout, target, by=bot)
            part.spent, bot.hooked = True, target.seat
        case "Taser":
            _shock(bout, bot, target)
        case "Signal Jammer":
            harm.scramble(bout, target, JAM_TURNS)
        case "Grinder":
            if exposed := _exposed(bot, target):
                hurt(bout, target, exposed, 25, bot)


def _shock(bout: Bout, bot: Bot, target: Bot) -> None:
    part = target.engine if target.front is target.chassis else target.front
    scratch(bout, target, by=bot)
    was_live = part.now
    part.shock += bout.house.shock
    bout.tell("shock", target, number=bout.house.shock, thing=part.name)
    if was_live and not part.now and part is not target.engine:
        bout.tell("dead", target, thing=part.name)


def _exposed(bot: Bot, target: Bot) -> Fitted | None:
    live = [part for part in target.systems if part.now]
    if target.flipped or not live:
        return None
    if bot.live("Targeting Module"):
        return min(live, key=lambda part: part.now)
    return live[0] if (bot.space - target.space) * target.facing > 0 else live[-1]
