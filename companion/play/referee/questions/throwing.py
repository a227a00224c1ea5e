"""Rolling real dice under the camera. Tapping them in, or having the app roll, is always there as well."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from companion.core.asks import Answer, Ask, Roll, ThrownDie
from companion.core.dice import Pool, face_name, faces_of
from companion.play.referee.countdown import Pending
from companion.play.referee.prompts import Choice, DieRow, Prompt
from companion.play.referee.questions.dice_tray import DiceTray, TrayDie
from companion.play.referee.questions.question import WAITING
from companion.play.referee.questions.rolling import Rolling
from companion.play.tracking.table_tracking import TableTracking
from vision.dice.kinds import DieKind
from vision.dice.reader import LEAST_NUMBERED_PX, USUAL_DIE_MM, usual_die_px
from vision.tracking.throws import NUMBERED_WIDTHS, Throw

NO_THROW = Throw()


@dataclass
class Throwing(Rolling):
    """Shows each die as it was read, and asks about any that is in doubt."""

    tracking: TableTracking

    def __post_init__(self) -> None:
        super().__post_init__()
        self._readable = [DieKind(kind) for kind in self.ask.dice.kinds if kind in tuple(DieKind)]
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._tray = DiceTray(self.ask.dice.kinds)
        self._throw = NO_THROW
        # An undo grants no new roll, so then the old one is shown instead.
        self.tracking.watch_for_dice([] if self.match.kept_roll else self._readable)

    def carries_on_with(self, ask: Ask | None) -> bool:
        """Takes up an ask if it is the same roll, asked again after an edit."""
        if not isinstance(ask, Roll) or (ask.key, ask.dice) != (self.ask.key, self.ask.dice):
            return False
        self.ask = ask
        return True

    def close(self) -> None:
        self.tracking.watch_for_dice([])
        self.tracking.hands.throw([], self.luck)

    def _follow_camera(self) -> None:
        throw = (self.tracking.throw if self.tracking.seeing else None) or NO_THROW
        if throw.dice is not self._throw.dice:
            self._tray.follow(throw.dice)
        self._throw = throw

    def pending(self) -> Pending | None:
        self._follow_camera()
        if self._tray.is_empty or self._tray.question or not self._throw.steady:
            return None
        return Pending(self._tray.logged(), self._accept)

    def _accept(self) -> None:
        self._answer_with(self._tray.logged())

    def _answer_with(self, dice: Sequence[ThrownDie]) -> None:
        faces = self.ask.dice.counted([die.face for die in dice])
        self._give(Answer(faces=faces, thrown=tuple(dice)))

    def _correct_kept(self, dice: Sequence[ThrownDie], number: int, face: int) -> None:
        self._answer_with(
            [*dice[:number], dice[number].model_copy(update={"face": face}), *dice[number + 1 :]]
        )

    @property
    def _why_not_read(self) -> str:
        tracking = self.tracking
        if not tracking.seeing:
            return "The camera is off, so dice cannot be read" if tracking.fault else ""
        if not self._readable:
            return f"The camera cannot read a {self.ask.dice.kinds[0]}"
        if self._throw.trouble or not tracking.reading or tracking.hands.simulated:
            return self._throw.trouble
        is_small = NUMBERED_WIDTHS * usual_die_px(tracking.reading.view) < LEAST_NUMBERED_PX
        if is_small and all(kind.is_numbered for kind in self._readable):
            return f"Numerals on a die of {NUMBERED_WIDTHS * USUAL_DIE_MM:.0f} mm are too small to read"
        return ""

    def prompt(self) -> Prompt:
        self._follow_camera()
        prompt = super().prompt()
        kept = self.match.kept_roll
        if kept and kept.thrown:
            rows = [
                DieRow(
                    die.kind,
                    die.face,
                    self._face_keys(n, die.kind, partial(self._correct_kept, kept.thrown, n)),
                )
                for n, die in enumerate(kept.thrown)
            ]
            return replace(prompt, detail="Tap a face to correct it.", keys=(), tray=tuple(rows))
        if not self._tray.is_empty:
            return self._with_tray(prompt)
        if reason := self._why_not_read:
            return replace(prompt, notice=f"{reason}.")
        if kept or self._faces or not self.tracking.seeing:
            return prompt
        main, *others = prompt.choices
        main = replace(main, label="Roll for me")
        if self.tracking.hands.simulated:
            main = self.offer("throw", "Throw", partial(self.tracking.hands.throw, self._readable, self.luck))
        caption = f"Throw {self.ask.dice.name.partition(' for ')[0]} in view, or tap."
        return replace(prompt, choices=(main, *others), keys_caption=caption)

    def _face_keys(self, number: int, kind: str, take: Callable[[int], None]) -> tuple[Choice, ...]:
        return tuple(
            self.offer(f"die:{number}:{face}", face_name(kind, face), partial(take, face))
            for face in faces_of(kind)
        )

    def _row(self, number: int, die: TrayDie) -> DieRow:
        def tap(face: int) -> None:
            die.tapped = face

        def leave_out() -> None:
            die.left_out = True

        keys = self._face_keys(number, die.kind, tap)
        if self._tray.has_too_many(die.kind):
            keys += (self.offer(f"die:{number}:out", "\N{MULTIPLICATION X}", leave_out),)
        close_up = self._throw.dice.index(die.landed) if die.landed else None
        return DieRow(die.kind, die.face, keys, die.doubt, close_up)

    def _with_tray(self, prompt: Prompt) -> Prompt:
        tray = self._tray
        rows = tuple(self._row(number, die) for number, die in enumerate(tray.dice))
        prompt = replace(prompt, keys=(), tray=rows)
        if question := tray.question:
            again = self.offer("throw-again", "Throw them all again", self._start_afresh)
            return replace(
                prompt, headline=question[0], detail=question[1], verdict="close", choices=(again,)
            )
        dice = self.ask.dice
        faces = dice.counted([die.face for die in tray.logged()])
        rolled = dice.spell(faces, sum(faces))
        label = "Confirm" if self._throw.steady else WAITING
        return replace(
            prompt,
            headline=f"Best {max(faces)}"
            if isinstance(dice, Pool) and len(faces) > 4
            else f"Rolled {rolled}",
            detail=f"{prompt.headline}\nTap a face to correct it.".strip(),
            choices=(self.offer("confirm", label, self._accept),),
        )
