"""Warnings about a script's lines, chiefly those that can never run."""

from collections.abc import Sequence
from itertools import permutations

from companion.games.blogbots.data import names_of
from companion.games.blogbots.league import STARTER
from companion.games.blogbots.machine import Machine, Part
from companion.games.blogbots.script import Clock, Has, Line, Sight, Test, line_of

NEVER = "Never runs"
MOVES = ("move", "bypass", "evade")
FLIPPED, UPRIGHT = Has(0, "Flipped", True), Has(0, "Flipped", False)


def _turns(clock: Clock) -> tuple[int, float]:
    """The widest span of turns that it can mean. A round has two turns, or three with a house bot."""
    return (clock.first, clock.last) if clock.unit == "turn" else (2 * clock.first - 1, 3 * clock.last)


def _excludes(one: Test, other: Test) -> bool:
    if isinstance(one, Clock) and isinstance(other, Clock):
        return one.last < other.first if one.unit == other.unit else _turns(one)[1] < _turns(other)[0]
    if isinstance(one, Sight) and isinstance(other, Sight):
        return one.what == "empty" != other.what and one.way == other.way and other.spaces <= one.spaces
    return isinstance(one, Has) and other == Has(one.rank, one.thing, not one.wanted)


def _implies(one: Test, other: Test) -> bool:
    if isinstance(other, Clock):
        same = isinstance(one, Clock) and one.unit == other.unit
        first, last = (one.first, one.last) if same and isinstance(one, Clock) else (1, float("inf"))
        return other.first <= first and last <= other.last
    if not (isinstance(one, Sight) and isinstance(other, Sight) and one.way == other.way):
        return one == other
    if "empty" in (one.what, other.what):
        return one.what == other.what and other.spaces <= one.spaces
    return other.what in (one.what, "opponent") and one.spaces <= other.spaces


def _needs_wheels_down(line: Line, machine: Machine) -> bool:
    part = machine.system(line.system)
    return line.verb in MOVES or bool(part and part.name != "Flipper" and part.mod != "Side-mounted")


def _comes_first(earlier: Line, line: Line, machine: Machine) -> bool:
    """Whenever `line` could run, `earlier` could too."""
    if not all(any(_implies(mine, test) for mine in line.tests) for test in earlier.tests):
        return False
    if earlier.verb == "use":
        return earlier.system == line.system and bool(line.rank or not earlier.rank)
    return earlier.verb not in MOVES or UPRIGHT in line.tests or _needs_wheels_down(line, machine)


def _warning(line: Line, before: Sequence[Line], machine: Machine) -> str:
    part = machine.system(line.system)
    if line.system and not (part and part.condition):
        return f"{NEVER}: the {line.system} is {'dead' if part else 'not fitted'}"
    if line.system == "Nox Tank":
        return f"{NEVER}: the Nox Tank is empty once a bout starts"
    if part and line.rank and not part.spec.use:
        return f"{NEVER}: the {part.name} takes no target"
    if any(_excludes(one, other) for one, other in permutations(line.tests, 2)):
        return f"{NEVER}: its two tests cannot both hold"
    if FLIPPED in line.tests and _needs_wheels_down(line, machine):
        return f"{NEVER}: a Flipped bot cannot do that"
    for number, earlier in enumerate(before, 1):
        if _comes_first(earlier, line, machine):
            return f"{NEVER} unless Scrambled: line {number} always comes first"
    if part and not part.spec.use:
        return f"Wastes the turn: the {part.name} works by itself"
    if line.starred and not machine.has("Gold-Plated Connectors"):
        return "The star does nothing without Gold-Plated Connectors"
    return ""


def warnings(script: Sequence[str], machine: Machine | None) -> list[str]:
    """One for each line, which is empty if nothing is amiss. With no machine, every system is fitted."""
    lines = [line_of(text) for text in script]
    machine = machine or STARTER.model_copy(
        update={"systems": tuple(Part(name=name) for name in names_of("system"))}
    )
    return [_warning(line, lines[:number], machine) for number, line in enumerate(lines)]
