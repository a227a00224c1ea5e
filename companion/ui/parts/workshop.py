"""The workshop's Undo, which says what it will take back."""

from companion.play.blogbots.workshop_visit import WorkshopVisit
from companion.ui.shell import Shell
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Key, Text, main_button, sized


def undo_key(shell: Shell, visit: WorkshopVisit) -> Key:
    def offer() -> None:
        words = Text(f"{visit.last_change}.", theme.BODY, wrap=True)
        shell.open("Undo this?", words, main_button("Take it back", shell.then(visit.undo)), width=560)

    return Key("Undo", offer if visit.can_undo else None, **sized(90))


def undo_or_leave(shell: Shell, visit: WorkshopVisit) -> None:
    """For the panel's button, which has been held down and so needs no second press."""
    if visit.can_undo:
        undone = visit.last_change
        visit.undo()
        shell.station.notice = f"Undone: {undone}"
    else:
        shell.back()
