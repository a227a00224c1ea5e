"""The one presenter behind every front end. It makes each seat's scene, and takes back ids and gestures."""

from dataclasses import replace

from companion.core.asks import Seen
from companion.core.designs import Figure
from companion.core.game import PutPiece, SetField
from companion.core.ground import terrains_of
from companion.core.lessons import is_guided
from companion.core.log import doer, notes_since, placed_notes
from companion.core.plane.geometry import Pose
from companion.core.words import sentence
from companion.play.referee.board_watch import BoardWatch
from companion.play.referee.bout_playback import BoutPlayback
from companion.play.referee.drawing_plan import plan_of
from companion.play.referee.framing import framing_of
from companion.play.referee.modes import Explaining, Measuring, Mode, MovingMarker, Overruling
from companion.play.referee.moment import Moment, Said
from companion.play.referee.prompts import Choice, Prompt, PromptKind
from companion.play.referee.referee import Referee
from companion.play.referee.scene import (
    NO_SEAT,
    SHARED_SCREEN,
    Gesture,
    Reason,
    Scene,
    Tool,
    may_act,
    move_marker_id,
)
from companion.play.referee.sheet_edits import offers_edit
from companion.play.referee.tape import TapeEnd, read_tape
from companion.play.tracking.bases import spare_base_warning
from companion.play.tracking.table_tracking import TableTracking

DRAG_HINTS = {
    PromptKind.TURN: "Touch where it should face.",
    PromptKind.AHEAD: "Touch where it should stop.",
    PromptKind.FREE: "Touch where it should fly, or its target.",
    PromptKind.RULER: "Drag from a hinge to bend it.",
    PromptKind.PLACE: "Drag it, then touch where it should face.",
}
TIPS_BY_PROMPT = (PromptKind.GUIDE, PromptKind.COMPUTER, PromptKind.CLOSE, PromptKind.OVERRULE)
"""These stand in front of the open ask, or change what it is about, so they have tips of their own."""
ACTIONS_EXPLAINED = 4
MOST_REASONS = 12
MOST_REASONS_IN_A_BOUT = 40


