"""The test bench: how a script fares over many bouts, and which of its lines run."""

from functools import partial

from kivy.uix.widget import Widget

from companion.play.blogbots.bench import VIEWINGS, Bench
from companion.play.blogbots.script_editor import ScriptEditor
from companion.ui.dialogs.keyboard import ask_text
from companion.ui.dialogs.lists import pick_from
from companion.ui.navigation import ScreenName
from companion.ui.parts.workshop import lesson_tip, shortened
from companion.ui.shell import Screen, Shell
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Box, Key, Look, Text, column, key_row, sized
from companion.ui.widgets.gauge import Gauge

BOUTS_A_FRAME = 20
LINE_CHARACTERS = 80
ROOMY_LINES = 7
"""The most lines that leave room for a lesson's tip."""


class SparringScreen(Screen):
    """Runs a few practice bouts in each frame, and shows the totals so far."""

    name = ScreenName.TEST_BENCH

    def __init__(self, shell: Shell, script: ScriptEditor) -> None:
        super().__init__(shell)
        self.bench = Bench(script)
        self._visit = script.visit
        self._score = Text("", theme.LARGE, bold=True)
        self._remark = Text(tint=theme.MUTED)
        self._unfired = Text(bold=True, halign="right", **sized(250))
        self._gauges = [Gauge(70, **sized(height=24)) for _ in script.lines]
        self._results = column(fill=theme.CARD, pad=8, gap=2)
        self._header = Box(**sized(height=theme.TARGET))
        self.show(self._header, self._results)

    def refresh(self) -> None:
        bench = self.bench
        if not bench.is_done:
            self.shell.attempt(partial(bench.run, BOUTS_A_FRAME))
            self._show_figures()
        lesson = self._visit.lesson
        watched = bool(lesson and lesson.has_watched)
        if self.changed("all", [bench.trial.partner, bench.plain, bench.is_done, watched]):
            self._lay_out(must_watch=bool(lesson) and not watched)

    def _show_figures(self) -> None:
        bench = self.bench
        trial = bench.trial
        self._score.text = f"Won {trial.wins} of {trial.bouts}: {trial.wins / trial.bouts:.0%}"
        self._remark.text = bench.remark
        self._unfired.text = bench.unfired
        self._unfired.color = theme.MUTED if trial.fired and all(trial.fired) else theme.TONES["close"]
        rows = zip(self._gauges, trial.mine.script, trial.fired, strict=True)
        for number, (gauge, line, fired) in enumerate(rows, 1):
            times = f"{fired:,}" if fired else "never"
            label = f"{number}. {shortened(line, LINE_CHARACTERS)}"
            gauge.set(label, times, fired / max(*trial.fired, 1), theme.ACCENT)

    def _lay_out(self, must_watch: bool) -> None:
        bench = self.bench
        shape = sized(176, theme.TARGET)
        done = Key("Done", self.shell.back, look="plain" if must_watch else "main", **sized(90))
        if bench.puzzle:
            self._header.show(self.header(f"Test bench: {bench.trial.partner.name}", done))
        else:
            arena = "Plain" if bench.plain else "Drawn"
            keys = (
                Key(bench.trial.partner.name, self._pick, "The opponent", **shape),
                Key(arena, bench.swap_arena, "The arena", **sized(100, theme.TARGET)),
                Key("Keep as a design", self._keep, "To spar with later", **shape),
            )
            self._header.show(self.header("Test bench", *keys, done))
        endings = [won for won in VIEWINGS if bench.is_done and won in bench.trial.won]
        look: Look = "main" if must_watch else "plain"
        watch = [Key(VIEWINGS[won], partial(self._watch, won), look=look, **sized(150)) for won in endings]
        for kept in (self._score, self._remark, self._unfired):
            if kept.parent:
                kept.parent.remove_widget(kept)
        self._results.show(
            key_row(self._score, *watch),
            Box(self._remark, self._unfired, **sized(height=22)),
            *self._gauges,
            Widget(),
            *self._verdict(),
            *(lesson_tip(self._visit, "bench") if len(self._gauges) <= ROOMY_LINES else ()),
        )

    def _verdict(self) -> list[Text]:
        bench = self.bench
        if not bench.verdict:
            return []
        size, tone = (theme.LARGE, "legal") if bench.has_solved else (theme.TITLE, "close")
        return [Text(bench.verdict, size, theme.TONES[tone], bold=True, halign="center", **sized(height=44))]

    def _watch(self, won: bool) -> None:
        self.shell.go.watch(self.bench.watch(won))

    def _pick(self) -> None:
        pick_from(self.shell, "Spar with", self.bench.partners, self.bench.partner)

    def _keep(self) -> None:
        ask_text(self.shell, "The design's name", self._visit.me.bot, self.bench.keep_design)
