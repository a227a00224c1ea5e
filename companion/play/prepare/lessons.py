"""Starting a guided first game."""

from companion.core.ground import RaceTrack
from companion.core.lessons import GUIDED
from companion.core.table import Course
from companion.play.prepare.lobby import Lobby


def start_lesson(lobby: Lobby, with_a_friend: bool) -> None:
    lesson = lobby.game.lesson
    assert lesson
    for place, (seat, design) in enumerate(zip(lobby.seats, lesson.designs, strict=True)):
        computer = place > 0 and not with_a_friend
        lobby.change(seat.tag, design=design, marker=None, computer=computer)
    lobby.options |= GUIDED
    lobby.one_off = lobby.game.house.figures() | lesson.house
    ground = lobby.game.ground
    course = ground.courses[0] if isinstance(ground, RaceTrack) else None
    lobby.start(course.stretched(course.area, lobby.table.area) if course else Course())
