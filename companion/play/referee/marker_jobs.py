"""Telling the players which paper markers to put down, move or take away. It never holds up play."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from companion.core.paper_markers import PaperKind, PaperMarker
from companion.core.views import View

ACTIONS_SHOWN = 2
ROUNDS_SHOWN = 2
"""A job stays up for this many of the players' actions, or in a game of computers for this many rounds."""
MOST_CHARACTERS = 170
"""With more to say than this, hexes are left to the picture."""
PREPOSITIONS = {PaperKind.WRECK: "under", PaperKind.FIRE: "against"}


class Verb(StrEnum):
    """What to do with a marker."""

    TAKE = auto()
    MOVE = auto()
    PUT = auto()


@dataclass(frozen=True)
class Job:
    """One thing to do with one marker."""

    verb: Verb
    marker: PaperMarker
    round: int
    actions: int = 0
    """How many times the players have acted since it came up."""


@dataclass(frozen=True)
class PaperState:
    """The paper markers that belong on the table, and what the players were lately told to do with them."""

    markers: tuple[PaperMarker, ...] = ()
    jobs: tuple[Job, ...] = ()
    advice: str = ""

    def after_an_action(self) -> "PaperState":
        """The same, once the players have done one more thing and so have probably read the advice."""
        jobs = (replace(job, actions=job.actions + 1) for job in self.jobs)
        return replace(self, jobs=tuple(job for job in jobs if job.actions < ACTIONS_SHOWN))

    def updated(self, markers: tuple[PaperMarker, ...], view: View) -> "PaperState":
        """The state once the rules have these markers. A new job replaces an older one for its marker."""
        fresh = list(_jobs(self.markers, markers, view.round))
        kept = [job for job in self.jobs if abs(view.round - job.round) < ROUNDS_SHOWN]
        kept = [job for job in kept if not any(_overtakes(new, job) for new in fresh)]
        # One that moves before it was put down has still to be put down.
        unplaced = {_identity(job.marker) for job in self.jobs if job.verb is Verb.PUT and not job.actions}
        unplaced.discard(PaperKind.FIREBALL_EDGE)
        for job in fresh:
            is_unplaced = job.verb is Verb.MOVE and _identity(job.marker) in unplaced
            kept.append(replace(job, verb=Verb.PUT) if is_unplaced else job)
        return PaperState(markers, tuple(kept), _advice(kept))


def _identity(marker: PaperMarker) -> object:
    """What makes a marker the same one after it has moved. A fireball's edge moves as one."""
    if marker.kind is PaperKind.FIREBALL_EDGE:
        return marker.kind
    return marker if marker.tag is None else (marker.kind, marker.tag, marker.bearing_deg)


def _overtakes(new: Job, old: Job) -> bool:
    is_one_more = (
        new.verb is old.verb and new.marker == old.marker and new.marker.kind is not PaperKind.FIREBALL_EDGE
    )
    return _identity(new.marker) == _identity(old.marker) and not is_one_more


def _jobs(old: Sequence[PaperMarker], new: Sequence[PaperMarker], round_number: int) -> Iterator[Job]:
    gone = list((Counter(old) - Counter(new)).elements())
    come = list((Counter(new) - Counter(old)).elements())
    edges = [marker for marker in new if marker.kind is PaperKind.FIREBALL_EDGE]
    old_edges = [marker for marker in old if marker.kind is PaperKind.FIREBALL_EDGE]
    if edges and old_edges and edges != old_edges:
        # Their number changes too, so every place is given afresh.
        yield from (Job(Verb.MOVE, marker, round_number) for marker in edges)
        gone = [marker for marker in gone if marker not in old_edges]
        come = [marker for marker in come if marker not in edges]
    for marker in come:
        was = next((each for each in gone if _identity(each) == _identity(marker)), None)
        if was:
            gone.remove(was)
        yield Job(Verb.MOVE if was else Verb.PUT, marker, round_number)
    yield from (Job(Verb.TAKE, marker, round_number) for marker in gone)


def _advice(jobs: Sequence[Job]) -> str:
    """The jobs in words. What is taken away comes first, since it may be wanted again."""
    groups: dict[tuple[Verb, PaperKind], list[PaperMarker]] = {}
    for job in sorted(jobs, key=lambda job: list(Verb).index(job.verb)):
        groups.setdefault((job.verb, job.marker.kind), []).append(job.marker)
    full = " ".join(_sentence(verb, markers, named=True) for (verb, _), markers in groups.items())
    if len(full) <= MOST_CHARACTERS:
        return full
    return " ".join(_sentence(verb, markers, named=False) for (verb, _), markers in groups.items())


def _sentence(verb: Verb, markers: Sequence[PaperMarker], named: bool) -> str:
    kind = markers[0].kind
    count = len(markers)
    preposition = PREPOSITIONS.get(kind, "on")
    is_ringed = markers[0].tag is None
    places = _listed(marker.place for marker in markers) if named or not is_ringed else ""
    some = f"{count} {kind} markers" if count > 1 else f"a {kind} marker"
    the = f"the {kind} markers" if count > 1 else f"the {kind} marker"
    match verb:
        case Verb.PUT if places:
            return f"Put {some} {preposition} {places}."
        case Verb.PUT if kind in (PaperKind.DEBRIS, PaperKind.BURNING_DEBRIS):
            return f"Put {some} where ringed, {'tips' if count > 1 else 'tip'} on the spot."
        case Verb.PUT:
            return f"Put {some} where ringed."
        case Verb.MOVE if kind is PaperKind.FIREBALL_EDGE:
            return (
                f"Move {the}: one each on {places}, and no others." if places else f"Move {the} to the rings."
            )
        case Verb.MOVE:
            return f"Keep {the} {preposition} {places}."
        case Verb.TAKE if places:
            return f"Take {the} away from {places}."
        case Verb.TAKE:
            return f"Take away {some}, where crossed out."


def _listed(places: Iterable[str]) -> str:
    *others, last = dict.fromkeys(places)
    return f"{', '.join(others)} and {last}" if others else last
