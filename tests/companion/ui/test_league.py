from random import Random

import pytest

from companion.core.game import SetField
from companion.core.plane.geometry import Pose
from companion.core.stage import Strip
from companion.games.blogbots.arena import Arena
from companion.games.blogbots.machine import Machine, Part
from companion.play.blogbots.open_league import OpenLeague
from companion.play.station import Station
from companion.play.userdata.folder import DataFolder
from companion.play.userdata.players import PlayerList
from tests.blogbots_lesson import follow_the_lesson
from tests.companion.ui.helpers import MINUS, texts, turn
from tests.leagues import announce, league_of
from tests.stations import kitchen_table, station_over

pytestmark = pytest.mark.slow

NEXT_PAGE, ERASE = "\N{BLACK RIGHT-POINTING TRIANGLE}", "\N{ERASE TO THE LEFT}"
EVERYTHING = {"retired": "on", "mods": "on", "sponsor": "on", "exhibitions": "on", "elo": "on"}
LONGEST = (
    "* if opponent second lacks Gold-Plated Connectors and opponent third has Mound-Shaped Body "
    "then use Signal Jammer on second"
)


@pytest.fixture
def station(data):
    return Station(DataFolder(data), "none", Random(0), threaded=False)


def taps(driver, *labels):
    for label in labels:
        driver.tap(label)


def tap_text(driver, text):
    driver.frames(2)
    driver.tap(next(widget for widget in driver.widgets() if getattr(widget, "text", "").startswith(text)))


def operator(driver, name="Ada"):
    return OpenLeague(driver.station.store).league.operator(name)


def test_buying_binning_repairing_and_selling_by_touch(drive, look, station):
    league_of(station.store, **EVERYTHING).change(lambda league: league.join("Ada"))
    driver = drive(station)
    driver.tap("BlogBots")
    look(driver, "league-new")
    tap_text(driver, "Ada")
    driver.tap("Buy parts")
    turn(driver, "condition", MINUS, 4)
    turn(driver, "mod")
    look(driver, "shop-mods")
    driver.tap("Polearm")
    assert "500 of 550" in texts(driver)
    look(driver, "shop-polearm")
    taps(driver, "Buy", "Buy parts", "Flipper")
    assert any(text.startswith("Defunct") for text in texts(driver))
    for page in range(3):
        look(driver, f"shop-{page}")
        driver.tap(NEXT_PAGE)
    taps(driver, "Chassis", "Frictionless Inquisitor")
    look(driver, "shop-chassis")
    taps(driver, "Buy, bin old", "Bin: 1")
    assert operator(driver).money == 20000 - 2640 - 1900
    tap_text(driver, "Apex")
    look(driver, "spare")
    taps(driver, "Fit it, sell the old", "Fitted")
    tap_text(driver, "Polearm Axe")
    look(driver, "part")
    driver.tap("Repair to 100")
    assert operator(driver).money == 20000 - 2640 - 825
    tap_text(driver, "Polearm Axe")
    taps(driver, "Set its condition", "4", "0", "OK", "Tune up")
    assert operator(driver).machine.systems == (Part(name="Axe", mod="Polearm", condition=45),)
    tap_text(driver, "Polearm Axe")
    taps(driver, "Sell", "Undo")
    assert any(text.startswith("Gave up Polearm Axe; gained") for text in texts(driver))
    look(driver, "workshop-undo")
    taps(driver, "Take it back", "More")
    look(driver, "workshop-more")
    driver.tap("Take a sponsor")
    assert (operator(driver).money, len(operator(driver).machine.systems)) == (20000, 1)


def test_a_script_is_built_from_chips_and_mended_in_the_middle(drive, look, station):
    league_of(station.store, "Ada", "Bo", **EVERYTHING)
    driver = drive(station)
    taps(driver, "BlogBots", "Ada", "Script")
    assert not any(text.startswith("if ") for text in texts(driver))
    taps(driver, "Show it", "+ New line")
    for word in (
        "opponent",
        "second",
        "has",
        "Spikes",
        "and",
        "turn",
        "More",
        "4",
        "2",
        "OK",
        "then",
        "evade",
    ):
        look(driver, f"chips-{word}")
        assert not driver.button("Done")
        driver.tap(word)
    taps(driver, "Done", "Edit", ERASE, ERASE, ERASE, "7", "Put back the rest", "Done", "Star")
    assert operator(driver).script[-1] == "* if opponent second has Spikes and turn 7 then evade"
    taps(driver, "\N{BLACK UP-POINTING TRIANGLE}", "More", "Export")
    script = operator(driver).script
    taps(driver, "Delete", "More", "Import", "Ada-script.txt")
    assert operator(driver).script == script
    assert script[-2].startswith("*")
    taps(driver, "Test bench")
    driver.frames(12)
    assert any(text.startswith("Won") and "of 200" in text for text in texts(driver))
    taps(driver, "Keep as a design", "OK", "The Caretaker")
    look(driver, "partners")
    assert driver.button("Ada", "Your design")


