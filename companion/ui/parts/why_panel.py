"""The reason for a ruling, with its rule, its photo and the way to overrule it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from companion.core.game import Game
from companion.core.log import Noted, placed_notes
from companion.core.rulings import Shape, Why
from companion.play.referee.referee import Referee
from companion.ui.dialogs.lists import scrolling
from companion.ui.parts.bars import note_text
from companion.ui.screens.photo import photo_of
from companion.ui.screens.rules import RulesScreen
from companion.ui.shell import Shell
from companion.ui.widgets import theme
from companion.ui.widgets.controls import MIDDLE, Act, Box, Key, Text, sized


@dataclass(frozen=True)
class Reason:
    text: str
    why: Why
    shapes: Sequence[Shape]
    overrule: Act | None
    photo: Act | None = None


def reason_for(
    shell: Shell, game_id: int | None, index: int, note: Noted, overrule: Act | None = None
) -> Reason:
    ruling = note.ruling
    return Reason(
        note_text(note), ruling.why, ruling.shapes, overrule, photo_of(shell, game_id, index, ruling)
    )


def recent_reasons(shell: Shell, referee: Referee, most: int = 12) -> list[Reason]:
    reasons = []
    for index, note in placed_notes(referee.match.log, 4, most):
        overrule = None if note.call is None else partial(referee.overrule, note.call)
        reasons.append(reason_for(shell, shell.station.game_id, index, note, overrule))
    return reasons


class WhyPanel(Box):
    def __init__(
        self, shell: Shell, game: Game[Any], reasons: Sequence[Reason], index: int, close: Act
    ) -> None:
        super().__init__(orientation="vertical")
        self._shell, self._game, self._reasons, self._close = shell, game, reasons, close
        self._turn_to(index)

    def _turn_to(self, index: int) -> None:
        self.reason = reason = self._reasons[index]
        lines = ((reason.text, theme.TEXT), (reason.why.margin, theme.ACCENT), (reason.why.rule, theme.MUTED))
        words = scrolling(*(Text(text, tint=tint, wrap=True) for text, tint in lines if text))
        earlier = partial(self._turn_to, index - 1) if index else None
        later = partial(self._turn_to, index + 1) if index + 1 < len(self._reasons) else None
        title = Text(reason.why.title, theme.TITLE, bold=True, wrap=True, **MIDDLE)
        self.show(
            Box(title, Key("OK", self._close, look="main", **sized(66)), **sized(height=theme.TARGET)),
            words,
            Box(Key("Rules", self._rules), Key("Photo", reason.photo), **sized(height=theme.TARGET)),
            Box(
                Key("\N{LEFTWARDS ARROW}", earlier, **sized(60)),
                Key("Overrule", reason.overrule),
                Key("\N{RIGHTWARDS ARROW}", later, **sized(60)),
                **sized(height=theme.TARGET),
            ),
        )

    def _rules(self) -> None:
        self._shell.push(RulesScreen(self._shell, self._game, self.reason.why))
