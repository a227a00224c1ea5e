"""The Pi itself: its power supply, its heat, and switching it off."""

import subprocess
from pathlib import Path

MODEL = Path("/proc/device-tree/model")
TEMPERATURE = Path("/sys/class/thermal/thermal_zone0/temp")
UNDER_VOLTAGE_NOW, UNDER_VOLTAGE_SINCE_BOOT = 1 << 0, 1 << 16
SLOWED_SINCE_BOOT = 1 << 17 | 1 << 18 | 1 << 19


class BoardError(Exception):
    """The system would not do as asked."""


def is_pi() -> bool:
    return MODEL.exists() and b"Raspberry Pi" in MODEL.read_bytes()


def temperature_c() -> float | None:
    try:
        return int(TEMPERATURE.read_bytes()) / 1000
    except (OSError, ValueError):
        return None


def throttle_flags() -> int | None:
    """The firmware's record of low voltage and of slowing down."""
    try:
        said = subprocess.run(
            ["vcgencmd", "get_throttled"], capture_output=True, text=True, timeout=2, check=True
        )
        return int(said.stdout.partition("=")[2], 16)
    except (OSError, ValueError, subprocess.SubprocessError):
        return None


def power_off() -> None:
    try:
        subprocess.run(
            ["systemctl", "poweroff", "--no-ask-password"],
            capture_output=True,
            text=True,
            timeout=10,
            check=True,
        )
    except (OSError, subprocess.SubprocessError) as error:
        cause = error.stderr.strip() if isinstance(error, subprocess.CalledProcessError) else error
        raise BoardError(f"could not switch off: {cause}") from None
