"""Where the log goes. Pi OS keeps its journal in memory, so the app keeps a file of its own."""

import logging
from logging.handlers import RotatingFileHandler
from pathlib import Path

FORMAT = "%(asctime)s %(levelname)s %(name)s: %(message)s"
FILE_BYTES = 500_000
OLDER_FILES = 2


def log_to_terminal(verbose: bool) -> None:
    """Prints the app's own faults on stderr, or if `verbose`, everything that is logged."""
    handler = logging.StreamHandler()
    if not verbose:
        handler.setLevel(logging.ERROR)
        handler.addFilter(logging.Filter("companion"))
    _install(handler, "terminal")
    for name in ("companion", "kivy"):
        logging.getLogger(name).setLevel(logging.DEBUG if verbose else logging.INFO)


def log_to_file(path: Path) -> None:
    """Keeps the log, Kivy's included. While its folder is missing or full, lines are lost and no more."""
    logging.raiseExceptions = False
    file = RotatingFileHandler(
        path, maxBytes=FILE_BYTES, backupCount=OLDER_FILES, encoding="utf-8", delay=True, errors="replace"
    )
    _install(file, "file")


def _install(handler: logging.Handler, name: str) -> None:
    """Adds a handler in place of any earlier one of that name, since a program may call `main` twice."""
    root = logging.getLogger()
    for earlier in [each for each in root.handlers if each.name == name]:
        root.removeHandler(earlier)
        earlier.close()
    handler.name = name
    handler.setFormatter(logging.Formatter(FORMAT))
    root.addHandler(handler)
