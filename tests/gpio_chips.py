"""A stand-in for lgpio and the kernel's GPIO chips, for gpiozero's real `LGPIOFactory` to run on."""

from dataclasses import dataclass, field
from types import SimpleNamespace

IS_OUTPUT = 1 << 1


class LgpioError(Exception):
    pass


@dataclass
class Chip:
    label: str
    lines: int
    allowed: bool = True
    busy: tuple[int, ...] = ()
    """The lines that another program holds."""
    modes: dict[int, int] = field(default_factory=dict)
    levels: dict[int, int] = field(default_factory=dict)
    alerts: dict[int, object] = field(default_factory=dict)

    def drive(self, line, level):
        self.levels[line] = level
        self.alerts[line](0, line, level, 1_000_000_000)


class Lgpio:
    """It refuses what lgpio refuses: a missing chip, a closed handle, and a line that is absent or busy."""

    error = LgpioError
    RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3
    SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128

    def __init__(self, chips):
        self.chips = chips
        self.handles = set()

    def _chip(self, handle, line=0):
        if handle not in self.handles:
            raise LgpioError("unknown handle")
        chip = self.chips[handle >> 16]
        if not 0 <= line < chip.lines:
            raise LgpioError("bad GPIO number")
        if line in chip.busy:
            raise LgpioError("GPIO busy")
        return chip

    def gpiochip_open(self, gpiochip):
        if type(gpiochip) is not int:
            raise TypeError("argument 1 of type 'int'")
        if gpiochip not in self.chips or not self.chips[gpiochip].allowed:
            raise LgpioError("can not open gpiochip")
        handle = gpiochip << 16 | len(self.handles)
        self.handles.add(handle)
        return handle

    def gpiochip_close(self, handle):
        self._chip(handle)
        self.handles.remove(handle)

    def gpio_get_chip_info(self, handle):
        chip = self._chip(handle)
        return [0, chip.lines, f"gpiochip{handle >> 16}", chip.label]

    def gpio_claim_input(self, handle, gpio, lFlags=0):
        chip = self._chip(handle, gpio)
        chip.modes[gpio] = lFlags
        chip.levels[gpio] = int(lFlags == self.SET_PULL_UP)

    def gpio_claim_output(self, handle, gpio, level=0, lFlags=0):
        chip = self._chip(handle, gpio)
        chip.modes[gpio] = lFlags | IS_OUTPUT
        chip.levels[gpio] = level

    def gpio_claim_alert(self, handle, gpio, eFlags, lFlags=0, notify_handle=None):
        self.gpio_claim_input(handle, gpio, lFlags)

    def gpio_free(self, handle, gpio):
        del self._chip(handle, gpio).modes[gpio]

    def gpio_get_mode(self, handle, gpio):
        return self._chip(handle, gpio).modes.get(gpio, 0)

    def gpio_read(self, handle, gpio):
        return self._chip(handle, gpio).levels[gpio]

    def gpio_write(self, handle, gpio, level):
        self._chip(handle, gpio).levels[gpio] = int(level)

    def gpio_set_debounce_micros(self, handle, gpio, debounce_micros):
        self._chip(handle, gpio)
        if not 0 <= debounce_micros <= 5_000_000:
            raise LgpioError("bad debounce microseconds")

    def callback(self, handle, gpio, edge=RISING_EDGE, func=None):
        alerts = self._chip(handle, gpio).alerts
        alerts[gpio] = func
        return SimpleNamespace(cancel=lambda: alerts.pop(gpio))
