import pypdfium2
import pytest
import shapely

from calibration.print.card_pages import CARDS
from companion.core.hexes.boards import Atlas, Board, Grid
from companion.core.match import Match, opening
from companion.core.table import STANDARD_AREA
from companion.games import GAMES
from companion.games.mecha import MECHA
from tests.mecha_games import city, setup_on

every_hex_game = pytest.mark.parametrize(
    "game", [game for game in GAMES.values() if isinstance(game.ground, Atlas)], ids=lambda game: game.key
)


@every_hex_game
def test_the_ready_made_maps_fit_the_table_and_survive_export_and_import(umpire, tmp_path, game):
    assert len(game.ground.maps) == 2
    for drawn in game.ground.maps:
        board = Board(rows=drawn.rows, grid=Grid.centred(drawn.rows, (550, 290)))
        assert shapely.Polygon(STANDARD_AREA).covers(
            shapely.MultiPoint([p for cell in board.hexes() for p in board.grid.corners(cell)])
        )
        umpire("map", "export", game.key, drawn.name.upper(), file := tmp_path / f"{drawn.name}.toml")
        file.write_bytes(file.read_text().upper().replace("\n", "\r\n").encode("utf-16"))
        umpire("map", "import", file)
        newest = umpire("map", "list", game.key, "--json").lines[0]
        assert (newest["name"], newest["rows"]) == (f"{drawn.name.upper()} 2", list(drawn.rows))


@pytest.mark.parametrize(
    ("game", "rows", "said"),
    [
        ("buildfight", ["....", "....", "..?.", "...."], "rows 3: '?' is not one of"),
        ("buildfight", ["....", ".....", "....", "...."], "rows 2: it has 5 hexes"),
        ("buildfight", ["..", ".."], "rows: a map has 4 to 60"),
        ("buildfight", [1, 2, 3, 4], "rows 1: Input should be a valid string"),
        ("mecha", ["...."] * 4, "lab"),
        ("bots", ["...."] * 4, "game: 'bots' is not one of buildfight, mecha"),
    ],
)
def test_a_bad_map_is_refused_by_its_field_and_changes_nothing(umpire, tmp_path, data, game, rows, said):
    (tmp_path / "map.toml").write_text(f"game = '{game}'\nname = 'Mine'\nrows = {rows}")
    assert said in umpire("map", "import", tmp_path / "map.toml").complaint
    assert not data.exists()


def test_a_map_prints_at_true_size_with_every_hex_named(umpire, tmp_path):
    assert umpire("map", "print", "mecha", MECHA.ground.maps[0].name, tmp_path / "map.pdf").code == 0
    pages = [page.get_textpage() for page in pypdfium2.PdfDocument(tmp_path / "map.pdf")]
    assert {cell.name for cell in Board(rows=MECHA.ground.maps[0].rows).hexes()} <= {
        w for page in pages for w in page.get_text_range().split()
    }
    (_, y0, _, y1), (_, y2, _, y3) = (
        pages[1].get_charbox(pages[1].search(name).get_next()[0]) for name in ("M1", "M5")
    )
    assert abs(y2 + y3 - y0 - y1) / 2 * 25.4 / 72 == pytest.approx(4 * 40, abs=0.3)


def test_the_printed_cards_are_in_the_order_that_the_rules_ask_for_them():
    ask = Match(MECHA, opening(MECHA, setup_on(city()))).ask
    assert [(slot.label, option.label) for slot in ask.slots for option in slot.options] == [
        (card[0], card[3]) for card in CARDS
    ]


def test_players_add_a_part_and_a_bad_part_or_suit_is_named(umpire, tmp_path, data):
    (written,) = umpire("parts", "buildfight", "--json").lines
    parts, suit = data / "buildfight-parts.toml", tmp_path / "suit.toml"
    assert written["path"] == str(parts)
    umpire("roster", "export", "buildfight", GAMES["buildfight"].designs[0].name, suit)
    frame = GAMES["buildfight"].designs[0].figures["frame"]
    suit.write_text(suit.read_text().replace(f'frame = "{frame}"', 'frame = "Titan"'))
    assert "frame: 'Titan' is not one of" in umpire("roster", "import", suit).complaint
    titan = "[frames]\nTitan = { hp = HP, dr = 6, defense = 8, move = 3, slots = 20, skill = 6 }"
    text = parts.read_text()
    parts.write_text(text.replace("[frames]", titan.replace("HP", "'lots'")))
    assert all(
        word in umpire("parts", "buildfight").complaint for word in ("buildfight-parts.toml", "Titan", "hp")
    )
    parts.write_text(text.replace("[frames]", titan.replace("HP", "50")))
    assert umpire("roster", "import", suit).code == 0
