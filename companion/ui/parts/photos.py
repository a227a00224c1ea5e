"""The way from a ruling to its photo."""

from functools import partial

from companion.core.rulings import Refused, Ruling
from companion.play.saved.evidence import Evidence
from companion.ui.shell import Shell
from companion.ui.widgets.controls import Act


class RulingPhotos:
    """Opens the photos that were kept of one game's rulings."""

    def __init__(self, shell: Shell, evidence: Evidence, game_id: int) -> None:
        self._shell = shell
        self._evidence = evidence
        self._game_id = game_id

    def opener(self, index: int, ruling: Ruling) -> Act | None:
        """The action that shows a ruling's photo, if one was kept."""
        return (
            partial(self._show, index, ruling) if self._evidence.has(self._game_id, index, ruling) else None
        )

    def _show(self, index: int, ruling: Ruling) -> None:
        picture = self._evidence.find(self._game_id, index, ruling)
        if picture is None:
            raise Refused("That photo can no longer be read.")
        self._shell.go.photo(ruling, picture)
