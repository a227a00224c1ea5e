import numpy as np
import pypdfium2
import pytest

from calibration.print import fonts
from companion.games import GAMES
from vision.tags.reader import TagReader


def roster(umpire, game="bots"):
    return {
        line["name"]: line["figures"]
        for line in umpire("roster", "list", game, "--json").lines
        if not line["ready_made"]
    }


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_every_ready_made_design_survives_export_and_import(umpire, tmp_path, game):
    for design in GAMES[game].designs:
        umpire("roster", "export", game, design.name, tmp_path / f"{design.name}.toml")
        (added,) = umpire("roster", "import", tmp_path / f"{design.name}.toml", "--json").lines
        assert added == {"game": game, "name": f"{design.name} 2"}
        assert roster(umpire, game)[added["name"]] == GAMES[game].builder.in_use(design.figures)


def test_copy_rename_delete_and_restore(umpire, data):
    assert "no design named 'Zed'" in umpire("roster", "copy", "bots", "Zed").complaint
    assert not data.exists()
    umpire("roster", "copy", "bots", "tin man", "'; DROP TABLE--")
    assert (
        "already a design named Janus"
        in umpire("roster", "rename", "bots", "'; drop table--", "JANUS").complaint
    )
    assert "ready-made" in umpire("roster", "delete", "bots", "Janus").complaint
    umpire("roster", "rename", "bots", "'; DROP TABLE--", "Zed")
    umpire("roster", "delete", "bots", "Zed")
    umpire("roster", "copy", "bots", "Janus", "Zed")
    umpire("roster", "restore", "bots")
    assert (set(roster(umpire)), roster(umpire, "cars")) == ({"Zed", "Zed 2"}, {})


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('speed = "Fair"', 'speed = "Superb"', "rotation, speed, accuracy: Attributes: 3 over"),
        ('speed = "Fair"', 'speed = "Fast"', "speed: 'Fast' is not one of Terrible, Poor"),
        ('speed = "Fair"', "speed = true", "speed: True is not one of"),
        ('speed = "Fair"', 'sped = "Fair"', "sped: unknown key; did you mean speed?"),
        ('speed = "Fair"', "", "speed: is missing"),
        ('gift = "None"', 'gift = "Reverse"', "gift, fault: A gift needs a fault"),
        ('weapon_a = "Laser"', 'weapon_a = "Glue gun"', "weapon_a_damage: does not apply"),
        ('game = "bots"', 'game = "chess"', "game: 'chess' is not one of"),
        ('name = "Tin Man"', 'name = " "', "name: must have 1 to 20"),
        ('name = "Tin Man"', "name = [1]", "name: Input should be a valid string"),
        ("version = 1", "version = 2", "newer Table Umpire"),
        ('fault = "None"', 'fault = "No', "not a valid design file"),
    ],
)
def test_a_bad_design_file_is_refused_by_its_field_and_changes_nothing(
    umpire, tmp_path, data, old, new, said
):
    file = tmp_path / "bot.toml"
    umpire("roster", "copy", "bots", "Janus")
    umpire("roster", "export", "bots", "Tin Man", file)
    before = (data / "games.sqlite").read_bytes()
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))
    complaint = umpire("roster", "import", file).complaint
    assert "bot.toml" in complaint
    assert said in complaint
    assert (data / "games.sqlite").read_bytes() == before


def test_a_design_file_may_be_typed_in_any_case_and_saved_by_notepad(umpire, tmp_path):
    file = tmp_path / "bot.toml"
    umpire("roster", "export", "bots", "Janus", file)
    assert "already exists" in umpire("roster", "export", "bots", "Crusher", file).complaint
    file.write_bytes(file.read_text().upper().replace("\n", "\r\n").encode("utf-16"))
    umpire("roster", "import", file)
    assert roster(umpire)["JANUS 2"]["gift"] == "Reverse"


@pytest.mark.parametrize(
    ("game", "tag", "size_mm", "said"),
    [
        ("bots", 21, 20, "Gift: Ramming Gear"),
        ("cars", 29, 16, "Steering"),
        ("fleet", 37, 16, "Laser A"),
        ("rubber", 93, 14, "Yellows: 3"),
    ],
)
def test_a_sheet_prints_filled_in_with_a_true_size_counter(umpire, tmp_path, game, tag, size_mm, said):
    name = "<b>Zoë 龍 Жук"
    umpire("roster", "copy", game, GAMES[game].designs[0].name, name)
    assert (
        "no counter 'mauve'"
        in umpire("roster", "print", game, name, tmp_path / "a.pdf", "--counter", "mauve").complaint
    )
    assert umpire("roster", "print", game, name, tmp_path / "a.pdf", "--counter", "blue").code == 0
    (page,) = pypdfium2.PdfDocument(tmp_path / "a.pdf")
    assert all(words in page.get_textpage().get_text_range() for words in ("<b>Zoë", "Жук", said))
    assert (b"MicroHei" in (tmp_path / "a.pdf").read_bytes()) == fonts.CJK.exists()
    picture = np.ascontiguousarray(page.render(6 * 25.4 / 72, grayscale=True).to_numpy().squeeze())
    (found,) = TagReader("DICT_4X4_250").find(picture)
    assert (found.id, found.side_px / 6) == (tag, pytest.approx(size_mm, abs=0.2))
