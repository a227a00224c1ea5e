"""The saved games."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from kivy.uix.widget import Widget

from companion.core.ground import BoutArena
from companion.play.blogbots.open_league import counted_by_a_league, league_awaiting
from companion.play.saved.game_files import GameFile, add_game, read_game
from companion.play.saved.history import delete_game
from companion.store.games import SavedGame
from companion.ui.dialogs.lists import pick_file
from companion.ui.dialogs.saving import save_export, save_report
from companion.ui.screens.blogbots.front_page import LeagueScreen
from companion.ui.screens.game_screen import game_screen
from companion.ui.screens.replay import ReplayScreen
from companion.ui.shell import Screen, Shell
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Box, Key, Text, fitted, grid, main_button, pager, sized

PAGE, TITLE_CHARACTERS = 6, 70


def show_open_game(shell: Shell) -> None:
    """A bout has its league behind it, to go back to."""
    station = shell.station
    assert station.referee and station.game_id is not None
    if isinstance(station.referee.match.game.ground, BoutArena):
        if open_league := league_awaiting(station.store, station.game_id):
            shell.push(LeagueScreen(shell, open_league))
        elif counted_by_a_league(station.store, station.game_id):
            station.notice = station.referee.match.closed_because or (
                "The league has counted this bout, and keeps that result however it ends here."
            )
    shell.push(game_screen(shell))


def resume(shell: Shell, saved: SavedGame) -> None:
    shell.station.resume(saved.id)
    shell.home()
    show_open_game(shell)


class HistoryScreen(Screen):
    name = "history"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._store, self._page = self.station.store, 0

    def refresh(self) -> None:
        if not self.changed("all", (self._store.writes, self._page)):
            return
        games, deleted = self._store.games(), self._store.last_deleted()
        page = min(self._page, max(len(games) - 1, 0) // PAGE)
        rows: list[Widget] = [
            Key(
                fitted(saved.title, TITLE_CHARACTERS),
                partial(self._offer, saved),
                self._about(saved),
                **sized(height=54),
            )
            for saved in games[page * PAGE :][:PAGE]
        ]
        nothing = Text("Games appear here as soon as they begin.", theme.BODY, theme.MUTED, halign="center")
        header = self.header(
            "History",
            Key("Undo delete", partial(self._undelete, deleted) if deleted else None, **sized(140)),
            Key("Import", partial(pick_file, self.shell, "game", ".json", self._import), **sized(110)),
        )
        turns = pager(page, len(games), PAGE, partial(setattr, self, "_page"))
        self.show(header, *rows, Widget() if rows else nothing, Box(*turns, **sized(height=theme.TARGET)))

    def _about(self, saved: SavedGame) -> str:
        game = self.station.games.get(saved.game)
        when = f"{saved.played.astimezone():%d %b %Y, %H:%M}"
        return " \N{MIDDLE DOT} ".join(
            (f"Game {saved.id}", game.title if game else saved.game, when, saved.result or "Unfinished")
        )

    def _offer(self, saved: SavedGame) -> None:
        shell = self.shell

        def key(label: str, act: Callable[[Shell, int], None], detail: str) -> Key:
            return Key(label, shell.then(partial(act, shell, saved.id)), detail)

        keys = [
            Key("Replay", lambda: shell.push(ReplayScreen.of_saved_game(shell, saved.id)), "Turn by turn"),
            key("Battle report", save_report, "A web page"),
            key("Export", save_export, "For another table"),
            Key("Delete", shell.then(partial(self._delete, saved)), "This can be undone"),
        ]
        go_on = main_button("Open" if saved.result else "Resume", partial(resume, shell, saved))
        shell.open(f"Game {saved.id}", Text(saved.title, wrap=True), grid(keys, 2, 56), go_on, width=520)

    def _delete(self, saved: SavedGame) -> None:
        delete_game(self._store, saved.id)
        self.station.notice = f"Deleted game {saved.id}"

    def _undelete(self, saved: SavedGame) -> None:
        self._store.undelete(saved.id)
        self.station.notice = f"Brought back game {saved.id}"

    def _import(self, path: Path) -> None:
        def add(read: tuple[str, GameFile]) -> None:
            game_id, self._page = add_game(self._store, *read), 0
            self.station.notice = f"Added {path.name} as game {game_id}"

        self.station.background.run(f"reading {path.name}", partial(read_game, path), add)
        self.station.notice = f"Reading {path.name}"
