"""A battle report: one HTML file that needs nothing else. It holds only what every player may see."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from companion.core.log import Entry
from companion.core.rulings import Refused
from companion.core.timeline import Timeline, Turn
from companion.play.saved.history import timeline_of
from companion.play.saved.report.charts import Chart, Charts, colour_of, text_symbol_of
from companion.play.saved.report.highlights import luckiest_roll, turning_points
from companion.play.saved.report.luck import luck_of
from companion.store.games import SavedGame
from companion.store.writing import write_whole


@dataclass(frozen=True)
class Round:
    """One round's section of the report."""

    number: int
    turns: list[Turn]
    chart: Chart | None


def _rounds(timeline: Timeline, charts: Charts) -> list[Round]:
    told = [turn for turn in timeline.turns if turn.notes or turn.edits]
    groups = ((number, list(turns)) for number, turns in groupby(told, timeline.round_of))
    return [Round(number, turns, charts.of(turns)) for number, turns in groups]


def write_report(saved: SavedGame, log: Sequence[Entry], path: Path) -> None:
    timeline = timeline_of(log)
    try:
        html = _html(saved, timeline)
    except (ArithmeticError, LookupError, StopIteration, ValueError) as error:
        # An imported game may have been edited into a position that no rules could reach.
        cause = f"{type(error).__name__}: {error}".splitlines()[0]
        raise Refused(f"game {saved.id} holds a position that cannot be drawn ({cause})") from None
    write_whole(path, html.encode(errors="replace"))


def _html(saved: SavedGame, timeline: Timeline) -> str:
    charts = Charts(timeline)
    last = timeline.view(timeline.turns[-1].after)
    pages = Environment(
        loader=PackageLoader(__name__, ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return pages.get_template("report.html").render(
        saved=saved,
        game=timeline.game,
        last=last,
        seats=timeline.setup.seats,
        colours=[colour_of(piece) for piece in last.pieces],
        symbols=[text_symbol_of(piece) for piece in last.pieces],
        scenario=timeline.setup.scenario,
        turning_points=[(point, charts.of([point.turn])) for point in turning_points(timeline)],
        luckiest=luckiest_roll(timeline),
        rounds=_rounds(timeline, charts),
        grounds=charts.grounds,
        luck=[luck_of(timeline, piece.seat) for piece in last.pieces],
    )
