"""The questions that rules put. Touch, buttons, the camera and computer players all answer these."""

from companion.core.asks.base import Answer, Ask, AskExtras, Asking, Seen, Step, ThrownDie
from companion.core.asks.choosing import Choose, ChooseExtras, Option, call, choose
from companion.core.asks.moving import Check, Laid, Lay, Move, Moved, Scatter, lay, measure
from companion.core.asks.rolling import UNSEEN_DRAW, Fortune, Roll, Rolled, draw, ranked, roll

__all__ = [
    "UNSEEN_DRAW", "Answer", "Ask", "AskExtras", "Asking", "Check", "Choose", "ChooseExtras", "Fortune",
    "Laid", "Lay", "Move", "Moved", "Option", "Roll", "Rolled", "Scatter", "Seen", "Step", "ThrownDie",
    "call", "choose", "draw", "lay", "measure", "ranked", "roll",
]  # fmt: skip
