import pytest

from companion.core.asks import Answer, Roll, Seen
from companion.core.game import Seat, SetField, Setup
from companion.core.match import Match, opening
from companion.core.plane.geometry import INCH_MM, Pose
from companion.core.rulings import Refused
from companion.core.table import Table
from companion.games.bots import BOTS
from companion.games.bots.aiming import chance
from companion.games.bots.damage import cross_off, weapons_on
from companion.games.bots.data import LADDER, SIDES
from tests.duels import AREA, box, damage, duel, inches, lasers, notes, offered, pick, put, rolls

FAR = inches(25, 15)


def new_game(*designs, area=AREA):
    seats = [
        Seat(tag=n, counter=f"C{n}", colour="", base_mm=40, design=design) for n, design in enumerate(designs)
    ]
    return Match(BOTS, opening(BOTS, Setup(game="bots", seats=seats, table=Table(area=area))))


def test_a_ram_deals_its_inches_costs_half_and_leaves_the_target_its_move():
    match = duel("move", inches(0, 0), inches(3, 0))
    put(match, inches(2, 0))
    assert [option.key for option in match.ask.legal] == ["stop", "ram 3", "ram 4"]
    pick(match, "ram 4")
    assert damage(match) == {"A": {"front": 2}, "B": {"rear": 4}}
    assert [bot.pose for bot in match.state.bots] == [
        pytest.approx(inches(4, 0)),
        pytest.approx(inches(5, 0)),
    ]
    assert match.ask.title == "B moves"


def test_a_weapon_covers_its_quarter_and_hits_the_sides_that_face_it():
    poses = inches(0, 0, 10), inches(4, -1, 130), inches(-1, -4, 75)
    builds = [lasers("front", "front"), lasers("left", "right"), lasers("front", "front")]
    seen = []
    for first in range(3):
        order = [first, *(n for n in range(3) if n != first)]
        match = duel("battle", *(poses[n] for n in order), builds=[builds[n] for n in order])
        seen.append(
            {(key.split()[0], "ABC"[order[int(key.split()[1])]], key.split()[2]) for key in offered(match)}
        )
    assert ("0+1", "B", "front") in seen[0]
    assert seen[1] == {("0", "C", "front"), ("0", "C", "right")}
    assert {("0+1", "A", "right"), ("0+1", "A", "rear")} <= seen[2]


@pytest.mark.parametrize(("total", "hurt"), [(1, {"B": {"front": 4, "weapon0": 1}}), (0, {})])
def test_a_shot_two_inches_past_range_between_the_bases_edges_is_great(total, hurt):
    match = duel("battle", inches(0, 0), inches(7, 0, 180), builds=[{}, lasers("front", "rear")])
    pick(match, "0 1 front")
    assert "a Great shot" in notes(match)[-1]
    assert match.ask.dice.chance(match.ask.needs) == 31 / 81
    match.answer(Answer(total=total))
    assert damage(match) == hurt


def test_the_odds_are_the_ways_out_of_81_and_reach_zero():
    bot = duel("move", inches(0, 0), FAR).state.bots[0]
    assert [round(81 * chance(bot, level)) for level in range(7)] == [66, 50, 31, 15, 5, 1, 0]


def test_slowest_first_and_ties_are_rolled_until_broken():
    match = new_game("Hornet", "Tin Man", "Tin Man", "Longshot")
    for total in (1, 1, 2, -1):
        assert isinstance(match.ask, Roll)
        match.answer(Answer(total=total))
    match.edit(SetField(tag=0, field="engine", value=6))
    assert match.state.order == [3, 2, 1, 0]


@pytest.mark.parametrize(("width_mm", "gap_in"), [(1100, 8), (220, 5)])
def test_bots_start_eight_inches_apart_where_room_allows(width_mm, gap_in):
    match = new_game("Longshot", "Hornet", area=((0, 0), (width_mm, 0), (width_mm, 50), (0, 50)))
    put(match, Pose(20, 25, 0))
    check = match.ask.check(Seen(pose=Pose(100, 25, 0)))
    assert check.verdict == "illegal"
    assert check.pose.x_mm == pytest.approx(60 + gap_in * INCH_MM, abs=0.5)


