"""Painting the table: its picture, with pieces, ghosts and measurements over it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from kivy.graphics import Color, PopMatrix, PushMatrix, Rectangle, Scale, Translate

from companion.core.hexes.boards import Board
from companion.core.plane.geometry import Point, bearing_deg, placed, step
from companion.core.rulings import Shape
from companion.play.referee.drawing_plan import Landmark, Marker, Plan
from companion.play.referee.marker_jobs import Verb
from companion.ui.table.axis_labels import axis_labels, entry
from companion.ui.table.captions import Captions
from companion.ui.table.hex_drawing import board_drawing, hexes_mesh
from companion.ui.table.paper_drawing import draw_job, draw_paper, radius_of
from companion.ui.widgets import drawing, theme
from companion.ui.widgets.theme import Colour, px

SYMBOL_SIZES = (10, 14, 20)
"""The sizes of a seat's symbol on a piece. They are few, since each is a texture."""
AXIS_LABEL = (20, 14)
POINTER_INSET = 26
GHOST_ARROW = 24
"""These three are in pixels at 800x480."""


class Painter:
    """Paints one plan, as a TableView sees it."""

    def __init__(self, view: Any, texture: Any) -> None:
        self._view = view
        self._texture = texture
        self.px_per_mm: float = view.px_per_mm
        self._scale: float = view.way * view.px_per_mm
        self._origin: Point = view.to_screen((0, 0))

    def to_screen(self, point: Point) -> Point:
        return self._origin[0] + point[0] * self._scale, self._origin[1] + point[1] * self._scale

    def paint(self, plan: Plan, canvas: Any) -> None:
        board = board_drawing(plan.board, plan.terrains) if plan.board else None
        with canvas:
            self._draw_ground(plan)
            if plan.board:
                self._draw_hexes(plan.board, plan.shapes, partial(canvas.add, board))
            self._draw_over(plan)

    def _draw_hexes(self, board: Board, shapes: Sequence[Shape], add_map: Callable[[], None]) -> None:
        PushMatrix()
        Translate(*self._origin)
        Scale(self._scale, self._scale, 1)
        add_map()
        for shape in (shape for shape in shapes if shape.style == "hexes" and shape.points):
            Color(*theme.faded(theme.TONES[shape.tone], 0.45))
            hexes_mesh(shape.points, board.grid, 0.93 if shape.tone != "faint" else 0.7)
        PopMatrix()

    def _draw_over(self, plan: Plan) -> None:
        captions = Captions(self._view)
        for shape in (shape for shape in plan.shapes if shape.style != "hexes"):
            self._draw_shape(shape)
            if shape.style != "fill" and shape.tone != "faint":
                captions.keep_off_line([self.to_screen(point) for point in shape.points])
        if plan.board:
            self._draw_axes(plan.board, captions)
        self._draw_paper(plan, on_pieces=False)
        for marker in sorted(plan.markers, key=lambda marker: (marker.ghost, marker.rider, marker.active)):
            captions.keep_off(self.to_screen(marker.pose.at), self._draw_marker(marker))
            self._draw_symbol(marker)
            if marker.ghost and marker.faces and not marker.spot:
                self._draw_facing(marker, captions)
        self._draw_paper(plan, on_pieces=True)
        self._draw_jobs(plan, captions)
        for marker in (marker for marker in plan.markers if marker.place):
            captions.add(
                marker.place,
                self.to_screen(marker.pose.at),
                self._radius(marker) + px(5),
                theme.ACCENT,
                False,
            )
        for minor in (False, True):
            for shape in (shape for shape in plan.shapes if shape.label and (shape.tone == "faint") == minor):
                (x0, y0), (x1, y1) = self.to_screen(shape.points[0]), self.to_screen(shape.points[-1])
                middle = ((x0 + x1) / 2, (y0 + y1) / 2)
                captions.add(shape.label, middle, px(2), theme.TONES[shape.tone], minor)
            for marker in plan.markers:
                if marker.minor == minor and not (marker.ghost or marker.spot or marker.rider):
                    name = f"{marker.name} (hidden)" if marker.hidden else marker.name
                    at = self.to_screen(marker.pose.at)
                    captions.add(name, at, self._radius(marker) + px(5), theme.TEXT, minor, marker.symbol)
        for landmark in plan.landmarks:
            self._point_to(landmark, captions)

    def _draw_axes(self, board: Board, captions: Captions) -> None:
        view = self._view
        width, height = map(px, AXIS_LABEL)
        labels = axis_labels(
            board, self.to_screen, (view.x, view.y, view.right, view.top - px(2)), (width, height)
        )
        Color(*theme.faded(theme.BACKGROUND, 0.7))
        for _, (x, y) in labels:
            Rectangle(pos=(x - width / 2, y - height / 2), size=(width, height))
        for name, at in labels:
            drawing.lettering(name, at, theme.MUTED)
            captions.keep_off(at, height / 2)

    def _draw_facing(self, marker: Marker, captions: Captions) -> None:
        """An arrow out in front of a ghost, where the piece does not hide it as it arrives."""
        at = self.to_screen(marker.pose.at)
        heading = marker.pose.heading_deg + (180 if self._view.turned else 0)
        nose = marker.outline[0][0] * self.px_per_mm if marker.outline else self._radius(marker)
        length = max(px(GHOST_ARROW), 0.7 * nose)
        start, tip = step(at, heading, nose), step(at, heading, nose + length)
        drawing.stroke([start, step(start, heading, 0.6 * length)], theme.ACCENT, 2)
        drawing.fill([tip, *(step(tip, heading + turn, 0.6 * length) for turn in (148, -148))], theme.ACCENT)
        captions.keep_off(step(start, heading, length / 2), length / 2)

    def _point_to(self, landmark: Landmark, captions: Captions) -> None:
        """Names something that is out of view, at the edge beyond which it lies."""
        view = self._view
        at = self.to_screen(landmark.at)
        inset = px(POINTER_INSET)
        inside = (view.x + inset, view.y + px(6), view.right - px(4), view.top - inset)
        if view.collide_point(*at) or not (tip := entry(at, view.center, inside)):
            return
        if view.zoom_keys.collide_point(*tip):
            tip = view.zoom_keys.x - px(2), tip[1]
        tint = theme.colour(landmark.colour) if landmark.colour else theme.TONES["close"]
        back = bearing_deg(at, view.center)
        drawing.fill([tip, *(step(tip, back + turn, px(14)) for turn in (30, -30))], tint)
        middle = step(tip, back, px(7))
        captions.keep_off(middle, px(7))
        captions.add(landmark.name, middle, px(9), tint, True, landmark.symbol)

    def _paper_radius(self, plan: Plan) -> float:
        return radius_of(plan.board.grid.size_mm * self.px_per_mm if plan.board else 0)

    def _draw_paper(self, plan: Plan, on_pieces: bool) -> None:
        """The paper markers that lie on the ground, or else those that go with a piece."""
        for paper in plan.paper_markers:
            if (paper.tag is not None) == on_pieces:
                outward_deg = paper.bearing_deg + (180 if self._view.turned else 0)
                draw_paper(paper.kind, self.to_screen(paper.at), self._paper_radius(plan), outward_deg)

    def _draw_jobs(self, plan: Plan, captions: Captions) -> None:
        """Rings each paper marker that the players were told about, and names its hex."""
        radius = self._paper_radius(plan) + px(5)
        jobs = [(job, self.to_screen(job.marker.at)) for job in plan.marker_jobs if job.marker.tag is None]
        for job, at in jobs:
            draw_job(at, radius, taken=job.verb is Verb.TAKE)
            captions.keep_off(at, radius)
        for job, at in jobs:
            if job.marker.place:
                captions.add(job.marker.place, at, radius, theme.MARKER_JOB, minor=True)

    def _draw_symbol(self, marker: Marker) -> None:
        """A seat's symbol: on a piece if it fits there, and beside a spot, which has no caption."""
        if marker.ghost:
            return
        radius = self._radius(marker)
        x, y = self.to_screen(marker.pose.at)
        if marker.spot or marker.rider:
            beside = step((x, y), 45, radius + px(6))
            drawing.seat_symbol(marker.symbol, beside, theme.colour(marker.colour or "#ffffff"), px(14))
            return
        at, room = (x, y), 1.8 * radius
        if marker.faces:
            # It stays well clear of the arrow, since the facing matters more.
            half_mm = (
                marker.outline[0] if marker.outline else (0.8 * marker.radius_mm, 0.45 * marker.radius_mm)
            )
            back_deg = marker.pose.heading_deg + (0 if self._view.turned else 180)
            at = step(at, back_deg, 0.5 * half_mm[0] * self.px_per_mm)
            room = 1.8 * half_mm[1] * self.px_per_mm
        if fitting := [size for size in map(px, SYMBOL_SIZES) if size <= room]:
            drawing.seat_symbol(marker.symbol, at, theme.ON_ACCENT, fitting[-1])

    def _draw_ground(self, plan: Plan) -> None:
        Color(*theme.CARD)
        Rectangle(pos=self._view.pos, size=self._view.size)
        area = [self.to_screen(point) for point in plan.area]
        if picture := self._view.picture:
            Color(*((0.85, 0.85, 0.85) if self._view.is_photo else (0.42, 0.52, 0.53)))
            size = [side * picture.mm_per_px * self._scale for side in picture.grey.shape[::-1]]
            Rectangle(texture=self._texture, pos=self.to_screen(picture.corner_mm), size=size)
        else:
            drawing.fill(area, theme.FELT)
        if not self._view.is_photo:
            drawing.stroke(area, theme.TONES["faint"], close=True)
        for outline in plan.blind_spots:
            drawing.fill([self.to_screen(point) for point in outline], theme.faded(theme.TONES["close"], 0.3))
        for outline in plan.obstacles:
            points = [self.to_screen(point) for point in outline]
            drawing.fill(points, theme.faded(theme.OBSTACLE, 0.55))
            drawing.stroke(points, theme.OBSTACLE, close=True)

    def _draw_shape(self, shape: Shape) -> None:
        points = [self.to_screen(point) for point in shape.points]
        tint = theme.TONES[shape.tone]
        if shape.style == "fill":
            drawing.fill(points, theme.faded(tint, 0.3))
            return
        drawing.stroke(points, tint, 1 if shape.tone == "faint" else 1.5)
        if shape.style == "arrow":
            drawing.arrowhead(points[-2], points[-1], tint)

    def _radius(self, marker: Marker) -> float:
        return max(marker.radius_mm * self.px_per_mm, px(4 if marker.rider else 7))

    def _draw_outline(self, marker: Marker, tint: Colour) -> None:
        (nose, aside), *_ = marker.outline
        head = [(0.9 * nose, 0), (0.3 * nose, 0.7 * aside), (0.3 * nose, -0.7 * aside)]
        body = [self.to_screen(point) for point in placed(marker.outline, marker.pose)]
        arrow = [self.to_screen(point) for point in placed(head, marker.pose)]
        drawing.fill(body, theme.faded(tint, 0.25) if marker.ghost else tint)
        if marker.ghost or marker.active:
            drawing.stroke(body, theme.TEXT, close=True)
        drawing.fill(arrow, theme.TEXT if marker.ghost else theme.ON_ACCENT)
        for bearing, share in marker.armour:
            out_mm, half_mm = (aside, nose) if bearing % 180 else (nose, aside)
            plate = [(out_mm + px(3) / self.px_per_mm, end * share * half_mm) for end in (-0.9, 0.9)]
            drawing.stroke(
                [self.to_screen(p) for p in placed(plate, marker.pose.turned(bearing))], theme.TEXT
            )

    def _draw_fire(self, marker: Marker, bearing: float) -> None:
        out_mm = marker.outline[0][bool(bearing % 180)] if marker.outline else marker.radius_mm
        tongues = [(-2, -12), (20, -13), (11, -5), (30, 0), (11, 5), (20, 13), (-2, 12)]
        flame = placed([(out_mm + x, y) for x, y in tongues], marker.pose.turned(bearing))
        drawing.fill([self.to_screen(point) for point in flame], theme.FLAME)

    def _draw_marker(self, marker: Marker) -> float:
        at = self.to_screen(marker.pose.at)
        radius = self._radius(marker)
        heading = marker.pose.heading_deg + (180 if self._view.turned else 0)
        tint = theme.colour(marker.colour or "#ffffff", 0.5 if marker.hidden else 1)
        nose = [step(at, heading, radius), *(step(at, heading + turn, 0.62 * radius) for turn in (55, -55))]
        for bearing in marker.fires:
            self._draw_fire(marker, bearing)
        if marker.outline:
            self._draw_outline(marker, tint)
            return marker.outline[0][0] * self.px_per_mm * 0.8
        if marker.spot:
            drawing.ring(at, radius, theme.TEXT if marker.ghost else tint, dashed=marker.ghost)
            if points := marker.points:
                reaches = [0.9 * radius, min(0.07 * points, 0.6) * radius]
                drawing.fill(
                    [step(at, 90 + 180 * n / points, reaches[n % 2]) for n in range(2 * points)], tint
                )
            else:
                drawing.disc(at, radius / 3, tint)
            return radius
        if marker.ghost:
            drawing.disc(at, radius, theme.faded(tint, 0.25))
            drawing.ring(at, radius, theme.TEXT, dashed=True)
            if marker.faces:
                drawing.fill(nose, theme.TEXT)
            return radius
        if marker.active:
            drawing.disc(at, radius + px(5), theme.faded(tint, 0.35))
        if marker.rider:
            drawing.disc(at, radius + px(2), theme.TEXT)
        drawing.disc(at, radius, tint)
        for turn in (45, 135) if marker.armour else ():
            drawing.stroke([step(at, heading + turn, reach) for reach in (-radius, radius)], theme.INK, 0.6)
        if marker.faces:
            drawing.fill(nose, theme.ON_ACCENT)
        for bearing, share in marker.armour:
            plate = [step(at, heading + bearing + 9 * part * share, radius + px(2)) for part in range(-4, 5)]
            drawing.stroke(plate, theme.TEXT)
        return radius
