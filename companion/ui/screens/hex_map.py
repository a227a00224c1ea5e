"""Choosing a hex map, painting it, and lining it up with the table."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from kivy.uix.widget import Widget

from calibration.print.hex_bases import LARGEST_HEX_MM, SMALLEST_HEX_MM
from companion.core.designs import Dial
from companion.core.game import Game, Seat
from companion.core.hexes.boards import HEX_MM, LEAST_SIDE, MOST_SIDE, Board, Grid, HexMap, Terrain
from companion.core.names import respelling_note, tidy_name
from companion.core.plane.geometry import Pose
from companion.core.rulings import Refused
from companion.core.table import Table
from companion.play.menu_item import MenuItem
from companion.play.prepare.map_editor import MapEditor
from companion.play.referee.drawing_plan import Marker, Plan
from companion.play.referee.scene import Gesture
from companion.play.station.live_settings import LiveSettings
from companion.play.tracking.laid_board import BoardFinder
from companion.play.tracking.table_tracking import TableTracking
from companion.play.userdata import maps
from companion.play.userdata.board_printing import Printing
from companion.play.userdata.exchange import files_brought
from companion.play.userdata.printed_boards import PrintedMap
from companion.ui.dialogs.keyboard import ask_text
from companion.ui.dialogs.lists import pick_from
from companion.ui.dialogs.printed_board import BoardStatus, offer_print, start_unless
from companion.ui.dialogs.saving import FileDialogs
from companion.ui.dialogs.terrain_key import pick_brush, show_key
from companion.ui.navigation import ScreenName
from companion.ui.parts.dials import DialRow
from companion.ui.parts.hex_size import choose_hex_size
from companion.ui.shell import Screen, Shell
from companion.ui.table.table_view import TableView
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Key, Text, beside, chosen_if, column, key_row, main_button, sized
from vision.inputs import InputError

SIDES = range(LEAST_SIDE, MOST_SIDE + 1)


def _nearest_choice(size_mm: float) -> int:
    return min(max(round(size_mm), SMALLEST_HEX_MM), LARGEST_HEX_MM)


class MapScreen(Screen):
    """Shows a hex map beside the tools that change it."""

    name = ScreenName.MAP

    def __init__(
        self,
        shell: Shell,
        game: Game[Any],
        table: Table,
        seat: Seat | None,
        done: Callable[[Board], None],
        tracking: TableTracking,
        files: FileDialogs,
        settings: LiveSettings,
        first: HexMap | None = None,
    ) -> None:
        """The model of `seat` lines the map up. With no seat, it repaints the map of a game in play."""
        super().__init__(shell)
        self._game = game
        self._table = table
        self._seat = seat
        self._done = done
        self._tracking = tracking
        self._files = files
        self._folder = files.folder
        self._real = tracking.sees_real_table
        atlas = maps.atlas_of(game)
        self._settings = settings
        self._finder = BoardFinder(game.key, tracking, self._folder)
        size_mm = settings.now.hex_mm or HEX_MM
        grid = self._known_grid()
        if table.board:
            drawn = HexMap("The map", table.board.rows)
        else:
            drawn = first or self._those_that_fit_first(atlas.ready_made, size_mm)[0]
        self.editor = MapEditor(atlas, table, drawn, size_mm, grid, on_screen=not self._real)
        self._status = BoardStatus()
        self._brush: Terrain | None = None
        self._stroking = False
        self.view = TableView(
            lambda gesture: shell.post_touch(self.view, partial(self._gesture, gesture)),
            turned=settings.now.far_side,
        )
        self._side = column()
        key = Key("Key", partial(show_key, shell, atlas.terrains), **sized(90))
        self.show(
            self.header(f"{game.title}: the map", key), beside(column(self.view, self._status), self._side)
        )

    def _known_grid(self) -> Grid | None:
        """The grid of the game in play, or else of the real mat as it was last lined up, at this size."""
        if self._table.board:
            return self._table.board.grid
        try:
            grid = maps.load_grid(self._folder) if self._real else None
        except InputError as error:
            self.shell.notify(str(error))
            return None
        return grid if grid and self._settings.now.hex_mm in (None, _nearest_choice(grid.size_mm)) else None

    def _on_paper(self, drawn: HexMap, size_mm: float) -> PrintedMap:
        return PrintedMap(self._game.key, drawn.name, drawn.rows, size_mm)

    def _those_that_fit_first(self, found: Sequence[HexMap], size_mm: float) -> list[HexMap]:
        return sorted(found, key=lambda each: not self._on_paper(each, size_mm).fits(self._table.area))

    @property
    def _size_mm(self) -> int:
        """The size of the hexes on the table, or if none are known to be there, the chosen size."""
        editor = self.editor
        return _nearest_choice(editor.board.grid.size_mm if editor.laid or editor.grid else editor.size_mm)

    @property
    def _board_fault(self) -> str:
        if self.editor.laid and self.editor.differs_from_paper:
            return f"The screen's map differs from {self.editor.laid.printed.name}, which is on the table."
        return self._finder.fault

    @property
    def _size_fault(self) -> str:
        editor = self.editor
        if editor.laid or not self._seat:
            return ""
        if editor.grid:
            return "Part of it lies outside the anchors." if editor.overhangs else ""
        misfit = self._on_paper(self._drawn, editor.size_mm).misfit(self._table.area)
        shrunk = editor.board.grid.size_mm < editor.size_mm
        return f"{misfit} On the screen it is shrunk to fit." if shrunk else misfit

    def _show_status(self) -> None:
        editor = self.editor
        hint = "Draw on the map to paint it." if self._brush else "Zoom in, then tap to look around."
        if editor.laid and not self._brush:
            hint = (
                f"{editor.name} is on the table, with {editor.board.grid.size_mm:.0f} mm hexes, and lined up."
            )
        self._status.say(self._board_fault or self._size_fault, hint)

    def refresh(self) -> None:
        editor = self.editor
        if self._seat:
            self._finder.look()
            editor.follow(self._finder.laid)
        place = [editor.grid, editor.laid, editor.size_mm]
        if self.changed("status", [editor.name, editor.rows, self._brush, self._finder.fault, *place]):
            self._show_status()
        tracking = self._tracking
        found = tracking.piece(self._seat.tag) if self._seat and self._real else None
        if self.changed("plan", [editor.rows, editor.wanted, found, tracking.map, *place]):
            board = editor.board
            seat = self._seat
            markers = (
                [Marker(seat.tag, seat.counter, seat.colour, 16, Pose(*found.pose))] if found and seat else []
            )
            shapes = [board.trail([editor.wanted], "close", editor.wanted.name)] if editor.wanted else []
            plan = Plan(self._table.area, (), (), markers, shapes, board, editor.atlas.terrains)
            self.view.show(plan, tracking.map if self._real else None)
        side = [editor.name, len(editor.history), len(editor.rows), self._brush, editor.wanted, *place]
        if self.changed("side", side):
            self._side.show(*(self._lining_up() if editor.wanted else self._controls()))

    def _controls(self) -> list[Widget]:
        editor = self.editor
        brush = self._brush
        pick = partial(pick_brush, self.shell, editor.atlas.terrains, self._take_brush)
        paint = Key(f"Paint: {brush.name}" if brush else "Paint", pick, look=chosen_if(bool(brush)))
        undo = Key("Undo", editor.undo if editor.history else None)
        rows: list[Widget] = [paint, undo]
        if self._seat:
            name = Key(editor.name, self._pick_map, f"{len(editor.rows[0])} by {len(editor.rows)} hexes")
            choose = partial(choose_hex_size, self.shell, self._size_mm, self._take_size)
            hexes = Key(f"Hexes: {self._size_mm} mm", None if editor.laid else choose)
            rows = [name, hexes, paint, key_row(undo, Key("Size", self._resize), Key("File", self._file))]
            if self._real and not editor.laid:
                size = "For a mat with no corner tags"
                if editor.grid:
                    size = f"{editor.grid.size_mm:.0f} mm hexes, as last lined up"
                rows.append(Key("Line up with the mat", editor.start_lining_up, size))
        finish = main_button("Start the game" if self._seat else "Back to the game", self._finish)
        return [*rows, Widget(), finish]

    def _lining_up(self) -> list[Widget]:
        editor = self.editor
        assert self._seat and editor.wanted and editor.taken is not None
        where = (
            "pick a corner hex of your mat. Its row must run along a straight line of hexes.",
            f"count {len(editor.rows[0])} hexes along that row, A1 included.",
            f"count {len(editor.rows)} rows from A1, its own included, zigzagging inward first.",
        )[len(editor.taken)]
        return [
            Text(f"Put {self._seat.counter} on {editor.wanted.name}", theme.TITLE, bold=True, wrap=True),
            Text(f"A printed map names its hexes. On your own mat: {where}", tint=theme.MUTED, wrap=True),
            Widget(),
            Key("Cancel", editor.stop_lining_up),
            main_button("It is there", self._take, f"{len(editor.taken) + 1} of 3"),
        ]

    def _take(self) -> None:
        assert self._seat
        found = self._tracking.piece(self._seat.tag)
        if not (found and found.still):
            raise Refused(f"Let go of {self._seat.counter}, so that the camera can see it.")
        if self.editor.take(found.pose[:2]) and self.editor.grid:
            maps.save_grid(self._folder, self.editor.grid)
            self._take_size(_nearest_choice(self.editor.grid.size_mm))

    def _take_size(self, size_mm: int) -> None:
        self._settings.change(hex_mm=size_mm)
        self.editor.size_mm = size_mm
        self.editor.grid = self._known_grid()

    def _gesture(self, gesture: Gesture) -> None:
        if self._brush and not self.editor.wanted:
            if not self._stroking:
                self.editor.remember()
            self.editor.paint(gesture.path, self._brush.letter)
            self._stroking = not gesture.lifted
        elif gesture.lifted:
            self.view.centre_on(gesture.path[-1])

    def _take_brush(self, brush: Terrain | None) -> None:
        self._brush = brush

    def _pick_map(self) -> None:
        found, complaints = maps.maps_for(self._game, self._folder)
        rows = self.editor.rows
        ground = self.editor.atlas.terrains[0].letter
        blank = HexMap("A blank map", (ground * len(rows[0]),) * len(rows))
        size_mm = self._size_mm
        items = []
        for each in (*self._those_that_fit_first(found, size_mm), blank):
            fits = self._on_paper(each, size_mm).fits(self._table.area)
            detail = f"{len(each.rows[0])} by {len(each.rows)}" + (
                "" if fits else f", too large at {size_mm} mm"
            )
            items.append(MenuItem(each.name, partial(self.editor.open, each), detail))
        pick_from(self.shell, "Maps", items)
        self.shell.notify(complaints[0] if complaints else "")

    def _resize(self) -> None:
        columns = len(self.editor.rows[0])
        rows = len(self.editor.rows)

        def change(to_columns: Any, to_rows: Any) -> None:
            self.editor.resize(to_columns, to_rows)
            self._resize()

        self.shell.open(
            "The map's size",
            DialRow(
                self.shell, Dial("columns", "Hexes in a row", SIDES), columns, lambda to: change(to, rows)
            ),
            DialRow(self.shell, Dial("rows", "Rows", SIDES), rows, partial(change, columns)),
            main_button("Done", self.shell.dismiss),
        )

    @property
    def _drawn(self) -> HexMap:
        return HexMap(self.editor.name, self.editor.rows)

    def _file(self) -> None:
        actions = [
            MenuItem(
                "Save", lambda: ask_text(self.shell, "Name", self.editor.name, self._save), "As a new map"
            ),
            MenuItem("Print", self._print, "True-size pages, as a PDF"),
            MenuItem("Export", self._export, "A file to share"),
            MenuItem("Import", self._import, "A file that was shared"),
        ]
        pick_from(self.shell, self.editor.name, actions)

    def _save(self, typed: str) -> None:
        name = typed if typed == self.editor.name else tidy_name(typed)
        self.editor.name = maps.save_map(self._game, self._folder, HexMap(name, self.editor.rows)).name
        self.shell.notify(f"Saved as {self.editor.name}")

    def _print(self) -> None:
        self.editor.check()
        printing = Printing(self._on_paper(self._drawn, self._size_mm), self._table.area)
        offer_print(self.shell, self._files, printing, self._finder.reread)

    def _export(self) -> None:
        self.editor.check()
        self._files.save_now(
            self.editor.name, ".toml", lambda to: maps.write_map(to, self._game, self._drawn)
        )

    def _import(self) -> None:
        files = files_brought(self._folder, ".toml")
        if not files:
            raise Refused(f"There are no map files on a USB stick, or in {self._folder.exchange}")
        pick_from(
            self.shell, "Import a map", [MenuItem(path.name, partial(self._read, path)) for path in files]
        )

    def _read(self, path: Path) -> None:
        game, drawn = maps.read_map(path)
        saved = maps.save_map(game, self._folder, drawn)
        self.shell.notify(f"Added {saved.name} to the maps of {game.title}{respelling_note(saved.name)}")
        self._finder.reread()
        if game.key == self._game.key:
            self.editor.open(saved)

    def _finish(self) -> None:
        self.editor.check()
        fault = self._board_fault or (self._size_fault if self._real and self.editor.overhangs else "")
        start_unless(self.shell, fault, lambda: self._done(self.editor.board))
