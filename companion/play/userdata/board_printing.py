"""A map or a course on paper."""

from functools import partial
from random import Random

import shapely

from calibration.print.board_pages import Artwork, KeyEntry, board_pdf
from calibration.print.course_pages import CourseDrawing, course_key, draw_course
from calibration.print.map_pages import SAMPLE_MM, Cell, Look, draw_hex, draw_map, name_bounds
from companion.core.game import RulerSize, Seat, Setup
from companion.core.hexes.boards import Grid
from companion.core.hexes.cells import Hex
from companion.core.hexes.marks import mark_lines
from companion.core.match import Match, opening
from companion.core.plane.geometry import Outline, placed
from companion.core.plane.sight import solid
from companion.core.rulings import Refused
from companion.core.table import PIT_RADIUS_MM, Table, gate_pose
from companion.core.words import counted
from companion.games import GAMES
from companion.games.rubber.race import standings
from companion.games.rubber.track import track_of
from companion.play.userdata.folder import DataFolder
from companion.play.userdata.known_boards import record_print
from companion.play.userdata.maps import atlas_of
from companion.play.userdata.printed_boards import (
    CHAMFER_MM,
    PrintedBoard,
    PrintedCourse,
    PrintedMap,
    walls_outside,
)

MOST_MM2 = 8e6
"""About 200 sheets."""
PROBE_MM = 25.0


def _bases_advice(board: PrintedMap) -> str:
    command = f"umpire kit OUT.pdf --game {board.game} --hex {board.size_mm:g}"
    return f"Print the bases for {board.size_mm:g} mm hexes from Check my kit, or with: {command}"


def _map_artwork(board: PrintedMap) -> Artwork:
    game = GAMES[board.game]
    terrains = atlas_of(game).terrains
    atlas_of(game).checked(board.rows)
    looks = {
        terrain.letter: Look(
            colour="" if terrain is terrains[0] else terrain.colour,  # Open ground is left white.
            mark=list(mark_lines(Grid(size_mm=1), Hex(0, 0), terrain.mark)),
            heavy=terrain.hides,
        )
        for terrain in terrains
    }
    hexes = board.board
    cells = [Cell(cell.name, hexes.grid.centre(cell), looks[hexes.terrain(cell)]) for cell in hexes.hexes()]
    return Artwork(
        title=f"{board.name} ({game.title}, {board.size_mm:g} mm hexes)",
        outline=board.outline,
        corners=board.corners,
        draw=partial(draw_map, cells, board.size_mm),
        key=[KeyEntry(t.name, t.about, partial(draw_hex, looks[t.letter], SAMPLE_MM)) for t in terrains],
        notes=[_bases_advice(board), "A hex with a heavy border blocks sight."],
        words=[name_bounds(cell, board.size_mm) for cell in cells],
    )


def _starting_grid(key: str, table: Table) -> list[Outline]:
    """Where the rules line up as many standard cars as there is room for. They refuse a bad course."""
    game = GAMES[key]
    seats = [
        Seat(tag=n, counter=str(n), colour="", base_mm=20, design=game.designs[0].name, computer=True)
        for n in range(game.players[-1])
    ]
    while True:
        try:
            match = Match(game, opening(game, Setup(game=key, seats=tuple(seats), table=table)))
            break
        except Refused:
            seats.pop()
            if len(seats) not in game.players:
                raise
    luck = Random(0)
    while not match.state.round:
        match.answer(match.suggestion(luck))
    return [tuple(placed(car.outline, car.pose)) for car in standings(match.state)]


def _way_across_deg(table: Table, number: int) -> float:
    """The way that a lap crosses a gate. A checkpoint counts from either side, so may be drawn reversed."""
    gate = gate_pose(table.gates[number])
    track = track_of(table)
    ahead, behind = (track.progress_mm(number + 1, gate.moved(mm).at) for mm in (PROBE_MM, -PROBE_MM))
    return gate.heading_deg + (180 if number and behind > ahead else 0)


def _course_artwork(board: PrintedCourse) -> Artwork:
    left, near, right, far = board.bounds
    if min(right - left, far - near) < 2 * CHAMFER_MM:
        raise Refused(f"A printed course needs a play area of at least {2 * CHAMFER_MM:g} mm each way.")
    course = board.course
    rim = walls_outside(board.outer_wall, board.area)
    table = Table(area=board.area, obstacles=course.obstacles + rim, gates=course.gates, pit=course.pit)
    road = shapely.Polygon(board.outer_wall).difference(solid(course.obstacles))
    if course.pit and shapely.Point(course.pit).distance(road) > 0:
        raise Refused("The pit lies in a wall, or in a corner that the printed board cuts off. Move it.")
    grid = _starting_grid(board.game, table)
    arrows_deg = [_way_across_deg(table, number) for number in range(len(course.gates))]
    drawing = CourseDrawing(road, course.gates, arrows_deg, grid, course.pit, PIT_RADIUS_MM)
    note = (
        f"It is for a play area of {right - left:.0f} x {far - near:.0f} mm. The grid is drawn for standard "
        f"cars and the {RulerSize().unit_mm:g} mm ruler; with others, the screen shows where each car starts."
    )
    return Artwork(
        title=f"{board.name} ({GAMES[board.game].title})",
        outline=board.outline,
        corners=board.corners,
        draw=partial(draw_course, drawing),
        key=course_key(),
        notes=[note],
    )


class Printing:
    """A board that is about to be printed, and what to tell the players about it."""

    def __init__(self, board: PrintedBoard, area: Outline) -> None:
        """Raises Refused for a board that cannot be played on, or is too large to print."""
        self.board = board
        left, near, right, far = shapely.MultiPoint(board.outline).bounds
        self.size_mm = (round(right - left), round(far - near))
        size = "{} x {} mm".format(*self.size_mm)
        if (right - left) * (far - near) > MOST_MM2:
            raise Refused(f"{board.name} would be {size}, and the most that prints is {MOST_MM2 / 1e6:g} m².")
        self.art = _map_artwork(board) if isinstance(board, PrintedMap) else _course_artwork(board)
        self.sheets = len(self.art.tiling.tiles)
        self.advice = [
            f"It takes {counted(self.sheets, 'sheet', 'sheets')} and a page of instructions, and is {size}."
        ]
        self.warning = ""
        if isinstance(board, PrintedMap):
            self.advice.append(_bases_advice(board))
            self.warning = board.misfit(area)

    def pdf(self, paper: str) -> bytes:
        return board_pdf(self.art, paper)

    def record(self, folder: DataFolder) -> None:
        record_print(folder, self.board)
