"""The workshops of puzzles and of the guided first game."""

from contextlib import closing

import pytest

from companion.core.rulings import Refused
from companion.games.blogbots import BLOGBOTS
from companion.games.blogbots.machine import Part
from companion.games.blogbots.workshop import Workshop
from companion.play.blogbots.bench import Bench
from companion.play.blogbots.first_bout import FirstBout, Step
from companion.play.blogbots.open_league import OpenLeague
from companion.play.blogbots.open_puzzle import OpenPuzzle, add_puzzle, puzzles
from companion.play.blogbots.script_editor import ScriptEditor
from companion.play.blogbots.workshop_visit import WorkshopVisit
from companion.play.userdata.folder import DataFolder
from companion.store.games import GameStore
from tests.leagues import league_of
from vision.inputs import InputError

BULL = BLOGBOTS.scenarios[0]
DODGE = BULL.brief["solution"]["script"]


@pytest.fixture
def store(data):
    with closing(GameStore(DataFolder(data).games)) as store:
        yield store


def script_in(puzzle):
    return ScriptEditor(WorkshopVisit(puzzle, puzzle.operator))


def tried(script, bouts=200):
    bench = Bench(script)
    bench.run(bouts)
    return bench


@pytest.mark.parametrize("scenario", BLOGBOTS.scenarios, ids=lambda each: each.name)
def test_each_puzzles_solution_can_be_bought_in_its_workshop_and_solves_it(store, scenario):
    puzzle = OpenPuzzle(store, scenario)
    script, solution = script_in(puzzle), puzzle.puzzle.solution
    for part in solution.parts:
        script.visit.do(lambda shop, part=part: shop.buy(part))
    script.write(solution.script)
    assert not tried(script, 20).has_solved, "some bouts are not the whole test"
    assert tried(script).has_solved
    assert OpenPuzzle(store, scenario).solved_for == solution.worth


def test_the_cheapest_solution_is_kept_and_no_league_is_touched(store):
    before = league_of(store, "Ada", "Bo").stored
    script = script_in(OpenPuzzle(store, BULL))
    script.write(DODGE)
    assert "It can be done for" in tried(script).verdict
    for engine in ("Electric", "Petrol"):
        script.visit.do(lambda shop, engine=engine: shop.buy(Part(name=engine)))
        assert tried(script).has_solved
    again = OpenPuzzle(store, BULL)
    assert (again.solved_for, script_in(again).lines) == (5000, DODGE)
    assert OpenLeague(store).stored == before


def test_a_puzzle_on_other_terms_starts_again_with_the_script(store):
    script = script_in(OpenPuzzle(store, BULL))
    script.write(DODGE)
    tried(script)
    harder, hinted = (
        BULL.model_copy(update={"brief": BULL.brief | change})
        for change in ({"budget": 5000}, {"hint": "Duck."})
    )
    other = script_in(OpenPuzzle(store, harder))
    assert (other.visit.puzzle.solved_for, other.lines, other.visit.me.money) == (None, DODGE, 600)
    other.write([])
    assert OpenPuzzle(store, hinted).solved_for == 6500


def test_a_puzzles_shop_refunds_in_full_and_holds_to_its_limits(store):
    script = script_in(OpenPuzzle(store, BULL))
    visit = script.visit
    visit.do(lambda shop: (shop.buy(Part(name="Electric")), shop.buy(Part(name="Ram")), shop.remove(2, True)))
    assert visit.me.money == 1500
    with pytest.raises(Refused, match="only new parts"):
        visit.do(lambda shop: shop.buy(Part(name="Axe", condition=5)))
    with pytest.raises(Refused, match="allows 3 lines"):
        script.write(DODGE * 2)
    for bot in visit.public_designs:
        with pytest.raises(Refused, match="That costs"):
            visit.do(lambda shop, bot=bot: Workshop.build(shop, bot))
    script.write(DODGE)
    visit.do(lambda shop: (shop.set_money(9000), shop.buy(Part(name="Nuclear"))))
    assert "does not count" in tried(script).verdict
    assert visit.puzzle.solved_for is None


def test_an_exported_puzzle_is_imported_and_any_other_scenario_is_not(store, data, tmp_path):
    folder, path = DataFolder(data), tmp_path / "mine.toml"
    for scenario in BLOGBOTS.scenarios:
        OpenPuzzle(store, scenario).export(path)
        assert add_puzzle(path, store, folder).puzzle == OpenPuzzle(store, scenario).puzzle
    path.write_text('game = "blogbots"\nname = "Plain"\nside = [{}, {}]')
    with pytest.raises(InputError, match="not a BlogBots puzzle"):
        add_puzzle(path, store, folder)
    found, complaints = puzzles(store, folder)
    assert ([each.scenario.name for each in found][3::2], complaints) == (["The Bull 2", "Scrapyard 2"], [])


def test_the_lesson_follows_a_learner_who_strays(store):
    lesson = FirstBout(store)
    script, steps = script_in(lesson), []
    for act in (
        lambda: script.visit.do(lambda shop: shop.buy(Part(name="Pincers"))),
        lambda: script.visit.do(lambda shop: shop.buy(Part(name="Axe"))),
        lambda: script.visit.do(lambda shop: shop.remove(2, sell=True)),
        lambda: script.write([*script.lines, "if rival 3 ahead then use Axe"]),
        lambda: tried(script, 4).watch(won=False),
        lambda: script.move(1, 0),
    ):
        act()
        steps.append(lesson.step)
        assert lesson.tip("workshop")
    assert steps == list(Step)
