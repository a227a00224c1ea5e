"""Whether each model suits its base, and each base and model the map's hexes."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import shapely

from calibration.print.hex_bases import RING_HEX_MM, SKIRT_HEX_MM, SMALLEST_HEX_MM, Base, tags_on
from companion.core.plane.geometry import Outline
from companion.play.prepare.model_shadows import MODEL_SIZES, Eye, ModelSize, shadows, share_seen, tag_squares
from companion.play.tracking.bases import SeenBase
from vision.table.kit import Kit, Piece

LEAST_HEX_MM = {Base.COUNTER: SMALLEST_HEX_MM, Base.SKIRT: SKIRT_HEX_MM, Base.RING: RING_HEX_MM}
LEAST_SHARE_SEEN = 0.95
"""A base suits a model that leaves one of its tags in view in this share of places and directions."""
HEX_SLACK = 1.03
"""A measured map may come out this much smaller than it was printed."""
MARGIN_MM = 1.0
"""A tag may go unread once this much of its white margin is all that is left."""
SPARE_TAGS = {Base.COUNTER: 0, Base.SKIRT: 0, Base.RING: 1}
"""How many tags may be hidden for no known reason, as by a rifle, without a warning."""


@dataclass(frozen=True)
class Misfit:
    """Something that is too big, and what to do about it."""

    tag: int
    cause: str
    cure: str


@dataclass(frozen=True)
class ModelFit:
    """Judges the bases on one table. `seen` has them by piece, and lacks any that the camera cannot see."""

    kit: Kit
    area: Outline
    eye: Eye
    seen: Mapping[int, SeenBase]

    def misfits(self, tag: int, said: ModelSize | None, hex_mm: float | None) -> Iterator[Misfit]:
        """What is wrong with one piece, given what players say stands on it and any map's hex size."""
        seen = self.seen.get(tag)
        model = said or MODEL_SIZES[0]
        if seen and not self._suits(tag, seen.base, model):
            yield Misfit(
                tag, f"{model.name} hide a {seen.base.value} from the camera.", self._cure(tag, model)
            )
            return
        likely = self._likely_model(tag, model) if seen else model
        if seen and (likely is None or not self._suits(tag, seen.base, likely)):
            yield self._overhang(tag, seen)
        elif hex_mm and likely:
            yield from self._hex_misfits(tag, likely, likely is said, hex_mm)

    def _hex_misfits(self, tag: int, model: ModelSize, was_said: bool, hex_mm: float) -> Iterator[Misfit]:
        seen = self.seen.get(tag)
        base_mm = LEAST_HEX_MM[seen.base] if seen else 0
        least_mm = _least_hex_mm(seen.base if seen else self._base_for(tag, model) or Base.COUNTER, model)
        hexes = f"this map's {hex_mm:.0f} mm hexes"
        cure = f"Use hexes of {least_mm} mm or more"
        if model.width_mm > hex_mm * HEX_SLACK:
            subject = model.name if was_said else f"The hidden tags suggest {model.name}, which"
            yield Misfit(tag, f"{subject} are {model.width_mm:g} mm wide, too wide for {hexes}.", f"{cure}.")
        elif seen and base_mm > hex_mm * HEX_SLACK:
            other = ", or a flat counter with nothing on it"
            if hex_mm * HEX_SLACK >= SKIRT_HEX_MM:
                other = f", or a skirt, which takes up to {self._largest_on(tag, Base.SKIRT).name}"
            yield Misfit(tag, f"A {seen.base.value} is too big for {hexes}.", f"{cure}{other}.")

    def _overhang(self, tag: int, seen: SeenBase) -> Misfit:
        count = len(self._tags(tag, seen.base))
        cause = (
            f"Only {len(seen.tags)} of the {count} tags of its {seen.base.value} can be seen, though the "
            "camera's angle should show more. The model is too big for it, or something covers them."
        )
        if seen.base is Base.SKIRT and self._tags(tag, Base.RING):
            return Misfit(tag, cause, f"Use a ring base, on hexes of {RING_HEX_MM} mm or more.")
        return Misfit(
            tag, cause, "Stand it in the middle and draw in what overhangs, or use a smaller model."
        )

    def _base_for(self, tag: int, model: ModelSize) -> Base | None:
        """The smallest base of a piece that suits a model."""
        return next((base for base in Base if self._suits(tag, base, model)), None)

    def _cure(self, tag: int, model: ModelSize) -> str:
        base = self._base_for(tag, model)
        if base is None:
            return "No base of this kit suits them: use smaller models, or hang the camera higher."
        return f"Use a {base.value}, on hexes of {_least_hex_mm(base, model)} mm or more."

    def _tags(self, tag: int, base: Base) -> tuple[Piece, ...]:
        return tuple(tags_on(self.kit, self.kit.pieces[tag], base))

    def _suits(self, tag: int, base: Base, model: ModelSize) -> bool:
        layout = tuple((each.offset_mm, each.size_mm) for each in self._tags(tag, base))
        return bool(layout) and share_seen(model, layout, self.area, self.eye) >= LEAST_SHARE_SEEN

    def _largest_on(self, tag: int, base: Base) -> ModelSize:
        return next((each for each in MODEL_SIZES[::-1] if self._suits(tag, base, each)), MODEL_SIZES[0])

    def _likely_model(self, tag: int, least: ModelSize) -> ModelSize | None:
        """The smallest model, from `least` up, that would hide the tags that are hidden, if any would."""
        seen = self.seen[tag]
        hidden = [each for each in self._tags(tag, seen.base) if each.id not in seen.tags]
        if len(hidden) <= SPARE_TAGS[seen.base]:
            return least
        squares = tag_squares(
            [(each.offset_mm, each.size_mm + 2 * MARGIN_MM) for each in hidden], [seen.pose]
        )
        neighbours = [
            patch
            for other, its in self.seen.items()
            if other != tag and (largest := self._largest_on(other, its.base)).height_mm
            for patch in shadows(largest, [its.pose], self.eye)[0]
        ]
        for model in MODEL_SIZES[MODEL_SIZES.index(least) :]:
            patches = [*neighbours, *shadows(model, [seen.pose], self.eye)[0]]
            covered = shapely.intersects(squares.T, [patches]).any(axis=1)
            if len(hidden) - covered.sum() <= SPARE_TAGS[seen.base]:
                return model
        return None


def _least_hex_mm(base: Base, model: ModelSize) -> int:
    """The smallest hex that holds both, so that models in neighbouring hexes do not touch."""
    return max(LEAST_HEX_MM[base], math.ceil(model.width_mm))


def worded(misfits: Sequence[Misfit], kit: Kit) -> list[str]:
    """A warning for each cause, which names all the pieces that it is true of."""
    names: dict[str, list[str]] = {}
    for misfit in misfits:
        names.setdefault(f"{misfit.cause} {misfit.cure}", []).append(kit.pieces[misfit.tag].label)
    return [f"{', '.join(labels)}: {words}" for words, labels in names.items()]
