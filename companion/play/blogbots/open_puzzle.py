"""Puzzles: the ones that there are, and the private workshop in which one is tried."""

import hashlib
import json
from pathlib import Path

from companion.core.scenarios import Scenario
from companion.core.stage import Stage
from companion.core.words import counted
from companion.games.blogbots import BLOGBOTS
from companion.games.blogbots.arena import Arena, Entrant, begin
from companion.games.blogbots.data import HOUSE_RULES, money
from companion.games.blogbots.league import Attempt, League
from companion.games.blogbots.puzzle import read_puzzle
from companion.games.blogbots.sheet import stage_of
from companion.games.blogbots.sparring import BOUTS, Sparring
from companion.games.blogbots.state import FROM_THE_TABLE
from companion.play.blogbots.open_league import OpenLeague, read_league, sparring_colours
from companion.play.userdata.folder import DataFolder
from companion.play.userdata.scenarios import add_scenario, read_scenario, scenarios_for, write_scenario
from companion.store.games import GameStore
from vision.inputs import InputError

OPERATOR = "Challenger"
ADVICE_ONLY = {"hint", "script", "solution"}
"""The keys of a puzzle that can change while its progress stands."""


class OpenPuzzle(OpenLeague):
    """One puzzle's workshop: a league of one, which is stored apart from the players' leagues."""

    holds_puzzles = True

    def __init__(self, store: GameStore, scenario: Scenario) -> None:
        self.scenario = scenario
        self._house = HOUSE_RULES.house(scenario.house)
        brief = {key: value for key, value in scenario.brief.items() if key not in FROM_THE_TABLE}
        self.puzzle = read_puzzle(brief, self._house)
        super().__init__(store)

    def open(self, league_id: int | None) -> None:
        """Takes up the puzzle where it was left. On other terms it begins again, with the latest script."""
        namesakes = [
            (each, read_league(self.store, each)) for each in self.stored if each.name == self.scenario.name
        ]
        for stored, league in namesakes:
            if league.puzzle and league.puzzle.terms == self._terms:
                self._stored = stored
                self.league = league
                return
        self._stored = None
        self.league = self._fresh()
        for _, latest in namesakes[:1]:
            self.league.operators[0].script = latest.operators[0].script[: self.puzzle.lines]

    @property
    def _terms(self) -> str:
        terms = [self.puzzle.model_dump(mode="json", exclude=ADVICE_ONLY), self.scenario.house]
        return hashlib.sha256(json.dumps(terms, sort_keys=True).encode()).hexdigest()[:16]

    def _fresh(self) -> League:
        puzzle = self.puzzle
        attempt = Attempt(limits=puzzle.limits, terms=self._terms)
        league = League(name=self.scenario.name, rules=self.scenario.house, puzzle=attempt)
        me = league.join(OPERATOR)
        me.machine = puzzle.starter
        me.money = puzzle.budget - me.machine.worth
        me.script = puzzle.script
        return league

    @property
    def operator(self) -> str:
        return self.league.operators[0].name

    @property
    def rival(self) -> Entrant:
        return self.puzzle.rival.entrant

    @property
    def rival_parts(self) -> str:
        parts = self.rival.machine.parts
        return ", ".join(
            each.label + (f" at {each.condition}" if each.condition < 100 else "") for each in parts
        )

    @property
    def solved_for(self) -> int | None:
        return self.league.puzzle.solved_for if self.league.puzzle else None

    @property
    def wins_needed(self) -> int:
        return BOUTS * self.puzzle.win_percent // 100

    @property
    def task(self) -> str:
        puzzle = self.puzzle
        arena = "; ".join(puzzle.ground.features) if puzzle.ground else "Each bout draws its arena"
        return (
            f"Win {self.wins_needed} of {BOUTS} bouts, with {money(puzzle.budget)} of "
            f"{'new or worn' if puzzle.worn_parts else 'new'} parts and up to "
            f"{counted(puzzle.lines, 'line')}. {arena}."
        )

    @property
    def summary(self) -> str:
        """A few words for a list."""
        if self.solved_for is None:
            return f"Unsolved, on {money(self.puzzle.budget)}"
        return f"Solved for {money(self.solved_for)}"

    @property
    def record(self) -> str:
        """The cheapest solution so far, set against the puzzle's own."""
        solution = self.puzzle.solution
        if self.solved_for is None:
            return ""
        if solution and solution.worth < self.solved_for:
            return f"{self.summary}. It can be done for {money(solution.worth)}."
        return f"{self.summary}."

    @property
    def stage(self) -> Stage:
        """The start of a bout."""
        bout = begin(
            (self.league.operators[0].entrant, self.rival), self.puzzle.ground or Arena(), self._house, 0
        )
        return stage_of(bout, list(enumerate(sparring_colours(self.league.operators[0]))))

    def is_solved_by(self, trial: Sparring) -> bool:
        passed = trial.bouts == BOUTS and trial.wins >= self.wins_needed
        return passed and not self.puzzle.breach(trial.mine, self._house)

    def judge(self, trial: Sparring) -> str:
        """What a finished trial comes to. The cheapest bot to solve the puzzle is recorded."""
        if breach := self.puzzle.breach(trial.mine, self._house):
            return f"This bot does not count: {breach}."
        if not self.is_solved_by(trial):
            return f"Not solved yet: it takes {self.wins_needed} wins."
        worth = trial.mine.machine.worth
        if self.solved_for is None or worth < self.solved_for:
            self.change(lambda league: setattr(league.puzzle, "solved_for", worth))
        return self.record

    def export(self, path: Path) -> None:
        write_scenario(path, self.scenario)


def _is_puzzle(scenario: Scenario) -> bool:
    return scenario.game == BLOGBOTS.key and "budget" in scenario.brief


def puzzles(store: GameStore, folder: DataFolder) -> tuple[list[OpenPuzzle], list[str]]:
    """The ready-made puzzles, then the players'; and a complaint for each unreadable file."""
    scenarios, complaints = scenarios_for(BLOGBOTS, folder)
    return [OpenPuzzle(store, each) for each in scenarios if _is_puzzle(each)], complaints


def add_puzzle(path: Path, store: GameStore, folder: DataFolder) -> OpenPuzzle:
    if not _is_puzzle(read_scenario(path, folder)):
        raise InputError(f"{path}: it is a scenario, but not a BlogBots puzzle with a budget")
    return OpenPuzzle(store, add_scenario(path, folder))
