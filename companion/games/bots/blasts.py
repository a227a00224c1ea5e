"""Mines and missiles that a bot drives, turns or is shoved onto."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import shapely

from companion.core.asks import Asking, Option, call
from companion.core.plane.geometry import EPSILON, Pose, bearing_deg, step
from companion.core.rulings import Event, Outlook, Ruling, arc
from companion.games.bots.bot import Bot
from companion.games.bots.damage import Hit
from companion.games.bots.data import Side
from companion.games.bots.state import State, Token

NEAR_MM = 3.0
SWING_STEP_DEG = 2.0


@dataclass(frozen=True)
class Blast:
    token: Token
    bot: Bot
    sides: list[Side]
    """The one that touches, and another if it is a near thing."""
    gap_mm: float
    """At their nearest. If it is not negative, this is a near miss."""

    @property
    def goes_off(self) -> bool:
        return self.gap_mm < -EPSILON

    def is_close(self, error_mm: float) -> bool:
        """Whether the camera cannot say if they touch."""
        return abs(self.gap_mm) < math.hypot(error_mm, self.token.error_mm)

    @property
    def hit(self) -> Hit:
        return Hit(self.bot.seat, self.sides[0], self.token.profile.damage, "weapon")


def blasts_along(state: State, ends: Mapping[int, Pose], mover: Bot) -> list[Blast]:
    """Each token goes to the first bot to reach it, as all slide straight to their ends and stop together."""
    blasts = []
    for token in state.live_tokens:
        found = []
        for seat, end in ends.items():
            bot = mover if seat == mover.seat else state.bots[seat]
            if blast := _slid_onto(bot, end, token):
                found.append(blast)
        if found:
            blasts.append(max(found, key=lambda pair: (pair[1].goes_off, pair[0]))[1])
    return blasts


def _slid_onto(bot: Bot, end: Pose, token: Token) -> tuple[float, Blast] | None:
    """With the distance that the bot still has to go."""
    length_mm, towards = math.dist(bot.pose.at, end.at), bearing_deg(bot.pose.at, end.at)
    ahead, aside = Pose(*bot.pose.at, towards).offset_of(token.pose.at)
    near_mm = bot.reach_mm + token.radius_mm + NEAR_MM
    if length_mm < EPSILON or abs(aside) > near_mm or not -near_mm < ahead < length_mm + near_mm:
        return None
    swept = shapely.convex_hull(shapely.multipoints([*bot.footprint.core, *bot.at(end).footprint.core]))
    gap_mm = float(shapely.distance(swept, shapely.points(token.pose.at))) - bot.radius_mm - token.radius_mm
    meeting = bot.footprint.meets(towards, token.footprint.grown(max(gap_mm + 0.01, 0)))
    if gap_mm > NEAR_MM or meeting.travel_mm > length_mm + 1:
        return None
    sides = _sides(bot, token, bearing_deg(step(bot.pose.at, towards, meeting.travel_mm), meeting.at))
    return length_mm - meeting.travel_mm, Blast(token, bot, sides, gap_mm)


def _sides(bot: Bot, token: Token, touch_deg: float) -> list[Side]:
    doubt_mm = math.hypot(bot.error_mm, token.error_mm)
    return bot.sides_towards(
        touch_deg, bot.error_deg + math.degrees(doubt_mm / (bot.reach_mm + token.radius_mm))
    )


def blasts_round(state: State, bot: Bot, by_deg: float, end: Pose) -> list[Blast]:
    """A rectangle's corners swing out as it turns."""
    blasts, parts = [], math.ceil(abs(by_deg) / SWING_STEP_DEG)
    for token in state.live_tokens if bot.corners and parts else ():
        if math.dist(end.at, token.pose.at) > bot.reach_mm + token.radius_mm + NEAR_MM:
            continue
        swing = [bot.at(end.turned(by_deg * (part / parts - 1))) for part in range(1, parts + 1)]
        gaps = [(turned.footprint.gap_to(token.footprint), turned) for turned in swing]
        gap_mm, turned = min(gaps, key=lambda pair: pair[0])
        turned = next((turned for gap, turned in gaps if gap < 0), turned)
        (x, y), _ = shapely.get_coordinates(
            shapely.shortest_line(turned.footprint.core_shape, token.footprint.core_shape)
        )
        touch = step((x, y), bearing_deg((x, y), token.pose.at), bot.radius_mm)
        if gap_mm <= NEAR_MM:
            blasts.append(Blast(token, bot, _sides(turned, token, bearing_deg(end.at, touch)), gap_mm))
    return blasts


def warning(blasts: Sequence[Blast]) -> str:
    """For the screen, before the move is confirmed."""
    kinds = [blast.token.kind for blast in blasts if blast.goes_off]
    counts = [
        f"{n} {kind}s" if (n := kinds.count(kind)) > 1 else f"a {kind}" for kind in dict.fromkeys(kinds)
    ]
    return f"Sets off {' and '.join(counts)}!" if kinds else ""


def blast_outlook(blasts: Sequence[Blast], error_mm: float) -> Outlook:
    if any(blast.goes_off for blast in blasts):
        return Outlook.BAD
    return Outlook.OPEN if any(blast.is_close(error_mm) for blast in blasts) else Outlook.CLEAR


def rule_on_blasts(state: State, seat: int, blasts: Sequence[Blast], error_mm: float) -> Asking[list[Blast]]:
    """Returns those that go off."""
    certain = []
    for blast in blasts:
        bot, token = blast.bot, blast.token
        close = blast.is_close(error_mm)
        if not (close or blast.goes_off):
            continue
        options = [Option("on", True, "It goes off"), Option("off", False, "They do not touch", legal=close)]
        how = f"{abs(blast.gap_mm):.1f} mm {'over' if blast.goes_off else 'clear of'} it"
        reason = state.why(token.kind, f"{bot.name} passes {how}, give or take {error_mm:.1f} mm.")
        shapes = (arc(token.pose.at, token.radius_mm + 3, 0, 360, "illegal"),)
        title = f"Does {bot.name} touch the {token.kind}?"
        ordered = options if blast.goes_off else options[::-1]
        if (yield from call(seat, f"blast {token.key}", title, ordered, reason, shapes=shapes)):
            sides = [Option(side, side, side.capitalize()) for side in blast.sides]
            title = f"Which side of {bot.name} touches it?"
            if len(sides) > 1:
                side = yield from call(seat, f"blast {token.key} side", title, sides, reason, shapes=shapes)
                blast = replace(blast, sides=[side])
            text = f"{bot.name} sets off a {token.kind}. Take it away."
            yield Ruling(text=text, why=reason, shapes=shapes, event=Event.EXPLOSION)
            certain.append(blast)
    return certain
