"""Every colour and size on the screen."""

from functools import lru_cache, partial

from kivy.core.window import Window
from kivy.utils import get_color_from_hex

from calibration.print import fonts

Colour = tuple[float, ...]


def colour(code: str, alpha: float = 1.0) -> Colour:
    return (*get_color_from_hex(code)[:3], alpha)


def faded(tint: Colour, alpha: float) -> Colour:
    return (*tint[:3], tint[3] * alpha)


def terrain_tint(code: str, open_ground: bool) -> Colour:
    return GROUND if open_ground else colour(code, 0.62)


def px(size: float) -> float:
    """A size given for 800x480, on this display."""
    return float(round(size * min(Window.width / 800, Window.height / 480)))


BACKGROUND = colour("#0e131a")
CARD = colour("#19212c")
RAISED = colour("#2b3848")
FELT = colour("#15302e")
TEXT = colour("#eef2f7")
MUTED = colour("#9eacbd")
ACCENT = colour("#6cc4ff")
ON_ACCENT = colour("#06121d")
PAPER = colour("#f3eddf")
PAPER_SHADE = colour("#ded5bf")
INK = colour("#22252b")
PENCIL = colour("#bb2d25")
OBSTACLE = colour("#8794a5")
FLAME = colour("#ff9d3c")
MARKER_JOB = colour("#ffe08a")
CLEAR = (0.0, 0.0, 0.0, 0.0)
GROUND = colour("#eef2f7", 0.09)
TONES = {
    "legal": colour("#56d68f"),
    "close": colour("#ffc247"),
    "illegal": colour("#ff7168"),
    "plain": TEXT,
    "faint": faded(TEXT, 0.45),
}
VERDICTS = {"legal": "\N{CHECK MARK}", "close": "\N{ALMOST EQUAL TO}", "illegal": "\N{BALLOT X}"}
"""A sign for each verdict, so that colour is never the only signal."""

SMALL = 16
BODY = 18
TITLE = 20
LARGE = 28
HUGE = 40
TARGET = 48
GAP = 6
ROUND = 10
FONT = "Roboto"
SYMBOLS = str(fonts.wide())
"""The font for ticks and arrows, which Roboto lacks."""
MOST_LINES = 100
MOST_CHARACTERS = 3000
"""The most of a text that is drawn. More could need a larger texture than a Pi has."""


@lru_cache(maxsize=512)
def drawable(text: str, usual: str = FONT) -> tuple[str, str]:
    """The text as it can be drawn, and the font to draw it in. Kivy has one font a label, and no fallback."""
    kept = "\n".join(text[:MOST_CHARACTERS].split("\n")[:MOST_LINES])
    text = kept if kept == text else kept[:-1] + "\N{HORIZONTAL ELLIPSIS}"
    unusual = {char for char in text if not (" " <= char <= "~" or char in "\n\N{NO-BREAK SPACE}")}
    if not unusual:
        return text, usual
    files = {FONT: fonts.roboto(), SYMBOLS: fonts.wide(), str(fonts.CJK): fonts.CJK}
    missing: dict[str, int] = {}
    for font in (usual, *files):
        missing[font] = sum(not fonts.draws(files[font], char) for char in unusual)
        if not missing[font]:
            return text, font
    best = min(missing, key=lambda font: missing[font])
    return fonts.respelt(text, partial(fonts.draws, files[best])), best
