"""The optional weapons."""

import pytest

from companion.core.asks import Move, Seen
from companion.core.game import PutPiece, SetField, SetObstacles
from companion.core.plane.geometry import INCH_MM
from companion.core.rulings import Refused
from tests.duels import armed, box, damage, duel, inches, lasers, notes, offered, pick, put, rolls

FAR = inches(25, 15)


def shoots(kind, target, build=None, **more):
    builds = [armed(("front", kind), ("rear", "Laser")), build or lasers("left", "left")]
    return duel("battle", inches(0, 0), target, builds=builds, **more)


def stand_still(match):
    while isinstance(match.ask, Move):
        put(match, match.ask.start)


def tokens(match):
    return [
        (token.kind, pytest.approx([mm / INCH_MM for mm in token.pose.at], abs=0.01))
        for token in match.state.live_tokens
    ]


@pytest.mark.parametrize(
    ("side", "heading", "lost", "hurt"),
    [
        ("front", 180, {}, {"steering": 1}),
        ("rear", 0, {}, {"engine": 1}),
        ("left", 90, {}, {"cpu": 1}),
        ("front", 180, {"steering": 7}, {"steering": 7, "cpu": 1}),
    ],
)
def test_a_shock_goes_past_armour_and_weapons(side, heading, lost, hurt):
    match = shoots("Electroshock", inches(2, 0, heading), lasers(side, side), bots=[{}, {"lost": lost}])
    pick(match, f"0 1 {side}")
    rolls(match, 0)
    assert damage(match) == {"B": hurt}


def test_a_doubled_shock_is_one_and_one():
    match = shoots("Electroshock", inches(2, 0), {"fault": "Flammable Armour"})
    pick(match, "0 1 rear")
    rolls(match, 0, -3)
    assert damage(match) == {"B": {"rear": 1, "engine": 1}}


def test_a_fire_is_rolled_for_as_each_later_battle_opens_and_a_side_has_only_one():
    match = shoots("Flamethrower", inches(3, 0))
    pick(match, "0 1 rear")
    rolls(match, 0)
    assert damage(match) == {"B": {"rear": 2}}
    stand_still(match)
    assert (match.state.round, match.ask.title) == (2, "B's rear is on fire")
    assert match.ask.chance == pytest.approx(15 / 81)
    rolls(match, -1)
    pick(match, "0 1 rear")
    rolls(match, 0)
    assert (damage(match), match.state.bots[1].fires) == ({"B": {"rear": 4, "engine": 2}}, ["rear"])
    stand_still(match)
    rolls(match, -2)
    assert (damage(match), match.state.bots[1].fires) == ({"B": {"rear": 4, "engine": 2}}, [])


def test_a_fire_cleared_on_the_sheet_is_not_rolled_for():
    match = duel("move", inches(0, 0), FAR, bots=[{"fires": ["left"]}])
    stand_still(match)
    alarm = next(track.alarm for track in match.view().pieces[0].sheet.tracks if track.alarm)
    match.edit(SetField(tag=20, field=alarm.field, value=alarm.value))
    assert match.ask.title == "A rotates"


def test_two_bots_that_burn_out_together_draw():
    match = duel("move", inches(0, 0), FAR, bots=[{"fires": ["left"], "lost": {"left": 4, "cpu": 6}}] * 2)
    stand_still(match)
    rolls(match, 0, 0)
    assert match.result.text == "A draw"


@pytest.mark.parametrize(
    ("kind", "level"), [("Flamethrower", "Good"), ("Glue gun", "Superb"), ("Electroshock", "Superb")]
)
def test_short_weapons_fire_past_their_range_at_the_usual_penalty(kind, level):
    match = shoots(kind, inches(5, 0, 90))
    pick(match, "0 1 left")
    assert notes(match)[-1].endswith(f"a {level} shot.")


def test_glue_clogs_a_whole_side_which_still_soaks_up_damage_and_a_miss_costs_a_charge():
    builds = [armed(("front", "Glue gun"), ("front", "Laser"))]
    match = duel(
        "battle",
        inches(0, 0),
        inches(2, 0, 180),
        builds=builds,
        bots=[{"used": {0: 3}}, {"lost": {"front": 4}}],
    )
    pick(match, "0 1 front")
    rolls(match, -4)
    pick(match, "hold")
    pick(match, "hold")
    stand_still(match)
    pick(match, "0+1 1 front")
    rolls(match, 0)
    assert (damage(match), match.state.bots[1].ready_weapons) == ({"B": {"front": 4}}, [])
    rolls(match, 0)
    pick(match, "weapon0")
    assert (damage(match), match.state.bots[0].ready_weapons) == ({"B": {"front": 4, "weapon0": 5}}, [1])