@pytest.mark.parametrize(
    ("seen", "verdict", "heading"),
    [
        (Pose(0, 0, 90), "legal", 90),
        (Pose(2, 0, 266), "legal", 270),
        (Pose(0, 0, 95.1), "close", 90),
        (Pose(0, 0, 120), "illegal", 90),
        (Pose(9, 0, 30), "illegal", 30),
    ],
)
def test_a_fair_rotation_is_a_quarter_turn_on_the_spot(seen, verdict, heading):
    check = duel("rotate", inches(0, 0), FAR).ask.check(Seen(pose=seen, error_mm=0.3, error_deg=0.3))
    assert (check.verdict, check.pose) == (verdict, pytest.approx((0, 0, heading)))


@pytest.mark.parametrize(
    ("seen", "verdict", "x_mm"),
    [
        (Pose(50, 2, 4), "legal", 50),
        (Pose(103.6, 0, 0), "legal", 101.6),
        (Pose(104.5, 0, 0), "close", 101.6),
        (Pose(120, 0, 0), "illegal", 101.6),
        (Pose(-20, 0, 0), "illegal", 0),
        (Pose(50, 9, 0), "illegal", 50),
        (Pose(50, 0, 12), "illegal", 50),
    ],
)
def test_drift_earns_no_turn_and_no_distance(seen, verdict, x_mm):
    match = duel("move", inches(0, 0), FAR)
    assert match.ask.check(Seen(pose=seen, error_mm=0.3)).verdict == verdict
    put(match, seen)
    assert match.state.bots[0].pose == pytest.approx((x_mm, 0, 0))


def test_players_may_allow_an_illegal_move_but_not_onto_another_bot():
    match = duel("move", inches(0, 0), inches(0, 6))
    with pytest.raises(Refused, match="overlap"):
        put(match, inches(0, 5.8), overruled=True)
    put(match, inches(9, 1, 45), overruled=True)
    assert match.state.bots[0].pose == inches(9, 1, 45)
    assert [entry.overruled for entry in match.log if entry.kind == "note"] == [True]


@pytest.mark.parametrize(
    ("others", "obstacles", "contact", "choice", "hurt", "ends"),
    [
        ([FAR], [box(3.53, -2, 5, 2)], 3.03, "crash", {"A": {"front": 3}}, [3.03]),
        ([FAR], [box(3.53, -2, 5, 2)], 3.03, "stop", {}, [3.03]),
        ([FAR], [box(2, 0.45, 5, 2)], 1.782, "crash", {"A": {"left": 2}}, [1.782]),
        (
            [inches(2, 0, 90)],
            [box(4, -2, 5, 2)],
            1,
            "ram 3",
            {"A": {"front": 2}, "B": {"left": 3, "right": 2}},
            [2.5, 3.5],
        ),
        (
            [inches(2, 0), inches(4, 0, 90)],
            [],
            1,
            "ram 4",
            {"A": {"front": 2}, "B": {"rear": 4, "front": 2}, "C": {"left": 3}},
            [4, 5, 6],
        ),
        ([inches(2, 0.8)], [], 1.4, "ram 2", {"A": {"front": 1}, "B": {"right": 2}}, [2, 2.6]),
        ([inches(1, 0)], [], 0, "ram 1", {"A": {"front": 1}, "B": {"rear": 1}}, [1, 2]),
        ([inches(1, 0)], [], 0, "stop", {}, [0, 1]),
    ],
    ids=[
        "crash",
        "parking",
        "scrape",
        "into a wall",
        "chain",
        "glancing",
        "from contact",
        "staying in contact",
    ],
)
def test_a_contact_deals_the_inches_travelled_to_the_side_that_touches(
    others, obstacles, contact, choice, hurt, ends
):
    match = duel("move", inches(0, 0), *others, obstacles=obstacles)
    put(match, inches(contact, 0))
    pick(match, choice)
    assert damage(match) == hurt
    assert [bot.pose.x_mm / INCH_MM for bot in match.state.bots][: len(ends)] == pytest.approx(
        ends, abs=0.002
    )


