"""Grading a ruler as one piece: its links, their order and their spacing."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from statistics import median

import numpy as np

from vision.table.grading.faults import Cause, Fault, Grade, Graded, Kind, worst, worst_first
from vision.table.grading.looks import Look
from vision.table.kit import Ruler
from vision.table.ruler import JOINT_SLACK

APART_PITCHES = 0.6
MEETING_PITCHES = 0.25
EVEN_SPACING = 0.07
"""The share of the pitch by which the usual hinge may be loose or tight."""
NEXT_LINK_PITCHES = 1.3
SIZE_CAUSES = (Cause.SCALE, Cause.HEIGHT)


def numbered(noun: str, numbers: Sequence[int]) -> str:
    """Such as "link 3", or "links 1 to 5, 8 and 9"."""
    parts: list[str] = []
    for _, pairs in groupby(enumerate(sorted(set(numbers))), lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        parts += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    listed = " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))
    return f"{noun}s {listed}" if len(set(numbers)) > 1 else f"{noun} {listed}"


def unread_links(ruler: Ruler, links: Sequence[Look], unread: Sequence[Look]) -> list[Look]:
    """The unread squares that carry on from a link where its neighbour is missing."""
    seen = {link.sighting.id for link in links}
    missing = set(ruler.ids) - seen
    ends = [link for link in links if missing & {link.sighting.id - 1, link.sighting.id + 1}]
    taken: list[Look] = []
    while ends and len(taken) < len(missing):
        end = ends.pop().sighting
        reach_px = NEXT_LINK_PITCHES * end.side_px * ruler.pitch_mm / ruler.size_mm
        near = [
            u
            for u in unread
            if u not in taken and np.hypot(*(u.sighting.centre_px - end.centre_px)) < reach_px
        ]
        taken += near
        ends += near
    return taken


def graded_ruler(ruler: Ruler, faults_of: Mapping[Look, Sequence[Fault]]) -> Graded:
    """`faults_of` has each of its links that was read, and the unread squares among them."""
    links = {look.sighting.id - ruler.first_id + 1: look for look in faults_of if look.read}
    unread = [faults[0] for look, faults in faults_of.items() if not look.read]
    own = _link_faults(ruler, faults_of)
    # Tags of the wrong size make true hinges look loose or tight.
    sized = not any(fault.cause in SIZE_CAUSES for fault in own)
    joints, suspects = _joint_faults(ruler, links, sized)
    missing = _missing(ruler, links, unread)
    beside_gaps = [n for n in links if {n - 1, n + 1} & (set(range(1, ruler.segments + 1)) - set(links))]
    marked = [links[number] for number in (*suspects, *beside_gaps)]
    looks = sorted(faults_of, key=lambda look: (look.read, look not in marked[:1], -worst(faults_of[look])))
    return Graded(
        f"{ruler.name[:1].upper()}{ruler.name[1:]} ruler",
        Kind.RULER,
        tuple(sorted(look.sighting.id for look in links.values())),
        ruler.segments,
        tuple(look.sighting.corners_px for look in looks),
        worst_first([*joints, *missing, *own]),
    )


def _link_faults(ruler: Ruler, faults_of: Mapping[Look, Sequence[Fault]]) -> list[Fault]:
    """One fault for each cause, naming the links that have it."""
    by_cause: dict[Cause, list[tuple[int, Fault]]] = defaultdict(list)
    read = [look for look in faults_of if look.read]
    for look in read:
        for fault in faults_of[look]:
            by_cause[fault.cause].append((look.sighting.id - ruler.first_id + 1, fault))
    merged = []
    for cause, found in by_cause.items():
        ranked = sorted((fault for _, fault in found), key=lambda fault: (fault.grade, fault.detail))
        if cause in SIZE_CAUSES and 2 * len(found) >= len(read):
            merged.append(ranked[len(ranked) // 2])
        elif cause not in SIZE_CAUSES or ranked[-1].grade is Grade.POOR:
            which = numbered("link", [number for number, _ in found]).capitalize()
            merged.append(replace(ranked[-1], detail=f"{which}. {ranked[-1].detail}"))
    return merged


def _missing(ruler: Ruler, links: Mapping[int, Look], unread: Sequence[Fault]) -> list[Fault]:
    missing = [number for number in range(1, ruler.segments + 1) if number not in links]
    if not missing:
        return []
    # Play works out one hidden link from the two beside it.
    bridged = all(number - 1 in links and number + 1 in links for number in missing)
    grade = Grade.FAIR if bridged else Grade.POOR
    detail = f"{numbered('link', missing).capitalize()} cannot be {'read' if unread else 'seen'}."
    reasons = [
        replace(fault, grade=grade, detail=f"Where a link is unread: {fault.detail}") for fault in unread
    ]
    return [Fault(Cause.LINKS_MISSING, grade, detail), *reasons]


def _joint_faults(ruler: Ruler, links: Mapping[int, Look], sized: bool) -> tuple[list[Fault], list[int]]:
    """The faults of its hinges, and the links to blame. The tags' own size is the measure."""
    pitch = median(abs(link.up) for link in links.values()) * ruler.pitch_mm / ruler.size_mm
    turn = np.exp(-1j * np.radians(ruler.tag_turn_deg))
    ahead = {n: link.up * turn * ruler.pitch_mm / ruler.size_mm / 2 for n, link in links.items()}
    starts = {n: link.centre - ahead[n] for n, link in links.items()}
    ends = {n: link.centre + ahead[n] for n, link in links.items()}

    def meets_a_link(tip: complex, own: int) -> bool:
        others = [other for n in links if n != own for other in (starts[n], ends[n])]
        return any(abs(tip - other) < MEETING_PITCHES * pitch for other in others)

    disordered: list[int] = []
    parted: list[int] = []
    uneven: list[int] = []
    slack: list[float] = []
    for number in (n for n in sorted(links) if n + 1 in links):
        gap = (starts[number + 1] - ends[number]) / pitch
        if abs(gap) <= APART_PITCHES:
            slack.append((gap * ahead[number].conjugate()).real / abs(ahead[number]))
            uneven += [number] if abs(gap) > JOINT_SLACK and sized else []
        elif meets_a_link(ends[number], number) or meets_a_link(starts[number + 1], number + 1):
            disordered.append(number)
        else:
            parted.append(number)
    faults = []
    if disordered:
        detail = f"The next link is the wrong one, or is back to front, after {numbered('link', disordered)}."
        faults.append(Fault(Cause.LINK_ORDER, Grade.POOR, detail))
    if parted:
        faults.append(Fault(Cause.LINKS_APART, Grade.POOR, f"It is open after {numbered('link', parted)}."))
    usual = median(slack) if len(slack) > 2 and sized else 0.0
    if abs(usual) > EVEN_SPACING:
        detail = f"Its links are {ruler.pitch_mm * (1 + usual):.0f} mm apart, not {ruler.pitch_mm:g}."
        faults.append(Fault(Cause.LINK_SPACING, Grade.POOR if uneven else Grade.FAIR, detail))
    elif uneven:
        detail = (
            f"The hinge is over {JOINT_SLACK * ruler.pitch_mm:.0f} mm out after {numbered('link', uneven)}."
        )
        faults.append(Fault(Cause.LINK_SPACING, Grade.POOR, detail))
    return faults, [*disordered, *parted, *uneven]
