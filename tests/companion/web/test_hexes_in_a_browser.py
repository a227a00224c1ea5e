"""A hex map on a phone and a TV."""

import pytest

from companion.core.asks import Answer
from tests import buildfight_games as fight
from tests.companion.web.browsers import TV
from tests.hex_tables import BLUE, RED, mapped

pytestmark = pytest.mark.slow

LABELS = "[...document.querySelectorAll('text.axis')].map((each) => each.textContent)"


def test_the_pages_label_rows_and_columns_and_close_in_on_a_ghost(open_room, screen):
    room = open_room("sim")
    match = fight.duel(fight.build(**{"class": "Mach"}), tags=(RED, BLUE), table=mapped())
    room.station.resume(room.station.store.create("buildfight", "A v B", list(match.log)))
    room.frames(7)
    phone, tv = screen(room, room.seat_url(1)), screen(room, room.sharing.table_url, TV)
    tv.catch_up()
    assert tv.page.evaluate(LABELS) == [*"ABCDEFGHIJKLMN", *map(str, range(1, 25))]
    tv.look("tv-map")
    phone.look("phone-map")
    room.station.referee.answer(Answer(hexes=(fight.A_AT.step(0),), facing=0))
    for name, page in (("phone", phone), ("tv", tv)):
        page.shows("Put A on G10, facing G11")
        page.look(f"{name}-ghost")
        labels = page.page.evaluate(LABELS)
        assert {"G", "10"} <= set(labels)
        assert "A" not in labels
        assert page.page.locator(".ghost .facing").count() == 1
