"""The list of puzzles."""

from functools import partial
from pathlib import Path

from companion.play.blogbots.open_puzzle import add_puzzle, puzzles
from companion.play.menu_item import MenuItem
from companion.store.games import GameStore
from companion.ui.dialogs.lists import pick_from
from companion.ui.dialogs.saving import FileDialogs
from companion.ui.shell import Shell


def offer_puzzles(shell: Shell, store: GameStore, files: FileDialogs) -> None:
    def bring_in(path: Path) -> None:
        shell.go.puzzle(add_puzzle(path, store, files.folder))

    found, complaints = puzzles(store, files.folder)
    items = [
        *(MenuItem(each.scenario.name, partial(shell.go.puzzle, each), each.summary) for each in found),
        MenuItem("Import", partial(files.pick, "puzzle", ".toml", bring_in), "One of your own"),
    ]
    pick_from(shell, "Puzzles: beat this bot on this budget", items)
    shell.notify(complaints[0] if complaints else "")
