"""The buttons and LEDs."""

from collections.abc import Callable, Collection, Mapping
from pathlib import Path

from gpiozero import LED, Button
from gpiozero.pins import Factory
from gpiozero.pins.mock import MockFactory

BOUNCE_S = 0.03
BOARD_MODEL = Path("/proc/device-tree/model")


def pin_factory() -> tuple[Factory, str]:
    """Real pins on a Pi and mock ones elsewhere, with a notice if a Pi's could not be had."""
    if not (BOARD_MODEL.exists() and b"Raspberry Pi" in BOARD_MODEL.read_bytes()):
        return MockFactory(), ""
    try:
        # Left to choose, gpiozero would fall back to another library without saying so.
        from gpiozero.pins.lgpio import LGPIOFactory

        return LGPIOFactory(), ""
    except Exception as error:  # lgpio's own error class cannot be named when its import fails.
        return MockFactory(), f"The buttons and LEDs are off ({error}). Touch still works."


class Panel:
    """`on_press` runs on the GPIO library's thread, so it must do no more than queue the name."""

    def __init__(
        self,
        factory: Factory,
        buttons: Mapping[str, int],
        leds: Mapping[str, int],
        on_press: Callable[[str], None],
    ) -> None:
        self.mock = isinstance(factory, MockFactory)
        self._buttons = {
            name: Button(pin, bounce_time=BOUNCE_S, pin_factory=factory) for name, pin in buttons.items()
        }
        self._leds = {name: LED(pin, pin_factory=factory) for name, pin in leds.items()}
        for name, button in self._buttons.items():
            button.when_pressed = _calling(on_press, name)

    def light(self, names: Collection[str]) -> None:
        """Lights these LEDs and no others."""
        for name in self.lit ^ (set(names) & self._leds.keys()):
            self._leds[name].toggle()

    @property
    def lit(self) -> set[str]:
        return {name for name, led in self._leds.items() if led.is_lit}

    def press(self, name: str) -> None:
        """Grounds a mock button's pin for a moment, as a finger would."""
        self._buttons[name].pin.drive_low()
        self._buttons[name].pin.drive_high()

    def close(self) -> None:
        for device in (*self._buttons.values(), *self._leds.values()):
            device.close()


def _calling(on_press: Callable[[str], None], name: str) -> Callable[[], None]:
    # gpiozero inspects a callback's name and signature, which a partial lacks.
    return lambda: on_press(name)
