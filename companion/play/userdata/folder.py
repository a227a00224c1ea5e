"""The user's data folder."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import tomli_w
from platformdirs import user_data_path

from companion.play.userdata.settings import VERSION, Settings
from companion.store.typed_files import parse, read_toml
from companion.store.writing import write_whole
from vision.inputs import InputError

QUOTED_ADDRESS = re.compile(r"""(?:(?<=phone)\W|\w+://|[^\s'"]*@).*(?=['"][^'"]*$)""", re.IGNORECASE)
"""In a complaint that quotes a line of the settings, the part that may hold a password."""


@dataclass(frozen=True)
class DataFolder:
    """Where each of the user's files is kept."""

    root: Path

    @classmethod
    def of_user(cls) -> "DataFolder":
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
    def maps(self) -> Path:
        return self.root / "maps"

    @property
    def scenarios(self) -> Path:
        return self.root / "scenarios"

    @property
    def printed(self) -> Path:
        return self.root / "printed"

    @property
    def grid(self) -> Path:
        return self.root / "grid.json"

    def parts(self, game: str) -> Path:
        return self.root / f"{game}-parts.toml"

    @property
    def links(self) -> Path:
        return self.root / "links.json"

    @property
    def exchange(self) -> Path:
        return self.root / "exchange"

    @property
    def evidence(self) -> Path:
        return self.root / "evidence"

    @property
    def voices(self) -> Path:
        return self.root / "voices"

    @property
    def empty_table(self) -> Path:
        return self.root / "empty-table.png"

    @property
    def settings(self) -> Path:
        return self.root / "settings.toml"

    def load_settings(self) -> Settings:
        if not self.settings.exists():
            return Settings()
        try:
            typed = read_toml(self.settings, "settings")
        except InputError as error:
            cause = str(error).removeprefix(str(self.settings))
            raise InputError(f"{self.settings}{QUOTED_ADDRESS.sub(' ...', cause)}") from None
        return parse(Settings, typed, self.settings)

    def save_settings(self, settings: Settings) -> None:
        stored = settings.model_dump(mode="json", exclude_none=True) | {"version": VERSION}
        write_whole(self.settings, tomli_w.dumps(stored).encode())
        if settings.phone:
            with suppress(OSError):
                self.settings.chmod(0o600)  # The address may hold a password.

    @property
    def nearest(self) -> Path:
        """The folder itself, or if it has yet to be made, the one that it will be made in."""
        return next(path for path in (self.root.absolute(), *self.root.absolute().parents) if path.exists())

    @property
    def log(self) -> Path:
        return self.root / "umpire.log"
