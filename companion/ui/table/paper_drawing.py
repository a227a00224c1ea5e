"""Paper markers on the table's picture. Call these inside a `with canvas` block."""

from companion.core.paper_markers import PaperKind
from companion.core.plane.geometry import Point, Pose, placed, step
from companion.ui.widgets import drawing, theme
from companion.ui.widgets.theme import Colour, px

SHARD = ((1.0, 0.3), (0.1, 1.0), (-0.9, 0.5), (-0.3, 0.0), (-0.8, -0.8), (0.6, -0.7))
FLAME = (
    (-1.0, -0.5),
    (-0.3, -0.9),
    (0.6, -0.7),
    (0.1, -0.3),
    (1.3, 0.0),
    (0.1, 0.3),
    (0.6, 0.7),
    (-0.3, 0.9),
    (-1.0, 0.5),
)
INWARD_ARROW = ((-1.3, 0.0), (0.8, 0.9), (0.8, -0.9))
HEX_SHARE = 0.3


def radius_of(hex_px: float) -> float:
    """How large a marker is drawn: in step with the hexes, if there are any, and never too small to see."""
    return max(HEX_SHARE * hex_px, px(5))


def draw_paper(kind: PaperKind, at: Point, radius: float, outward_deg: float) -> None:
    """A marker's sign. Fire is drawn with the piece that burns, and rubble is a terrain of the map."""
    match kind:
        case PaperKind.DEBRIS:
            _shape(SHARD, Pose(*at, 0), radius, theme.TEXT)
        case PaperKind.BURNING_DEBRIS:
            _shape(FLAME, Pose(*at, 90), 1.2 * radius, theme.FLAME)
        case PaperKind.WRECK:
            _cross(at, 1.4 * radius, theme.ON_ACCENT, 2)
            _cross(at, 1.4 * radius, theme.TEXT, 1.1)
        case PaperKind.DESTROYED:
            for turn in (90, 210, 330):
                _shape(SHARD, Pose(*step(at, turn, 0.7 * radius), turn), 0.5 * radius, theme.MUTED)
        case PaperKind.FIREBALL:
            drawing.fill(
                [step(at, 22.5 * n, radius * (0.7 if n % 2 else 1.5)) for n in range(16)], theme.FLAME
            )
        case PaperKind.FIREBALL_EDGE:
            _shape(INWARD_ARROW, Pose(*at, outward_deg), radius, theme.FLAME)


def draw_job(at: Point, radius: float, taken: bool) -> None:
    """A ring round a marker to put down or move, which is crossed out for one to take away."""
    drawing.ring(at, radius, theme.MARKER_JOB, 1.6)
    if taken:
        _cross(at, radius, theme.MARKER_JOB, 1.6)


def _shape(outline: tuple[Point, ...], pose: Pose, radius: float, tint: Colour) -> None:
    drawing.fill(placed([(x * radius, y * radius) for x, y in outline], pose), tint)


def _cross(at: Point, radius: float, tint: Colour, width: float) -> None:
    for turn in (45, 135):
        drawing.stroke([step(at, turn, reach) for reach in (-radius, radius)], tint, width)
