"""Moves, bumps, shoves and bypasses. A `way` is 1 towards the higher numbers, or -1."""

from companion.games.blogbots.bout import Bot, Bout
from companion.games.blogbots.harm import flip, hurt, scratch

RAM_TIMES, SPIKES_TIMES, BUMPER_POINTS, TETHER = 10, 15, 20, 3


def _arrive(bout: Bout, bot: Bot, space: int, lane: int = 0) -> bool:
    """False if the bumpers threw it back, which ends its move."""
    bot.space, bot.lane = space, lane
    if not bout.bumpers or bout.inside(space):
        return True
    empty = [space for space in range(1, bout.last + 1) if not bout.at(space)]
    forced = bout.landings.pop(0) if bout.landings else None
    bot.space = forced if forced in empty and forced else bout.chance.choice(empty)
    bout.tell("bumper", bot, number=bot.space)
    hurt(bout, bot, bot.chassis, BUMPER_POINTS)
    flip(bout, bot)
    return False


def _next(bout: Bout, bot: Bot, way: int) -> tuple[int, int]:
    space = bot.space + way
    return space, bot.lane if bot.lane and (space, bot.lane) in bout.bays else 0


def _in_the_way(bout: Bout, space: int, lane: int) -> Bot | None:
    other = bout.at(space, lane)
    return other if other and not other.evading else None


def _sharpness(bout: Bout, bot: Bot) -> int:
    ram = RAM_TIMES if bout.house.ram_bumps == "on" and bot.live("Ram") else 1
    return ram * SPIKES_TIMES if bot.live("Spikes") else ram


def bump(bout: Bout, bot: Bot, other: Bot, times: int = 1) -> None:
    bout.tell("bump", bot, other, times)
    for _ in range(times):
        dealt, taken = _sharpness(bout, bot), _sharpness(bout, other)
        scratch(bout, other, dealt, bot if dealt > 1 else None)
        scratch(bout, bot, taken, other if taken > 1 else None)


def move(bout: Bout, bot: Bot, steps: int) -> None:
    """Negative steps go backward."""
    way, start = bot.facing if steps > 0 else -bot.facing, bot.space
    left, other = abs(steps), None
    bout.tell("forward" if steps > 0 else "back", bot)
    told = bout.events[-1]
    while left and not (other := _in_the_way(bout, *(to := _next(bout, bot, way)))):
        left -= 1
        told.number = to[0]
        if not _arrive(bout, bot, *to):
            return
    if other is None:
        return
    if bot.space == start:
        bout.events.pop()
    if not other.lane and (bot.space == start or bot.live("Cow Catcher")):
        _shove(bout, bot, other, way, left)
    else:
        bump(bout, bot, other, left)


def strength(bot: Bot, towards: int) -> int:
    power = max(bot.power - bot.load // 2, 0)
    power = power if bot.facing == towards else power // 2
    return power // 2 if bot.flipped else power


def _shove(bout: Bout, bot: Bot, other: Bot, way: int, most: int) -> None:
    push, resist = strength(bot, way), strength(other, -way)
    if weight := other.live("Lead Weight"):
        resist = max(resist, resist * weight.now // 10)
    bout.tell("shove", bot, other, thing=f"{push} against {resist}")
    told, ram = bout.events[-1], bot.live("Ram")
    for _ in range(min((push - resist) // bout.house.shove_step, most)):
        if (not told.number or bout.house.bay_catch == "passing") and _caught(bout, other):
            told.kind = "shove in"
            break
        if bout.at(other.space + way):
            break
        told.number += 1
        bot.space, bot.lane = other.space, 0
        if not _arrive(bout, other, other.space + way):
            break
    scratch(bout, other, RAM_TIMES if ram else 1, bot if ram else None)
    scratch(bout, bot)


def _caught(bout: Bout, bot: Bot) -> bool:
    lanes = [lane for space, lane in bout.bays if space == bot.space and not bout.at(space, lane)]
    if lanes:
        bot.lane = bout.chance.choice(lanes)
        bout.tell("bay", bot, number=sorted(bout.bays).index((bot.space, bot.lane)))
        flip(bout, bot)
    return bool(lanes)


def bypass(bout: Bout, bot: Bot, steps: int) -> None:
    way, reach = bot.facing if steps > 0 else -bot.facing, abs(steps)
    blockers = [
        other
        for other in bout.bots
        if 0 < (other.space - bot.space) * way <= reach
        and not other.lane
        and (other.blocking or other.live("Giant Mitt"))
    ]
    blocker = min(blockers, key=lambda other: other.space * way, default=None)
    to = blocker.space - way if blocker else bot.space + way * reach
    while to != bot.space and bout.at(to):
        to -= way
    bout.tell("bypass" if to != bot.space else "no room", bot, number=to)
    if to != bot.space:
        _arrive(bout, bot, to)
    if blocker:
        bump(bout, bot, blocker)


def slide(bout: Bout, bot: Bot, way: int, spaces: int, kind: str) -> None:
    """It stops short of any bot, and harms none."""
    for gone in range(spaces):
        if bout.at(*(to := _next(bout, bot, way))):
            return
        if not gone:
            bout.tell(kind, bot)
        bout.events[-1].number = to[0]
        if not _arrive(bout, bot, *to):
            return


def settle(bout: Bout, actor: Bot) -> None:
    """After an action: parts two bots on one space, and tows any that has hooked another."""
    if evader := bout.at(actor.space, actor.lane, but=actor):
        _part(bout, actor, evader)
    for bot in bout.bots:
        if bot.hooked is not None and bot.live("Grapple"):
            _tow(bout, bot)


def _part(bout: Bout, mover: Bot, evader: Bot) -> None:
    bout.tell("share", mover, evader)
    scratch(bout, mover)
    scratch(bout, evader)
    for bot in (evader,) if mover.facing == evader.facing else (evader, mover):
        slide(bout, bot, bot.facing, 1, "steps")
    if bout.at(mover.space, mover.lane, but=mover):
        # A third bot is in the evader's way, so the other gives ground.
        slide(bout, mover, -mover.facing, 1, "steps")


def _tow(bout: Bout, bot: Bot) -> None:
    target = next((other for other in bout.bots if other.seat == bot.hooked), None)
    if target and abs(gap := bot.space - target.space) > TETHER:
        side = 1 if gap > 0 else -1
        spaces = (target.space + side * away for away in range(TETHER, 0, -1))
        to = next(space for space in spaces if not bout.at(space))
        bout.tell("towed", bot, target, to)
        _arrive(bout, bot, to)
