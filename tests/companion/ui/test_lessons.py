"""The guided first games, and the rules reference."""

from random import Random

import pytest

from companion.demo.tour import Tour
from companion.games import GAMES
from companion.play.station import Station
from companion.play.userdata.folder import DataFolder
from tests.companion.ui.helpers import texts
from tests.lessons import play_lesson
from tests.stations import kitchen_table, station_over

pytestmark = pytest.mark.slow

# BlogBots is taught in its workshop, which the league's tests cover.
taught = pytest.mark.parametrize(
    "game", [GAMES[key] for key in GAMES if key != "blogbots"], ids=lambda game: game.key
)


@taught
def test_a_guided_game_is_played_from_the_first_screen_with_a_tip_at_every_step(drive, look, data, game):
    driver = drive(Station(DataFolder(data), "sim", Random(1), threaded=False))
    look(driver, "home")
    driver.press("next")
    look(driver, "lessons")
    driver.tap(game.title)
    driver.until(lambda: driver.button("Start"), "the counters")
    look(driver, f"lesson-{game.key}")
    driver.press("next")
    screen, tour, seen = driver.shell.screen, Tour(driver, Random(1), None, print), set()
    while not screen.referee.now.result:
        tip = driver.station.presenter.scene_for(None).tip
        if tip not in seen:
            seen.add(tip)
            look(driver, f"lesson-{game.key}-{len(seen)}")
            assert driver.station.presenter.scene_for(None).tip in texts(driver)
        tour.answer(screen)
    assert len(seen) > (5 if game.key == "buildfight" else 6)
    assert screen.referee.now.result.rounds <= {"buildfight": 7, "mecha": 6}.get(game.key, 5)


@taught
def test_every_tip_is_met_and_the_players_own_house_rules_are_left_alone(data, game):
    station = Station(DataFolder(data), "none", Random(0), threaded=False)
    shown = {tip for seed in range(8) for tip in play_lesson(station, game, Random(seed))[1]}
    assert {key for key, tip in game.lesson.tips.items() if tip not in shown} <= {"other", "close"}
    with station.store.transaction("") as db:
        assert db.execute("SELECT count(*) FROM house_rules").fetchone() == (0,)
    station.close()


def test_a_real_table_waits_for_two_counters_and_keeps_its_tips_when_resumed(drive, data, monkeypatch):
    table = kitchen_table()
    driver = drive(station_over(table, data, monkeypatch))
    for label in ("Learn to play", "Battlin' Bots", "Play a friend"):
        driver.tap(label)
    assert not driver.button("Start")
    table.put(22, (300, 300, 0))
    table.put(25, (520, 300, 180))
    for label in ("Start", "Menu", "Leave the game", "Continue"):
        driver.tap(label)
    assert [(s.tag, s.computer) for s in driver.station.referee.match.setup.seats] == [
        (22, False),
        (25, False),
    ]
    assert GAMES["bots"].lesson.tips["order"] in texts(driver)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_page_of_the_reference_fits(drive, look, data, game):
    from companion.ui.screens.rules import PAGE

    driver = drive(Station(DataFolder(data), "none", Random(0), threaded=False))
    assert len({rule.title for rule in game.rules}) == len(game.rules) > 10
    for rule in (*game.rules[::PAGE], max(game.rules, key=lambda rule: len(rule.title))):
        driver.shell.go.rules(game, rule)
        look(driver, f"rules-{game.key}-page")
        assert rule.rule in texts(driver)
