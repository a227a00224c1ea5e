"""A game's parts: the list of them, and the dials of one."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from kivy.uix.widget import Widget

from companion.core.designs import Design, Figure, Figures, Panel
from companion.core.game import Game
from companion.core.rulings import Refused
from companion.core.words import sentence
from companion.play.prepare.lobby import Lobby
from companion.play.userdata.folder import DataFolder
from companion.play.userdata.part_editor import PartEditor
from companion.ui.dialogs.keyboard import ask_text
from companion.ui.navigation import ScreenName
from companion.ui.parts.dials import DialScreen, footnote
from companion.ui.shell import Screen, Shell
from companion.ui.widgets import theme
from companion.ui.widgets.controls import (
    Box,
    Key,
    Text,
    beside,
    chosen_if,
    column,
    grid,
    key_row,
    main_button,
    page_of,
    pager,
    sized,
)

PAGE = 12
MOST_NAMED = 2


def _named(designs: Sequence[str]) -> str:
    more = f" and {len(designs) - MOST_NAMED} more" if len(designs) > MOST_NAMED else ""
    return (", " if more else " and ").join(designs[:MOST_NAMED]) + more


class PartsScreen(Screen):
    """Lists one kind of part beside what the selected one costs and does."""

    name = ScreenName.PARTS

    def __init__(self, shell: Shell, lobby: Lobby, folder: DataFolder) -> None:
        super().__init__(shell)
        self._lobby = lobby
        self._editor = PartEditor(lobby.roster, folder, self._play_with)
        self._show(next(iter(self._editor.kinds)), "")

    def _play_with(self, game: Game[Any]) -> None:
        self._lobby.game = game

    def _show(self, table: str, name: str, page: int | None = None) -> None:
        kinds = self._editor.kinds
        self._kind = kind = kinds[table]
        parts = sorted(kind.parts, key=lambda part: part.name in kind.shipped)
        self._part = self._editor.find(table, name) or parts[0]
        page = parts.index(self._part) // PAGE if page is None else page
        keys = [
            Key(
                part.name,
                partial(self._show, table, part.name),
                self._whose(part),
                chosen_if(part is self._part),
            )
            for part in page_of(parts, page, PAGE)
        ]
        tabs = [
            Key(each.capitalize(), partial(self._show, each, ""), look=chosen_if(each == table), **sized(104))
            for each in kinds
        ]
        bottom = pager(page, len(parts), PAGE, partial(self._show, table, self._part.name))
        self.show(
            self.header("Parts", *tabs, Key(f"New {kind.noun}", self._new, **sized(140))),
            beside(column(grid(keys, 2, 54), Widget(), key_row(*bottom), gap=3), self._details()),
        )

    def _whose(self, part: Design) -> str:
        return {None: "Yours", True: "Standard", False: "Changed"}[self._kind.shipped.get(part.name)]

    def _details(self) -> Box:
        part = self._part
        as_shipped = self._kind.shipped.get(part.name)
        lines = [Text(line, wrap=True) for line in part.summary.split("\n")]
        advice = Text(
            "Games that have begun keep the parts that they began with.", wrap=True, tint=theme.MUTED
        )
        remove = Key("Delete" if as_shipped is None else "Reset", None if as_shipped else self._ask_to_remove)
        return column(
            Text(part.name, theme.TITLE, bold=True, **sized(height=28)),
            column(*lines, Widget(), advice, gap=2),
            key_row(Key("Edit", partial(self._open, part, False)), Key("Copy", self._copy), remove),
            main_button("Done", self.shell.back),
        )

    def _open(self, part: Design, is_new: bool) -> None:
        table = self._kind.table
        self.shell.push(PartScreen(self.shell, self._editor, table, part, is_new, partial(self._show, table)))

    def _start(self, wanted: str, figures: Figures) -> None:
        self._open(Design(self._editor.free_name(self._kind.table, wanted), figures), True)

    def _new(self) -> None:
        self._start(f"My {self._kind.noun}", self._kind.blank)

    def _copy(self) -> None:
        self._start(self._part.name, self._part.figures)

    def _ask_to_remove(self) -> None:
        table, name = self._kind.table, self._part.name
        outcome = self._editor.if_removed(table, name)
        is_shipped = name in self._kind.shipped
        verb = "Reset" if is_shipped else "Delete"
        if outcome.fault:
            raise Refused(f"another {self._kind.noun} needs {name} as it is, so change that one first")
        words = "It goes back to its standard figures." if is_shipped else "It cannot be brought back."
        if outcome.spoilt:
            words += f" {_named(outcome.spoilt)} will need changing in the builder."
        self.shell.open(
            f"{verb} {name}?",
            Text(words, wrap=True),
            Key(f"{verb} it", self.shell.then(partial(self._remove, table, name))),
            main_button("Keep it", self.shell.dismiss),
            width=480,
        )

    def _remove(self, table: str, name: str) -> None:
        self._editor.remove(table, name)
        self._show(table, name)


class PartScreen(DialScreen):
    """The dials of one part. Designs know a part by its name, so only a new one can be named."""

    name = ScreenName.PART

    def __init__(
        self,
        shell: Shell,
        editor: PartEditor,
        table: str,
        part: Design,
        is_new: bool,
        done: Callable[[str], None],
    ) -> None:
        super().__init__(shell)
        self._editor = editor
        self._kind = editor.kinds[table]
        self._part = part
        self._is_new = is_new
        self._done = done
        self._name = part.name
        self._figures = dict(part.figures)
        self._foresee()

    def _foresee(self) -> None:
        self._outcome = self._editor.if_saved(self._kind.table, self._name, self._figures)

    def panels(self) -> Sequence[Panel]:
        return self._kind.panels(self._figures)

    def figures(self) -> Figures:
        return self._figures | {"name": self._name}

    def change(self, key: str, value: Figure) -> None:
        self._figures[key] = value
        self._foresee()

    def bar(self, tabs: Sequence[Widget]) -> Box:
        save = Key("Save", None if self._outcome.fault else self._save, look="main", **sized(110))
        if not self._is_new:
            return self.header(self._name, *tabs, save)
        ask = partial(ask_text, self.shell, "Name", self._name, self._rename)
        return self.header("", Key(self._name, ask, "Tap to rename", **sized(250, theme.TARGET)), *tabs, save)

    def footer(self) -> Text:
        outcome = self._outcome
        if outcome.fault:
            return footnote(f"Not legal. {sentence(outcome.fault)}", theme.TONES["illegal"])
        if outcome.spoilt:
            return footnote(f"{_named(outcome.spoilt)} would no longer be legal.", theme.TONES["close"])
        return footnote(outcome.summary.replace("\n", ". ") + ".")

    def _rename(self, typed: str) -> None:
        self._name = self._editor.check_name(self._kind.table, typed)
        self._foresee()

    def _save(self) -> None:
        self._editor.save(self._kind.table, self._name, self._figures)
        self._leave_now()
        self._done(self._name)

    def may_leave(self) -> bool:
        if (self._name, self._figures) == (self._part.name, dict(self._part.figures)):
            return True
        self.shell.open(
            f"This {self._kind.noun} is not saved",
            Key("Throw the changes away", self._leave_now),
            main_button("Keep building", self.shell.dismiss),
        )
        return False

    def _leave_now(self) -> None:
        self._part = Design(self._name, self._figures)
        self.shell.dismiss()
        self.shell.back()
