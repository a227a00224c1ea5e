"""A green tick is kept for moves that nothing bad is known to follow."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.core.asks import Answer, Choose, Laid, Roll, Seen
from companion.core.dice import percent
from companion.core.hexes.cells import Hex
from companion.core.lessons import GUIDED
from companion.core.plane.geometry import INCH_MM
from companion.core.rulings import Outlook
from companion.games.buildfight.suit import Charge
from companion.games.rubber import RUBBER
from companion.games.rubber.state import Debris
from tests import buildfight_games as fight
from tests import mecha_games as mecha
from tests.duels import box, duel, inches
from tests.races import block, car, position, race, units

FAR = inches(25, 15)
STRAIGHT = Laid((0,) * 5, 0)
HAZARDS = {
    "the edge": ([car(41, 2, speed=5)], {}),
    "a car": ([car(2, 2, speed=5), car(6, 2)], {}),
    "a wall": ([car(2, 2, speed=5)], {"walls": [block(5, 0, 6, 4)]}),
}


def checked(match, pose):
    return match.ask.check(Seen(pose=pose))


@pytest.mark.parametrize(("cars", "more"), HAZARDS.values(), ids=HAZARDS)
def test_a_hidden_collision_looks_just_like_an_open_road(cars, more):
    hidden = race(["drive"], *cars, **more).ask.check(STRAIGHT)
    free = race(["drive"], car(2, 2, speed=5)).ask.check(STRAIGHT)
    assert (hidden.outlook, hidden.headline, hidden.detail) == (Outlook.OPEN, free.headline, free.detail)
    assert (free.outlook, free.shapes[0].tone, hidden.shapes[0].tone) == (Outlook.OPEN, "plain", "plain")


@pytest.mark.parametrize(("cars", "more"), HAZARDS.values(), ids=HAZARDS)
def test_a_race_that_warns_shows_the_collision(cars, more):
    check = race(["drive"], *cars, warn="Yes", **more).ask.check(STRAIGHT)
    assert (check.verdict, check.outlook) == ("legal", Outlook.BAD)
    assert "It would crash." in check.detail


@pytest.mark.parametrize(
    ("bends", "whites", "headline", "outlook"),
    [
        ((0, 0, 0, 0, 0), (), "Cost 1, 100%", Outlook.CLEAR),
        ((0, 0, 3, 0, 0), (), "Cost 5, 56%", Outlook.OPEN),
        ((0, 0, 3, 0, 0), (5,), "Cost 5, 100%", Outlook.CLEAR),
        ((0, 0, 4, 0, 0), (6,), "Cost 8, 0%", Outlook.BAD),
    ],
)
def test_a_paths_odds_count_the_whites_and_only_a_sure_one_is_ticked(bends, whites, headline, outlook):
    check = race(["drive"], car(2, 2, speed=5), whites=whites, warn="Yes").ask.check(Laid(bends, 0))
    assert (check.headline, check.outlook) == (headline, outlook)
    assert ("A White covers it" in check.detail) == (whites == (5,))


def test_a_path_with_no_chance_is_warned_of_even_while_collisions_are_hidden():
    check = race(["drive"], car(2, 2, speed=5)).ask.check(Laid((0, 0, 4, 0, 0), 0))
    assert (check.outlook, check.detail) == (Outlook.BAD, "4 clicks: 8. It will skid.")


@settings(max_examples=60, deadline=None)
@given(st.lists(st.sampled_from((0, 0, 0, 1, -1, 2)), min_size=5, max_size=5), st.integers(1, 6))
def test_a_ticked_path_is_held_unharmed_even_at_the_worst_roll(bends, white):
    cars, walls = (car(2, 4, speed=5), car(7, 7)), [block(5, 0, 9, 2)]
    match = race(["drive"], *cars, walls=walls, whites=(white,), warn="Yes")
    check = match.ask.check(Laid(tuple(bends), 0))
    if check.outlook is Outlook.CLEAR:
        match.answer(Answer(bends=bends))
        if isinstance(match.ask, Roll) and match.ask.seat == 0:
            match.answer(Answer(faces=(1, 1)))
        if isinstance(match.ask, Choose) and match.ask.seat == 0:
            match.answer(Answer(option=match.ask.legal[0].key))
        driven = match.state.cars[0]
        assert driven.pose == pytest.approx(check.pose, abs=0.1)
        assert (match.ask.seat, any(driven.lost.values())) == (1, False)


def test_debris_on_the_path_is_no_tick():
    debris = [Debris(at=units(5, 2).at)]
    check = race(["drive"], car(2, 2, speed=5), debris=debris, warn="Yes").ask.check(STRAIGHT)
    assert (check.outlook, check.detail) == (Outlook.BAD, "Straight: 1. It would run over debris.")


def test_the_lessons_race_warns_of_crashes():
    setup = position([], car(2, 2))[0].setup
    assert not RUBBER.setup(setup).warn
    assert RUBBER.setup(setup.model_copy(update={"options": GUIDED})).warn


@pytest.mark.parametrize(("chance", "shown"), [(0, "0%"), (0.001, "1%"), (0.999, "99%"), (1, "100%")])
def test_only_what_is_certain_reads_as_certain(chance, shown):
    assert percent(chance) == shown


@pytest.mark.parametrize("kind", ["missile", "mine"])
def test_a_move_into_a_missile_or_mine_is_warned_of(kind):
    match = duel("move", inches(0, 0), FAR, tokens=[(kind, 1, inches(3, 0))])
    assert checked(match, inches(1, 0)).outlook is Outlook.CLEAR
    check = checked(match, inches(3, 0))
    assert (check.verdict, check.outlook, check.shapes[0].tone) == ("legal", Outlook.BAD, "close")


def test_a_move_up_to_a_contact_is_no_tick_since_a_question_follows():
    for more in ({"obstacles": [box(2.5, -2, 4, 2)]}, {}):
        match = duel("move", inches(0, 0), FAR if more else inches(3, 0), **more)
        assert checked(match, inches(2, 0)).outlook is not Outlook.CLEAR


def test_a_turn_that_must_be_rolled_for_is_neutral():
    match = duel("rotate", inches(0, 0), FAR, builds=[{"gift": "Reverse", "fault": "Dodgy Steering"}])
    assert checked(match, inches(0, 0)).outlook is Outlook.CLEAR
    assert checked(match, inches(0, 0, 30)).outlook is Outlook.OPEN


def test_a_car_that_turns_to_where_it_cannot_stop_is_warned():
    wall, fast = [box(2.5, 0.9, 9, 9)], [{"pace_in": 4}]
    match = duel("rotate", inches(0, 0), FAR, game="cars", base_mm=1.6 * INCH_MM, obstacles=wall, bots=fast)
    assert checked(match, inches(0, 0, -20)).outlook is Outlook.CLEAR
    assert checked(match, inches(0, 0, 30)).outlook is Outlook.BAD


def test_a_mecha_move_against_its_program_is_warned_of():
    program = mecha.cards("shoot+hold+hold", goal=mecha.east(9))
    ask = mecha.playing(mecha.position(mecha.bot(mecha.HERE, program)), "move").ask
    assert ask.route((mecha.east(3),), 0).outlook is Outlook.CLEAR
    short = ask.route((mecha.east(1),), 0)
    assert short.outlook is Outlook.BAD
    assert short.detail.startswith("Against its program")


def test_a_step_that_spoils_a_prepared_shot_is_warned_of():
    step = ((Hex(6, 6),), None)
    assert fight.duel(fight.build("Sniper")).ask.route(*step).outlook is Outlook.CLEAR
    preparing = fight.duel(fight.build("Sniper"), change=fight.suit_set(0, charge=Charge(weapon=1)))
    assert preparing.ask.route(*step).outlook is Outlook.BAD
