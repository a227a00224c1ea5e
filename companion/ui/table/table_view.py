"""The table from above: framing, zooming, and fingers on it."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from kivy.animation import Animation
from kivy.clock import Clock
from kivy.properties import BooleanProperty, ListProperty
from kivy.uix.floatlayout import FloatLayout
from kivy.uix.stencilview import StencilView

from companion.core.plane.geometry import Point, clamp
from companion.play.referee.drawing_plan import Plan
from companion.play.referee.framing import Framing
from companion.play.referee.scene import Gesture
from companion.ui.table.painter import Painter
from companion.ui.widgets import drawing
from companion.ui.widgets.controls import Key, column, sized
from companion.ui.widgets.theme import px
from vision.table.overhead import TableMap

EDGE_MM = 45.0
MOST_ZOOM = 8.0
FINGER = 26
TAP_SLIP = 8
ZOOM_KEYS = 52
AXIS_LABELS = 18
"""These four are in pixels at 800x480."""


class TableView(FloatLayout):
    """Shows a plan of the table at some zoom, and reports each finger on it as a gesture."""

    camera = ListProperty([0.0, 0.0, 1.0])
    """The point in the middle of the view, and the zoom: 1 shows the whole table."""
    turned = BooleanProperty(False)
    """Whether the table is seen from the far side."""
    is_photo = BooleanProperty(False)
    """The camera's picture is what matters, so it is not dimmed."""

    def __init__(self, on_gesture: Callable[[Gesture], None], turned: bool = False) -> None:
        super().__init__(turned=turned)
        self._on_gesture = on_gesture
        self.plan = Plan()
        self.picture: TableMap | None = None
        self._texture: Any = None
        self._framing = Framing()
        self._is_zoomed_by_hand = False
        self._fingers: set[int] = set()
        self._focus: Point | None = None
        self._goal = list(self.camera)
        self._redraw = Clock.create_trigger(self._draw, -1)
        self._layer = StencilView(size_hint=(1, 1), pos_hint={"x": 0, "y": 0})
        self.add_widget(self._layer)
        self.bind(
            camera=self._redraw,
            turned=self._redraw,
            pos=self._redraw,
            size=lambda *_: self._frame_again(),
        )
        zooms = Key("+", lambda: self.zoom(1.7)), Key("\N{MINUS SIGN}", lambda: self.zoom(1 / 1.7))
        self.zoom_keys = column(*zooms, pad=4, gap=4, pos_hint={"right": 1, "y": 0}, **sized(56, 108))
        self.add_widget(self.zoom_keys)

    def show(self, plan: Plan, picture: TableMap | None = None) -> None:
        """Draws a plan, over the camera's picture if there is one."""
        if picture is not self.picture:
            self.picture = picture
            self._texture = drawing.grey_texture(picture.grey) if picture else None
            self._redraw()
        if plan != self.plan:
            was = self.plan
            self.plan = plan
            if was.area != plan.area or bool(was.board) != bool(plan.board):
                self._frame_again()
            self._redraw()

    @property
    def is_touched(self) -> bool:
        return bool(self._fingers)

    @property
    def gliding(self) -> bool:
        return any(abs(now - goal) > 1e-6 for now, goal in zip(self.camera, self._goal, strict=True))

    @property
    def _clear(self) -> Point:
        """The size of the view, less the strips for the zoom keys and a map's labels."""
        return self.width - px(ZOOM_KEYS) - self._label_strip, self.height - self._label_strip

    @property
    def _label_strip(self) -> float:
        return px(AXIS_LABELS) if self.plan.board else 0

    @property
    def _middle(self) -> Point:
        return self.x + self._label_strip + self._clear[0] / 2, self.y + self._clear[1] / 2

    @property
    def _whole(self) -> tuple[float, float, float]:
        return self._fit(self.plan.area, EDGE_MM)

    def _fit(self, points: Sequence[Point], margin_mm: float) -> tuple[float, float, float]:
        xs, ys = zip(*points, strict=True)
        width, depth = max(xs) - min(xs) + 2 * margin_mm, max(ys) - min(ys) + 2 * margin_mm
        return (
            (max(xs) + min(xs)) / 2,
            (max(ys) + min(ys)) / 2,
            max(min(self._clear[0] / width, self._clear[1] / depth), 1e-3),
        )

    @property
    def px_per_mm(self) -> float:
        return float(self._whole[2] * self.camera[2])

    def frame(self, points: Sequence[Point] = (), focus: Point | None = None) -> None:
        """Shows these points, or with none the whole table. Zooming then closes in on `focus`."""
        self.frame_as(Framing(tuple(points), focus))

    def frame_as(self, framing: Framing) -> None:
        self._framing = framing
        self._focus = framing.zoom_on
        self._frame_again(glide=True)

    def _frame_again(self, glide: bool = False) -> None:
        framing = self._framing
        self._is_zoomed_by_hand = False
        x, y, scale = self._fit(framing.points, framing.margin_mm) if framing.points else self._whole
        self._aim((x, y), min(scale / self._whole[2], framing.most_zoom), glide)

    def zoom(self, by: float) -> None:
        self._is_zoomed_by_hand = True
        self._aim(self._focus or (self._goal[0], self._goal[1]), self._goal[2] * by)

    def attend_to(self, point: Point) -> None:
        """Zooming now closes in on a point. The view moves only if it was zoomed, and so may need panning."""
        self._focus = point
        if self._is_zoomed_by_hand:
            self.centre_on(point)

    def centre_on(self, point: Point) -> None:
        self._focus = point
        self._aim(point, self._goal[2])

    def _aim(self, at: Point, zoom: float, glide: bool = True) -> None:
        zoom = clamp(zoom, 1, MOST_ZOOM)
        *middle, scale = self._whole
        slack = [side / scale / 2 * (1 - 1 / zoom) for side in self._clear]
        kept = [clamp(v, mid - room, mid + room) for v, mid, room in zip(at, middle, slack, strict=True)]
        self._goal = [*kept, zoom]
        Animation.cancel_all(self)
        if glide and self.gliding:
            Animation(camera=self._goal, duration=0.2, transition="out_quad").start(self)
        else:
            self.camera = self._goal
            self._redraw()

    @property
    def way(self) -> int:
        return -1 if self.turned else 1

    def to_screen(self, point: Point) -> Point:
        scale = self.way * self.px_per_mm
        x, y = self._middle
        return x + (point[0] - self.camera[0]) * scale, y + (point[1] - self.camera[1]) * scale

    def to_table(self, pos: Point) -> Point:
        scale = self.way * self.px_per_mm
        x, y = self._middle
        return self.camera[0] + (pos[0] - x) / scale, self.camera[1] + (pos[1] - y) / scale

    def on_touch_down(self, touch: Any) -> bool:
        if not self.collide_point(*touch.pos):
            return False
        if not FloatLayout.on_touch_down(self, touch):
            at = self.to_table(touch.pos)
            gaps = [(math.dist(m.pose.at, at), m) for m in self.plan.markers if not m.ghost]
            near = [(gap, m.tag) for gap, m in gaps if gap < max(m.radius_mm, px(FINGER) / self.px_per_mm)]
            touch.grab(self)
            self._fingers.add(touch.uid)
            touch.ud[self] = (min(near)[1] if near else None, [at])
        return True

    def on_touch_move(self, touch: Any) -> bool:
        return self._follow(touch, lifted=False)

    def on_touch_up(self, touch: Any) -> bool:
        self._fingers.discard(touch.uid)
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
        self._layer.canvas.clear()
        Painter(self, self._texture).paint(self.plan, self._layer.canvas)
