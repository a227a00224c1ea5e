"""Hex games on a table that the app takes for a real one."""

from companion.core.hexes.boards import Board, Grid
from companion.core.log import Checkpoint, Started
from companion.core.table import STANDARD_AREA, Table
from companion.play.userdata.folder import DataFolder
from companion.play.userdata.settings import Settings
from tests import mecha_games as mecha
from tests.stations import kitchen_table, station_over
from vision.sim.room import QUIET_ROOM

RED, BLUE, RED_FIGURE, BLUE_FIGURE = 108, 110, 200, 202
RED_TARGET, BLUE_TARGET, GREEN_TARGET, TOKEN = 228, 229, 230, 236
COLOURS = ("#f0554b", "#4f9cf7")
SETTLING_FRAMES = 7


def mapped(rows=("." * 24,) * 14):
    bare = Table(area=STANDARD_AREA)
    return bare.with_board(Board(rows=rows, grid=Grid.centred(rows, bare.centre, 40)))


def scientists_turn(*bots):
    """The log of a game of Mecha Bots, with the kit's models, in which A's scientist is to act."""
    state = mecha.position(*bots)
    state.table = mapped(state.board.rows)
    for bot, tag, figure, colour in zip(
        state.bots, (RED, BLUE), (RED_FIGURE, BLUE_FIGURE), COLOURS, strict=True
    ):
        bot.tag, bot.scientist.tag, bot.colour = tag, figure, colour
    start, checkpoint = mecha.playing(state, "scientists").log[:2]
    assert isinstance(checkpoint, Checkpoint)
    return [Started(setup=start.setup.model_copy(update={"table": state.table})), checkpoint]


class HexTable:
    """A saved game, opened with every real piece in its place."""

    def __init__(self, drive, data, monkeypatch, log, hands_free=False):
        data.mkdir(exist_ok=True)
        DataFolder(data).save_settings(Settings(hands_free=hands_free, dice="tapped", countdown_s=1))
        self.table = kitchen_table(room=QUIET_ROOM)
        station = station_over(self.table, data, monkeypatch)
        station.store.create(log[0].setup.game, "A v B", list(log))
        self.driver = drive(station)
        self.driver.tap("Continue")
        self.referee = station.referee
        self.grid = self.referee.now.view.table.board.grid
        for piece in self.referee.now.view.tagged:
            if piece.pose and not (piece.virtual or piece.role):
                self.table.put(piece.tag, piece.pose)
        self.driver.frames(SETTLING_FRAMES)

    @property
    def prompt(self):
        return self.referee.now.prompt

    @property
    def state(self):
        return self.referee.match.state

    def put(self, tag, cell, facing=0, off_mm=0):
        self.table.put(tag, self.grid.pose(cell, facing).moved(off_mm))
        self.driver.frames(SETTLING_FRAMES)
        return self.prompt

    def confirm(self, hands_free):
        """Waits for the countdown, or else checks that there is none and presses Next."""
        version = self.referee.now.version
        assert (self.prompt.countdown is not None) == hands_free
        if not hands_free:
            self.driver.press("next")
        self.driver.until(lambda: self.referee.now.version != version, "an answer")
        self.driver.frames(2)
