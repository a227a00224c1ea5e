"""A design on paper."""

from typing import Any

from calibration.print.sheet_page import sheet_pdf
from companion.core.designs import Design, Figures
from companion.core.game import Game, Seat, Setup
from companion.core.ground import RaceTrack
from companion.core.hexes.boards import Atlas, Board
from companion.core.rulings import Refused
from companion.core.table import STANDARD_AREA, Table
from vision.table.kit import Kit


def design_pdf(
    game: Game[Any], design: Design, house: Figures, kit: Kit, counter: str | None, paper: str = "a4"
) -> bytes:
    """A PDF of the sheet that a design opens a game with. `counter` is the start of a counter's name."""
    counters = kit.counters(game.piece_role)
    piece = next((p for p in counters if p.label.casefold().startswith((counter or "").casefold())), None)
    if piece is None:
        labels = ", ".join(each.label for each in counters) or "none"
        raise Refused(f"the kit has no counter {counter!r}; it has {labels}")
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
    sheet = game.printed_sheet(state) if game.printed_sheet else shown.sheet
    return sheet_pdf(design.name, game.title, sheet.stats, sheet.tracks, kit, piece, shown.outline, paper)
