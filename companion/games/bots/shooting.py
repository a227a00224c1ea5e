"""The battle phase, one shot a step."""

from dataclasses import dataclass

from companion.core.asks import Asking, Option, Roll, Step, call, choose, roll
from companion.core.dice import FUDGE_4, percent, signed
from companion.core.geometry import INCH_MM
from companion.core.rulings import Ruling, Shape, Tone, Why, arrow, wedge
from companion.games.bots.aiming import (
    HALF_ARC_DEG,
    Aim,
    aims_within_error,
    chance,
    muzzle,
    needs,
    range_error_mm,
)
from companion.games.bots.damage import Hit, take_damage, weapon_name, weapons_on
from companion.games.bots.data import FAIR, Side, level_name, why
from companion.games.bots.state import Bot, State


@dataclass(frozen=True)
class Shot:
    firer: Bot
    weapon: int
    target: Bot
    side: Side
    aim: Aim
    outcomes: frozenset[int | None]
    """Each difficulty that the measuring error leaves possible; None stands for no shot."""

    @property
    def legal(self) -> bool:
        return self.outcomes != {None}

    @property
    def chance(self) -> float:
        return chance(self.firer, self.aim.difficulty)

    @property
    def hopeless(self) -> bool:
        return not any(chance(self.firer, level) for level in self.outcomes if level is not None)

    @property
    def damage(self) -> int:
        return self.firer.build.weapons[self.weapon].damage


Volley = tuple[Shot, ...]


def shots_for(state: State, bot: Bot) -> list[Shot]:
    """Every shot of the weapons that have not fired, blocked ones included."""
    shots = []
    for weapon in (index for index in bot.working_weapons if index not in state.fired):
        for target in state.others(bot):
            aims = aims_within_error(state, bot, bot.build.weapons[weapon], target)
            for side in dict.fromkeys(side for aim in aims for side in aim.sides):
                outcomes = frozenset(
                    aim.difficulty if aim.lands_at and side in aim.sides else None for aim in aims
                )
                barred = (bot.build.weapons[weapon].side, target.seat, side) in state.barred
                shots.append(
                    Shot(bot, weapon, target, side, aims[0], frozenset([None]) if barred else outcomes)
                )
    return shots


def _drawing(state: State, shot: Shot, tone: Tone) -> tuple[Shape, ...]:
    weapon = shot.firer.build.weapons[shot.weapon]
    eye = muzzle(shot.firer, weapon)
    reach_mm = shot.firer.radius_mm + weapon.range * INCH_MM
    return (
        wedge(eye.at, reach_mm, eye.heading_deg - HALF_ARC_DEG, eye.heading_deg + HALF_ARC_DEG),
        arrow(
            eye.at, shot.aim.lands_at or shot.target.pose.at, tone, state.table.length(shot.aim.distance_mm)
        ),
    )


def _worth(volley: Volley) -> float:
    """Expected damage, counting for more where there is less between it and the CPU."""
    target, side = volley[0].target, volley[0].side
    cover = target.left(side) + sum(map(target.left, weapons_on(target, side))) / 2
    certain = all(None not in shot.outcomes for shot in volley)
    return sum(shot.chance * shot.damage for shot in volley) * (1 - cover / 40) * (1 if certain else 0.5)


def _options(state: State, shots: list[Shot]) -> list[Option[Volley]]:
    together: dict[tuple[int, Side, bool], list[Shot]] = {}
    for shot in shots:
        together.setdefault((shot.target.seat, shot.side, shot.legal), []).append(shot)
    volleys: list[Volley] = [tuple(group) for group in together.values() if len(group) > 1 and group[0].legal]
    options = []
    for volley in sorted(volleys + [(shot,) for shot in shots], key=_worth, reverse=True):
        first = volley[0]
        weapons = "Both lasers" if len(volley) > 1 else weapon_name(first.firer, first.weapon)
        odds = " and ".join(dict.fromkeys(percent(shot.chance) for shot in volley))
        options.append(
            Option(
                f"{'+'.join(str(shot.weapon) for shot in volley)} {first.target.seat} {first.side}",
                volley,
                f"{first.target.name}'s {first.side}",
                f"{weapons}, {odds if first.legal else first.aim.obstruction or 'ruled out'}",
                _drawing(state, first, "legal" if first.legal else "illegal"),
                first.legal,
            )
        )
    return options


def _sight(shots: list[Shot]) -> Why:
    lines: dict[str, None] = {}
    for shot in sorted(shots, key=lambda shot: shot.aim.distance_mm):
        margin = shot.aim.arc_margin_deg
        found = (
            f"{-margin:.1f}° out of arc"
            if margin < 0
            else shot.aim.obstruction or f"{margin:.1f}° inside the arc"
        )
        side = shot.firer.build.weapons[shot.weapon].side
        lines[f"{shot.target.name}, from the {side}: {found}."] = None
    return why("sight", " ".join(list(lines)[:4]))


