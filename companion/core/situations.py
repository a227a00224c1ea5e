"""What every game's `umpire judge` input has in common."""

from collections.abc import Callable, Mapping
from typing import Any

from pydantic import BaseModel, ConfigDict

from companion.core.rulings import Refused


class Given(BaseModel):
    """An unknown key is refused, since it is usually a misspelt one."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class Situation(Given):
    def ruling(self) -> dict[str, Any]:
        raise NotImplementedError


def judge_of(asks: Mapping[str, type[Situation]]) -> Callable[[str, dict[str, Any]], dict[str, Any]]:
    def judge(ask: str, situation: dict[str, Any]) -> dict[str, Any]:
        if ask not in asks:
            raise Refused(f"ask: expected {' or '.join(map(repr, asks))}, not {ask!r}")
        return asks[ask].model_validate(situation).ruling()

    return judge
