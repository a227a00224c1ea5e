"""BotScript's words, and the order that they come in. The parser and the chip editor share this."""

import re
from collections.abc import Sequence
from functools import cache

from companion.core.rulings import Refused
from companion.games.blogbots.data import STATUSES, names_of, nearest

NUMBER, END, STAR = "a number", "the end of the line", "*"
ORDINALS = ("first", "second", "third")
MOST_NUMBER = 999


def _to(state: str, *words: str) -> dict[str, str]:
    return dict.fromkeys(words, state)


def _test(name: str, after: dict[str, str]) -> dict[str, dict[str, str]]:
    """The states of one test, which the words of `after` may follow."""
    states = {
        "": {"opponent": "opponent", **_to("spaces", "rival", "house", "empty"), "self": "self"}
        | _to("count", "turn", "round"),
        "opponent": {NUMBER: "way", **_to("thing", "has", "lacks"), **_to("ranked", *ORDINALS)},
        "spaces": {NUMBER: "way"},
        "way": _to("done", "ahead", "behind"),
        "self": _to("status", "has", "lacks"),
        "ranked": _to("thing", "has", "lacks"),
        "status": _to("done", *STATUSES),
        "thing": _to("done", *STATUSES, *names_of("system")),
        "count": {NUMBER: "bound"},
        "bound": _to("done", "or more", "or less"),
        "done": {},
    }
    named = {name + state: {word: name + to for word, to in ways.items()} for state, ways in states.items()}
    return named | {name + state: after | named[name + state] for state in ("bound", "done")}


STATES: dict[str, dict[str, str]] = {
    "start": {"if": "1", STAR: "starred"},
    "starred": {"if": "1"},
    **_test("1", {"then": "reaction", "and": "2"}),
    **_test("2", {"then": "reaction"}),
    "reaction": {"use": "system", **_to("heading", "move", "bypass"), **_to("end", "turn", "evade", "block")},
    "heading": _to("distance", "forward", "back"),
    "distance": {NUMBER: "end"},
    "system": _to("target", *names_of("system")),
    "target": {END: "", "on": "rank"},
    "rank": _to("end", *ORDINALS),
    "end": {END: ""},
}


def following(words: Sequence[str]) -> list[str]:
    """What may come after these words, with NUMBER and END among them where they apply."""
    state = "start"
    for word in words:
        state = STATES[state][NUMBER if word.isdecimal() else word]
    return list(STATES[state])


@cache
def _pattern(word: str) -> re.Pattern[str]:
    if word == NUMBER:
        return re.compile(r"\s*([0-9]+)")
    if word == END:
        return re.compile(r"[\s.]*$")
    spelling = r"[\s\-\u2010-\u2013]*".join(map(re.escape, re.split(r"[ -]", word)))
    return re.compile(rf"[\s,]*{spelling}" + ("" if word == STAR else r"(?![^\W\d])"), re.IGNORECASE)


def words_of(text: str) -> tuple[str, ...]:
    """One line, in the language's own spelling. Raises Refused, saying what it expected."""
    words: list[str] = []
    at = 0
    while True:
        allowed = following(words)
        word, found = next(
            ((word, found) for word in allowed if (found := _pattern(word).match(text, at))), (END, None)
        )
        if found is None:
            raise Refused(_complaint(text[at:].split(), words, allowed))
        if word == END:
            return tuple(words)
        if word == NUMBER:
            word = found[1].lstrip("0")
            if not 0 < len(word) <= len(str(MOST_NUMBER)):
                raise Refused(f"{found[1][:12]} is not a number from 1 to {MOST_NUMBER}")
        words.append(word)
        at = found.end()


def _complaint(rest: list[str], words: list[str], allowed: list[str]) -> str:
    systems = names_of("system")
    kinds = ("a system" if w in systems else w if w in (NUMBER, END) else f"'{w}'" for w in allowed)
    *most, last = dict.fromkeys(kind for kind in kinds if kind != f"'{STAR}'")
    wanted = f"{', '.join(most)} or {last}" if most else last
    expected = f"after '{words[-1]}' comes {wanted}" if words else f"a line begins with {wanted}"
    if not rest:
        return f"it stops short: {expected}"
    spelt = [word for word in allowed if word not in (NUMBER, END, STAR)]
    near = nearest(rest[0][:40], spelt) or nearest("".join(rest[:2])[:40], spelt)
    return f"{expected}, not {rest[0][:20]!r}" + (f"; did you mean '{near}'?" if near else "")
