"""The secret links that phones join by. They are kept in links.json, so that they outlast a restart."""

import logging
import secrets
from contextlib import suppress
from enum import StrEnum, auto
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field, ValidationError

from companion.core.rulings import Record
from companion.store.writing import write_whole
from vision.inputs import InputError

logger = logging.getLogger(__name__)
SECRET_BYTES = 16
MOST_LINKS = 200
"""Past this, the oldest link ends."""


class Place(StrEnum):
    GAME = auto()
    LEAGUE = auto()
    LOBBY = auto()


class Holder(Record):
    """Whose a link is: a counter in a game or in the lobby, or an Operator in a league."""

    place: Place
    place_id: int = 0
    """The id of the game or of the league."""
    number: int
    """The counter's tag, or the Operator's serial number."""


class _LinksFile(BaseModel):
    version: Literal[1] = 1
    port: int = Field(default=0, ge=0, le=65535)
    links: dict[str, Holder] = Field(default_factory=dict)


class LinkBook:
    """Makes, finds and ends links. A file that cannot be read costs only a fresh scan of each code."""

    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            stored = _LinksFile.model_validate_json(path.read_bytes())
        except (OSError, ValidationError):
            stored = _LinksFile()
        self._links = {key: holder for key, holder in stored.links.items() if holder.place is not Place.LOBBY}
        self.last_port = stored.port

    def holder(self, secret: str) -> Holder | None:
        return self._links.get(secret)

    def secret(self, holder: Holder) -> str:
        """The holder's secret, which is made if there is none."""
        secret = next((secret for secret, known in self._links.items() if known == holder), None)
        if secret is None:
            secret = secrets.token_urlsafe(SECRET_BYTES)
            self.give(secret, holder)
        return secret

    def give(self, secret: str, holder: Holder) -> None:
        """Makes a secret the holder's only one."""
        others = [(key, known) for key, known in self._links.items() if key != secret and known != holder]
        self._links = dict([*others, (secret, holder)][-MOST_LINKS:])
        self._save_if_possible()

    def revoke(self, holder: Holder) -> None:
        """Ends a link. Raises InputError if that cannot be saved, since a restart would bring it back."""
        self._links = {secret: known for secret, known in self._links.items() if known != holder}
        self._save()

    def carry_into(self, game_id: int, tags: set[int]) -> None:
        """Turns the lobby's links into those of the game that has begun, and ends any that are left over."""
        links = {}
        for secret, holder in self._links.items():
            if holder.place is Place.LOBBY and holder.number in tags:
                links[secret] = Holder(place=Place.GAME, place_id=game_id, number=holder.number)
            elif holder.place is not Place.LOBBY and (holder.place, holder.place_id) != (Place.GAME, game_id):
                links[secret] = holder  # A restored backup can give a game's id out again.
        if links != self._links:
            self._links = links
            self._save_if_possible()

    def back_to_lobby(self, game_id: int) -> None:
        """Frees a game's links to be carried into the next."""
        self._links = {
            secret: Holder(place=Place.LOBBY, number=holder.number)
            if (holder.place, holder.place_id) == (Place.GAME, game_id)
            else holder
            for secret, holder in self._links.items()
        }

    def note_port(self, port: int) -> None:
        if port != self.last_port:
            self.last_port = port
            self._save_if_possible()

    def _save(self) -> None:
        write_whole(self._path, _LinksFile(port=self.last_port, links=self._links).model_dump_json().encode())
        with suppress(OSError):
            self._path.chmod(0o600)

    def _save_if_possible(self) -> None:
        try:
            self._save()
        except InputError as error:
            logger.warning("The links will not outlast a restart: %s", error)
