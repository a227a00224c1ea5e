"""Playing a bout back: a turn at a press, or at speed."""

from companion.core.asks import Answer, Choose
from companion.play.referee.prompts import PromptKind
from companion.play.referee.referee import Referee

TURN_S = 0.5
READING_S = 0.25
"""How long a turn stays up at speed, and how much longer for each thing that is said."""


class BoutPlayback:
    """Steps a bout on, since no player has anything to decide in one."""

    def __init__(self, referee: Referee, simulated: bool) -> None:
        self._referee = referee
        self._simulated = simulated
        self.playing = False
        self._due_s = 0.0

    def step(self) -> None:
        if isinstance(ask := self._referee.match.ask, Choose):
            self._referee.answer(Answer(option=ask.legal[0].key))
            self._referee.pieces.place_for_players()

    def finish(self) -> None:
        while self._referee.match.ask:
            self.step()

    def undo(self) -> None:
        self.playing = False
        self._referee.undo()
        self._referee.pieces.place_for_players()

    @property
    def placing(self) -> str:
        """Where a real counter must go, if one is not there. It never says left or right."""
        now = self._referee.now
        actors = now.view.stage.actors if now.view.stage and not self._simulated else ()
        for actor in (actor for actor in actors if actor.tag in now.ghosts):
            place = f"in the bay at {actor.space}" if actor.lane else f"on {actor.space}"
            return f"Put {actor.name} {place}, facing the {'high' if actor.facing > 0 else 'low'} numbers"
        return ""

    def tick(self, now_s: float) -> None:
        now = self._referee.now
        self.playing &= now.result is None
        waits_for_a_counter = self.placing and now.prompt.kind is PromptKind.GUIDE
        if self.playing and now_s >= self._due_s and not waits_for_a_counter:
            self.step()
            self._due_s = now_s + TURN_S + READING_S * len(self._referee.now.notes)
