"""The result card, in type large enough for the far side of the table."""

from kivy.clock import Clock
from kivy.graphics import Color, Rectangle
from kivy.uix.widget import Widget

from companion.core.rulings import Event
from companion.play.referee.result_cards import Loss, ResultCard
from companion.ui.parts.players import first_that_fits
from companion.ui.widgets import drawing, theme
from companion.ui.widgets.controls import MIDDLE, Act, Box, Tappable, Text, fitted, sized
from companion.ui.widgets.theme import Colour, px

HEADLINE, DIE, MOST_DICE = 56, 52, 12
CROSSING_S = 0.22
"""The time between one box being crossed off and the next."""
MOST_BOXES, MOST_LOSSES = 12, 2
TEXT_WIDTH = 464
TINTS: dict[Event, Colour] = {
    Event.MISS: theme.MUTED,
    Event.SKID: theme.TONES["close"],
    Event.LAP: theme.TONES["legal"],
    Event.GOAL: theme.TONES["legal"],
    Event.FINISH: theme.TONES["legal"],
}


class _Boxes(Widget):
    """The end of a sheet's row. Boxes that were just lost are crossed off one by one."""

    def __init__(self, loss: Loss, crossed: int) -> None:
        super().__init__()
        self._loss = loss
        self._crossed = crossed
        self._first = max(min(loss.before - 1, loss.boxes - MOST_BOXES), 0)
        self.bind(pos=self._draw, size=self._draw)
        self._cross_one()

    def _cross_one(self, *_: object) -> None:
        self._crossed = min(self._crossed + 1, self._loss.after)
        self._draw()
        if self._crossed < min(self._loss.after, self._first + MOST_BOXES):
            Clock.schedule_once(self._cross_one, CROSSING_S)

    def _draw(self, *_: object) -> None:
        pitch = min(self.width / MOST_BOXES, self.height)
        side = pitch - px(3)
        self.canvas.clear()
        with self.canvas:
            for box in range(self._first, min(self._loss.boxes, self._first + MOST_BOXES)):
                x, y = self.x + (box - self._first) * pitch, self.center_y - side / 2
                Color(*(theme.PAPER if box >= self._loss.before else theme.RAISED))
                Rectangle(pos=(x, y), size=(side, side))
                if box < self._crossed:
                    ink = theme.PENCIL if box >= self._loss.before else theme.MUTED
                    drawing.stroke([(x + px(3), y + px(3)), (x + side - px(3), y + side - px(3))], ink, 1.6)
                    drawing.stroke([(x + px(3), y + side - px(3)), (x + side - px(3), y + px(3))], ink, 1.6)


def _die(face: str, side: float) -> Box:
    size = round(side * (0.8 if len(face) < 2 else 0.6))
    font = theme.FONT if face < "\u2400" else theme.SYMBOLS
    text = Text(face, size, theme.INK, halign="center", bold=font == theme.FONT, font_name=font)
    text.shorten = False
    return Box(text, fill=theme.PAPER, corner=side / 6, **MIDDLE, **sized(side, side))


class ResultCardView(Tappable):
    """What happened, the dice, what they needed and the damage. A tap opens Why."""

    def __init__(self, why: Act) -> None:
        super().__init__(
            why, vertical=True, fill=theme.CARD, padding=[px(10), px(2)], gap=0, **sized(height=128)
        )
        self._card: ResultCard | None = None

    def present(self, card: ResultCard) -> None:
        shown = self._card.losses if self._card and self._card.number == card.number else ()
        self._card = card
        headline = Text(card.headline, HEADLINE, TINTS.get(card.event, theme.TONES["illegal"]), bold=True)
        headline.shorten = False
        headline.size_hint_x = None
        headline.width = px(40 * len(card.headline) + 8)
        room = TEXT_WIDTH - 40 * len(card.headline) - 8 - (96 if card.needed else 0)
        faces = card.dice[:MOST_DICE]
        side = min(DIE, room / max(len(faces), 1) - 4)
        top = Box(headline, *(_die(face, side) for face in faces), Widget(), gap=4, **sized(height=68))
        if card.needed:
            words, _, figure = card.needed.rpartition(" ")
            lines = (
                Text(words, halign="right", **sized(height=22)),
                Text(figure, 36, bold=True, halign="right"),
            )
            top.add_widget(Box(*lines, vertical=True, gap=0, **sized(84)))
        lines_left = MOST_LOSSES - bool(card.knocked_out)
        worst = sorted(card.losses, key=lambda loss: loss.before - loss.after)[:lines_left]
        rows = [
            self._loss_row(loss, loss in shown, len(card.losses) - len(worst) if loss is worst[-1] else 0)
            for loss in worst
        ]
        if card.knocked_out:
            words = f"{' and '.join(card.knocked_out)} {'is' if len(card.knocked_out) == 1 else 'are'} out"
            rows.append(Text(fitted(words, 40), 22, theme.TONES["illegal"], bold=True))
        if len(rows) < MOST_LOSSES:
            lengths = range(len(card.text), 20, -3) or [len(card.text)]
            rows.insert(0, Text(first_that_fits([fitted(card.text, n) for n in lengths], px(TEXT_WIDTH))))
        self.show(top, *rows)

    @staticmethod
    def _loss_row(loss: Loss, is_crossed: bool, others: int) -> Box:
        more = f", +{others} more" if others else ""
        labels = [
            f"{name}: {loss.label}{more}" for name in (loss.name, fitted(loss.name, 9), fitted(loss.name, 4))
        ]
        label = first_that_fits([*labels, fitted(labels[-1], 20)], px(200))
        points = Text(
            f"\N{MINUS SIGN}{loss.after - loss.before}", 22, theme.TONES["illegal"], bold=True, **sized(44)
        )
        return Box(
            Text(label, bold=True, **sized(200)),
            points,
            _Boxes(loss, loss.after if is_crossed else loss.before),
            gap=2,
        )
