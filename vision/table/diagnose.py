"""Working out why a picture does not show the tags that it should."""

from collections.abc import Collection, Sequence
from statistics import median

import numpy as np

from vision.arrays import Grey
from vision.table.kit import Kit
from vision.tags.legibility import Legibility
from vision.tags.reader import Sighting, TagReader

# The largest dictionary of each family begins with all the smaller ones.
FAMILIES = (
    "DICT_4X4_1000",
    "DICT_5X5_1000",
    "DICT_6X6_1000",
    "DICT_7X7_1000",
    "DICT_ARUCO_ORIGINAL",
    "DICT_APRILTAG_16H5",
    "DICT_APRILTAG_25H9",
    "DICT_APRILTAG_36H11",
    "DICT_ARUCO_MIP_36H12",
)


MIRRORED = "the picture is mirrored; turn off the camera's flip or selfie setting"
INVERTED = "the tags are inverted, white on black; print them black on white, or turn off the negative effect"
FEW_TAGS = 2


def why_no_tags(
    grey: Grey, dictionary: str, wanted: Collection[int], what: str, others_found: int
) -> str | None:
    """Why the `wanted` tags were not read. With `others_found`, it is only a cause that spoils them all."""
    here = TagReader(dictionary).find_thoroughly(grey)
    ids = {sighting.id for sighting in here}
    if others_found > FEW_TAGS:
        mirrored = {sighting.id for sighting in _mirrored(grey, dictionary)}
        return MIRRORED if len(mirrored) > len(ids) and (mirrored - ids) & set(wanted) else None
    if cause := _another_kind(grey, dictionary, len(here)):
        return cause
    if others_found:
        return None
    if here:
        return f"no {what} found: the picture holds tags {sorted(ids)[:8]}, which are not the expected ids"
    causes = Legibility(grey, dictionary, here).faults() or ["check the aim, focus and light"]
    return f"no {what} found, nor any other {dictionary} tag; {causes[0]}"


def why_tags_are_unread(grey: Grey, dictionary: str, found: Sequence[Sighting], kit: Kit | None) -> list[str]:
    """Warnings of what keeps tags other than those `found` from being read."""
    smallest_px = None
    if kit and found:
        px_per_mm = median(tag.side_px / kit.tags[tag.id][0] for tag in found)
        smallest_px = px_per_mm * min(size_mm for size_mm, _ in kit.tags.values())
    return [cause[0].upper() + cause[1:] for cause in _causes(grey, dictionary, found, smallest_px)]


def _causes(grey: Grey, dictionary: str, found: Sequence[Sighting], smallest_px: float | None) -> list[str]:
    legibility = Legibility(grey, dictionary, found)
    if not found or legibility.clear_but_unread >= len(found):
        here = TagReader(dictionary).find_thoroughly(grey)
        if cause := _another_kind(grey, dictionary, len(here)):
            return [cause]
        if here and not found:
            return [f"the picture holds tags {sorted({s.id for s in here})[:8]}, which are not in the kit"]
    faults = legibility.faults(smallest_px)
    return faults if faults or found else [f"no {dictionary} tag found; check the aim, focus and light"]


def _mirrored(grey: Grey, dictionary: str) -> list[Sighting]:
    return TagReader(dictionary).find_thoroughly(np.ascontiguousarray(grey[:, ::-1]))


def _another_kind(grey: Grey, dictionary: str, read: int) -> str | None:
    """The way of reading the picture that finds most tags, if that is well over the number now `read`."""
    counts = {
        MIRRORED: len(_mirrored(grey, dictionary)),
        INVERTED: len(TagReader(dictionary).find_thoroughly(255 - grey)),
    }
    for family in FAMILIES:
        longer = family.endswith("_1000") and family.rpartition("_")[0] == dictionary.rpartition("_")[0]
        cause = (
            f"the tags' ids are beyond the end of {dictionary}; try {family}"
            if longer
            else f"the tags in the picture are from the {family} family, not {dictionary}"
        )
        counts[f"wrong dictionary: {cause}"] = len(TagReader(family).find_thoroughly(grey))
    likeliest = max(counts, key=lambda cause: counts[cause])
    return likeliest if counts[likeliest] > 2 * read else None