def test_a_full_league_of_long_names_and_scripts_fits(drive, look, station):
    names = [f"Annoy-o-Tron the {n}th" for n in range(4, 10)] + ["[b]Zoë[/b]"]
    open_league = league_of(station.store, *names, viewership="on", **EVERYTHING)
    systems = ("Gold-Plated Connectors", "Mound-Shaped Body", "Signal Jammer", "LED Banner")
    parts = [Part(name=name, mod="Resilient") for name in ("Nuclear", "Titanium Holdfast", *systems)]

    def load_up(league):
        for each in league.operators:
            each.machine, each.script = Machine.of(parts), (LONGEST, *[LONGEST[2:]] * 9)

    open_league.change(load_up)
    arena = Arena(
        traps={1: "explosion", 9: "shock", 20: "flip"}, bays=((3, 1), (3, -1)), house_bot="Madam Pancake"
    )
    announce(open_league, arena, lock_in=False)
    driver = drive(station)
    driver.tap("BlogBots")
    look(driver, "league-full")
    for path in (("Rules", "League"), ("The arena", "Its script"), ("No bout",), ("More",)):
        for label in path:
            driver.tap(label)
            look(driver, f"league-{label}")
        driver.shell.home("league")
    driver.press("next")
    labels = ("Script", "Show it", "Test bench", "Watch a loss", "Done", "Done", "Hide it", "Lock in")
    for number, label in enumerate(labels):
        look(driver, f"full-{number}")
        driver.tap(label)
    taps(driver, "No bout", "Call it off")
    assert OpenLeague(station.store).league.fixture is None
    driver.tap("Exhibition")
    look(driver, "exhibitions")


def test_a_bout_steps_on_the_button_plays_at_speed_and_returns_after_a_restart(drive, look, data, station):
    announce(league_of(station.store, "Ada", "Bo"), Arena(house_bot="Old Smoky", bumpers=True))
    driver = drive(station)
    taps(driver, "BlogBots", "Start the bout")
    for number in range(4):
        look(driver, f"bout-{number}")
        driver.press("next")
    assert "Turn 4 of 60" in texts(driver)
    tap_text(driver, driver.station.referee.now.notes[0].ruling.text[:24])
    look(driver, "bout-why")
    driver.close()
    station.close()
    driver = drive(Station(DataFolder(data), "none", Random(0), threaded=False), resume=True)
    assert [screen.name for screen in driver.shell.screens] == ["home", "league", "bout"]
    taps(driver, "House bot", "Its sheet", "Change values")
    look(driver, "bout-values")
    taps(driver, "Done", "Done", "Play at speed")
    driver.until(lambda: "Turn 5 of 60" in texts(driver), "the next turn")
    taps(driver, "Pause", "Skip to the end", "Result", "Finish", "Results")
    look(driver, "results")
    assert [each.bouts for each in OpenLeague(driver.station.store).league.operators] == [1, 1]


def test_the_camera_reads_the_tokens_and_confirms_each_counter(drive, look, data, monkeypatch):
    table = kitchen_table()
    strip = Strip(zero=Pose(1010, 330, 184), pitch_mm=44.2)
    station = station_over(table, data, monkeypatch)
    announce(league_of(station.store, "Ada", "Bo"), lock_in=False)
    driver = drive(station)
    taps(driver, "BlogBots", "The arena", "Read tokens")
    driver.until(lambda: any("printed strip" in text for text in texts(driver)), "advice")
    for tag, place in {
        68: (0, 0),
        69: (21, 0),
        7: (8.5, 0),
        13: (2.2, 0.1),
        60: (12, -1),
        67: (9, 4),
    }.items():
        table.put(tag, strip.pose(*place))
    driver.until(lambda: "A flame trap lies between 8 and 9." in texts(driver), "a complaint")
    table.put(7, strip.pose(9))
    driver.until(lambda: driver.button("Use these tokens"), "the tokens")
    look(driver, "tokens")
    taps(driver, "Use these tokens", "Done")
    arena = Arena(traps={2: "shock", 9: "flame"}, bays=((12, -1),), bumpers=True)
    assert OpenLeague(station.store).league.fixture.arena == arena
    for _ in range(4):
        driver.press("next")
    driver.tap("Start the bout")
    for _ in range(3):
        for actor in station.referee.now.view.stage.actors:
            if station.referee.now.ghosts.keys() == {actor.tag} or actor.tag not in table.poses:
                assert any(text.startswith("Put ") for text in texts(driver))
                look(driver, "bout-guide")
            table.put(actor.tag, strip.pose(actor.space + 0.2, 0.1, actor.facing).turned(20))
            driver.frames(12)
        driver.tap("Next turn")
    assert not driver.button("Next turn")
    station.referee.edit(SetField(tag=station.referee.now.view.pieces[0].tag, field="Scorched", value=1))
    look(driver, "bout-fire")
    assert any(text.startswith("Put a Fire marker against") for text in texts(driver))
    driver.tap("Guide counters: on")
    taps(driver, "Next turn", "Next turn")
    assert not DataFolder(data).load_settings().guide_bouts


