"""History, replays, photos, far undo and the turned view."""

import math
from random import Random

import pytest

from companion.core.game import SetField
from companion.core.log import deeds
from companion.core.plane.geometry import Pose
from companion.core.rulings import Refused
from companion.demo.simulate import play_out, random_setup
from companion.games import GAMES
from companion.play.station import Station
from companion.play.userdata import exchange
from companion.play.userdata.folder import DataFolder
from tests.companion.ui.helpers import BACK, resumed, texts, touch
from tests.leagues import announce, league_of

pytestmark = pytest.mark.slow

FORWARD, NAME = "\N{BLACK RIGHT-POINTING TRIANGLE}", "[color=f00]<b>Zoë"


def taps(driver, *labels):
    for label in labels:
        driver.tap(label)


def saved(data, key, title=NAME):
    station, match = (
        Station(DataFolder(data), "none", Random(0), threaded=False),
        play_out(GAMES[key], Random(3)),
    )
    return station, station.store.create(key, title, match.log, match.result.text)


def scrub(driver, share):
    bar = driver.shell.screen.scrubber
    driver.drag([bar.center, (bar.x + share * bar.width, bar.center_y)])


@pytest.mark.parametrize("game", GAMES)
def test_a_saved_game_is_scrubbed_through_and_left_as_it_was(drive, look, data, game):
    station, game_id = saved(data, game)
    driver, log = drive(station), station.store.log(game_id)
    taps(driver, "History", NAME, "Replay")
    screen = driver.shell.screen
    driver.press("next")
    assert screen.place == 1
    scrub(driver, 0.6)
    assert screen.place == pytest.approx(0.6 * len(screen.timeline.turns), rel=0.1, abs=1)
    while not driver.button("Why?"):
        driver.press("next")
    look(driver, f"replay-{game}")
    taps(driver, "Why?", "Rules")
    assert driver.shell.screen.rule.title == screen.timeline.turns[screen.place].notes[0][1].ruling.why.title
    look(driver, f"rules-{game}")
    taps(driver, "Done", "OK")
    scrub(driver, 1)
    assert [entry for entry in log if entry.kind == "note"][-1].ruling.text in texts(driver)
    driver.tap(next(widget for widget in driver.widgets() if hasattr(widget, "tag")))
    look(driver, f"replay-sheet-{game}")
    boxes = [widget for widget in driver.widgets() if hasattr(widget, "field")]
    driver.tap(boxes[0])
    assert driver.shell.screen.name == "past-sheet"
    assert not any(box.act for box in boxes)
    assert station.store.log(game_id) == log


def test_a_game_goes_to_a_stick_is_deleted_and_comes_back_both_ways(drive, look, data, tmp_path, monkeypatch):
    (stick := tmp_path / "stick").mkdir()
    monkeypatch.setattr(exchange, "usb_sticks", lambda: [stick])
    station, game_id = saved(data, "bots")
    driver, store = drive(station), station.store
    taps(driver, "History", NAME)
    look(driver, "history-game")
    taps(driver, "Export", NAME, "Battle report", NAME, "Delete")
    assert sorted(path.name for path in stick.iterdir()) == ["game-1.json", "report-1.html"]
    assert store.games() == []
    look(driver, "history-empty")
    (stick / "cut.json").write_bytes((stick / "game-1.json").read_bytes()[:5000])
    taps(driver, "Import", "cut.json")
    assert store.games() == []
    assert any("cut.json: not a valid game file" in getattr(w, "text", "") for w in driver.shell.walk())
    taps(driver, "Import", "game-1.json", "Undo delete")
    assert [game.id for game in store.games()] == [game_id + 1, game_id]
    assert store.log(game_id + 1) == store.log(game_id)
    for _ in range(6):
        store.create("bots", " v ".join(["Annoy-o-Tron the 4th"] * 8), store.log(game_id))
    look(driver, "history")
    taps(driver, FORWARD, NAME, "Open")
    driver.until(lambda: driver.shell.screen.name == "result", "the result")
    look(driver, "result")
    taps(driver, "Battle report")
    assert (stick / "report-2.html").exists()


def test_a_bout_that_a_league_waits_for_is_not_deleted(drive, data):
    station = Station(DataFolder(data), "none", Random(0), threaded=False)
    announce(league_of(station.store, "Ada", "Bo")).bout(station.tracking)
    driver = drive(station)
    taps(driver, "History", station.store.games()[0].title, "Delete")
    assert len(station.store.games()) == 1
    assert any("A league is waiting" in getattr(widget, "text", "") for widget in driver.shell.walk())


def moved_for_three_rounds(drive, data):
    driver = resumed(drive, data, "move", Pose(200, 300, 0), Pose(900, 300, 180), source="sim")
    referee = driver.station.referee
    while referee.now.view.round < 4:
        driver.until(lambda: referee.now.prompt.kind != "guide", "the pieces")
        if (ask := referee.pieces.moving) and ask.motion == "ahead":
            driver.station.tracking.hands.put(ask.tag, ask.start.moved(60))
        driver.frames(8)
        driver.press("next")
    return driver, referee


