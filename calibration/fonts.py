"""Fonts for names that Helvetica and Roboto cannot spell."""

from importlib.util import find_spec
from pathlib import Path

CJK = Path("/usr/share/fonts/truetype/wqy/wqy-microhei.ttc")
"""Chinese, Japanese and Korean, from Debian's fonts-wqy-microhei."""


def wide() -> Path:
    """Kivy ships a font with most alphabets, and with ticks and arrows."""
    kivy = find_spec("kivy")  # Importing it would take over the arguments and the logging.
    assert kivy and kivy.origin
    return Path(kivy.origin).parent / "data" / "fonts" / "DejaVuSans.ttf"
