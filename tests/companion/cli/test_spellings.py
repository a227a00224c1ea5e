"""Files as people type them, and as their editors save them."""

import re

import pytest

from companion.games import GAMES
from companion.games.rubber.data import COURSES
from companion.play.blogbots.script_editor import load_script
from companion.play.userdata.courses import save_course, saved_courses
from companion.play.userdata.folder import DataFolder
from companion.store.kit_and_rig import load_kit
from companion.store.typed_files import read_json, read_toml
from vision.inputs import InputError

OPEN, CLOSE, APOSTROPHE = "\u201c", "\u201d", "\u2019"
KIT = """dictionary = "DICT_4X4_100"
[[anchor]]
id = 0
size_mm = 50
at_mm = [0, 0]
[[piece]]
id = 10
size_mm = 20
name = "Zoë"
role = "flip trap"
colour = "#f0554b"
[[ruler]]
name = "red"
first_id = 20
segments = 3
pitch_mm = 40
size_mm = 16
"""
SCRIPT = "if opponent 1 ahead then use Axe\nif round 1 or more then move forward 1\n"


@pytest.fixture
def saved(tmp_path):
    def save(name, text):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return save


def curled(text):
    return re.sub(r'"([^"]*)"', rf"{OPEN}\1{CLOSE}", text)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (KIT, curled(KIT)),
        ('"red"', f'"red{CLOSE}'),
        ('"red"', f"\u2018red{APOSTROPHE}"),
        ("size_mm", "Size-MM"),
        ("colour", "color"),
        ("#f0554b", "F0554B"),
        ("Zoë", " Zoe\N{COMBINING DIAERESIS} "),
        ("flip trap", "Flip_Trap"),
        ("id = 10", 'id = " 10 "'),
        ("segments = 3", "segments = 3.0"),
    ],
)
def test_a_kit_reads_the_same_however_it_is_spelt(saved, old, new):
    assert load_kit(saved("typed.toml", KIT.replace(old, new))) == load_kit(saved("plain.toml", KIT))


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("flip trap", "countr", "piece 1, role: no game uses a 'countr'; did you mean counter?"),
        ("#f0554b", "red", "piece 1, colour: 'red' is not six hex digits"),
        ("[0, 0]", "[0, true]", "anchor 1, at_mm: cannot be true or false"),
        ("size_mm = 20", "size_mm = 20,5", "'size_mm = 20,5'; write a decimal point"),
        ('"red"', "red", "'name = red'; put words in quotes"),
        ("dictionary", 'version = "3"\ndictionary', "newer Table Umpire (format 3)"),
        ("dictionary", "version = 3.0\ndictionary", "newer Table Umpire (format 3)"),
        (KIT, KIT + KIT[KIT.index("[[ruler]]") :].replace("20", "30"), "ruler, name: two are called 'red'"),
    ],
)
def test_a_doubtful_kit_is_refused_by_its_field(umpire, saved, tmp_path, old, new, said):
    kit = saved("kit.toml", KIT.replace(old, new))
    complaint = umpire("kit", tmp_path / "kit.pdf").complaint
    assert str(kit) in complaint
    assert said in complaint
    assert list(tmp_path.iterdir()) == [kit]


def test_a_kit_may_hold_a_role_for_a_new_game(saved):
    assert load_kit(saved("kit.toml", KIT.replace("flip trap", "Dragon"))).piece[0].role == "dragon"


def test_mending_one_line_leaves_the_words_in_another_alone(saved):
    name = f"The {OPEN}Boss{CLOSE} = True"
    file = saved("a.toml", f'name = "{name}"\nlit = True # Zoë\'s\nnote = {OPEN}Al{APOSTROPHE}s #1{CLOSE}')
    assert read_toml(file, "kit") == {"name": name, "lit": True, "note": f"Al{APOSTROPHE}s #1"}


def test_settings_take_a_capital_true_but_not_for_a_number(saved, data):
    saved("data/settings.toml", "Metric = True\ntolerance-mm = '4'")
    settings = DataFolder(data).load_settings()
    assert (settings.metric, settings.tolerance_mm) == (True, 4)
    saved("data/settings.toml", "undo_hold_s = true")
    with pytest.raises(InputError, match=r"settings\.toml: undo_hold_s: cannot be true or false"):
        DataFolder(data).load_settings()


