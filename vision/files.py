"""Reading and writing the files that people type or keep, with errors that name the cause."""

import codecs
import json
import os
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

MAX_TEXT_BYTES = 2_000_000
ModelT = TypeVar("ModelT", bound=BaseModel)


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
            key = str(typed).strip().lower()
            if key not in folded:
                folded[key] = value
            elif _is_tables(value) and _is_tables(folded[key]):
                folded[key] = folded[key] + value
            else:
                raise ValueError(f"{key} is given twice")
        return folded


def _is_tables(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)


def read_text(path: Path, what: str, most_bytes: int = MAX_TEXT_BYTES) -> str:
    """The text of a file in any encoding that Notepad saves, with plain line ends."""
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except FileNotFoundError:
        raise InputError(f"{path}: there is no such {what} file") from None
    except OSError as error:
        raise InputError(f"{path}: cannot read the {what} file: {error.strerror}") from None
    if len(data) > most_bytes:
        raise InputError(f"{path}: too large to be a {what} file (over {most_bytes // 1_000_000} MB)")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    else:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = data.decode("cp1252", errors="replace")
    if "\0" in text:
        raise InputError(f"{path}: not a {what} file: it is not text")
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\N{NO-BREAK SPACE}", " ")


def read_toml(path: Path, what: str) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path, what))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: not a valid {what} file (TOML): {error}") from None


def read_json(path: Path, what: str, most_bytes: int = MAX_TEXT_BYTES) -> dict[str, Any]:
    try:
        data = json.loads(read_text(path, what, most_bytes))
    except RecursionError:
        raise InputError(f"{path}: not a {what} file: it is too deeply nested") from None
    except ValueError as error:
        raise InputError(f"{path}: not a valid {what} file (JSON): {error}") from None
    if not isinstance(data, dict):
        raise InputError(f"{path}: not a {what} file: expected one JSON object")
    return data


def parse(model: type[ModelT], data: dict[str, Any], path: Path) -> ModelT:
    """Checks `data` against `model`, refusing a `version` newer than the model's own."""
    if "version" in model.model_fields:
        known = model.model_fields["version"].default
        found = next((value for key, value in data.items() if key.strip().lower() == "version"), None)
        if isinstance(found, int) and found > known:
            raise InputError(f"{path}: written by a newer Table Umpire (format {found}); please upgrade")
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise InputError(f"{path}: {explain(error)}") from None


def explain(error: ValidationError) -> str:
    """The most telling fault, as `piece 3, size_mm: ...`. A misspelt key beats the gap it leaves."""
    fault = min(error.errors(), key=lambda e: e["type"] != "extra_forbidden")
    place = "".join(f" {p + 1}" if isinstance(p, int) else f", {p}" for p in fault["loc"]).lstrip(", ")
    plain = {"extra_forbidden": "unknown key", "missing": "is missing"}
    message = plain.get(fault["type"], fault["msg"].removeprefix("Value error, "))
    return f"{place}: {message}" if place else message


def write_whole(path: Path, data: bytes) -> None:
    """Replaces a file in one step, so a power cut leaves the old one or the new one."""
    draft = path.parent / f".{path.name}.{os.getpid()}.part"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
            _sync_folder(path.parent)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot write it: {error.strerror}") from None


def _sync_folder(path: Path) -> None:
    """Until this is done, a power cut or a pulled USB stick can still lose a new name."""
    with suppress(OSError):
        handle = os.open(path, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
