"""What to say aloud as a game goes on. It uses only what every player may know."""

import re
from dataclasses import dataclass

from companion.core.asks import Roll
from companion.core.log import Edited, Undone, notes_since
from companion.core.rulings import Event
from companion.play.referee.prompts import Prompt, PromptKind
from companion.play.referee.referee import Referee
from companion.play.userdata.settings import Speech

MOST_WORDS = 16
"""A longer ruling is left to the screen."""
MOST_RULINGS = 5
FOR_THE_EAR = (
    (r"\N{MINUS SIGN}(?=\d)", "minus "),
    (r"\+(?=\d)", "plus "),
    (r"(?<=\d)\.0\b", ""),
    (r"(?<![\d.])1 in\b(?! \w)", "1 inch"),
    (r"(?<=\d) in\b(?= and\b| as\b|(?! \w))", " inches"),
    (r"(?<=\d) mm\b", " millimetres"),
    (r"°", " degrees"),
    (r"\b(HP|GP|DR|CPU|TKO)\b", lambda found: " ".join(found[1])),
    (r"\b([A-Z]{1,2})(\d+)\b", r"\1 \2"),
    (r"[:;]", ","),
    (r"\s+", " "),
)


@dataclass(frozen=True)
class Announcement:
    results: tuple[tuple[Event | None, str], ...] = ()
    """What has just happened: for each ruling, its event and its words. Either may be missing."""
    question: str = ""
    """What is wanted now, which is worth saying only until it has been answered."""
    takes_back: bool = False
    """Whatever has yet to be said is no longer true."""


def for_the_ear(text: str) -> str:
    for pattern, spoken in FOR_THE_EAR:
        text = re.sub(pattern, spoken, text)
    return text.strip()


class Announcer:
    """Follows one referee. It starts from the open question, and never retells a resumed game."""

    def __init__(self, referee: Referee) -> None:
        self.referee = referee
        self._version = referee.now.version
        self._asked: object = None
        self._seat: int | None = None

    def news(self, speech: Speech) -> Announcement | None:
        """What there is to say since the last call. None if nothing has changed."""
        now = self.referee.now
        prompt = now.prompt
        asked = (now.version, prompt.kind is PromptKind.GUIDE and prompt.title, self._doubt(prompt))
        if asked == self._asked:
            return None
        self._asked = asked
        log, since, self._version = self.referee.match.log, self._version, now.version
        takes_back = any(isinstance(entry, Undone | Edited) for entry in log[since:])
        results = []
        for _, note in [] if takes_back else notes_since(log, since):
            ruling = note.ruling
            is_short = len(ruling.text.split()) <= MOST_WORDS
            is_wanted = is_short and (speech is Speech.FULL or ruling.event)
            if words := ruling.spoken or (ruling.text if is_wanted else ""):
                results.append((ruling.event, for_the_ear(words)))
            elif ruling.event:
                results.append((ruling.event, ""))
        results = results[-MOST_RULINGS:]
        if now.result and since != now.version:
            results.append((Event.FINISH, for_the_ear(f"{now.result.text}!")))
        if speech is Speech.OFF:
            return Announcement(tuple((event, "") for event, _ in results if event), "", takes_back)
        return Announcement(tuple(results), for_the_ear(self._question(prompt, speech)), takes_back)

    @staticmethod
    def _doubt(prompt: Prompt) -> str:
        return prompt.headline if prompt.tray and prompt.verdict == "close" else ""

    def _question(self, prompt: Prompt, speech: Speech) -> str:
        ask = self.referee.match.ask
        now = self.referee.now
        if ask is None or ask.secret or now.view.stage:
            return ""
        if doubt := self._doubt(prompt):
            return doubt if doubt.endswith("?") else f"{doubt}."
        if prompt.kind is PromptKind.GUIDE:
            return f"{prompt.title}." if speech is Speech.FULL else ""
        is_new_turn = ask.seat != self._seat
        self._seat = ask.seat
        if prompt.kind is PromptKind.CLOSE:
            return f"Too close to call. {ask.title}"
        if isinstance(ask, Roll) and not ask.unseen and prompt.kind is PromptKind.ROLL:
            return f"{ask.title}. {_roll_needed(ask)}"
        if speech is Speech.FULL and prompt.kind is not PromptKind.COMPUTER:
            return f"{ask.title}."
        return f"{now.view.pieces[ask.seat].name}'s turn." if is_new_turn else ""


def _roll_needed(ask: Roll) -> str:
    if ask.needs is None:
        return ""
    needs = ask.dice.spell((ask.needs,), ask.needs)
    if ask.or_lower:
        return f"It needs {needs} or less."
    return f"Stay under {needs}." if ask.hope == "low" else f"It needs {needs}."
