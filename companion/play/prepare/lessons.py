"""Starting a guided first game, and finding its tip of the moment."""

from companion.core.ground import RaceTrack
from companion.core.lessons import GUIDED, is_guided
from companion.core.table import Course
from companion.play.prepare.lobby import Lobby
from companion.play.referee.referee import Referee

PROMPT_FIRST = ("guide", "computer", "close", "overrule")
"""These stand in front of the open ask, or change what it is about."""


def start_lesson(lobby: Lobby, with_a_friend: bool) -> None:
    lesson = lobby.game.lesson
    assert lesson
    for place, (seat, design) in enumerate(zip(lobby.seats, lesson.designs, strict=True)):
        lobby.change(seat.tag, design=design, marker=None, computer=bool(place) and not with_a_friend)
    lobby.options |= GUIDED
    lobby.one_off = lobby.game.house.figures() | lesson.house
    ground = lobby.game.ground
    course = ground.courses[0] if isinstance(ground, RaceTrack) else None
    lobby.start(course.stretched(course.area, lobby.table.area) if course else Course())


def tip_for(referee: Referee) -> str:
    match, kind = referee.match, referee.now.prompt.kind
    if not (match.game.lesson and match.ask and is_guided(match.setup.options)):
        return ""
    tips = match.game.lesson.tips
    asked = kind if kind in PROMPT_FIRST else match.ask.key.split()[0]
    return tips.get(asked) or tips["other"]
