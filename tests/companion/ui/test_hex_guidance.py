"""Ghosts, labels and framing in the game's own words."""

from dataclasses import replace

import pytest

from companion.core.asks import Answer, Seen
from companion.core.hexes.boards import Board, Grid
from companion.core.hexes.cells import Hex
from companion.core.plane.geometry import Pose
from companion.core.rulings import Why, line
from companion.play.referee.drawing_plan import plan_of
from companion.play.referee.framing import framing_of
from companion.play.referee.moment import Moment
from companion.play.referee.prompts import Prompt, PromptKind
from companion.ui.table.axis_labels import axis_labels
from tests import buildfight_games as fight
from tests import mecha_games as mecha
from tests.companion.ui.helpers import resumed, texts, touch
from tests.hex_tables import BLUE, RED, RED_FIGURE, HexTable, mapped, scientists_turn
from tests.stations import kitchen_table, station_over

HERE = mecha.HERE
RIVAL = mecha.bot(Hex.at(20, 10))


@pytest.mark.parametrize(
    ("column", "row", "facing", "words"),
    [
        (4, 2, None, "C5"),
        (4, 2, 0, "C5, facing C6"),
        (4, 2, 2, "C5, facing D4"),
        (0, 2, 3, "C1, facing away from C2"),
        (0, 0, 2, "A1, facing 60° anticlockwise of B1"),
    ],
)
def test_a_facing_is_named_by_a_hex_that_is_on_the_map(column, row, facing, words):
    assert mapped().board.place_name(Hex.at(column, row), facing) == words


@pytest.mark.parametrize("heading_deg", [0, 90, 183])
@pytest.mark.parametrize("scale", [0.4, -0.4, 1.5, -1.5])
def test_rows_and_columns_are_labelled_in_view_at_any_zoom_and_from_either_side(heading_deg, scale):
    board = Board(rows=("." * 24,) * 14, grid=Grid(heading_deg=heading_deg))
    x, y = board.grid.centre(Hex.at(12, 6))
    labels = axis_labels(
        board, lambda at: (250 + (at[0] - x) * scale, 150 + (at[1] - y) * scale), (0, 0, 500, 300), (20, 15)
    )
    assert sum(name.isalpha() for name, _ in labels) >= 4
    assert sum(name.isdigit() for name, _ in labels) >= 4
    for name, (across, up) in labels:
        assert 9.9 < across < 490.1
        assert 7.4 < up < 292.6
        ahead, aside = board.grid.pose(Hex(0, 0)).offset_of(
            (x + (across - 250) / scale, y + (up - 150) / scale)
        )
        if name.isdigit():
            assert ahead / 40 == pytest.approx(int(name) - 0.75)
        else:
            assert Hex.holding(0, aside / 40).row_name == name


@pytest.mark.parametrize(("zone_column", "is_framed"), [(12, True), (23, False)])
def test_a_zone_is_framed_if_the_hexes_can_stay_large_and_else_is_pointed_to(zone_column, is_framed):
    view = fight.duel(at=(Hex.at(2, 6), Hex.at(4, 6)), table=mapped()).view()
    at = view.table.board.grid.centre(Hex.at(zone_column, 6))
    view = replace(view, goal=Why(title="", rule=""), shapes=(line(at, at, "close", "the hill"),))
    poses = {piece.tag: piece.pose for piece in view.pieces}
    now = Moment(view=view, prompt=Prompt(kind=PromptKind.CHOOSE, title="", seat=0), poses=poses)
    (left, _), (right, _) = framing_of(now).points
    assert right - left <= 14 * 40
    assert (at[0] < right + 1) == is_framed
    assert "the hill" in [landmark.name for landmark in plan_of(now, ()).landmarks]


def hex_px(driver):
    view = driver.shell.screen.view
    driver.until(lambda: not view.gliding, "the view")
    return 40 * view.px_per_mm * 480 / driver.shell.height


