"""Finding the GPIO chip behind a Pi's 40-pin header. On a Pi 5 its number depends on the kernel."""

from pathlib import Path

DEVICES = Path("/dev")
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
"""Those of a Pi 5, a Pi 4, and the earlier ones."""


def header_chip() -> int:
    """The N of the header's /dev/gpiochipN. Raises OSError, with the cause, if it is not found."""
    import lgpio  # Importing it starts a thread, and writes a pipe in the working directory.

    unopened = []
    for device in sorted(DEVICES.glob("gpiochip[0-9]*")):
        number = int(device.name.removeprefix("gpiochip"))
        try:
            handle = lgpio.gpiochip_open(number)
        except lgpio.error:
            unopened.append(device.name)
            continue
        try:
            _status, _lines, _name, label = lgpio.gpio_get_chip_info(handle)
        finally:
            lgpio.gpiochip_close(handle)
        if label in HEADER_LABELS:
            return number
    raise OSError(f"cannot open {', '.join(unopened)}" if unopened else "no GPIO chip belongs to the header")
