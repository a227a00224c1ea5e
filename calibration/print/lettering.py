"""A line of text in a PDF, in whichever fonts its characters need."""

from functools import cache
from itertools import groupby
from pathlib import Path

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from calibration.print import fonts

VIEWERS_FONT = "STSong-Light"
FIRST_CJK = "\u2e80"


@cache
def _registered(path: Path) -> str:
    pdfmetrics.registerFont(TTFont(path.stem, str(path)))
    return path.stem


def _font_for(char: str, usual: str) -> str | None:
    """A font that has the character. Where we have no Chinese font, the PDF viewer supplies its own."""
    if char.isprintable() and char.encode("cp1252", "ignore"):
        return usual
    for path in (fonts.wide(), fonts.CJK):
        if fonts.draws(path, char):
            return _registered(path)
    if char >= FIRST_CJK and char.isprintable() and char.encode("gbk", "ignore"):
        pdfmetrics.registerFont(UnicodeCIDFont(VIEWERS_FONT))
        return VIEWERS_FONT
    return None


def _runs(words: str, usual: str) -> list[tuple[str, str]]:
    """The font and the text of each stretch of the line."""
    line = fonts.respelt(words.replace("\n", " "), lambda char: _font_for(char, usual) is not None)
    if any(not char.encode("cp1252", "ignore") and fonts.draws(fonts.wide(), char) for char in line):
        usual = _registered(fonts.wide())  # Otherwise a word such as Łódź would be half bold.
    runs = groupby(line, lambda char: _font_for(char, usual) or usual)
    return [(font, "".join(chars)) for font, chars in runs]


def width_of(words: str, size: float, font: str) -> float:
    return sum(pdfmetrics.stringWidth(run, its_font, size) for its_font, run in _runs(words, font))


def write(pdf: Canvas, x: float, y: float, words: str, size: float, font: str) -> None:
    """Draws the line with its left end at x."""
    line = pdf.beginText(x, y)
    for its_font, run in _runs(words, font):
        line.setFont(its_font, size)
        line.textOut(run)
    pdf.drawText(line)
