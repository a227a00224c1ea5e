"""The kit as a true-size vector PDF: which pages each game needs, and in what order."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from reportlab.pdfgen.canvas import Canvas

from calibration.print import bot_pages, marker_pages, steps
from calibration.print.arena_pages import arena_token_pages, strip_page
from calibration.print.card_pages import cards_page
from calibration.print.contents_page import Entry, contents_page
from calibration.print.cut_outs import cut_out_pages
from calibration.print.drawing import WIDTH_MM, Page, document, text
from calibration.print.hex_bases import RING_HEX_MM, SKIRT_HEX_MM, bases_for
from calibration.print.hex_pages import base_pages, target_and_token_pages
from calibration.print.race_pages import race_car_pages, race_tool_pages
from calibration.print.ruler_pages import lego_flag_pages, threaded_ruler_pages
from calibration.print.table_pages import anchor_pages, anchors, lens_board_page
from calibration.print.tool_pages import bot_dial, bot_tool_pages, inch_straightedge
from vision.table.kit import Kit

GAMES = ("bots", "cars", "fleet", "rubber", "buildfight", "mecha", "blogbots")
HEX_GAMES = ("buildfight", "mecha")
FUDGE_DICE = "Four Fudge dice, unless the app rolls"
ONE_BASE = "Print one kind of base: a flat counter plays alone, and the others take a model and sticky tack"

Parts = dict[str, Callable[[], list[Page]]]
"""What draws each part's pages, by the part's name. Games that share a part give it the same name."""


@dataclass(frozen=True)
class _Needs:
    title: str
    parts: Parts
    also: str
    minutes: int


def _hex_parts(kit: Kit, role: str, hex_mm: float) -> Parts:
    whose = "models" if role == "model" else "scientists"
    return {
        f"{base.value}s for {whose}, on {hex_mm:g} mm hexes": partial(base_pages, kit, role, base, hex_mm)
        for base in bases_for(role, hex_mm)
    }


def _markers(name: str, page: Callable[..., None], **sizes: float) -> Parts:
    return {f"{name} markers (as needed)": lambda: [partial(page, **sizes)]}


def _needs(kit: Kit, hex_mm: float | None) -> dict[str, _Needs]:
    counters: Parts = {"round counters": partial(bot_pages.counter_pages, kit)}
    fires = _markers("fire", marker_pages.fire_markers_page)
    for_bots: Parts = {
        "straightedge and dials": bot_tool_pages,
        "missiles and mines (if a design has them)": partial(bot_pages.missile_and_mine_pages, kit),
        **fires,
    }
    cars: Parts = {"cars": partial(bot_pages.car_and_cruiser_pages, kit, "car")}
    cruisers: Parts = {"cruisers": partial(bot_pages.car_and_cruiser_pages, kit, "cruiser")}
    race: Parts = {
        "race cars and vector markers": partial(race_car_pages, kit),
        "the ruler": partial(threaded_ruler_pages, kit),
        **_markers("debris, fire and wreck", marker_pages.race_markers_page),
        "tools and roof labels (optional)": partial(race_tool_pages, kit),
        "flags for a LEGO ruler (optional)": partial(lego_flag_pages, kit),
    }
    small_mm = hex_mm or SKIRT_HEX_MM
    large_mm = hex_mm or RING_HEX_MM
    models = _hex_parts(kit, "model", small_mm)
    blasts = _markers("destroyed terrain", marker_pages.destroyed_markers_page, hex_mm=small_mm)
    blasts |= _markers("fireball", marker_pages.fireball_markers_page, hex_mm=small_mm)
    rubble = _markers("rubble", marker_pages.rubble_markers_page, hex_mm=small_mm)
    tokens: Parts = {"targets and tokens (as needed)": partial(target_and_token_pages, kit, small_mm)}
    cards: Parts = {"programming cards": lambda: [partial(cards_page, kit=kit, first=n) for n in (0, 6)]}
    arena: Parts = {
        "the arena": lambda: [partial(strip_page, kit=kit, first=n) for n in (0, 3)],
        "traps and bays (optional)": partial(arena_token_pages, kit),
    }
    return {
        "bots": _Needs("Battlin' Bots", counters | for_bots, FUDGE_DICE, 10),
        "cars": _Needs("Combat Cars", cars | for_bots, FUDGE_DICE, 10),
        "fleet": _Needs("Fleet Battles", cruisers | for_bots, FUDGE_DICE, 10),
        "rubber": _Needs(
            "Burning Rubber", race, "60 cm of strong thread. Six d6 and a d8, unless the app rolls", 20
        ),
        "buildfight": _Needs(
            "Build Fight",
            _hex_parts(kit, "model", large_mm) | models | tokens | blasts,
            f"A hex map, and a d20 unless the app rolls. {ONE_BASE}. "
            f"A 1/144 kit needs a ring base, and hexes of {RING_HEX_MM} mm or more",
            10,
        ),
        "mecha": _Needs(
            "Mecha Bots",
            models | _hex_parts(kit, "figure", small_mm) | tokens | cards | rubble,
            f"A hex map, and dice unless the app rolls. {ONE_BASE}",
            20,
        ),
        "blogbots": _Needs("BlogBots", counters | arena | fires, "A glue stick", 15),
    }


def _numbered(page: Page, number: int, pdf: Canvas) -> None:
    page(pdf)
    text(pdf, WIDTH_MM - 18, 8, f"Page {number}", 3.6)


def kit_pdf(kit: Kit, paper: str, game: str | None = None, hex_mm: float | None = None) -> bytes:
    """A list of what to print, the anchors, the pieces of one game or of all, and the lens board.

    With no `hex_mm`, bases are for small hexes, and Build Fight also gets those for real models.
    """
    first: Parts = {"anchors": partial(anchor_pages, kit)}
    board: Parts = {"lens board (optional)": lambda: [lens_board_page]}
    games = [needs for name, needs in _needs(kit, hex_mm).items() if game in (None, name)]
    parts = first | {name: part for needs in games for name, part in needs.parts.items()} | board
    pages: list[Page] = []
    numbers = {}
    for name, part in parts.items():
        start = len(pages) + 2
        pages += part()
        numbers[name] = range(start, len(pages) + 2)
    rows = [_Needs("Every game, once", first | board, "A table of about 1200 x 700 mm", 5), *games]
    entries = [Entry(row.title, list(row.parts), row.also, row.minutes) for row in rows]
    pages.insert(0, partial(contents_page, entries, numbers))
    numbered = [partial(_numbered, page, number) for number, page in enumerate(pages, 1)]
    return document("Table Umpire kit", paper, numbered)


def starter_pdf(kit: Kit, paper: str) -> bytes:
    """All that two players need for Battlin' Bots, on two sheets."""
    missiles, mines = bot_pages.missiles(kit), bot_pages.mines(kit)
    counters = bot_pages.round_counters(kit)[:2]
    # In this order, the pieces fill the rows of the second sheet.
    pieces = [inch_straightedge(), bot_dial(), *missiles[:2], *counters, *missiles[2:4], *mines[:8]]
    how = [steps.CUT, steps.GRIP, steps.DIAL, steps.STRAIGHTEDGE]
    pages = [
        *cut_out_pages("starter kit, 1 of 2", [steps.STARTER, steps.ANCHORS], [*anchors(kit), *mines[8:14]]),
        *cut_out_pages("starter kit, 2 of 2", how, pieces),
    ]
    return document("Table Umpire starter kit", paper, pages)
