"""Undo, which says what it will take back."""

from functools import partial
from itertools import islice

from companion.core.log import Deed, deeds
from companion.core.rulings import Refused
from companion.play.referee.referee import Referee
from companion.ui.shell import Shell
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Act, Key, Text, fitted, main_button

LISTED = 4
CHARACTERS = 64


def undo(shell: Shell, referee: Referee) -> None:
    undone = referee.now.undo
    referee.undo()
    shell.notify(f"Undone: {undone}")


def offer_undo(shell: Shell, referee: Referee) -> None:
    """Lists the last few actions to take back. The oldest is at the top, and the latest is the main key."""
    if not referee.now.undo:
        raise Refused("There is nothing to undo.")
    last, *earlier = islice(deeds(referee.match.log), LISTED + 1)

    def words(deed: Deed) -> tuple[str, Act, str]:
        return (
            fitted(f"Undo: {deed.title}", CHARACTERS - 10),
            shell.then(partial(referee.undo, deed.index)),
            fitted(deed.outcome, CHARACTERS),
        )

    rows = [Key(*words(deed)) for deed in reversed(earlier[: LISTED - 1])]
    if len(earlier) == LISTED:
        rows.insert(0, Key("Further back", partial(shell.go.replay_of_open_game, to_undo=True)))
    advice = Text("Tap an action to take it back, and all that came after.", tint=theme.MUTED, wrap=True)
    shell.open("Undo", advice, *rows, main_button(*words(last)), width=620)