def _pick(state: State, bot: Bot, shots: list[Shot]) -> Asking[Volley]:
    hold: Option[Volley] = Option("hold", (), "Hold fire")
    hopeless = all(shot.hopeless for shot in shots)
    options = [hold, *_options(state, shots)] if hopeless else [*_options(state, shots), hold]
    title = f"{bot.name} fires at"
    volley = yield from choose(bot.seat, "target", title, options, _sight(shots), umpire_decides=hopeless)
    if not volley and not (hopeless and state.fired):
        nearest = min(shots, key=lambda shot: (not shot.legal, shot.aim.distance_mm))
        far = f"{state.table.length(nearest.aim.distance_mm)} is too far to hit (0%)"
        text = (
            f"has no shot: {far if nearest.legal else nearest.aim.obstruction or 'ruled out'}"
            if hopeless
            else "holds its fire"
        )
        reason = _range(state, nearest) if hopeless and nearest.legal else _sight(shots)
        shapes = _drawing(state, nearest, "illegal") if hopeless else ()
        yield Ruling(text=f"{bot.name} {text}.", why=reason, shapes=shapes)
    return volley


def battle(state: State, bot: Bot) -> Asking[bool]:
    """Fires one weapon. Returns whether the bot has finished."""
    shots = shots_for(state, bot)
    volley = tuple(shot for shot in shots if shot.legal and (shot.target.seat, shot.side) == state.volley)
    if shots and not volley:
        volley = yield from _pick(state, bot, shots)
    if not volley:
        return True
    shot = volley[0]
    difficulty = yield from _difficulty(state, shot)
    if difficulty is None:
        yield Ruling(text=f"{bot.name} has no shot at {shot.target.name}'s {shot.side}.", why=_sight([shot]))
        state.barred.append((bot.build.weapons[shot.weapon].side, shot.target.seat, shot.side))
        state.volley = None
        return False
    yield from fire(state, shot, difficulty)
    state.fired.append(shot.weapon)
    state.volley = (shot.target.seat, shot.side) if len(volley) > 1 else None
    return set(bot.working_weapons) <= set(state.fired)


def _range(state: State, shot: Shot) -> Why:
    reach = shot.firer.build.weapons[shot.weapon].range
    margin = state.margin(shot.aim.distance_mm, range_error_mm(shot.firer, shot.target), least_in=reach)
    return why("range", f"Its range is {state.table.length(reach * INCH_MM)}. {margin}")


def _difficulty(state: State, shot: Shot) -> Asking[int | None]:
    measured = shot.aim.difficulty
    possible = shot.outcomes if shot.legal else {measured}
    options: list[Option[int | None]] = [
        Option(
            str(n), n, f"A {level_name(FAIR + n)} shot", percent(chance(shot.firer, n)), legal=n in possible
        )
        for n in (measured, measured - 1, measured + 1)
        if n >= 0
    ]
    options.append(Option("none", None, "No shot", legal=None in possible))
    grazing = None in possible
    reason = _sight([shot]) if grazing else _range(state, shot)
    title = f"Can it hit {shot.target.name}'s {shot.side}?" if grazing else "How hard is the shot?"
    detail = "It is on the very edge of an arc or of cover." if grazing else reason.margin
    shapes = _drawing(state, shot, "close")
    key = f"difficulty {shot.weapon} {shot.target.seat}"
    more = {"detail": detail if len(possible) > 1 else "", "shapes": shapes}
    return (yield from call(shot.firer.seat, key, title, options, reason, **more))


def fire(state: State, shot: Shot, difficulty: int) -> Step:
    bot, name = shot.firer, weapon_name(shot.firer, shot.weapon)
    level, needed = level_name(FAIR + difficulty), needs(bot, difficulty)
    distance, shapes = state.table.length(shot.aim.distance_mm), _drawing(state, shot, "legal")
    yield Ruling(text=f"{name} at {distance}: a {level} shot.", why=_range(state, shot), shapes=shapes)
    terms = f"{level_name(bot.accuracy)} Accuracy against {level} needs {signed(needed)}"
    rolled = yield from roll(
        Roll(
            key=f"roll {shot.weapon} {shot.target.seat}",
            seat=bot.seat,
            title=f"{bot.name} rolls to hit",
            why=why("hit", f"{terms}: {round(81 * chance(bot, difficulty))} rolls in 81."),
            shapes=shapes,
            dice=FUDGE_4,
            needs=needed,
        )
    )
    made, reason = rolled.total >= needed, why("hit", f"{terms}. It rolled {rolled}.")
    outcomes = [Option("hit", True, "Hit", legal=made), Option("miss", False, "Miss", legal=not made)]
    hit = yield from call(bot.seat, "hit", "Does it hit?", outcomes, reason, shapes=shapes)
    text = f"{bot.name} rolls {rolled}, needing {signed(needed)}: {'a hit' if hit else 'a miss'}."
    yield Ruling(text=text, why=reason, shapes=_drawing(state, shot, "legal" if hit else "faint"))
    if hit:
        yield from take_damage(state.bots, [Hit(shot.target.seat, shot.side, shot.damage)])
