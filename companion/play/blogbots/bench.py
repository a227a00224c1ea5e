"""The test bench, for the panel and for phones: a trial of many bouts, and one of them to step through."""

from collections.abc import Sequence
from functools import partial

from companion.core.rulings import Refused
from companion.core.words import counted
from companion.games.blogbots.sparring import BOUTS
from companion.games.blogbots.watching import Frame, frames_of
from companion.play.blogbots.open_league import sparring_colours
from companion.play.blogbots.script_editor import ScriptEditor
from companion.play.menu_item import MenuItem

VIEWINGS = {False: "Watch a loss", True: "Watch a win"}
"""By whether the bout was won. A loss comes first, since it teaches more."""


def unfired(fired: Sequence[int]) -> str:
    """How many lines never fired, given the times that each did."""
    if not fired:
        return "It has no script"
    if all(fired):
        return "Every line fired"
    return f"{fired.count(0)} of {counted(len(fired), 'line')} never fired"


class WatchedBout:
    """One bout of a trial, and the turn of it that is shown. The others that ended alike can follow it."""

    def __init__(self, bench: "Bench", won: bool) -> None:
        self._trial = bench.trial
        self._colours = sparring_colours(bench.script.visit.me)
        self._numbers = [number for number, each in enumerate(self._trial.won) if each == won]
        self.lines = self._trial.mine.script
        lesson = bench.script.visit.lesson
        self.tip = lesson.tip("watch") if lesson else ""
        self._open(0)

    def _open(self, place: int) -> None:
        self.place = place
        self._frames = frames_of(self._trial.bout(self._numbers[place]), self._colours)
        self.turn = 0

    def another(self) -> None:
        self._open((self.place + 1) % len(self._numbers))

    @property
    def last_turn(self) -> int:
        return len(self._frames) - 1

    def go_to(self, turn: int) -> None:
        self.turn = max(0, min(turn, self.last_turn))

    @property
    def frame(self) -> Frame:
        return self._frames[self.turn]

    @property
    def title(self) -> str:
        return f"Turn {self.turn} of {self.last_turn}"

    @property
    def unfired(self) -> str:
        """In the whole of this bout."""
        return unfired(self._frames[-1].fired)

    @property
    def counts(self) -> list[str]:
        """For each line, the times that it has fired so far, unless it never will in this bout."""
        ends = self._frames[-1].fired
        return [str(now) if end else "never" for now, end in zip(self.frame.fired, ends, strict=True)]

    @property
    def lives(self) -> list[tuple[str, int]]:
        """For one's own bot and then its rival, the name and the worse of the engine and the chassis."""
        rivals = sorted(self.frame.stage.actors, key=lambda actor: actor.tag)[:2]
        return [(actor.name, min(value for _, value in actor.gauges[:2])) for actor in rivals]

    @property
    def lit_line(self) -> str:
        return "" if self.frame.line is None else self.lines[self.frame.line]

    @property
    def cause(self) -> str:
        """What the script did in this turn."""
        frame = self.frame
        if frame.line is not None:
            return f"Line {frame.line + 1} fires"
        return "No line fires" if frame.is_mine else "Not your turn" if self.turn else "The start"


class Bench:
    """A script's trial against one partner. In a puzzle, the partner and arena are the puzzle's."""

    def __init__(self, script: ScriptEditor) -> None:
        self.script = script
        self.puzzle = script.visit.puzzle
        self.start(0, plain=False)

    def start(self, partner: int, plain: bool) -> None:
        self.partner = min(partner, len(self.script.partners) - 1)
        self.plain = plain
        self.trial = self.script.spar(self.partner, plain)
        self.verdict = ""
        """What a puzzle makes of the finished trial."""

    def swap_arena(self) -> None:
        self.start(self.partner, not self.plain)

    @property
    def partners(self) -> list[MenuItem]:
        return [
            MenuItem(bot.name, partial(self.start, place, self.plain), whose)
            for place, (bot, whose) in enumerate(self.script.partners)
        ]

    def keep_design(self, typed: str) -> None:
        self.script.visit.do(lambda shop: shop.keep_design(typed))
        partners = [bot for bot, _ in self.script.partners]
        self.partner = partners.index(self.trial.partner) if self.trial.partner in partners else 0

    @property
    def is_done(self) -> bool:
        return self.trial.bouts == BOUTS

    @property
    def has_solved(self) -> bool:
        return bool(self.verdict and self.puzzle and self.puzzle.is_solved_by(self.trial))

    def run(self, count: int) -> None:
        self.trial.run(count)
        if self.is_done and self.puzzle:
            self.verdict = self.puzzle.judge(self.trial)

    @property
    def remark(self) -> str:
        trial = self.trial
        return f"{trial.turns / trial.bouts:.0f} turns a bout. It ended out of bounds in {trial.drove_out}."

    @property
    def unfired(self) -> str:
        """In any bout so far."""
        return unfired(self.trial.fired)

    def watch(self, won: bool) -> WatchedBout:
        """The first bout of the trial that ended so."""
        if won not in self.trial.won:
            raise Refused(f"It has {'won' if won else 'lost'} no bout{'' if self.is_done else ' so far'}.")
        if lesson := self.script.visit.lesson:
            lesson.has_watched = True
        return WatchedBout(self, won)
