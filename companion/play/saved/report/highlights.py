"""What a game turned on: the few turns that changed it most, and its luckiest roll."""

from dataclasses import dataclass

from companion.core.log import Answered
from companion.core.rulings import Event
from companion.core.timeline import Timeline, Turn
from companion.core.views import PieceView, View

MOST_POINTS, MOST_LINES = 4, 4
WEIGHTS = {Event.GOAL: 0.3, Event.LAP: 0.25, Event.FINISH: 0.5, Event.CRASH: 0.1, Event.SKID: 0.05}
"""What an event counts for beyond its damage, where 1 is a whole machine."""
LEAD_WEIGHT, OUT_WEIGHT = 0.2, 1.0


@dataclass(frozen=True)
class TurningPoint:
    round: int
    turn: Turn
    headline: str
    lines: list[str]
    weight: float


@dataclass(frozen=True)
class LuckyRoll:
    round: int
    answer: Answered
    chance: float


def _left(piece: PieceView) -> float:
    return 0.0 if piece.out else 1 - piece.life.lost / max(piece.life.boxes, 1)


def _least_hurt(view: View) -> PieceView | None:
    best, *others = sorted(view.pieces, key=_left, reverse=True)
    return best if others and _left(best) > _left(others[0]) else None


def _weigh(timeline: Timeline, turn: Turn) -> TurningPoint:
    before, after = timeline.view(turn.before), timeline.view(turn.after)
    pairs = list(zip(before.pieces, after.pieces, strict=True))
    loss, victim = max(((_left(was) - _left(now), now) for was, now in pairs), key=lambda pair: pair[0])
    told = [note.ruling for _, note in turn.notes if note.ruling.event not in (None, Event.MISS)]
    main = max(told, key=lambda ruling: WEIGHTS.get(ruling.event or Event.DAMAGE, 0), default=None)
    event_weight = WEIGHTS.get(main.event, 0) if main and main.event else 0
    weight = loss + event_weight
    led, leads = _least_hurt(before), _least_hurt(after)
    if fallen := [now.name for was, now in pairs if now.out and not was.out]:
        headline = f"{' and '.join(fallen)} {'are' if len(fallen) > 1 else 'is'} out"
        weight += OUT_WEIGHT
    elif main and event_weight > loss:
        headline = main.text.rstrip(".")
    elif after.leader is not None and after.leader != before.leader and before.round > 1:
        headline = f"{after.pieces[after.leader].name} takes the lead"
        weight += LEAD_WEIGHT + turn.before / timeline.turns[-1].after / 10  # A late one matters more.
    elif led and leads and led.seat != leads.seat:
        headline = f"{leads.name} turns the tables"
        weight += LEAD_WEIGHT
    else:
        headline = f"{victim.name} is down to {_left(victim):.0%}"
    lines = [ruling.text for ruling in told if ruling.text.rstrip(".") != headline]
    return TurningPoint(timeline.round_of(turn), turn, headline, lines[:MOST_LINES], weight)


def turning_points(timeline: Timeline) -> list[TurningPoint]:
    """In the order in which they came."""
    is_race = timeline.view(timeline.turns[-1].after).leader is not None
    eventful = (
        turn for turn in timeline.turns if is_race or any(note.ruling.event for _, note in turn.notes)
    )
    points = [point for turn in eventful if (point := _weigh(timeline, turn)).weight > 0]
    weightiest = sorted(points, key=lambda point: -point.weight)[:MOST_POINTS]
    return sorted(weightiest, key=lambda point: point.turn.before)


def luckiest_roll(timeline: Timeline) -> LuckyRoll | None:
    """The roll that went its thrower's way against the longest odds."""
    good = [
        (answer.fortune.chance, turn, answer)
        for turn in timeline.turns
        for answer in turn.answers
        if answer.fortune and answer.fortune.good and 0 < answer.fortune.chance < 1
    ]
    if not good:
        return None
    chance, turn, answer = min(good, key=lambda each: each[0])
    return LuckyRoll(timeline.round_of(turn), answer, chance)