@pytest.mark.slow
def test_a_model_is_guided_by_hex_and_facing_and_the_view_closes_in(drive, look, data, monkeypatch):
    game = HexTable(drive, data, monkeypatch, scientists_turn(mecha.bot(HERE), RIVAL))
    look(game.driver, "labels")
    assert hex_px(game.driver) > 24
    game.put(RED, mecha.east(-6))
    assert "Put it on H10, facing H11" in game.referee.now.nudge.text
    game.referee.take(game.referee.now.nudge.accept.id)
    game.referee.undo()
    sizes = []
    for cell, facing, off_mm, words in (
        (mecha.east(-6), 0, 0, "6 hexes to go"),
        (mecha.east(-3), 0, 0, "3 hexes to go"),
        (HERE, 2, 0, "Turn it"),
        (HERE, 0, 17, "Centre it"),
    ):
        prompt = game.put(RED, cell, facing, off_mm)
        sizes.append(hex_px(game.driver))
        look(game.driver, f"guide-{words}")
        assert (prompt.title, prompt.headline) == ("Put A on H10, facing H11", words)
    assert sizes[0] < sizes[2] == sizes[3] > 45
    game.driver.tap("Menu")
    game.driver.tap("Turn the view")
    look(game.driver, "guide-far-side")
    game.driver.tap("Close enough")
    assert (game.prompt.title, game.referee.now.nudge) == ("A's scientist", None)


@pytest.mark.slow
def test_a_model_that_was_close_enough_has_not_moved(drive, data, monkeypatch):
    match = fight.duel(tags=(RED, BLUE), table=mapped())
    game = HexTable(drive, data, monkeypatch, match.log)
    game.put(RED, fight.A_AT.step(0))
    game.driver.press("next")
    game.referee.answer(Answer(hexes=(fight.A_AT.step(0, 2),)))
    game.driver.tap("Close enough")
    assert game.driver.button("End turn")
    assert game.put(RED, fight.A_AT.step(0, 3)).headline == "1 GP of 8"


@pytest.mark.slow
def test_a_ghost_on_the_open_table_zooms_in_and_holds_still_under_a_hand(drive, look, data, monkeypatch):
    table = kitchen_table()
    table.put(20, (800, 400, 0))
    ghosts = Pose(800, 400, 0), Pose(300, 300, 40)
    driver = resumed(drive, data, "move", *ghosts, station=station_over(table, data, monkeypatch))
    sizes = []
    for x_mm in (500, 370, 309):
        table.put(21, (x_mm, 300, 0))
        driver.frames(7)
        sizes.append(hex_px(driver))
        look(driver, f"ghost-{x_mm}")
    assert sizes[0] < sizes[1] < sizes[2]
    assert {"9 mm to go", "Turn it 40° anticlockwise."} <= set(texts(driver))
    table.remove(21)
    driver.frames(5)
    assert ("Out of sight" in texts(driver), hex_px(driver)) == (True, sizes[2])
    driver.tap("Close enough")
    assert "A moves" in texts(driver)


@pytest.mark.slow
def test_on_the_simulated_table_a_ghost_names_the_real_chore(drive, look, data):
    driver = resumed(drive, data, "rotate", Pose(300, 300, 0), Pose(600, 300, 0), source="sim")
    driver.frames(7)
    driver.station.referee.answer(Answer(seen=Seen(pose=Pose(300, 300, 45))))
    look(driver, "ghost-chore")
    assert any(text.startswith("At a real table you would slide the piece") for text in texts(driver))
    assert driver.button("Close enough")


@pytest.mark.slow
@pytest.mark.parametrize("hands_free", [False, True])
def test_a_scientist_who_shares_a_hex_walks_out_when_the_figure_is_put_down(
    drive, look, data, monkeypatch, hands_free
):
    game = HexTable(
        drive, data, monkeypatch, scientists_turn(mecha.bot(HERE, scientist=HERE), RIVAL), hands_free
    )
    look(game.driver, "figure-lifted")
    if not hands_free:
        assert game.put(RED_FIGURE, mecha.east(9)).verdict == "illegal"
        game.driver.tap("Put it back")
        touch(game.driver, game.grid.centre(mecha.east(-1)))
        assert game.prompt.choices[0].detail == "On H9"
    assert game.put(RED_FIGURE, mecha.east(2)).choices[0].detail == "On H12"
    look(game.driver, "figure-walked")
    game.confirm(hands_free)
    assert game.state.bots[0].scientist.at == mecha.east(2)
    assert RED_FIGURE not in game.referee.now.ghosts
