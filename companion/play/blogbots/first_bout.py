"""The guided first game: buy a part, write a line, spar, mend the script and fight."""

from collections.abc import Sequence
from enum import StrEnum, auto

from companion.core.game import Setup
from companion.core.lessons import GUIDED
from companion.core.table import Table
from companion.games.blogbots import BLOGBOTS
from companion.games.blogbots.grammar import words_of
from companion.games.blogbots.league import League
from companion.games.blogbots.script import line_of
from companion.games.blogbots.sparring import Sparring
from companion.games.blogbots.state import Brief
from companion.play.blogbots.open_league import seats_for
from companion.play.blogbots.open_puzzle import OpenPuzzle
from companion.play.tracking.arena_strip import find_strip
from companion.play.tracking.table_tracking import TableTracking
from companion.store.games import GameStore

WEAPON = "Axe"
LINE = words_of(f"if opponent 3 ahead then use {WEAPON}")
BOT = "Rookie"
TRIAL_BOUTS = 4


class Step(StrEnum):
    """What the learner should do next."""

    BUY = auto()
    LIGHTEN = auto()
    WRITE = auto()
    SPAR = auto()
    MEND = auto()
    FIGHT = auto()


class FirstBout(OpenPuzzle):
    """The lesson's workshop, which is never stored. Its step follows from the bot, so any order will do."""

    def __init__(self, store: GameStore) -> None:
        assert BLOGBOTS.lesson
        self.lesson = BLOGBOTS.lesson
        self.has_watched = False
        self.game_id: int | None = None
        self._changes = 0
        super().__init__(store, self.lesson.scenario)

    def open(self, league_id: int | None) -> None:
        self._stored = None
        self.league = self._fresh()
        self.league.operators[0].bot = BOT

    def replace(self, league: League) -> None:
        self.league = league
        self._changes += 1

    @property
    def revision(self) -> int:
        return self._changes + self.has_watched

    def judge(self, trial: Sparring) -> str:
        return ""

    @property
    def step(self) -> Step:
        me = self.league.operators[0].entrant
        swings = [number for number, line in enumerate(me.script) if line_of(line).system == WEAPON]
        if not me.machine.has(WEAPON):
            return Step.BUY
        if me.machine.load(self._house) > me.machine.power:
            return Step.LIGHTEN
        if not swings:
            return Step.WRITE
        if not self.has_watched:
            return Step.SPAR
        fired = Sparring(me, self.rival, self._house, self.puzzle.ground).run(TRIAL_BOUTS).fired
        return Step.FIGHT if any(fired[number] for number in swings) else Step.MEND

    def tip(self, screen: str) -> str:
        step = self.step
        return self.lesson.tips.get(f"{step}_{screen}") or self.lesson.tips[step]

    def word_after(self, words: Sequence[str]) -> str:
        """The next word of the line that the lesson asks for, while these words are its start."""
        is_on_course = tuple(words) == LINE[: len(words)] != LINE
        return LINE[len(words)] if is_on_course and self.step is Step.WRITE else ""

    @property
    def is_over(self) -> bool:
        return any(game.id == self.game_id and game.result for game in self.store.games())

    def setup(self, tracking: TableTracking, seed: int) -> Setup:
        """The bout, which is saved as any other but counts in no standings."""
        me = self.league.operators[0].model_copy(update={"guest": True})
        rival = me.model_copy(update={"bot": self.rival.name, "colour": me.colour + 1})
        entrants = (me.entrant, self.rival)
        brief = Brief(seed=seed, strip=find_strip(tracking), entrants=entrants, arena=self.puzzle.ground)
        return Setup(
            game=BLOGBOTS.key,
            seats=seats_for((me, rival), tracking),
            table=Table(area=tracking.area),
            options=GUIDED,
            brief=brief.model_dump(mode="json"),
        )
