"""Losing components and hit points, going short of power, and getting better at the lab."""

from collections.abc import Sequence

from companion.core.asks import Asking, Option, Roll, Step, choose, roll
from companion.core.dice import plain
from companion.core.picking import pick
from companion.core.rulings import Ruling
from companion.core.words import counted
from companion.games.mecha import goods
from companion.games.mecha.chassis import Chassis, breaks_armour
from companion.games.mecha.data import ARMOUR, BOILER_POWERS, COMPONENTS, POWERED, why
from companion.games.mecha.state import Bot, State, Task

MOST_DICE = 3
"""More at once would have too many totals to tap in."""
MISSED_LEAST = (
    *("remote", "accuracy", "mobility", "resistance", "range_b", "sensor_range", "range_a", "speed"),
    *("protection", "damage_b", "seat", "boiler", "damage_a"),
)


def _least_missed(chassis: Chassis, kinds: Sequence[str]) -> list[str]:
    """In the order to offer them, so that Next gives up what matters least."""

    def worth(kind: str) -> tuple[bool, bool, int]:
        spare = chassis.overload <= -BOILER_POWERS if kind == "boiler" else chassis.idle.get(kind, 0) > 0
        last = kind in ("sensor_range", "speed", "damage_a", "seat") and chassis.working(kind) == 1
        return not spare, last or kind == "boiler", MISSED_LEAST.index(kind)

    return sorted(kinds, key=worth)


def _pick(state: State, bot: Bot, rule: str, title: str, kinds: Sequence[str], detail: str) -> Asking[str]:
    chassis = bot.chassis
    options = [
        Option(kind, kind, COMPONENTS[kind], f"{chassis.working(kind)} working of {chassis.fitted[kind]}")
        for kind in kinds
    ]
    key = f"{rule} {state.round} {bot.seat}"
    return (yield from pick(bot.seat, key, title, options, why(rule, detail), detail=detail))


def strike(state: State, bot: Bot, past: int) -> None:
    """Queues the damage that got past a bot's Protection."""
    if past > 0:
        bot.hit_round = state.harmed_round = state.round
        spared = not breaks_armour(past, 0, bot.chassis.left("resistance"))
        state.next(Task(kind="damage", seat=bot.seat, points=past, spare_armour=spared))


def damage(state: State, bot: Bot, task: Task) -> Step:
    chassis = bot.chassis
    if task.points > chassis.count:
        margin = f"{task.points} damage, and {counted(chassis.count, 'component')} left before the brain."
        remains = [kind for kind in COMPONENTS for _ in range(chassis.left(kind))]
        chassis.lost, chassis.idle, bot.wrecked, bot.scientist.seated = dict(chassis.fitted), {}, True, False
        text = f"{bot.name} loses its brain, and is out."
        yield Ruling(text=text, why=why("damage", margin), spoken=text)
        if state.goes_on:
            yield from goods.shed(state, bot, remains if state.house.salvage_every else ())
            yield from goods.spill(state, bot)
        return
    left = [kind for kind in COMPONENTS if chassis.left(kind)]
    kinds = [kind for kind in left if not (task.spare_armour and kind in ARMOUR)] or left
    detail = f"{counted(task.points, 'point')} of damage to take."
    if kinds != left:
        detail += f" Resistance {chassis.left('resistance')} keeps its armour whole."
    if falls := goods.next_loss_falls(state, bot):
        detail += " This part falls as salvage."
    all_go = task.points >= sum(map(chassis.left, kinds))
    kinds = _least_missed(chassis, kinds)[: 1 if all_go else None]
    kind = yield from _pick(state, bot, "damage", f"{bot.name} loses a part", kinds, detail)
    chassis.lost[kind] = chassis.lost.get(kind, 0) + 1
    if chassis.idle.get(kind):
        chassis.idle[kind] -= 1
    margin = f"{counted(chassis.count, 'component')} left before the brain."
    yield Ruling(text=f"{bot.name} loses 1 {COMPONENTS[kind]}.", why=why("damage", margin))
    bot.losses += 1
    yield from goods.shed(state, bot, [kind] if falls else ())
    if bot.scientist.seated and not chassis.left("seat"):
        bot.scientist.seated = False
        yield Ruling(
            text=f"{bot.name}'s scientist is now on foot.", why=why("scientist", "The Seat is gone.")
        )
    if task.points > 1:
        state.next(task.model_copy(update={"points": task.points - 1}))


def power_unsettled(bot: Bot) -> bool:
    overload = bot.chassis.overload
    return overload > 0 or (overload < 0 and any(bot.chassis.idle.values()))


