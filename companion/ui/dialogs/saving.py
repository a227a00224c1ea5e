"""Writing files out from the screen, to a USB stick if there is one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from companion.play.saved.game_files import export_game
from companion.play.userdata.exchange import new_file
from companion.store.writing import write_whole
from companion.ui.shell import Shell


def _save(shell: Shell, what: str, path: Path, write: Callable[[Path], None], advice: str = "") -> None:
    station = shell.station
    station.background.run(
        f"writing {what}",
        partial(write, path),
        lambda _: setattr(station, "notice", f"Saved as {path}. {advice}".strip()),
    )
    station.notice = f"Writing {what}. Leave any USB stick in until it is saved."


def save_export(shell: Shell, game_id: int) -> None:
    store, path = shell.station.store, new_file(shell.station.folder, f"game {game_id}", ".json")
    _save(shell, "the game", path, partial(export_game, store.game(game_id), store.lazy_log(game_id)))


def save_report(shell: Shell, game_id: int) -> None:
    from companion.play.saved.report import write_report  # Its templates would slow every launch.

    store, path = shell.station.store, new_file(shell.station.folder, f"report {game_id}", ".html")
    write = partial(write_report, store.game(game_id), store.lazy_log(game_id))
    _save(shell, "the report", path, write, "It opens in any browser.")


def save_pdf(shell: Shell, name: str, pages: Callable[[], bytes]) -> None:
    path = new_file(shell.station.folder, name, ".pdf")
    _save(shell, "the pages", path, lambda to: write_whole(to, pages()), "Print it at actual size.")
