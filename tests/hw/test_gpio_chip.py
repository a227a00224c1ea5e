"""gpiozero's real lgpio pins, on simulated chips. Nothing here has touched hardware."""

import sys
from contextlib import closing

import pytest
from gpiozero.pins import local

from hw import board, gpio_chip
from hw.panel import Wiring, open_panel
from tests.gpio_chips import Chip, Lgpio

WIRING = Wiring({"next": 5}, {"legal": 25, "close": 26})
PI_3, PI_4, PI_5 = 0xA020D3, 0xC03114, 0xC04170
"""Their revision codes."""


def pi_5_chips(header, others):
    chips = {number: Chip(f"gpio-brcmstb@107d50{number:04d}", 32) for number in others}
    return chips | {header: Chip("pinctrl-rp1", 54)}


@pytest.fixture
def pi(tmp_path, monkeypatch):
    def boot(revision, chips):
        (tmp_path / "model").write_bytes(b"Raspberry Pi\0")
        for number in chips:
            (tmp_path / f"gpiochip{number}").touch()
        monkeypatch.setattr(board, "MODEL", tmp_path / "model")
        monkeypatch.setattr(gpio_chip, "DEVICES", tmp_path)
        monkeypatch.setattr(local, "get_pi_revision", lambda: revision)
        monkeypatch.setitem(sys.modules, "lgpio", Lgpio(chips))
        return sys.modules["lgpio"]

    yield boot
    # It keeps the lgpio that it was imported with.
    sys.modules.pop("gpiozero.pins.lgpio", None)


@pytest.mark.parametrize(
    ("revision", "chips", "header"),
    [
        (PI_5, pi_5_chips(4, range(4)), 4),
        (PI_5, pi_5_chips(0, range(10, 14)), 0),
        (PI_5, pi_5_chips(15, range(11, 15)), 15),
        (PI_5, pi_5_chips(15, (0, 4)) | {1: Chip("ftdi-cbus", 4, allowed=False)}, 15),
        (PI_4, {0: Chip("pinctrl-bcm2711", 58), 1: Chip("raspberrypi-exp-gpio", 8)}, 0),
        (PI_3, {0: Chip("pinctrl-bcm2835", 54), 1: Chip("raspberrypi-exp-gpio", 8)}, 0),
    ],
)
def test_buttons_and_leds_use_the_headers_chip_whatever_its_number(pi, revision, chips, header):
    lgpio = pi(revision, chips)
    pressed = []
    panel, trouble = open_panel(WIRING, pressed.append)
    with closing(panel):
        assert (trouble, panel.mock) == ("", False)
        chips[header].drive(5, 0)
        panel.light({"close"})
        assert pressed == ["next"]
        assert (chips[header].levels[25], chips[header].levels[26]) == (0, 1)
    assert [number for number, chip in chips.items() if chip.modes] == [header]
    assert lgpio.handles == set()


@pytest.mark.parametrize(
    ("chip", "cause"),
    [
        (Chip("pinctrl-rp1", 54, busy=(26,)), "GPIO busy"),
        (Chip("pinctrl-rp1", 54, allowed=False), "cannot open gpiochip15"),
        (Chip("ftdi-cbus", 4), "no GPIO chip belongs to the header"),
    ],
)
def test_a_pi_whose_pins_cannot_be_had_gives_the_cause_and_mock_pins(pi, chip, cause):
    lgpio = pi(PI_5, {15: chip})
    panel, trouble = open_panel(WIRING, print)
    assert (panel.mock, trouble, lgpio.handles) == (True, cause, set())


def test_a_pi_without_lgpio_says_so(pi, monkeypatch):
    pi(PI_5, {})
    monkeypatch.setitem(sys.modules, "lgpio", None)
    panel, trouble = open_panel(WIRING, print)
    assert panel.mock
    assert "lgpio" in trouble
