"""Judging the camera's aim, focus and light from the tags that it can see."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Grey
from vision.table.kit import Kit
from vision.table.placing import lone
from vision.tags.codes import black_cells
from vision.tags.reader import Sighting
from vision.tags.sampling import LINEAR

MIN_CELL_PX = 3.5
MAX_BLUR_PX = 1.5
CLIPPED, MAX_CLIPPED_SHARE = 250, 0.01
MIN_PAPER = 100
MIN_PAPER_OVER_INK = 1.8


@dataclass(frozen=True)
class Finding:
    label: str
    value: str
    advice: str = ""
    """Empty if all is well."""


def assess(grey: Grey, sightings: Sequence[Sighting], kit: Kit) -> list[Finding]:
    anchors = {s.id for s in sightings} & {anchor.id for anchor in kit.anchor}
    whole = len(anchors) == len(kit.anchor)
    lay_out = "Lay an anchor at each corner, and aim the camera so that all are in view."
    twice = sorted(anchors - lone(sightings).keys())
    advice = (
        f"Anchor {twice[0]} is in view twice. Take the spare away." if twice else "" if whole else lay_out
    )
    findings = [Finding("Anchors", f"{len(anchors)} of {len(kit.anchor)}", advice)]
    patches = [_patch(grey, sighting) for sighting in sightings]
    levels = np.array([np.percentile(patch, [10, 90]) for patch in patches or [grey[::8, ::8]]])
    if sightings:
        findings += _scale(grey, sightings, kit)
        blur_px = float(np.median([_blur_px(patch) for patch in patches]))
        soft = "The picture is soft. Wipe the lens, and turn its focus ring if it has one."
        findings.append(Finding("Focus", f"{blur_px:.1f} px of blur", soft if blur_px > MAX_BLUR_PX else ""))
    clipped, paper = float(np.mean(grey[::8, ::8] >= CLIPPED)), float(np.median(levels[:, 1]))
    washed_out = bool(sightings) and (levels[:, 1] < MIN_PAPER_OVER_INK * levels[:, 0]).any()
    glare = "A lamp is reflected in the table. Move it to one side, or use a matt cloth."
    glaring = clipped > MAX_CLIPPED_SHARE or washed_out
    findings.append(Finding("Glare", "some" if glaring else "none", glare if glaring else ""))
    if paper < MIN_PAPER:
        return [*findings, Finding("Exposure", "dark", "Add light over the table.")]
    if paper >= CLIPPED:
        return [
            *findings,
            Finding("Exposure", "too bright", "White paper is burnt out. Use a paler cloth, or less light."),
        ]
    return [*findings, Finding("Exposure", "good")]


def _scale(grey: Grey, sightings: Sequence[Sighting], kit: Kit) -> list[Finding]:
    px_per_mm = float(np.median([s.side_px / kit.tags[s.id][0] for s in sightings]))
    cell_px = px_per_mm * min(size for size, _ in kit.tags.values()) / black_cells(kit.dictionary).shape[1]
    depth_m, width_m = np.array(grey.shape) / px_per_mm / 1000
    small = "The smallest tags will be hard to read. Lower the camera."
    return [
        Finding("Covers", f"{width_m:.2f} by {depth_m:.2f} m"),
        Finding("Tag cell", f"{cell_px:.1f} px", small if cell_px < MIN_CELL_PX else ""),
    ]


def _patch(grey: Grey, sighting: Sighting) -> Grey:
    x0, y0 = np.maximum(sighting.corners_px.min(axis=0) - 4, 0).astype(int)
    x1, y1 = (sighting.corners_px.max(axis=0) + 5).astype(int)
    return grey[y0:y1, x0:x1]


def _blur_px(patch: Grey) -> float:
    """A blurred edge's steepest slope is its contrast over sigma times root two pi."""
    linear = cv2.LUT(patch, LINEAR)
    slope = cv2.magnitude(cv2.Scharr(linear, cv2.CV_32F, 1, 0), cv2.Scharr(linear, cv2.CV_32F, 0, 1)) / 32
    ink, paper = np.percentile(linear, [10, 90])
    sigma = (paper - ink) / (2.507 * np.percentile(slope, 96) + 1e-9)
    return float(np.sqrt(max(sigma**2 - 0.4, 0)))  # Less the blur of the slope's own kernel.
