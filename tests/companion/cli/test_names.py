"""A new name must be one that can be drawn. A name that players already have is always shown somehow."""

import json
from contextlib import closing

import pypdfium2
import pytest
from reportlab.pdfbase.pdfmetrics import stringWidth

from calibration.print import fonts
from calibration.print.lettering import width_of
from calibration.print.standard_kit import standard_kit
from companion.core.names import is_drawable
from companion.core.words import folded
from companion.games import GAMES
from companion.store.database import Database
from companion.store.games import GameStore
from companion.store.roster import RosterStore
from tests.duels import position

UNDRAWABLE = {
    "Bot \N{ROBOT FACE}": "robot face",
    "שלום": "hebrew letter shin",
    "مرحبا": "arabic letter meem",
    "नमस्ते": "devanagari letter na",
    "สวัสดี": "thai character so sua",
    "Al\u202eice": "cannot be shown (right-to-left override)",
}
UNSEEN = {
    "\u200b": "nothing that can be shown (zero width space)",
    "\u3164": "hangul filler",
    "\u2800": "braille pattern blank",
    "\u0301": "combining acute accent",
}
DRAWABLE = ("Zoë\u2019s №1", "Łódź", "Nguyễn", "Ọ̀ṣun", "Ωμέγα", "Жук", "Արամ", "ნინო", "★ Ace ☠")
POND = 'game = "buildfight"\nname = "{}"\nrows = ["....", "....", "....", "...."]'


def printed(umpire, tmp_path, name, game="bots"):
    run = umpire("roster", "print", game, name, tmp_path / "a.pdf")
    assert run.code == 0, run.err
    return pypdfium2.PdfDocument((tmp_path / "a.pdf").read_bytes())[0].get_textpage().get_text_range()


@pytest.mark.skipif(not fonts.CJK.exists(), reason="fonts-wqy-microhei is not installed")
def test_a_font_has_every_character_that_a_name_may_hold():
    allowed = filter(is_drawable, map(chr, range(0x20000)))
    assert [c for c in allowed if not (fonts.draws(fonts.wide(), c) or fonts.draws(fonts.CJK, c))] == []


def imports(umpire, tmp_path, name):
    """The runs that import a design and a map of that name."""
    design, pond = tmp_path / "bot.toml", tmp_path / "pond.toml"
    umpire("roster", "export", "bots", "Janus", design)
    design.write_text(design.read_text().replace("Janus", name), "utf-8")
    pond.write_text(POND.format(name), "utf-8")
    return umpire("roster", "import", design), umpire("map", "import", pond)


@pytest.mark.parametrize(
    ("name", "reason"), [*(UNDRAWABLE | UNSEEN).items(), ("A \u0301", "an accent needs a letter")]
)
def test_a_name_that_cannot_be_drawn_is_refused_when_typed(umpire, name, reason):
    umpire("roster", "copy", "bots", "Janus", "Mine")
    assert reason in umpire("roster", "copy", "bots", "Janus", name).complaint
    assert reason in umpire("roster", "rename", "bots", "Mine", name).complaint


@pytest.mark.parametrize(("name", "reason"), [*UNSEEN.items(), ("Al\\u001b", "cannot be shown (u+001b)")])
def test_a_file_whose_name_cannot_be_seen_is_refused(umpire, tmp_path, name, reason):
    for run in imports(umpire, tmp_path, name):
        assert reason in run.complaint


@pytest.mark.parametrize("name", UNDRAWABLE)
def test_an_exported_name_in_any_script_comes_back_with_a_note(umpire, tmp_path, name):
    for run in imports(umpire, tmp_path, name):
        assert "in Latin letters" in run.out
    assert umpire("roster", "list", "bots", "--json").lines[0]["name"] == name
    assert umpire("map", "list", "buildfight", "--json").lines[0]["name"] == name


@pytest.mark.parametrize("name", DRAWABLE)
def test_any_other_name_prints_as_it_was_typed(umpire, tmp_path, name):
    assert umpire("roster", "copy", "bots", "Janus", name).code == 0
    assert name in printed(umpire, tmp_path, name)


@pytest.mark.parametrize(
    ("name", "shown"),
    [("Zoë \N{ROBOT FACE}", "Zoë :robot:"), ("שלום", "slvm"), ("नमस्ते", "nmste"), ("\u200b", "?")],
)
def test_a_stored_name_opens_copies_and_prints_in_latin_letters(umpire, data, tmp_path, name, shown):
    with closing(Database(data / "games.sqlite")) as database:
        RosterStore(database, "bots").put(None, name, GAMES["bots"].designs[0].figures)
    assert umpire("roster", "list", "bots", "--json").lines[0]["name"] == name
    assert printed(umpire, tmp_path, name).splitlines()[0] == shown
    assert umpire("roster", "copy", "bots", name, "--json").lines[0]["name"] == f"{name} 2"
    assert umpire("roster", "rename", "bots", name, "Plain").code == 0


def test_a_word_is_printed_in_one_font():
    assert width_of("Łódź", 10, "Helvetica-Bold") == stringWidth("Łódź", fonts.wide().stem, 10)


def test_a_name_matches_however_its_accents_are_encoded():
    assert folded("ZOE\N{COMBINING DIAERESIS}") == folded("Zoë")


def test_a_stored_map_opens_whatever_its_name(umpire, data, tmp_path):
    (data / "maps").mkdir(parents=True)
    (data / "maps/buildfight-1.toml").write_text(POND.format("אגם"), "utf-8")
    assert umpire("map", "list", "buildfight", "--json").lines[0]["name"] == "אגם"
    assert umpire("map", "print", "buildfight", "אגם", tmp_path / "a.pdf").code == 0


def test_a_counter_prints_its_own_name(umpire, data, tmp_path):
    data.mkdir()
    (data / "kit.toml").write_bytes(standard_kit().to_toml().replace(b'"Red"', '"Красный-אש"'.encode()))
    assert "КРАСНЫЙ-'S".lower() in printed(umpire, tmp_path, "Janus").lower()


@pytest.mark.parametrize(
    ("title", "reason"),
    [("A" * 10_000, "10,000 characters; the most is 1,000"), ("\u200b ", "nothing that can be shown")],
    ids=["long", "unseen"],
)
def test_a_game_comes_back_with_its_stored_names_but_not_with_any_title(
    umpire, data, tmp_path, title, reason
):
    file = tmp_path / "game.json"
    with closing(GameStore(data / "games.sqlite")) as store:
        store.create("bots", "שלום v \N{ROBOT FACE}", position("move", (100, 100, 0), (300, 100, 0)))
    umpire("export", 1, file)
    assert umpire("import", file, "--json").lines == [{"game_id": 2}]
    file.write_text(json.dumps(json.loads(file.read_bytes()) | {"title": title}))
    assert f"game.json: title: it has {reason}" in umpire("import", file).complaint
    assert len(umpire("history", "--json").lines) == 2