def test_undo_says_what_it_takes_back_goes_any_distance_and_guides_the_pieces_back(drive, look, data):
    driver, referee = moved_for_three_rounds(drive, data)
    done = list(deeds(referee.match.log))
    taps(driver, "Undo")
    look(driver, "undo")
    assert {f"Undo: {done[0].title}", done[0].outcome} <= set(texts(driver))
    driver.tap(driver.button(f"Undo: {done[2].title}", done[2].outcome))
    assert list(deeds(referee.match.log)) == done[3:]
    taps(driver, "Undo", "Further back")
    scrub(driver, 0)
    driver.tap("Undo to here")
    look(driver, "undo-far")
    assert any(
        done[-1].title in text and f"{len(driver.shell.screen.timeline.turns) - 1} turns" in text
        for text in texts(driver)
    )
    driver.press("next")
    assert (referee.now.undo, referee.now.prompt.kind) == (None, "guide")
    assert [pose.at for pose in referee.now.ghosts.values()] == [(900, 300)]


def test_a_measured_move_keeps_a_photo_that_shows_the_counter_where_it_stood(drive, look, data):
    driver, _ = moved_for_three_rounds(drive, data)
    taps(driver, "Menu", "Leave the game", "History", "A v B", "Replay", FORWARD, "Photo")
    look(driver, "photo")
    picture = driver.shell.screen.view.picture

    def contrast(x_mm, y_mm):
        column, row = (
            round((v - low) / picture.mm_per_px)
            for v, low in zip((x_mm, y_mm), picture.corner_mm, strict=True)
        )
        return picture.grey[row - 8 : row + 8, column - 8 : column + 8].std()

    assert contrast(260, 300) > 4 * contrast(200, 300)
    assert math.prod(picture.grey.shape) < 200 * 200
    taps(driver, BACK, "Why?")
    look(driver, "why-photo")
    assert driver.button("Photo")


@pytest.mark.parametrize("source", ["none", "sim"])
def test_the_view_turns_for_the_far_side_and_touches_turn_with_it(drive, look, data, source):
    driver = resumed(drive, data, "move", Pose(300, 200, 0), Pose(600, 400, 180), source=source)
    view = driver.shell.screen.view
    assert view.to_screen((300, 200)) < view.to_screen((600, 400))
    driver.tap("Menu")
    look(driver, "menu")
    driver.tap("Turn the view")
    assert all(a > b for a, b in zip(view.to_screen((300, 200)), view.to_screen((600, 400)), strict=True))
    touch(driver, (376, 200))
    driver.until(lambda: any(text.startswith("3.0 in") for text in texts(driver)), "the distance")
    look(driver, f"far-side-{source}")
    assert DataFolder(data).load_settings().far_side


def test_an_obstacle_drawn_from_the_far_side_lands_under_the_finger(drive, data):
    driver = resumed(drive, data, "move", Pose(300, 200, 0), Pose(600, 400, 180))
    taps(driver, "Menu", "Turn the view", "Menu", "Obstacles")
    view = driver.shell.screen.view
    assert view.to_screen((100, 100)) > view.to_screen((200, 100))
    touch(driver, (100, 100), (200, 100), (200, 160), (100, 160), (100, 100))
    (obstacle,) = driver.shell.screen.editor.obstacles
    xs, ys = zip(*obstacle.foot, strict=True)
    assert (min(xs), max(xs), min(ys), max(ys)) == pytest.approx((100, 200, 100, 160), abs=4)


def test_two_taps_in_one_frame_open_a_game_once(drive, data):
    driver = resumed(drive, data, "move", Pose(200, 300, 0), Pose(900, 300, 180))
    taps(driver, "Menu", "Leave the game")
    key = driver.button("Continue")
    for _ in range(2):
        key.trigger_action(0)
    driver.frames(2)
    assert [screen.name for screen in driver.shell.screens] == ["home", "play"]


def test_the_computer_waits_while_the_table_is_covered(drive, data):
    station = Station(DataFolder(data), "none", Random(0), threaded=False)
    station.start(random_setup(GAMES["bots"], Random(0)))
    driver = drive(station)
    taps(driver, "Continue", "Menu")
    length = len(station.referee.match.log)
    driver.frames(40)
    assert len(station.referee.match.log) == length
    driver.press("undo")
    driver.until(lambda: len(station.referee.match.log) > length, "the computer")


def test_a_bout_that_the_league_has_counted_cannot_be_undone_or_edited(drive, data):
    station = Station(DataFolder(data), "none", Random(0), threaded=False)
    announce(league_of(station.store, "Ada", "Bo"))
    driver = drive(station)
    taps(driver, "BlogBots", "Start the bout", "Skip to the end", "Result", "Finish", BACK, "History")
    taps(driver, station.store.games()[0].title, "Open")
    assert any("has counted this bout" in getattr(widget, "text", "") for widget in driver.shell.walk())
    log = station.store.log(1)
    assert not driver.button("Undo")
    driver.press("undo")
    driver.shell.go.replay_of_open_game()
    driver.until(lambda: driver.shell.screen.name == "replay", "the replay")
    scrub(driver, 0)
    assert "Undo to here" in texts(driver)
    assert not driver.button("Undo to here")
    with pytest.raises(Refused, match="The league has counted this bout"):
        station.referee.go_back_to(1)
    with pytest.raises(Refused, match="The league has counted this bout"):
        station.referee.edit(SetField(tag=station.referee.now.view.pieces[0].tag, field="space", value=3))
    assert station.store.log(1) == log
