"""Getting ready for a guided first game."""

from kivy.uix.widget import Widget

from companion.core.hexes.boards import Atlas, Board
from companion.core.staging import map_of
from companion.play.prepare.lessons import start_lesson
from companion.play.prepare.lobby import Lobby
from companion.play.seat_symbols import symbol_of
from companion.ui.navigation import ScreenName
from companion.ui.shell import Screen, Shell
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Box, Key, Text, column, main_button, seat_badge, sized


class LessonScreen(Screen):
    """Introduces a game, and waits for two counters."""

    name = ScreenName.LESSON

    def __init__(self, shell: Shell, lobby: Lobby) -> None:
        super().__init__(shell)
        self._lobby = lobby
        self._friend = False

    def refresh(self) -> None:
        lobby = self._lobby
        lesson = lobby.game.lesson
        assert lesson
        lobby.look()
        if not self.changed("all", [lobby.seats, self._friend]):
            return
        owners = ("You", "Your friend" if self._friend else "The computer")
        seats: list[Widget] = [
            Box(
                seat_badge(symbol_of(seat.colour, place), seat.colour),
                Text(f"{owner}: {seat.counter}", theme.BODY),
                gap=10,
            )
            for place, (owner, seat) in enumerate(zip(owners, lobby.seats, strict=False))
        ]
        if len(lobby.seats) != len(owners):
            role = lobby.game.piece_role
            wanted = f"Put two {role}s from the kit on the table. The camera sees {len(lobby.seats)}."
            seats = [Text(wanted, theme.BODY, theme.TONES["close"])]
        rival = Key(
            "Play the computer" if self._friend else "Play a friend", self._swap_rival, **sized(220, 60)
        )
        start = main_button("Start", self._start if len(lobby.seats) == 2 else None)
        welcome = [Text(line, theme.TITLE, wrap=True) for line in lesson.welcome]
        if lesson.chores and lobby.by_touch:
            welcome.append(Text(lesson.chores, theme.BODY, theme.MUTED, wrap=True))
        self.show(
            self.header(f"Learn {lobby.game.title}"),
            column(*welcome, Widget(), Box(*seats, **sized(height=34)), fill=theme.CARD, pad=16, gap=14),
            Box(rival, start, **sized(height=60)),
        )

    def _swap_rival(self) -> None:
        self._friend = not self._friend

    def _start(self) -> None:
        """A map on a real table must first be lined up with the mat."""
        lobby = self._lobby
        game = lobby.game
        if isinstance(game.ground, Atlas) and game.lesson and not lobby.by_touch:
            first = map_of(game.lesson.scenario, game.ground)
            self.shell.go.hex_map(game, lobby.table, lobby.seats[0], self._begin, first)
        else:
            self._begin(None)

    def _begin(self, board: Board | None) -> None:
        start_lesson(self._lobby, self._friend, board)
        self.shell.home()
        self.shell.go.game()
