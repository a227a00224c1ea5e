"""Things that the players put on a hex map before the rules have them there."""

from companion.core.hexes.boards import Board
from companion.core.hexes.cells import Hex
from companion.play.tracking.table_tracking import TableTracking


class LoosePieces:
    """Tells a counter or a model that has just been put on the map from one that was left lying there."""

    def __init__(self, tracking: TableTracking, board: Board | None) -> None:
        self._tracking = tracking
        self.board = board
        self._left: dict[int, Hex] = {}
        """By tag, the hex where a thing is known to be lying."""
        self._has_looked = False

    def hex_of(self, tag: int) -> Hex | None:
        """The hex where the camera sees a thing, if that is on the map."""
        found = self._tracking.piece(tag) if self.board else None
        if not (found and self.board):
            return None
        cell = self.board.grid.hex_at((found.x_mm, found.y_mm))
        return cell if self.board.terrain(cell) else None

    def is_new(self, tag: int) -> bool:
        return self._has_looked and self.hex_of(tag) not in (None, self._left.get(tag))

    def leave(self, *tags: int) -> None:
        """From now on these things mean nothing where they lie."""
        self._left |= {tag: cell for tag in tags if (cell := self.hex_of(tag)) is not None}

    def leave_all(self) -> None:
        if reading := self._tracking.reading:
            self.leave(*{self._tracking.kit.owners.get(piece.id, piece.id) for piece in reading.pieces})

    def watch(self) -> None:
        """Forgets what has been taken away, so that it is new when it is put down again."""
        reading = self._tracking.reading
        if not (self.board and reading and self._tracking.seeing):
            self._has_looked = False
        elif reading.settled and self._has_looked:
            self._left = {tag: cell for tag, cell in self._left.items() if self.hex_of(tag) is not None}
        elif reading.settled:
            self.leave_all()
            self._has_looked = True
