import sys
from queue import SimpleQueue
from types import SimpleNamespace

import pytest
from gpiozero.pins.mock import MockFactory

from hw import board
from hw.panel import Panel, Wiring, open_panel

WIRING = Wiring({"next": 5, "undo": 6}, {"legal": 25, "close": 26}, buzzer=18)


def test_pins_and_names_match():
    pins, pressed = MockFactory(), []
    device = Panel(pins, WIRING, pressed.append)
    pins.pin(6).drive_low()
    device.press("next")
    device.light({"legal", "close"})
    device.light({"close", "phase9"})
    assert pressed == ["undo", "next"]
    assert (pins.pin(25).state, pins.pin(26).state) == (False, True)
    assert 0.02 <= pins.pin(5).bounce <= 0.05


@pytest.mark.parametrize(("hold_s", "heard"), [(0.01, "undo"), (60, "undo-tap")])
def test_undo_must_be_held_and_then_acts_once(hold_s, heard):
    pins, pressed = MockFactory(), SimpleQueue()
    device = Panel(pins, Wiring(WIRING.buttons, {}, hold_s=hold_s), pressed.put)
    pins.pin(6).drive_low()
    names = [pressed.get(timeout=30)] if heard == "undo" else []
    pins.pin(6).drive_high()
    device.close()
    assert names + [pressed.get() for _ in range(pressed.qsize())] == [heard]


def test_the_buzzer_beeps_and_falls_silent():
    pins = MockFactory()
    device = Panel(pins, WIRING, print)
    device.beep(2)
    device._buzzer._blink_thread.join(30)
    assert [bool(change.state) for change in pins.pin(18).states][-4:] == [True, False, True, False]


class Busy(MockFactory):
    def pin(self, name, *more, **others):
        if name == 26:
            raise RuntimeError("GPIO busy")
        return super().pin(name, *more, **others)


@pytest.mark.parametrize(
    ("module", "cause"), [(None, "lgpio"), (SimpleNamespace(LGPIOFactory=Busy), "GPIO busy")]
)
def test_a_pi_whose_pins_cannot_be_had_gives_the_cause_and_mock_pins(tmp_path, monkeypatch, module, cause):
    (tmp_path / "model").write_bytes(b"Raspberry Pi 4 Model B\0")
    monkeypatch.setattr(board, "MODEL", tmp_path / "model")
    monkeypatch.setitem(sys.modules, "gpiozero.pins.lgpio", module)
    device, trouble = open_panel(WIRING, print)
    assert device.mock
    assert cause in trouble
