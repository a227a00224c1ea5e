"""An Operator's secret script, line by line."""

from functools import partial
from pathlib import Path

from kivy.uix.widget import Widget

from companion.play.blogbots.script_editor import ScriptEditor, load_script
from companion.play.blogbots.workshop_visit import WorkshopVisit
from companion.play.menu_item import MenuItem
from companion.ui.dialogs.lists import offer, pick_from
from companion.ui.dialogs.saving import FileDialogs
from companion.ui.navigation import ScreenName
from companion.ui.parts.workshop import lesson_tip, undo_key, undo_or_leave
from companion.ui.shell import Screen, Shell
from companion.ui.widgets import theme
from companion.ui.widgets.controls import (
    MIDDLE,
    Box,
    Key,
    Tappable,
    Text,
    column,
    grid,
    key_row,
    main_button,
    page_of,
    pager,
    sized,
    stack,
)
from companion.ui.widgets.theme import px

PAGE = 5
UP = "\N{BLACK UP-POINTING TRIANGLE}"
DOWN = "\N{BLACK DOWN-POINTING TRIANGLE}"


class ScriptScreen(Screen):
    """Lists a script's lines beside the tools that change them."""

    name = ScreenName.SCRIPT
    undoes = True

    def __init__(self, shell: Shell, visit: WorkshopVisit, files: FileDialogs) -> None:
        super().__init__(shell)
        self._visit = visit
        self._files = files
        self._script = ScriptEditor(visit)
        self._at = 0

    def undo(self) -> None:
        undo_or_leave(self.shell, self._visit)

    def _select(self, number: int) -> None:
        self._at = number

    def refresh(self) -> None:
        visit = self._visit
        lines = self._script.lines
        self._at = min(self._at, max(len(lines) - 1, 0))
        if not self.changed("all", (visit.open_league.revision, self._at)):
            return
        tip = lesson_tip(visit, "script")
        each = PAGE - len(tip)
        page = self._at // each
        numbered = list(enumerate(zip(lines, self._script.warnings, strict=True)))
        rows: list[Widget] = [self._card(number, *line) for number, line in page_of(numbered, page, each)]
        if not rows:
            advice = "Each turn, the first line whose tests hold runs. Add a line, or take a stock script."
            rows.append(Text(advice, theme.BODY, theme.MUTED, wrap=True, padding=[px(8), px(8)]))
        rows += [Widget(), *tip]
        if turns := pager(page, len(lines), each, lambda to: self._select(to * each)):
            rows.append(key_row(*turns))
        header = self.header(
            f"{visit.me.bot}: script",
            Key("Test bench", partial(self.shell.go.test_bench, self._script), **sized(120)),
            Key("More", self._more, **sized(90)),
            undo_key(self.shell, visit),
        )
        self.show(header, Box(column(*rows, gap=3), self._tools()))

    def _card(self, number: int, line: str, warning: str) -> Tappable:
        chosen = number == self._at
        words = [Text(line, wrap=True)]
        if warning:
            words.append(Text(warning, tint=theme.TONES["close"], wrap=True))
        tint = theme.ACCENT if chosen else theme.MUTED
        return Tappable(
            self._edit if chosen else partial(self._select, number),
            Text(str(number + 1), theme.TITLE, tint, bold=True, halign="center", **sized(32)),
            stack(*words, gap=0, **MIDDLE),
            fill=theme.RAISED if chosen else theme.CARD,
            padding=[px(4), 0],
            **sized(height=68),
        )

    def _tools(self) -> Box:
        script = self._script
        at = self._at
        count = len(script.lines)
        keys = [
            Key(UP, partial(self._move, at - 1) if at else None),
            Key(DOWN, partial(self._move, at + 1) if at + 1 < count else None),
            Key("Edit", self._edit if count else None),
            Key("Delete", partial(script.delete, at) if count else None),
        ]
        return column(
            Text(f"Line {at + 1}" if count else "", tint=theme.MUTED, halign="center", **sized(height=22)),
            grid(keys, 2),
            Key("Star", partial(script.star, at) if count else None),
            Widget(),
            Key("Stock script", partial(offer, self.shell, "Replace it with", script.stock)),
            Key("+ New line", partial(self._edit, count) if count < script.most_lines else None),
            main_button("Done" if self._visit.puzzle else "Hide it", self.shell.back),
            fill=theme.CARD,
            pad=8,
            **sized(180),
        )

    def _move(self, to: int) -> None:
        self._script.move(self._at, to)
        self._at = to

    def _edit(self, number: int | None = None) -> None:
        number = self._at if number is None else number
        self.shell.go.script_line(self._script, number, partial(self._select, number))

    def _more(self) -> None:
        items = [
            MenuItem("Import", partial(self._files.pick, "script", ".txt", self._import), "From a .txt file"),
            MenuItem("Export", self._export, "To a .txt file, which anyone can read"),
        ]
        pick_from(self.shell, "The script as text", items, across=1)

    def _import(self, path: Path) -> None:
        self._script.write(load_script(path))

    def _export(self) -> None:
        self._files.save_now(f"{self._visit.me.bot} script", ".txt", self._script.export)
