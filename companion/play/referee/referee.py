"""A match in play. It turns the open ask, and what the camera sees, into one question for the table."""

import logging
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from companion.core.asks import Answer, Ask, Choose, Lay, Move, Roll, Seen
from companion.core.game import Edit, PutPiece
from companion.core.hexes.asks import Walk
from companion.core.log import By, doer, open_step, placed_notes
from companion.core.match import Match
from companion.core.paper_markers import PaperMarker, ruined_hexes
from companion.core.plane.geometry import Pose
from companion.core.rulings import Refused
from companion.core.views import PieceView, View
from companion.play.referee.fingers import Fingers
from companion.play.referee.ghosts import GhostGuide, place_of
from companion.play.referee.hands_free import HandsFree
from companion.play.referee.marker_jobs import PaperState
from companion.play.referee.moment import Moment, Said
from companion.play.referee.photographer import KeepPhoto, Photographer
from companion.play.referee.piece_positions import PiecePositions
from companion.play.referee.prompts import Choice, Nudge, Prompt, PromptKind
from companion.play.referee.questions.for_ask import question_for
from companion.play.referee.questions.question import Question
from companion.play.referee.questions.steering import Steering
from companion.play.referee.questions.throwing import Throwing
from companion.play.referee.questions.walking import as_move
from companion.play.referee.result_cards import ResultCards
from companion.play.referee.scene import Gesture
from companion.play.referee.secret_asks import Secrets
from companion.play.referee.stand_ins import StandIns
from companion.play.tracking.table_tracking import TableTracking
from companion.play.userdata.settings import Settings

COMPUTER_PAUSE_S, CARD_PAUSE_S = 0.7, 2.5
logger = logging.getLogger(__name__)


