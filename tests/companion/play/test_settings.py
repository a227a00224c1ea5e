import pytest

from companion.play.folder import Folder
from vision.files import InputError


def read(data, text, encoding="utf-8"):
    data.mkdir(exist_ok=True)
    Folder(data).settings.write_bytes(text.encode(encoding))
    return Folder(data).load_settings()


def test_a_format_1_file_from_notepad_keeps_a_pin_that_a_seats_led_would_take(data):
    settings = read(data, "version = 1\r\nTolerance_MM = 4\r\n[Buttons]\r\nNEXT = 23\r\n", "utf-16")
    assert (settings.tolerance_mm, settings.wiring.buttons["next"], settings.wiring.leds["seat1"]) == (
        4,
        23,
        24,
    )
    Folder(data).save_settings(settings)
    assert Folder(data).load_settings() == settings.model_copy(update={"version": 3})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[buttons]\nnext = 25", "pin 25 is given to both the next button and the legal LED"),
        ("buzzer = 20\n[leds]\nseats = [20]", "pin 20 is given to both the seat1 LED and the buzzer"),
        ("[buttons]\nseats = [20, 20]", "the seat1 button and the seat2 button"),
        ("[leds]\nseats = [40]", "leds, seats 1: Input should be less than or equal to 27"),
        ("rotation = 45", "rotation: Input should be 'auto', 0, 90, 180 or 270"),
        ("Version = 4\nlasers = true", "newer Table Umpire"),
    ],
)
def test_a_bad_setting_is_named(data, text, cause):
    with pytest.raises(InputError, match=cause):
        read(data, text)
