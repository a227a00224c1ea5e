"""The settings file."""

from enum import StrEnum, auto
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from calibration.print.hex_bases import LARGEST_HEX_MM, SMALLEST_HEX_MM
from hw.address import parse_address
from hw.camera import CameraError
from hw.network import parse_listening
from hw.panel import Wiring
from vision.inputs import Typed

VERSION = 6
SEAT_LEDS = (23, 24)
Pin = Annotated[int, Field(ge=2, le=27)]
ModelKey = Literal["counters", "32 mm", "55 mm", "1/144", "1/100"]
SeatPins = Annotated[tuple[Pin, ...], Field(max_length=8)]


class DiceWay(StrEnum):
    """How one player makes their rolls."""

    THROWN = auto()
    """Real dice, read by the camera."""
    TAPPED = auto()
    APP = auto()


DICE_WAYS = {
    DiceWay.THROWN: "Thrown under the camera",
    DiceWay.TAPPED: "Tapped in",
    DiceWay.APP: "Rolled by the app",
}


class Speech(StrEnum):
    OFF = auto()
    BRIEF = auto()
    FULL = auto()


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


def _loose_words(typed: Any) -> Any:
    if not isinstance(typed, dict):
        return typed
    return {key.strip().lower(): _word_or_number(value) for key, value in typed.items()}


def _address_or_none(typed: str | None) -> str | None:
    try:
        return parse_address(typed).url_with_login if typed else None
    except CameraError as error:
        raise ValueError(str(error)) from None


def _listening(typed: Any) -> Any:
    """A bare port may be typed as a number."""
    parse_listening(str(typed))
    return str(typed).strip()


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
    voice: Annotated[Speech, BeforeValidator(_word_or_number)] = Speech.BRIEF
    effects: bool = True
    hands_free: bool = True
    """Whether moves confirm themselves, and a question with one sensible answer goes unasked."""
    countdown_s: Annotated[float, Field(ge=1, le=10)] = 2.0
    dice: Annotated[DiceWay, BeforeValidator(_word_or_number)] = DiceWay.THROWN
    """For any player who is not in `seat_dice`."""
    seat_dice: Annotated[dict[str, DiceWay], BeforeValidator(_loose_words)] = Field(default_factory=dict)
    """By a counter's colour, such as `red`."""
    share: bool = False
    """Whether phones and a TV are served."""
    share_at: Annotated[str, BeforeValidator(_listening)] = "8642"
    guide_bouts: bool = True
    far_side: bool = False
    evidence_mb: Annotated[int, Field(ge=0, le=2000)] = 50
    buzzer: Pin | None = None
    models: Annotated[dict[str, ModelKey], BeforeValidator(_loose_models)] = Field(default_factory=dict)
    """By a hex game's key, what stands on its bases."""
    buttons: Buttons = Buttons()
    leds: Leds = Leds()

    def dice_of(self, counter: str) -> DiceWay:
        """How the player of a counter, such as "Red car", rolls."""
        return self.seat_dice.get(_colour_of(counter), self.dice)

    def with_dice(self, counter: str, way: DiceWay) -> dict[str, DiceWay]:
        """What `seat_dice` becomes when one player chooses."""
        return self.seat_dice | {_colour_of(counter): way}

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


def _colour_of(counter: str) -> str:
    """Its first word, unless it is only numbered, as "Tag 12" is."""
    return counter.lower() if counter[-1:].isdigit() else counter.lower().partition(" ")[0]


def _by_seat(pins: tuple[int, ...]) -> dict[str, int]:
    return {f"seat{number}": pin for number, pin in enumerate(pins, 1)}