def test_a_design_from_a_word_processor_is_found_by_its_plain_name(umpire, saved, tmp_path):
    umpire("roster", "export", "bots", "Janus", tmp_path / "bot.toml")
    text = (tmp_path / "bot.toml").read_text().replace("Janus", f"Zoë{APOSTROPHE}s")
    umpire("roster", "import", saved("bot.toml", curled(text).replace("_", "-")))
    assert umpire("roster", "copy", "bots", "zoe\N{COMBINING DIAERESIS}'s", "Mine").code == 0
    figures = {line["name"]: line["figures"] for line in umpire("roster", "list", "bots", "--json").lines}
    assert figures["Mine"] == figures["Janus"]


def test_a_map_put_in_the_folder_is_listed_under_its_own_game(umpire, saved):
    rows = ", ".join(['"\N{HORIZONTAL ELLIPSIS}w"'] * 4)
    saved("data/maps/Pond.TOML", f'game = "buildfight"\nname = "Pond"\nrows = [{rows}]')
    saved("data/maps/._Pond.toml", "\0")
    listed = umpire("map", "list", "buildfight", "--json")
    assert (listed.lines[0]["rows"], listed.err) == (["...W"] * 4, "")
    assert len(umpire("map", "list", "mecha", "--json").lines) == len(GAMES["mecha"].ground.ready_made)


def test_asking_for_a_spoilt_map_names_its_file(umpire, saved, tmp_path):
    saved("data/maps/pond.toml", 'game = "mecha"\nname = "Pond"')
    complaint = umpire("map", "print", "mecha", "Pond", tmp_path / "map.pdf").complaint
    assert "pond.toml: rows: is missing" in complaint


def test_a_course_reads_the_same_in_capitals_and_curly_quotes(saved, tmp_path):
    save_course(tmp_path, COURSES[0], COURSES[0].area)
    saved("COPY.JSON", curled((tmp_path / "course-1.json").read_text().title()))
    (one, other), complaints = saved_courses(tmp_path)
    assert (one, complaints) == (other, [])


def test_a_json_key_given_twice_is_refused(saved):
    with pytest.raises(InputError, match=r"shot\.json: .*'at_in' is given twice"):
        read_json(saved("shot.json", '{"target": {"at_in": [1, 0], "at_in": [7, 0]}}'), "situation")


@pytest.mark.parametrize(
    "text",
    [
        SCRIPT.replace("if", "- if"),
        SCRIPT.replace("if", "\N{BULLET}\t\N{ZERO WIDTH SPACE}if"),
        SCRIPT.replace("Axe", f"{OPEN}Axe{CLOSE}"),
        f"# BotScript, version 1.0\n{SCRIPT}",
    ],
)
def test_a_pasted_script_reads_the_same(saved, text):
    assert load_script(saved("bot.txt", text)) == SCRIPT.splitlines()


def test_a_newer_script_is_refused_in_any_letter_case(umpire, saved):
    file = saved("bot.txt", f"# botscript version  2\n{SCRIPT}")
    assert "newer Table Umpire (format 2)" in umpire("script", "check", file).complaint


def test_a_situation_is_read_in_any_letter_case_and_true_is_no_number(umpire, tmp_path):
    def judged(text):
        (tmp_path / "ask.json").write_text(text)
        return umpire("judge", tmp_path / "ask.json", "--json")

    plain = '{"game": "rubber", "ask": "drive", "legs": [2, 3], "clicks": [1], "yellow": 1, "click_deg": 30}'
    typed = plain.replace('"game"', '"Game "').replace("click_deg", "Click-Deg").replace("drive", " Drive")
    assert judged(typed).lines == judged(plain).lines != []
    assert "clicks: cannot be true or false" in judged(plain.replace("[1]", "[true]")).complaint


def test_a_part_takes_a_whole_number_however_it_is_typed():
    game = GAMES["buildfight"]
    frame = game.builder.blank["frame"]
    typed, plain = (game.parts.amended({"frames": {frame: {"HP": hp}}}) for hp in ("41", 41))
    assert typed.builder.describe(game.builder.blank) == plain.builder.describe(game.builder.blank)
    with pytest.raises(ValueError, match="true or false"):
        game.parts.amended({"frames": {frame: {"hp": True}}})
