"""Seating the players."""

from collections.abc import Callable
from functools import partial
from typing import Any

from kivy.uix.gridlayout import GridLayout
from kivy.uix.widget import Widget

from companion.core.game import Game, Seat
from companion.core.table import Course
from companion.play.lobby import Lobby
from companion.ui import theme
from companion.ui.builder import BuilderScreen
from companion.ui.course import CourseScreen
from companion.ui.obstacles import ObstacleScreen
from companion.ui.play import PlayScreen
from companion.ui.shell import Screen, Shell
from companion.ui.theme import px
from companion.ui.widgets import MIDDLE, Box, Key, Text, main_button, sized, stack, swatch


class NewGameScreen(Screen):
    name = "new-game"

    def __init__(self, shell: Shell, game: Game[Any]) -> None:
        super().__init__(shell)
        self.lobby = Lobby(self.station, game)
        self._designs = {design.key: design for design in game.designs}

    def refresh(self) -> None:
        lobby, metric = self.lobby, self.station.settings.metric
        lobby.look()
        if not self.changed("all", [lobby.seats, metric, lobby.by_touch, lobby.ruler]):
            return
        players = lobby.game.players
        cards = GridLayout(cols=2, spacing=px(theme.GAP), row_default_height=px(80), row_force_default=True)
        for seat in lobby.seats:
            cards.add_widget(self._card(seat))
        if len(lobby.seats) < players[-1]:
            invitation = Text("Put a counter on the table to join.", theme.BODY, theme.MUTED, halign="center")
            add = Key("+ Add a player", lobby.add, size_hint_y=1)
            cards.add_widget(add if lobby.by_touch else Box(invitation, fill=theme.CARD))
        if len(cards.children) == 1:
            cards.add_widget(Widget())
        units = Key(
            "Millimetres" if metric else "Inches", partial(self.station.set_metric, not metric), **sized(140)
        )
        if lobby.ruler:
            units = Key(
                "Race options", self._options, f"{lobby.ruler.unit_mm:g} mm ruler", **sized(170, theme.TARGET)
            )
        hint = Text(
            f"{len(lobby.seats)} seated. It takes {players[0]} to {players[-1]}.", theme.BODY, theme.MUTED
        )
        go_on = main_button(
            "Next: course" if lobby.ruler else "Next: obstacles",
            self._obstacles if lobby.ready else None,
            **sized(292),
        )
        self.show(
            self.header(lobby.game.title, units),
            cards,
            Box(hint, go_on, padding=[px(8), 0, 0, 0], **sized(height=60)),
        )

    def _card(self, seat: Seat) -> Box:
        design = self._designs[seat.design]
        swap = partial(self.lobby.change, seat.tag, computer=not seat.computer)
        card = Box(
            swatch(theme.colour(seat.colour)),
            Key(
                f"{design.name}, tuned" if seat.build else design.name,
                partial(self._pick, seat),
                seat.counter,
                **MIDDLE,
            ),
            Key("Computer" if seat.computer else "Person", swap, **sized(104, 52), **MIDDLE),
            fill=theme.CARD,
            pad=8,
        )
        if self.lobby.by_touch:
            card.add_widget(
                Key("\N{MULTIPLICATION X}", partial(self.lobby.remove, seat.tag), **sized(48, 52), **MIDDLE)
            )
        return card

    def _pick(self, seat: Seat) -> None:
        buttons = [
            Key(
                design.name,
                self.shell.then(partial(self.lobby.change, seat.tag, design=design.key, build=None)),
                design.summary,
                "chosen" if design.key == seat.design else "plain",
            )
            for design in self._designs.values()
        ]
        if builder := self.lobby.game.builder:
            figures = seat.build or builder.figures(seat.design)
            screen = BuilderScreen(
                self.shell,
                seat.design,
                builder,
                figures,
                lambda built: self.lobby.change(seat.tag, build=built),
            )
            buttons.append(Key("Tune it in the builder", partial(self.shell.push, screen)))
        self.shell.open(f"{seat.counter} plays", stack(*buttons, gap=3))

    def _options(self) -> None:
        lobby = self.lobby

        def key(label: str, value: str, change: Callable[[], None]) -> Key:
            def act() -> None:
                change()
                self._options()

            return Key(f"{label}: {value}", act)

        ruler = f"{lobby.unit_mm:g} mm, for {'a kitchen table' if lobby.unit_mm < 32 else 'the floor'}"
        keys = [key(o.label, lobby.options[o.key], partial(lobby.next_choice, o)) for o in lobby.game.options]
        self.shell.open(
            "Race options",
            key("Ruler", ruler, lobby.next_unit),
            *keys,
            main_button("Done", self.shell.dismiss),
        )

    def _obstacles(self) -> None:
        if courses := self.lobby.game.courses:
            self.shell.push(CourseScreen(self.shell, self.lobby.table, courses, self._start))
        else:
            self.shell.push(ObstacleScreen(self.shell, self.lobby.table, "Start the game", self._start))

    def _start(self, course: Course) -> None:
        self.lobby.start(course)
        self.shell.home()
        self.shell.push(PlayScreen(self.shell))
