"""A car's sheet: showing it, and editing it."""

from collections.abc import Iterator
from dataclasses import replace

import shapely

from companion.core.designs import Dial, Figure, Panel
from companion.core.edits import SheetEditor
from companion.core.game import Edit, PutPiece, SetObstacles, SetTerrain
from companion.core.paper_markers import PaperKind, PaperMarker
from companion.core.plane.geometry import turn_deg
from companion.core.rulings import Refused, Why, line
from companion.core.views import PieceView, Place, Sheet, Stat, Track, View, concede
from companion.games.rubber.building import GUN, SECOND_GUN
from companion.games.rubber.championship import ordinal
from companion.games.rubber.data import best_range, why
from companion.games.rubber.race import check_course, standings
from companion.games.rubber.state import BETWEEN_TURNS, PARTS, Car, State

PHASES = ("speed", "steer", "resolve")
PHASE_OF = {"": None, BETWEEN_TURNS: None, "whites": "speed", "speed": "speed", "drive": "steer"}
LABELS = PARTS | {
    "green_rockets": "Green rockets",
    "red_rockets": "Red rockets",
    "fire": "Fire dice",
    "tires": "Tires",
    "wheels": "Wheels",
}
FLANKS: dict[str, Place] = {"tires": "left", "wheels": "right"}
MARKER_UNITS = 0.5
LEADERS_SHOWN = 2
FIRE_BEARINGS_DEG = (90, 270)
COUNTS = (Dial("speed", "Speed", range(41)), Dial("passed", "Lines crossed", range(200)))
GUNS = (GUN, SECOND_GUN)


def view(state: State, seat: int | None) -> View:
    """Nothing in this game is secret, so every seat sees the same."""
    places = [car.seat for car in standings(state)]
    pieces = tuple(_piece(state, car, places.index(car.seat) + 1) for car in state.cars)
    shapes = [
        line(car.pose.at, state.next_position(car).at, "faint")
        for car in state.cars
        if car.running and car.speed
    ]
    return View(
        state.round,
        PHASE_OF.get(state.doing, "resolve"),
        state.table,
        pieces,
        _markers(state, pieces),
        tuple(shapes),
        in_flux=state.doing not in ("whites", BETWEEN_TURNS),
        paper_markers=tuple(_paper_markers(state)),
        order=_order(state, places),
        leader=places[0] if state.round else None,
        goal=_championship(state),
    )


def _championship(state: State) -> Why | None:
    """Which race this is, and who leads on points."""
    series = state.championship
    if not series:
        return None
    leaders = series.order[:LEADERS_SHOWN] if series.raced else []
    points = ", ".join(f"{state.cars[seat].name} {series.points(seat)}" for seat in leaders)
    race = f"Race {len(series.raced) + 1} of {series.races}"
    return why("championship", f"{race}. {points}" if points else race)


def _order(state: State, places: list[int]) -> tuple[int, ...]:
    """Those who have driven this round, leader first, then the driver, those who wait, and the wrecks."""
    to_come = list(dict.fromkeys([state.turn.seat, *state.waiting]))
    others = [seat for seat in places if seat not in to_come]
    driven = [seat for seat in others if state.cars[seat].running]
    return (*driven, *to_come, *(seat for seat in others if seat not in driven)) if state.round else ()


def _paper_markers(state: State) -> Iterator[PaperMarker]:
    """A car has a Fire marker for each fire. A wreck rolls for no more fires, so it has none."""
    for piece in state.debris:
        yield PaperMarker(PaperKind.BURNING_DEBRIS if piece.burning else PaperKind.DEBRIS, piece.at)
    for car in state.cars if state.round else ():
        if not car.running:
            yield PaperMarker(PaperKind.WRECK, car.pose.at, f"{car.name}'s nose", car.tag)
        for bearing_deg in FIRE_BEARINGS_DEG[: car.lost["fire"]] if car.running else ():
            yield PaperMarker(PaperKind.FIRE, car.pose.at, f"{car.name}'s side", car.tag, bearing_deg)


def _markers(state: State, pieces: tuple[PieceView, ...]) -> tuple[PieceView, ...]:
    """A marker stays off the table if its spot is outside the area, or is taken."""
    markers, radius_mm = [], MARKER_UNITS * state.unit_mm
    taken = [state.body(state.cars[0]).blockers[0], *(car.shape for car in state.cars)]
    for car, piece in zip(state.cars, pieces, strict=True):
        if car.marker is not None:
            pose = state.next_position(car)
            spot = shapely.Point(pose.at).buffer(radius_mm, quad_segs=2)
            fits = car.running and car.speed and not shapely.intersects(taken, spot).any()
            taken += [spot] if fits else []
            name = f"{car.name}'s marker"
            markers.append(
                replace(
                    piece,
                    tag=car.marker,
                    name=name,
                    radius_mm=radius_mm,
                    pose=pose if fits else None,
                    outline=(),
                    spot=True,
                )
            )
    return tuple(markers)


