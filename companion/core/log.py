"""A game's log: its kinds of entry, and ways to read it. It only grows; an undo is an entry too."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter
from pydantic_core import from_json, to_json

from companion.core.asks import Answer, Fortune
from companion.core.dice import face_name
from companion.core.game import Edit, Game, PutPiece, SavedState, SetField, Setup, State
from companion.core.rulings import Record, Refused, Ruling, Why, arc

By = Literal["player", "computer", "umpire"]
EDIT = Why(title="An edit", rule="Players may change a sheet or the table at any moment. Undo takes it back.")
THROWN = Why(
    title="Thrown dice",
    rule="The camera reads the dice that have newly come to rest. A tap corrects a face. "
    "To correct one afterwards, Undo: the roll is kept, and its faces are offered again.",
)
DIE_RING_MM = 17.0


class KeptRoll(Record):
    """A roll that was undone, and that its seat gets again."""

    seat: int
    answer: Answer
    dice: str
    until_round: int


class Started(Record):
    """The first entry of every log."""

    kind: Literal["start"] = "start"
    setup: Setup


class Checkpoint(Record):
    """The game's whole state between two steps."""

    kind: Literal["checkpoint"] = "checkpoint"
    state: SavedState
    """The state as it was saved, perhaps by another release. Use `read` to get it in today's shape."""
    version: int = Field(default=1, ge=1)
    """The game's `state_version` when it was saved. Checkpoints that store none are of version 1."""

    @classmethod
    def of(cls, game: Game[State], state: State) -> "Checkpoint":
        return cls(state=state.model_dump(mode="json"), version=game.state_version)

    def read(self, game: Game[State]) -> State:
        """A new state object, upgraded to the game's version."""
        return game.state_type.model_validate(self.upgraded(game))

    def require_known_version(self, game: Game[Any]) -> None:
        if self.version > game.state_version:
            raise Refused(f"This game of {game.title} was saved by a newer Table Umpire; please upgrade.")

    def upgraded(self, game: Game[Any]) -> SavedState:
        """The saved state in the game's version. Raises Refused if it is newer, or an upgrade fails on it."""
        self.require_known_version(game)
        if self.version == game.state_version:
            return self.state
        # Checkpoints share their unchanged parts, so the upgrades are given a copy to alter.
        saved: SavedState = from_json(to_json(self.state))
        try:
            for upgrade in game.upgrades[self.version - 1 :]:
                saved = upgrade(saved)
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
            raise Refused(f"This game of {game.title} has a state that cannot be upgraded.") from error
        return saved


class Answered(Record):
    """An answer to one ask, and who gave it."""

    kind: Literal["answer"] = "answer"
    key: str
    seat: int
    title: str
    answer: Answer
    by: By
    dice: str = ""
    """The name of the dice, if the ask was a roll."""
    fortune: Fortune | None = None
    replayed: bool = False
    """Given earlier, and carried over when an edit reran its step."""
    kept: tuple[KeptRoll, ...] = ()
    navigation: bool = False
    """The answer only opened a menu or left one."""

    @property
    def throw(self) -> Ruling | None:
        """What the camera made of the dice and what was corrected, if they were thrown under it."""
        dice = self.answer.thrown
        if not dice or self.replayed:
            return None
        faces = []
        for die in dice:
            face = face_name(die.kind, die.face)
            if die.read is None:
                face += " (tapped in)"
            elif die.read != die.face:
                face += f" (corrected from {face_name(die.kind, die.read)})"
            faces.append(face)
        rings = (arc(die.at, DIE_RING_MM, 0, 360, "legal" if die.sure else "close") for die in dice if die.at)
        return Ruling(text=f"Thrown: {', '.join(faces)}.", why=THROWN, shapes=tuple(rings))


class Noted(Record):
    """A ruling that the umpire announced."""

    kind: Literal["note"] = "note"
    ruling: Ruling
    call: int | None = None
    """The index of the umpire's answer that this rests on, which players may overrule."""
    overruled: bool = False


class Edited(Record):
    """A rerun of the open step. It goes back to that step's checkpoint, and a changed one follows it."""

    kind: Literal["edit"] = "edit"
    after: int
    edit: Edit | None
    """None when the step was rerun after an undo to its start, or because a new release's rules differ."""
    text: str
    kept: tuple[KeptRoll, ...] = ()


class Undone(Record):
    """An undo. The entries between the one at `after` and this one no longer stand."""

    kind: Literal["undo"] = "undo"
    after: int
    kept: tuple[KeptRoll, ...] = ()


