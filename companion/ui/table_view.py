"""The table from above: its picture, with pieces, ghosts and measurements drawn over it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from kivy.animation import Animation
from kivy.clock import Clock
from kivy.graphics import Color, Rectangle
from kivy.properties import ListProperty
from kivy.uix.floatlayout import FloatLayout
from kivy.uix.stencilview import StencilView

from companion.core.geometry import Outline, Point, Pose, clamp, placed, step
from companion.core.rulings import Shape
from companion.ui import drawing, theme
from companion.ui.theme import Colour, px
from companion.ui.widgets import Key, column, sized
from vision.overhead import TableMap

EDGE_MM, FRAMING_MARGIN_MM = 45.0, 75.0
MOST_ZOOM = 8.0
FINGER, TAP_SLIP, ZOOM_KEYS = 26, 8, 52


@dataclass(frozen=True)
class Marker:
    tag: int
    name: str
    colour: str
    radius_mm: float
    pose: Pose
    ghost: bool = False
    hidden: bool = False
    active: bool = False
    outline: Outline = ()
    """A shape other than a disc."""
    spot: bool = False
    """It only marks a place, so it has no front and no caption."""
    armour: tuple[tuple[float, float], ...] = ()
    """For each side, its bearing and the share that is left."""


@dataclass(frozen=True)
class Plan:
    area: Outline = ((0, 0), (1, 1))
    obstacles: Sequence[Outline] = ()
    blind_spots: Sequence[Outline] = ()
    markers: Sequence[Marker] = ()
    shapes: Sequence[Shape] = ()
    picture: TableMap | None = None


@dataclass(frozen=True)
class Gesture:
    held: int | None
    """The piece that the finger went down on."""
    path: Sequence[Point]
    lifted: bool
    tap: bool


class TableView(FloatLayout):
    camera = ListProperty([0.0, 0.0, 1.0])
    """The point in the middle of the view, and the zoom: 1 shows the whole table."""

    def __init__(self, on_gesture: Callable[[Gesture], None], **more: Any) -> None:
        super().__init__(**more)
        self._on_gesture, self._plan, self._texture = on_gesture, Plan(), None
        self._framed: Sequence[Point] = ()
        self._focus: Point | None = None
        self._goal = list(self.camera)
        self._redraw = Clock.create_trigger(self._draw, -1)
        self._layer = StencilView(size_hint=(1, 1), pos_hint={"x": 0, "y": 0})
        self.add_widget(self._layer)
        self.bind(
            camera=self._redraw,
            pos=self._redraw,
            size=lambda *_: self.frame(self._framed, self._focus, False),
        )
        zooms = Key("+", lambda: self.zoom(1.7)), Key("\N{MINUS SIGN}", lambda: self.zoom(1 / 1.7))
        self.add_widget(column(*zooms, pad=4, gap=4, pos_hint={"right": 1, "y": 0}, **sized(56, 108)))

    def show(self, plan: Plan) -> None:
        if plan != self._plan:
            if plan.picture and plan.picture is not self._plan.picture:
                self._texture = drawing.grey_texture(plan.picture.grey, self._texture)
            was, self._plan = self._plan, plan
            if was.area != plan.area:
                self.frame(self._framed, self._focus, glide=False)
            self._redraw()

    @property
    def gliding(self) -> bool:
        return any(abs(now - goal) > 1e-6 for now, goal in zip(self.camera, self._goal, strict=True))

    @property
    def _clear(self) -> Point:
        """The size of the view, less the strip where the zoom keys are."""
        return self.width - px(ZOOM_KEYS), self.height

    @property
    def _middle(self) -> Point:
        return self.x + self._clear[0] / 2, self.center_y

    @property
    def _whole(self) -> tuple[float, float, float]:
        return self._fit(self._plan.area, EDGE_MM)

    def _fit(self, points: Sequence[Point], margin_mm: float) -> tuple[float, float, float]:
        xs, ys = zip(*points, strict=True)
        width, depth = max(xs) - min(xs) + 2 * margin_mm, max(ys) - min(ys) + 2 * margin_mm
        return (
            (max(xs) + min(xs)) / 2,
            (max(ys) + min(ys)) / 2,
            max(min(self._clear[0] / width, self.height / depth), 1e-3),
        )

    @property
    def px_per_mm(self) -> float:
        return float(self._whole[2] * self.camera[2])

    def frame(self, points: Sequence[Point] = (), focus: Point | None = None, glide: bool = True) -> None:
        """Shows these points, or with none the whole table. Zooming then closes in on `focus`."""
        self._framed, self._focus = points, focus
        x, y, scale = self._fit(points, FRAMING_MARGIN_MM) if points else self._whole
        self._aim((x, y), min(scale / self._whole[2], 3.0), glide)

    def zoom(self, by: float) -> None:
        self._aim(self._focus or (self._goal[0], self._goal[1]), self._goal[2] * by)

    def centre_on(self, point: Point) -> None:
        self._focus = point
        self._aim(point, self._goal[2])

    def _aim(self, at: Point, zoom: float, glide: bool = True) -> None:
        zoom, (*middle, scale) = clamp(zoom, 1, MOST_ZOOM), self._whole
        slack = [side / scale / 2 * (1 - 1 / zoom) for side in self._clear]
        self._goal = [
            clamp(v, mid - room, mid + room) for v, mid, room in zip(at, middle, slack, strict=True)
        ] + [zoom]
        Animation.cancel_all(self)
        if glide and self.gliding:
            Animation(camera=self._goal, duration=0.2, transition="out_quad").start(self)
        else:
            self.camera = self._goal
            self._redraw()

    def to_screen(self, point: Point) -> Point:
        scale, (x, y) = self.px_per_mm, self._middle
        return x + (point[0] - self.camera[0]) * scale, y + (point[1] - self.camera[1]) * scale

    def to_table(self, pos: Point) -> Point:
        scale, (x, y) = self.px_per_mm, self._middle
        return self.camera[0] + (pos[0] - x) / scale, self.camera[1] + (pos[1] - y) / scale

    def on_touch_down(self, touch: Any) -> bool:
        if not self.collide_point(*touch.pos):
            return False
        if not FloatLayout.on_touch_down(self, touch):
            at = self.to_table(touch.pos)
            gaps = [(math.dist(m.pose.at, at), m) for m in self._plan.markers if not m.ghost]
            near = [(gap, m.tag) for gap, m in gaps if gap < max(m.radius_mm, px(FINGER) / self.px_per_mm)]
            touch.grab(self)
            touch.ud[self] = (min(near)[1] if near else None, [at])
        return True

    def on_touch_move(self, touch: Any) -> bool:
        return self._follow(touch, lifted=False)

    def on_touch_up(self, touch: Any) -> bool:
        return self._follow(touch, lifted=True)

    def _follow(self, touch: Any, lifted: bool) -> bool:
        if touch.grab_current is not self:
            return False
        held, path = touch.ud[self]
        path.append(self.to_table(touch.pos))
        tap = all(math.dist(path[0], point) * self.px_per_mm < px(TAP_SLIP) for point in path)
        if lifted:
            touch.ungrab(self)
        if lifted or not tap:
            self._on_gesture(Gesture(held, tuple(path), lifted, tap))
        return True

    def _draw(self, *_: object) -> None:
        plan, captions = self._plan, _Captions(self)
        self._layer.canvas.clear()
        with self._layer.canvas:
            self._draw_ground(plan)
            for shape in plan.shapes:
                self._draw_shape(shape)
            for marker in sorted(plan.markers, key=lambda marker: marker.ghost):
                captions.keep_off(self.to_screen(marker.pose.at), self._draw_marker(marker))
            for shape in (shape for shape in plan.shapes if shape.label):
                (x0, y0), (x1, y1) = self.to_screen(shape.points[0]), self.to_screen(shape.points[-1])
                captions.add(shape.label, ((x0 + x1) / 2, (y0 + y1) / 2), px(2), theme.TONES[shape.tone])
            for marker in (marker for marker in plan.markers if not (marker.ghost or marker.spot)):
                name = f"{marker.name} (hidden)" if marker.hidden else marker.name
                captions.add(name, self.to_screen(marker.pose.at), self._radius(marker) + px(5), theme.TEXT)

    def _draw_ground(self, plan: Plan) -> None:
        Color(*theme.CARD)
        Rectangle(pos=self.pos, size=self.size)
        area = [self.to_screen(point) for point in plan.area]
        if plan.picture:
            Color(0.42, 0.52, 0.53)
            size = [side * plan.picture.mm_per_px * self.px_per_mm for side in plan.picture.grey.shape[::-1]]
            Rectangle(texture=self._texture, pos=self.to_screen(plan.picture.corner_mm), size=size)
        else:
            drawing.fill(area, theme.FELT)
        drawing.stroke(area, theme.TONES["faint"], close=True)
        for outline in plan.blind_spots:
            drawing.fill([self.to_screen(point) for point in outline], theme.faded(theme.TONES["close"], 0.3))
        for outline in plan.obstacles:
            points = [self.to_screen(point) for point in outline]
            drawing.fill(points, theme.faded(theme.OBSTACLE, 0.55))
            drawing.stroke(points, theme.OBSTACLE, close=True)

    def _draw_shape(self, shape: Shape) -> None:
        points, tint = [self.to_screen(point) for point in shape.points], theme.TONES[shape.tone]
        if shape.style == "fill":
            drawing.fill(points, theme.faded(tint, 0.3))
            return
        drawing.stroke(points, tint, 1 if shape.tone == "faint" else 1.5)
        if shape.style == "arrow":
            drawing.arrowhead(points[-2], points[-1], tint)

    def _radius(self, marker: Marker) -> float:
        return max(marker.radius_mm * self.px_per_mm, px(7))

    def _draw_outline(self, marker: Marker, tint: Colour) -> None:
        (nose, aside), *_ = marker.outline
        body, arrow = (
            [self.to_screen(point) for point in placed(shape, marker.pose)]
            for shape in (
                marker.outline,
                [(0.9 * nose, 0), (0.3 * nose, 0.7 * aside), (0.3 * nose, -0.7 * aside)],
            )
        )
        drawing.fill(body, theme.faded(tint, 0.25) if marker.ghost else tint)
        if marker.ghost or marker.active:
            drawing.stroke(body, theme.TEXT, close=True)
        drawing.fill(arrow, theme.TEXT if marker.ghost else theme.ON_ACCENT)

    def _draw_marker(self, marker: Marker) -> float:
        at, radius, heading = self.to_screen(marker.pose.at), self._radius(marker), marker.pose.heading_deg
        tint = theme.colour(marker.colour or "#ffffff", 0.5 if marker.hidden else 1)
        nose = [step(at, heading, radius), *(step(at, heading + turn, 0.62 * radius) for turn in (55, -55))]
        if marker.outline:
            self._draw_outline(marker, tint)
            return radius
        if marker.spot:
            drawing.ring(at, radius, theme.TEXT if marker.ghost else tint, dashed=marker.ghost)
            drawing.disc(at, radius / 3, tint)
            return radius
        if marker.ghost:
            drawing.disc(at, radius, theme.faded(tint, 0.25))
            drawing.ring(at, radius, theme.TEXT, dashed=True)
            drawing.fill(nose, theme.TEXT)
            return radius
        if marker.active:
            drawing.disc(at, radius + px(5), theme.faded(tint, 0.35))
        drawing.disc(at, radius, tint)
        for turn in (45, 135):
            drawing.stroke([step(at, heading + turn, reach) for reach in (-radius, radius)], theme.INK, 0.6)
        drawing.fill(nose, theme.ON_ACCENT)
        for bearing, share in marker.armour:
            plate = [step(at, heading + bearing + 9 * part * share, radius + px(2)) for part in range(-4, 5)]
            drawing.stroke(plate, theme.TEXT)
        return radius


class _Captions:
    """Puts each caption beside its subject, on whichever side covers least."""

    def __init__(self, view: TableView) -> None:
        self._view = view
        self._taken: list[tuple[float, float, float, float]] = []

    def keep_off(self, at: Point, radius: float) -> None:
        self._taken.append((*at, 2 * radius, 2 * radius))

    def add(self, text: str, at: Point, clear: float, tint: Colour) -> None:
        view, (width, height) = self._view, drawing.caption_size(text)
        if not view.collide_point(*at):
            return
        up, across = clear + height / 2, clear + width / 2
        offsets = [(0, up), (0, -up), (across, 0), (-across, 0), (0, up + height), (0, -up - height)]
        places = [
            (
                clamp(at[0] + dx, view.x + width / 2, view.right - width / 2),
                clamp(at[1] + dy, view.y + height / 2, view.top - height / 2),
            )
            for dx, dy in offsets
        ]

        def covered(place: Point) -> float:
            return sum(
                max((width + w) / 2 - abs(place[0] - x), 0) * max((height + h) / 2 - abs(place[1] - y), 0)
                for x, y, w, h in self._taken
            )

        best = min(places, key=covered)
        self._taken.append((*best, width, height))
        drawing.caption(text, best, tint)
