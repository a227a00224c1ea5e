"""Looking for the links of a ruler that a search missed, where their neighbours say they must be."""

from collections.abc import Iterator, Sequence

import numpy as np

from vision.arrays import Floats, Grey
from vision.table.kit import Kit, Ruler
from vision.table.optics import Viewpoint, square_corners, square_pose
from vision.tags.reader import Sighting, TagReader

BENDS_DEG = np.arange(-115, 116, 5)
MOST_STEPS = 4


def missed_links(
    grey: Grey, reader: TagReader, kit: Kit, view: Viewpoint, print_scale: float, seen: Sequence[Sighting]
) -> list[Sighting]:
    """Works along each ruler from the links that were `seen`. A fastener or the next link can spoil one."""
    known = {sighting.id: sighting for sighting in seen}
    found: list[Sighting] = []
    newest = set(known)
    for _ in range(MOST_STEPS):
        wanted = {
            tag: _places(ruler, known[beside], tag - beside, view, print_scale)
            for ruler in kit.ruler
            for tag, beside in _gaps(ruler, known)
            if beside in newest
        }
        more = reader.seek(grey, list(wanted), np.array(list(wanted.values())))
        if not more:
            break
        found += more
        known.update((sighting.id, sighting) for sighting in more)
        newest = {sighting.id for sighting in more}
    return found


def _gaps(ruler: Ruler, known: dict[int, Sighting]) -> Iterator[tuple[int, int]]:
    """Each missing link that has just one neighbour in view, and that neighbour. Two would fix its place."""
    for tag in ruler.ids:
        beside = [other for other in (tag - 1, tag + 1) if other in known and other in ruler.ids]
        if tag not in known and len(beside) == 1:
            yield tag, beside[0]


def _places(ruler: Ruler, beside: Sighting, direction: int, view: Viewpoint, print_scale: float) -> Floats:
    """The next link's corners in the picture, for every bend of the hinge between the two."""
    centre, heading_deg, _ = square_pose(view.to_table(beside.corners_px, ruler.height_mm))
    link_headings = np.radians(heading_deg - ruler.tag_turn_deg + BENDS_DEG)
    half_links = direction * ruler.pitch_mm * print_scale / 2 * np.exp(1j * link_headings)
    straight_on = half_links[len(BENDS_DEG) // 2]
    centres = complex(*centre) + straight_on + half_links
    corners = square_corners(
        np.column_stack([centres.real, centres.imag]), heading_deg + BENDS_DEG, ruler.size_mm * print_scale
    )
    return view.to_pixels(corners, ruler.height_mm)