Entry = Annotated[Started | Checkpoint | Answered | Noted | Edited | Undone, Field(discriminator="kind")]
ENTRY: TypeAdapter[Entry] = TypeAdapter(Entry)


def standing(log: Sequence[Entry], past_edits: bool = False) -> Iterator[tuple[int, Entry]]:
    """The entries that have not been undone, newest first, with their indices.

    With `past_edits`, it also has those that would stand again if each edit were undone.
    """
    index = len(log) - 1
    while index >= 0:
        entry = log[index]
        yield index, entry
        if isinstance(entry, Edited | Undone) and not (past_edits and is_action(entry)):
            index = entry.after
        else:
            index -= 1


def open_step(log: Sequence[Entry]) -> tuple[int, Checkpoint, list[tuple[int, Answered]]]:
    """The last checkpoint, and the answers given since, oldest first."""
    answers: list[tuple[int, Answered]] = []
    for index, entry in standing(log):
        if isinstance(entry, Checkpoint):
            return index, entry, answers[::-1]
        if isinstance(entry, Answered):
            answers.append((index, entry))
    raise ValueError("the log has no checkpoint")


def standing_since(log: Sequence[Entry], first: int) -> list[tuple[int, Entry]]:
    """The entries from an index onward that have not been undone, oldest first, with their indices."""
    return list(takewhile(lambda placed: placed[0] >= first, standing(log)))[::-1]


def is_action(entry: Entry) -> bool:
    """Whether an entry records something that a person did. One Undo goes back to the latest such entry."""
    if isinstance(entry, Answered):
        return entry.by == "player" and not entry.replayed and not entry.navigation
    return isinstance(entry, Edited) and entry.edit is not None


@dataclass(frozen=True)
class Deed:
    """An action that stands, as Undo describes it."""

    index: int
    title: str
    outcome: str
    """The first thing that the umpire said about the action."""


def deeds(log: Sequence[Entry]) -> Iterator[Deed]:
    """The actions that can be undone, newest first."""
    outcome = ""
    for index, entry in standing(log, past_edits=True):
        if isinstance(entry, Noted):
            outcome = entry.ruling.text
        elif isinstance(entry, Edited) and is_action(entry):
            yield Deed(index, entry.text, "")
            outcome = ""
        elif isinstance(entry, Answered) and is_action(entry):
            yield Deed(index, entry.title, outcome)
            outcome = ""
        elif isinstance(entry, Answered) and entry.by == "computer":
            outcome = ""


def doer(entry: Entry, seats: Mapping[int, int]) -> int | None:
    """The seat that gave an answer, or whose piece was edited. `seats` has each piece's seat by its tag."""
    if isinstance(entry, Edited) and isinstance(entry.edit, SetField | PutPiece):
        return seats.get(entry.edit.tag)
    return entry.seat if isinstance(entry, Answered) else None


def placed_notes(
    log: Sequence[Entry], actions: int = 1, most: int = 12, throws: bool = False
) -> list[tuple[int, Noted]]:
    """What was said or edited over the players' last few actions, oldest first, with the indices."""
    notes: list[tuple[int, Noted]] = []
    for index, entry in standing(log):
        if note := _as_note(entry):
            notes.append((index, note))
        elif throws and isinstance(entry, Answered) and entry.throw:
            notes.append((index, Noted(ruling=entry.throw)))
        if is_action(entry):
            actions -= 1
        if len(notes) == most or (actions <= 0 and notes):
            break
    return notes[::-1]


def notes_since(log: Sequence[Entry], first: int) -> list[tuple[int, Noted]]:
    """Everything said or edited from an index onward that still stands, oldest first, with the indices."""
    notes = ((index, _as_note(entry)) for index, entry in standing_since(log, first))
    return [(index, note) for index, note in notes if note]


def _as_note(entry: Entry) -> Noted | None:
    """The note to show for an entry, if it is a ruling or an edit."""
    if isinstance(entry, Edited) and entry.edit:
        return Noted(ruling=Ruling(text=f"{entry.text}.", why=EDIT))
    return entry if isinstance(entry, Noted) else None


def blind_undo(log: Sequence[Entry]) -> Undone:
    """The entry that takes back the last action, worked out without running any rules."""
    for index, entry in standing(log):
        if is_action(entry):
            return Undone(after=index - 1)
    raise Refused("There is nothing to undo.")
