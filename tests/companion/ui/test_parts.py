"""Making and changing Build Fight's parts by touch, and choosing them in the builder."""

from random import Random

import pytest

from companion.play.station import Station
from companion.play.userdata.folder import DataFolder
from tests.companion.ui.helpers import BACK, texts, turn

pytestmark = pytest.mark.slow
NEXT_PAGE = "\N{BLACK RIGHT-POINTING TRIANGLE}"


@pytest.fixture
def roster(drive, data):
    driver = drive(Station(DataFolder(data), "none", Random(0), threaded=False))
    driver.tap("Build Fight")
    driver.tap("Roster")
    return driver


def tap(driver, *labels):
    for label in labels:
        driver.tap(label)


def test_a_new_weapon_is_fitted_and_its_design_is_marked_once_the_weapon_is_deleted(roster, look):
    driver = roster
    tap(driver, "Parts", "New weapon")
    turn(driver, "uses", "+")
    look(driver, "part-weapon")
    assert "2 slots, 4 GP: 7 dmg, range 7. Only 1 shot." in texts(driver)
    tap(driver, "Save")
    look(driver, "parts")
    tap(driver, "Done", "New design", "Weapons")
    turn(driver, "weapon_3")
    look(driver, "builder-weapon-list")
    tap(driver, NEXT_PAGE, NEXT_PAGE)
    assert "Prepares 2 turns, one fireball" in texts(driver)
    tap(driver, "My weapon")
    look(driver, "builder-weapons")
    tap(driver, "Save", "Parts", "Delete")
    look(driver, "part-delete")
    assert "It cannot be brought back. My design will need changing in the builder." in texts(driver)
    tap(driver, "Delete it", BACK)
    look(driver, "roster-not-legal")
    assert "There is no part named My weapon. Edit it to play it." in texts(driver)
