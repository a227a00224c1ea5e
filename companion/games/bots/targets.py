"""The shots that a bot has, best first."""

from dataclasses import dataclass

from companion.core.asks import Option
from companion.core.dice import percent
from companion.core.plane.geometry import INCH_MM
from companion.core.rulings import Shape, Tone, Why, arrow, wedge
from companion.core.teams import allied
from companion.games.bots.aiming import Aim, Target, aims_within_error, chance, muzzle, range_error_mm
from companion.games.bots.bot import Bot
from companion.games.bots.damage import weapon_name, weapons_on
from companion.games.bots.data import Side, Weapon
from companion.games.bots.state import State

FIRE_WORTH, SHOCK_WORTH, GLUE_WORTH, MISSILE_WORTH = 6.0, 3.0, 7.0, 5.0
"""In points of plain damage, for putting the choices in order."""


@dataclass(frozen=True)
class Shot:
    firer: Bot
    weapon: int
    target: Target
    side: Side
    aim: Aim
    outcomes: frozenset[int | None]
    """Each difficulty that the measuring error leaves possible; None stands for no shot."""
    friendly: bool = False
    at_optics_limit: bool = False

    @property
    def legal(self) -> bool:
        return self.outcomes != {None} and not self.friendly

    @property
    def chance(self) -> float:
        return chance(self.firer, self.aim.difficulty)

    @property
    def gun(self) -> Weapon:
        return self.firer.build.weapons[self.weapon]

    @property
    def worth(self) -> float:
        return harm(self.gun, self.target, self.side)

    @property
    def hopeless(self) -> bool:
        possible = any(chance(self.firer, level) for level in self.outcomes if level is not None)
        return not (self.legal and possible and self.worth)

    @property
    def mark(self) -> str:
        return f"{self.target.name}'s {self.side}" if isinstance(self.target, Bot) else self.target.name

    @property
    def obstruction(self) -> str:
        return self.aim.obstruction or ("on its own side" if self.friendly else "ruled out")


Volley = tuple[Shot, ...]


def harm(weapon: Weapon, target: Target, side: Side) -> float:
    if not isinstance(target, Bot):
        return MISSILE_WORTH
    if weapon.kind == "Glue gun":
        return GLUE_WORTH * sum(target.build.weapons[index].side == side for index in target.ready_weapons)
    if weapon.kind == "Flamethrower" and side not in target.fires:
        return FIRE_WORTH
    return SHOCK_WORTH if weapon.kind == "Electroshock" else weapon.points


def shots_for(state: State, bot: Bot) -> list[Shot]:
    """Every shot of the weapons that have not fired, blocked ones included."""
    shots = []
    for index in bot.ready_weapons:
        weapon = bot.build.weapons[index]
        if index in state.fired or weapon.launches:
            continue
        targets: list[Target] = [*state.others(bot), *(state.missiles if weapon.points else ())]
        for target in targets:
            aims = aims_within_error(state, bot, index, target)
            friendly = allied(bot, state.bots[target.seat])
            for side in dict.fromkeys(side for aim in aims for side in aim.sides):
                outcomes = frozenset(
                    aim.difficulty if aim.lands_at and side in aim.sides else None for aim in aims
                )
                if (weapon.side, target.key, side) in state.barred or (index, target.key) in state.too_far:
                    outcomes = frozenset([None])
                shots.append(
                    Shot(
                        bot,
                        index,
                        target,
                        side,
                        aims[0],
                        outcomes,
                        friendly,
                        any(aim.beyond_optics for aim in aims),
                    )
                )
    return shots


def drawing(state: State, shot: Shot, tone: Tone) -> tuple[Shape, ...]:
    eye, half_arc = muzzle(shot.firer, shot.weapon), shot.firer.half_arc_deg(shot.gun.side)
    reach_mm = shot.firer.extent_mm(shot.gun.side) + shot.firer.build.range_in(shot.weapon) * INCH_MM
    return (
        wedge(eye.at, reach_mm, eye.heading_deg - half_arc, eye.heading_deg + half_arc),
        arrow(
            eye.at, shot.aim.lands_at or shot.target.pose.at, tone, state.table.length(shot.aim.distance_mm)
        ),
    )


def _worth(volley: Volley) -> float:
    """Expected damage, counting for more where there is less between it and the CPU."""
    target, side = volley[0].target, volley[0].side
    cover = (
        target.left(side) + sum(map(target.left, weapons_on(target, side))) / 2
        if isinstance(target, Bot)
        else 0
    )
    certain = all(None not in shot.outcomes for shot in volley)
    return sum(shot.chance * shot.worth for shot in volley) * (1 - cover / 40) * (1 if certain else 0.5)


def shot_options(state: State, shots: list[Shot]) -> list[Option[Volley]]:
    together: dict[tuple[int, Side], list[Shot]] = {}
    for shot in (shot for shot in shots if not shot.hopeless):
        together.setdefault((shot.target.key, shot.side), []).append(shot)
    volleys: list[Volley] = [tuple(group) for group in together.values() if len(group) > 1]
    options = []
    for volley in sorted(volleys + [(shot,) for shot in shots], key=_worth, reverse=True):
        first = volley[0]
        both = "Both lasers" if all(shot.gun.kind == "Laser" for shot in volley) else "Both weapons"
        weapons = both if len(volley) > 1 else weapon_name(first.firer, first.weapon)
        odds = " and ".join(dict.fromkeys(percent(shot.chance) for shot in volley))
        options.append(
            Option(
                f"{'+'.join(str(shot.weapon) for shot in volley)} {first.target.key} {first.side}",
                volley,
                first.mark,
                f"{weapons}, {odds if first.legal else first.obstruction}",
                drawing(state, first, "legal" if first.legal else "illegal"),
                not first.hopeless,
            )
        )
    return options


def why_sight(state: State, shots: list[Shot]) -> Why:
    lines: dict[str, None] = {}
    for shot in sorted(shots, key=lambda shot: shot.aim.distance_mm):
        margin = shot.aim.arc_margin_deg
        found = (
            f"{-margin:.1f}° out of arc"
            if margin < 0
            else shot.aim.obstruction or f"{margin:.1f}° inside the arc"
        )
        lines[f"{shot.target.name}, from the {shot.gun.side}: {found}."] = None
    return state.why("sight", " ".join(list(lines)[:4]))


def why_range(state: State, shot: Shot) -> Why:
    reach = shot.firer.build.range_in(shot.weapon)
    margin = state.margin(shot.aim.distance_mm, range_error_mm(shot.firer, shot.target), least_in=reach)
    rule = "optics" if shot.aim.beyond_optics or shot.at_optics_limit else "range"
    return state.why(
        rule if isinstance(shot.target, Bot) else "missile",
        f"Its range is {state.table.length(reach * INCH_MM)}. {margin}",
    )
