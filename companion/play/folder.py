"""The user's data folder, and the settings file in it."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Self

import tomli_w
from platformdirs import user_data_path
from pydantic import Field, model_validator

from vision.files import Typed, parse, read_toml, write_whole

Pin = Annotated[int, Field(ge=2, le=27)]


class Buttons(Typed):
    next: Pin = 5
    undo: Pin = 6
    roll: Pin = 12
    measure: Pin = 13


class Leds(Typed):
    phase1: Pin = 16
    phase2: Pin = 17
    phase3: Pin = 22
    legal: Pin = 25
    close: Pin = 26
    illegal: Pin = 27


class Settings(Typed):
    version: int = 1
    tolerance_mm: Annotated[float, Field(gt=0, le=25)] = 3.0
    tolerance_deg: Annotated[float, Field(gt=0, le=30)] = 5.0
    metric: bool = False
    mains_hz: Annotated[int, Field(ge=50, le=60, multiple_of=10)] = 50
    buttons: Buttons = Buttons()
    leds: Leds = Leds()

    @model_validator(mode="after")
    def _no_clash(self) -> Self:
        users: dict[int, str] = {}
        for name, pin in (*self.buttons, *self.leds):
            if users.setdefault(pin, name) != name:
                raise ValueError(f"pin {pin} is given to both {users[pin]} and {name}")
        return self


@dataclass(frozen=True)
class Folder:
    root: Path

    @classmethod
    def of_user(cls) -> "Folder":
        return cls(Path(os.environ.get("UMPIRE_DATA") or user_data_path("table-umpire", appauthor=False)))

    @property
    def kit(self) -> Path:
        return self.root / "kit.toml"

    @property
    def rig(self) -> Path:
        return self.root / "rig.json"

    @property
    def games(self) -> Path:
        return self.root / "games.sqlite"

    @property
    def courses(self) -> Path:
        return self.root / "courses"

    @property
    def exchange(self) -> Path:
        return self.root / "exchange"

    @property
    def empty_table(self) -> Path:
        return self.root / "empty-table.png"

    @property
    def settings(self) -> Path:
        return self.root / "settings.toml"

    def load_settings(self) -> Settings:
        if not self.settings.exists():
            return Settings()
        return parse(Settings, read_toml(self.settings, "settings"), self.settings)

    def save_settings(self, settings: Settings) -> None:
        write_whole(self.settings, tomli_w.dumps(settings.model_dump()).encode())
