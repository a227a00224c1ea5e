"""The key to a hex map."""

from collections.abc import Callable, Sequence
from functools import partial

from kivy.uix.widget import Widget

from companion.core.hexes.boards import Grid, Terrain
from companion.core.hexes.cells import Hex
from companion.core.hexes.marks import mark_lines
from companion.ui.shell import Shell
from companion.ui.widgets import drawing, theme
from companion.ui.widgets.controls import Box, Key, Text, column, grid, sized
from companion.ui.widgets.theme import px


class _Sample(Widget):
    """One hex, as the map draws it."""

    def __init__(self, terrain: Terrain, open_ground: bool) -> None:
        super().__init__(**sized(44))
        self._terrain = terrain
        self._tint = theme.terrain_tint(terrain.colour, open_ground)
        self.bind(pos=self._draw, size=self._draw)

    def _draw(self, *_: object) -> None:
        one = Grid(origin=tuple(self.center), size_mm=px(36))
        cell = Hex(0, 0)
        self.canvas.clear()
        with self.canvas:
            for tint in (theme.FELT, self._tint):
                drawing.fill(one.corners(cell), tint)
            for line in mark_lines(one, cell, self._terrain.mark):
                drawing.stroke(line, theme.TEXT, 1)


def show_key(shell: Shell, terrains: Sequence[Terrain]) -> None:
    rows = [
        Box(
            _Sample(terrain, terrain is terrains[0]),
            column(Text(terrain.name, bold=True), Text(terrain.about, tint=theme.MUTED), gap=0),
        )
        for terrain in terrains
    ]
    shell.open("Key to the map", grid(rows, 2, 46), width=780)


def pick_brush(shell: Shell, terrains: Sequence[Terrain], take: Callable[[Terrain | None], None]) -> None:
    brushes = [Key(terrain.name, shell.then(partial(take, terrain))) for terrain in terrains]
    for brush, terrain in zip(brushes, terrains, strict=True):
        brush.orientation = "horizontal"
        brush.add_widget(_Sample(terrain, terrain is terrains[0]), index=1)
    nothing = Key("Nothing", shell.then(partial(take, None)), "Just look")
    shell.open("Paint with", grid([nothing, *brushes], 3, 56), width=700)
