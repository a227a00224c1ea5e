"""Crossing off boxes, from the outside in."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.core.asks import Asking, Option, Step, choose
from companion.core.rulings import Ruling
from companion.games.bots.data import Side, why
from companion.games.bots.state import Bot

COMPONENTS = {"front": ["steering"], "rear": ["engine"]}


@dataclass(frozen=True)
class Hit:
    seat: int
    side: Side
    points: int


def track_name(bot: Bot, track: str) -> str:
    if track.startswith("weapon"):
        return weapon_name(bot, int(track.removeprefix("weapon")))
    return {"cpu": "CPU", "steering": "Steering", "engine": "Engine"}.get(
        track, f"{track.capitalize()} armour"
    )


def weapon_name(bot: Bot, index: int) -> str:
    sides = [weapon.side for weapon in bot.build.weapons]
    return f"Laser {'AB'[index]}" if sides.count(sides[index]) > 1 else f"{sides[index].capitalize()} laser"


def weapons_on(bot: Bot, side: Side) -> list[str]:
    """The working weapons' tracks on one side, the more damaged first."""
    tracks = [f"weapon{index}" for index in bot.working_weapons if bot.build.weapons[index].side == side]
    return sorted(tracks, key=bot.left)


def cross_off(bot: Bot, side: Side, points: int, weapons: Sequence[str]) -> dict[str, int]:
    """Applies damage, and returns what each track took."""
    taken = {}
    for track in (side, *weapons, *COMPONENTS.get(side, []), "cpu"):
        if share := min(points, bot.left(track)):
            taken[track] = share
            bot.lost[track] += share
            points -= share
    return taken


def _weapon_order(bot: Bot, hit: Hit, key: str) -> Asking[list[str]]:
    tracks = weapons_on(bot, hit.side)
    through = hit.points - bot.left(hit.side)
    if len(tracks) < 2 or not 0 < through < sum(map(bot.left, tracks)):
        return tracks
    options = [
        Option(order[0], order, track_name(bot, order[0]), f"{bot.left(order[0])} boxes left")
        for order in (tracks, tracks[::-1])
    ]
    detail = f"{through} damage gets through the armour."
    return (
        yield from choose(
            bot.seat, key, f"{bot.name}: which laser takes it?", options, why("damage"), detail=detail
        )
    )


def take_damage(bots: Sequence[Bot], hits: Sequence[Hit]) -> Step:
    """Deals several hits together: a bot destroyed by one still deals and takes the rest."""
    drafts = {hit.seat: bots[hit.seat].model_copy(deep=True) for hit in hits}
    rulings = []
    for number, hit in enumerate(hits):
        bot = drafts[hit.seat]
        weapons = yield from _weapon_order(bot, hit, f"absorb {number} {hit.seat} {hit.side}")
        if taken := cross_off(bot, hit.side, hit.points, weapons):
            rulings.append(_report(bot, hit, taken))
    for seat, draft in drafts.items():
        bots[seat].lost = draft.lost
    yield from rulings


def _report(bot: Bot, hit: Hit, taken: dict[str, int]) -> Ruling:
    parts = [
        f"{points} to {'armour' if track == hit.side else track_name(bot, track)}"
        + (" (wrecked)" if track.startswith("weapon") and not bot.left(track) else "")
        for track, points in taken.items()
    ]
    text = f"{bot.name}'s {hit.side} takes {hit.points}: {', '.join(parts)}."
    if not bot.alive:
        text = f"{bot.name}'s {hit.side} takes {hit.points}. Destroyed: take it off the table."
    left = ", ".join(f"{track_name(bot, track)} {bot.left(track)}" for track in taken)
    return Ruling(text=text, why=why("damage", f"Boxes left: {left}."))
