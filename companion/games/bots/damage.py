"""Crossing off boxes, from the outside in."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from companion.core.asks import Asking, Option, Step, choose
from companion.core.rulings import Ruling
from companion.games.bots.bot import Bot
from companion.games.bots.data import Side
from companion.games.bots.faults import strikes
from companion.games.bots.state import State

COMPONENTS = {"front": ["steering"], "rear": ["engine"]}


@dataclass(frozen=True)
class Hit:
    seat: int
    side: Side
    points: int
    cause: Literal["knock", "weapon", "shock", "fatal"] = "knock"
    """A knock is a ram, a crash or burning, none of which Flammable Armour doubles."""


def track_name(bot: Bot, track: str) -> str:
    if track.startswith("weapon"):
        return weapon_name(bot, int(track.removeprefix("weapon")))
    return {"cpu": "CPU", "steering": "Steering", "engine": "Engine"}.get(
        track, f"{track.capitalize()} armour"
    )


def has_twin(bot: Bot, index: int) -> bool:
    """Whether another weapon of the same kind is on the same side."""
    mounts = [(weapon.side, weapon.kind) for weapon in bot.build.weapons]
    return mounts.count(mounts[index]) > 1


def weapon_name(bot: Bot, index: int) -> str:
    weapon = bot.build.weapons[index]
    if has_twin(bot, index):
        return f"{weapon.profile.short} {'AB'[index]}"
    return f"{weapon.side.capitalize()} {weapon.profile.short.lower()}"


def weapons_on(bot: Bot, side: Side) -> list[str]:
    """The working weapons' tracks on one side, the more damaged first."""
    tracks = [f"weapon{index}" for index in bot.working_weapons if bot.build.weapons[index].side == side]
    return sorted(tracks, key=bot.left)


def _inside(side: Side) -> list[str]:
    return [*COMPONENTS.get(side, []), "cpu"]


def _fill(bot: Bot, tracks: Sequence[str], points: int) -> Counter[str]:
    taken = Counter[str]()
    for track in tracks:
        if share := min(points, bot.left(track)):
            taken[track] = share
            bot.lost[track] += share
            points -= share
    return taken


def cross_off(bot: Bot, side: Side, points: int, weapons: Sequence[str]) -> Counter[str]:
    """Applies damage, and returns what each track took."""
    return _fill(bot, (side, *weapons, *_inside(side)), points)


def _condition(bot: Bot, track: str) -> tuple[object, ...]:
    """All that could make its owner rather lose one weapon than another on the same side."""
    index = int(track.removeprefix("weapon"))
    weapon, boxes = bot.build.weapons[index], bot.left(track)
    return weapon.kind, weapon.points, bot.build.range_in(index), bot.ammo(index), index in bot.glued, boxes


def _weapon_order(state: State, bot: Bot, side: Side, points: int, key: str) -> Asking[list[str]]:
    tracks = weapons_on(bot, side)
    through = points - bot.left(side)
    if len(tracks) < 2 or not 0 < through < sum(map(bot.left, tracks)):
        return tracks
    options = [
        Option(order[0], order, track_name(bot, order[0]), f"{bot.left(order[0])} boxes left")
        for order in (tracks, tracks[::-1])
    ]
    title, detail = f"{bot.name}: which weapon takes it?", f"{through} damage gets through the armour."
    twins = len({_condition(bot, track) for track in tracks}) == 1
    return (
        yield from choose(
            bot.seat, key, title, options, state.why("damage"), detail=detail, umpire_decides=twins
        )
    )


def take_damage(state: State, hits: Sequence[Hit]) -> Step:
    """Deals several hits together: a bot destroyed by one still deals and takes the rest."""
    drafts = {hit.seat: state.bots[hit.seat].model_copy(deep=True) for hit in hits}
    rulings = []
    for number, hit in enumerate(hits):
        bot, points, key = drafts[hit.seat], hit.points, f"{number} {hit.seat} {hit.side}"
        if not bot.alive:
            continue
        if hit.cause == "fatal":
            _fill(bot, ["cpu"], bot.left("cpu"))
            text = f"{bot.name} is destroyed: take it off the table."
            rulings.append(Ruling(text=text, why=state.why("crash"), spoken=f"{bot.name} is destroyed!"))
            continue
        if hit.cause != "knock" and (yield from strikes(state, bot, "Flammable Armour", key)):
            points *= 2
        outer = points // 2 if hit.cause == "shock" else points
        weapons = yield from _weapon_order(state, bot, hit.side, outer, f"absorb {key}")
        if taken := cross_off(bot, hit.side, outer, weapons) + _fill(bot, _inside(hit.side), points - outer):
            rulings.append(_report(state, bot, hit, points, taken))
    for seat, draft in drafts.items():
        state.bots[seat].lost = draft.lost
    if rulings:
        state.harmed_round = state.round
    yield from rulings


def _report(state: State, bot: Bot, hit: Hit, points: int, taken: Counter[str]) -> Ruling:
    parts = [
        f"{share} to {'armour' if track == hit.side else track_name(bot, track)}"
        + (" (wrecked)" if track.startswith("weapon") and not bot.left(track) else "")
        for track, share in taken.items()
    ]
    text = f"{bot.name}'s {hit.side} takes {points}: {', '.join(parts)}."
    if not bot.alive:
        text = f"{bot.name}'s {hit.side} takes {points}. Destroyed: take it off the table."
    left = ", ".join(f"{track_name(bot, track)} {bot.left(track)}" for track in taken)
    reason = state.why("shock" if hit.cause == "shock" else "damage", f"Boxes left: {left}.")
    spoken = f"{bot.name} takes {points}." if bot.alive else f"{bot.name} is destroyed!"
    return Ruling(text=text, why=reason, spoken=spoken)
