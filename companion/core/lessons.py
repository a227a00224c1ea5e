"""A guided first game: a short set-up, and a tip for each kind of question."""

from collections.abc import Mapping

from pydantic import ConfigDict

from companion.core.datafile import DataFile
from companion.core.designs import Figure
from companion.core.rulings import Record

GUIDED = {"guided": "Yes"}
"""The option that marks a guided game, so that it keeps its tips when it is opened again."""


def is_guided(options: Mapping[str, str]) -> bool:
    return GUIDED.items() <= options.items()


class Lesson(Record):
    """A game's guided first game, as its `lesson.toml` gives it."""

    model_config = ConfigDict(extra="forbid")

    welcome: tuple[str, ...]
    designs: tuple[str, str]
    """The names of the learner's design and the rival's."""
    house: dict[str, Figure]
    tips: dict[str, str]
    """The tips, keyed by the first word of an ask's key, or else by the kind of prompt."""

    @classmethod
    def of(cls, package: str) -> "Lesson":
        return cls.model_validate(DataFile(package, "lesson.toml").data)
