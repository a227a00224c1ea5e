"""Putting down a missile or a mine."""

from dataclasses import dataclass

import shapely

from companion.core.asks import Option
from companion.core.plane.geometry import INCH_MM, Pose
from companion.core.plane.sweep import barriers
from companion.core.rulings import Ruling, arc
from companion.games.bots.bot import Bot
from companion.games.bots.data import SIDES
from companion.games.bots.state import State, Token


@dataclass(frozen=True)
class Launch:
    weapon: int
    token: Token


def is_free(state: State, token: Token) -> bool:
    footprint = token.footprint
    if shapely.dwithin(
        barriers(state.table.area, state.table.obstacles), footprint.core_shape, token.radius_mm
    ):
        return False
    things: list[Bot | Token] = [*state.others(), *(t for t in state.live_tokens if t.key != token.key)]
    return all(footprint.gap_to(thing.footprint) >= 0 for thing in things)


def launches(state: State, bot: Bot) -> tuple[list[Option[Launch]], str]:
    """What the bot can put down now, and a word on anything that has no room."""
    options: dict[tuple[str, str], Option[Launch]] = {}
    blocked = ""
    for index in bot.ready_weapons:
        weapon, radius_mm = bot.build.weapons[index], state.house.token_mm / 2
        if index in state.fired or not weapon.launches:
            continue
        clear_mm = bot.extent_mm(weapon.side) + state.house.launch_gap_in * INCH_MM + radius_mm
        token = Token(
            key=-state.launched - 1,
            kind="mine" if weapon.kind == "Mine dropper" else "missile",
            seat=bot.seat,
            name=f"{bot.name}'s {'mine' if weapon.kind == 'Mine dropper' else 'missile'}",
            radius_mm=radius_mm,
            pose=Pose(*bot.pose.turned(SIDES[weapon.side]).moved(clear_mm).at, 0),
            error_mm=bot.error_mm,
        )
        if not is_free(state, token):
            blocked = f"no room for a {token.kind}"
            continue
        label = "Drop a mine" if token.kind == "mine" else "Launch a missile"
        detail = f"{weapon.side.capitalize()} side, {bot.ammo(index)} in stock"
        shapes = [arc(token.pose.at, radius_mm, 0, 360, "faint")]
        options.setdefault(
            (weapon.kind, weapon.side), Option(f"launch {index}", Launch(index, token), label, detail, shapes)
        )
    return list(options.values()), blocked


def launch(state: State, bot: Bot, chosen: Launch) -> Ruling:
    bot.spend(chosen.weapon)
    state.launched += 1
    state.tokens.append(chosen.token)
    what = "drops a mine" if chosen.token.kind == "mine" else "launches a missile"
    return Ruling(text=f"{bot.name} {what}, and has {bot.ammo(chosen.weapon)} left.", why=state.why("launch"))
