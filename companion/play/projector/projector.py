"""The picture for a projector over the table. It lines itself up, and keeps out of the camera's way."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import cv2
import numpy as np

from companion.core.plane.geometry import Point
from companion.play.projector.lining_up import LiningUp, Stage
from companion.play.projector.marks import Mark, are_alike, map_marks, marks_of, shades_of
from companion.play.referee.presenter import Presenter
from companion.play.referee.scene import Scene
from companion.play.tracking.table_tracking import TableTracking
from vision.arrays import Colour

if TYPE_CHECKING:
    from companion.play.projector.picture import Canvas

LOOK_EVERY_S = 0.1
EARLY_COUNTDOWN = 0.8
"""Once less than this share of a countdown is left, the light stays as it is."""
NO_CAMERA = "The projector needs the camera, and a table that has been set up."
NOT_FOUND = (
    "The camera could not read the projected tags. Aim the projector at the play area, "
    "focus it and dim the room. Then line it up again."
)


class Projector:
    """Makes `picture` for the one projector page that is connected."""

    def __init__(self, tracking: Callable[[], TableTracking]) -> None:
        self._tracking = tracking
        self._size: tuple[int, int] | None = None
        self._lining_up: LiningUp | None = None
        self._lined_up_for: object = None
        """The tracker whose table it was lined up with, or failed to be."""
        self.canvas: Canvas | None = None
        """What to draw on, once it has lined up."""
        self.picture: Colour | None = None
        """None stands for darkness."""
        self.status = ""
        """A sentence for the panel."""
        self.trouble = ""
        self._drawn: Sequence[Mark] = ()
        self._drawn_for: object = None
        self._dice_at: list[Point] = []
        self._next_look_s = 0.0

    @property
    def has_the_camera(self) -> bool:
        return self._lining_up is not None

    @property
    def is_connected(self) -> bool:
        return self._size is not None

    def connect(self, size: tuple[int, int] | None) -> None:
        """Takes the size of the page in pixels, or None when it has gone."""
        self._size = size
        self.line_up()

    def line_up(self) -> None:
        """Forgets where the picture falls, so that it is found afresh."""
        self._tracking().lend(None)
        self._lining_up = self._lined_up_for = self.canvas = None
        self.status = self.trouble = ""
        self._show(None)

    def _show(self, picture: Colour | None) -> None:
        if picture is not self.picture:
            self.picture = picture
            self._drawn_for = None
            self._tracking().hands.project(picture)

    def tick(self, now_s: float, presenter: Presenter | None) -> None:
        """With no presenter, as between games or while obstacles are looked for, it stays dark."""
        tracking = self._tracking()
        if self._size is None:
            return
        if self._lining_up:
            self._go_on_lining_up(self._lining_up, self._size, now_s)
        elif not (tracking.seeing and tracking.reading):
            self._show(None)
            self.trouble = "" if self.canvas else NO_CAMERA
        elif self._lined_up_for is not tracking.tracker:
            self.line_up()
            self._lined_up_for = tracking.tracker
            self._lining_up = LiningUp(self._size, now_s)
            self.status = "Lining up. Keep hands off the table."
            tracking.lend(self._lining_up.see)
        elif tracking.wants_dice or presenter is None:
            # Dice may land anywhere.
            self._dice_at = [each.at_mm for each in tracking.throw.dice] if tracking.throw else []
            self._show(None)
        elif self.canvas and now_s >= self._next_look_s:
            self._next_look_s = now_s + LOOK_EVERY_S
            self._draw(self.canvas, presenter.scene_for_room(), presenter.pieces_on_screen)

    def _go_on_lining_up(self, lining_up: LiningUp, size: tuple[int, int], now_s: float) -> None:
        from companion.play.projector.picture import Canvas  # Its fonts would slow every launch.

        was = lining_up.stage
        lining_up.tick(now_s)
        if lining_up.stage is was:
            return
        is_lit = lining_up.stage is Stage.TAGS
        self._show(cv2.cvtColor(lining_up.pattern.picture, cv2.COLOR_GRAY2BGR) if is_lit else None)
        if lining_up.stage is not Stage.DONE:
            return
        tracking = self._tracking()
        tracking.lend(None)
        self._lining_up = None
        self.status = ""
        if not (found := lining_up.found):
            self.trouble = NOT_FOUND
            return
        self.canvas = Canvas(size, found.to_pixels, tracking.area)
        corners = cv2.perspectiveTransform(np.array([tracking.area], np.float64), found.to_pixels)
        is_whole = bool(((corners >= 0) & (corners <= size)).all())
        self.status = f"Lined up, to {found.rms_mm:.1f} mm."
        self.status += "" if is_whole else " Its picture does not reach every corner."

    def _draw(self, canvas: "Canvas", scene: Scene, on_screen: frozenset[int]) -> None:
        """Draws each new question at once. Within one, it waits for the table to be at rest."""
        tracking = self._tracking()
        assert tracking.reading and tracking.rig
        prompt, plan = scene.prompt, scene.plan
        question = (scene.version, prompt.kind, prompt.title)
        is_counting = prompt.countdown is not None and prompt.countdown < EARLY_COUNTDOWN
        if question == self._drawn_for and (is_counting or not tracking.reading.settled):
            return
        anchors = {tag: each.at_mm for tag, each in tracking.rig.anchors(tracking.kit).items() if each.at_mm}
        marks = marks_of(plan, on_screen)
        shades = shades_of(tracking.kit, anchors, tracking.reading, self._dice_at)
        if question != self._drawn_for or not are_alike([*marks, *shades], self._drawn):
            ground = map_marks(plan.board, plan.terrains) if plan.board else ()
            self._show(canvas.picture(ground, marks, shades))
            self._drawn = [*marks, *shades]
            self._drawn_for = question
