"""Mecha Bots' shops and goods, as players meet them."""

import pytest

from companion.games.mecha import goods
from tests import mecha_games as mecha
from tests.companion.ui.helpers import open_sheet, texts, touch
from tests.companion.ui.test_hexes import mecha_at

pytestmark = pytest.mark.slow


def test_parts_are_bought_by_touch_and_show_on_the_sheet(drive, look, data):
    shop = mecha.east(1)
    mine = mecha.bot(mecha.HERE, scientist=mecha.HERE, seat=1, boiler=2, sensor_range=2, speed=4)
    state = mecha.position(mine, terrain={shop: "$", mecha.east(-2): "B"})
    state.bots[0].scientist.money = 40
    goods.drop(state, mecha.east(0, 2), ["range"], 5)
    driver, referee = mecha_at(drive, data, state, "scientists")
    touch(driver, state.board.grid.centre(shop))
    look(driver, "mecha-at-the-shop")
    driver.press("next")
    for page in range(3):
        look(driver, f"mecha-shop-{page}")
        driver.tap(f"More {page + 1}/3")
    driver.tap("Buy Damage, $8")
    driver.tap("Buy Armour, $24")
    assert referee.match.state.bots[0].scientist.cargo == ["damage", "armour"]
    open_sheet(driver, 0)
    look(driver, "mecha-sheet")
    assert {"$8", "Damage, Armour"} <= set(texts(driver))
    driver.tap("Change values")
    driver.tap("Goods")
    look(driver, "mecha-cargo")
    driver.tap("Carried")
    driver.tap(f"Shop at {shop.name}")
    look(driver, "mecha-stock")
    assert f"Shop at {shop.name}" in texts(driver)
