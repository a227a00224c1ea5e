"""A hex game's lobby's check of its models and bases: what the players say, and what the camera sees."""

from collections.abc import Sequence

from companion.core.game import Seat
from companion.play.prepare.model_fit import ModelFit, worded
from companion.play.prepare.model_shadows import MODEL_SIZES, Eye, ModelSize
from companion.play.station.live_settings import LiveSettings
from companion.play.tracking.bases import bases_seen, spare_base_warning
from companion.play.tracking.table_tracking import TableTracking
from vision.table.reading import Reading

USUAL_EYE = (550.0, 290.0, 1030.0)


class BaseCheck:
    """Finds what would keep a hex game's pieces from being seen, or from fitting its map."""

    def __init__(self, game_key: str, tracking: TableTracking, settings: LiveSettings) -> None:
        self._game_key = game_key
        self._tracking = tracking
        self._settings = settings
        self._reading: Reading | None = None
        """The last one with no hand in it, since a hand hides tags too."""
        self._asked: object = None
        self._warnings: list[str] = []

    @property
    def said(self) -> ModelSize | None:
        """What the players last said stands on this game's bases."""
        key = self._settings.now.models.get(self._game_key)
        return next((model for model in MODEL_SIZES if model.key == key), None)

    def say(self, model: ModelSize) -> None:
        self._settings.change(models=self._settings.now.models | {self._game_key: model.key})

    def warnings(self, seats: Sequence[Seat], hex_mm: float | None = None) -> list[str]:
        """Each names its pieces, the cause and the cure. With no `hex_mm`, the map is left out of it."""
        tracking = self._tracking
        if not tracking.sees_real_table:
            self._reading = None
        elif tracking.reading and tracking.reading.settled:
            self._reading = tracking.reading
        reading = self._reading
        in_view = reading and (
            [(tag.id, round(tag.x_mm / 10), round(tag.y_mm / 10)) for tag in reading.pieces if tag.visible],
            reading.duplicates,
        )
        # The lobby asks in every frame.
        asked = (in_view, [(seat.tag, seat.marker) for seat in seats], hex_mm, self.said)
        if asked != self._asked:
            self._asked = asked
            self._warnings = self._find(seats, hex_mm)
        return self._warnings

    def _find(self, seats: Sequence[Seat], hex_mm: float | None) -> list[str]:
        kit = self._tracking.kit
        reading = self._reading
        models = {seat.tag: self.said for seat in seats}
        # What the players said is about the bots, and not about their scientists.
        models |= {seat.marker: None for seat in seats if seat.marker is not None}
        spares = [spare_base_warning(kit, reading, tag) for tag in models] if reading else []
        seen = {tag: bases[0] for tag in models if reading and (bases := bases_seen(kit, reading, tag))}
        fit = ModelFit(kit, self._tracking.area, _eye(reading), seen)
        misfits = [misfit for tag, said in models.items() for misfit in fit.misfits(tag, said, hex_mm)]
        return [*filter(None, spares), *worded(misfits, kit)]


def _eye(reading: Reading | None) -> Eye:
    """The camera's place, rounded so that a shake does not have everything worked out again."""
    if reading is None:
        return USUAL_EYE
    x, y, z = reading.view.at_mm.round(-1).tolist()
    return x, y, z
