"""What every game's `umpire judge` input has in common."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from typing import Any

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    ValidationError,
    ValidatorFunctionWrapHandler,
    field_validator,
)

from companion.core.rulings import Refused

MOST_ITEMS = 2000
MOST_VALUES = 50_000
Folded = BeforeValidator(lambda typed: typed.strip().lower() if isinstance(typed, str) else typed)


def require_modest_size(data: Mapping[str, Any]) -> None:
    """Refuses a file whose lists are too long to work through quickly, and names the key at fault."""
    waiting: list[tuple[str, Any]] = [("the file", data)]
    values = 0
    while waiting:
        key, value = waiting.pop()
        if not isinstance(value, dict | list):
            continue
        if len(value) > MOST_ITEMS:
            raise Refused(f"{key[:40]}: it has {len(value):,} items; the most is {MOST_ITEMS:,}")
        values += len(value)
        if values > MOST_VALUES:
            raise Refused(f"the file may hold at most {MOST_VALUES:,} values")
        waiting += value.items() if isinstance(value, dict) else ((key, item) for item in value)


def tidied(typed: Any, depth: int = 8) -> Any:
    """A situation with its keys in standard spelling, and no stray spaces round its words."""
    if isinstance(typed, list) and depth:
        return [tidied(item, depth - 1) for item in typed]
    if not (isinstance(typed, dict) and depth):
        return unicodedata.normalize("NFC", typed.strip()) if isinstance(typed, str) else typed
    table: dict[str, Any] = {}
    for spelt, value in typed.items():
        key = re.sub(r"[\s-]+", "_", spelt.strip().lower())
        if key in table:
            raise Refused(f"{key[:40]} is given twice")
        table[key] = tidied(value, depth - 1)
    return table


def telling_fault(error: ValidationError, **wording: str) -> tuple[tuple[int | str, ...], str]:
    """The keys that lead to one fault, and its cause. A misspelt key beats the gap that it leaves.

    `wording` gives plainer words for more of pydantic's kinds of fault.
    """
    fault = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
    plain = {"extra_forbidden": "unknown key", "missing": "is missing", **wording}
    return fault["loc"], plain.get(fault["type"], fault["msg"].removeprefix("Value error, "))


def _took_bool_as_number(typed: Any, read: Any) -> bool:
    if isinstance(typed, list) and isinstance(read, list | tuple):
        return any(map(_took_bool_as_number, typed, read))
    return isinstance(typed, bool) and type(read) in (int, float)


class Given(BaseModel):
    """Part of a typed situation. An unknown key is refused, since it is usually a misspelt one."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    @field_validator("*", mode="wrap")
    @classmethod
    def _refuse_bool_as_number(cls, typed: Any, check: ValidatorFunctionWrapHandler) -> Any:
        read = check(typed)
        if _took_bool_as_number(typed, read):
            raise ValueError("cannot be true or false")
        return read


class Situation(Given):
    """A whole typed situation, which can rule on itself."""

    def ruling(self) -> dict[str, Any]:
        raise NotImplementedError


def judge_of(asks: Mapping[str, type[Situation]]) -> Callable[[str, dict[str, Any]], dict[str, Any]]:
    """Makes a game's `judge` from its kinds of situation, keyed by the name of their ask."""

    def judge(ask: str, situation: dict[str, Any]) -> dict[str, Any]:
        if ask not in asks:
            raise Refused(f"ask: expected {' or '.join(map(repr, asks))}, not {ask!r}")
        return asks[ask].model_validate(situation).ruling()

    return judge
