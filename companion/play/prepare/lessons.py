"""Starting a guided first game."""

from companion.core.hexes.boards import Board
from companion.core.lessons import GUIDED
from companion.play.prepare.lobby import Lobby


def start_lesson(lobby: Lobby, with_a_friend: bool, board: Board | None = None) -> None:
    """`board` is the lesson's map, if it has been lined up with a real mat."""
    lesson = lobby.game.lesson
    assert lesson
    lobby.choose_scenario(lesson.scenario)
    for place, seat in enumerate(lobby.seats):
        marker = seat.marker if lesson.markers else None
        lobby.change(seat.tag, marker=marker, computer=place > 0 and not with_a_friend, player="")
    lobby.options |= GUIDED
    table = lobby.laid_table
    lobby.start(board or table.board or table)
