"""Puzzles as scenarios, the computer's strengths, and a bout that is watched."""

from itertools import combinations
from random import Random

import pytest

from companion.core.rulings import Refused
from companion.core.scenarios import Side, Strength
from companion.core.staging import require_playable, staged, trial_setup
from companion.demo.simulate import of_both_strengths, random_setup, scenario_setup
from companion.games.blogbots import BLOGBOTS
from companion.games.blogbots.arena import Arena, Entrant, begin
from companion.games.blogbots.building import DESIGNS, TACTICS, entrant_of, stock_script
from companion.games.blogbots.data import HOUSE_RULES, names_of
from companion.games.blogbots.machine import Machine
from companion.games.blogbots.puzzle import read_puzzle
from companion.games.blogbots.script import read_script
from companion.games.blogbots.sparring import Sparring
from companion.games.blogbots.strengths import bots_for, expert_script, scripted
from companion.games.blogbots.turns import fight
from companion.games.blogbots.watching import frames_of

HOUSE = HOUSE_RULES.standard
BULL, HEDGEHOG, _ = BLOGBOTS.scenarios
RIVAL, SOLUTION = BULL.brief["rival"], BULL.brief["solution"]
COLOURS = ("#ff0000", "#0000ff")


def design(name):
    return next(entrant_of(name, each.figures) for each in DESIGNS if each.name == name)


@pytest.mark.parametrize("scenario", [BULL, HEDGEHOG], ids=lambda each: each.name)
def test_no_stock_script_solves_a_puzzle_with_any_new_system_in_its_budget(scenario):
    puzzle = read_puzzle(scenario.brief, HOUSE)
    bodies = [(engine, chassis) for engine in names_of("engine") for chassis in names_of("chassis")]
    fittings = [(), *((name,) for name in names_of("system", retired=False))]
    machines = (Machine(engine=e, chassis=c, systems=systems) for e, c in bodies for systems in fittings)
    bots = [
        Entrant(name="Stock", machine=machine, script=stock_script(machine, tactics))
        for machine in machines
        if machine.worth <= puzzle.budget
        for tactics in TACTICS
    ]
    assert bots
    for bot in bots:
        trial = Sparring(bot, puzzle.rival.entrant, HOUSE, puzzle.ground)
        assert any(fight(trial.bout(number)).winner for number in range(20)), bot


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"budgit": 1}, "brief, budgit: unknown key"),
        ({"budget": "lots"}, "brief, budget: Input should be a valid integer"),
        ({"budget": 4000}, "buys no new bot"),
        ({"lines": 1}, "brief, solution: its script has more than 1 line"),
        ({"lines": 2, "script": ["if turn 1 then turn"] * 3}, "`script` has more than 2 lines"),
        ({"entrants": []}, "brief, entrants: unknown key"),
        ({"arena": "plain"}, "brief, arena: must be a table"),
        ({"arena": {"traps": {"20": "flip"}}}, "only with a house bot"),
        ({"arena": {"house_bot": "Old Smokey"}}, "did you mean Old Smoky"),
        ({"rival": RIVAL | {"systems": ["Ax"]}}, "brief, rival, systems 1, name: there is no part 'Ax'"),
        ({"rival": RIVAL | {"engine": "Axe"}}, "brief, rival: Axe is no engine"),
        ({"rival": RIVAL | {"script": ["if turn 1 then dance"]}}, "brief, rival, script: line 1"),
        ({"rival": RIVAL | {"script": 3}}, "must be a list of lines"),
        ({"rival": RIVAL | {"name": ""}}, "brief, rival, name: must have 1 to 20"),
        ({"solution": SOLUTION | {"engine": "Nuclear"}}, "brief, solution: it is worth"),
        ({"solution": SOLUTION | {"engine": {"name": "Petrol", "condition": 50}}}, "must be new"),
        ({"solution": SOLUTION | {"systems": ["Plate"]}}, "does not sell its Plate"),
    ],
)
def test_a_bad_brief_is_refused_as_the_game_is_set_up(change, cause):
    with pytest.raises(Refused) as refusal:
        require_playable(BULL.model_copy(update={"brief": BULL.brief | change}), BLOGBOTS)
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("sides", "cause"),
    [((Side(), Side()), "the second needs `computer`"), ((Side(start=(9, 9)),) * 2, "starts.0")],
)
def test_sides_that_a_bout_cannot_honour_are_refused(sides, cause):
    with pytest.raises(Refused, match=cause):
        require_playable(BULL.model_copy(update={"side": sides}), BLOGBOTS)


def test_only_a_computer_is_given_a_puzzles_solution():
    setups = (
        scenario_setup(BLOGBOTS, BULL, Random(0), 2),
        staged(BULL, BLOGBOTS, trial_setup(BULL, BLOGBOTS, 2)),
    )
    names = [[bot.name for bot in BLOGBOTS.setup(setup).bout.everyone] for setup in setups]
    assert names == [["Matador", "The Bull"], ["Woodsman", "The Bull"]]


def test_a_seats_strength_changes_its_script_and_not_its_parts():
    setup = of_both_strengths(random_setup(BLOGBOTS, Random(0)), 0)
    stock = design(setup.seats[0].design)
    beginner, expert = BLOGBOTS.setup(setup).bout.everyone[:2]
    assert beginner.parts == expert.parts
    assert [tuple(bot.script) for bot in (beginner, expert)] == [scripted(stock, s).script for s in Strength]


def test_a_named_players_sheet_shows_the_design():
    setup = random_setup(BLOGBOTS, Random(0))
    ada = setup.seats[0].model_copy(update={"player": "Ada"})
    state = BLOGBOTS.setup(setup.model_copy(update={"seats": (ada, setup.seats[1])}))
    piece = BLOGBOTS.view(state, None).pieces[0]
    assert (piece.name, piece.sheet.stats[0].value) == ("Ada", ada.design)


def test_an_expert_writes_a_legal_script_for_any_systems_and_spends_no_more_than_a_beginner_may():
    armed = ("Axe", "Flipper", "Pincers", "Taser", "Signal Jammer", "Spikes", "Gold-Plated Connectors")
    for systems in combinations(armed, 4):
        script = expert_script(Machine(engine="Nuclear", chassis="Titanium Holdfast", systems=systems))
        assert read_script("\n".join(script)) == script
    beginners, experts = (max(bot.machine.value for bot in bots_for(strength)) for strength in Strength)
    assert experts <= beginners


def test_an_expert_gets_behind_a_bot_that_only_waits_and_strikes_first():
    camper = design("Tortoise").model_copy(update={"script": ("if opponent 3 ahead then use Axe",)})
    bout = fight(begin((scripted(camper, Strength.EXPERT), camper), Arena(), HOUSE, 0))
    assert (bout.winner, bout.seated(0).damaged) == (0, False)


def test_a_watched_bout_gives_the_line_of_each_of_ones_own_turns_and_none_of_the_partners():
    lines = ("if round 2 then move back 9", "if round 1 then block", "if round 9 then turn")
    mine = design("Woodsman").model_copy(update={"script": lines})
    partner = design("Tortoise").model_copy(update={"script": ("if round 777 or less then evade",)})
    frames = frames_of(begin((mine, partner), Arena(), HOUSE, 0), COLOURS)
    assert [frame.line for frame in frames if frame.is_mine] == [1, 0]
    assert {frame.line for frame in frames if not frame.is_mine} == {None}
    assert (frames[0].fired, frames[-1].fired) == ((0, 0, 0), (1, 1, 0))
    assert frames[-1].said[-1] == "Tortoise wins by TKO!"
    assert "777" not in repr(frames)
