"""Check my kit."""

import math
from functools import partial

from kivy.uix.widget import Widget

from companion.play.prepare.kit_check import KitCheck
from companion.ui.dialogs.lists import scrolling
from companion.ui.navigation import ScreenName
from companion.ui.shell import Screen, Shell
from companion.ui.table.graded_view import SIGNS, TINTS, GradedView, PictureView
from companion.ui.widgets import theme
from companion.ui.widgets.controls import (
    Act,
    Box,
    Key,
    Tappable,
    Text,
    beside,
    column,
    key_row,
    page_of,
    pager,
    sized,
)
from companion.ui.widgets.theme import px
from vision.table.grading.faults import Grade, Graded

ROWS = 6
CLOSE_UP = 240


class KitCheckScreen(Screen):
    """Shows the camera's picture beside a list of what lies under it, worst first."""

    name = ScreenName.KIT_CHECK

    def __init__(self, shell: Shell, check: KitCheck, print_kit: Act, may_set_up: bool) -> None:
        super().__init__(shell)
        self.check = check
        self.view = GradedView(lambda piece: shell.post_touch(self.view, partial(self._explain, piece)))
        self._headline = Text(size=theme.TITLE, bold=True, **sized(height=28))
        self._advice = Text(tint=theme.MUTED, wrap=True)
        self._list = column()
        keys = [Key("Print the kit", print_kit, look="plain" if check.has_camera else "main", **sized(136))]
        if check.has_camera:
            keys.append(Key("Check again", check.check_now, look="main", **sized(144)))
        if check.has_camera and may_set_up and not check.tracking.calibrated:
            keys.insert(0, Key("Set up the camera", self._set_up, **sized(180)))
        words = column(
            self._headline, self._advice, Widget(), fill=theme.CARD, pad=10, gap=2, **sized(height=128)
        )
        self.show(self.header("Check my kit", *keys), beside(column(self.view, words), self._list))

    def _set_up(self) -> None:
        self.shell.back()
        self.shell.go.setup()

    def leave(self) -> None:
        self.check.close()

    def refresh(self) -> None:
        check, pieces = self.check, self.check.pieces
        self._headline.text = check.headline
        self._advice.text = check.advice
        self.page = min(self.page, max(math.ceil(len(pieces) / ROWS) - 1, 0))
        listed = page_of(pieces, self.page, ROWS)
        if self.changed("picture", (id(check.preview), check.stage, check.result, self.page)):
            self.view.show(
                check.preview, pieces, listed, check.result.frame.shape if check.result else (1, 1)
            )
        if self.changed("list", (check.result, self.page)):
            turns = pager(self.page, len(pieces), ROWS, self.turn_to)
            self._list.show(*map(self._row, listed), Widget(), *([key_row(*turns)] if turns else []))

    def _row(self, piece: Graded) -> Tappable:
        about = piece.faults[0].title if piece.faults else piece.tags_seen
        words = column(
            Text(piece.name, bold=True),
            Text(": ".join(filter(None, [piece.grade.word, about])), tint=TINTS[piece.grade]),
            gap=0,
        )
        shape = {"fill": theme.RAISED, "padding": [px(6), px(4)], "gap": 4, **sized(height=50)}
        return Tappable(partial(self._explain, piece), _sign(piece.grade), words, **shape)

    def _explain(self, piece: Graded) -> None:
        verdict = ": ".join(filter(None, [piece.grade.word, piece.tags_seen]))
        heading = Text(verdict, theme.TITLE, TINTS[piece.grade], bold=True)
        rows: list[Widget] = [Box(_sign(piece.grade), heading, **sized(height=34))]
        for fault in piece.faults:
            rows += [
                Text(fault.title, theme.BODY, TINTS[fault.grade], wrap=True, bold=True),
                Text(fault.detail, wrap=True),
                Text(f"Cure: {fault.cure}", wrap=True, bold=True),
            ]
        if not piece.faults:
            rows.append(Text("It reads well here, and nothing needs mending.", wrap=True))
        if not piece.faults and len(piece.ids) < piece.tag_count:
            rows.append(Text("A model hides some of its base's tags. One is enough.", wrap=True))
        close_up = self.check.result.close_up(piece) if self.check.result else None
        picture = (
            []
            if close_up is None
            else [PictureView(close_up, pos_hint={"top": 1}, **sized(CLOSE_UP, CLOSE_UP))]
        )
        self.shell.open(piece.name, Box(*picture, scrolling(*rows), gap=14, **sized(height=300)), width=720)


def _sign(grade: Grade) -> Text:
    return Text(
        SIGNS[grade], theme.LARGE, TINTS[grade], font_name=theme.SYMBOLS, halign="center", **sized(30)
    )
