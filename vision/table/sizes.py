"""Saying why a tag is not the size that the kit gives it."""

from vision.tags.codes import black_cells

SIZE_TOLERANCE = 0.15
"""A tag that measures further than this from its stated size is a stranger, or is in someone's hand."""


def has_margin_in_size(dictionary: str, scale: float) -> bool:
    """Whether a tag at `scale` times its stated size would be that size with a margin of one cell."""
    cells = black_cells(dictionary).shape[1]
    return bool(abs(scale - cells / (cells + 2)) < 0.015)


def why_wrong_size(dictionary: str, stated_mm: float, scale: float) -> str:
    """What a tag measures, and the likely causes, likeliest first."""
    measures = f"{scale * stated_mm:.1f} mm across, not {stated_mm:g}"
    printed = f"the kit was printed at {scale:.0%}"
    margin = "size_mm was typed with the white margin included"
    if has_margin_in_size(dictionary, scale):
        return f"{measures}: {margin}, or {printed}"
    return (
        f"{measures}: {printed} and not at actual size, or {margin if scale < 1 else 'size_mm is too small'}"
    )
