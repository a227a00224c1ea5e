"""The course editor: the obstacle editor, with lines, a pit and saved courses."""

from collections.abc import Callable, Sequence
from enum import Enum
from functools import partial

from kivy.uix.widget import Widget

from companion.core.table import Course, NamedCourse
from companion.play.prepare.course_board import CourseBoard
from companion.play.prepare.obstacle_editor import ObstacleEditor
from companion.play.referee.scene import Gesture
from companion.play.userdata.board_printing import Printing
from companion.play.userdata.courses import save_course, saved_courses
from companion.ui.dialogs.printed_board import BoardStatus, offer_print, start_unless
from companion.ui.dialogs.saving import FileDialogs
from companion.ui.navigation import ScreenName
from companion.ui.screens.obstacles import ObstacleScreen
from companion.ui.shell import Shell
from companion.ui.widgets import theme
from companion.ui.widgets.controls import (
    Act,
    Box,
    Key,
    Text,
    chosen_if,
    column,
    key_row,
    main_button,
    page_of,
    sized,
)
from vision.table.obstacles import Obstacle


class CourseTool(Enum):
    """What a finger draws. The value is the label of its key."""

    WALLS = "Walls"
    LINES = "Lines"
    PIT = "Pit"


PAGE = 5
HOW = {
    CourseTool.LINES: (
        "Swipe across the track: the start line, then each checkpoint in order. Tap one to remove it."
    ),
    CourseTool.PIT: "Tap where the pit is. Tap the pit to remove it.",
}


class CourseScreen(ObstacleScreen):
    """Lays out a race's course."""

    name = ScreenName.COURSE
    how_to_draw = "Draw a wall as a line, or loop round a block. Tap one to change it."

    def __init__(
        self,
        shell: Shell,
        editor: ObstacleEditor,
        board: CourseBoard,
        far_side: bool,
        ready_made: Sequence[NamedCourse],
        files: FileDialogs,
        done: Callable[[Course], None],
    ) -> None:
        self._tool = CourseTool.WALLS
        self._ready_made = ready_made
        self._files = files
        self._saved_in = files.folder.courses
        self._board = board
        self._status = BoardStatus()

        def start(course: Course) -> None:
            start_unless(shell, board.fault, partial(done, course))

        super().__init__(shell, editor, far_side, "Start the race", start)
        self.editor.thin_walls = True
        board.open(ready_made[0])

    def _table(self) -> Widget:
        return column(self.view, self._status)

    def refresh(self) -> None:
        self._board.look()
        self._status.say(
            self._board.fault, self._board.news or "Print a course to see its walls on the table."
        )
        super().refresh()

    def _top(self) -> Box:
        actions: dict[str, Act] = {
            "Open": partial(self._open, 0),
            "Save": self._save,
            "Print": self._print,
            "Clear": partial(self.editor.load, Course()),
            "Undo": self.editor.undo,
        }
        return self.header("Course", *(Key(label, act, **sized(90)) for label, act in actions.items()))

    def _open(self, page: int) -> None:
        saved, complaints = saved_courses(self._saved_in)
        courses = [*self._ready_made, *saved]
        keys = [
            Key(each.name, self.shell.then(partial(self._board.open, each)))
            for each in page_of(courses, page, PAGE)
        ]
        if len(courses) > PAGE:
            next_page = page + 1 if (page + 1) * PAGE < len(courses) else 0
            keys.append(Key("More", partial(self._open, next_page)))
        self.shell.open("Courses", *keys)
        self.shell.notify(complaints[0] if complaints else "")

    def _save(self) -> None:
        name = save_course(self._saved_in, self.editor.course, self.editor.area)
        self._board.saved_as(name)
        self.shell.notify(f"Saved as {name}")

    def _print(self) -> None:
        printing = Printing(self._board.to_print, self.editor.area)
        offer_print(self.shell, self._files, printing, self._board.finder.reread)

    def _gesture(self, gesture: Gesture) -> None:
        if self._tool is CourseTool.WALLS:
            super()._gesture(gesture)
            return
        start = gesture.path[0]
        end = gesture.path[-1]
        self._stroke = () if gesture.lifted else (start, end)
        if gesture.lifted and self._tool is CourseTool.PIT:
            self.editor.toggle_pit(end)
        elif gesture.tap:
            self.editor.remove_gate(end, self._finger_mm)
        elif gesture.lifted:
            self.editor.add_gate(start, end)

    def _pick(self, tool: CourseTool) -> None:
        self._tool = tool
        self._selected = None
        self.changed("controls", None)

    def _editing(self, selected: Obstacle | None) -> list[Widget]:
        tools = [
            Key(tool.value, partial(self._pick, tool), look=chosen_if(tool is self._tool))
            for tool in CourseTool
        ]
        bar = key_row(*tools)
        if self._tool is CourseTool.WALLS:
            return [bar, *super()._editing(selected)]
        flip = [Key("Turn the start arrow", self.editor.flip_start)] if self._tool is CourseTool.LINES else []
        start = main_button(self._done_label, lambda: self._done(self.editor.course))
        return [bar, Text(HOW[self._tool], theme.BODY, wrap=True), Widget(), *flip, start]