def _piece(state: State, car: Car, place: int) -> PieceView:
    total = sum(car.boxes[part] for part in PARTS)
    standing = ordinal(place)
    return PieceView(
        **car.identity,
        radius_mm=car.outline[0][1],
        pose=car.pose if state.round else None,
        # A goal is lost with its car, but not by a wreck beyond the finish line.
        out=not car.running and not (state.mission and state.finished(car)),
        life=Track("", "", total, sum(car.lost[part] for part in PARTS), "inside"),
        sheet=_sheet(state, car, standing),
        outline=car.outline,
        status=f"{standing}, speed {car.speed}" if state.round and car.running else "",
    )


def _progress(state: State, car: Car, standing: str) -> Iterator[Stat]:
    if state.counts_laps:
        lap = min(max(car.passed - 1, 0) // len(state.table.gates) + 1, state.laps)
        gate = car.passed % len(state.table.gates)
        ahead = "Finished" if state.finished(car) else f"To checkpoint {gate}" if gate else "To the line"
        yield Stat(f"{standing}, lap {lap} of {state.laps}", ahead)
    elif state.mission and (zone := state.mission.zone_for(car.seat)):
        yield Stat("Making for", zone.name)


def _sheet(state: State, car: Car, standing: str) -> Sheet:
    def track(field: str) -> Track:
        return Track(field, LABELS[field], car.boxes[field], car.lost[field], FLANKS.get(field, "inside"))

    skidding = state.skidding(car)
    stats = [
        Stat("Skidding at" if skidding else "Speed", f"{car.speed} of {state.top_speed(car)}", skidding),
        *_progress(state, car, standing),
    ]
    if car.design not in car.name:
        stats.insert(0, Stat("Car", car.design))
    if car.boxes["red"] or car.boxes["red_d8"] or car.boxes["red_rockets"]:
        stats.append(Stat("Gun is best", best_range(car.build.range)))
    guns = GUNS[: len(car.build.guns)]
    stats += [Stat(gun.label, best_range(car.build.second_range)) for gun in guns[1:]]
    return Sheet(
        tuple(track(field) for field in LABELS if car.boxes[field]),
        tuple(stats),
        (concede(car.conceded),),
        (Panel("The car", (*COUNTS, *guns)),),
        {"speed": car.speed, "passed": car.passed} | {gun.key: getattr(car.build, gun.key) for gun in guns},
    )


def edit(state: State, change: Edit) -> str:
    if isinstance(change, SetTerrain):
        raise Refused("This game has no map.")
    if isinstance(change, SetObstacles):
        state.table = state.table.model_copy(update={"obstacles": change.obstacles})
        for car in state.cars if state.round else []:
            _require_room(state, car)
        check_course(state)
        return "The walls were redrawn"
    car = next(car for car in state.cars if car.tag == change.tag)
    if isinstance(change, PutPiece):
        car.travel_deg = (car.travel_deg + turn_deg(car.pose.heading_deg, change.seen.pose.heading_deg)) % 360
        state.move(
            car, state.body(car).turn(change.seen.pose, 0, state.table.tolerance_mm) or change.seen.pose
        )
        _require_room(state, car)
        return f"{car.name} stays where it was nudged"
    return CarEditor(state, car, _sheet(state, car, standing="")).apply(change)


class CarEditor(SheetEditor[State, Car]):
    """Stores the edits to a car's sheet."""

    def set_lost(self, field: str, lost: int) -> None:
        self.owner.lost[field] = lost

    def set_figure(self, key: str, figure: Figure) -> None:
        car = self.owner
        if key == "speed":
            car.speed = int(figure)
            car.set_velocity(car.velocity)
        elif key == "passed":
            car.passed = int(figure)
        else:
            car.build = car.build.model_copy(update={key: figure})

    def describe_track(self, track: Track, lost: int) -> str:
        return f"{track.label} set to {lost if track.field == 'fire' else track.boxes - lost}"

    def describe_dial(self, panel: Panel, dial: Dial, figure: Figure) -> str:
        if dial in GUNS:
            return f"gun set to be best {dial.spell(figure).lower()}"
        return super().describe_dial(panel, dial, figure).lower()


def _require_room(state: State, car: Car) -> None:
    if not state.body(car).is_clear(car.pose):
        raise Refused(f"{car.name} would overlap another car, a wall or the edge of the play area.")
