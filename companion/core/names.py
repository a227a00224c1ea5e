"""The rules for names. A new name must be drawable, and a name that players already have is always kept."""

import re
import unicodedata

from companion.core.rulings import Refused

MOST_NAME = 20
MOST_TITLE = 1000
DRAWABLE_RANGES = {
    "Latin": "0020-007e 00a1-00ac 00ae-02e9 1e00-1efb 2c60-2c77",
    "accents": "0300-034e",
    "Greek": "0370-0377 037a-037e 0384-03ff 1f00-1ffe",
    "Cyrillic": "0400-0525",
    "Armenian": "0531-055f 0561-0587",
    "Georgian": "10a0-10c5 10d0-10fc",
    "Tifinagh": "2d30-2d65",
    "punctuation and money": "2010-2027 2030-205e 2070-20b5 20b8-20ba",
    "signs": "2100-2109 210b-2149 2150-2185 2190-2311 2460-24b5 24d0-24e9",
    "shapes": "2500-269c 26a0-26b8 2701-2704 2706-2709 270c-2727 2729-274b 2761-2794 2798-27af",
    "Japanese": "3001-3003 3005-3017 3041-3094 309b-309e 30a1-30f6 30fb-30fe ff01-ff5e ff61-ff9f",
    "Chinese": "3105-3129 4e00-9fc3",
    "Korean": "3131-3163 3165-318e ac00-d7a3",
}
"""The code points that our fonts have, in the scripts that run left to right with no letters to join."""
_SPANS = (span.split("-") for spans in DRAWABLE_RANGES.values() for span in spans.split())
_DRAWABLE = re.compile("[" + "".join(rf"\u{first}-\u{last}" for first, last in _SPANS) + "]")
BLANKS = " \u115f\u1160\u2800\u3164\uffa0"
"""Characters that count as printable, yet leave no mark."""


def _is_seen(char: str) -> bool:
    """Whether a character leaves a mark by itself."""
    return char.isprintable() and char not in BLANKS and not unicodedata.category(char).startswith("M")


def _called(char: str) -> str:
    return unicodedata.name(char, f"U+{ord(char):04X}").lower()


def is_drawable(char: str) -> bool:
    return bool(_DRAWABLE.match(char)) and char.isprintable()


def require_drawable(text: str) -> None:
    """Raises Refused for the first character that a new name may not hold, and says why."""
    for char in text:
        if not char.isprintable():
            raise Refused(f"name: holds a character that cannot be shown ({_called(char)})")
        if not is_drawable(char):
            raise Refused(
                f'name: the screen and printed sheets cannot draw "{_called(char)}"; '
                "use Latin, Greek, Cyrillic, Chinese, Japanese or Korean letters, and no emoji"
            )


def stored_name(typed: str) -> str:
    """A name that players already have, tidied. It may hold characters that a new name may not."""
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if not 0 < len(name) <= MOST_NAME:
        raise Refused(f"name: must have 1 to {MOST_NAME} characters")
    return name


def imported_name(typed: str) -> str:
    """Tidies the name in a design or map file. Any script will do, as it may be an exported name."""
    name = stored_name(typed)
    for char in name:
        if unicodedata.category(char) in ("Cc", "Cs"):
            raise Refused(f"name: holds a character that cannot be shown ({_called(char)})")
    if not any(map(_is_seen, name)):
        raise Refused(f"name: it has nothing that can be shown ({_called(name[0])})")
    return name


def tidy_name(typed: str) -> str:
    """A new name, with plain spacing. Raises Refused if it could not be drawn."""
    name = imported_name(typed)
    require_drawable(name)
    if any(unicodedata.combining(word[0]) for word in name.split()):
        raise Refused("name: an accent needs a letter before it")
    return name


def respelling_note(name: str) -> str:
    """What to add to the news of an import, when the screen and PDFs cannot show the name as it is."""
    if all(map(is_drawable, name)):
        return ""
    return ". The screen and printed sheets show what they cannot draw in Latin letters"


def title_fault(title: str) -> str:
    """What is wrong with an imported game's title, if anything. It may hold names in any script."""
    if len(title) > MOST_TITLE:
        return f"it has {len(title):,} characters; the most is {MOST_TITLE:,}"
    if not any(map(_is_seen, title)):
        return "it has nothing that can be shown"
    return ""
