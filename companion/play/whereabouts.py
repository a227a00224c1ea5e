"""Where the pieces are, against where the rules have them."""

import math

from companion.core.asks import Move, Seen
from companion.core.geometry import Point, Pose, bearing_deg, clamp, turn_deg
from companion.core.views import PieceView, View
from companion.play.eyes import Eyes

NUDGE_SLACK_MM, NUDGE_SLACK_DEG = 1.5, 2.0
"""Beyond the placement tolerance, so that a move which was only just legal raises no alarm."""
SNAP_MM = 25.0


class Whereabouts:
    def __init__(self, eyes: Eyes, view: View) -> None:
        self._eyes, self._view = eyes, view
        self._touched: Seen | None = None
        self._touched_from: Pose | None = None
        self.moving: Move | None = None
        self.lifted: int | None = None
        """A piece that may be off the table while a ruler is laid from its place."""
        self._astray = {piece.tag for piece in view.tagged}
        """Pieces that the rules have moved, and that nobody has yet put there."""
        self._excused: dict[int, Pose | None] = {}
        self._may_wander: int | None = None
        if eyes.sim:
            for tag in eyes.kit.pieces.keys() - self._astray:
                eyes.sim.remove(tag)
        self.place_for_players()

    def update(self, view: View, moving: Move | None, lifted: int | None, went_back: bool) -> None:
        """After the game has changed. A piece whose move is asked again may start from where it is."""
        for old, new in zip(self._view.tagged, view.tagged, strict=True):
            if old.pose != new.pose or (went_back and self.moving and self.moving.tag == new.tag):
                self._astray.add(new.tag)
                self._excused.pop(new.tag, None)
        if not (moving and self.moving and (moving.tag, moving.key, moving.start) == _identity(self.moving)):
            self._touched = None
            self._may_wander = moving.tag if moving and went_back else None
        self._view, self.moving, self.lifted = view, moving, lifted
        if self._eyes.tracker:
            self._eyes.tracker.watched = moving.tag if moving else None
        if sim := self._eyes.sim:
            for piece in view.tagged:
                if piece.tag == lifted or piece.off_table:
                    sim.remove(piece.tag)
                elif piece.tag not in sim.poses and (pose := piece.pose or self._start(piece.tag)):
                    sim.put(piece.tag, pose)

    @property
    def _owed(self) -> set[int]:
        """The pieces astray that must be put back before play goes on."""
        return {tag for tag in self._astray if tag != self._may_wander}

    def _start(self, tag: int) -> Pose | None:
        return self.moving.start if self.moving and self.moving.tag == tag else None

    def _by_camera(self, tag: int) -> Seen | None:
        found = self._eyes.piece(tag)
        if found is None:
            return None
        return Seen(pose=Pose(*found.pose), error_mm=found.error_mm, error_deg=found.error_deg)

    def seen(self, tag: int) -> Seen | None:
        """A finger outranks the camera, until the real piece is moved. None if the piece is hidden."""
        camera = self._by_camera(tag)
        if self._touched and self._start(tag):
            if not (camera and self._touched_from and self._apart(camera.pose, self._touched_from)):
                return self._touched
            self._touched = None
        if self._eyes.seeing:
            return camera
        pose = self._start(tag) or self._view.piece(tag).pose
        return Seen(pose=pose) if pose else None

    def at_rest(self, tag: int) -> bool:
        found = self._eyes.piece(tag)
        return (
            bool(self._touched and self._start(tag)) or not self._eyes.seeing or bool(found and found.still)
        )

    def _apart(self, one: Pose, other: Pose, slack_mm: float = 0.0, slack_deg: float = 0.0) -> bool:
        table = self._view.table
        turned = abs(turn_deg(one.heading_deg, other.heading_deg)) > table.tolerance_deg + slack_deg
        return turned or math.dist(one.at, other.at) > table.tolerance_mm + slack_mm

    def to_place(self) -> list[PieceView]:
        """Pieces that must be put on their ghosts before play goes on."""
        for tag in self._owed:
            piece = self._view.piece(tag)
            if not piece.pose or not self._eyes.seeing or self._in_place(piece):
                self._astray.remove(tag)
        astray = [piece for piece in self._view.tagged if piece.tag in self._owed]
        return sorted(astray, key=self._ghost_is_taken)

    def _in_place(self, piece: PieceView) -> bool:
        seen = self._by_camera(piece.tag)
        if seen is None or not self.at_rest(piece.tag):
            return False
        return not self._apart(seen.pose, piece.goal(seen.pose), seen.error_mm, seen.error_deg)

    def _ghost_is_taken(self, piece: PieceView) -> bool:
        """The front of a shoved chain has to move first."""
        others = [(other, self._by_camera(other.tag)) for other in self._view.pieces if other is not piece]
        return any(
            math.dist(seen.pose.at, piece.pose.at)
            < piece.radius_mm + other.radius_mm - self._view.table.tolerance_mm
            for other, seen in others
            if seen and piece.pose
        )

    def nudged(self) -> list[tuple[PieceView, Seen]]:
        """Pieces that have come to rest somewhere else out of turn."""
        found: list[tuple[PieceView, Seen]] = []
        mover = self.seen(self.moving.tag) if self.moving else None
        if self.moving and mover and self.moving.start.offset_of(mover.pose.at)[0] > self.moving.clear_mm:
            return found  # It is shoving them, which its own move will account for.
        for piece in self._view.pieces:
            seen = self._by_camera(piece.tag)
            if not (piece.pose and seen) or self._start(piece.tag) or piece.tag in self._astray:
                continue
            if self._excused.get(piece.tag, seen.pose) is None:
                self._excused[piece.tag] = seen.pose
            allowed = (piece.pose, self._excused.get(piece.tag) or piece.pose)
            if self.at_rest(piece.tag) and all(
                self._apart(seen.pose, pose, NUDGE_SLACK_MM, NUDGE_SLACK_DEG) for pose in allowed
            ):
                found.append((piece, seen))
        return found

    def excuse(self) -> None:
        """Play goes on from the ghosts, wherever the real pieces stand."""
        for piece in self.to_place():
            seen = self._by_camera(piece.tag)
            self._excused[piece.tag] = seen.pose if seen else None
            self._astray.remove(piece.tag)

    def place_for_players(self) -> None:
        """On the simulated table, puts every piece that is astray on its ghost."""
        for piece in self._view.tagged:
            if self._eyes.sim and piece.pose and piece.tag != self.lifted and piece.tag in self._owed:
                self._eyes.sim.put(piece.tag, piece.pose)

    def drag(self, tag: int | None, to: Point) -> None:
        """A finger on the screen, which went down on the piece `tag` or on none."""
        ask, sim = self.moving, self._eyes.sim
        if sim and tag is not None and tag in sim.poses and (not ask or tag != ask.tag or tag in self._owed):
            ghost = self._view.piece(tag).pose
            snapped = ghost and math.dist(ghost.at, to) < SNAP_MM
            sim.put(tag, ghost if ghost and snapped else (*to, sim.poses[tag][2]))
        elif ask and sim:
            sim.put(ask.tag, _dragged(ask, Pose(*sim.poses[ask.tag]), to, tag == ask.tag))
        elif ask:
            now, camera = self.seen(ask.tag), self._by_camera(ask.tag)
            pose = _dragged(ask, now.pose if now else ask.start, to, tag == ask.tag)
            self._touched = Seen(pose=ask.check(Seen(pose=pose)).pose)
            self._touched_from = camera.pose if camera else None


def _identity(ask: Move) -> tuple[int, str, Pose]:
    return ask.tag, ask.key, ask.start


def _dragged(ask: Move, now: Pose, to: Point, held: bool) -> Pose:
    """A fingertip is far too coarse to keep a piece on its spot or its line, so the drag does that."""
    if ask.motion == "ahead":
        return ask.start.moved(clamp(ask.start.offset_of(to)[0], 0, ask.clear_mm))
    if ask.motion == "place" and held:
        return Pose(*to, now.heading_deg)
    at = ask.start.at if ask.motion == "turn" else now.at
    return Pose(*at, bearing_deg(at, to) if math.dist(at, to) > SNAP_MM / 2 else now.heading_deg)