def test_the_edge_of_the_area_is_an_obstacle():
    match = duel("move", Pose(850, 0, 0), FAR)
    put(match, Pose(887.3, 0, 0))
    pick(match, "crash")
    assert damage(match) == {"A": {"front": 2}}


def test_moving_away_from_a_contact_asks_nothing_more():
    match = duel("move", inches(0, 0), inches(-1, 0))
    put(match, inches(2, 0))
    assert (match.ask.title, damage(match)) == ("B moves", {})


def test_the_rammer_picks_the_side_on_a_dividing_line():
    match = duel("move", inches(0, 0), inches(2, 0, 45))
    put(match, inches(1, 0))
    pick(match, "ram 2")
    assert (match.ask.seat, offered(match)) == (0, {"left", "rear"})


def test_a_crash_on_an_inch_mark_is_too_close_to_call():
    match = duel("move", inches(0, 0), FAR, obstacles=[box(2.605, -2, 5, 2)])
    put(match, inches(2.1, 0), error_mm=0.4)
    pick(match, "crash")
    assert (match.ask.close, offered(match)) == (True, {"2", "3"})


def test_a_ram_that_destroys_both_is_a_draw():
    match = duel("move", inches(0, 0), inches(1, 0))
    for bot in list(match.state.bots):
        for track, boxes in bot.boxes.items():
            match.edit(SetField(tag=bot.tag, field=track, value=boxes - (track == "cpu")))
    put(match, inches(0, 0))
    pick(match, "ram 1")
    assert (match.result.winners, match.result.text) == ((), "A draw")


@pytest.mark.parametrize(
    ("others", "obstacles", "sides"),
    [
        ([inches(4, 0, 180)], [], {"front"}),
        ([inches(4, 0, 157.5)], [], {"front", "left"}),
        ([inches(3, 3.6, 0)], [], {"rear", "right"}),
        ([inches(3, 3.8, 0)], [], set()),
        ([inches(4, 0, 180)], [box(2, -1, 2.5, 1)], set()),
        ([inches(4, 0, 180)], [box(2, -1, 2.5, 0.2)], {"front"}),
        ([inches(4, 0, 180)], [box(2, -1, 2.5, 0.1), box(2, 0.11, 2.1, 1)], {"front"}),
        ([inches(4, 0, 180), inches(2, 0)], [], set()),
    ],
    ids=["head on", "corner", "rim in arc", "out of arc", "wall", "rim shows", "slit", "a bot blocks"],
)
def test_a_shot_needs_a_line_in_arc_past_obstacles_and_bots(others, obstacles, sides):
    match = duel("battle", inches(0, 0), *others, obstacles=obstacles)
    keys = offered(match) if match.ask.title == "A fires at" else set()
    assert {key.split()[2] for key in keys if key.split()[1] == "1"} == sides


@pytest.mark.parametrize(("range_in", "level"), [(4.09, "Fair"), (4.11, "Good"), (8.5, "Superb+2")])
def test_each_inch_past_range_is_a_level(range_in, level):
    match = duel("battle", inches(0, 0), inches(range_in + 1, 0))
    pick(match, "0 1 rear")
    assert notes(match)[-1].endswith(f"a {level} shot.")


@pytest.mark.parametrize(
    ("target", "outcomes"), [(inches(5.105, 0), {"0", "1"}), (inches(2, 2.71, 45), {"0", "none"})]
)
def test_a_threshold_inside_the_error_goes_to_the_players(target, outcomes):
    match = duel("battle", inches(0, 0), target, error_mm=0.4)
    pick(match, "0 1 rear")
    assert (match.ask.close, offered(match)) == (True, outcomes)