def test_a_quick_bout_needs_no_league(drive, station):
    driver = drive(station)
    taps(driver, "BlogBots", "Watch a quick bout", "Start the bout", "Skip to the end", "Result", "Finish")
    assert driver.shell.screen.name == "home"
    assert station.store.games()[0].result
    assert OpenLeague(station.store).stored == []


def test_the_key_that_gives_an_operators_readiness_opens_the_workshop_and_changes_nothing(drive, station):
    league_of(station.store, "Ada", "Bo")
    driver = drive(station)
    taps(driver, "BlogBots", "Workshop")
    assert (driver.shell.screen.name, operator(driver).readiness) == ("workshop", "Workshop")


def test_a_puzzle_is_failed_watched_both_ways_and_solved(drive, look, station):
    driver = drive(station)
    taps(driver, "BlogBots", "Puzzles")
    look(driver, "puzzles")
    driver.tap("The Bull")
    look(driver, "puzzle")
    taps(driver, "Script", "+ New line", "round", "1", "or more", "then", "evade", "Done")
    taps(driver, "+ New line", "round", "1", "then", "move", "back", "1", "Done", "Test bench")
    driver.until(lambda: "Not solved yet: it takes 180 wins." in texts(driver), "the verdict")
    assert "1 of 2 lines never fired" in texts(driver)
    driver.tap("Watch a loss")
    bout = driver.shell.screen.bout
    taps(driver, NEXT_PAGE, NEXT_PAGE, NEXT_PAGE, "\N{BLACK LEFT-POINTING TRIANGLE}")
    driver.press("undo")
    assert (bout.turn, bout.counts[1]) == (1, "never")
    driver.tap("Play")
    driver.until(lambda: bout.turn == 2, "the next turn")
    look(driver, "watch")
    taps(driver, "Another bout", "Done", "Done", "\N{BLACK UP-POINTING TRIANGLE}", "Done", "To the workshop")
    look(driver, "puzzle-workshop")
    driver.tap("Try it")
    driver.until(lambda: any("Solved for" in text for text in texts(driver)), "the verdict")
    look(driver, "puzzle-solved")
    driver.shell.home("puzzle")
    look(driver, "puzzle-record")
    driver.shell.home("league")
    driver.tap("Puzzles")
    assert driver.button("The Bull", "Solved for \N{WON SIGN}6,500")


def test_the_tables_players_and_two_computers_are_offered(drive, look, station):
    PlayerList(station.store).add("Ada")
    driver = drive(station)
    taps(driver, "BlogBots", "Add an Operator")
    look(driver, "league-join")
    taps(driver, "Ada", "+ Computer")
    look(driver, "league-strengths")
    driver.tap("Expert")
    look(driver, "league-expert")
    assert [each.strength for each in station.open_league.league.operators] == [None, "expert"]


def test_the_guided_game_is_won_in_under_ten_minutes_and_leaves_no_league(drive, look, data):
    driver = drive(Station(DataFolder(data), "sim", Random(1), threaded=False))
    seconds, tips = follow_the_lesson(driver, lambda name: look(driver, f"first-bout-{name}"))
    assert driver.station.referee.now.result.text == "Rookie wins by TKO"
    assert {"buy", "write", "spar_bench", "mend_watch", "mend", "fight_workshop", "done"} <= tips
    assert seconds < 600
    with driver.station.store.transaction("") as db:
        assert db.execute("SELECT count(*) FROM leagues").fetchone() == (0,)
