"""The reason for a ruling, with its rule, its photo and the way to overrule it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from companion.core.game import Game
from companion.play.referee.scene import Explanation, Tool
from companion.ui.dialogs.lists import scrolling
from companion.ui.parts.photos import RulingPhotos
from companion.ui.shell import Shell
from companion.ui.widgets import theme
from companion.ui.widgets.controls import MIDDLE, Box, Key, Text, key_row, sized


class WhyPanel(Box):
    """Draws one page of Why. `choose` is given the id of each choice that is tapped."""

    def __init__(
        self,
        shell: Shell,
        game: Game[Any],
        photos: RulingPhotos,
        page: Explanation,
        choose: Callable[[str], None],
    ) -> None:
        super().__init__(vertical=True)
        why = page.reason.why
        said = page.reason.said
        acts = {choice.id: partial(choose, choice.id) for choice in page.choices if choice.enabled}
        lines = ((said.text if said else "", theme.TEXT), (why.margin, theme.ACCENT), (why.rule, theme.MUTED))
        title = Text(why.title, theme.TITLE, bold=True, wrap=True, **MIDDLE)
        rules = Key("Rules", partial(shell.go.rules, game, why))
        photo = Key("Photo", photos.opener(said.index, said.ruling) if said else None)
        self.show(
            key_row(title, Key("OK", acts[Tool.BACK], look="main", **sized(66))),
            scrolling(*(Text(text, tint=tint, wrap=True) for text, tint in lines if text)),
            key_row(rules, photo),
            key_row(
                Key("\N{LEFTWARDS ARROW}", acts.get(Tool.EARLIER), **sized(60)),
                Key("Overrule", acts.get(Tool.OVERRULE)),
                Key("\N{RIGHTWARDS ARROW}", acts.get(Tool.LATER), **sized(60)),
            ),
        )
