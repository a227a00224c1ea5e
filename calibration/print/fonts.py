"""Which font can draw which characters, and a readable spelling for those that none can."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path

from anyascii import anyascii

CJK = Path("/usr/share/fonts/truetype/wqy/wqy-microhei.ttc")
"""Chinese, Japanese and Korean, from Debian's fonts-wqy-microhei."""
RIGHT_TO_LEFT = ("R", "AL", "AN")
NEEDS_SHAPING = re.compile("[\u0590-\u109f\ufe00-\ufe0f]")
"""The scripts from Hebrew to Burmese, whose letters join or reorder, and the marks that restyle an emoji."""


@cache
def _kivy_fonts() -> Path:
    kivy = find_spec("kivy")  # Importing it would take over the arguments and the logging.
    assert kivy and kivy.origin
    return Path(kivy.origin).parent / "data" / "fonts"


def roboto() -> Path:
    """The screen's usual font."""
    return _kivy_fonts() / "Roboto-Regular.ttf"


def wide() -> Path:
    """Kivy ships a font with most alphabets, and with ticks and arrows."""
    return _kivy_fonts() / "DejaVuSans.ttf"


@cache
def _code_points(font: Path) -> frozenset[int]:
    from reportlab.pdfbase.ttfonts import TTFontFile

    glyphs = TTFontFile(str(font)).charToGlyph if font.exists() else {}
    return frozenset(code for code, glyph in glyphs.items() if glyph)


def draws(font: Path, char: str) -> bool:
    """Whether the font gives this character its true look, when letters are simply set left to right."""
    if not char.isprintable() or NEEDS_SHAPING.match(char):
        return False
    return unicodedata.bidirectional(char) not in RIGHT_TO_LEFT and ord(char) in _code_points(font)


def respelt(text: str, can_draw: Callable[[str], bool]) -> str:
    """The text with what cannot be drawn spelt in Latin letters. A word with nothing left becomes "?"."""

    def word(found: re.Match[str]) -> str:
        runs = groupby(found[0], can_draw)
        spelt = "".join("".join(chars) if drawn else anyascii("".join(chars)) for drawn, chars in runs)
        return "".join(filter(str.isprintable, spelt)) or "?"

    return re.sub(r"\S+", word, re.sub(r"[^\S\n\u00a0]", " ", text))
