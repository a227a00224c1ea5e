"""The course editor: the obstacle editor, with lines, a pit and a shelf of courses."""

from collections.abc import Callable, Sequence
from functools import partial

from kivy.uix.widget import Widget

from companion.core.table import Course, NamedCourse
from companion.play.prepare.obstacle_editor import ObstacleEditor
from companion.play.referee.scene import Gesture
from companion.play.userdata.courses import save_course, saved_courses
from companion.play.userdata.folder import DataFolder
from companion.ui.navigation import ScreenName
from companion.ui.screens.obstacles import ObstacleScreen
from companion.ui.shell import Shell
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Box, Key, Text, main_button, sized
from vision.table.obstacles import Obstacle

SHELF = 5
HOW = {
    "Lines": "Swipe across the track: the start line, then each checkpoint in order. Tap one to remove it.",
    "Pit": "Tap where the pit is. Tap the pit to remove it.",
}


class CourseScreen(ObstacleScreen):
    name = ScreenName.COURSE
    how_to_draw = "Draw a wall as a line, or loop round a block. Tap one to change it."

    def __init__(
        self,
        shell: Shell,
        editor: ObstacleEditor,
        far_side: bool,
        ready_made: Sequence[NamedCourse],
        folder: DataFolder,
        done: Callable[[Course], None],
    ) -> None:
        self._tool = "Walls"
        self._ready_made = ready_made
        self._saved_in = folder.courses
        super().__init__(shell, editor, far_side, "Start the race", done)
        self.editor.thin_walls = True
        self._load(ready_made[0])

    def _top(self) -> Box:
        keys = [Key(label, act, **sized(90)) for label, act in self._file_actions().items()]
        return self.header("Course", *keys)

    def _file_actions(self) -> dict[str, Callable[[], None]]:
        return {
            "Open": partial(self._open, 0),
            "Save": self._save,
            "Clear": partial(self.editor.load, Course()),
            "Undo": self.editor.undo,
        }

    def _load(self, course: NamedCourse) -> None:
        self.editor.load(course.stretched(course.area, self.editor.area))

    def _open(self, first: int) -> None:
        saved, complaints = saved_courses(self._saved_in)
        courses = [*self._ready_made, *saved]
        keys = [
            Key(course.name, self.shell.then(partial(self._load, course)))
            for course in courses[first : first + SHELF]
        ]
        if len(courses) > SHELF:
            keys.append(
                Key("More", partial(self._open, first + SHELF if first + SHELF < len(courses) else 0))
            )
        self.shell.open("Courses", *keys)
        self.shell.notify(complaints[0] if complaints else "")

    def _save(self) -> None:
        self.shell.notify(f"Saved as {save_course(self._saved_in, self.editor.course, self.editor.area)}")

    def _gesture(self, gesture: Gesture) -> None:
        if self._tool == "Walls":
            super()._gesture(gesture)
            return
        start, end = gesture.path[0], gesture.path[-1]
        self._stroke = () if gesture.lifted else (start, end)
        if gesture.lifted and self._tool == "Pit":
            self.editor.toggle_pit(end)
        elif gesture.tap:
            self.editor.remove_gate(end, self._finger_mm)
        elif gesture.lifted:
            self.editor.add_gate(start, end)

    def _pick(self, tool: str) -> None:
        self._tool, self._selected = tool, None
        self.changed("controls", None)

    def _editing(self, selected: Obstacle | None) -> list[Widget]:
        tools = [
            Key(tool, partial(self._pick, tool), look="chosen" if tool == self._tool else "plain")
            for tool in ("Walls", *HOW)
        ]
        bar = Box(*tools, **sized(height=theme.TARGET))
        if self._tool == "Walls":
            return [bar, *super()._editing(selected)]
        flip = [Key("Turn the start arrow", self.editor.flip_start)] if self._tool == "Lines" else []
        start = main_button(self._done_label, lambda: self._done(self.editor.course))
        return [bar, Text(HOW[self._tool], theme.BODY, wrap=True), Widget(), *flip, start]
