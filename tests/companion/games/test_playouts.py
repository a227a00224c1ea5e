"""What every game must do."""

from contextlib import closing
from functools import partial
from random import Random

import pytest

from companion.core.asks import Answer, Choose
from companion.core.game import SetField
from companion.core.log import is_action
from companion.core.match import Match, opening
from companion.games import GAMES
from companion.play.simulate import MAX_ANSWERS, play_out, random_setup
from companion.store.games import GameStore

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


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
@pytest.mark.parametrize("seed", range(2))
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
        for length in range(2, len(stored), 5):
            cut = Match(game, stored[:length])
            assert cut.ask or cut.result
        assert sum(map(is_action, stored)) == len(history) - 1
        for then in list(history.values())[-2::-1]:
            match.undo()
            assert snapshot(match) == then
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
