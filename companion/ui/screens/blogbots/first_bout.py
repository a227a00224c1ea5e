"""The page that opens and closes the guided first game."""

from functools import partial

from kivy.uix.widget import Widget

from companion.play.blogbots.first_bout import FirstBout
from companion.ui.navigation import ScreenName
from companion.ui.shell import Screen, Shell
from companion.ui.table.stage_view import StageView
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Box, Key, Text, column, main_button, sized


class FirstBoutScreen(Screen):
    """Introduces the game, and after the bout says what to play next."""

    name = ScreenName.LEAGUE
    """It is the front page of the lesson's league, to which a bout returns."""

    def __init__(self, shell: Shell, first_bout: FirstBout, by_touch: bool) -> None:
        super().__init__(shell)
        self._first_bout = first_bout
        self._by_touch = by_touch
        self._returned = True

    def arrive(self) -> None:
        self._returned = True

    def refresh(self) -> None:
        if not self._returned:
            return
        self._returned = False
        first_bout = self._first_bout
        lesson = first_bout.lesson
        high = sized(220, 60)
        workshop = partial(self.shell.go.own_workshop, first_bout)
        if first_bout.is_over:
            words = [Text(lesson.tips["done"], theme.TITLE, wrap=True)]
            keys = [
                Key("Tinker some more", workshop, **high),
                Key("Puzzles", self.shell.go.puzzles, **high),
                main_button("To the league", self._league),
            ]
        else:
            words = [Text(line, theme.BODY, wrap=True) for line in lesson.welcome]
            if self._by_touch:
                words.append(Text(lesson.chores, tint=theme.MUTED, wrap=True))
            keys = [main_button("Start", workshop)]
        view = StageView()
        view.show(first_bout.stage)
        self.show(
            self.header(f"Learn {first_bout.game.title}"),
            view,
            column(*words, Widget(), fill=theme.CARD, pad=16, gap=10),
            Box(*keys, **sized(height=60)),
        )

    def _league(self) -> None:
        self.shell.home()
        self.shell.go.league()
