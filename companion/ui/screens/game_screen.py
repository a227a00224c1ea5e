"""Which screen shows the open game."""

from companion.core.ground import BoutArena
from companion.ui.screens.bout import BoutScreen
from companion.ui.screens.play import PlayScreen
from companion.ui.shell import Screen, Shell


def game_screen(shell: Shell) -> Screen:
    referee = shell.station.referee
    return (
        BoutScreen(shell)
        if referee and isinstance(referee.match.game.ground, BoutArena)
        else PlayScreen(shell)
    )