def test_a_missile_launches_with_no_roll_and_flies_after_its_owners_next_move():
    match = duel(
        "battle", inches(0, 0), FAR, builds=[armed(("left", "Missile launcher"), ("front", "Laser"))]
    )
    assert [option.key for option in match.ask.legal] == ["hold", "launch 0"]
    pick(match, "launch 0")
    assert (match.state.bots[0].ammo(0), tokens(match)) == (3, [("missile", [0, 1.26])])
    titles = []
    while match.state.phase != "battle" or match.state.round == 1:
        titles.append(match.ask.title)
        put(match, inches(0, 9) if match.ask.motion == "free" else match.ask.start)
    assert titles == ["A rotates", "B rotates", "A moves", "A's missile flies", "B moves"]
    assert tokens(match) == [("missile", [0, 6.26])]


def flown(to, *things, **more):
    match = duel(
        "move", inches(0, -3), inches(4, 0, 90), tokens=[("missile", 0, inches(0, 0)), *things], **more
    )
    put(match, match.ask.start)
    put(match, to)
    return match


def test_a_missile_hovers_passes_over_mines_and_vanishes_with_its_owner():
    assert tokens(flown(inches(0, 0))) == [("missile", [0, 0])]
    match = flown(inches(0, 4), ("mine", 0, inches(0, 2)))
    assert tokens(match) == [("missile", [0, 4]), ("mine", [0, 2])]
    match.edit(SetField(tag=20, field="cpu", value=7))
    assert tokens(match) == [("mine", [0, 2])]


@pytest.mark.parametrize(
    ("to", "things", "more", "choice", "hurt"),
    [
        (inches(4, 0), [], {}, None, {"B": {"left": 4, "cpu": 2}}),
        (inches(0, -3), [], {}, "strike", {"A": {"left": 4, "cpu": 2}}),
        (inches(4, 0), [], {"obstacles": [box(2, -1, 2.5, 1)]}, "strike", {}),
        (inches(0, 3), [("missile", 1, inches(0, 3))], {}, None, {}),
    ],
    ids=["a bot", "its owner", "an obstacle", "a missile"],
)
def test_a_missile_is_spent_on_what_it_strikes_and_hurts_any_bot(to, things, more, choice, hurt):
    match = flown(to, *things, **more)
    if choice:
        pick(match, choice)
    assert (damage(match), tokens(match), match.ask.title) == (hurt, [], "B moves")


def test_a_bot_that_drives_into_a_missile_is_warned_and_then_takes_six():
    match = duel("move", inches(0, 0), FAR, tokens=[("missile", 0, inches(2, 0.9))])
    assert match.ask.check(Seen(pose=inches(3, 0))).detail.startswith("Sets off a missile!")
    put(match, inches(3, 0))
    assert (damage(match), tokens(match)) == ({"A": {"left": 4, "cpu": 2}}, [])


@pytest.mark.parametrize("gap_mm", [-0.2, 0.2])
@pytest.mark.parametrize("what", ["B", "B's missile", "an obstacle"])
def test_a_missile_that_grazes_something_is_too_close_to_call_either_way(gap_mm, what):
    def grazing(error_mm):
        y = 1 + gap_mm / INCH_MM
        match = duel(
            "move",
            inches(0, -3),
            inches(2, y) if what == "B" else FAR,
            tokens=[("missile", 0, inches(0, 0)), *[("missile", 1, inches(2, y))] * (what == "B's missile")],
            obstacles=[box(2, y - 0.5, 3, 3)] * (what == "an obstacle"),
        )
        put(match, match.ask.start)
        assert ("Grazes" in match.ask.check(Seen(pose=inches(4, 0), error_mm=error_mm)).detail) == (
            error_mm > 0.2
        )
        put(match, inches(4, 0), error_mm=error_mm)
        return match

    assert not grazing(0.1).ask.key.startswith("graze")
    match = grazing(0.4)
    assert (match.ask.title, match.ask.close) == (f"Does the missile touch {what}?", True)
    assert match.ask.legal[0].key == ("touch" if gap_mm < 0 else "past")
    pick(match, "past")
    assert (tokens(match)[0], damage(match)) == (("missile", [4, 0]), {})
    match = grazing(0.4)
    pick(match, "touch")
    if what == "an obstacle":
        pick(match, "strike")
    assert (tokens(match), list(damage(match))) == ([], ["B"] * (what == "B"))


def test_a_graze_behind_something_solid_or_beyond_the_flight_is_not_asked_about():
    for to, obstacles in ((inches(0.5, 0), []), (inches(4, 0), [box(1, -1, 1.2, 0.2)])):
        match = duel(
            "move", inches(0, -3), inches(3, 1), tokens=[("missile", 0, inches(0, 0))], obstacles=obstacles
        )
        put(match, match.ask.start)
        put(match, to, error_mm=0.4)
        assert not match.ask.key.startswith("graze")


def test_a_missile_at_the_very_end_of_its_reach_is_too_close_to_call():
    match = duel("move", inches(0, -3), inches(6.005, 0), tokens=[("missile", 0, inches(0, 0))])
    put(match, match.ask.start)
    put(match, inches(5, 0), error_mm=0.4)
    assert (match.ask.close, offered(match)) == (True, {"strike", "stop"})


