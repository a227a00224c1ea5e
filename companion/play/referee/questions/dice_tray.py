"""The dice of one throw: what the camera read, what the players corrected, and what is still in doubt."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from companion.core.asks import ThrownDie
from companion.core.words import counted
from vision.tracking.throws import Landed

SAME_DIE_MM = 4.0


@dataclass(eq=False)
class TrayDie:
    """One die that was seen, or one that was asked for and was not."""

    kind: str
    landed: Landed | None = None
    tapped: int | None = None
    left_out: bool = False

    @property
    def face(self) -> int | None:
        """None while the players have yet to say."""
        if self.tapped is None and self.landed and self.landed.die.sure:
            return self.landed.die.face
        return self.tapped

    @property
    def doubt(self) -> str:
        if self.face is not None:
            return ""
        return "Not seen" if self.landed is None else "Cocked" if self.landed.die.cocked else "Unsure"

    def logged(self) -> ThrownDie:
        assert self.face is not None
        if self.landed is None:
            return ThrownDie(kind=self.kind, face=self.face)
        die = self.landed.die
        return ThrownDie(kind=self.kind, face=self.face, read=die.face, sure=die.sure, at=self.landed.at_mm)


@dataclass
class DiceTray:
    wanted: Sequence[str]
    """The kind of each die that the roll needs."""
    _seen: list[TrayDie] = field(default_factory=list)
    _unseen: list[TrayDie] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._unseen = [TrayDie(kind) for kind in self.wanted]

    def follow(self, landed: Sequence[Landed]) -> None:
        """Takes the camera's latest dice. One that has not moved keeps what was said of it."""
        before, self._seen = self._seen, []
        for each in landed:
            same = (
                was for was in before if was.landed and math.dist(was.landed.at_mm, each.at_mm) < SAME_DIE_MM
            )
            was = next(same, TrayDie(each.die.kind.value))
            self._seen.append(TrayDie(each.die.kind.value, each, was.tapped, was.left_out))

    @property
    def is_empty(self) -> bool:
        return not self._seen

    @property
    def dice(self) -> list[TrayDie]:
        """Those that count, and then one for each that is missing."""
        seen = [die for die in self._seen if not die.left_out]
        missing = Counter(self.wanted) - Counter(die.kind for die in seen)
        for kind, count in missing.items():
            seen += [die for die in self._unseen if die.kind == kind][:count]
        return seen

    def has_too_many(self, kind: str) -> bool:
        return sum(die.kind == kind for die in self.dice) > self.wanted.count(kind)

    @property
    def question(self) -> tuple[str, str] | None:
        """A headline and advice, unless every die is known."""
        dice = self.dice
        if len(dice) > len(self.wanted):
            return (
                f"{len(dice)} dice, not {len(self.wanted)}",
                "Tap \N{MULTIPLICATION X} by any that was not thrown.",
            )
        if unseen := sum(die.face is None and not die.landed for die in dice):
            rest = "it, or tap its face" if unseen == 1 else "them, or tap their faces"
            return (
                f"{len(dice) - unseen} of {len(dice)} dice",
                f"{counted(unseen, 'die is', 'dice are')} missing. Throw {rest}.",
            )
        if doubtful := [die for die in dice if die.face is None]:
            if any(die.landed and die.landed.die.cocked for die in doubtful):
                return "A die is cocked", "Throw it again, or tap the face that counts."
            return "Which face?", "The camera is not sure. Tap the face that is up."
        return None

    def logged(self) -> tuple[ThrownDie, ...]:
        """The dice in the order that the roll wants them."""
        left = self.dice
        return tuple(left.pop([die.kind for die in left].index(kind)).logged() for kind in self.wanted)