def test_a_destroyed_bot_does_not_reply():
    match = duel("battle", inches(0, 0), inches(3, 0, 90), builds=[{}, lasers("rear", "right")])
    match.edit(SetField(tag=21, field="cpu", value=6))
    pick(match, "0+1 1 left")
    match.answer(Answer(total=0))
    assert match.result.text == "A wins"


@pytest.mark.parametrize(
    ("side", "points", "taken"),
    [
        ("front", 27, {"front": 4, "weapon0": 7, "weapon1": 7, "steering": 7, "cpu": 2}),
        ("rear", 12, {"rear": 4, "engine": 7, "cpu": 1}),
        ("left", 20, {"left": 4, "cpu": 7}),
    ],
)
def test_damage_overflows_inward(side, points, taken):
    bot = duel("move", inches(0, 0), FAR).state.bots[0]
    assert cross_off(bot, side, points, weapons_on(bot, side)) == taken


def test_components_lower_attributes_to_terrible_and_weapons_fail_at_seven():
    bot = duel("move", inches(0, 0), FAR).state.bots[0]
    bot.lost |= {"steering": 7, "engine": 1, "cpu": 2, "weapon0": 7, "weapon1": 6}
    assert (bot.rotation, bot.speed, bot.accuracy, bot.working_weapons) == (1, 3, 3, [1])


def test_nobody_is_asked_to_pick_between_twin_weapons():
    match = duel("battle", inches(0, 0), inches(3, 0, 180), builds=[{}, lasers("front", "front")])
    pick(match, "0 1 front")
    match.answer(Answer(total=4))
    assert damage(match) == {"B": {"front": 4, "weapon0": 1}}


def test_the_defender_picks_the_weapon_and_the_more_damaged_comes_first():
    match = duel("battle", inches(0, 0), inches(3, 0, 180))
    match.edit(SetField(tag=21, field="weapon1", value=2))
    pick(match, "0 1 front")
    match.answer(Answer(total=4))
    assert (match.ask.seat, match.ask.legal[0].key) == (1, "weapon1")
    pick(match, "weapon0")
    assert damage(match) == {"B": {"front": 4, "weapon0": 1, "weapon1": 2}}


def test_a_plain_round_takes_five_presses_a_bot():
    match, presses = duel("rotate", inches(0, 0), inches(4, 0, 180)), 0
    while match.state.round == 1:
        ask = match.ask
        if isinstance(ask, Roll):
            match.answer(Answer(total=-4))
        elif ask.key == "target":
            pick(match, ask.legal[0].key)
        else:
            put(match, ask.start)
        presses += 1
    assert presses == 2 * 5


def test_conceding_ends_a_duel():
    match = duel("move", inches(0, 0), FAR)
    match.edit(SetField(tag=20, field="conceded", value=1))
    assert match.result.text == "B wins"


def test_ruling_out_a_close_shot_spends_no_laser():
    match = duel("battle", inches(0, 0), inches(4, 0, 157.6), error_mm=0.3)
    assert match.ask.legal[0].key == "0+1 1 front"
    pick(match, "0+1 1 left")
    pick(match, "none")
    assert offered(match) == {"0+1 1 front", "0 1 front", "1 1 front"}


def test_reviving_the_loser_gives_the_winner_no_second_turn():
    match = duel("battle", inches(0, 0, 90), inches(3, 0, 180), builds=[{}, lasers("front", "rear")])
    match.edit(SetField(tag=20, field="cpu", value=6))
    pick(match, "0 0 right")
    match.answer(Answer(total=4))
    assert match.result
    match.edit(SetField(tag=20, field="cpu", value=6))
    assert (match.state.round, match.ask.title) == (2, "A rotates")


