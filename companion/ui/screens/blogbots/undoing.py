"""The workshop's Undo, which says what it will take back."""

from companion.play.blogbots.workshop_visit import Garage
from companion.ui.shell import Shell
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Key, Text, main_button, sized


def undo_key(shell: Shell, garage: Garage) -> Key:
    def offer() -> None:
        words = Text(f"{garage.last_change}.", theme.BODY, wrap=True)
        shell.open("Undo this?", words, main_button("Take it back", shell.then(garage.undo)), width=560)

    return Key("Undo", offer if garage.can_undo else None, **sized(90))


def undo_or_leave(shell: Shell, garage: Garage) -> None:
    """For the panel's button, which has been held down and so needs no second press."""
    if garage.can_undo:
        undone = garage.last_change
        garage.undo()
        shell.station.notice = f"Undone: {undone}"
    else:
        shell.back()
