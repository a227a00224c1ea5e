"""A design on paper."""

from typing import Any

from calibration.print.sheet_page import sheet_pdf
from companion.core.designs import Design, Figures
from companion.core.game import Game, Seat, Setup
from companion.core.ground import RaceTrack
from companion.core.hexes.boards import Atlas, Board
from companion.core.rulings import Refused
from companion.core.table import STANDARD_AREA, Table
from vision.table.kit import Kit, Piece


def counters_for(game: Game[Any], kit: Kit) -> list[Piece]:
    """A kit with none made for this game plays it with plain counters."""
    by_role = ([piece for piece in kit.piece if piece.role == role] for role in (game.piece_role, "counter"))
    return next(filter(None, by_role), [])


def design_pdf(
    game: Game[Any], design: Design, house: Figures, kit: Kit, counter: str | None, paper: str = "a4"
) -> bytes:
    """The sheet is the one that a game would open with. `counter` is the start of a counter's name."""
    counters = counters_for(game, kit)
    piece = next((p for p in counters if p.label.casefold().startswith((counter or "").casefold())), None)
    if piece is None:
        raise Refused(
            f"the kit has no counter {counter!r}; it has {', '.join(p.label for p in counters) or 'none'}"
        )
    seat = Seat(
        tag=piece.id,
        counter=piece.label,
        colour="",
        base_mm=piece.base_mm,
        design=design.name,
        build=dict(design.figures),
    )
    table = Table(area=STANDARD_AREA)
    match game.ground:
        case RaceTrack([course, *_]):
            table = table.with_course(course.stretched(course.area, STANDARD_AREA))
        case Atlas(maps=maps):
            table = Table(area=STANDARD_AREA, board=Board(rows=maps[0].rows))
    state = game.setup(Setup(game=game.key, seats=(seat,), table=table, house=dict(house)))
    shown = game.view(state, None).pieces[0]
    stats = () if isinstance(game.ground, RaceTrack | Atlas) else shown.sheet.stats
    lines = [f"{stat.label}: {stat.value}" for stat in stats]
    return sheet_pdf(
        design.name,
        game.title,
        lines or game.builder.describe(design.figures),
        shown.sheet.tracks,
        kit,
        piece,
        shown.outline,
        paper,
    )
