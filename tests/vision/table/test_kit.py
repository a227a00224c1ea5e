import pytest

from calibration.print.standard_kit import standard_kit
from companion.store.kit_and_rig import load_kit
from vision.inputs import InputError

KIT = """dictionary = "DICT_4X4_100"
[[anchor]]
id = 0
size_mm = 50
at_mm = [0, 0]
[[piece]]
id = 10
size_mm = 20
height_mm = 2
[[piece]]
id = 11
size_mm = 24
"""


def loaded(tmp_path, data):
    (tmp_path / "kit.toml").write_bytes(data)
    return load_kit(tmp_path / "kit.toml")


@pytest.mark.parametrize(
    "data",
    [
        KIT.replace("\n", "\r\n").encode("utf-8-sig"),
        KIT.encode("utf-16"),
        f"# Zoë's kit\n{KIT}".encode("cp1252"),
        KIT.replace(" = ", "\N{NO-BREAK SPACE}= ").encode(),
        KIT.upper().encode(),
        KIT.lower().encode(),
        KIT.replace("[[piece]]", "[[Piece]]", 1).encode(),
    ],
)
def test_notepad_and_letter_case_change_nothing(tmp_path, data):
    assert loaded(tmp_path, data) == loaded(tmp_path, KIT.encode())


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("height_mm", "hieght_mm", "piece 1, hieght_mm: unknown key"),
        ("size_mm = 24", "", "piece 2, size_mm: is missing"),
        ("size_mm = 24", "size_mm = -1", "piece 2, size_mm"),
        ("size_mm = 24", "size_mm = nan", "piece 2, size_mm"),
        ("size_mm = 24", "size_mm = 24\nSize_mm = 2", "size_mm is given twice"),
        ("id = 11", "id = 10", "id 10 is used twice"),
        ("id = 11", "id = 100", "id 100 is not in DICT_4X4_100"),
        ("4X4_100", "9X9", "not one of OpenCV's dictionaries"),
        ("[[anchor]]", "[[anchor", "line 2"),
        ("dictionary", "version = 3\ndictionary", "newer Table Umpire"),
        ("size_mm = 24", "size_mm = 24" + "\n[[piece]]\nid = 1\nsize_mm = 9" * 998, "1,001 tags"),
    ],
)
def test_a_bad_kit_is_refused_with_the_file_and_the_cause(tmp_path, old, new, cause):
    with pytest.raises(InputError, match=rf"kit\.toml: .*{cause}"):
        loaded(tmp_path, KIT.replace(old, new).encode())


def test_a_written_kit_reads_back_the_same(tmp_path):
    kit = standard_kit().with_height(20, 35)
    assert loaded(tmp_path, kit.to_toml()) == kit
