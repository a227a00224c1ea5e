"""Whole games, played from phones alone in Chromium, with a TV watching."""

from random import Random

import pytest

from companion.games import GAMES
from tests.companion.web.browsers import TV
from tests.companion.web.rooms import setup_of

pytestmark = pytest.mark.slow
MOST_ANSWERS = 1500
SEEDS = {"bots": 5, "cars": 10, "fleet": 10, "rubber": 3, "buildfight": 8, "mecha": 11}
"""Each gives a short game."""
FRAGILE = {"internal_boxes": 1, "deploy_gap_in": 5, "quiet_rounds": 5}
HOUSES = {"bots": FRAGILE, "cars": FRAGILE, "fleet": FRAGILE}


def assert_keeps_hands_secret(match, phones, tv):
    """Looks through every byte sent so far. A card that has been played is public, and so is its text."""
    notes = " ".join(entry.model_dump_json() for entry in match.log if entry.kind == "note")
    for seat, phone in enumerate(phones):
        phone.held |= {card.label for card in match.view(seat).hand or ()}
    for screen in (*phones, tv):
        sent = "".join(screen.record[screen.checked :])
        screen.checked = len(screen.record)
        hidden = set().union(*(phone.held for phone in phones)) - screen.held
        assert [name for name in hidden if name in sent and name not in notes] == []
        assert screen in phones or "may play a card" not in sent


@pytest.mark.parametrize("key", SEEDS)
def test_a_game_is_played_to_its_end_from_phones(room, screen, key):
    room.station.start(setup_of(key, SEEDS[key], house=HOUSES.get(key, {})))
    match, luck = room.match, Random(SEEDS[key])
    phones = [screen(room, room.seat_url(seat)) for seat in (0, 1)]
    tv = screen(room, room.sharing.table_url, TV)
    for each in (*phones, tv):
        each.held, each.checked = set(), 0
    looked_at = set()
    for _ in range(MOST_ANSWERS):
        room.until(lambda: not room.station.referee.secrets.is_bluffing)
        room.frames()
        if match.result:
            break
        now = room.station.referee.seen_by(match.ask.seat)
        phone, version = phones[match.ask.seat], len(match.log)
        if (name := f"{key}-{now.prompt.kind}{'-card' * bool(now.card)}") not in looked_at:
            looked_at.add(name)
            phone.catch_up()
            phone.look(name)
            tv.look(f"tv-{name}")
        phone.give(match, match.suggestion(luck))
        assert len(match.log) > version, now.prompt
        if key == "buildfight":
            assert_keeps_hands_secret(match, phones, tv)
    for each in (*phones, tv):
        each.shows(match.result.text)
    phones[0].tap("Sheets", sends=False)
    phones[0].look(f"{key}-sheet")
    assert key != "buildfight" or len(phones[0].held | phones[1].held) > 4


def test_a_bout_is_played_back_from_a_phone(room, screen):
    room.station.start(setup_of("blogbots", seed=11))
    phone, tv = screen(room, room.seat_url(1)), screen(room, room.sharing.table_url, TV)
    for _ in range(3):
        phone.tap("Next turn")
    tv.shows("Turn 3 of")
    phone.look("bout")
    tv.look("tv-bout")
    phone.tap("Play at speed")
    room.until(lambda: room.match.view().stage.turn > 4)
    room.station.presenter.playback.playing = False
    phone.catch_up()
    phone.tap("Skip to the end")
    tv.shows(room.match.result.text)
    assert set(GAMES) == {*SEEDS, "blogbots"}
