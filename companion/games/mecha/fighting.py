"""One weapon's shot."""

from companion.core.asks import Asking, Option, Roll, Step, call, choose, roll
from companion.core.dice import plain
from companion.core.rulings import Event, Ruling
from companion.games.mecha.chassis import Cover, aim_bonus, breaks_armour
from companion.games.mecha.data import why
from companion.games.mecha.goods import shake
from companion.games.mecha.harm import strike, wound
from companion.games.mecha.sensing import can_hit, enemies, exposed, nearest_first
from companion.games.mecha.state import Bot, State, Target, Task


def _option(state: State, bot: Bot, target: Target, legal: bool) -> Option[Target | None]:
    cell = state.where(target)
    shapes = [state.board.trail([bot.at, cell], "legal" if legal else "illegal")]
    return Option(target.key, target, state.name(target), f"Range {bot.at.distance(cell)}", shapes, legal)


def _obstacle(state: State, bot: Bot, cover: Cover, target: Target) -> str:
    cell = state.where(target)
    if bot.at.distance(cell) > cover.reach:
        return "out of range"
    return "screened" if cover.holds(bot.at, bot.facing, cell) else "out of arc"


def _aim(state: State, bot: Bot, mount: str) -> Asking[Target | None]:
    cover, key = bot.chassis.weapons[mount], f"fire {state.round} {bot.seat} {mount}"
    weapon = f"{bot.name}'s weapon {mount.upper()}" if len(bot.chassis.weapons) > 1 else bot.name
    everyone = nearest_first(state, bot, (t for t in enemies(state, bot) if exposed(state, t) == t))
    if bot.controlled and bot.playing and bot.in_touch(bot.scientist.at):
        open_to = [target for target in everyone if can_hit(state, bot, cover, state.where(target))]
        if not open_to:
            return None
        options = [_option(state, bot, target, target in open_to) for target in everyone]
        options.append(Option("hold", None, "Hold fire"))
        # A shot always hits and costs nothing, so in a duel there is no reason to hold it.
        obvious = len(open_to) == 1 and len(state.others(bot)) == 1
        title = f"{weapon} fires at"
        return (yield from choose(bot.seat, key, title, options, why("control"), umpire_decides=obvious))
    if bot.program is None:
        return None
    killer = bot.program.attack == "killer"
    wanted = [exposed(state, t) for t in bot.contacts if t.scientist == killer and state.present(t)]
    if not (wanted := nearest_first(state, bot, wanted)):
        return None
    picked = next((target for target in wanted if can_hit(state, bot, cover, state.where(target))), None)
    options = [_option(state, bot, target, target == picked) for target in everyone]
    options.append(Option("hold", None, "No shot", legal=picked is None))
    target = yield from call(bot.seat, key, f"{weapon} fires at", options, why("firing"))
    if target is None:
        reason = "the players say so" if picked else f"it is {_obstacle(state, bot, cover, wanted[0])}"
        cell = state.where(wanted[0])
        yield Ruling(
            text=f"{weapon} has no shot at {state.name(wanted[0])}: {reason}.",
            why=why("firing", f"Range {bot.at.distance(cell)} of {cover.reach}, arc {cover.arc_deg}°."),
            shapes=(state.board.trail([bot.at, cell], "illegal"),),
        )
    return target


def fire(state: State, bot: Bot, task: Task) -> Step:
    if task.weapon not in bot.chassis.weapons or not (target := (yield from _aim(state, bot, task.weapon))):
        return
    victim, cell, damage = state.bots[target.seat], state.where(target), bot.chassis.damage(task.weapon)
    distance, bot.last_target = bot.at.distance(cell), target
    margin, shapes = f"Range {distance}, damage {damage}.", (state.board.trail([bot.at, cell], "legal"),)
    if target.scientist:
        text = f"{bot.name} hits {state.name(target)}."
        yield Ruling(text=text, why=why("firing", margin), shapes=shapes, event=Event.HIT)
        yield from wound(state, victim, damage)
        return
    aim, armour = aim_bonus(bot.chassis.working("accuracy"), distance), victim.chassis.left("protection")
    protection = max(armour - aim * state.house.aim_beats_armour, 0)
    resistance = victim.chassis.left("resistance")
    past = max(damage - protection, 0)
    if protection < armour:
        margin += f" House rule: Protection {armour} counts as {protection} against aim {aim}."
    elif armour:
        margin += f" Protection {armour}."
    text = f"{bot.name} hits {victim.name}" + (f" for {past}." if past else ", but its Protection holds.")
    yield Ruling(text=text, why=why("firing", margin), shapes=shapes, event=Event.HIT)
    if past and state.house.armour_struck_on and not breaks_armour(damage, protection, resistance):
        needs = state.house.armour_struck_on
        ask = Roll(
            key=f"armour {state.round} {bot.seat}",
            seat=victim.seat,
            title=f"{victim.name}'s armour",
            detail=f"It stops the hit on {needs} or more.",
            why=why("armour", f"{past} left against Resistance {resistance}."),
            dice=plain(6, 1),
            needs=needs,
        )
        rolled = yield from roll(ask)
        past = 0 if ask.made_by(rolled.total) else past
        text = f"The shot {'misses' if past else 'glances off'} {victim.name}'s armour."
        yield Ruling(text=text, why=why("armour", f"Rolled {rolled}, needing {needs}. {ask.why.margin}"))
    yield from shake(state, victim) if past else ()
    strike(state, victim, past)
