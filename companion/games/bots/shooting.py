"""The battle phase, one weapon a step."""

from collections.abc import Sequence
from typing import Any

from companion.core.asks import Asking, Option, Roll, Step, call, choose, roll
from companion.core.dice import FUDGE_4, percent, signed
from companion.core.rulings import Event, Ruling
from companion.games.bots.aiming import chance, least_difficulty, needs
from companion.games.bots.bot import Bot
from companion.games.bots.damage import Hit, take_damage, weapon_name
from companion.games.bots.data import FAIR, level_name
from companion.games.bots.launching import Launch, launch, launches
from companion.games.bots.state import State
from companion.games.bots.targets import Shot, Volley, drawing, shot_options, shots_for, why_range, why_sight


def _pick(state: State, bot: Bot, shots: list[Shot]) -> Asking[Volley | Launch]:
    """Next takes the best shot. It never spends a missile or a mine."""
    drops, blocked = launches(state, bot)
    hopeless, hold = all(shot.hopeless for shot in shots), Option[Volley]("hold", (), "Hold fire")
    chosen: Volley | Launch = ()
    if shots or drops:
        aimed = shot_options(state, shots)
        options: Sequence[Option[Any]] = (
            [hold, *drops, *aimed] if hopeless else [*aimed[:1], *drops, *aimed[1:], hold]
        )
        chosen = yield from choose(
            bot.seat,
            "target",
            f"{bot.name} fires{'' if drops else ' at'}",
            options,
            why_sight(state, shots) if shots else state.why("launch"),
            umpire_decides=hopeless and not drops,
            obvious=not drops and len({shot.mark for shot in shots if not shot.hopeless}) == 1,
        )
    if chosen or (hopeless and state.fired and not blocked):
        return chosen
    if drops or not hopeless:
        yield Ruling(text=f"{bot.name} holds its fire.", why=why_sight(state, shots))
    elif blocked:
        yield Ruling(text=f"{bot.name} has {blocked}.", why=state.why("launch"))
    elif shots:
        yield _no_shot(
            state, min(shots, key=lambda shot: (shot.friendly, not shot.legal, shot.aim.distance_mm)), shots
        )
    return chosen


def _no_shot(state: State, nearest: Shot, shots: list[Shot]) -> Ruling:
    cause = nearest.obstruction
    if nearest.legal:
        far = f"{state.table.length(nearest.aim.distance_mm)} is too far to hit (0%)"
        cause = "there is nothing there to glue" if nearest.chance else far
    reason = (
        why_range(state, nearest) if nearest.legal or nearest.aim.beyond_optics else why_sight(state, shots)
    )
    return Ruling(
        text=f"{nearest.firer.name} has no shot: {cause}.",
        why=reason,
        shapes=drawing(state, nearest, "illegal"),
    )


def battle(state: State, bot: Bot) -> Asking[bool]:
    """Fires one weapon. Returns whether the bot has finished."""
    shots = shots_for(state, bot)
    volley: Volley | Launch = tuple(
        shot for shot in shots if not shot.hopeless and (shot.target.key, shot.side) == state.volley
    )
    volley = volley or (yield from _pick(state, bot, shots))
    if isinstance(volley, Launch):
        yield launch(state, bot, volley)
        state.fired.append(volley.weapon)
    elif volley:
        shot = volley[0]
        difficulty = yield from _difficulty(state, shot)
        if difficulty is None:
            yield Ruling(text=f"{bot.name} has no shot at {shot.mark}.", why=why_sight(state, [shot]))
            if shot.at_optics_limit:
                state.too_far.append((shot.weapon, shot.target.key))
            else:
                state.barred.append((shot.gun.side, shot.target.key, shot.side))
            state.volley = None
            return False
        yield from fire(state, shot, difficulty)
        bot.spend(shot.weapon)
        state.fired.append(shot.weapon)
        state.volley = (shot.target.key, shot.side) if len(volley) > 1 else None
    return not volley or set(bot.ready_weapons) <= set(state.fired)


