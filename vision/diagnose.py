"""Working out why a picture does not show the tags that it should."""

from collections.abc import Collection

import numpy as np

from vision.arrays import Grey
from vision.tags import TagReader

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


def why_no_tags(
    grey: Grey, dictionary: str, wanted: Collection[int], what: str, others_found: int
) -> str | None:
    """A message if the picture is mirrored, uses another dictionary or holds no known tag."""
    shrink = 2 if grey.shape[1] > 2000 else 1

    def ids(picture: Grey, name: str) -> set[int]:
        return {sighting.id for sighting in TagReader(name).find(picture, shrink)}

    here = ids(grey, dictionary)
    mirrored = ids(np.ascontiguousarray(grey[:, ::-1]), dictionary)
    if len(mirrored) > len(here) and (mirrored - here) & set(wanted):
        return "the picture is mirrored; turn off the camera's flip or selfie setting"
    if others_found > 2:
        return None
    count, family = max((len(ids(grey, name)), name) for name in FAMILIES if name[:9] != dictionary[:9])
    if count > max(len(here), 1):
        return f"wrong dictionary: the tags in the picture are from the {family} family, not {dictionary}"
    if others_found:
        return None
    if here:
        return f"no {what} found: the picture holds tags {sorted(here)[:8]}, which are not the expected ids"
    return f"no {what} found, nor any other {dictionary} tag; check the aim, focus and light"
