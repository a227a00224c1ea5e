"""Guiding a real piece to where the rules have it."""

import math
from functools import partial

from companion.core.plane.geometry import Pose, turn_deg
from companion.core.rulings import Shape, Why, arrow
from companion.core.views import PieceView
from companion.play.referee.piece_positions import PiecePositions
from companion.play.referee.prompts import Prompt, PromptKind
from companion.play.referee.questions.question import Offer

GHOST = Why(
    title="Ghosts",
    rule="A ghost marks where the rules have a piece: after a shove, an undo or a corrected move. "
    "Play goes on by itself once the real piece stands there.",
)


def guide(
    piece: PieceView, pieces: PiecePositions, tolerance_mm: float, simulated: bool, offer: Offer
) -> Prompt:
    """The prompt that leads a piece to its ghost."""
    seen = pieces.seen(piece.tag)
    if seen:
        headline, shapes = _still_to_go(seen.pose, piece.goal(seen.pose), tolerance_mm)
    else:
        headline = "" if piece.role else "Out of sight"
        shapes = ()
    if simulated:
        go_on = offer("move-for-me", "Move it for me", pieces.place_for_players)
    elif piece.role:
        go_on = offer(
            "do-without", "Do without", partial(pieces.keep_on_screen, piece.tag), "Keep it on the screen"
        )
    else:
        go_on = offer("carry-on", "Carry on", pieces.excuse, "Play from the ghost")
    return Prompt(
        kind=PromptKind.GUIDE,
        title=f"Put {f'any {piece.role}' if piece.role else piece.name} on its ghost",
        seat=piece.seat,
        headline=headline,
        detail="" if seen else "Put it down near its ghost, and the screen will guide it in.",
        choices=(go_on,),
        why=GHOST,
        shapes=shapes,
    )


def _still_to_go(now: Pose, ghost: Pose, tolerance_mm: float) -> tuple[str, tuple[Shape, ...]]:
    """A headline and an arrow. It never says "left" or "right", since players sit all round the table."""
    distance_mm = math.dist(now.at, ghost.at)
    if distance_mm > tolerance_mm:
        return f"{distance_mm:.0f} mm to go", (arrow(now.at, ghost.at, "close"),)
    turn = turn_deg(now.heading_deg, ghost.heading_deg)
    way = "anticlockwise" if turn > 0 else "clockwise"
    return f"{abs(turn):.0f}° {way}" if abs(turn) > 1 else "Let go", ()
