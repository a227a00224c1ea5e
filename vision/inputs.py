"""Checking data that a person supplied, once it has been parsed. Nothing here opens a file."""

import re
import unicodedata
from typing import Any, get_args

from pydantic import BaseModel, ConfigDict, ValidationInfo, field_validator, model_validator


class InputError(Exception):
    """Something the user supplied cannot be used. The message says what and why."""


class Typed(BaseModel):
    """A table that a person may have typed: keys in any letter case, and no unknown ones."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _fold_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        folded: dict[str, Any] = {}
        for typed, value in data.items():
            key = re.sub(r"[\s-]+", "_", str(typed).strip().lower())
            if key not in folded:
                folded[key] = value
            elif _is_tables(value) and _is_tables(folded[key]):
                folded[key] = folded[key] + value
            else:
                raise ValueError(f"{key} is given twice")
        return folded

    @field_validator("*", mode="before")
    @classmethod
    def _tidy(cls, typed: Any, about: ValidationInfo) -> Any:
        """Left to itself, pydantic takes true for 1."""
        kind = cls.model_fields[str(about.field_name)].annotation
        if _holds_truth(typed) and bool not in (kind, *get_args(kind)):
            raise ValueError("cannot be true or false")
        return unicodedata.normalize("NFC", typed.strip()) if isinstance(typed, str) else typed


def _holds_truth(value: Any, depth: int = 4) -> bool:
    if isinstance(value, list) and depth:
        return any(_holds_truth(item, depth - 1) for item in value)
    return isinstance(value, bool)


def _is_tables(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)
