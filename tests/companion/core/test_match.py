from random import Random

import pytest

from companion.core.asks import Answer
from companion.core.game import SetField
from companion.core.log import placed_notes
from companion.core.match import Match
from companion.core.rulings import Refused
from companion.games.bots import BOTS
from tests.duels import box, damage, duel, inches, notes, pick, position, put


def recent_notes(log, actions=1):
    return [note for _, note in placed_notes(log, actions)]


@pytest.fixture
def aimed():
    match = duel("battle", inches(0, 0), inches(7, 0))
    pick(match, "0 1 rear")
    return match


@pytest.mark.parametrize(
    "answer", [Answer(total=5), Answer(faces=(1, 1, 1)), Answer(faces=(2, 0, 0, 0)), Answer(option="hold")]
)
def test_an_illegal_answer_changes_nothing(aimed, answer):
    before = list(aimed.log)
    with pytest.raises(Refused):
        aimed.answer(answer)
    assert aimed.log == before


def test_undo_gives_the_same_roll_again_even_for_another_weapon_and_after_reopening(aimed):
    aimed.answer(Answer(faces=(-1, -1, 0, 0)))
    aimed.undo()
    aimed.undo()
    reopened = Match(BOTS, aimed.log)
    pick(reopened, "1 1 rear")
    assert reopened.suggestion(Random(0)).faces == (-1, -1, 0, 0)
    reopened.answer(reopened.suggestion(Random(0)))
    pick(reopened, "0 1 rear")
    assert reopened.kept_roll is None


def test_an_edit_reruns_the_step_with_the_same_roll():
    match = duel("battle", inches(0, 0), inches(3, 0, 180))
    pick(match, "0 1 front")
    match.answer(Answer(total=-1))
    assert "which weapon" in match.ask.title
    match.edit(SetField(tag=20, field="cpu", value=1))
    assert notes(match)[-1].endswith("needing 0: a miss.")
    match.undo()
    assert "which weapon" in match.ask.title
    assert damage(match) == {}


def test_an_edit_asks_again_where_an_answer_is_no_longer_legal(aimed):
    aimed.edit(SetField(tag=20, field="weapon0", value=7))
    assert [option.key for option in aimed.ask.legal] == ["1 1 rear", "hold"]


def test_the_umpire_can_be_overruled_and_the_roll_stands(aimed):
    aimed.answer(Answer(total=0))
    range_note, hit_note = recent_notes(aimed.log, actions=2)
    assert hit_note.ruling.text.endswith("a miss.")
    aimed.overrule(range_note.call)
    reopened = Match(BOTS, aimed.log)
    assert reopened.overruling
    pick(reopened, "1", overruled=True)
    assert recent_notes(reopened.log)[-1].overruled
    reopened.answer(reopened.kept_roll)
    assert damage(reopened) == {"B": {"rear": 4, "engine": 1}}


def test_a_blocked_shot_can_be_allowed():
    match = duel("battle", inches(0, 0), inches(4, 0), obstacles=[box(2, -1, 2.5, 1)])
    blocked = recent_notes(match.log)[0]
    assert blocked.ruling.text == "A has no shot: no clear line."
    match.overrule(blocked.call)
    pick(match, "0 1 rear", overruled=True)
    assert match.ask.title == "A rolls to hit"


def test_a_failed_commit_leaves_the_match_as_it_was():
    def full_disk(*_):
        raise OSError("disk full")

    match = Match(BOTS, position("move", inches(0, 0), inches(9, 0)), full_disk)
    with pytest.raises(OSError, match="disk full"):
        put(match, inches(2, 0))
    assert (len(match.log), match.ask.title, match.state.bots[0].pose) == (2, "A moves", inches(0, 0))


def test_an_answer_that_new_rules_reject_is_asked_again_and_history_stays(aimed):
    older = [
        e.model_copy(update={"answer": Answer(option="gone")}) if e.kind == "answer" else e for e in aimed.log
    ]
    reopened = Match(BOTS, older)
    assert reopened.ask.title == "A fires at"
    assert reopened.log[: len(older)] == older


def test_undoing_an_edit_grants_no_new_roll(aimed):
    aimed.edit(SetField(tag=21, field="left", value=1))
    aimed.answer(Answer(total=-4))
    aimed.undo()
    aimed.undo()
    assert aimed.kept_roll.total == -4


def test_a_kept_roll_lapses_with_its_round(aimed):
    aimed.answer(Answer(total=4))
    aimed.undo()
    aimed.undo()
    pick(aimed, "hold")
    for _ in range(4):
        put(aimed, aimed.ask.start)
    pick(aimed, "0 1 rear")
    assert (aimed.state.round, aimed.kept_roll) == (2, None)


def test_overruling_never_loses_a_later_edit(aimed):
    aimed.answer(Answer(total=0))
    call = recent_notes(aimed.log)[0].call
    aimed.edit(SetField(tag=21, field="left", value=1))
    with pytest.raises(Refused, match="later edit"):
        aimed.overrule(call)
