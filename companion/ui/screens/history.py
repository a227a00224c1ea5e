"""The saved games."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from kivy.uix.widget import Widget

from companion.core.game import Game
from companion.play.menu_item import MenuItem
from companion.play.saved.evidence import Evidence
from companion.play.saved.game_files import GameFile, add_game, read_game
from companion.play.saved.history import delete_game
from companion.play.upkeep.background import BackgroundWork
from companion.store.games import GameStore, SavedGame
from companion.ui.dialogs.lists import pick_from
from companion.ui.dialogs.saving import FileDialogs
from companion.ui.navigation import ScreenName
from companion.ui.shell import Screen, Shell
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Key, Text, fitted, grid, key_row, main_button, page_of, pager, sized

PAGE = 6
TITLE_CHARACTERS = 70


class HistoryScreen(Screen):
    """Lists the saved games, to resume, replay, export or delete."""

    name = ScreenName.HISTORY

    def __init__(
        self,
        shell: Shell,
        games: Mapping[str, Game[Any]],
        store: GameStore,
        background: BackgroundWork,
        evidence: Evidence,
        files: FileDialogs,
    ) -> None:
        super().__init__(shell)
        self._games = games
        self._store = store
        self._background = background
        self._evidence = evidence
        self._files = files

    def refresh(self) -> None:
        if not self.changed("all", (self._store.writes, self.page)):
            return
        games = self._store.games()
        deleted = self._store.deleted()
        page = min(self.page, max(len(games) - 1, 0) // PAGE)
        rows = [
            Key(
                fitted(saved.title, TITLE_CHARACTERS),
                partial(self._offer, saved),
                self._about(saved),
                **sized(height=54),
            )
            for saved in page_of(games, page, PAGE)
        ]
        nothing = Text("Games appear here as soon as they begin.", theme.BODY, theme.MUTED, halign="center")
        header = self.header(
            "History",
            Key("Undo delete", partial(self._undelete, deleted[0]) if deleted else None, **sized(140)),
            Key("Deleted games", partial(self._list_deleted, deleted) if deleted else None, **sized(160)),
            Key("Import", partial(self._files.pick, "game", ".json", self._import), **sized(110)),
        )
        turns = pager(page, len(games), PAGE, self.turn_to)
        self.show(header, *rows, Widget() if rows else nothing, key_row(*turns))

    def _about(self, saved: SavedGame) -> str:
        game = self._games.get(saved.game)
        when = f"{saved.played.astimezone():%d %b %Y, %H:%M}"
        return " \N{MIDDLE DOT} ".join(
            (f"Game {saved.id}", game.title if game else saved.game, when, saved.result or "Unfinished")
        )

    def _offer(self, saved: SavedGame) -> None:
        shell = self.shell
        keys = [
            Key("Replay", partial(shell.go.replay_of_saved_game, saved.id), "Turn by turn"),
            Key("Battle report", shell.then(partial(self._files.save_report, saved.id)), "A web page"),
            Key("Export", shell.then(partial(self._files.save_export, saved.id)), "For another table"),
            Key("Delete", shell.then(partial(self._delete, saved)), "This can be undone"),
        ]
        go_on = main_button("Open" if saved.result else "Resume", partial(shell.go.saved_game, saved.id))
        shell.open(f"Game {saved.id}", Text(saved.title, wrap=True), grid(keys, 2, 56), go_on, width=520)

    def _delete(self, saved: SavedGame) -> None:
        delete_game(self._store, saved.id)
        self.shell.notify(f"Deleted game {saved.id}")

    def _list_deleted(self, deleted: list[SavedGame]) -> None:
        items = [
            MenuItem(
                fitted(saved.title, TITLE_CHARACTERS), partial(self._offer_deleted, saved), self._about(saved)
            )
            for saved in deleted
        ]
        pick_from(self.shell, "Deleted games", items, across=1)

    def _offer_deleted(self, saved: SavedGame) -> None:
        shell = self.shell
        remove = Key(
            "Remove for good",
            shell.then(partial(self._remove, saved)),
            "With its photos. This cannot be undone",
        )
        bring_back = main_button("Bring it back", shell.then(partial(self._undelete, saved)))
        shell.open(
            f"Game {saved.id}", Text(fitted(saved.title, 200), wrap=True), remove, bring_back, width=520
        )

    def _remove(self, saved: SavedGame) -> None:
        self._store.remove(saved.id)
        self._evidence.forget(saved.id)
        self.shell.notify(f"Removed game {saved.id} for good")

    def _undelete(self, saved: SavedGame) -> None:
        self._store.undelete(saved.id)
        self.shell.notify(f"Brought back game {saved.id}")

    def _import(self, path: Path) -> None:
        def add(read: tuple[str, GameFile]) -> None:
            game_id = add_game(self._store, *read)
            self.page = 0
            self.shell.notify(f"Added {path.name} as game {game_id}")

        self._background.run(f"reading {path.name}", partial(read_game, path), add)
        self.shell.notify(f"Reading {path.name}")
