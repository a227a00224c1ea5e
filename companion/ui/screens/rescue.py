"""The screen for when the app cannot start."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from kivy.clock import Clock
from kivy.uix.widget import Widget

from companion.core.words import sentence
from companion.play.userdata.folder import DataFolder
from companion.store import backups
from companion.store.files import Behind, Damaged, Missing, StoreError
from companion.store.naming import first_free
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Act, Box, Key, Text, main_button, sized
from hw import board


class Rescue(Box):
    """Says why the app cannot start, and offers the ways out. It takes the shell's place in the window."""

    def __init__(self, folder: DataFolder, error: Exception, try_again: Callable[[], None]) -> None:
        super().__init__(vertical=True, fill=theme.BACKGROUND, corner=0, pad=24, gap=10)
        self._try_again = try_again
        self._message = Text(sentence(str(error)), theme.BODY, theme.TONES["close"], wrap=True)
        advice = "Nothing has been changed."
        keys = [main_button("Try again", try_again)]
        bad_files = [
            path for path in (folder.settings, folder.kit, folder.rig) if str(error).startswith(str(path))
        ]
        heading = "Table Umpire cannot start"
        if isinstance(error, Missing):
            heading = "The last of your play was lost"
            advice = "Everything before that is sound. Check the table against the screen before you play on."
            keys = [main_button("Carry on", self._mending(partial(backups.accept_loss, folder.games)))]
        elif isinstance(error, Damaged):
            advice = "The damaged file will be set aside, and never overwritten."
            if isinstance(error, Behind):
                keep = self._mending(partial(backups.set_aside, folder.games))
                keys = [Key("Keep it as it is", keep, "The backups are set aside")]
            else:
                afresh = self._mending(partial(backups.recover, folder.games, None))
                keys = [Key("Start afresh", afresh, "With no saved games. The backups are set aside too.")]
            if backup := backups.newest_good(folder.games):
                restore = self._mending(partial(backups.recover, folder.games, backup))
                made = f"Made on {backup.made:%d %b %Y, at %H:%M}"
                keys.append(main_button("Restore the backup", restore, made))
            else:
                advice += " There is no good backup."
        elif bad_files:
            set_aside = self._mending(partial(_set_aside, bad_files[0]))
            keys.insert(0, Key(f"Start without {bad_files[0].name}", set_aside, "It is set aside"))
        if board.is_pi():
            keys.insert(0, Key("Switch off", self._mending(board.power_off)))
        title = Text(heading, theme.LARGE, bold=True, **sized(height=44))
        self.show(title, self._message, Text(advice, theme.BODY, wrap=True), Widget(), *keys)

    def post_touch(self, widget: Widget, act: Act) -> None:
        """Runs a key's action in the next frame, since there is no station to queue it on."""
        Clock.schedule_once(lambda _: act() if widget.get_root_window() else None)

    def _mending(self, mend: Callable[[], object]) -> Act:
        """A key's action, which mends something and then tries to start again."""

        def act() -> None:
            try:
                mend()
            except (board.BoardError, OSError, StoreError) as error:
                self._message.text = sentence(str(error))
            else:
                self._try_again()

        return act


def _set_aside(path: Path) -> None:
    path.rename(first_free(lambda number: path.with_stem(f"{path.stem}-set-aside-{number}"), Path.exists))
