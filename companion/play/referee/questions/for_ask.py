"""Which kind of question puts each kind of ask."""

from collections.abc import Callable
from random import Random
from typing import Any

from companion.core.asks import Answer, Choose, Lay, Move, Roll, Scatter
from companion.core.game import RulerSize
from companion.core.hexes.asks import ChooseOrPut, LayCards, PickHex, Walk
from companion.core.match import Match
from companion.play.referee.piece_positions import PiecePositions
from companion.play.referee.questions.choosing import Choosing
from companion.play.referee.questions.hexes import LayingCards, PickingHex
from companion.play.referee.questions.moving import Moving
from companion.play.referee.questions.putting_down import WithShortcuts
from companion.play.referee.questions.question import Offer, Question
from companion.play.referee.questions.rolling import AppRolling, Rolling
from companion.play.referee.questions.scattering import Scattering
from companion.play.referee.questions.steering import Steering
from companion.play.referee.questions.throwing import Throwing
from companion.play.referee.questions.walking import Walking
from companion.play.referee.ruler_path import RulerPath
from companion.play.tracking.table_tracking import TableTracking
from companion.play.userdata.settings import DiceWay


def question_for(
    match: Match[Any],
    answer: Callable[[Answer], None],
    offer: Offer,
    pieces: PiecePositions,
    tracking: TableTracking,
    luck: Random,
    dice_way: DiceWay,
) -> Question:
    """The question for the ask that a match has open."""
    shared = (match, answer, offer)
    ask = match.ask
    match ask:
        case Move():
            return Moving(*shared, ask, pieces)
        case Walk():
            return WithShortcuts(*shared, ask, Walking(*shared, ask, pieces), pieces, tracking)
        case ChooseOrPut():
            return WithShortcuts(*shared, ask, Choosing(*shared, ask), pieces, tracking)
        case PickHex():
            return PickingHex(*shared, ask, pieces, tracking)
        case LayCards():
            return LayingCards(*shared, ask, tracking)
        case Lay():
            path = RulerPath(ask, match.setup.ruler or RulerSize(), tracking, pieces.askew_deg(ask.tag))
            return Steering(*shared, path, tracking)
        case Roll() if dice_way is DiceWay.THROWN:
            return Throwing(*shared, ask, luck, tracking)
        case Roll():
            return (AppRolling if dice_way is DiceWay.APP else Rolling)(*shared, ask, luck)
        case Scatter():
            return Scattering(*shared, ask)
    assert isinstance(ask, Choose)
    return Choosing(*shared, ask)
