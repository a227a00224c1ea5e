"""Picking a file to bring in, and writing files out, on a USB stick if there is one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from kivy.uix.widget import Widget

from companion.core.rulings import Refused
from companion.play.menu_item import MenuItem
from companion.play.saved.game_files import export_game
from companion.play.station.sharing import Sharing
from companion.play.upkeep.background import BackgroundWork
from companion.play.userdata.exchange import files_brought, new_file
from companion.play.userdata.folder import DataFolder
from companion.store.games import GameStore
from companion.store.writing import write_whole
from companion.ui.dialogs.lists import pick_from
from companion.ui.shell import Shell
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Box, Text, column, main_button, sized
from companion.ui.widgets.qr_code import QrCode


class FileDialogs:
    """Picks and writes files for a screen. Slow writing is done in the background."""

    def __init__(
        self, shell: Shell, folder: DataFolder, store: GameStore, background: BackgroundWork, sharing: Sharing
    ) -> None:
        self._shell = shell
        self.folder = folder
        self._store = store
        self._background = background
        self._sharing = sharing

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
        self._saved(path, f"Saved as {path}")

    def _saved(self, path: Path, words: str) -> None:
        """Says where a file is. While phones are served, it shows the code that fetches it too."""
        shell = self._shell
        self._sharing.offer(path)
        if not self._sharing.is_on or shell.dialog:
            shell.notify(words)
            return
        shell.notify("")
        code = QrCode(self._sharing.download_url(self._sharing.downloads[-1]), **sized(240, 240))
        advice = column(
            Text("Scan this to download it.", theme.BODY, wrap=True),
            Text(words, tint=theme.MUTED, wrap=True),
            Widget(),
        )
        shell.open(
            path.name,
            Box(code, advice, gap=14, **sized(height=240)),
            main_button("Done", shell.dismiss),
            width=640,
        )

    def _save(self, what: str, path: Path, write: Callable[[Path], None], advice: str = "") -> None:
        saved = f"Saved as {path}. {advice}".strip()
        self._background.run(f"writing {what}", partial(write, path), lambda _: self._saved(path, saved))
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
