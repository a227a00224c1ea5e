"""Choosing a hex map, painting it, and lining it up with the table."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from kivy.uix.widget import Widget

from companion.core.designs import Dial
from companion.core.game import Game, Seat
from companion.core.hexes.boards import LEAST_SIDE, MOST_SIDE, Board, HexMap, Terrain
from companion.core.names import respelling_note, tidy_name
from companion.core.plane.geometry import Pose
from companion.core.rulings import Refused
from companion.core.table import Table
from companion.play.prepare.map_editor import Mapping
from companion.play.userdata import maps
from companion.play.userdata.exchange import files_brought, new_file
from companion.store.typed_files import InputError
from companion.ui.dialogs.keyboard import ask_text
from companion.ui.dialogs.lists import pick_from
from companion.ui.dialogs.saving import save_pdf
from companion.ui.dialogs.terrain_key import pick_brush, show_key
from companion.ui.parts.dials import DialRow
from companion.ui.shell import Screen, Shell, beside
from companion.ui.table.painter import Marker, Plan
from companion.ui.table.table_view import Gesture, TableView
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Box, Key, Text, column, main_button, sized

SIDES = range(LEAST_SIDE, MOST_SIDE + 1)


class MapScreen(Screen):
    name = "map"

    def __init__(
        self, shell: Shell, game: Game[Any], table: Table, seat: Seat | None, done: Callable[[Board], None]
    ) -> None:
        """With no seat, whose model lines the map up, it repaints the map of a game in play."""
        super().__init__(shell)
        self._game, self._table, self._seat, self._done = game, table, seat, done
        eyes, atlas, grid = self.station.eyes, maps.atlas_of(game), None
        self._real = eyes.seeing and not eyes.sim
        try:
            grid = (
                table.board.grid
                if table.board
                else maps.load_grid(self.station.folder)
                if self._real
                else None
            )
        except InputError as error:
            self.station.notice = str(error)
        drawn = HexMap("The map", table.board.rows) if table.board else atlas.maps[0]
        self.mapping = Mapping(atlas, table, drawn, grid, on_screen=not self._real)
        self._brush: Terrain | None = None
        self._stroking = False
        self.view, self._side = (
            TableView(
                lambda gesture: shell.post_touch(self.view, partial(self._gesture, gesture)),
                turned=self.station.settings.far_side,
            ),
            column(),
        )
        key = Key("Key", partial(show_key, shell, atlas.terrains), **sized(90))
        self.show(self.header(f"{game.title}: the map", key), beside(self.view, self._side))

    def refresh(self) -> None:
        mapping, eyes = self.mapping, self.station.eyes
        found = eyes.piece(self._seat.tag) if self._seat and self._real else None
        if self.changed("plan", [mapping.rows, mapping.grid, mapping.wanted, found, eyes.map]):
            board, seat = mapping.board, self._seat
            markers = (
                [Marker(seat.tag, seat.counter, seat.colour, 16, Pose(*found.pose))] if found and seat else []
            )
            shapes = [board.trail([mapping.wanted], "close", mapping.wanted.name)] if mapping.wanted else []
            self.view.show(
                Plan(
                    self._table.area,
                    (),
                    (),
                    markers,
                    shapes,
                    eyes.map if self._real else None,
                    board,
                    mapping.atlas.terrains,
                )
            )
        if self.changed(
            "side",
            [
                mapping.name,
                len(mapping.history),
                len(mapping.rows),
                self._brush,
                mapping.wanted,
                mapping.grid,
            ],
        ):
            self._side.show(*(self._lining_up() if mapping.wanted else self._controls()))

    def _controls(self) -> list[Widget]:
        mapping, brush = self.mapping, self._brush
        paint = Key(
            f"Paint: {brush.name}" if brush else "Paint",
            self._pick_brush,
            look="chosen" if brush else "plain",
        )
        undo = Key("Undo", mapping.undo if mapping.history else None)
        status = "Draw on the map to paint it." if brush else "Zoom in, then tap to look around."
        if self._seat is None:
            return [
                paint,
                undo,
                Text(status, tint=theme.MUTED, wrap=True),
                Widget(),
                main_button("Back to the game", self._finish),
            ]
        rows: list[Widget] = [
            Key(mapping.name, self._pick_map, f"{len(mapping.rows[0])} by {len(mapping.rows)} hexes"),
            paint,
            Box(undo, Key("Size", self._resize), Key("File", self._file), **sized(height=theme.TARGET)),
        ]
        if self._real:
            size = (
                f"{mapping.grid.size_mm:.0f} mm hexes, as last lined up"
                if mapping.grid
                else "A printed map, or your own"
            )
            rows.append(Key("Line up with the mat", partial(setattr, mapping, "taken", []), size))
        if mapping.overhangs:
            status = "Part of it lies outside the anchors."
        return [
            *rows,
            Text(status, tint=theme.MUTED, wrap=True),
            Widget(),
            main_button("Start the game", self._finish),
        ]

    def _lining_up(self) -> list[Widget]:
        mapping = self.mapping
        assert self._seat and mapping.wanted and mapping.taken is not None
        where = (
            "Pick a corner hex of your mat. Its row must run along a straight line of hexes.",
            f"Count {len(mapping.rows[0])} hexes along that row, A1 included.",
            f"Count {len(mapping.rows)} rows from A1, its own included, zigzagging inward first.",
        )[len(mapping.taken)]
        return [
            Text(f"Put {self._seat.counter} on {mapping.wanted.name}", theme.TITLE, bold=True, wrap=True),
            Text(
                f"A printed map names its hexes. On your own mat: {where[0].lower()}{where[1:]}",
                tint=theme.MUTED,
                wrap=True,
            ),
            Widget(),
            Key("Cancel", partial(setattr, mapping, "taken", None)),
            main_button("It is there", self._take, f"{len(mapping.taken) + 1} of 3"),
        ]

    def _take(self) -> None:
        assert self._seat
        found = self.station.eyes.piece(self._seat.tag)
        if not (found and found.still):
            raise Refused(f"Let go of {self._seat.counter}, so that the camera can see it.")
        if self.mapping.take(found.pose[:2]) and self.mapping.grid:
            maps.save_grid(self.station.folder, self.mapping.grid)

    def _gesture(self, gesture: Gesture) -> None:
        if self._brush and not self.mapping.wanted:
            if not self._stroking:
                self.mapping.remember()
            self.mapping.paint(gesture.path, self._brush.letter)
            self._stroking = not gesture.lifted
        elif gesture.lifted:
            self.view.centre_on(gesture.path[-1])

    def _pick_brush(self) -> None:
        pick_brush(self.shell, self.mapping.atlas.terrains, partial(setattr, self, "_brush"))

    def _pick_map(self) -> None:
        found, complaints = maps.maps_for(self._game, self.station.folder)
        rows, ground = self.mapping.rows, self.mapping.atlas.terrains[0].letter
        blank = HexMap("A blank map", (ground * len(rows[0]),) * len(rows))
        pick_from(
            self.shell,
            "Maps",
            [
                (each.name, f"{len(each.rows[0])} by {len(each.rows)}", partial(self.mapping.open, each))
                for each in (*found, blank)
            ],
        )
        self.station.notice = complaints[0] if complaints else ""

    def _resize(self) -> None:
        columns, rows = len(self.mapping.rows[0]), len(self.mapping.rows)

        def change(to_columns: Any, to_rows: Any) -> None:
            self.mapping.resize(to_columns, to_rows)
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
        return HexMap(self.mapping.name, self.mapping.rows)

    def _file(self) -> None:
        actions = [
            ("Save", "As a new map", lambda: ask_text(self.shell, "Name", self.mapping.name, self._save)),
            ("Print", "True-size pages, as a PDF", self._print),
            ("Export", "A file to share", self._export),
            ("Import", "A file that was shared", self._import),
        ]
        pick_from(self.shell, self.mapping.name, actions)

    def _save(self, typed: str) -> None:
        name = typed if typed == self.mapping.name else tidy_name(typed)
        self.mapping.name = maps.save_map(
            self._game, self.station.folder, HexMap(name, self.mapping.rows)
        ).name
        self.station.notice = f"Saved as {self.mapping.name}"

    def _print(self) -> None:
        save_pdf(self.shell, self.mapping.name, partial(maps.printed_map, self._game, self._drawn))

    def _export(self) -> None:
        self.mapping.check()
        maps.write_map(
            path := new_file(self.station.folder, self.mapping.name, ".toml"), self._game, self._drawn
        )
        self.station.notice = f"Saved as {path}"

    def _import(self) -> None:
        files = files_brought(self.station.folder, ".toml")
        if not files:
            raise Refused(f"There are no map files on a USB stick, or in {self.station.folder.exchange}")
        pick_from(self.shell, "Import a map", [(path.name, "", partial(self._read, path)) for path in files])

    def _read(self, path: Path) -> None:
        game, drawn = maps.read_map(path)
        saved = maps.save_map(game, self.station.folder, drawn)
        self.station.notice = f"Added {saved.name} to the maps of {game.title}{respelling_note(saved.name)}"
        if game.key == self._game.key:
            self.mapping.open(saved)

    def _finish(self) -> None:
        self.mapping.check()
        self._done(self.mapping.board)
