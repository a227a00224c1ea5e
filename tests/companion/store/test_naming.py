"""Comparing names, and finding one that is free."""

import pytest

from companion.store.naming import first_free, same_name


@pytest.mark.parametrize(
    ("taken", "first", "free"),
    [
        ([], None, "Map 1"),
        (["Map 1", "Map 2", "Map 4"], None, "Map 3"),
        (["Map 1"], "Map", "Map"),
        (["Map"], "Map", "Map 2"),
        (["Map", "Map 2"], "Map", "Map 3"),
    ],
)
def test_a_name_takes_the_lowest_free_number(taken, first, free):
    assert first_free(lambda number: f"Map {number}", taken.__contains__, first) == free


def test_names_match_however_they_were_typed():
    assert same_name("Zoë's  bot", " ZOE\u0308\u2019S BOT")
    assert not same_name("Zoë", "Zoe")
