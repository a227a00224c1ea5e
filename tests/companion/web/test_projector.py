"""The projector, on the simulated table. `tests.measure_projector` measures it over whole games."""

import cv2
import numpy as np
import pytest

from companion.core.plane.geometry import Pose
from companion.play.projector.projector import NO_CAMERA, NOT_FOUND
from companion.play.referee.prompts import PromptKind
from tests.companion.web.browsers import TV
from tests.duels import position
from tests.projectors import TableWatch, line_up, worst_miss_mm

pytestmark = pytest.mark.slow
POSES = Pose(300, 300, 0), Pose(440, 300, 180)
WALL = ((600.0, 100.0), (700.0, 100.0), (700.0, 200.0), (600.0, 200.0))


@pytest.fixture
def room(open_room):
    return open_room("sim")


def start_duel(room, phase):
    log = position(phase, *POSES, obstacles=[WALL], base_mm=40, area=room.station.tracking.area)
    room.station.resume(room.station.store.create("bots", "A v B", log))
    room.station.referee.pieces.place_for_players()
    room.frames(15)
    return room.station.tracking.hands.table


def light_at(table, *points_mm):
    return table.beam.on_table(np.array([points_mm], np.float32))[0].tolist()


def test_it_lines_up_in_play_then_draws_within_2_mm_and_disturbs_nothing(room):
    table = start_duel(room, "battle")
    watch = TableWatch(room.station)
    version = len(room.match.log)

    def frames():
        room.frames()
        watch.note()

    assert line_up(room.station, frames) < 30
    assert worst_miss_mm(room.station) < 2
    for _ in range(30):
        frames()
    on_wall, on_shot, *on_tags = light_at(table, (650, 100), (370, 300), *(pose.at for pose in POSES))
    assert min(on_wall, on_shot) > 5 * max(on_tags)
    assert (watch.counts["lost"], watch.counts["false_moves"], len(room.match.log)) == (0, 0, version)
    assert room.station.referee.now.nudge is None


def test_it_holds_still_under_a_hand_and_is_dark_for_dice_and_between_games(room):
    room.station.settings.change(dice="thrown")
    table = start_duel(room, "battle")
    projector, presenter = room.station.projector, room.station.presenter
    line_up(room.station, room.frames)
    room.frames(10)
    drawn = projector.picture
    for x_mm in range(250, 330, 10):
        table.reach(x_mm, 300)
        room.frames()
        assert projector.picture is drawn is not None
    table.remove("hand")
    room.frames(10)
    presenter.press("next")
    room.frames(2)
    assert (room.station.referee.now.prompt.kind, table.beam) == (PromptKind.ROLL, None)
    presenter.press("undo")
    room.until(lambda: table.beam)
    room.station.open_game.leave()
    room.frames()
    assert table.beam is None


def test_a_projector_that_lights_nothing_gives_the_camera_back_and_says_so(room, monkeypatch):
    table = start_duel(room, "move")
    monkeypatch.setattr(table, "project", lambda _: None)
    monkeypatch.setattr("companion.play.projector.lining_up.GIVE_UP_S", 4)
    line_up(room.station, room.frames)
    assert room.station.projector.trouble == NOT_FOUND
    table.put(20, (340, 300, 0))
    room.until(lambda: (seen := room.station.tracking.piece(20)) and abs(seen.x_mm - 340) < 1)


def test_with_no_camera_it_says_what_it_needs(open_room):
    room = open_room()
    room.station.projector.connect((1280, 720))
    room.frames()
    assert room.station.projector.trouble == NO_CAMERA


def test_the_page_shows_the_picture_pixel_for_pixel(room, screen):
    start_duel(room, "battle")
    page = screen(room, f"{room.sharing.table_url}projector", TV)
    room.until(lambda: room.station.projector.canvas and room.station.projector.picture is not None)

    def is_shown():
        room.frames(5)
        shown = cv2.imdecode(np.frombuffer(page.page.screenshot(), np.uint8), cv2.IMREAD_COLOR)
        return np.array_equal(shown, room.station.projector.picture)

    room.until(is_shown)
    page.look("projector")
    page.page.close()
    room.until(lambda: not room.station.projector.is_connected)
