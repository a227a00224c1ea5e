"""The large card that tells the table of a hit, a miss, a ram, a skid, an explosion or a lap."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from companion.core.asks import Answer, Roll
from companion.core.dice import Pool, face_name
from companion.core.log import Checkpoint, Entry, Noted
from companion.core.plane.geometry import Point
from companion.core.rulings import Event, Ruling
from companion.core.views import View

SHOWN_S = 4.0
"""A card stays for at least this long, and then until play moves on."""
HEADLINES = {Event.EXPLOSION: "BOOM"}
SUCCESS, FAILURE = "\N{BLACK STAR}", "\N{MIDDLE DOT}"


@dataclass(frozen=True)
class Loss:
    """The boxes that were just crossed off one row of a sheet."""

    name: str
    label: str
    boxes: int
    before: int
    after: int


@dataclass(frozen=True)
class ResultCard:
    number: int
    """Tells one card from the next, while boxes are added to it."""
    event: Event
    headline: str
    text: str
    dice: tuple[str, ...] = ()
    needed: str = ""
    losses: tuple[Loss, ...] = ()
    knocked_out: tuple[str, ...] = ()
    shot: tuple[Point, Point] | None = None


def _losses(before: View, after: View) -> Iterator[Loss]:
    for was, piece in zip(before.pieces, after.pieces, strict=True):
        lost = {track.field: track.lost for track in was.sheet.tracks}
        for track in piece.sheet.tracks:
            if track.lost > lost.get(track.field, track.lost):
                yield Loss(piece.name, track.label, track.boxes, lost[track.field], track.lost)


def _hits_on(ask: Roll) -> int | None:
    """For dice that are only counted as hits, the least face that is one."""
    dice = ask.dice
    return (
        None if isinstance(dice, Pool) or max(dice.faces) > 1 or min(dice.faces) < 0 else 7 - sum(dice.faces)
    )


def _dice(ask: Roll, answer: Answer) -> tuple[str, ...]:
    if answer.thrown:
        return tuple(face_name(die.kind, die.face) for die in answer.thrown)
    if not answer.faces:
        return (str(ask.accept(answer)),)
    if _hits_on(ask):
        return tuple(SUCCESS if face else FAILURE for face in answer.faces)
    return tuple(map(face_name, ask.dice.kinds, answer.faces))


def _needed(ask: Roll) -> str:
    if ask.needs is None:
        return f"Hits on {least}+" if (least := _hits_on(ask)) else ""
    return f"{'At most' if ask.or_lower else 'Needed'} {ask.dice.spell((ask.needs,), ask.needs)}"


class ResultCards:
    """Makes a card from each action that has an event, and adds the damage that follows from it."""

    def __init__(self, view: View) -> None:
        self.card: ResultCard | None = None
        self._made = 0
        self._view = view
        self._before_card = view
        self._roll: tuple[Roll, Answer] | None = None
        self._roll_on_card: tuple[Roll, Answer] | None = None
        self.changed_s = 0.0

    @property
    def _has_new_roll(self) -> bool:
        return self._roll is not None and self._roll is not self._roll_on_card

    def clear(self, view: View) -> None:
        """For an undo or an edit."""
        self.card = self._roll = None
        self._view = view

    def rolled(self, ask: Roll, answer: Answer) -> None:
        self._roll = ask, answer

    def follow(self, view: View, entries: Sequence[Entry], now_s: float) -> None:
        """Takes in the entries that one answer added to the log."""
        rulings = [entry.ruling for entry in entries if isinstance(entry, Noted)]
        before, self._view = self._view, view
        is_hurt = any(
            now.life.lost > was.life.lost for was, now in zip(before.pieces, view.pieces, strict=True)
        )
        card = self.card
        if events := [(ruling.event, ruling) for ruling in rulings if ruling.event]:
            card = self._new_card(*max(events, key=lambda pair: list(Event).index(pair[0])), before)
        elif is_hurt and rulings and not (card and card.event.harms and not self._has_new_roll):
            card = self._new_card(Event.DAMAGE, rulings[0], before)
        if card and (card.event.harms or is_hurt):
            pairs = zip(self._before_card.pieces, view.pieces, strict=True)
            out = tuple(now.name for was, now in pairs if now.out and not was.out)
            card = replace(card, losses=tuple(_losses(self._before_card, view)), knocked_out=out)
        if card != self.card:
            self.card = card
            self.changed_s = now_s
        elif now_s - self.changed_s >= SHOWN_S:
            self.card = None
        if any(isinstance(entry, Checkpoint) for entry in entries):
            self._roll = None

    def _new_card(self, event: Event, ruling: Ruling, before: View) -> ResultCard:
        self._made += 1
        self._before_card = before
        self._roll_on_card = self._roll
        lines = [shape.points for shape in ruling.shapes if shape.style in ("arrow", "line") and shape.points]
        shot = (lines[-1][0], lines[-1][-1]) if lines and event in (Event.HIT, Event.MISS) else None
        card = ResultCard(self._made, event, HEADLINES.get(event, event.upper()), ruling.text, shot=shot)
        return replace(card, dice=_dice(*self._roll), needed=_needed(self._roll[0])) if self._roll else card