class Presenter:
    """Presents one match. Each seat has its own mode, which ends when the game moves on."""

    def __init__(self, referee: Referee, tracking: TableTracking, board: BoardWatch) -> None:
        self._referee = referee
        self._board = board
        self._tracking = tracking
        self._terrains = terrains_of(referee.match.game.ground)
        self._modes: dict[int | None, tuple[int, Mode | None]] = {}
        """By seat, the version at which its mode began, and the mode."""
        self.playback = BoutPlayback(referee, tracking.hands.simulated)

    @property
    def version(self) -> int:
        return self._referee.now.version

    def mode(self, seat: int | None) -> Mode | None:
        version, mode = self._modes.get(seat, (0, None))
        return mode if version == self._referee.now.version else None

    @property
    def is_attended(self) -> bool:
        """Whether the shared screen and the acting seat have the open question, and not the tape or Why."""
        return not (self.mode(SHARED_SCREEN) or self.mode(self._referee.now.prompt.seat))

    @property
    def pieces_on_screen(self) -> frozenset[int]:
        """The tags of the pieces that no real counter stands for."""
        tags = (piece.tag for piece in self._referee.now.view.tagged)
        return frozenset(filter(self._referee.pieces.by_touch, tags))

    def let_go(self, seat: int) -> None:
        """Ends whatever a seat's phone was in the middle of, so that it holds nothing up."""
        self._modes.pop(seat, None)
        if seat == self._referee.now.prompt.seat:
            self._referee.lift_finger()

    def _enter(self, seat: int | None, mode: Mode | None) -> None:
        self._modes[seat] = self._referee.now.version, mode

    def scene_for(self, seat: int | None, since: int | None = None) -> Scene:
        """What a seat is shown. Its rulings are those since a version, or else those of the last action."""
        return self._scene(seat, self._referee.seen_by(seat), self.mode(seat), since)

    def scene_for_room(self) -> Scene:
        """What a screen that everybody can see is shown. It offers nothing."""
        now = self._referee.in_public
        return replace(self._scene(NO_SEAT, now, None, None), tools=()).without_others_choices()

    def _scene(self, seat: int | None, now: Moment, mode: Mode | None, since: int | None) -> Scene:
        prompt = self._prompt(now, mode)
        explanation = mode.explanation if isinstance(mode, Explaining) else None
        status, warning = self._camera_status()
        warning = warning if self._tracking.fault else self._board.warning() or warning
        rulings = now.notes
        if since is not None:
            rulings = tuple(Said.at(*placed) for placed in notes_since(self._referee.match.log, since))
        shown = replace(now, prompt=prompt)
        return Scene(
            seat=seat,
            version=now.version,
            view=now.view,
            prompt=prompt,
            hint=DRAG_HINTS.get(prompt.kind, "") if now.by_touch else "",
            tip=self._tip(now.prompt.kind),
            marker_advice=now.paper.advice,
            plan=plan_of(shown, self._terrains, explanation.reason.shapes if explanation else None),
            framing=framing_of(shown, explanation.reason.shapes if explanation else ()),
            rulings=rulings,
            card=now.card,
            nudge=now.nudge,
            explanation=explanation,
            tools=(*_tools(now), *self._bout_tools(now)),
            camera_status=status,
            camera_warning=warning,
            result=now.result,
        )

    def _bout_tools(self, now: Moment) -> tuple[Choice, ...]:
        if now.result or not now.view.stage:
            return ()
        return (
            Choice(Tool.NEXT_TURN, "Next turn"),
            Choice(Tool.AT_SPEED, "Pause" if self.playback.playing else "Play at speed"),
            Choice(Tool.TO_THE_END, "Skip to the end"),
        )

    def _prompt(self, now: Moment, mode: Mode | None) -> Prompt:
        leave = Choice(Tool.BACK, "Leave it")
        match mode:
            case Measuring(ends):
                return replace(
                    read_tape(now.view.table, ends, self._terrains), choices=(Choice(Tool.BACK, "Done"),)
                )
            case MovingMarker(marker):
                title = f"Move {marker.name}"
                return Prompt(
                    kind=PromptKind.TAPE, title=title, detail="Tap where it goes.", choices=(leave,)
                )
            case Overruling():
                return Prompt(
                    kind=PromptKind.OVERRULE,
                    title="Overrule the umpire",
                    choices=(leave, *now.prompt.overrules),
                    shapes=now.prompt.shapes,
                )
        return now.prompt

    def _tip(self, kind: PromptKind) -> str:
        match = self._referee.match
        if kind is PromptKind.WAITING or not (
            match.game.lesson and match.ask and is_guided(match.setup.options)
        ):
            return ""
        tips = match.game.lesson.tips
        return tips.get(kind if kind in TIPS_BY_PROMPT else match.ask.key.split()[0]) or tips["other"]

    def _camera_status(self) -> tuple[str, str]:
        """A word or two on the camera, and any warning about it."""
        tracking = self._tracking
        if tracking.fault:
            return "No camera", sentence(tracking.fault)
        if not tracking.seeing:
            return "Touch only", ""
        warnings = []
        if (reading := tracking.reading) and reading.settled:
            pieces = self._referee.now.view.tagged if self._terrains else ()
            spares = (spare_base_warning(tracking.kit, reading, piece.tag) for piece in pieces)
            warnings = [*filter(None, spares), *reading.table_warnings]
        status = "Simulated table" if tracking.hands.simulated else "Camera on"
        return status, sentence(warnings[0]) if warnings else ""

    def choose(self, seat: int | None, version: int, choice_id: str) -> bool:
        """Takes a choice. It does nothing, and returns False, unless the seat is offered that choice now."""
        scene = self.scene_for(seat)
        if version != scene.version or not scene.offers(choice_id):
            return False
        mode = self.mode(seat)
        markers = {move_marker_id(marker.tag): marker for marker in scene.view.tagged}
        match choice_id:
            case Tool.BACK:
                self._enter(seat, None)
            case Tool.TAPE:
                self._enter(seat, None if isinstance(mode, Measuring) else Measuring())
                if self._tracking.tracker:
                    self._tracking.tracker.look_again()
            case Tool.UNDO:
                self._referee.undo()
            case Tool.NEXT_TURN:
                self.playback.step()
            case Tool.AT_SPEED:
                self.playback.playing = not self.playback.playing
            case Tool.TO_THE_END:
                self.playback.finish()
            case Tool.WHY_QUESTION | Tool.WHY_RULINGS:
                self._enter(seat, self._explaining(seat, from_question=choice_id == Tool.WHY_QUESTION))
            case Tool.EARLIER | Tool.LATER if isinstance(mode, Explaining):
                self._enter(seat, mode.turned(choice_id))
            case Tool.OVERRULE if isinstance(mode, Explaining):
                if (said := mode.reason.said) and said.call is not None:
                    self._referee.overrule(said.call)
                else:
                    self._enter(seat, Overruling())
            case _ if choice_id in markers:
                self._enter(seat, MovingMarker(markers[choice_id]))
            case _:
                self._referee.take(choice_id)
        return True

    def set_field(self, seat: int, version: int, tag: int, field: str, value: Figure) -> bool:
        """Changes one of a seat's own sheets. False, and nothing is changed, unless the sheet offers that."""
        now = self._referee.seen_by(seat)
        own = (piece for piece in now.view.tagged if (piece.tag, piece.seat) == (tag, seat))
        if version != now.version or not any(offers_edit(piece.sheet, field, value) for piece in own):
            return False
        self._referee.edit(SetField(tag=tag, field=field, value=value))
        return True

    def _may_overrule(self, seat: int | None, call: int | None) -> bool:
        """A seat may reopen only a finding that was made in its own part of the game."""
        return call is not None and may_act(seat, doer(self._referee.match.log[call], {}))

    def _explaining(self, seat: int | None, from_question: bool) -> Explaining:
        """The latest rulings and then the open question. It opens at that, or at the last action's first."""
        now = self._referee.seen_by(seat)
        most = MOST_REASONS_IN_A_BOUT if now.view.stage else MOST_REASONS
        notes = placed_notes(self._referee.match.log, ACTIONS_EXPLAINED, most, throws=True)
        said = (Said.at(*placed) for placed in notes)
        reasons = [
            Reason(each.ruling.why, each.ruling.shapes, each, self._may_overrule(seat, each.call))
            for each in said
        ]
        first = max(len(reasons) - len(now.notes), 0)
        if (prompt := now.prompt).why:
            can_overrule = any(may_act(seat, choice.actor) for choice in prompt.overrules)
            reasons.append(Reason(prompt.why, (*prompt.guides, *prompt.shapes), None, can_overrule))
        last = len(reasons) - 1
        return Explaining(tuple(reasons), last if from_question else min(first, last))

    def touch(self, seat: int | None, version: int, gesture: Gesture) -> bool:
        """Takes a finger on the table. False if it meant nothing, which leaves it free to open a sheet."""
        now = self._referee.seen_by(seat)
        if not gesture.path:
            return False
        if version != now.version or (gesture.held is not None and gesture.held not in now.poses):
            return True  # The game moved on while the finger was down.
        match self.mode(seat):
            case Measuring() as measuring:
                if gesture.lifted:
                    self._enter(seat, measuring.with_end(self._tape_end(now, gesture)))
                return True
            case MovingMarker(marker):
                if gesture.lifted:
                    self._referee.edit(PutPiece(tag=marker.tag, seen=Seen(pose=Pose(*gesture.path[-1], 0))))
                return True
        if now.prompt.kind is PromptKind.WAITING:
            return False
        actor = now.prompt.choices[0].actor if now.prompt.choices else now.prompt.seat
        return may_act(seat, actor) and self._referee.touch(gesture, seat)

    def _tape_end(self, now: Moment, gesture: Gesture) -> TapeEnd:
        if gesture.held is None or not gesture.tap:
            return TapeEnd(gesture.path[-1])
        piece = now.view.piece(gesture.held)
        seen = self._referee.pieces.seen(piece.tag)
        return TapeEnd(now.poses[piece.tag].at, piece.name, piece.radius_mm, seen.error_mm if seen else 0)

    def press(self, button: str) -> None:
        """Takes one of the panel's buttons. In a mode, they go back to the question and answer nothing."""
        mode = self.mode(SHARED_SCREEN)
        if button == "measure":
            self.choose(SHARED_SCREEN, self._referee.now.version, Tool.TAPE)
        elif mode is None:
            self._referee.press(button)
        elif button == "undo" or (button != "roll" and not isinstance(mode, Overruling)):
            self._enter(SHARED_SCREEN, None)


def _tools(now: Moment) -> tuple[Choice, ...]:
    markers = (piece for piece in now.view.tagged if piece.role)
    undoer = NO_SEAT if now.undo_seat is None else now.undo_seat
    return (
        Choice(Tool.TAPE, "Tape"),
        Choice(Tool.UNDO, "Undo", now.undo or "", undoer, enabled=bool(now.undo)),
        Choice(Tool.WHY_QUESTION, "Why?", enabled=bool(now.prompt.why)),
        Choice(Tool.WHY_RULINGS, "Why?", enabled=bool(now.notes or now.prompt.why)),
        *(Choice(move_marker_id(marker.tag), "Move it", marker.name, marker.seat) for marker in markers),
    )