def _difficulty(state: State, shot: Shot) -> Asking[int | None]:
    measured = shot.aim.difficulty
    possible = shot.outcomes if shot.legal else {measured}
    options: list[Option[int | None]] = [
        Option(
            str(n), n, f"A {level_name(FAIR + n)} shot", percent(chance(shot.firer, n)), legal=n in possible
        )
        for n in (measured, measured - 1, measured + 1)
        if n >= least_difficulty(shot.target)
    ]
    options.append(Option("none", None, "No shot", legal=None in possible))
    grazing = None in possible
    reason = why_sight(state, [shot]) if grazing and not shot.at_optics_limit else why_range(state, shot)
    title = f"Can it hit {shot.mark}?" if grazing else "How hard is the shot?"
    detail = "It is on the very edge of an arc, its reach or cover." if grazing else reason.margin
    key = f"difficulty {shot.weapon} {shot.target.key}"
    detail = detail if len(possible) > 1 else ""
    shapes = drawing(state, shot, "close")
    return (yield from call(shot.firer.seat, key, title, options, reason, detail=detail, shapes=shapes))


def fire(state: State, shot: Shot, difficulty: int) -> Step:
    bot, name = shot.firer, weapon_name(shot.firer, shot.weapon)
    level, needed = level_name(FAIR + difficulty), needs(bot, difficulty)
    distance, shapes = state.table.length(shot.aim.distance_mm), drawing(state, shot, "legal")
    text = f"{name} at {distance}: a {level} shot."
    yield Ruling(text=text, why=why_range(state, shot), shapes=shapes, spoken=f"Range {distance}.")
    terms = f"{level_name(bot.accuracy)} Accuracy against {level} needs {signed(needed)}"
    rolled = yield from roll(
        Roll(
            key=f"roll {shot.weapon} {shot.target.key}",
            seat=bot.seat,
            title=f"{bot.name} rolls to hit",
            why=state.why("hit", f"{terms}: {round(81 * chance(bot, difficulty))} rolls in 81."),
            shapes=shapes,
            dice=FUDGE_4,
            needs=needed,
        )
    )
    made, reason = rolled.total >= needed, state.why("hit", f"{terms}. It rolled {rolled}.")
    outcomes = [Option("hit", True, "Hit", legal=made), Option("miss", False, "Miss", legal=not made)]
    hit = yield from call(bot.seat, "hit", "Does it hit?", outcomes, reason, shapes=shapes)
    text = f"{bot.name} rolls {rolled}, needing {signed(needed)}: {'a hit' if hit else 'a miss'}."
    yield Ruling(
        text=text,
        why=reason,
        shapes=drawing(state, shot, "legal" if hit else "faint"),
        event=Event.HIT if hit else Event.MISS,
        spoken=f"{rolled}. {'A hit!' if hit else 'A miss.'}",
    )
    if hit:
        yield from _land(state, shot)


def _land(state: State, shot: Shot) -> Step:
    target, side, kind = shot.target, shot.side, shot.gun.kind
    if not isinstance(target, Bot):
        state.remove(target)
        yield Ruling(text=f"{target.name} is shot down. Take it away.", why=state.why("missile"))
    elif kind == "Glue gun":
        stuck = [
            n
            for n, weapon in enumerate(target.build.weapons)
            if weapon.side == side and n not in target.glued
        ]
        target.glued += stuck
        names = " and ".join(weapon_name(target, index) for index in stuck)
        yield Ruling(
            text=f"Glue clogs {target.name}'s {names}." if stuck else "The glue clogs nothing.",
            why=state.why("glue"),
        )
    else:
        yield from take_damage(
            state, [Hit(target.seat, side, shot.gun.points, "shock" if kind == "Electroshock" else "weapon")]
        )
        if kind == "Flamethrower" and target.alive and side not in target.fires:
            target.fires.append(side)
            yield Ruling(text=f"{target.name}'s {side} is on fire.", why=state.why("fire"))
