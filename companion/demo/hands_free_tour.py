"""A tour with thrown dice and moves that confirm themselves. It touches the screen only when it must."""

import math
from copy import copy
from typing import Any

from companion.core.asks import Answer, Move, Roll
from companion.core.dice import face_name, faces_of
from companion.core.hexes.asks import Walk
from companion.core.match import Match
from companion.core.plane.geometry import Pose
from companion.demo.tour import Tour
from companion.play.referee.prompts import PromptKind
from companion.play.referee.referee import Referee
from companion.ui.screens.play import PlayScreen
from vision.dice.kinds import DieKind

NOTICING_FRAMES = 6
"""How long a player waits to see whether a countdown starts."""
ROOM_MM = 55.0
LOOK_AHEAD = 12


class HandsFreeTour(Tour):
    """Makes the same choices as the computer player, with a person's hands."""

    @property
    def _referee(self) -> Referee:
        assert self._station.referee
        return self._station.referee

    def answer(self, screen: PlayScreen) -> None:
        referee = self._referee
        version = referee.now.version
        self._driver.frames(2)
        if referee.now.card:
            self._shot(f"card-{referee.now.card.event}")
        ask = referee.match.ask
        if referee.now.version != version or ask is None:
            return
        is_asked = referee.now.prompt.kind is not PromptKind.GUIDE
        if is_asked and isinstance(ask, Move) and self._moves_its_own_way(ask):
            self._confirm()
        elif is_asked and isinstance(ask, Walk) and self._lets_it_lapse(ask):
            self._shot("lapse")
        elif is_asked and self._wants_the_skipped_question():
            self._driver.tap(next(each.label for each in referee.now.prompt.choices if each.id == "instead"))
        else:
            super().answer(screen)
            return
        self._driver.until(lambda: referee.now.version != version, f"an answer to {ask.title!r}")

    def _lets_it_lapse(self, ask: Walk) -> bool:
        is_counting = self._referee.now.prompt.countdown is not None
        return is_counting and self._referee.match.suggestion(copy(self._luck)).option == ask.lapses_to

    def _wants_the_skipped_question(self) -> bool:
        match = self._referee.match
        if not (match.last_action and any(each.id == "instead" for each in self._referee.now.prompt.choices)):
            return False
        index = match.last_action[0]
        taken = match.log[index]
        assert taken.kind == "answer"
        return Match(match.game, list(match.log[:index])).suggestion(self._luck).option != taken.answer.option

    def _moves_its_own_way(self, ask: Move) -> bool:
        """Turns and drives in one go where there is room, and then leaves the piece where it is."""
        pieces = self._referee.pieces
        if ask.motion == "ahead":
            seen = pieces.seen(ask.tag)
            return bool(seen and pieces.is_driven_early(ask.tag) and ask.check(seen).verdict == "legal")
        end = self._end_of_next_drive(ask) if ask.motion == "turn" and not pieces.by_touch(ask.tag) else None
        others = [pose for tag, pose in self._sim.poses.items() if tag != pieces.counter(ask.tag)]
        if end is None or any(math.dist(end.at, pose[:2]) < ROOM_MM for pose in others):
            return False
        self._carry(ask.tag, end)
        self._shot("turn-and-drive")
        return True

    def _end_of_next_drive(self, turn: Move) -> Pose | None:
        """Where the computer would drive the piece to, if nothing but turns and drives come between."""
        real = self._referee.match
        match: Match[Any] = Match(real.game, real.log)
        for _ in range(LOOK_AHEAD):
            ask = match.ask
            if not isinstance(ask, Move):
                break
            answer = match.suggestion(self._luck)
            if (ask.tag, ask.motion) == (turn.tag, "ahead") and answer.seen:
                is_drive = (
                    math.dist(answer.seen.pose.at, turn.start.at) > 12 and ask.start.at == turn.start.at
                )
                return ask.check(answer.seen).pose if is_drive else None
            match.answer(answer, "computer")
        return None

    def _confirm(self) -> None:
        referee = self._referee
        version = referee.now.version
        for _ in range(NOTICING_FRAMES):
            self._driver.frames()
            if referee.now.version != version:
                return
            if referee.now.prompt.countdown is not None:
                self._shot("countdown")
                return
        self._driver.press("next")

    def _roll(self, screen: PlayScreen) -> None:
        referee = self._referee
        ask = referee.match.ask
        assert isinstance(ask, Roll)
        self._shot("throw")
        if referee.now.prompt.notice:
            self._tap_in(ask)
            return
        version = referee.now.version
        self._station.tracking.hands.throw([DieKind(kind) for kind in ask.dice.kinds], self._luck)
        for _ in range(3 * NOTICING_FRAMES):
            self._driver.frames(0 if referee.now.prompt.tray else 1)
        if not referee.now.prompt.tray:
            self._tap_in(ask)
            return
        self._shot("dice")
        self._driver.until(lambda: self._has_counted(version), "the dice to count")

    def _has_counted(self, version: int) -> bool:
        """Answers a doubt whenever it arises, since a second look may raise one."""
        if self._referee.now.version == version and self._referee.now.prompt.verdict == "close":
            self._shot("dice-in-doubt")
            self._settle_a_doubt()
        return self._referee.now.version != version

    def _tap_in(self, ask: Roll) -> None:
        """Throws dice that the camera does not read, and taps what they show."""
        faces = ask.dice.counted([self._luck.choice(faces_of(kind)) for kind in ask.dice.kinds])
        offered = {key.id for key in self._referee.now.prompt.keys}
        for number in faces if "erase" in offered else [Answer(faces=faces).rolled or 0]:
            self._driver.tap(ask.dice.spell((number,), number))

    def _settle_a_doubt(self) -> None:
        """Taps the true face of a die that the camera is unsure of, or leaves out a thing that is no die."""
        rows = self._referee.now.prompt.tray
        throw = self._station.tracking.throw
        assert throw
        unseen = list(self._sim.dice)
        truths = {}
        for number, row in enumerate(rows):
            at = throw.dice[row.close_up].at_mm if row.close_up is not None else None
            near = (die for die in unseen if at is None or math.dist(at, (die.x_mm, die.y_mm)) < die.width_mm)
            if die := next((die for die in near if die.kind == row.kind), None):
                unseen.remove(die)
                truths[number] = die.face
        number, row = next((n, row) for n, row in enumerate(rows) if row.doubt or n not in truths)
        label = face_name(row.kind, truths[number]) if number in truths else row.keys[-1].label
        wanted = next(key.id for key in row.keys if key.label == label)
        self._driver.frames()
        self._driver.tap(next(w for w in self._driver.widgets() if getattr(w, "choice_id", None) == wanted))
