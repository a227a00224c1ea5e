"""Guiding a real piece to where the rules have it."""

import math
from functools import partial

from companion.core.hexes.boards import Board
from companion.core.plane.geometry import Pose, turn_deg
from companion.core.rulings import Shape, Why, arrow
from companion.core.table import Table
from companion.core.views import PieceView
from companion.core.words import counted
from companion.play.referee.piece_positions import PiecePositions
from companion.play.referee.prompts import Choice, Prompt, PromptKind
from companion.play.referee.questions.question import Offer

GHOST = Why(
    title="Ghosts",
    rule="A ghost marks where the rules have a piece: after a shove, an undo or a corrected move. "
    "Its arrow shows the facing. Play goes on by itself once the real piece stands there. "
    "Close enough leaves the piece as it stands, and the rules go on from the ghost.",
)
CLOSE_UPS_MM = (15.0, 40.0, 100.0)
CLOSE_UPS_HEXES = (1.5, 3.5)
"""The view closes in as the piece comes within each of these distances of its ghost."""
BACKING_OFF = 1.25
"""It draws back only beyond this many times the distance, so that a wavering hand does not pump it."""


def place_of(piece: PieceView, pose: Pose, board: Board | None) -> str:
    """A ghost's place in words: on a map its hex, with the facing if that matters."""
    if board is None:
        return "its ghost"
    facing = board.grid.facing_of(pose.heading_deg) if piece.faces and not piece.spot else None
    return board.place_name(board.grid.hex_at(pose.at), facing)


class GhostGuide:
    """Makes the prompt that leads a piece to its ghost. Players sit all round, so it never says left."""

    def __init__(self, pieces: PiecePositions, simulated: bool) -> None:
        self._pieces = pieces
        self._simulated = simulated
        self._guided: tuple[int, Pose] | None = None
        self._close_up_mm = 0.0

    def rest(self) -> None:
        """Is called while no piece is astray."""
        self._guided = None

    def prompt(self, astray: list[PieceView], table: Table, offer: Offer) -> Prompt:
        piece = astray[0]
        assert piece.pose
        seen = self._pieces.seen(piece.tag)
        if self._guided != (piece.tag, piece.pose):
            self._guided = piece.tag, piece.pose
            self._close_up_mm = 0.0
        shapes: tuple[Shape, ...] = ()
        if seen:
            goal = piece.goal(seen.pose)
            distance_mm = math.dist(seen.pose.at, goal.at)
            self._close_in(distance_mm, table.board)
            headline, detail = (_in_hexes if table.board else _in_millimetres)(seen.pose, goal, table)
            shapes = (arrow(seen.pose.at, goal.at, "close"),) if distance_mm > table.tolerance_mm else ()
        else:
            headline = "" if piece.role else "Out of sight"
            detail = "" if table.board else "Put it down near its ghost, and the screen will guide it in."
        name = f"any {piece.role}" if piece.role else piece.name
        return Prompt(
            kind=PromptKind.GUIDE,
            title=f"Put {name} on {place_of(piece, piece.pose, table.board)}",
            seat=piece.seat,
            headline=headline,
            detail=_chore(piece, table.board) if self._simulated else detail,
            choices=self._choices(astray, seen is not None, offer),
            why=GHOST,
            shapes=shapes,
            ghost=piece.pose,
            reach_mm=self._close_up_mm,
        )

    def _close_in(self, distance_mm: float, board: Board | None) -> None:
        """Only a sighting changes the view, so it holds still while a hand hides the piece."""
        steps = [n * board.grid.size_mm for n in CLOSE_UPS_HEXES] if board else CLOSE_UPS_MM
        held = self._close_up_mm
        fitting = (step for step in steps if distance_mm <= step * (BACKING_OFF if step == held else 1))
        self._close_up_mm = next(fitting, 0.0)

    def _choices(self, astray: list[PieceView], is_seen: bool, offer: Offer) -> tuple[Choice, ...]:
        pieces = self._pieces
        piece = astray[0]
        enough = offer(
            "close-enough", "Close enough", partial(pieces.excuse, piece.tag), "Play from the ghost"
        )
        if self._simulated:
            return offer("move-for-me", "Move it for me", pieces.place_for_players), enough
        choices = [enough]
        if piece.role:
            keep = partial(pieces.keep_on_screen, piece.tag)
            choices.insert(is_seen, offer("do-without", "Do without", keep, "Keep it on the screen"))
        if len(astray) > 1:
            choices.append(offer("carry-on", "Carry on", pieces.excuse, f"Skip all {len(astray)} ghosts"))
        return tuple(choices)


def _chore(piece: PieceView, board: Board | None) -> str:
    """What the simulated table spares the players."""
    if piece.role:
        chore = f"lay a {piece.role} counter there"
    else:
        chore = "carry the model to that hex" if board else "slide the piece there"
        chore += ", and turn it to match the arrow" if piece.faces and not piece.spot else ""
    return f"At a real table you would {chore}. Play goes on when the camera sees it."


def _turn(now: Pose, ghost: Pose) -> str:
    turn = turn_deg(now.heading_deg, ghost.heading_deg)
    return f"{abs(turn):.0f}° {'anticlockwise' if turn > 0 else 'clockwise'}" if abs(turn) > 1 else ""


def _is_askew(now: Pose, ghost: Pose, table: Table) -> bool:
    return abs(turn_deg(now.heading_deg, ghost.heading_deg)) > table.tolerance_deg


def _in_millimetres(now: Pose, ghost: Pose, table: Table) -> tuple[str, str]:
    """A headline and a detail."""
    distance_mm = math.dist(now.at, ghost.at)
    if distance_mm <= table.tolerance_mm:
        return _turn(now, ghost) or "Let go", ""
    detail = f"Turn it {_turn(now, ghost)}." if _is_askew(now, ghost, table) else ""
    return f"{distance_mm:.0f} mm to go", detail


def _in_hexes(now: Pose, ghost: Pose, table: Table) -> tuple[str, str]:
    """A headline and a detail."""
    board = table.board
    assert board
    here, there = board.grid.hex_at(now.at), board.grid.hex_at(ghost.at)
    if not board.terrain(here):
        return "Off the map", ""
    if here != there:
        return f"{counted(here.distance(there), 'hex', 'hexes')} to go", f"It is on {here.name}."
    if _is_askew(now, ghost, table):
        facing = board.facing_name(there, board.grid.facing_of(ghost.heading_deg))
        return "Turn it", f"It is on the right hex. Stand it {facing}."
    if math.dist(now.at, ghost.at) > table.tolerance_mm:
        return "Centre it", f"It is near the edge of {there.name}."
    return "Let go", ""
