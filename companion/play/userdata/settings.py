"""The settings file."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from calibration.print.hex_bases import LARGEST_HEX_MM, SMALLEST_HEX_MM
from hw.address import parse_address
from hw.camera import CameraError
from hw.panel import Wiring
from vision.inputs import Typed

VERSION = 5
SEAT_LEDS = (23, 24)
Pin = Annotated[int, Field(ge=2, le=27)]
ModelKey = Literal["counters", "32 mm", "55 mm", "1/144", "1/100"]
SeatPins = Annotated[tuple[Pin, ...], Field(max_length=8)]


def _word_or_number(typed: Any) -> Any:
    if not isinstance(typed, str):
        return typed
    return int(typed) if typed.strip().isdecimal() else typed.strip().lower()


def _loose_models(typed: Any) -> Any:
    """Games and sizes in any letter case, and "32mm" for "32 mm"."""
    if not isinstance(typed, dict):
        return typed
    return {
        game.strip().lower(): "".join(str(size).lower().split()).replace("mm", " mm")
        for game, size in typed.items()
    }


def _address_or_none(typed: str | None) -> str | None:
    try:
        return parse_address(typed).url_with_login if typed else None
    except CameraError as error:
        raise ValueError(str(error)) from None


class Buttons(Typed):
    """The GPIO pin of each button."""

    next: Pin = 5
    undo: Pin = 6
    roll: Pin = 12
    measure: Pin = 13
    seats: SeatPins = ()


class Leds(Typed):
    """The GPIO pin of each LED."""

    phase1: Pin = 16
    phase2: Pin = 17
    phase3: Pin = 22
    legal: Pin = 25
    close: Pin = 26
    illegal: Pin = 27
    seats: SeatPins | None = None
    """The seats' pins. By default, whichever of the usual ones nothing else has."""


class Settings(Typed):
    """Everything in settings.toml."""

    version: int = VERSION
    tolerance_mm: Annotated[float, Field(gt=0, le=25)] = 3.0
    tolerance_deg: Annotated[float, Field(gt=0, le=30)] = 5.0
    metric: bool = False
    hex_mm: Annotated[int, Field(ge=SMALLEST_HEX_MM, le=LARGEST_HEX_MM)] | None = None
    """The size of hexes that the players chose, if they have."""
    mains_hz: Annotated[int, Field(ge=50, le=60, multiple_of=10)] = 50
    picture: Annotated[Literal["auto", "half", "full"], BeforeValidator(_word_or_number)] = "auto"
    phone: Annotated[str | None, AfterValidator(_address_or_none), Field(repr=False)] = None
    """The address of a stream, which `--camera auto` then stands for. It may hold a password."""
    rotation: Annotated[Literal["auto", 0, 90, 180, 270], BeforeValidator(_word_or_number)] = "auto"
    undo_hold_s: Annotated[float, Field(ge=0, le=3)] = 0.6
    sound: bool = True
    guide_bouts: bool = True
    far_side: bool = False
    evidence_mb: Annotated[int, Field(ge=0, le=2000)] = 50
    buzzer: Pin | None = None
    models: Annotated[dict[str, ModelKey], BeforeValidator(_loose_models)] = Field(default_factory=dict)
    """By a hex game's key, what stands on its bases."""
    buttons: Buttons = Buttons()
    leds: Leds = Leds()

    @property
    def wiring(self) -> Wiring:
        buttons = self.buttons.model_dump(exclude={"seats"}) | _by_seat(self.buttons.seats)
        leds = self.leds.model_dump(exclude={"seats"})
        taken = {*buttons.values(), *leds.values(), self.buzzer}
        free = tuple(pin for pin in SEAT_LEDS if pin not in taken)
        seats = free if self.leds.seats is None else self.leds.seats
        return Wiring(buttons, leds | _by_seat(seats), self.buzzer, self.undo_hold_s)

    @model_validator(mode="after")
    def _no_clash(self) -> Self:
        wiring = self.wiring
        users: dict[int | None, str] = {}
        for kind, pins in (("button", wiring.buttons), ("LED", wiring.leds), ("", {"buzzer": wiring.buzzer})):
            for name, pin in pins.items():
                user = f"the {name} {kind}".strip()
                if users.setdefault(pin, user) != user:
                    raise ValueError(f"pin {pin} is given to both {users[pin]} and {user}")
        return self


def _by_seat(pins: tuple[int, ...]) -> dict[str, int]:
    return {f"seat{number}": pin for number, pin in enumerate(pins, 1)}
