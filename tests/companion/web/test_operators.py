"""BlogBots' Operators, each on a phone of their own."""

from random import Random

import pytest

from companion.play.blogbots.open_league import OpenLeague
from tests.companion.web.browsers import SMALL_PHONE
from tests.leagues import announce, league_of

SECRET = "if round 777 or less then evade"


@pytest.fixture
def league(room):
    league_of(room.station.store, "Ada", "Bo", "Cy")
    return room.station.open_league


def test_two_operators_shop_at_once_and_neither_makes_the_others_page_stale(room, league):
    phones = [room.join(room.operator_url(name)) for name in ("Ada", "Bo")]
    purses = [each.money for each in league.league.operators]
    for phone in phones:
        phone.use("Buy parts")
        phone.use(phone.parts["page"]["blocks"][1]["buttons"][0]["label"])
    buying = [
        {"kind": "page", "version": page["version"], "control": page["blocks"][-1]["buttons"][0]["control"]}
        for page in (phone.parts["page"] for phone in phones)
    ]
    for phone, message in zip(phones, buying, strict=True):
        phone.post(**message)
        phone.post(**message)  # A double tap.
    for phone in phones:
        assert "had changed" in phone.wait(lambda parts: parts.get("notice"))["text"]
    spent = [
        was - each.money
        for was, each in zip(purses, OpenLeague(room.station.store).league.operators, strict=True)
    ]
    assert spent[0] == spent[1] > spent[2] == 0


def test_no_byte_of_a_script_reaches_another_operator_the_tv_or_the_panels_notices(room, league):
    ada, bo, cy = (room.join(room.operator_url(name)) for name in ("Ada", "Bo", "Cy"))
    tv = room.join(room.sharing.table_url)
    for label in ("Script", "Type it"):
        ada.use(label)
    assert "line 2" in ada.use("editor", f"{SECRET}\nif round 777 then dance").lower()
    assert room.station.queue.notice == ""
    assert ada.use("editor", f"\N{BULLET} {SECRET}") is None
    assert league.league.operator("Ada").script == (SECRET,)
    assert bo.tap_at_random(Random(1), 100) > 50
    league.change(lambda league: league.leave("Cy") if len(league.operators) > 2 else None)
    assert cy.wait(lambda parts: parts.get("ended"))
    room.station.resume(announce(league).bout(room.station.tracking))
    while not room.match.result:
        assert bo.choose("bout-next-turn") is None
    assert any(SECRET in each for each in ada.record)
    for other in (bo, cy, tv):
        other.read()
        assert not any("round 777" in each for each in other.record)


def test_a_phone_counts_the_idle_lines_and_steps_through_a_sparring_bout(room, league):
    lines = ("if round 2 then move back 9", "if round 777 then evade")
    league.change(lambda league: setattr(league.operator("Ada"), "script", lines))
    ada = room.join(room.operator_url("Ada"))

    def said(look=None):
        blocks = ada.parts["page"]["blocks"]
        return [each["text"] for each in blocks if each["kind"] == "words" and look in (None, each["look"])]

    for label in ("Script", "Test bench"):
        ada.use(label)
    ada.wait(lambda _: any(text.endswith("of 200") for text in said()))
    assert "1 of 2 lines never fired." in said()
    ada.use("Watch a loss")
    ada.use("End")
    assert said("code") == [f"1. {lines[0]}"]
    ada.use("Back")
    assert said("code") == []


def test_an_operator_who_joins_later_does_not_inherit_a_link(room, league):
    url = room.operator_url("Cy")
    league.change(lambda league: (league.leave("Cy"), league.join("Cy")))
    assert room.operator_url("Cy") != url
    assert "ended" in room.join(url).parts


@pytest.mark.slow
def test_the_workshop_in_a_browser(room, league, screen):
    name = "<img src=x><b>Ada"
    league.change(lambda league: league.rename("Ada", name))
    phone, other = screen(room, room.operator_url(name)), screen(room, room.operator_url("Bo"), SMALL_PHONE)
    phone.shows(name)
    phone.look("workshop")
    other.look("workshop-small")
    for label in ("Script", "Test bench"):
        other.tap(label)
    phone.tap("Buy parts")
    phone.look("shop")
    phone.tap("Engines")
    phone.tap("Petrol")
    phone.after(lambda: phone.page.get_by_label("Condition", exact=True).select_option("50"))
    phone.look("buying")
    phone.tap("Buy, bin old")
    assert league.league.operator(name).machine.engine.condition == 50
    for label in ("\N{LEFTWARDS ARROW}", "Script", "Type it"):
        phone.tap(label)
    editor = phone.page.get_by_label("The script")
    editor.fill(f"{SECRET}\nif <i>nothing</i> then turn")
    phone.until("document.querySelector('.faults code')?.textContent == 'if <i>nothing</i> then turn'")
    phone.look("typing")
    phone.page.reload()
    phone.until("document.querySelector('textarea')?.value.includes('<i>nothing')")
    editor.fill(SECRET)
    phone.tap("Save")
    for label in ("New line", "opponent", "2"):
        phone.tap(label)
    phone.look("chips")
    for label in ("ahead", "then", "turn", "Done"):
        phone.tap(label)
    phone.look("script")
    assert league.league.operator(name).script == (SECRET, "if opponent 2 ahead then turn")
    other.shows("of 200")
    other.look("bench")
    for label in ("Watch a win", "Next", "Next"):
        other.tap(label)
    other.look("watch")
    assert phone.page.locator("img, i:text('nothing')").count() == 0
