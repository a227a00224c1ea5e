"""Making a design, or changing one."""

from collections.abc import Callable, Sequence

from kivy.uix.widget import Widget

from companion.core.designs import Design, Figure, Figures, Panel
from companion.play.userdata.roster import Roster
from companion.ui.dialogs.keyboard import ask_text
from companion.ui.navigation import ScreenName
from companion.ui.parts.dials import DialScreen, footnote
from companion.ui.shell import Shell
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Box, Key, Text, main_button, sized


class BuilderScreen(DialScreen):
    """The dials of one design, with what makes it illegal."""

    name = ScreenName.BUILDER

    def __init__(
        self,
        shell: Shell,
        roster: Roster,
        design: Design,
        replacing: str | None,
        done: Callable[[Design], None],
    ) -> None:
        super().__init__(shell)
        self._roster = roster
        self._design = design
        self._replacing = replacing
        self._done = done
        self._name = design.name
        self._figures = dict(design.figures)

    def panels(self) -> Sequence[Panel]:
        return self._roster.game.builder.panels(self._figures)

    def figures(self) -> Figures:
        return self._figures | {"name": self._name}

    def change(self, key: str, value: Figure) -> None:
        self._figures[key] = value

    def bar(self, tabs: Sequence[Widget]) -> Box:
        legal = not any(panel.fault for panel in self.panels())
        rename = Key(
            self._name,
            lambda: ask_text(self.shell, "Name", self._name, self._rename),
            "Tap to rename",
            **sized(250 if len(tabs) < 4 else 210, theme.TARGET),
        )
        return self.header(
            "", rename, *tabs, Key("Save", self._save if legal else None, look="main", **sized(110))
        )

    def footer(self) -> Text:
        panels = self.panels()
        if faults := [panel.fault for panel in panels if panel.fault]:
            return footnote(f"Not legal. {'. '.join(faults[:3])}.", theme.TONES["illegal"])
        if warnings := [panel.warning for panel in panels if panel.warning]:
            return footnote(f"Legal. {'. '.join(warnings[:3])}.", theme.TONES["close"])
        return footnote("Legal. A budget is shown above its group.")

    def _rename(self, typed: str) -> None:
        self._name = self._roster.check_name(typed, self._replacing)

    def _save(self) -> None:
        saved = self._roster.save(self._name, self._figures, self._replacing)
        self._leave_now()
        self._done(saved)

    def may_leave(self) -> bool:
        if (self._name, self._figures) == (self._design.name, dict(self._design.figures)):
            return True
        self.shell.open(
            "This design is not saved",
            Key("Throw the changes away", self._leave_now),
            main_button("Keep building", self.shell.dismiss),
        )
        return False

    def _leave_now(self) -> None:
        self._design = Design(self._name, self._figures)
        self.shell.dismiss()
        self.shell.back()
