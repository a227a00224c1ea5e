"""What one page has been sent, so that it is sent only what has changed."""

from collections.abc import Callable
from dataclasses import fields
from functools import lru_cache
from typing import Any

from companion.core.hexes.axes import axes_of
from companion.core.hexes.boards import Board, Terrain
from companion.core.hexes.marks import mark_lines
from companion.play.referee.scene import Scene, scene_adapter
from companion.play.seat_symbols import symbol_of
from companion.web.connection import Connection, Parts

_WITHOUT_DIALS = {"__all__": {"sheet": {"panels", "figures"}}}
LEFT_OUT: dict[str, Any] = {
    "view": {"table": True, "shapes": True, "pieces": _WITHOUT_DIALS, "markers": _WITHOUT_DIALS},
    "plan": {"board", "terrains", "journey", "traveller"},
    "prompt": {"why", "shapes", "guides"},
}
"""What no page draws, or what reaches it in another part."""
_UNSENT = object()


class Feed:
    """Gathers the parts that differ from those last sent. A new connection has a new feed, so it gets all."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self._sent: dict[str, object] = {}
        self._changes: Parts = {}

    def _is_news(self, name: str, value: object) -> bool:
        was, self._sent[name] = self._sent.get(name, _UNSENT), value
        return was is not value and was != value

    def put(self, name: str, value: object, to_json: Callable[[], object] | None = None) -> None:
        """Notes one part. With `to_json`, the value only tells whether the part has changed."""
        if self._is_news(name, value):
            self._changes[name] = to_json() if to_json else value

    def put_scene(self, scene: Scene) -> None:
        changed = {
            field.name for field in fields(scene) if self._is_news(field.name, getattr(scene, field.name))
        }
        self._changes |= scene_adapter().dump_python(scene, mode="json", include=changed, exclude=LEFT_OUT)
        if "view" in changed:
            view = self._changes["view"]
            for piece in (
                *view["pieces"],
                *view["markers"],
                *(view["stage"]["actors"] if view["stage"] else ()),
            ):
                piece["symbol"] = symbol_of(piece["colour"], piece.get("seat"))
        board, terrains = scene.plan.board, scene.plan.terrains
        self.put("map", (board, terrains), lambda: board and _map(board, terrains))

    def send(self) -> None:
        changes, self._changes = self._changes, {}
        self.connection.send(changes)


@lru_cache(maxsize=1)
def _map(board: Board, terrains: tuple[Terrain, ...]) -> Parts:
    """A hex map as places on the table, so that a page needs none of the grid's arithmetic."""
    grid = board.grid
    drawn = []
    for terrain in terrains:
        cells = [cell for cell in board.hexes() if board.terrain(cell) == terrain.letter]
        lines = (line for cell in cells for line in mark_lines(grid, cell, terrain.mark))
        drawn.append(
            {
                "colour": None if terrain is terrains[0] else terrain.colour,
                "centres": board.shaded(cells).points,
                "lines": [[[round(x, 1), round(y, 1)] for x, y in line] for line in lines],
            }
        )
    return {
        "size_mm": grid.size_mm,
        "heading_deg": grid.heading_deg,
        "terrains": drawn,
        "axes": axes_of(board),
    }
