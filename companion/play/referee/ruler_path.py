"""The hinged ruler in play: reading its path from the camera, or from a finger."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from companion.core.asks import Laid, Lay
from companion.core.game import RulerSize
from companion.core.plane.geometry import Point, bearing_deg, chain, clamp, turn_deg
from companion.play.tracking.table_tracking import TableTracking
from vision.table.kit import Ruler
from vision.table.reading import RulerReading, named_hinges
from vision.table.ruler import BETWEEN_CLICKS, hinges_to_square_up

STARTS_WITHIN_UNITS = 0.6
SAME_PITCH = 0.1
MOST_CLICKS = 4


@dataclass(frozen=True)
class Path:
    """With no `laid`, `trouble` says what to put right. With both, a hinge is too close to call."""

    laid: Laid | None
    trouble: str = ""
    illegal: bool = False


class RulerPath:
    def __init__(self, ask: Lay, size: RulerSize, tracking: TableTracking, askew_deg: float = 0.0) -> None:
        """The real car was accepted `askew_deg` off the way that the rules have it facing."""
        self._askew_deg = askew_deg
        self.ask, self._size, self._tracking = ask, size, tracking
        self.unit_mm, self.braking = size.unit_mm, 0
        self._bends = [0] * ask.units
        self._touched = False
        self._seen_when_touched: Path | None = None
        self._hinge: int | None = None
        self._rulers = [r for r in tracking.kit.ruler if abs(r.pitch_mm / size.unit_mm - 1) < SAME_PITCH]
        if ask.steerable:
            self._lay_simulated()

    @property
    def _length(self) -> int:
        return self.ask.units - self.braking

    @property
    def by_camera(self) -> bool:
        return self._tracking.seeing and self.ask.steerable and bool(self._rulers) and self._length > 0

    def take_over(self, was: "RulerPath") -> None:
        """An edit asks again, and must not straighten a path that is half laid."""
        if (was.ask.tag, was.ask.start, was.ask.units) == (self.ask.tag, self.ask.start, self.ask.units):
            self.braking = min(was.braking, self.ask.most_braking)
            self._bends, self._touched = was._bends, was._touched
            self._seen_when_touched = was._seen_when_touched
            if self.ask.steerable:
                self._lay_simulated()

    def close(self) -> None:
        if self._rulers:
            self._tracking.hands.lift(*self._rulers[0].ids)

    def _lay_simulated(self) -> None:
        if self._rulers:
            bends = [clicks * self._size.click_deg for clicks in self._bends[: self._rulers[0].segments]]
            self._tracking.hands.lay_ruler(self._rulers[0], self.ask.start.turned(bends[0]), bends[1:])

    def bend_to(self, bends: Sequence[int]) -> None:
        self._bends = [*bends, *self._bends[len(bends) :]]
        self._touched, self._seen_when_touched = True, self._read() if self.by_camera else None
        self._lay_simulated()

    def drag(self, stroke: Sequence[Point], lifted: bool) -> None:
        """The hinge nearest to where the finger went down turns, so that the ruler beyond it follows."""
        if not self.ask.steerable or not self._length:
            return
        bends = (
            list(laid.bends)
            if (laid := self.path().laid) and not self._tracking.hands.simulated
            else self._bends[: self._length]
        )
        joints = chain(self.ask.start, bends, self._size.unit_mm, self._size.click_deg)[:-1]
        if self._hinge is None:
            self._hinge = min(range(len(joints)), key=lambda n: math.dist(joints[n].at, stroke[0]))
        joint = joints[self._hinge]
        if math.dist(joint.at, stroke[-1]) > self._size.unit_mm:
            turn = turn_deg(joint.heading_deg, bearing_deg(joint.at, stroke[-1]))
            bends[self._hinge] = round(clamp(turn / self._size.click_deg, -MOST_CLICKS, MOST_CLICKS))
            self.bend_to(bends)
        self._hinge = None if lifted else self._hinge

    def path(self) -> Path:
        """A finger outranks a real ruler until that is bent again. The simulated one is read by camera."""
        by_touch = Path(Laid(tuple(self._bends[: self._length]), self.braking))
        if not self.by_camera:
            return by_touch
        seen = self._read()
        if self._tracking.hands.simulated:
            settled = self._tracking.reading and self._tracking.reading.settled
            return seen if seen.laid and settled else by_touch
        was = self._seen_when_touched.laid if self._seen_when_touched else None
        if seen.laid and not (was and all(a == b for a, b in zip(was.bends, seen.laid.bends, strict=False))):
            self._touched = False
        return by_touch if self._touched else seen

    def _read(self) -> Path:
        readings = self._tracking.reading.rulers if self._tracking.reading else ()
        rulers = {ruler.name: ruler for ruler in self._tracking.kit.ruler}
        if not readings:
            return Path(None, "Lift the car and lay the ruler from its centre, or butt it against its nose.")
        reading = min(readings, key=self._gap_mm)
        if self._gap_mm(reading) > STARTS_WITHIN_UNITS * self._size.unit_mm:
            if unseen := next((r for r in readings if r.joints_mm[0] is None), None):
                return Path(None, f"Uncover segment 1 of the {unseen.name} ruler.")
            return Path(None, "The ruler does not start at the car. Lay its segment 1 there.", illegal=True)
        if rulers[reading.name] not in self._rulers:
            pitch = f"{rulers[reading.name].pitch_mm:g} mm; this race's is {self._size.unit_mm:g} mm"
            return Path(None, f"That ruler's unit is {pitch}.", illegal=True)
        # The ruler may follow the screen's line, or the real car's nose.
        paths = [self._clicks(reading, rulers[reading.name], askew_deg) for askew_deg in (0, self._askew_deg)]
        return next((path for path in paths if not path.trouble), paths[0])

    def _gap_mm(self, reading: RulerReading) -> float:
        near_end, start = reading.joints_mm[0], self.ask.start
        return (
            min(math.dist(near_end, at) for at in (start.at, start.moved(self.ask.nose_mm).at))
            if near_end
            else math.inf
        )

    def _clicks(self, reading: RulerReading, ruler: Ruler, askew_deg: float) -> Path:
        """Only as many segments as the speed are read. A longer path carries straight on."""
        near_end, first_joint = reading.joints_mm[:2]
        assert near_end and first_joint
        at_car = turn_deg(self.ask.start.heading_deg + askew_deg, bearing_deg(near_end, first_joint))
        bends_deg = [at_car, *reading.bends_deg][: self._length]
        if unknown := [hinge for hinge, bend in enumerate(bends_deg) if bend is None]:
            covered = [str(n + 1) for n in reading.hidden if n in unknown or n + 1 in unknown]
            if not covered:
                return Path(None, f"The ruler has come apart at hinge {unknown[0]}.", illegal=True)
            return Path(None, f"Uncover segment{'s' * (len(covered) > 1)} {', '.join(covered)}.")
        exact = [(bend or 0) / ruler.click_deg for bend in bends_deg]
        laid = Laid((*map(round, exact), *[0] * (self._length - len(exact))), self.braking)
        for hinge, clicks in enumerate(exact):
            if abs(clicks - round(clicks)) >= BETWEEN_CLICKS:
                where = f"Hinge {hinge}" if hinge else "The first segment"
                return Path(laid, f"{where} sits between clicks, and would count as {abs(round(clicks))}.")
        if askew := hinges_to_square_up([bend or 0 for bend in bends_deg], ruler.click_deg):
            parts = ["the first segment"] if askew[0] == 0 else []
            parts += [named_hinges(hinges)] if (hinges := [hinge for hinge in askew if hinge]) else []
            return Path(laid, f"The ruler strays from its clicks. Square up {' and '.join(parts)}.")
        return Path(laid)
