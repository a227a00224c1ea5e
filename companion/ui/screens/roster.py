"""A game's designs: choosing one, and keeping the players' own."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from kivy.uix.widget import Widget

from companion.core.designs import Design
from companion.core.game import Seat
from companion.core.names import respelling_note
from companion.play.prepare.lobby import Lobby
from companion.play.userdata.printing import design_pdf
from companion.play.userdata.roster import Roster, read_design
from companion.store.games import GameStore
from companion.ui.dialogs.keyboard import ask_text
from companion.ui.dialogs.saving import FileDialogs
from companion.ui.navigation import ScreenName
from companion.ui.shell import Screen, Shell
from companion.ui.widgets import theme
from companion.ui.widgets.controls import (
    Act,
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


class RosterScreen(Screen):
    """Lists a game's designs beside the details of the selected one."""

    name = ScreenName.ROSTER

    def __init__(
        self, shell: Shell, lobby: Lobby, seat: Seat | None, store: GameStore, files: FileDialogs
    ) -> None:
        """With a seat, it is choosing that player's design."""
        super().__init__(shell)
        self._lobby = lobby
        self._roster = lobby.roster
        self._seat = seat
        self._store = store
        self._files = files
        self._show(seat.design if seat else "")

    def arrive(self) -> None:
        """The parts may have been changed meanwhile."""
        if self._roster.game is not self._game:
            self._show(self._design.name)

    def _show(self, name: str, page: int | None = None) -> None:
        self._game = game = self._roster.game
        designs = self._roster.designs
        self._design = next((design for design in designs if design.name == name), designs[0])
        page = designs.index(self._design) // PAGE if page is None else page
        keys = [self._design_key(design) for design in page_of(designs, page, PAGE)]
        bottom = pager(page, len(designs), PAGE, partial(self._show, self._design.name))
        if deleted := self._roster.last_deleted:
            restore = self._then_select(self._roster.restore)
            bottom.insert(
                0, Key("Undo delete", restore, deleted.name, size_hint_x=3, **sized(height=theme.TARGET))
            )
        title = f"{self._seat.counter} plays" if self._seat else f"{game.title}: roster"
        tools = [Key("Import", self._import, **sized(110)), Key("New design", self._new, **sized(140))]
        if game.parts:
            tools.insert(0, Key("Parts", partial(self.shell.go.parts, self._lobby), **sized(90)))
        self.show(
            self.header(title, *tools),
            beside(column(grid(keys, 2, 54), Widget(), key_row(*bottom), gap=3), self._details()),
        )

    def _design_key(self, design: Design) -> Key:
        whose = "Ready-made" if design.summary else "Yours"
        if self._fault(design):
            whose += ", not legal"
        return Key(design.name, partial(self._show, design.name), whose, chosen_if(design is self._design))

    def _fault(self, design: Design) -> str:
        """A design was legal when it was saved, so only a change to the parts can spoil it."""
        return self._game.builder.fault(design.figures) if self._game.parts else ""

    def _then_select(self, make: Callable[[], Design]) -> Act:
        return lambda: self._select(make())

    def _select(self, design: Design) -> None:
        self._lobby.follow_roster()
        self._show(design.name)

    def _details(self) -> Box:
        design = self._design
        game = self._roster.game
        own = design not in game.designs
        lines = [Text(line, wrap=True, tint=theme.MUTED) for line in game.builder.describe(design.figures)]
        if fault := self._fault(design):
            lines.insert(0, Text(f"{fault}. Edit it to play it.", wrap=True, tint=theme.TONES["illegal"]))
        elif design.summary:
            lines.insert(0, Text(design.summary, wrap=True))
        copy = self._then_select(partial(self._roster.add, design))
        return column(
            Text(design.name, theme.TITLE, bold=True, **sized(height=28)),
            column(*lines, Widget(), gap=2),
            key_row(Key("Edit", self._edit), Key("Copy", copy), Key("Rename", self._rename if own else None)),
            key_row(
                Key("Print", self._print),
                Key("Export", self._export),
                Key("Delete", self._delete if own else None),
            ),
            main_button("Play this one", None if fault else self._choose)
            if self._seat
            else main_button("Done", self.shell.back),
        )

    def _choose(self) -> None:
        assert self._seat
        self._lobby.give(self._seat.tag, self._design)
        self.shell.back()

    def _build(self, design: Design, replacing: str | None) -> None:
        self.shell.go.builder(self._roster, design, replacing, partial(self._renamed, replacing))

    def _renamed(self, old: str | None, design: Design) -> None:
        for seat in self._lobby.seats:
            if seat.design == old:
                self._lobby.give(seat.tag, design)
        self._select(design)

    def _new(self) -> None:
        self._build(Design(self._roster.free_name("My design"), self._roster.game.builder.blank), None)

    def _edit(self) -> None:
        """Opens the builder on the design, or on a copy if it is ready-made."""
        design = self._design
        if design in self._roster.game.designs:
            self._build(Design(self._roster.free_name(design.name), design.figures), None)
        else:
            self._build(design, design.name)

    def _rename(self) -> None:
        old = self._design.name
        ask_text(self.shell, "Name", old, lambda typed: self._renamed(old, self._roster.rename(old, typed)))

    def _delete(self) -> None:
        self._roster.delete(self._design.name)
        self._show("")

    def _print(self) -> None:
        counter = self._seat.counter if self._seat else None
        pages = partial(
            design_pdf, self._roster.game, self._design, self._roster.house, self._lobby.kit, counter
        )
        self._files.save_pdf(self._design.name, pages)

    def _export(self) -> None:
        self._files.save_now(self._design.name, ".toml", partial(self._roster.export, self._design))

    def _import(self) -> None:
        self._files.pick("design", ".toml", self._read)

    def _read(self, path: Path) -> None:
        game, design = read_design(path, self._files.folder)
        added = Roster(self._store, game).add(design)
        self.shell.notify(f"Added {added.name} to the {game.title} roster{respelling_note(added.name)}")
        self._show(added.name if game.key == self._roster.game.key else self._design.name)
