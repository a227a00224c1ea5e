"""Changes that players make by hand: the one way to edit a sheet, and repainting a map."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar, cast

from companion.core.designs import Dial, Figure, Panel
from companion.core.game import SetField, SetTerrain, State
from companion.core.hexes.boards import Atlas
from companion.core.players import Player
from companion.core.rulings import Refused
from companion.core.table import Table
from companion.core.views import Sheet, Track


class Named(Protocol):
    """Whatever a sheet belongs to."""

    name: str


Owner = TypeVar("Owner", bound=Named)


@dataclass
class SheetEditor(ABC, Generic[State, Owner]):
    """Edits one piece's sheet. It finds the track or dial that is meant, checks the value, and describes it.

    The sheet is the one that the players see, so whatever is shown can be edited, within the same limits.
    A game says where its values are stored, and may reword the descriptions.
    """

    state: State
    owner: Owner
    sheet: Sheet

    def apply(self, change: SetField) -> str:
        """Makes the change and describes it, or raises Refused."""
        name = self.owner.name
        value = change.value
        if change.field == "conceded":
            self.set_conceded(bool(value))
            return f"{name} {'concedes' if value else 'rejoins'}"
        for track in self.sheet.tracks:
            if track.field == change.field and isinstance(value, int) and 0 <= value <= track.boxes:
                self.set_lost(track.field, value)
                return f"{name}: {self.describe_track(track, value)}"
        for panel in self.sheet.panels:
            for dial in panel.dials:
                if dial.key == change.field:
                    figure = dial.match(value)
                    self.set_figure(dial.key, figure)
                    return f"{name}: {self.describe_dial(panel, dial, figure)}"
        raise Refused(f"{name}'s sheet has no such box.")

    @abstractmethod
    def set_lost(self, field: str, lost: int) -> None:
        """Stores how many of a track's boxes are crossed off."""

    @abstractmethod
    def set_figure(self, key: str, figure: Figure) -> None:
        """Stores a dial's new figure, or raises Refused."""

    def set_conceded(self, conceded: bool) -> None:
        """Stores a concession. A game whose pieces are not `Player`s overrides this."""
        cast(Player, self.owner).conceded = conceded

    def describe_track(self, track: Track, lost: int) -> str:
        return f"{track.label} set to {track.boxes - lost} of {track.boxes}"

    def describe_dial(self, panel: Panel, dial: Dial, figure: Figure) -> str:
        return f"{dial.label} set to {dial.spell(figure)}"


def repainted(table: Table, atlas: Atlas, change: SetTerrain) -> Table:
    """The table with its map repainted. Raises Refused unless the new map is legal and the same size."""
    assert table.board
    rows = atlas.checked(change.rows)
    old = table.board.rows
    if (len(rows), len(rows[0])) != (len(old), len(old[0])):
        raise Refused("The map must stay the same size.")
    return table.model_copy(update={"board": table.board.model_copy(update={"rows": rows})})
