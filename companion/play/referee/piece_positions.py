"""Where the real pieces are, compared with where the rules have them."""

import math

from companion.core.asks import Move, Seen
from companion.core.drift import is_unmoved
from companion.core.plane.geometry import Point, Pose, turn_deg
from companion.core.views import PieceView, View
from companion.play.referee.dragging import SNAP_MM, dragged
from companion.play.referee.early_drives import EarlyDrives, turn_in
from companion.play.referee.loose_pieces import LoosePieces
from companion.play.referee.stand_ins import StandIns
from companion.play.tracking.table_tracking import TableTracking
from vision.table.reading import Located

NUDGE_SLACK_MM = 1.5
NUDGE_SLACK_DEG = 2.0
"""A nudge must pass the placement tolerance by this much, so that a barely legal move raises no alarm."""


class PiecePositions:
    """Follows each piece, and finds those that must be put on their ghosts or have been nudged."""

    def __init__(self, tracking: TableTracking, view: View, stand_ins: StandIns) -> None:
        self._tracking = tracking
        self._hands = tracking.hands
        self._view = view
        self._stand_ins = stand_ins
        self._touched: Seen | None = None
        """Where a finger put the moving piece."""
        self._touched_from: Pose | None = None
        """Where the camera saw it at that time."""
        self.moving: Move | None = None
        self.lifted: int | None = None
        """A piece that may be off the table while a ruler is laid from its place."""
        self._astray = {piece.tag for piece in view.tagged}
        """Pieces that the rules have moved, and that nobody has yet put there."""
        self._excused: dict[int, Pose | None] = {}
        """By tag, where a piece stood when the players chose to carry on. None if it was hidden."""
        self._stood: dict[int, tuple[Pose, Pose]] = {}
        """By tag, a pose in the rules, and where the real piece was last accepted as standing on it."""
        self._may_wander: int | None = None
        """A piece whose move is being asked again, so that it need not go back to its start first."""
        self._was_blind = False
        self.early_drives = EarlyDrives()
        self.loose = LoosePieces(tracking, view.table.board)
        self._hands.lift(*tracking.kit.pieces.keys() - self._astray)
        self.place_for_players()

    def update(self, view: View, moving: Move | None, lifted: int | None, went_back: bool) -> None:
        """Catches up with the game, after it has changed."""
        before = {piece.tag: piece for piece in self._view.tagged}
        ended = self.moving
        self._astray &= {piece.tag for piece in view.tagged}
        for new in view.tagged:
            old = before.get(new.tag)
            # A move can fail after it is made, as with Dodgy Steering.
            undone = ended and ended.tag == new.tag and (went_back or self._stands_elsewhere(new))
            if old is None or (old.pose, old.virtual) != (new.pose, new.virtual) or undone:
                self._astray.add(new.tag)
                self._excused.pop(new.tag, None)
            if new.virtual and not (old and old.virtual):
                self.loose.leave(new.tag)
        if not (moving and self.moving and _identity(moving) == _identity(self.moving)):
            self._touched = None
            self._may_wander = moving.tag if moving and went_back else None
        self._view = view
        self.moving = moving
        self.lifted = lifted
        self.loose.board = view.table.board
        released = self._stand_ins.release(view)
        self.loose.leave(*released)
        self._hands.lift(*released)
        self._stand_ins.roaming = moving.tag if moving else None
        if self._tracking.tracker:
            self._tracking.tracker.watched = self.counter(moving.tag) if moving else None
        if self._hands.simulated:
            self._set_out_simulated_table()

    def _set_out_simulated_table(self) -> None:
        self._hands.put_obstacles(self._view.table.obstacles)
        for piece in self._view.tagged:
            counter = self._stand_ins.deal(piece)
            if counter is None or piece.tag == self.lifted or piece.off_table:
                self._hands.lift(piece.tag)
            elif not self._hands.pose_of(counter) and (pose := piece.pose or self._start(piece.tag)):
                self._hands.put(counter, pose)

    def _stands_elsewhere(self, piece: PieceView) -> bool:
        seen = self._by_camera(piece.tag)
        if self.is_driven_early(piece.tag):
            return False
        if not (seen and piece.pose) or ((stood := self._stood_at(piece)) and is_unmoved(seen, stood)):
            return False
        return self._apart(seen.pose, piece.goal(seen.pose))

    def _stood_at(self, piece: PieceView) -> Pose | None:
        """Where the real piece was accepted, unless the rules have moved it since."""
        ruled, real = self._stood.get(piece.tag, (None, None))
        return real if ruled == piece.pose else None

    def _accept(self, piece: PieceView, seen: Seen | None) -> None:
        if piece.pose and seen and not self.is_driven_early(piece.tag):
            self._stood[piece.tag] = piece.pose, seen.pose

    def _note_drift(self) -> None:
        """Accepts each piece that rests too near its place to raise an alarm, unless its move has begun."""
        for piece in self._view.tagged:
            seen = self._by_camera(piece.tag)
            begun = self._start(piece.tag) and self._stood_at(piece)
            if begun or not (seen and piece.pose and self.at_rest(piece.tag)):
                continue
            if not self._apart(seen.pose, piece.goal(seen.pose), NUDGE_SLACK_MM, NUDGE_SLACK_DEG):
                self._accept(piece, seen)

    def is_driven_early(self, tag: int) -> bool:
        return self.early_drives.includes(self._view.table, self._view.piece(tag), self._by_camera(tag))

    def turn_before_drive(self) -> Seen | None:
        """If the piece that is asked to turn has been driven too, the turn alone."""
        ask = self.moving
        if not (
            ask
            and ask.motion == "turn"
            and self.early_drives.allowed
            and self._view.piece(ask.tag).drives_next
        ):
            return None
        seen = self.seen(ask.tag)
        return turn_in(self._view.table, ask.start, seen) if seen else None

    def is_asked_again(self, tag: int) -> bool:
        """Whether a piece's move is open again after an undo."""
        return tag == self._may_wander

    def is_let_go(self, tag: int) -> bool:
        """Whether the camera sees a piece at rest, with no hand that may be holding it."""
        found = self._located(tag)
        if found is None or self.by_touch(tag) or (self._touched and self._start(tag)):
            return False
        return found.still and not self._tracking.is_held(
            found.id if found.twin_of is None else found.twin_of
        )

    def is_excused(self, tag: int) -> bool:
        """Whether a piece still stands where the players chose to carry on without putting it right."""
        seen = self._by_camera(tag)
        left_at = self._excused.get(tag)
        return bool(seen and left_at and not self._apart(seen.pose, left_at, NUDGE_SLACK_MM, NUDGE_SLACK_DEG))

    def askew_deg(self, tag: int) -> float:
        """The turn from a piece's heading in the rules to the heading that it was accepted with."""
        piece = self._view.piece(tag)
        stood = self._stood_at(piece)
        return turn_deg(piece.pose.heading_deg, stood.heading_deg) if piece.pose and stood else 0.0

    def counter(self, tag: int) -> int | None:
        """The kit's tag that stands for a piece, if any does."""
        return tag if self._is_put_down(tag) else self._stand_ins.counter(self._view.piece(tag))

    def spares(self, role: str) -> list[int]:
        """The kit's counters of a role that stand for nothing."""
        return self._stand_ins.spares(role)

    def may_be_put_down(self, tag: int) -> bool:
        """Whether the moving piece was lifted off to share a hex, and has a real model to walk out with."""
        if not (self._start(tag) and self.loose.board and self._tracking.sees_real_table):
            return False
        return self._view.piece(tag).virtual and tag in self._tracking.kit.pieces

    def _is_put_down(self, tag: int) -> bool:
        return self.may_be_put_down(tag) and self.loose.is_new(tag)

    def by_touch(self, tag: int) -> bool:
        """Whether a finger is the only way to move a piece."""
        is_on_screen = not self._tracking.seeing or self._stand_ins.on_screen(self._view.piece(tag))
        return is_on_screen and not self._is_put_down(tag)

    def can_be_touched(self, tag: int) -> bool:
        return self._hands.simulated or self.by_touch(tag)

    def _set(self, pose: Pose) -> None:
        """Moves the moving piece, as a finger would."""
        assert self.moving
        counter = self.counter(self.moving.tag)
        camera = self._by_camera(self.moving.tag)
        if counter is None or not self._hands.put(counter, pose):
            self._touched = Seen(pose=pose)
            self._touched_from = camera.pose if camera else None

    def turn(self, by_deg: float) -> None:
        if self.moving and (seen := self.seen(self.moving.tag)):
            self._set(seen.pose.turned(by_deg))

    def put_back(self, tag: int) -> bool:
        """Puts a piece back where the rules have it. False if only a player's hand can do that."""
        if self._is_put_down(tag):
            self.loose.leave(tag)
        if (start := self._start(tag)) and (self._touched or self.can_be_touched(tag)):
            self._set(start)
            return True
        counter = self.counter(tag)
        pose = self._view.piece(tag).pose
        return pose is not None and counter is not None and self._hands.put(counter, pose)

    def keep_on_screen(self, tag: int) -> None:
        self._stand_ins.decline(self._view.piece(tag))

    def _located(self, tag: int) -> Located | None:
        counter = self.counter(tag)
        return None if counter is None else self._tracking.piece(counter)

    @property
    def _owed(self) -> set[int]:
        """The pieces astray that must be put back before play goes on."""
        return {tag for tag in self._astray if tag != self._may_wander}

    def _start(self, tag: int) -> Pose | None:
        return self.moving.start if self.moving and self.moving.tag == tag else None

    def _by_camera(self, tag: int) -> Seen | None:
        found = self._located(tag)
        if found is None:
            return None
        return Seen(pose=Pose(*found.pose), error_mm=found.error_mm, error_deg=found.error_deg)

    def seen(self, tag: int) -> Seen | None:
        """Where a piece is, or None if it is hidden. A finger outranks the camera until the piece moves."""
        camera = self._by_camera(tag)
        if self._touched and self._start(tag):
            was = self._touched_from
            if not (camera and (self._apart(camera.pose, was) if was else self._is_put_down(tag))):
                return self._touched
            self._touched = None
        if not self.by_touch(tag):
            return self._with_origin(self._view.piece(tag), camera) if camera and self._start(tag) else camera
        pose = self._start(tag) or self._view.piece(tag).pose
        return Seen(pose=pose) if pose else None

    def _with_origin(self, piece: PieceView, seen: Seen) -> Seen:
        """The moving piece's reading, with where it stood. One with no front keeps the rules' heading."""
        stood = self._stood_at(piece)
        if stood and piece.pose and (piece.spot or not piece.faces):
            stood = Pose(*stood.at, piece.pose.heading_deg)
            seen = seen.model_copy(update={"pose": Pose(*seen.pose.at, stood.heading_deg)})
        return seen.model_copy(update={"stood": stood})

    def at_rest(self, tag: int) -> bool:
        found = self._located(tag)
        return bool(self._touched and self._start(tag)) or self.by_touch(tag) or bool(found and found.still)

    def _apart(self, one: Pose, other: Pose, slack_mm: float = 0.0, slack_deg: float = 0.0) -> bool:
        table = self._view.table
        turned = abs(turn_deg(one.heading_deg, other.heading_deg)) > table.tolerance_deg + slack_deg
        return turned or math.dist(one.at, other.at) > table.tolerance_mm + slack_mm

    def to_place(self) -> list[PieceView]:
        """Pieces that must be put on their ghosts before play goes on."""
        if self._tracking.seeing and self._was_blind:
            # Play went on by touch, so the real pieces are guided to where it has got to.
            self._astray |= {piece.tag for piece in self._view.tagged}
            self._may_wander = self.moving.tag if self.moving else None
        self._was_blind = not self._tracking.seeing
        self._note_drift()
        for tag in self._owed:
            piece = self._view.piece(tag)
            self._adopt_counter(piece)
            if not piece.pose or self.by_touch(tag):
                self._astray.remove(tag)
            elif self._in_place(piece):
                self._stand_ins.bind(piece)
                self._accept(piece, self._by_camera(tag))
                self._astray.remove(tag)
        astray = [piece for piece in self._view.tagged if piece.tag in self._owed]
        return sorted(astray, key=self._ghost_is_taken)

    def _adopt_counter(self, piece: PieceView) -> None:
        """On a map, any counter of the right kind will do, even one that stood for something else."""
        board = self._view.table.board
        if board and piece.role and piece.pose and not piece.virtual and self._tracking.sees_real_table:
            self._astray |= self._stand_ins.adopt(piece, board.grid)

    def _in_place(self, piece: PieceView) -> bool:
        seen = self._by_camera(piece.tag)
        if seen is None or not self.at_rest(piece.tag):
            return False
        is_there = not self._apart(seen.pose, piece.goal(seen.pose), seen.error_mm, seen.error_deg)
        return is_there or self.is_driven_early(piece.tag)

    def _ghost_is_taken(self, piece: PieceView) -> bool:
        """Whether another piece stands on this one's ghost, as in a shoved chain, and must move first."""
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
        pieces = [piece for piece in self._view.tagged if piece.role or not piece.spot]
        if self.moving and mover:
            ahead_mm = self.moving.start.offset_of(mover.pose.at)[0]
            back_mm = math.inf if self.moving.back_mm is None else self.moving.back_mm
            if not -back_mm <= ahead_mm <= self.moving.clear_mm:
                return found  # It is shoving them, which its own move will account for.
            if self._apart(mover.pose, self.moving.start):
                pieces = [piece for piece in pieces if not piece.spot]  # It may be running over a mine.
        for piece in pieces:
            seen = self._by_camera(piece.tag)
            if not (piece.pose and seen) or self._start(piece.tag) or piece.tag in self._astray:
                continue
            if self.is_driven_early(piece.tag):
                continue
            if self._excused.get(piece.tag, seen.pose) is None:
                self._excused[piece.tag] = seen.pose
            allowed = (piece.goal(seen.pose), self._excused.get(piece.tag) or piece.pose)
            if self.at_rest(piece.tag) and all(
                self._apart(seen.pose, pose, NUDGE_SLACK_MM, NUDGE_SLACK_DEG) for pose in allowed
            ):
                found.append((piece, seen))
        return found

    def excuse(self, tag: int | None = None) -> None:
        """Lets play go on from one piece's ghost, or from every one, wherever the real pieces stand."""
        for piece in (piece for piece in self.to_place() if tag in (None, piece.tag)):
            self._stand_ins.bind(piece)
            seen = self._by_camera(piece.tag)
            self._excused[piece.tag] = seen.pose if seen else None
            self._accept(piece, seen)
            self._astray.remove(piece.tag)

    def place_for_players(self) -> None:
        """On the simulated table, puts every piece that is astray on its ghost."""
        for piece in self._view.tagged if self._hands.simulated else ():
            if piece.pose and piece.tag != self.lifted and piece.tag in self._owed:
                counter = self._stand_ins.deal(piece)
                if counter is not None:
                    self._hands.put(counter, piece.pose)

    def drag(self, tag: int | None, to: Point) -> None:
        """Follows a finger on the screen, which went down on the piece `tag` or on none."""
        ask = self.moving
        is_answering = ask and tag == ask.tag and tag not in self._owed
        if tag is not None and not is_answering and self._carry(tag, to):
            return
        if ask is None:
            return
        counter = self.counter(ask.tag)
        if self._hands.simulated and counter is not None:
            # A piece that has been lifted off the table is put down again by the drag.
            pose = dragged(ask, self._hands.pose_of(counter) or ask.start, to, tag == ask.tag)
            # A missile dropped on its target would hide the target's tag.
            self._set(ask.check(Seen(pose=pose)).pose if ask.motion in ("free", "hex") else pose)
        else:
            now = self.seen(ask.tag)
            pose = dragged(ask, now.pose if now else ask.start, to, tag == ask.tag)
            self._set(ask.check(Seen(pose=pose)).pose)

    def _carry(self, tag: int, to: Point) -> bool:
        """Carries any piece on the simulated table, and snaps it to its ghost. False on a real table."""
        counter = self.counter(tag)
        if counter is None or (was := self._hands.pose_of(counter)) is None:
            return False
        ghost = self._view.piece(tag).pose
        if ghost and math.dist(ghost.at, to) < SNAP_MM:
            return self._hands.put(counter, ghost)
        return self._hands.put(counter, Pose(*to, was.heading_deg))


def _identity(ask: Move) -> tuple[int, str, Pose]:
    return ask.tag, ask.key, ask.start
