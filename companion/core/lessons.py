"""A guided first game: a short set-up, and a tip for each kind of question."""

from collections.abc import Mapping

from pydantic import ConfigDict

from companion.core.datafile import DataFile
from companion.core.rulings import Record
from companion.core.scenarios import Scenario

GUIDED = {"guided": "Yes"}
"""The option that marks a guided game, so that it keeps its tips when it is opened again."""


def is_guided(options: Mapping[str, str]) -> bool:
    return GUIDED.items() <= options.items()


class Lesson(Record):
    """A game's guided first game, as its `lesson.toml` gives it."""

    model_config = ConfigDict(extra="forbid")

    welcome: tuple[str, ...]
    chores: str = ""
    """What a real table adds to this game, for those who learn it on a simulated one."""
    scenario: Scenario
    """Its first side is the learner's, and its second the rival's."""
    markers: bool = False
    """Whether each seat uses its second tag, if the game has them."""
    tips: dict[str, str]
    """The tips, keyed by the first word of an ask's key, or else by the kind of prompt."""

    @classmethod
    def of(cls, package: str, *amendments: str) -> "Lesson":
        return cls.model_validate(DataFile(package, "lesson.toml", *amendments).data)
