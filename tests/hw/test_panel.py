from queue import SimpleQueue

import pytest
from gpiozero.pins.mock import MockFactory

from hw.panel import Panel, Wiring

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
