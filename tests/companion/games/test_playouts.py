"""What every game must do."""

from contextlib import closing
from functools import partial
from random import Random

import pytest

from companion.core.asks import Answer, Choose
from companion.core.game import SetField
from companion.core.log import deeds, is_action
from companion.core.match import Match, opening
from companion.core.timeline import Timeline
from companion.demo.simulate import MAX_ANSWERS, play_out, random_setup
from companion.games import GAMES
from companion.store.games import GameStore

pytestmark = pytest.mark.slow

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def is_navigation(entry):
    return entry.kind == "answer" and entry.navigation


def snapshot(match):
    return (
        match.state.model_dump(),
        match.ask and (match.ask.key, match.ask.seat, match.ask.title),
        match.result,
    )


def any_answer(match, luck):
    """The computer's answer, or now and then any other legal choice."""
    if isinstance(match.ask, Choose) and luck.random() < 0.3:
        return Answer(option=luck.choice(match.ask.legal).key)
    return match.suggestion(luck)


def assert_cut_logs_catch_up(game, log, history):
    """A log that is cut among an answer's consequences plays on to where the whole answer led."""
    for length in range(2, len(log), 5):
        cut = Match(game, log[:length])
        assert cut.log[:length] == log[:length]
        began = max((end for end in history if end < length), default=0)
        ended = min(end for end in history if end >= length)
        # An edit takes effect only with the entries that follow it, so part of one has no set outcome.
        if log[began].kind != "edit":
            assert snapshot(cut) == history[ended]


@every_game
def test_games_end_with_any_number_of_players(game):
    """The fewest and the most play to the end. Any number between is seated and plays a round."""
    for players in {game.players[0], game.players[-1]}:
        assert play_out(game, Random(players), players).result
    for players in game.players[1:-1]:
        luck = Random(players)
        match = Match(game, opening(game, random_setup(game, luck, players)))
        while match.ask and match.view().round < 2:
            match.answer(match.suggestion(luck))


@every_game
@pytest.mark.parametrize("seed", [0])
def test_every_prefix_replays_alike_from_storage_and_undo_walks_back(game, seed, tmp_path):
    luck = Random(seed)
    with closing(GameStore(tmp_path / "games.sqlite")) as store:
        log = opening(game, random_setup(game, luck, min(2 + seed, game.players[-1])))
        game_id = store.create(game.key, "", log)
        match = Match(game, log, partial(store.append, game_id))
        history = {len(match.log): snapshot(match)}
        while match.ask and len(history) < MAX_ANSWERS:
            if luck.random() < 0.05:
                piece = luck.choice([piece for piece in match.view().pieces if not piece.out])
                track = luck.choice(piece.sheet.tracks)
                match.edit(SetField(tag=piece.tag, field=track.field, value=luck.randrange(track.boxes)))
            else:
                match.answer(any_answer(match, luck))
            history[len(match.log)] = snapshot(match)
        assert match.result
        stored = store.log(game_id)
        assert stored == match.log
        for length, then in history.items():
            assert snapshot(Match(game, stored[:length])) == then
        assert_cut_logs_catch_up(game, stored, history)
        actions = [index for index in list(history)[:-1] if not is_navigation(stored[index])]
        assert sum(map(is_action, stored)) == len(actions)
        for index in reversed(actions):
            match.undo()
            assert snapshot(match) == history[index]
        assert match.last_action is None
        assert store.log(game_id)[: len(stored)] == stored


@every_game
def test_a_sheet_shows_what_was_typed_at_any_moment(game):
    luck = Random(5)
    match = Match(game, opening(game, random_setup(game, luck)))
    while match.ask:
        piece = luck.choice(match.view().pieces)
        track, trial = luck.choice(piece.sheet.tracks), Match(game, match.log)
        trial.edit(SetField(tag=piece.tag, field=track.field, value=0))
        lost = next(t.lost for t in trial.view().piece(piece.tag).sheet.tracks if t.field == track.field)
        assert lost == 0 or trial.ask is None or trial.ask.key != match.ask.key
        match.answer(match.suggestion(luck))


def told(match):
    return [note.ruling.text for turn in Timeline(match.game, match.log).turns for _, note in turn.notes]


@every_game
def test_any_listed_action_and_any_turn_can_be_gone_back_to_at_once(game):
    luck = Random(7)
    match, before = Match(game, opening(game, random_setup(game, luck))), {}
    while match.ask and len(before) < 40:
        before[len(match.log)] = snapshot(match)
        if luck.random() < 0.2:
            piece = luck.choice(match.view().pieces)
            match.edit(SetField(tag=piece.tag, field=piece.sheet.tracks[0].field, value=0))
        else:
            match.answer(match.suggestion(luck))
    before = {index: then for index, then in before.items() if not is_navigation(match.log[index])}
    assert [deed.index for deed in deeds(match.log)] == list(before)[::-1]
    for index, then in before.items():
        (trial := Match(game, match.log)).undo(index)
        assert snapshot(trial) == then
    for place, turn in enumerate((turns := Timeline(game, match.log).turns)[:-1]):
        (trial := Match(game, match.log)).go_back_to(turn.after)
        kept = [note.ruling.text for each in turns[: place + 1] for _, note in each.notes]
        assert told(trial)[: len(kept)] == kept
        assert not trial.overruling
        assert [deed.index for deed in deeds(trial.log) if deed.index > turn.after] == []
        assert snapshot(Match(game, trial.log)) == snapshot(trial)


def test_a_bouts_round_is_one_turn_each():
    match = play_out(GAMES["blogbots"], Random(5))
    timeline = Timeline(match.game, match.log)
    rounds = [timeline.round_of(turn) for turn in timeline.turns[1:]]
    each = len(match.state.bout.bots)
    assert rounds == [number // each + 1 for number in range(len(rounds))]


def test_what_is_said_before_the_first_question_is_logged_once():
    game = GAMES["mecha"]
    match = Match(game, opening(game, random_setup(game, Random(0))))
    assert ["starts in the lab" in text for text in told(match)] == [True]
    assert Match(game, match.log).log == match.log
