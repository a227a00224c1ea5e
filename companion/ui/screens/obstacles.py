"""The obstacle editor."""

from collections.abc import Callable, Sequence
from functools import partial

from kivy.uix.widget import Widget

from companion.core.plane.geometry import Point
from companion.core.rulings import Shape
from companion.core.table import Course
from companion.play.prepare.obstacle_editor import ObstacleEditor
from companion.play.referee.drawing_plan import Plan
from companion.play.referee.scene import Gesture
from companion.ui.dialogs.keypad import ask_number
from companion.ui.navigation import ScreenName
from companion.ui.shell import Screen, Shell
from companion.ui.table.table_view import TableView
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Box, Key, Text, beside, column, key_row, main_button, sized
from companion.ui.widgets.theme import px
from vision.table.obstacles import Obstacle


class ObstacleScreen(Screen):
    """Shows the table, on which obstacles are drawn, traced or found."""

    name = ScreenName.OBSTACLES
    how_to_draw = (
        "Draw round each obstacle with a finger. Tap one to change it. Zoomed in, a tap moves the view."
    )

    def __init__(
        self,
        shell: Shell,
        editor: ObstacleEditor,
        far_side: bool,
        done_label: str,
        done: Callable[[Course], None],
    ) -> None:
        super().__init__(shell)
        self.editor = editor
        self._done_label = done_label
        self._done = done
        self._stroke: Sequence[Point] = ()
        self._selected: Obstacle | None = None
        self.view = TableView(
            lambda gesture: shell.post_touch(self.view, partial(self._gesture, gesture)), turned=far_side
        )
        self._controls = column()
        self.show(self._top(), beside(self._table(), self._controls))

    def _table(self) -> Widget:
        return self.view

    def _top(self) -> Box:
        return self.header("Obstacles", Key("Undo", self.editor.undo, **sized(90)))

    @property
    def _finger_mm(self) -> float:
        return px(12) / self.view.px_per_mm

    def _gesture(self, gesture: Gesture) -> None:
        self._stroke = () if gesture.lifted else gesture.path
        if gesture.tap:
            self._selected = self.editor.at(gesture.path[0], self._finger_mm)
            self.view.centre_on(gesture.path[0])
        elif gesture.lifted:
            self.editor.draw(gesture.path, 0.7 / self.view.px_per_mm)

    def refresh(self) -> None:
        editor = self.editor
        editor.look()
        selected = self._selected if self._selected in editor.obstacles else None
        lines = [self._stroke, editor.trace[1]]
        if selected:
            lines.append((*selected.foot, selected.foot[0]))
        blind_spots = [obstacle.seen for obstacle in editor.obstacles if obstacle.seen != obstacle.foot]
        shapes = [
            *editor.course.markings,
            *(Shape(points=tuple(line), tone="close") for line in lines if len(line) > 1),
        ]
        self.view.show(Plan(editor.area, editor.course.obstacles, blind_spots, shapes=shapes), editor.picture)
        if self.changed("controls", (selected, editor.tracing, editor.has_camera, editor.knows_empty_table)):
            self._controls.show(*self._tracing() if editor.tracing else self._editing(selected))

    def _tracing(self) -> list[Widget]:
        how = "Slide a counter right round the obstacle, touching its foot all the way. Keep the tag in view."
        return [
            Text(how, theme.BODY, wrap=True),
            Widget(),
            main_button("Finish the trace", self.editor.finish_trace),
        ]

    def _editing(self, selected: Obstacle | None) -> list[Widget]:
        editor = self.editor
        rows: list[Widget] = []
        how = self.how_to_draw
        if selected:
            how = "Draw over it to correct it."
            rows.append(Key("Remove it", partial(editor.remove, selected)))
            if editor.has_camera:
                how += " Tall things lean outward: the height gives the foot. Amber is the blind spot."
                ask = partial(
                    ask_number, self.shell, "Its height", "mm", partial(editor.set_height, selected)
                )
                rows.append(Key("Set its height", ask, f"Now {selected.height_mm:.0f} mm"))
        elif editor.has_camera:
            find = editor.find if editor.knows_empty_table else None
            rows.append(Key("Find them", find, "Compare with the empty table"))
            rows.append(
                key_row(Key("Trace", editor.start_trace), Key("Table is empty", self._empty, size_hint_x=1.6))
            )
        done = main_button(self._done_label, lambda: self._done(editor.course))
        return [Text(how, theme.BODY, wrap=True), Widget(), *rows, done]

    def _empty(self) -> None:
        self.editor.remember_empty_table()
        self.shell.notify("The empty table is pictured. Put the obstacles down, then tap Find them.")

    def undo(self) -> None:
        self.editor.undo()
