"""Picking a file to bring in, and writing files out, on a USB stick if there is one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from companion.core.rulings import Refused
from companion.play.menu_item import MenuItem
from companion.play.saved.game_files import export_game
from companion.play.upkeep.background import BackgroundWork
from companion.play.userdata.exchange import files_brought, new_file
from companion.play.userdata.folder import DataFolder
from companion.store.games import GameStore
from companion.store.writing import write_whole
from companion.ui.dialogs.lists import pick_from
from companion.ui.shell import Shell


class FileDialogs:
    """Picks and writes files for a screen. Slow writing is done in the background."""

    def __init__(
        self, shell: Shell, folder: DataFolder, store: GameStore, background: BackgroundWork
    ) -> None:
        self._shell = shell
        self.folder = folder
        self._store = store
        self._background = background

    def pick(self, what: str, suffix: str, read: Callable[[Path], None]) -> None:
        files = files_brought(self.folder, suffix)
        if not files:
            raise Refused(
                f"There are no {what} files ({suffix}) on a USB stick, or in {self.folder.exchange}"
            )
        pick_from(
            self._shell, f"Import a {what}", [MenuItem(path.name, partial(read, path)) for path in files]
        )

    def save_now(self, name: str, suffix: str, write: Callable[[Path], None]) -> None:
        """Writes a small file, and says where it is."""
        path = new_file(self.folder, name, suffix)
        write(path)
        self._shell.notify(f"Saved as {path}")

    def _save(self, what: str, path: Path, write: Callable[[Path], None], advice: str = "") -> None:
        saved = f"Saved as {path}. {advice}".strip()
        self._background.run(f"writing {what}", partial(write, path), lambda _: self._shell.notify(saved))
        self._shell.notify(f"Writing {what}. Leave any USB stick in until it is saved.")

    def save_export(self, game_id: int) -> None:
        path = new_file(self.folder, f"game {game_id}", ".json")
        self._save(
            "the game", path, partial(export_game, self._store.game(game_id), self._store.lazy_log(game_id))
        )

    def save_report(self, game_id: int) -> None:
        from companion.play.saved.report import write_report  # Its templates would slow every launch.

        path = new_file(self.folder, f"report {game_id}", ".html")
        write = partial(write_report, self._store.game(game_id), self._store.lazy_log(game_id))
        self._save("the report", path, write, "It opens in any browser.")

    def save_pdf(self, name: str, pages: Callable[[], bytes]) -> None:
        path = new_file(self.folder, name, ".pdf")
        self._save("the pages", path, lambda to: write_whole(to, pages()), "Print it at actual size.")
