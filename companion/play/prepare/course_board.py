"""Keeping the course editor in step with a printed course on the table."""

from companion.core.table import Course, NamedCourse
from companion.play.prepare.obstacle_editor import ObstacleEditor
from companion.play.tracking.laid_board import BoardFinder, LaidBoard
from companion.play.tracking.table_tracking import TableTracking
from companion.play.userdata.courses import RACE
from companion.play.userdata.folder import DataFolder
from companion.play.userdata.printed_boards import PrintedCourse


class CourseBoard:
    """Opens the course that is laid on the table, with its walls where the paper's are."""

    def __init__(self, editor: ObstacleEditor, tracking: TableTracking, folder: DataFolder) -> None:
        self._editor = editor
        self.finder = BoardFinder(RACE, tracking, folder)
        self._laid: LaidBoard | None = None
        self._opened = Course()
        """What the editor was last given."""
        self._source = PrintedCourse(RACE, "My course", self._opened, editor.area)
        self._on_paper: Course | None = None

    def open(self, course: NamedCourse) -> None:
        area = self._editor.area
        printed = PrintedCourse(RACE, course.name, course.stretched(course.area, area), area)
        if self._laid and self._on_paper and self._laid.printed.name == course.name and not self._laid.edited:
            assert isinstance(self._laid.printed, PrintedCourse)
            self._show(self._laid.printed, self._on_paper)
        else:
            self._show(printed, printed.course)

    def _show(self, source: PrintedCourse, course: Course) -> None:
        self._source = source
        self._opened = course
        self._editor.load(course)

    def saved_as(self, name: str) -> None:
        self._opened = self._editor.course
        self._source = PrintedCourse(RACE, name, self._opened, self._editor.area)
        self.finder.reread()

    def look(self) -> None:
        self.finder.look()
        laid = self.finder.laid
        if laid == self._laid:
            return
        area = self._editor.area
        was = self._on_paper
        as_printed = self._is_as_printed
        self._laid = laid
        self._on_paper = None
        added = tuple(
            o for o in self._editor.course.obstacles if was and as_printed and o not in was.obstacles
        )
        if laid and isinstance(laid.printed, PrintedCourse):
            self._on_paper = laid.placement.course(laid.printed, area)
            self._show(laid.printed, self._on_paper)
        elif as_printed:
            self._show(self._source, self._source.course.stretched(self._source.area, area))
        if added:
            self._editor.load(self._opened.model_copy(update={"obstacles": self._opened.obstacles + added}))

    @property
    def _is_as_printed(self) -> bool:
        """Whether the editor has all that is on the paper. Obstacles may have been put on it."""
        now = self._editor.course
        paper = self._on_paper
        if paper is None:
            return False
        return (now.gates, now.pit) == (paper.gates, paper.pit) and set(paper.obstacles) <= set(now.obstacles)

    @property
    def fault(self) -> str:
        if self._laid and not self._is_as_printed:
            return f"The screen's course differs from {self._laid.printed.name}, which is on the table."
        return self.finder.fault

    @property
    def news(self) -> str:
        return f"{self._laid.printed.name} is on the table, and lined up." if self._laid else ""

    @property
    def to_print(self) -> PrintedCourse:
        if self._editor.course == self._opened:
            return self._source
        return PrintedCourse(RACE, "My course", self._editor.course, self._editor.area)
