"""The test bench: how a script fares over many bouts, and which of its lines run."""

from functools import partial

from kivy.uix.widget import Widget

from companion.play.blogbots.script_editor import ScriptEditor
from companion.play.menu_item import MenuItem
from companion.ui.dialogs.keyboard import ask_text
from companion.ui.dialogs.lists import pick_from
from companion.ui.navigation import ScreenName
from companion.ui.shell import Screen, Shell
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Key, Text, column, fitted, sized
from companion.ui.widgets.gauge import Gauge

BOUTS_A_FRAME = 20
LINE_CHARACTERS = 80


def _shortened(line: str) -> str:
    """A line of script, cut to fit. Its tests give way, so that its action shows."""
    tests, then, action = line.rpartition(" then ")
    return fitted(tests, LINE_CHARACTERS - len(then + action)) + then + action


class SparringScreen(Screen):
    """Runs a few practice bouts in each frame, and shows the totals so far."""

    name = ScreenName.TEST_BENCH

    def __init__(self, shell: Shell, script: ScriptEditor) -> None:
        super().__init__(shell)
        self._script = script
        self._start(0, plain=False)

    def _start(self, partner: int, plain: bool) -> None:
        self._partner = partner
        self._plain = plain
        self.trial = self._script.spar(partner, plain)
        self._score = Text("", theme.LARGE, bold=True, **sized(height=36))
        self._remark = Text(tint=theme.MUTED, **sized(height=22))
        self._gauges = [Gauge(70, **sized(height=26)) for _ in self._script.lines]
        shape = sized(176, theme.TARGET)
        swap_arena = partial(self._start, partner, not plain)
        header = self.header(
            "Test bench",
            Key(self.trial.partner.name, self._pick, "The opponent", **shape),
            Key("Plain" if plain else "Drawn", swap_arena, "The arena", **sized(100, theme.TARGET)),
            Key("Keep as a design", self._keep, "To spar with later", **shape),
            Key("Done", self.shell.back, look="main", **sized(90)),
        )
        results = column(self._score, self._remark, *self._gauges, Widget(), fill=theme.CARD, pad=8, gap=2)
        self.show(header, results)

    def refresh(self) -> None:
        trial = self.trial
        if trial.bouts == self._script.bouts:
            return
        trial.run(BOUTS_A_FRAME)
        self._score.text = f"Won {trial.wins} of {trial.bouts}: {trial.wins / trial.bouts:.0%}"
        self._remark.text = (
            f"{trial.turns / trial.bouts:.0f} turns a bout. It ended out of bounds in {trial.drove_out}. "
            + ("Times that each line ran:" if trial.fired else "It has no script.")
        )
        rows = zip(self._gauges, trial.mine.script, trial.fired, strict=True)
        for number, (gauge, line, fired) in enumerate(rows, 1):
            times = f"{fired:,}" if fired else "never"
            gauge.set(f"{number}. {_shortened(line)}", times, fired / max(*trial.fired, 1), theme.ACCENT)

    def _pick(self) -> None:
        items = [
            MenuItem(bot.name, partial(self._start, place, self._plain), whose)
            for place, (bot, whose) in enumerate(self._script.partners)
        ]
        pick_from(self.shell, "Spar with", items, self._partner)

    def _keep(self) -> None:
        visit = self._script.visit

        def keep(typed: str) -> None:
            visit.do(lambda shop: shop.keep_design(typed))
            self._partner = 0

        ask_text(self.shell, "The design's name", visit.me.bot, keep)
