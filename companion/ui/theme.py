"""Every colour and size on the screen."""

from kivy.core.window import Window
from kivy.utils import get_color_from_hex

from calibration import fonts

Colour = tuple[float, ...]


def colour(code: str, alpha: float = 1.0) -> Colour:
    return (*get_color_from_hex(code)[:3], alpha)


def faded(tint: Colour, alpha: float) -> Colour:
    return (*tint[:3], tint[3] * alpha)


def px(size: float) -> float:
    """A size given for 800x480, on this display."""
    return float(round(size * min(Window.width / 800, Window.height / 480)))


BACKGROUND, CARD, RAISED, FELT = colour("#0e131a"), colour("#19212c"), colour("#2b3848"), colour("#15302e")
TEXT, MUTED, ACCENT, ON_ACCENT = colour("#eef2f7"), colour("#9eacbd"), colour("#6cc4ff"), colour("#06121d")
PAPER, PAPER_SHADE, INK, PENCIL = colour("#f3eddf"), colour("#ded5bf"), colour("#22252b"), colour("#bb2d25")
OBSTACLE, FLAME, CLEAR = colour("#8794a5"), colour("#ff9d3c"), (0.0, 0.0, 0.0, 0.0)
GROUND = colour("#eef2f7", 0.09)
TONES = {
    "legal": colour("#56d68f"),
    "close": colour("#ffc247"),
    "illegal": colour("#ff7168"),
    "plain": TEXT,
    "faint": faded(TEXT, 0.45),
}
VERDICTS = {"legal": "\N{CHECK MARK}", "close": "\N{ALMOST EQUAL TO}", "illegal": "\N{BALLOT X}"}
"""So that colour is never the only signal."""

SMALL, BODY, TITLE, LARGE, HUGE = 16, 18, 20, 28, 40
TARGET, GAP, ROUND = 48, 6, 10
FONT = "Roboto"
SYMBOLS = str(fonts.wide())
"""Roboto has no ticks or arrows."""


def font_for(text: str, usual: str = FONT) -> str:
    """Roboto has no Chinese, Japanese or Korean either, and Kivy does not fall back by itself."""
    return str(fonts.CJK) if max(text, default="") >= "\u2e80" and fonts.CJK.exists() else usual