def test_allowing_a_crooked_move_still_offers_the_ram():
    match = duel("move", inches(0, 0), inches(3, 0))
    put(match, inches(2, 0, 8), overruled=True)
    assert "ram 4" in offered(match)


def test_sliding_along_the_edge_is_too_close_to_call_and_keeps_its_distance():
    match = duel("move", Pose(0, -587.3, 359.5), FAR)
    assert match.ask.check(Seen(pose=Pose(100, -587.3, 0))).verdict == "close"
    put(match, Pose(100, -587.3, 0))
    assert match.state.bots[0].pose == pytest.approx((100, -587.3, 359.5), abs=0.05)
    assert (match.ask.title, damage(match)) == ("B moves", {})


def test_a_level_is_its_inches_armour_and_damage():
    for number, level in enumerate(LADDER, 1):
        build = {"speed": level, "weapons": [{"side": "front", "range": level, "damage": level}] * 2}
        bot = duel(
            "move", inches(0, 0), FAR, builds=[build | {"armour": dict.fromkeys(SIDES, level)}]
        ).state.bots[0]
        assert bot.speed_mm / INCH_MM == pytest.approx(number)
        assert (bot.build.range_in(0), bot.build.weapons[0].points, bot.boxes["left"]) == (number,) * 3


def test_the_inner_tracks_follow_the_house_rule_that_the_game_stores():
    seats = [Seat(tag=n, counter=f"C{n}", colour="", base_mm=40, design="Tin Man") for n in range(2)]
    setup = Setup(
        game="bots", seats=seats, table=Table(area=AREA), house={"internal_boxes": 3, "rotation_deg.5": 20}
    )
    state = Match(BOTS, opening(BOTS, setup)).state
    assert [state.bots[0].boxes[track] for track in ("steering", "engine", "cpu", "weapon0")] == [3, 3, 3, 7]
    assert state.house.rotation_deg[4:] == (120, 20, 180)
    with pytest.raises(Refused, match="internal_boxes: 0"):
        BOTS.setup(setup.model_copy(update={"house": {"internal_boxes": 0}}))


def test_each_weapon_is_optional_and_has_its_own_target_and_roll():
    match = duel("battle", inches(0, 0), inches(3, 1), inches(3, -1.5))
    pick(match, "1 2 rear")
    rolls(match, 0)
    assert {key[0] for key in offered(match)} == {"0"}
    pick(match, "hold")
    assert (list(damage(match)), match.state.round) == (["C"], 2)


def test_teams_do_not_fire_on_each_other_and_win_together():
    match = duel("battle", inches(0, 0), inches(3, 1), inches(3, -1.5), bots=[{"team": "A"}, {"team": "A"}])
    assert {key.split()[1] for key in offered(match)} == {"2"}
    match.edit(SetField(tag=21, field="conceded", value=1))
    match.edit(SetField(tag=22, field="cpu", value=7))
    assert (match.result.text, match.result.winners) == ("Team A wins", (0, 1))


def test_a_long_stand_off_is_a_draw():
    match = duel("rotate", inches(0, 0), FAR)
    while match.ask:
        put(match, match.ask.start)
    assert (match.result.text, match.result.rounds) == ("A draw: a stand-off", 20)


@pytest.mark.parametrize(
    ("field", "value", "shown"),
    [
        ("speed", "Superb", "Superb, 7.0 in"),
        ("weapon_a", "Glue gun", "1 in, 5 left"),
        ("gift", "Reverse", "Reverse"),
    ],
)
def test_any_value_on_a_sheet_can_be_changed_and_undone(field, value, shown):
    match = duel("move", inches(0, 0), FAR)
    before = match.view()
    match.edit(SetField(tag=20, field=field, value=value))
    sheet = match.view().pieces[0].sheet
    assert shown in [stat.value for stat in sheet.stats] + [track.detail for track in sheet.tracks]
    with pytest.raises(Refused, match=field):
        match.edit(SetField(tag=20, field=field, value="Grand"))
    match.undo()
    assert match.view() == before