def power(state: State, bot: Bot) -> Step:
    """Stops or restarts one counter, or all of them where that leaves no choice."""
    chassis, overload = bot.chassis, bot.chassis.overload
    boilers = chassis.left("boiler")
    margin = f"{counted(boilers, 'boiler')} for {counted(sum(map(chassis.left, POWERED)), 'counter')}."
    if not boilers:
        chassis.idle = {kind: chassis.left(kind) for kind in POWERED if chassis.left(kind)}
        text = "has no power"
    elif overload + sum(chassis.idle.values()) <= 0:
        chassis.idle, text = {}, "has full power again"
    elif overload > 0:
        kinds = _least_missed(chassis, [kind for kind in POWERED if chassis.working(kind)])
        kind = yield from _pick(state, bot, "power", f"{bot.name} shuts one down", kinds, margin)
        chassis.idle[kind], text = chassis.idle.get(kind, 0) + 1, f"shuts down 1 {COMPONENTS[kind]}"
    else:
        kinds = _least_missed(chassis, [kind for kind in POWERED if chassis.idle.get(kind)])[::-1]
        kind = yield from _pick(state, bot, "power", f"{bot.name} restarts one", kinds, margin)
        chassis.idle[kind], text = chassis.idle[kind] - 1, f"restarts 1 {COMPONENTS[kind]}"
    yield Ruling(text=f"{bot.name} {text}.", why=why("power", margin))


def wound(state: State, bot: Bot, dice: int) -> Step:
    scientist, name, wounds = bot.scientist, f"{bot.name}'s scientist", 0
    while dice and wounds + dice < scientist.life:
        count = min(dice, MOST_DICE)
        rolled = yield from roll(
            Roll(
                key=f"wounds {state.round} {bot.seat} {dice}",
                seat=bot.seat,
                title=f"Wounds for {bot.name}",
                detail=f"Its scientist dies on {scientist.life - wounds} or more.",
                why=why("wounds"),
                dice=plain(6, count),
                needs=scientist.life - wounds,
                hope="low",
            )
        )
        wounds, dice = wounds + rolled.total, dice - count
    margin = f"{'At least ' if dice else ''}{wounds + dice} against {counted(scientist.life, 'hit point')}."
    if wounds + dice >= scientist.life:
        scientist.lost_speed, scientist.lost_carry = scientist.full_speed, scientist.full_carry
        text, bot.controlled = f"{name} is killed.", False
    else:
        options = [
            Option(f"speed{n}", n, f"Keep Speed {scientist.speed - n}, Carry {scientist.carry - wounds + n}")
            for n in range(max(wounds - scientist.carry, 0), min(wounds, scientist.speed) + 1)
        ]
        title = f"{bot.name}: take {counted(wounds, 'wound')}"
        slowed = yield from pick(bot.seat, f"hurt {state.round} {bot.seat}", title, options, why("wounds"))
        scientist.lost_speed += slowed
        scientist.lost_carry += wounds - slowed
        text = f"{name} takes {counted(wounds, 'wound')}."
    state.harmed_round = state.round
    yield Ruling(text=text, why=why("wounds", margin), spoken=text)
    if state.goes_on:
        yield from goods.spill(state, bot)


def repairable(state: State, bot: Bot) -> bool:
    return bot.at == bot.lab and bot.hit_round < state.round - 1 and any(bot.chassis.lost.values())


def healable(bot: Bot) -> bool:
    return bot.scientist.at == bot.lab and bot.scientist.lost_speed + bot.scientist.lost_carry > 0


def mend(state: State, bot: Bot, task: Task) -> Step:
    """With `points`, repairs one of that many components. Without, heals the scientist."""
    chassis, scientist = bot.chassis, bot.scientist
    if task.points and repairable(state, bot):
        kinds = [kind for kind in reversed(MISSED_LEAST) if chassis.lost.get(kind)]
        kind = yield from _pick(state, bot, "lab", f"Repair {bot.name}", kinds, "It gets one component back.")
        chassis.lost[kind] -= 1
        margin = f"{sum(chassis.lost.values())} still to repair."
        yield Ruling(text=f"{bot.name} gets back 1 {COMPONENTS[kind]}.", why=why("lab", margin))
        if task.points > 1:
            state.next(task.model_copy(update={"points": task.points - 1}))
    elif not task.points and healable(bot):
        speed = scientist.lost_speed > 0
        if speed and scientist.lost_carry:
            options = [Option("speed", True, "Speed"), Option("carry", False, "Carry")]
            key, title = f"heal {state.round} {bot.seat}", f"Heal {bot.name}'s scientist"
            speed = yield from choose(bot.seat, key, title, options, why("lab"))
        scientist.lost_speed -= speed
        scientist.lost_carry -= not speed
        text = f"{bot.name}'s scientist heals 1 {'Speed' if speed else 'Carry'}."
        yield Ruling(text=text, why=why("lab", f"Speed {scientist.speed}, Carry {scientist.carry}."))
