"""The lobby's lists: who takes a seat, and which scenario is played."""

from functools import partial
from pathlib import Path

from companion.core.game import Seat
from companion.core.scenarios import Scenario, Strength
from companion.play.menu_item import MenuItem
from companion.play.prepare.lobby import Lobby
from companion.play.userdata.scenarios import add_scenario, scenarios_for, write_scenario
from companion.ui.dialogs.keyboard import ask_text
from companion.ui.dialogs.lists import pick_from
from companion.ui.dialogs.saving import FileDialogs
from companion.ui.shell import Shell
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Box, Key, Text, main_button, sized


def sitter_of(seat: Seat) -> str:
    """Who has a seat, in a word."""
    if seat.computer:
        return seat.strength.capitalize() if seat.strength else "Computer"
    return seat.player or "Guest"


def choose_sitter(shell: Shell, lobby: Lobby, seat: Seat, computers: bool) -> None:
    def add(typed: str) -> None:
        lobby.seat_player(seat.tag, lobby.players.add(typed))

    items = [
        MenuItem(strength.capitalize(), partial(lobby.seat_computer, seat.tag, strength), "The computer")
        for strength in Strength
        if computers
    ]
    items += [
        MenuItem("Guest", partial(lobby.seat_player, seat.tag, None), "No record is kept"),
        MenuItem("A new player", partial(ask_text, shell, "The player's name", "", add), "Type a name"),
        *(MenuItem(each.name, partial(lobby.seat_player, seat.tag, each)) for each in lobby.players.everyone),
    ]
    chosen = next((place for place, item in enumerate(items) if item.label == sitter_of(seat)), None)
    pick_from(shell, f"Who plays {seat.counter}?", items, chosen)


def about(scenario: Scenario) -> str:
    least, most = scenario.players[0], scenario.players[-1]
    if scenario.is_solo:
        return "A solo challenge"
    return f"For {least}{f' to {most}' if most > least else ''}{', even' if scenario.even else ''}"


def choose_scenario(shell: Shell, lobby: Lobby, files: FileDialogs) -> None:
    def introduce(scenario: Scenario) -> None:
        export = partial(files.save_now, scenario.name, ".toml", lambda path: write_scenario(path, scenario))
        keys = Box(
            Key("Export", shell.then(export), "To change or share", **sized(190, 60)),
            main_button("Play this one", shell.then(partial(lobby.choose_scenario, scenario))),
            **sized(height=60),
        )
        story = Text(scenario.story, theme.BODY, wrap=True)
        goal = Text(lobby.goal_of(scenario), theme.BODY, theme.ACCENT, wrap=True)
        shell.open(scenario.name, story, goal, keys, width=700)

    def bring_in(path: Path) -> None:
        introduce(add_scenario(path, files.folder))

    found, complaints = scenarios_for(lobby.game, files.folder)
    items = [
        MenuItem("No scenario", partial(lobby.choose_scenario, None), "The usual game"),
        *(MenuItem(each.name, partial(introduce, each), about(each)) for each in found),
        MenuItem("Import", partial(files.pick, "scenario", ".toml", bring_in), "One of your own"),
    ]
    pick_from(shell, "Scenarios", items, found.index(lobby.scenario) + 1 if lobby.scenario in found else 0)
    shell.notify(complaints[0] if complaints else "")
