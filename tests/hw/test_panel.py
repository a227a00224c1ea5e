import sys

from gpiozero.pins.mock import MockFactory

from hw import panel
from hw.panel import Panel


def test_pins_and_names_match():
    pins, pressed = MockFactory(), []
    device = Panel(pins, {"next": 5, "undo": 6}, {"legal": 25, "close": 26}, pressed.append)
    pins.pin(6).drive_low()
    device.press("next")
    device.light({"legal", "close"})
    device.light({"close", "phase9"})
    assert pressed == ["undo", "next"]
    assert (pins.pin(25).state, pins.pin(26).state) == (False, True)


def test_a_pi_without_gpio_gives_a_notice_and_mock_pins(tmp_path, monkeypatch):
    (tmp_path / "model").write_bytes(b"Raspberry Pi 4 Model B\0")
    monkeypatch.setattr(panel, "BOARD_MODEL", tmp_path / "model")
    monkeypatch.setitem(sys.modules, "gpiozero.pins.lgpio", None)
    pins, notice = panel.pin_factory()
    assert isinstance(pins, MockFactory)
    assert "Touch still works" in notice
