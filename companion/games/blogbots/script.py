"""BotScript: from text to lines that a bot can run."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from companion.core.rulings import Refused
from companion.games.blogbots.grammar import ORDINALS, STAR, words_of

MOST_LINES = 10
WAYS = {"ahead": 1, "forward": 1, "behind": -1, "back": -1}


@dataclass(frozen=True, slots=True)
class Sight:
    what: str
    spaces: int
    way: int


@dataclass(frozen=True, slots=True)
class Has:
    rank: int
    """Of an opponent, from 1. The bot itself is 0."""
    thing: str
    wanted: bool


@dataclass(frozen=True, slots=True)
class Clock:
    unit: str
    first: int
    last: float


Test = Sight | Has | Clock


@dataclass(frozen=True, slots=True)
class Line:
    starred: bool
    tests: tuple[Test, ...]
    verb: str
    steps: int = 0
    """Backward ones are negative."""
    system: str = ""
    rank: int = 0
    """0 if the line names none."""


def _test(words: Sequence[str]) -> Test:
    subject, second, *rest = words
    if subject in ("turn", "round"):
        number = int(second)
        return Clock(
            subject, 1 if rest == ["or less"] else number, math.inf if rest == ["or more"] else number
        )
    if second.isdecimal():
        return Sight(subject, int(second), WAYS[rest[0]])
    rank = ORDINALS.index(second) + 1 if second in ORDINALS else int(subject != "self")
    return Has(rank, words[-1], words[-2] == "has")


@lru_cache(maxsize=1024)
def line_of(text: str) -> Line:
    words = words_of(text)
    starred, then = words[0] == STAR, words.index("then")
    trigger, (verb, *rest) = words[1 + starred : then], words[then + 1 :]
    split = trigger.index("and") if "and" in trigger else len(trigger)
    tests = tuple(_test(part) for part in (trigger[:split], trigger[split + 1 :]) if part)
    if verb == "use":
        return Line(starred, tests, verb, system=rest[0], rank=ORDINALS.index(rest[2]) + 1 if rest[1:] else 0)
    return Line(starred, tests, verb, WAYS[rest[0]] * int(rest[1]) if rest else 0)


def _statements(text: str) -> Iterator[tuple[int, str]]:
    """With their line numbers. Comments, blank lines and the numbers of a numbered list are left out."""
    for number, typed in enumerate(text.splitlines(), 1):
        for statement in typed.partition("#")[0].split(";"):
            if statement.strip():
                yield number, re.sub(r"^\s*[0-9]{1,2}[.):]", "", statement)


def sift(text: str) -> tuple[list[str], list[str]]:
    """The legal lines in standard spelling, and what is wrong with each of the others."""
    lines: list[str] = []
    faults: list[str] = []
    for number, statement in _statements(text):
        try:
            words = words_of(statement)
            if len(lines) == MOST_LINES:
                raise Refused(f"a script has at most {MOST_LINES} lines")
            if words[0] == STAR and any(line.startswith(STAR) for line in lines):
                raise Refused("only one line may be starred")
            lines.append(" ".join(words))
        except Refused as error:
            faults.append(f"line {number}: {error}")
            if len(faults) > MOST_LINES:
                break
    return lines, faults


def read_script(text: str) -> list[str]:
    """Raises Refused at the first mistake."""
    lines, faults = sift(text)
    if faults:
        raise Refused(faults[0])
    return lines
