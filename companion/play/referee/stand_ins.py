"""Counters for things that have no tag of their own: any mine counter may stand for any mine."""

import math
from collections.abc import Callable

from companion.core.hexes.boards import Grid
from companion.core.views import PieceView, View
from companion.play.tracking.table_tracking import TableTracking

SEARCH_MM = 60.0
ROAMING_MM = 160.0


class StandIns:
    """Binds a spare counter from the kit to each missile or mine that is in play."""

    def __init__(
        self, tracking: TableTracking, declined: frozenset[int], save: Callable[[frozenset[int]], None]
    ) -> None:
        """`declined` are the things that do without a counter. `save` is told whenever that changes."""
        self._tracking = tracking
        self._bound: dict[int, int] = {}
        self._declined = declined
        self._save = save
        self.roaming: int | None = None
        """The one being moved, which after an undo or a restart may be some way off already."""

    def _set_declined(self, tags: frozenset[int]) -> None:
        if tags != self._declined:
            self._declined = tags
            self._save(tags)

    def _counters(self, role: str) -> list[int]:
        return [each.id for each in self._tracking.kit.piece if each.role == role]

    def spares(self, role: str) -> list[int]:
        return [tag for tag in self._counters(role) if tag not in self._bound.values()]

    def on_screen(self, piece: PieceView) -> bool:
        """Whether a thing has no counter, and nobody will be asked for one."""
        if piece.virtual or not piece.role or piece.tag in self._bound:
            return piece.virtual
        if not self.spares(piece.role):
            self.decline(piece)
        return piece.tag in self._declined

    def counter(self, piece: PieceView) -> int | None:
        """The tag to look for. Until one has been bound, it is the nearest spare that is close by."""
        if self.on_screen(piece):
            return None
        if not piece.role or piece.tag in self._bound or piece.pose is None:
            return self._bound.get(piece.tag, piece.tag)
        found = filter(None, map(self._tracking.piece, self.spares(piece.role)))
        gaps = [(math.dist(each.pose[:2], piece.pose.at), each.id) for each in found]
        within_mm = ROAMING_MM if piece.tag == self.roaming else SEARCH_MM
        return min(gaps)[1] if gaps and min(gaps)[0] < within_mm else None

    def bind(self, piece: PieceView) -> None:
        if piece.role and (tag := self.counter(piece)) is not None:
            self._bound[piece.tag] = tag

    def adopt(self, piece: PieceView, grid: Grid) -> set[int]:
        """Binds whichever counter rests in a thing's hex. Returns the things that it stood for until now."""
        assert piece.pose
        cell = grid.hex_at(piece.pose.at)
        seen = filter(None, map(self._tracking.piece, self._counters(piece.role)))
        there = [each.id for each in seen if each.still and grid.hex_at(each.pose[:2]) == cell]
        if not there or self._bound.get(piece.tag) in there:
            return set()
        robbed = {tag for tag, counter in self._bound.items() if counter == there[0]}
        self._bound = {tag: counter for tag, counter in self._bound.items() if tag not in robbed}
        self._bound[piece.tag] = there[0]
        self._set_declined(self._declined - {piece.tag})
        return robbed

    def decline(self, piece: PieceView) -> None:
        self._bound.pop(piece.tag, None)
        self._set_declined(self._declined | {piece.tag})

    def deal(self, piece: PieceView) -> int | None:
        """On the simulated table, takes a counter from the box."""
        if piece.role and piece.tag not in self._bound and not self.on_screen(piece):
            self._bound[piece.tag] = self.spares(piece.role)[0]
        return self.counter(piece)

    def release(self, view: View) -> list[int]:
        """Frees the counters of things that have left the game or been lifted, and returns them."""
        self._set_declined(self._declined & {piece.tag for piece in view.markers})
        present = {piece.tag for piece in view.markers if not piece.virtual}
        return [self._bound.pop(tag) for tag in list(self._bound) if tag not in present]
