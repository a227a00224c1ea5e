"""The builder on a phone."""

from contextlib import closing
from random import Random

from companion.core.designs import Design
from companion.games import GAMES
from companion.play.station import Station
from companion.play.userdata.folder import DataFolder
from companion.play.userdata.roster import Roster
from companion.web.pages.dials import BuilderPage
from companion.web.pages.form import PageStack


def buttons(pages):
    return {each["label"]: each for block in pages.drawn()["blocks"] for each in block.get("buttons", ())}


def press(pages, label):
    pages.use(pages.drawn()["version"], buttons(pages)[label]["control"], "")


def test_each_choice_says_what_it_costs_before_it_is_made(tmp_path):
    game, pages, saved = GAMES["buildfight"], PageStack(), []
    with closing(Station(DataFolder(tmp_path), "none", Random(0), threaded=False)) as station:
        roster = Roster(station.store, game)
        pages.start(BuilderPage(roster, Design("Mine", game.builder.blank), None, saved.append))
        press(pages, "Weapons")
        press(pages, "Weapon 3: None")
        assert pages.drawn()["aside"] == "4 of 12 slots"
        assert buttons(pages)["Bazooka"]["detail"] == "2 slots, 3 GP: 6 dmg, range 10. Only 4 shots"
        press(pages, "Bazooka")
        press(pages, "Save")
    assert saved[0].figures["weapon_3"] == "Bazooka"
