"""Reading the files that people type or keep, with errors that name the cause."""

import json
import re
import tomllib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import chardet
from pydantic import BaseModel, ValidationError

from companion.core.rulings import Refused
from companion.core.situations import telling_fault
from vision.inputs import InputError

MAX_TEXT_BYTES = 2_000_000
MAX_KEY_PARTS = 16
MAX_TOML_WORDS = 100_000
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252")
ModelT = TypeVar("ModelT", bound=BaseModel)
# Sound strings and comments match first, so that nothing inside one is touched.
RETYPED = re.compile(
    r"""
    "(?:[^"\\\n]|\\.){0,500}" | '[^'\n]{0,500}' | \#.*
    | ["\u201c-\u201e] (?P<double>[^"\u201c-\u201e\n]{0,500}) ["\u201c\u201d]
    | ['\u2018] (?P<single>[^'"\u2018\u2019\n]{0,500}) ['\u2019]
    | (?P<truth>[=:][ \t]*(?i:true|false)\b)
    """,
    re.VERBOSE,
)
# A closing quote is optional, so that no text is scanned twice.
TOML_TOKEN = re.compile(
    r"""
    (?P<comment>\#.*) | (?P<dot>[ \t]*+\.[ \t]*+) | [ \t]++
    | (?P<word>
        "{3} (?:[^"\\]|\\[\s\S]|"(?!""))*+ "{0,5} | '{3} (?:[^']|'(?!''))*+ '{0,5}
        | " (?:[^"\\\n]|\\.)*+ "? | '[^'\n]*+ '? | [\w-]++
    )
    """,
    re.VERBOSE,
)


def files_in(folder: Path, suffix: str) -> list[Path]:
    """A folder's files with that suffix, without the hidden ones that macOS copies along with them."""
    paths = (path for path in folder.glob("[!.]*") if path.suffix.lower() == suffix)
    return [path for path in paths if path.is_file()]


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
    # The added line end keeps a final accented letter from passing for UTF-8 that was cut short.
    found = chardet.detect(data + b"\r\n", include_encodings=ENCODINGS, max_bytes=len(data) + 2)
    text = data.decode(found["encoding"], errors="replace") if found["encoding"] else None
    if text is None or "\0" in text:
        raise InputError(f"{path}: not a {what} file: it is not text")
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\N{NO-BREAK SPACE}", " ")


def _load_leniently(loads: Callable[[str], Any], text: str) -> Any:
    """Parses a text. If that fails, it tries again without a word processor's curly quotes and capitals."""
    try:
        return loads(text)
    except ValueError:
        if len(text) > MAX_TEXT_BYTES:
            raise
    return loads(RETYPED.sub(retyped, text))


def retyped(found: re.Match[str]) -> str:
    if found.lastgroup is None:
        return found[0]
    return found[0].lower() if found["truth"] else f'"{found[found.lastgroup]}"'


def _bounded_toml(text: str) -> dict[str, Any]:
    """Parses TOML that is within the limits. tomllib's time and memory grow as a key's parts squared."""
    words = parts = 0
    after_dot = False
    for token in TOML_TOKEN.finditer(text):
        if token.lastgroup == "word":
            words += 1
            parts = parts + 1 if after_dot else 1
        after_dot = token.lastgroup == "dot"
        if parts > MAX_KEY_PARTS:
            line = text.count("\n", 0, token.start()) + 1
            raise ValueError(f"a dotted key may have at most {MAX_KEY_PARTS} parts (at line {line})")
        if words > MAX_TOML_WORDS:
            raise ValueError(f"a file may have at most {MAX_TOML_WORDS:,} keys and values")
    return tomllib.loads(text)


def read_toml(path: Path, what: str) -> dict[str, Any]:
    text = read_text(path, what)
    try:
        return dict(_load_leniently(_bounded_toml, text + "\n"))
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"{path}: not a valid {what} file (TOML): {error}{_quote_line(error, text)}"
        ) from None


def _quote_line(error: Exception, text: str) -> str:
    """The line at fault, since TOML's errors name no key, with the mend for the two usual slips."""
    place = re.search(r"at line (\d+)", str(error))
    if not place:
        return ""
    line = "".join(text.split("\n")[int(place[1]) - 1 :][:1]).strip()[:60]
    if re.search(r"=\s*-?\d+,\d", line):
        return f": {line!r}; write a decimal point, and put a list in [ ]"
    bare = re.search(r"=\s*(?!true|false)[^\W\d]", line, re.IGNORECASE)
    return f": {line!r}" + ("; put words in quotes" if bare else "")


def _each_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A JSON object whose keys must all differ. Left to itself, json keeps the last of two values."""
    table = dict(pairs)
    if len(table) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"{key[:40]!r} is given twice")
    return table


def read_json(
    path: Path,
    what: str,
    most_bytes: int = MAX_TEXT_BYTES,
    on_object: Callable[[dict[str, Any]], dict[str, Any]] = lambda table: table,
) -> dict[str, Any]:
    """The one object in a JSON file. `on_object` may replace each object as soon as it has been read."""
    loads = partial(json.loads, object_pairs_hook=lambda pairs: on_object(_each_once(pairs)))
    try:
        data = _load_leniently(loads, read_text(path, what, most_bytes))
    except RecursionError:
        raise InputError(f"{path}: not a {what} file: it is too deeply nested") from None
    except ValueError as error:
        raise InputError(f"{path}: not a valid {what} file (JSON): {error}") from None
    if not isinstance(data, dict):
        raise InputError(f"{path}: not a {what} file: expected one JSON object")
    return data


def refuse_newer(path: Path, version: object, known: int) -> None:
    with suppress(ValueError):
        number = float(str(version))
        if number > known:
            raise InputError(f"{path}: written by a newer Table Umpire (format {number:g}); please upgrade")


def parse(model: type[ModelT], data: dict[str, Any], path: Path) -> ModelT:
    """Checks `data` against `model`, refusing a `version` newer than the model's own."""
    if "version" in model.model_fields:
        known = model.model_fields["version"].default
        found = next((value for key, value in data.items() if key.strip().lower() == "version"), None)
        refuse_newer(path, found, known)
    with faults_in(path):
        return model.model_validate(data)


@contextmanager
def faults_in(path: Path) -> Iterator[None]:
    """Turns a refusal or a failed validation into an InputError that names the file."""
    try:
        yield
    except ValidationError as error:
        raise InputError(f"{path}: {explain(error)}") from None
    except Refused as error:
        raise InputError(f"{path}: {error}") from None


def explain(error: ValidationError) -> str:
    """The most telling fault, as `piece 3, size_mm: ...`."""
    keys, message = telling_fault(error)
    place = "".join(f" {key + 1}" if isinstance(key, int) else f", {key}" for key in keys).lstrip(", ")
    return f"{place}: {message}" if place else message
