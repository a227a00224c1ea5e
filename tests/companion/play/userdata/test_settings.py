import tomllib
from pathlib import Path

import pytest

from companion.play.userdata.folder import DataFolder
from vision.inputs import InputError


def read(data, text, encoding="utf-8"):
    data.mkdir(exist_ok=True)
    DataFolder(data).settings.write_bytes(text.encode(encoding))
    return DataFolder(data).load_settings()


def test_a_format_1_file_from_notepad_keeps_a_pin_that_a_seats_led_would_take(data):
    settings = read(data, "version = 1\r\nTolerance_MM = 4\r\n[Buttons]\r\nNEXT = 23\r\n", "utf-16")
    assert (settings.tolerance_mm, settings.wiring.buttons["next"], settings.wiring.leds["seat1"]) == (
        4,
        23,
        24,
    )
    DataFolder(data).save_settings(settings)
    assert DataFolder(data).load_settings() == settings.model_copy(update={"version": 6})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[buttons]\nnext = 25", "pin 25 is given to both the next button and the legal LED"),
        ("buzzer = 20\n[leds]\nseats = [20]", "pin 20 is given to both the seat1 LED and the buzzer"),
        ("[buttons]\nseats = [20, 20]", "the seat1 button and the seat2 button"),
        ("[leds]\nseats = [40]", "leds, seats 1: Input should be less than or equal to 27"),
        ("rotation = 45", "rotation: Input should be 'auto', 0, 90, 180 or 270"),
        ("Version = 7\nlasers = true", "newer Table Umpire"),
    ],
)
def test_a_bad_setting_is_named(data, text, cause):
    with pytest.raises(InputError, match=cause):
        read(data, text)


@pytest.mark.parametrize("version", [1, 3])
def test_a_file_that_an_older_release_wrote_keeps_every_value_when_it_gains_a_phone(data, version):
    text = Path(__file__).with_name(f"settings-{version}.toml").read_text()
    settings = read(data, text)
    assert (settings.version, settings.phone) == (version, None)
    DataFolder(data).save_settings(
        settings.model_copy(update={"phone": "rtsp://me:secret@127.0.0.1:554/live"})
    )
    old, new = tomllib.loads(text), tomllib.loads(DataFolder(data).settings.read_text())
    assert (old.pop("version"), new["version"]) == (version, 6)
    for key, value in old.items():
        assert new[key] == (new[key] | value if isinstance(value, dict) else value)
    assert DataFolder(data).load_settings().phone == "rtsp://me:secret@127.0.0.1:554/live"
    assert DataFolder(data).settings.stat().st_mode & 0o077 == 0


def test_a_phone_may_be_typed_loosely_or_left_empty(data):
    assert read(data, "Phone = ' 127.0.0.1:8080/video'").phone == "http://127.0.0.1:8080/video"
    assert read(data, "phone = ''").phone is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("phone = 'ftp://me:secret@127.0.0.1'", "phone: a camera's address must start with"),
        ("phone = http://me:secret@127.0.0.1", "line 1.*put words in quotes"),
        ('PHONE="me:secret@127.0.0.1', "line 1"),
        (f"camera = rtsp://me:secret'{'x' * 60}@127.0.0.1", "line 1"),
        ("fone = me:secret@127.0.0.1", "line 1"),
        ("fone = 'http://me:secret@127.0.0.1'", "fone: unknown key"),
    ],
)
def test_a_complaint_about_the_phone_does_not_repeat_its_password(data, text, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        read(data, text)
    assert "secret" not in str(refusal.value)


def test_a_format_4_file_has_said_nothing_of_models_and_they_may_be_typed_loosely(data):
    assert read(data, "version = 4\nmetric = true").models == {}
    assert read(data, "[Models]\nMecha = '32MM'\nbuildfight = '1 / 144'").models == {
        "mecha": "32 mm",
        "buildfight": "1/144",
    }
    with pytest.raises(InputError, match="models, mecha: Input should be 'counters', '32 mm'"):
        read(data, "[models]\nmecha = 'huge'")
