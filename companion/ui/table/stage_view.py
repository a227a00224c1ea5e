"""A bout's arena from the side, with the latest turn animated."""

import math
from string import ascii_uppercase

from kivy.animation import Animation
from kivy.clock import Clock
from kivy.graphics import Color, RoundedRectangle
from kivy.properties import BooleanProperty, NumericProperty
from kivy.uix.widget import Widget

from calibration.print.standard_kit import ARENA_TOKENS
from companion.core.plane.geometry import Point, clamp, step
from companion.core.stage import Actor, Stage
from companion.play.seat_symbols import symbol_of
from companion.ui.widgets import drawing, theme
from companion.ui.widgets.theme import Colour, px

TURN_S = 0.45
LANE = 40
HEIGHT = 150
BODY = ((-0.46, -0.2), (0.5, -0.2), (0.5, -0.08), (0.05, 0.3), (-0.46, 0.3))
TRAP_TINTS = {role.removesuffix(" trap"): colour for role, (_, colour) in ARENA_TOKENS.items()}
TRAP_MARKS = {"flip": "\u21bb", "flame": "\u2668", "explosion": "\u2738", "shock": "\u21af"}


class StageView(Widget):
    """Draws the arena and its bots. `progress` runs from 0 to 1 as a turn is animated."""

    progress = NumericProperty(1.0)
    turned = BooleanProperty(False)

    def __init__(self, turned: bool = False) -> None:
        super().__init__(size_hint_y=None, height=px(HEIGHT), turned=turned)
        self.stage = Stage(1, (), (), False)
        self._before: dict[int, Actor] = {}
        self._redraw = Clock.create_trigger(self._draw, -1)
        self.bind(pos=self._redraw, size=self._redraw, progress=self._redraw, turned=self._redraw)

    def show(self, stage: Stage) -> None:
        if stage != self.stage:
            was = self.stage
            self.stage = stage
            self._before = {actor.tag: actor for actor in was.actors}
            Animation.cancel_all(self)
            self.progress = 0.0 if was.turn != stage.turn and was.actors else 1.0
            if not self.progress:
                Animation(progress=1.0, duration=TURN_S, transition="out_quad").start(self)
            self._redraw()

    @property
    def _pitch(self) -> float:
        return float(self.width / (self.stage.last + 2))

    def _at(self, space: float, lane: float = 0) -> Point:
        space = clamp(space, 0, self.stage.last + 1)
        if self.turned:
            space, lane = self.stage.last + 1 - space, -lane
        return self.x + (space + 0.5) * self._pitch, self.center_y + lane * px(LANE)

    def _cell(self, space: int, lane: int, tint: Colour) -> Point:
        x, y = self._at(space, lane)
        width, height = self._pitch - px(2), px(LANE - 2)
        Color(*tint)
        RoundedRectangle(pos=(x - width / 2, y - height / 2), size=(width, height), radius=[px(4)])
        return x, y

    def _draw(self, *_: object) -> None:
        self.canvas.clear()
        with self.canvas:
            Color(*theme.CARD)
            RoundedRectangle(pos=self.pos, size=self.size, radius=[px(theme.ROUND)])
            self._draw_ground()
            places = {actor.tag: self._draw_actor(actor) for actor in self.stage.actors}
            self._draw_names(places)
            self._draw_effects(places)

    def _draw_ground(self) -> None:
        stage = self.stage
        traps = dict(stage.traps)
        for space in range(1, stage.last + 1):
            trap = traps.get(space)
            tint = theme.colour(TRAP_TINTS.get(trap, "#ffffff"), 0.55) if trap else theme.RAISED
            x, y = self._cell(space, 0, tint)
            if trap:
                drawing.lettering(TRAP_MARKS.get(trap, "!"), (x, y), theme.TEXT, theme.SYMBOLS)
            drawing.lettering(str(space), (x, self.y + px(10)), theme.MUTED)
        for letter, bay in zip(ascii_uppercase, stage.bays, strict=False):
            drawing.lettering(letter, self._cell(*bay, theme.faded(theme.ACCENT, 0.2)), theme.ACCENT)
        for edge in (0.45, stage.last + 0.55):
            x, y = self._at(edge)
            tint, width = (theme.TONES["legal"], 3) if stage.bumpers else (theme.TONES["illegal"], 1)
            drawing.stroke([(x, y - px(LANE * 0.7)), (x, y + px(LANE * 0.7))], tint, width)

    def _draw_actor(self, actor: Actor) -> Point:
        was = self._before.get(actor.tag, actor)
        share = self.progress
        size = self._pitch

        def between(start: float, end: float) -> float:
            return float(start + (end - start) * share)

        x, y = self._at(between(was.space, actor.space), between(was.lane, actor.lane))
        way = between(was.facing, actor.facing)
        up = between(-1 if was.upside_down else 1, -1 if actor.upside_down else 1)
        way = -way if self.turned else way
        if was.upside_down != actor.upside_down:
            y += px(22) * math.sin(math.pi * share)
        if was.gauges != actor.gauges:
            x += px(3) * math.sin(6 * math.pi * share)
        tint = theme.colour(actor.colour or "#ffffff", 0.45 if actor.faded else 1)
        drawing.fill([(x + dx * way * size, y + dy * up * size) for dx, dy in BODY], tint)
        for wheel in (-0.25, 0.22):
            drawing.disc((x + wheel * way * size, y - 0.24 * up * size), 0.15 * size, theme.TEXT)
            drawing.disc((x + wheel * way * size, y - 0.24 * up * size), 0.07 * size, theme.BACKGROUND)
        drawing.seat_symbol(
            symbol_of(actor.colour),
            (x - 0.15 * way * size, y + 0.08 * up * size),
            theme.ON_ACCENT,
            0.42 * size,
        )
        if actor.burning:
            tongues = ((-0.4, 0.3), (-0.35, 0.55), (-0.25, 0.42), (-0.15, 0.68), (0, 0.3))
            drawing.fill([(x + dx * way * size, y + dy * size) for dx, dy in tongues], theme.FLAME)
        return x, y

    def _draw_names(self, places: dict[int, Point]) -> None:
        """Writes the names along the top, in their bots' order and never over one another."""
        actors = sorted(self.stage.actors, key=lambda actor: places[actor.tag][0])
        widths = [drawing.caption_size(actor.name, symbol_of(actor.colour))[0] + px(4) for actor in actors]
        edge = self.x
        for number, (actor, width) in enumerate(zip(actors, widths, strict=True)):
            x = clamp(places[actor.tag][0], edge + width / 2, self.right - sum(widths[number:]) + width / 2)
            tint = theme.colour(actor.colour or "#ffffff")
            drawing.caption(actor.name, (x, self.top - px(12)), tint, symbol_of(actor.colour))
            edge = x + width / 2

    def _draw_effects(self, places: dict[int, Point]) -> None:
        for by, on, _ in self.stage.strikes:
            (x0, y0), (x1, y1) = places[by], places[on]
            shares = [self.progress * n / 12 for n in range(13)]
            arc = [(x0 + (x1 - x0) * s, y0 + (y1 - y0) * s + px(10 + 110 * s * (1 - s))) for s in shares]
            drawing.stroke(arc, theme.TEXT, 1.3)
            self._burst(arc[-1], px(11), theme.TONES["close"])
        for space in self.stage.blasts:
            radius = self._pitch * (0.3 + 0.6 * math.sin(0.9 * math.pi * self.progress))
            self._burst(self._at(space), radius, theme.faded(theme.FLAME, 0.8))

    @staticmethod
    def _burst(at: Point, radius: float, tint: Colour) -> None:
        drawing.fill([step(at, 22.5 * n, radius * (0.5 if n % 2 else 1)) for n in range(16)], tint)
