from itertools import product
from random import Random

import pytest

from companion.core.ground import BoutArena
from companion.core.plane.geometry import INCH_MM, Pose, turn_deg
from companion.demo.simulate import random_setup
from companion.games import GAMES
from companion.play.referee.prompts import Choice, Prompt
from companion.play.station import Station
from companion.play.userdata.folder import DataFolder
from companion.ui.parts.prompt_panel import PromptPanel
from companion.ui.widgets.controls import LOOKS, Key
from tests.companion.ui.helpers import resumed, texts, touch

WANTED = {"rubber": {"ruler", "jink", "scatter", "lose"}, "fleet": {"fly", "traction", "declare"}}


@pytest.mark.slow
@pytest.mark.parametrize(
    "game", [key for key, game in GAMES.items() if not isinstance(game.ground, BoutArena)]
)
def test_every_question_of_a_whole_game_fits_the_screen(drive, look, data, game):
    station, seen = Station(DataFolder(data), "none", Random(0), threaded=False), set()
    driver, luck = drive(station), Random(4)
    setup = random_setup(station.open_game.games[game], luck, 6)
    seats = [seat.model_copy(update={"computer": False, "colour": "#4f9cf7"}) for seat in setup.seats]
    station.start(setup.model_copy(update={"seats": tuple(seats)}))
    driver.shell.go.game()
    referee = station.referee
    while ask := referee.match.ask:
        if referee.now.prompt.kind == "cover":
            referee.press("next")
            referee.tick(0)
        prompt = referee.now.prompt
        if (
            prompt.kind != "computer"
            and (kind := (ask.key.split()[0], min(len(prompt.choices), 6), len(prompt.keys) // 6)) not in seen
        ):
            seen.add(kind)
            look(driver, "{}-{}-{}-{}".format(game, *kind))
        referee.answer(referee.match.suggestion(luck))
    assert len(seen) > 8
    assert WANTED.get(game, set()) <= {kind[0] for kind in seen}


@pytest.mark.slow
@pytest.mark.parametrize("accuracy", [2, 5, 7])
def test_the_odds_on_screen_equal_a_count_of_all_81_rolls(drive, data, accuracy):
    for excess in range(accuracy + 1):
        ways = sum(accuracy + sum(roll) >= 4 + excess for roll in product((-1, 0, 1), repeat=4))
        target = Pose(140 + (4 + excess) * INCH_MM, 300, 0)
        driver = resumed(drive, data, "battle", Pose(100, 300, 0), target, builds=[{"accuracy": accuracy}])
        assert f"Both lasers, {ways / 81:.0%}" in texts(driver)
        driver.press("next")
        assert any(text.startswith("Needs") and text.endswith(f", {ways / 81:.0%}") for text in texts(driver))
        assert f"{ways} rolls in 81" in driver.station.referee.now.prompt.why.margin
        driver.close()


def test_a_reused_keypad_shows_the_new_questions_good_keys_and_answers_it():
    pressed = []
    panel = PromptPanel(
        lambda: None, lambda: None, lambda version, choice_id: pressed.append((version, int(choice_id)))
    )
    for version, needed in enumerate((1, 3, 2)):
        keys = [Choice(str(n), str(n), good=n >= needed) for n in (1, 2, 3)]
        panel.ask(Prompt(kind="roll", title="Roll", keys=tuple(keys), keys_caption=f"{needed}+"), version)
        shown = [widget for widget in panel.walk(restrict=True) if isinstance(widget, Key)]
        green = [key.label for key in shown if key._fill.rgba == pytest.approx(LOOKS["good"][0])]
        assert green == list("123"[needed - 1 :])
        assert f"{needed}+" in [getattr(widget, "text", "") for widget in panel.walk(restrict=True)]
        next(key for key in shown if key.label == "1").act()
    assert pressed == [(0, 1), (1, 1), (2, 1)]


@pytest.mark.slow
@pytest.mark.parametrize("source", ["none", "sim"])
def test_a_tap_on_the_rival_turns_a_bot_to_face_it(drive, data, source):
    driver = resumed(drive, data, "rotate", Pose(300, 300, 20), Pose(600, 300, 180), source=source)
    driver.frames(8)
    touch(driver, (600, 300))
    driver.frames(8)
    assert driver.shell.screen.name == "play"
    assert turn_deg(0, driver.station.referee.now.poses[20].heading_deg) == pytest.approx(0, abs=1)


def test_a_car_goes_to_the_tick_by_its_nose_and_says_when_next_would_stop_it(drive, data):
    poses = Pose(300, 300, 0), Pose(900, 300, 180)
    driver = resumed(drive, data, "move", *poses, game="cars", bots=[{"pace_in": 1}])
    assert driver.button("Stop")
    touch(driver, (300 + INCH_MM, 300))
    driver.tap("Confirm")
    assert driver.station.referee.now.view.pieces[0].pose.at == pytest.approx((300 + INCH_MM, 300))


def test_a_tap_on_a_piece_opens_its_sheet_when_nothing_is_being_moved(drive, data):
    driver = resumed(drive, data, "battle", Pose(300, 300, 0), Pose(400, 300, 180))
    touch(driver, (400, 300))
    assert driver.shell.screen.name == "sheet"
