"""What the camera saw when a ruling was made."""

from companion.core.rulings import Ruling
from companion.play.referee.drawing_plan import Plan
from companion.ui.navigation import ScreenName
from companion.ui.shell import Screen, Shell
from companion.ui.table.table_view import EDGE_MM, TableView
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Text
from vision.table.overhead import TableMap


class PhotoScreen(Screen):
    """Shows a ruling's photo, with its lines drawn over it."""

    name = ScreenName.PHOTO

    def __init__(self, shell: Shell, ruling: Ruling, picture: TableMap, far_side: bool) -> None:
        super().__init__(shell)
        x, y = picture.corner_mm
        depth, width = (side * picture.mm_per_px for side in picture.grey.shape)
        self.view = TableView(lambda gesture: self.view.centre_on(gesture.path[-1]) if gesture.tap else None)
        self.view.is_photo = True
        self.view.turned = far_side
        inner = ((x + EDGE_MM, y + EDGE_MM), (x + width - EDGE_MM, y + depth - EDGE_MM))
        lines = [shape for shape in ruling.shapes if shape.style in ("line", "arrow")]
        self.view.show(Plan(inner, shapes=lines), picture)
        self.show(
            self.header("What the camera saw", self.done_key()),
            self.view,
            Text(ruling.text, theme.BODY, wrap=True, halign="center"),
            Text(ruling.why.margin, tint=theme.MUTED, wrap=True, halign="center"),
        )
