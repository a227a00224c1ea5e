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
class PathReading:
    """A path as it was read. With no `laid`, `trouble` says what to mend; with both, it is a close call."""

    laid: Laid | None
    trouble: str = ""
    illegal: bool = False


class RulerPath:
    """The path that is being laid for one ask, whether with a real ruler or with a finger."""

    def __init__(self, ask: Lay, size: RulerSize, tracking: TableTracking, askew_deg: float = 0.0) -> None:
        """The real car was accepted `askew_deg` off the way that the rules have it facing."""
        self._askew_deg = askew_deg
        self.ask = ask
        self._size = size
        self._tracking = tracking
        self.unit_mm = size.unit_mm
        self.braking = 0
        self._bends = [0] * ask.units
        self._touched = False
        self._seen_when_touched: PathReading | None = None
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

    @property
    def has_real_ruler(self) -> bool:
        """Whether the camera can see one on a real table."""
        reading = self._tracking.reading
        return self._tracking.sees_real_table and bool(reading and reading.rulers)

    def joints(self, laid: Laid) -> list[Point]:
        return [joint.at for joint in chain(self.ask.start, laid.bends, self.unit_mm, self._size.click_deg)]

    def take_over(self, was: "RulerPath") -> None:
        """Keeps a half-laid path, when an edit has made the rules ask for it again."""
        if (was.ask.tag, was.ask.start, was.ask.units) == (self.ask.tag, self.ask.start, self.ask.units):
            self.braking = min(was.braking, self.ask.most_braking)
            self._bends = was._bends
            self._touched = was._touched
            self._seen_when_touched = was._seen_when_touched
            if self.ask.steerable:
                self._lay_simulated()

    def close(self) -> None:
        if self._rulers:
            self._tracking.hands.lift(*self._rulers[-1].ids)

    def _lay_simulated(self) -> None:
        if self._rulers:
            bends = [clicks * self._size.click_deg for clicks in self._bends[: self._rulers[-1].segments]]
            self._tracking.hands.lay_ruler(self._rulers[-1], self.ask.start.turned(bends[0]), bends[1:])

    def bend_to(self, bends: Sequence[int]) -> None:
        self._bends = [*bends, *self._bends[len(bends) :]]
        self._touched = True
        self._seen_when_touched = self._read() if self.by_camera else None
        self._lay_simulated()

    def drag(self, stroke: Sequence[Point], lifted: bool) -> None:
        """Turns the hinge nearest to where the finger went down. The ruler beyond it follows."""
        if not self.ask.steerable or not self._length:
            return
        laid = self.path().laid
        bends = (
            list(laid.bends) if laid and not self._tracking.hands.simulated else self._bends[: self._length]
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

    def path(self) -> PathReading:
        """The path as it lies now. A finger outranks a real ruler until that is bent again."""
        by_touch = PathReading(Laid(tuple(self._bends[: self._length]), self.braking))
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

    def seen_path(self) -> Laid | None:
        """The path, if it is that of a real ruler which has been let go and is in no doubt."""
        if not self.by_camera or any(self._tracking.is_held(ruler.first_id) for ruler in self._rulers):
            return None
        seen = self._read()
        # The simulated ruler is put down straight by the app, and a real one can be outranked by a finger.
        is_players = (
            self._touched if self._tracking.hands.simulated else seen == self.path() and not self._touched
        )
        return seen.laid if is_players and not seen.trouble else None

    def _read(self) -> PathReading:
        readings = self._tracking.reading.rulers if self._tracking.reading else ()
        rulers = {ruler.name: ruler for ruler in self._tracking.kit.ruler}
        if not readings:
            return PathReading(
                None, "Lift the car and lay the ruler from its centre, or butt it against its nose."
            )
        reading = min(readings, key=self._gap_mm)
        if self._gap_mm(reading) > STARTS_WITHIN_UNITS * self._size.unit_mm:
            if unseen := next((r for r in readings if r.joints_mm[0] is None), None):
                return PathReading(None, f"Uncover segment 1 of the {unseen.name} ruler.")
            return PathReading(
                None, "The ruler does not start at the car. Lay its segment 1 there.", illegal=True
            )
        if rulers[reading.name] not in self._rulers:
            pitch = f"{rulers[reading.name].pitch_mm:g} mm; this race's is {self._size.unit_mm:g} mm"
            return PathReading(None, f"That ruler's unit is {pitch}.", illegal=True)
        # The ruler may follow the screen's line, or the real car's nose.
        paths = [self._clicks(reading, rulers[reading.name], askew_deg) for askew_deg in (0, self._askew_deg)]
        return next((path for path in paths if not path.trouble), paths[0])

    def _gap_mm(self, reading: RulerReading) -> float:
        """How far a ruler's near end is from the car's centre or its nose."""
        near_end = reading.joints_mm[0]
        starts = (self.ask.start, self.ask.start.moved(self.ask.nose_mm))
        return min(math.dist(near_end, start.at) for start in starts) if near_end else math.inf

    def _clicks(self, reading: RulerReading, ruler: Ruler, askew_deg: float) -> PathReading:
        """Reads as many segments as the car's speed. A path longer than the ruler carries straight on."""
        near_end, first_joint = reading.joints_mm[:2]
        assert near_end and first_joint
        at_car = turn_deg(self.ask.start.heading_deg + askew_deg, bearing_deg(near_end, first_joint))
        bends_deg = [at_car, *reading.bends_deg][: self._length]
        if unknown := [hinge for hinge, bend in enumerate(bends_deg) if bend is None]:
            covered = [str(n + 1) for n in reading.hidden if n in unknown or n + 1 in unknown]
            if not covered:
                return PathReading(None, f"The ruler has come apart at hinge {unknown[0]}.", illegal=True)
            return PathReading(
                None, f"Uncover segment{'s' if len(covered) > 1 else ''} {', '.join(covered)}."
            )
        exact = [(bend or 0) / ruler.click_deg for bend in bends_deg]
        laid = Laid((*map(round, exact), *[0] * (self._length - len(exact))), self.braking)
        for hinge, clicks in enumerate(exact):
            if abs(clicks - round(clicks)) >= BETWEEN_CLICKS:
                where = f"Hinge {hinge}" if hinge else "The first segment"
                return PathReading(
                    laid, f"{where} sits between clicks, and would count as {abs(round(clicks))}."
                )
        if askew := hinges_to_square_up([bend or 0 for bend in bends_deg], ruler.click_deg):
            parts = ["the first segment"] if askew[0] == 0 else []
            if hinges := [hinge for hinge in askew if hinge]:
                parts.append(named_hinges(hinges))
            return PathReading(laid, f"The ruler strays from its clicks. Square up {' and '.join(parts)}.")
        return PathReading(laid)