class Referee:
    """Runs one match for the table: its questions, its ghosts and its computer players."""

    now: Moment

    def __init__(
        self,
        match: Match[Any],
        tracking: TableTracking,
        luck: Random,
        keep: KeepPhoto,
        stand_ins: StandIns,
        settings: Callable[[], Settings],
    ) -> None:
        self.match = match
        self._tracking = tracking
        self._luck = luck
        self._photographer = Photographer(tracking, keep)
        self.pieces = PiecePositions(tracking, match.view(), stand_ins)
        self._guide = GhostGuide(self.pieces, tracking.hands.simulated)
        self._asked_seat: int | None = None
        self._hands_free = HandsFree(match, tracking, settings)
        self._cards = ResultCards(match.view())
        self._now_s = 0.0
        self._finger_is_down = False
        self.question: Question | None = None
        self.secrets = Secrets(match, luck)
        self._computer_due_s: float | None = None
        self._paper = PaperState()
        self.guiding = True
        """Whether play waits for the real pieces to reach their ghosts."""
        self._changed(went_back=True)

    def answer(self, answer: Answer) -> None:
        self._photographer.before(answer)
        self._give(answer, "player")

    def _give(self, answer: Answer, by: By) -> None:
        ask = self.match.ask
        since = len(self.match.log)
        self.match.answer(answer, by)
        if by == "player" and not self._view.in_flux:
            self._paper = self._paper.after_an_action()
        if isinstance(ask, Roll) and not ask.unseen:
            self._cards.rolled(ask, answer)
        self._changed(answered_at=since)
        self._photographer.after(self.match.log, since, is_table_true=not self.pieces.to_place())

    def edit(self, edit: Edit) -> None:
        was = self.question
        self.match.edit(edit)
        self._changed()
        if isinstance(was, Steering) and isinstance(self.question, Steering):
            self.question.ruler_path.take_over(was.ruler_path)
            self._refresh()

    def undo(self, index: int | None = None) -> None:
        self.match.undo(index)
        self._changed(went_back=True)

    def go_back_to(self, checkpoint: int) -> None:
        self.match.go_back_to(checkpoint)
        self._changed(went_back=True)

    def overrule(self, call: int) -> None:
        self.match.overrule(call)
        self._changed(went_back=True)

    def take(self, choice_id: str) -> None:
        """Does what one of the latest prompt's choices stands for."""
        version = self.now.version
        self._acts[choice_id]()
        if self.now.version == version:
            self._refresh()

    def press(self, button: str) -> None:
        self._refresh()
        prompt = self.now.prompt
        if button.startswith("seat"):
            # A seat's own button is Next for that seat alone, so that nobody can confirm another's move.
            seat = int(button.removeprefix("seat")) - 1
            for_anyone = prompt.kind in (PromptKind.COMPUTER, PromptKind.GUIDE)
            if prompt.seat is not None and prompt.seat != seat and not for_anyone:
                raise Refused(f"It is {self._view.pieces[prompt.seat].name}'s turn.")
            button = "next"
        if button == "undo":
            if not self.stop_countdown():
                self.undo()
        elif prompt.choices and (button == "next" or (button == "roll" and prompt.kind is PromptKind.ROLL)):
            self.take(prompt.choices[0].id)

    def stop_countdown(self) -> bool:
        """Stops a countdown, as Undo does before it takes anything back. False if none was running."""
        was_running = self._hands_free.countdown.left is not None
        self._hands_free.countdown.stop()
        self._refresh()
        return was_running

    def follow_settings(self, old: Settings, new: Settings) -> None:
        """Puts an open roll again, if the players have chosen other ways to roll."""
        self.pieces.early_drives.allowed = new.hands_free
        if isinstance(self.match.ask, Roll) and self.question and old.seat_dice != new.seat_dice:
            self.question.close()
            self.question = self._question_for(self.match.ask)

    def tick(self, now_s: float, watched: bool = True, attended: bool = True) -> None:
        """Catches up with the camera and the clock.

        The computer plays only while the table is `watched`. A countdown must be `attended` as well.
        """
        self._now_s = now_s
        while self._needs_nobody:
            self._play_for_computer()
        self._refresh()
        question = self.question
        if question and self.secrets.is_bluff_over(now_s):
            self.answer(self.match.suggestion(self._luck))
        elif question and not self._question_is_hidden:
            question.tick()
        elif self.now.prompt.kind is PromptKind.COMPUTER and watched:
            self._computer_due_s = self._computer_due_s or now_s + COMPUTER_PAUSE_S
            is_read = not self._cards.card or now_s >= self._cards.changed_s + CARD_PAUSE_S
            if now_s >= self._computer_due_s and is_read:
                self._play_for_computer()
        if question and question is self.question:
            is_clear = watched and attended and not (self._finger_is_down or self.now.nudge)
            self._hands_free.tick(None if self._question_is_hidden else question, now_s, is_clear)

    def _play_for_computer(self) -> None:
        needed_nobody = self._needs_nobody
        self._computer_due_s = None
        self._give(self.match.suggestion(self._luck), "computer")
        if not (self._view.in_flux or needed_nobody):
            self.pieces.place_for_players()

    def lift_finger(self) -> None:
        """For a drag that will never end, as when its phone has dropped off."""
        self._finger_is_down = False

    def touch(self, gesture: Gesture, seat: int | None = None) -> bool:
        """Takes a finger on the table. False if it meant nothing. A seat's own screen carries no rival."""
        self._finger_is_down = not gesture.lifted
        if (
            self.question
            and not self._question_is_hidden
            and self.question.touch(gesture.path, gesture.lifted)
        ):
            self._refresh()
            return True
        moving = self.pieces.moving
        is_real = not (self._tracking.hands.simulated or (moving and self.pieces.by_touch(moving.tag)))
        drag = Fingers(self.now, moving, is_real, self._question_is_hidden).drag_in(gesture)
        if drag is None or (
            seat is not None and drag.held is not None and not self._may_carry(seat, drag.held)
        ):
            return False
        self.pieces.drag(drag.held, drag.path[-1])
        self._refresh()
        return True

    def _may_carry(self, seat: int, tag: int) -> bool:
        moving = self.pieces.moving
        return self._person_at(self._view.piece(tag).seat) in (None, seat) or bool(
            moving and moving.tag == tag
        )

    def _person_at(self, seat: int) -> int | None:
        """The seat, unless a computer plays it. Then anybody may act for it."""
        return None if self.match.setup.seats[seat].computer else seat

    def close(self) -> None:
        if self.question:
            self.question.close()

    def seen_by(self, seat: int | None) -> Moment:
        """The moment as one seat may see it, on a screen of its own. With no seat, as the shared one does."""
        if seat is None:
            return self.now
        if seat not in range(len(self.match.setup.seats)):
            raise Refused(f"This game has no seat {seat}.")
        if seat not in self._seat_views:
            self._seat_views[seat] = self.match.view(seat)
        ask = self.match.ask
        prompt = self.in_public.prompt
        if prompt.kind is PromptKind.WAITING and self.question and ask and ask.seat == seat:
            prompt = prompt if self.secrets.is_bluffing else replace(self.question.prompt(), secret=True)
        return replace(self.now, view=self._seat_views[seat], prompt=prompt)

    @property
    def in_public(self) -> Moment:
        """The moment as the whole room may see it, whatever the shared screen has uncovered."""
        ask = self.match.ask
        if ask and ask.secret and self.now.prompt.kind is not PromptKind.GUIDE:
            return replace(self.now, prompt=self.secrets.waiting)
        return self.now

    def _changed(self, went_back: bool = False, answered_at: int | None = None) -> None:
        """Starts afresh on the ask that is open now."""
        match = self.match
        self.secrets.begin(went_back)
        ask = None if self._computers_turn else match.ask
        logger.debug("Entry %d asks: %s", len(match.log), match.ask and match.ask.title)
        self._view = match.view()
        self._paper = self._paper.updated(self._paper_markers(), self._view)
        if answered_at is None:
            self._cards.clear(self._view)
        else:
            self._cards.follow(self._view, match.log[answered_at:], self._now_s)
        self._hands_free.begin(went_back)
        self._finger_is_down = False
        self._seat_views: dict[int, View] = {}
        self._acts: dict[str, Callable[[], None]] = {}
        self._computer_due_s = None
        if went_back:
            self._photographer.forget()
        was = self.question
        # An edit, such as accepting a counter that a die has knocked, leaves the dice where they lie.
        is_edit = answered_at is None and not went_back
        keeps_dice = is_edit and isinstance(was, Throwing) and was.carries_on_with(ask)
        if not keeps_dice:
            self.close()
        lifted = ask.tag if isinstance(ask, Lay) and ask.steerable else None
        moving = as_move(ask) if isinstance(ask, Walk) else ask if isinstance(ask, Move) else None
        self.pieces.early_drives.allowed = self._hands_free.is_on
        self.pieces.early_drives.dice_are_flying = False
        self.pieces.update(self._view, moving, lifted, went_back)
        asked_seat = match.ask.seat if match.ask else None
        if went_back or asked_seat != self._asked_seat:
            self.pieces.loose.leave_all()
        self._asked_seat = asked_seat
        for piece in self._view.pieces:
            self.pieces.is_driven_early(piece.tag)  # Notes those that are, before any dice are thrown.
        self.pieces.early_drives.dice_are_flying = isinstance(ask, Roll)
        self.question = was if keeps_dice else self._question_for(ask) if ask else None
        # Until its step ends, a measured piece is ahead of where the rules have it.
        self._mid_move = any(entry.answer.seen or entry.answer.hexes for _, entry in open_step(match.log)[2])
        self._notes = tuple(Said.at(*placed) for placed in placed_notes(match.log))
        self._last_action = match.last_action
        seats = {piece.tag: piece.seat for piece in self._view.tagged}
        self._last_doer = doer(match.log[self._last_action[0]], seats) if self._last_action else None
        self._refresh()

    def _paper_markers(self) -> tuple[PaperMarker, ...]:
        began = self.match.setup.table.board
        now = self._view.table.board
        ruins = ruined_hexes(began, now, self.match.game.ruins) if began and now else ()
        return (*ruins, *self._view.paper_markers)

    def _question_for(self, ask: Ask) -> Question:
        offer = partial(self._offer, actor=self._person_at(ask.seat))
        way = self._hands_free.dice_way(ask.seat)
        return question_for(self.match, self.answer, offer, self.pieces, self._tracking, self._luck, way)

    def _offer(
        self, choice_id: str, label: str, act: Callable[[], None], detail: str = "", actor: int | None = None
    ) -> Choice:
        self._acts[choice_id] = act
        return Choice(choice_id, label, detail, actor)

    @property
    def _computers_turn(self) -> bool:
        ask = self.match.ask
        for_people = isinstance(ask, Choose) and (ask.close or ask.umpire_decides)
        return self._needs_nobody or bool(
            ask and self.match.setup.seats[ask.seat].computer and not for_people
        )

    @property
    def _needs_nobody(self) -> bool:
        """Whether the open ask is a draw that nobody sees, or an offer that no card fits."""
        return (isinstance(self.match.ask, Roll) and self.match.ask.unseen) or self.secrets.needs_no_pause

    @property
    def _question_is_hidden(self) -> bool:
        """Whether a ghost or a cover stands in front of the open question."""
        return self.now.prompt.kind in (PromptKind.GUIDE, PromptKind.COVER, PromptKind.WAITING)

    def _refresh(self) -> None:
        pieces = self.pieces
        pieces.loose.watch()
        idle = self.match.ask is None or self._mid_move or not self.guiding
        astray = [] if idle else pieces.to_place()
        nudged = [] if idle or self._view.in_flux else pieces.nudged()
        if astray and not self._view.in_flux:
            offer = partial(self._offer, actor=self._person_at(astray[0].seat))
            prompt = self._guide.prompt(astray, self._view.table, offer)
        else:
            self._guide.rest()
            prompt = self._prompt()
        misplaced = [*astray[:1], *(piece for piece, _ in nudged)]
        ghosts = {piece.tag: piece.pose for piece in misplaced if piece.pose}
        seen = {piece.tag: pieces.seen(piece.tag) for piece in self._view.tagged if not piece.off_table}
        poses = {tag: found.pose if found else self._view.piece(tag).pose for tag, found in seen.items()}
        moving = pieces.moving
        if moving and not astray and (ghost := _ghost_of(moving, seen[moving.tag], prompt)):
            ghosts[moving.tag] = ghost
        nudged = [each for each in nudged if not (self.question and self.question.is_moving(each[0].tag))]
        self.now = Moment(
            version=len(self.match.log),
            view=self._view,
            prompt=prompt,
            poses={tag: pose for tag, pose in poses.items() if pose},
            hidden=frozenset(tag for tag, found in seen.items() if not found and tag != pieces.lifted),
            ghosts=ghosts,
            by_touch=pieces.can_be_touched(moving.tag) if moving else not self._tracking.sees_real_table,
            notes=self._notes,
            nudge=self._nudge(*nudged[0], prompt.seat) if nudged else None,
            paper=self._paper,
            card=self._cards.card,
            undo=self._last_action[1] if self._last_action else None,
            undo_seat=self._last_doer,
            result=self.match.result,
        )

    def _nudge(self, piece: PieceView, where: Seen, acting_seat: int | None) -> Nudge:
        fault = "has left its place" if piece.seat == acting_seat else "was moved out of turn"
        put = partial(self.edit, PutPiece(tag=piece.tag, seen=where))
        accept = self._offer("accept-nudge", "Accept", put, actor=self._person_at(piece.seat))
        place = place_of(piece, piece.pose or where.pose, self._view.table.board)
        return Nudge(f"{piece.name} {fault}. Put it on {place}, or accept a free move.", accept)

    def _prompt(self) -> Prompt:
        ask = self.match.ask
        if ask is None:
            return Prompt(kind=PromptKind.OVER, title="Game over")
        if self.question is None:
            hurry = self._offer("go-on", "Go on", self._play_for_computer)
            return Prompt(
                kind=PromptKind.COMPUTER,
                title=self.secrets.waiting.title if ask.secret else ask.title,
                seat=self.secrets.waiting.seat,
                detail="Computer's turn.",
                choices=(hurry,),
            )
        cover = self.secrets.cover(self._view.pieces[ask.seat].name, partial(self._offer, actor=ask.seat))
        return cover or self._hands_free.prompt_of(self.question, self.undo)


def _ghost_of(moving: Move, seen: Seen | None, prompt: Prompt) -> Pose | None:
    """Where to show that the moving piece should go, if it is hidden or may not stay where it is."""
    if moving.motion == "hex":
        return prompt.ghost
    if seen is None:
        return moving.start
    return moving.check(seen).pose if prompt.verdict in ("illegal", None) else None
