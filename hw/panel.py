"""The buttons, LEDs and buzzer."""

from collections.abc import Callable, Collection, Mapping
from contextlib import ExitStack
from dataclasses import dataclass

from gpiozero import LED, Button, Buzzer
from gpiozero.pins import Factory
from gpiozero.pins.mock import MockFactory

from hw import board
from hw.gpio_chip import header_chip

BOUNCE_S = 0.03
BEEP_S = 0.06
HELD, BRUSHED = "undo", "undo-tap"
"""Undo acts only when it is held. A shorter press is reported by the other name."""


@dataclass(frozen=True)
class Wiring:
    buttons: Mapping[str, int]
    leds: Mapping[str, int]
    buzzer: int | None = None
    hold_s: float = 0.0


class Panel:
    """`on_press` runs on the GPIO library's threads, so it must do no more than queue the name."""

    def __init__(self, factory: Factory, wiring: Wiring, on_press: Callable[[str], None]) -> None:
        self.mock, self.wiring, self._on_press = isinstance(factory, MockFactory), wiring, on_press
        self._held = False
        with ExitStack() as devices:
            devices.callback(factory.close)
            self._buttons = {
                name: devices.enter_context(
                    Button(pin, bounce_time=BOUNCE_S, hold_time=wiring.hold_s, pin_factory=factory)
                )
                for name, pin in wiring.buttons.items()
            }
            self._leds = {
                name: devices.enter_context(LED(pin, pin_factory=factory))
                for name, pin in wiring.leds.items()
            }
            self._buzzer = (
                devices.enter_context(Buzzer(wiring.buzzer, pin_factory=factory)) if wiring.buzzer else None
            )
            self._devices = devices.pop_all()
        self.lit: set[str] = set()
        for name, button in self._buttons.items():
            if name == HELD and wiring.hold_s:
                button.when_held, button.when_released = self._hold, self._release
            else:
                button.when_pressed = _calling(on_press, name)

    def _hold(self) -> None:
        self._held = True
        self._on_press(HELD)

    def _release(self) -> None:
        held, self._held = self._held, False
        if not held:
            self._on_press(BRUSHED)

    def light(self, names: Collection[str]) -> None:
        """Lights these LEDs and no others."""
        wanted = set(names) & self._leds.keys()
        for name in self.lit ^ wanted:
            self._leds[name].value = name in wanted
        self.lit = wanted

    def beep(self, times: int = 1) -> None:
        if self._buzzer:
            self._buzzer.beep(on_time=BEEP_S, off_time=BEEP_S, n=times)

    def press(self, name: str) -> None:
        """Works a mock button as a finger would, and holds it if it needs that."""
        if name == HELD and self.wiring.hold_s:
            self._on_press(name)
        else:
            self._buttons[name].pin.drive_low()
            self._buttons[name].pin.drive_high()

    def close(self) -> None:
        self._devices.close()


def _calling(on_press: Callable[[str], None], name: str) -> Callable[[], None]:
    # gpiozero inspects a callback's name and signature, which a partial lacks.
    return lambda: on_press(name)


def open_panel(wiring: Wiring, on_press: Callable[[str], None]) -> tuple[Panel, str]:
    """Real pins on a Pi and mock ones elsewhere, with the cause if a Pi's could not be had."""
    cause = ""
    if board.is_pi():
        try:
            # Left to choose, gpiozero would fall back to another library without saying so.
            from gpiozero.pins.lgpio import LGPIOFactory

            return Panel(LGPIOFactory(chip=header_chip()), wiring, on_press), ""
        except Exception as error:  # lgpio's own error class cannot be named when its import fails.
            cause = str(error) or type(error).__name__
    return Panel(MockFactory(), wiring, on_press), cause