@pytest.mark.parametrize(
    ("kind", "level"), [("Laser", "Great"), ("Flamethrower", "Superb"), ("Glue gun", None)]
)
def test_any_damaging_weapon_shoots_a_missile_down_on_a_great_shot(kind, level):
    match = shoots(kind, FAR, tokens=[("missile", 1, inches(5, 0)), ("mine", 1, inches(2, 0))])
    if level is None:
        assert match.state.round == 2
        return
    assert match.ask.legal[0].label == "B's missile"
    pick(match, "0 -1 front")
    assert notes(match)[-1].endswith(f"a {level} shot.")
    rolls(match, 2)
    assert [kind for kind, _ in tokens(match)] == ["mine"]


def test_mines_and_missiles_do_not_block_fire():
    match = shoots("Laser", inches(5, 0), tokens=[("missile", 0, inches(1.5, 0)), ("mine", 1, inches(3, 0))])
    assert offered(match) == {"0 1 rear"}


@pytest.mark.parametrize(
    "more",
    [{"obstacles": [box(-3, -1, -1.7, 1)]}, {"tokens": [("missile", 1, inches(-2.2, 0))]}],
    ids=["wall", "token"],
)
@pytest.mark.parametrize("kind", ["Mine dropper", "Missile launcher"])
def test_nothing_is_put_on_a_spot_that_is_taken(more, kind):
    match = duel("battle", inches(0, 0), FAR, builds=[armed(("rear", kind), ("rear", kind))], **more)
    assert notes(match)[0] == f"A has no room for a {kind.split()[0].lower()}."


def test_a_mine_lies_a_quarter_inch_clear_and_is_live_for_its_owner():
    builds = [armed(("front", "Mine dropper"), ("rear", "Laser"))]
    match = duel("battle", inches(0, 0), FAR, builds=builds, bots=[{"used": {0: 9}}])
    pick(match, "launch 0")
    assert match.state.bots[0].footprint.gap_to(match.state.tokens[0].footprint) == pytest.approx(INCH_MM / 4)
    for pose in (inches(0, 0), FAR, inches(4, 0)):
        put(match, pose)
    assert (damage(match), tokens(match)) == ({"A": {"front": 4, "weapon0": 3}}, [])
    assert match.state.bots[0].pose == inches(4, 0), "the move goes on"
    assert match.state.bots[0].ready_weapons == [1], "that was its last mine"


def test_a_shoved_bot_sets_off_a_mine():
    match = duel("move", inches(0, 0), inches(2, 0, 90), tokens=[("mine", 1, inches(4, 0))])
    put(match, inches(1, 0))
    assert match.ask.legal[-1].detail == "A: 2, B: 11"
    pick(match, "ram 4")
    assert damage(match) == {"A": {"front": 2}, "B": {"left": 4, "right": 4, "cpu": 3}}


@pytest.mark.parametrize(
    ("aside_mm", "close", "left"), [(-0.2, True, 1), (0.2, True, 1), (1, False, 1), (-1, False, 0)]
)
def test_grazing_a_mine_is_too_close_to_call(aside_mm, close, left):
    match = duel("move", inches(0, 0), FAR, tokens=[("mine", 1, inches(2, 1 + aside_mm / INCH_MM))])
    put(match, inches(4, 0), error_mm=0.4)
    assert (getattr(match.ask, "close", False), len(tokens(match))) == (close, left)


def test_players_may_move_a_mine_or_take_it_away():
    match = duel("move", inches(0, 0), FAR, tokens=[("mine", 1, inches(2, 0))])
    with pytest.raises(Refused, match="overlap"):
        match.edit(PutPiece(tag=-1, seen=Seen(pose=inches(0.5, 0))))
    match.edit(PutPiece(tag=-1, seen=Seen(pose=inches(2, 2))))
    assert tokens(match) == [("mine", [2, 2])]
    match.edit(SetField(tag=-1, field="removed", value=1))
    assert tokens(match) == []


def test_no_edit_buries_a_mine_or_brings_a_missile_back_under_a_bot():
    things = [("mine", 1, inches(0, 3)), ("missile", 1, inches(3, 0))]
    match = duel("move", inches(0, 0), FAR, inches(9, 9), tokens=things)
    for change in (
        PutPiece(tag=20, seen=Seen(pose=inches(0, 2.5))),
        SetObstacles(obstacles=[box(-1, 2, 1, 4)]),
    ):
        with pytest.raises(Refused, match="B's mine"):
            match.edit(change)
    match.edit(SetField(tag=21, field="conceded", value=1))
    put(match, inches(3, 0))
    match.edit(SetField(tag=21, field="conceded", value=0))
    assert [kind for kind, _ in tokens(match)] == ["mine"]


def test_a_second_glue_gun_keeps_its_charge_once_the_side_is_clogged():
    match = duel("battle", inches(0, 0), inches(2, 0, 180), builds=[armed(*[("front", "Glue gun")] * 2)])
    pick(match, "0+1 1 front")
    rolls(match, 0)
    assert (match.state.round, match.state.bots[0].used) == (2, {0: 1})
