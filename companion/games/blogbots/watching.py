"""One sparring bout, turn by turn, with the line of one's own script that ran in each."""

from dataclasses import dataclass

from companion.core.stage import Stage
from companion.games.blogbots.bout import Bout
from companion.games.blogbots.commentary import commentary
from companion.games.blogbots.sheet import stage_of
from companion.games.blogbots.turns import play_turn


@dataclass(frozen=True)
class Frame:
    """A bout after one turn. It tells of the first seat's script, and nothing of the other's."""

    stage: Stage
    said: tuple[str, ...]
    fired: tuple[int, ...]
    """For each line, the times that it has run so far."""
    is_mine: bool = False
    """Whether this was the first seat's turn."""
    line: int | None = None
    """The line that ran in it, from 0."""


def frames_of(bout: Bout, colours: tuple[str, str]) -> list[Frame]:
    """Fights a bout that has not begun. The first frame is its start, and each bot's tag is its seat."""
    mine = bout.seated(0)
    looks = list(enumerate(colours))
    frames = [Frame(stage_of(bout, looks), ("The bots are in place.",), tuple(mine.fired))]
    while not bout.how:
        is_mine = bout.bots[bout.up] is mine
        play_turn(bout)
        line = next((n for n, was in enumerate(frames[-1].fired) if mine.fired[n] > was), None)
        said = tuple(ruling.text for ruling in commentary(bout))
        frames.append(Frame(stage_of(bout, looks), said, tuple(mine.fired), is_mine, line))
    return frames
