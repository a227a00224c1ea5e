"""What the camera saw when a ruling was made."""

from functools import partial

from companion.core.rulings import Refused, Ruling
from companion.play.referee.drawing_plan import Plan
from companion.ui.shell import Screen, Shell
from companion.ui.table.table_view import EDGE_MM, TableView
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Act, Key, Text, sized
from vision.table.overhead import TableMap


def photo_of(shell: Shell, game_id: int | None, index: int, ruling: Ruling) -> Act | None:
    """The action that shows it, if one was kept."""
    if game_id is None or not shell.station.evidence.has(game_id, index, ruling):
        return None
    return partial(_show, shell, game_id, index, ruling)


def _show(shell: Shell, game_id: int, index: int, ruling: Ruling) -> None:
    picture = shell.station.evidence.find(game_id, index, ruling)
    if picture is None:
        raise Refused("That photo can no longer be read.")
    shell.push(PhotoScreen(shell, ruling, picture))


class PhotoScreen(Screen):
    name = "photo"

    def __init__(self, shell: Shell, ruling: Ruling, picture: TableMap) -> None:
        super().__init__(shell)
        (x, y), (depth, width) = picture.corner_mm, (side * picture.mm_per_px for side in picture.grey.shape)
        self.view = TableView(lambda gesture: self.view.centre_on(gesture.path[-1]) if gesture.tap else None)
        self.view.is_photo = True
        self.view.turned = self.station.settings.far_side
        inner = ((x + EDGE_MM, y + EDGE_MM), (x + width - EDGE_MM, y + depth - EDGE_MM))
        lines = [shape for shape in ruling.shapes if shape.style in ("line", "arrow")]
        self.view.show(Plan(inner, shapes=lines), picture)
        self.show(
            self.header("What the camera saw", Key("Done", shell.back, look="main", **sized(110))),
            self.view,
            Text(ruling.text, theme.BODY, wrap=True, halign="center"),
            Text(ruling.why.margin, tint=theme.MUTED, wrap=True, halign="center"),
        )
