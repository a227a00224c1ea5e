"""Editing an Operator's script, and trying it out."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from companion.core.rulings import Refused
from companion.games.blogbots import grammar
from companion.games.blogbots.advice import warnings
from companion.games.blogbots.arena import HOUSE_BOTS, Arena, Entrant
from companion.games.blogbots.building import TACTICS, stock_script
from companion.games.blogbots.data import SPECS
from companion.games.blogbots.script import MOST_LINES, read_script, sift
from companion.games.blogbots.sparring import Sparring
from companion.play.blogbots.workshop_visit import WorkshopVisit
from companion.play.menu_item import MenuItem
from companion.store.typed_files import faults_in, read_text, refuse_newer
from companion.store.writing import write_whole
from vision.inputs import InputError

VERSION = 1
HEADING = f"# BotScript, version {VERSION}"
DECORATION = re.compile(r'^[ \t]*[-\u2013\u2022]|["\u201c\u201d\u200b\ufeff]', re.MULTILINE)
"""What a script picks up in a blog post or a word processor: bullets, quotes and unseen spaces."""
HINTS = {
    "opponent": "Any other bot",
    "rival": "An Operator's bot",
    "house": "The house bot",
    "empty": "No bot there",
    "self": "Your own status",
    "round": "One go each",
    "move": "Step by step",
    "bypass": "Jump over bots",
    "evade": "Be driven through",
    "block": "Stop any jump",
    "use": "Fire a system",
    "and": "A second test",
    "on": "Pick a target",
    "first": "The nearest",
}


def load_script(path: Path) -> list[str]:
    text = DECORATION.sub("", read_text(path, "script"))
    if heading := re.match(r"\s*#\s*botscript\W*version\s*([0-9]+)", text, re.IGNORECASE):
        refuse_newer(path, heading[1], VERSION)
    with faults_in(path):
        lines = read_script(text)
    if not lines:
        raise InputError(f"{path}: it has no lines of script")
    return lines


class ScriptEditor:
    """Changes one Operator's script, a line at a time. Lines are numbered from 0."""

    def __init__(self, visit: WorkshopVisit) -> None:
        self.visit = visit
        self.most_lines = visit.puzzle.puzzle.lines if visit.puzzle else MOST_LINES

    @property
    def lines(self) -> list[str]:
        return list(self.visit.me.script)

    @property
    def warnings(self) -> list[str]:
        return warnings(self.lines, self.visit.me.machine)

    def write(self, lines: Sequence[str]) -> None:
        self.visit.do(lambda shop: shop.write_script("\n".join(lines)))

    def words(self, number: int) -> list[str]:
        """A line's words, without its star. Past the last line, the first word of a new one."""
        text = self.lines[number : number + 1]
        return [word for word in grammar.words_of(text[0]) if word != grammar.STAR] if text else ["if"]

    def put(self, number: int, words: Sequence[str]) -> None:
        lines = self.lines
        if number < len(lines) and lines[number].startswith(grammar.STAR):
            words = [grammar.STAR, *words]
        lines[number : number + 1] = [" ".join(words)]
        self.write(lines)

    def move(self, number: int, to: int) -> None:
        lines = self.lines
        lines.insert(to, lines.pop(number))
        self.write(lines)

    def delete(self, number: int) -> None:
        self.write([line for place, line in enumerate(self.lines) if place != number])

    def star(self, number: int) -> None:
        """Moves the star to this line, or takes it off."""
        plain = [line.removeprefix("* ") for line in self.lines]
        self.write(
            [f"* {line}" if n == number and line == self.lines[n] else line for n, line in enumerate(plain)]
        )

    def chips(self, words: Sequence[str]) -> tuple[list[tuple[str, str]], bool, bool]:
        """The words that may come next, with hints; whether a number may; and whether the line is whole."""
        allowed = grammar.following(words)
        machine = self.visit.me.machine
        chips = [(word, HINTS.get(word, "")) for word in allowed if word not in (grammar.NUMBER, grammar.END)]
        if words[-1] == "use":
            chips = [(word, "Fitted" if machine.system(word) else "") for word, _ in chips if SPECS[word].use]
            chips.sort(key=lambda chip: not chip[1])
        if self.visit.open_league.league.house.retired == "off":
            chips = [chip for chip in chips if not (chip[0] in SPECS and SPECS[chip[0]].retired)]
        if "turn" in allowed:
            turn_hint = "Face about" if "use" in allowed else "One bot's go"
            chips = [(word, hint or turn_hint) for word, hint in chips]
        return chips, grammar.NUMBER in allowed, grammar.END in allowed

    @staticmethod
    def faults(text: str) -> list[str]:
        """What is wrong with a typed script. Each fault starts with its line's number, from 1."""
        return sift(DECORATION.sub("", text))[1]

    def write_typed(self, text: str) -> None:
        self.write([DECORATION.sub("", text)])

    @staticmethod
    def is_whole(words: Sequence[str]) -> bool:
        return not sift(" ".join(words))[1]

    @staticmethod
    def number(typed: float) -> str:
        if not (typed.is_integer() and 1 <= typed <= grammar.MOST_NUMBER):
            raise Refused(f"It must be a whole number from 1 to {grammar.MOST_NUMBER}")
        return str(int(typed))

    @property
    def stock(self) -> list[MenuItem]:
        machine = self.visit.me.machine
        return [
            MenuItem(str(name), partial(self.write, stock_script(machine, str(name))), note)
            for name, note in TACTICS.items()
        ]

    def export(self, path: Path) -> None:
        write_whole(path, "\n".join([HEADING, *self.lines, ""]).encode())

    @property
    def partners(self) -> list[tuple[Entrant, str]]:
        """The bots to spar with, and whose each is. No rival's bot or script is among them."""
        if self.visit.puzzle:
            return [(self.visit.puzzle.rival, "The puzzle's")]
        return [
            *((bot, "House bot") for bot in HOUSE_BOTS.values()),
            *((design, "Your design") for design in self.visit.me.designs),
            *((design, "From the roster") for design in self.visit.public_designs),
        ]

    def spar(self, partner: int, plain: bool) -> Sparring:
        puzzle = self.visit.puzzle
        arena = puzzle.puzzle.ground if puzzle else Arena() if plain else None
        house = self.visit.open_league.league.house
        return Sparring(self.visit.me.entrant, self.partners[partner][0], house, arena)
