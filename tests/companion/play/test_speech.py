"""What the umpire says, and a recording of it through the real audio libraries."""

import os
import subprocess
import sys
import threading
from contextlib import closing
from random import Random
from unittest.mock import Mock

import numpy as np
import pytest

from companion.core.asks import Answer
from companion.core.rulings import Event
from companion.demo.simulate import random_setup
from companion.games import GAMES
from companion.games.buildfight.data import CARDS
from companion.play.referee.announcer import Announcer, for_the_ear
from companion.play.station import Station
from companion.play.station.effects import effect
from companion.play.station.speech import UmpireVoice
from companion.play.userdata.folder import DataFolder
from companion.play.userdata.settings import Speech
from hw import speaker, voices
from tests.duels import inches, position

RECORDER = (
    """pcm.!default {{ type file; slave.pcm {{ type null }}; file "{}"; format raw; truncate false }}"""
)


@pytest.fixture
def station(data):
    with closing(Station(DataFolder(data), "none", Random(0), threaded=False)) as made:
        yield made


def at_the_roll(station):
    station.resume(station.store.create("bots", "A v B", position("battle", inches(0, 0), inches(6, 0, 180))))
    return station.referee


@pytest.mark.parametrize(
    ("text", "spoken"),
    [
        ("A moves 3.0 in.", "A moves 3 inches."),
        ("Laser at 1.0 in: a Fair shot.", "Laser at 1 inch, a Fair shot."),
        ("It is 2 in the lead.", "It is 2 in the lead."),
        ("Rolls \N{MINUS SIGN}2, needing +1", "Rolls minus 2, needing plus 1"),
        ("Turns 40° to B12 for 3 GP", "Turns 40 degrees to B 12 for 3 G P"),
    ],
)
def test_figures_are_spelt_for_the_ear(text, spoken):
    assert for_the_ear(text) == spoken


def test_a_shot_is_called_with_its_turn_distance_roll_and_result(station):
    referee = at_the_roll(station)
    announcer = Announcer(referee)
    assert announcer.news(Speech.BRIEF).question == "A's turn."
    assert announcer.news(Speech.BRIEF) is None
    referee.press("next")
    news = announcer.news(Speech.BRIEF)
    assert (news.results, news.question) == (((None, "Range 5 inches."),), "A rolls to hit. It needs 0.")
    referee.answer(Answer(total=-4))
    assert announcer.news(Speech.BRIEF).results[0] == (Event.MISS, "minus 4. A miss.")
    referee.undo()
    assert announcer.news(Speech.BRIEF).takes_back


@pytest.mark.slow
@pytest.mark.parametrize("key", GAMES)
def test_every_game_is_announced_to_its_end_and_no_card_is_named_before_it_is_played(station, key):
    luck = Random(3)
    setup = random_setup(GAMES[key], luck)
    seats = tuple(seat.model_copy(update={"computer": False}) for seat in setup.seats)
    station.start(setup.model_copy(update={"seats": seats}))
    referee = station.referee
    announcers = {speech: Announcer(referee) for speech in Speech}
    said = {speech: [] for speech in Speech}
    while referee.match.ask:
        referee.answer(referee.match.suggestion(luck))
        for speech, announcer in announcers.items():
            news = announcer.news(speech)
            said[speech] += filter(None, [*(words for _, words in news.results), news.question])
            assert not (news.question and referee.match.ask.secret)
    assert not said[Speech.OFF]
    assert len(said[Speech.FULL]) > len(said[Speech.BRIEF]) > 0
    assert said[Speech.BRIEF][-1] == for_the_ear(f"{referee.match.result.text}!")
    names = [card.name for card in CARDS.values()] if key == "buildfight" else []
    assert [
        words for words in said[Speech.FULL] for name in names if name in words and " plays " not in words
    ] == []


class SlowVoice:
    """It makes no sound until it is let go."""

    name = "slow"

    def __init__(self):
        self.asked, self.go = threading.Event(), threading.Event()

    def sound_of(self, words):
        self.asked.set()
        self.go.wait()
        return voices.Sound(words.encode(), 1)

    def close(self):
        pass


def test_presses_do_not_wait_for_the_voice_and_an_answered_question_is_never_said(station, monkeypatch):
    slow, heard = SlowVoice(), []
    monkeypatch.setattr("companion.play.station.speech.best_voice", lambda _: slow)
    monkeypatch.setattr(speaker, "SoundCard", Mock)
    monkeypatch.setattr(speaker, "play", lambda _, sound, __: heard.append(sound.samples.decode()))
    voice = UmpireVoice(station.folder, station.settings, station.queue, audible=True)
    referee = at_the_roll(station)
    voice.follow(referee)
    assert slow.asked.wait(30)
    referee.press("next")
    voice.follow(referee)
    slow.go.set()
    voice._speaker.finish()
    assert heard == ["Range 5 inches.", "A rolls to hit. It needs 0."]


def test_each_effect_is_short_and_its_own():
    sounds = {event: effect(event) for event in Event}
    assert all(0.2 < len(each.samples) / 2 / each.rate < 1.2 for each in sounds.values())
    assert len({each.samples for each in sounds.values()}) >= len(Event) - 1


def with_alsa(config, tmp_path, *command):
    (tmp_path / "alsa.conf").write_text(config)
    environment = os.environ | {"ALSA_CONFIG_PATH": str(tmp_path / "alsa.conf")}
    return subprocess.run(
        [sys.executable, *command], env=environment, capture_output=True, text=True, check=False
    )


def recorded(tmp_path, *command):
    """The loudness of each twentieth of a second that reached the sound card."""
    run = with_alsa(RECORDER.format(tmp_path / "sound.raw"), tmp_path, *command)
    assert run.returncode == 0, run.stderr
    samples = np.concatenate([np.fromfile(path, np.int16) for path in sorted(tmp_path.glob("sound.raw*"))])
    chunk = 2 * speaker.RATE // 20
    return np.abs(samples[: len(samples) // chunk * chunk].reshape(-1, chunk).astype(float)).mean(
        axis=1
    ), run.stdout


UMPIRE = ("-c", "from companion.cli.main import main; main()")
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it records through ALSA")


@on_linux
@pytest.mark.slow
def test_espeak_is_heard_where_piper_has_no_voice(tmp_path):
    loudness, said = recorded(tmp_path, *UMPIRE, "voice", "say")
    assert "espeak-ng" in said
    assert 1.5 < (loudness > 300).sum() / 20 < 5


@on_linux
@pytest.mark.slow
def test_piper_is_fetched_and_heard(umpire, data, tmp_path):
    fetched = umpire("voice", "fetch")
    if fetched.code:
        pytest.skip(fetched.err)
    assert sorted(path.suffix for path in (data / "voices").iterdir()) == [".json", ".onnx"]
    loudness, said = recorded(tmp_path, *UMPIRE, "voice", "say", "Zoë rolls to hit.\nIt needs plus 1.")
    assert "Piper" in said
    assert 1.2 < (loudness > 300).sum() / 20 < 5


@on_linux
@pytest.mark.slow
def test_a_damaged_piper_voice_gives_way_to_espeak(data, tmp_path):
    (data / "voices").mkdir(parents=True)
    for ending in (".onnx", ".onnx.json"):
        (data / "voices" / f"{voices.PIPER_VOICE}{ending}").write_text("cut short")
    script = (
        "import sys, pathlib; from hw import speaker, voices;"
        "s = speaker.Speaker(lambda: voices.best_voice(pathlib.Path(sys.argv[1])));"
        "s.say('A hit, and a miss.'); s.finish()"
    )
    loudness, _ = recorded(tmp_path, "-c", script, data / "voices")
    assert (loudness > 300).sum() > 10


@on_linux
@pytest.mark.slow
def test_with_no_speaker_no_voice_is_started_and_the_command_says_why(tmp_path):
    script = (
        "from hw import speaker; s = speaker.Speaker(lambda: print('opened')); s.say('A hit'); s.finish()"
    )
    run = with_alsa("", tmp_path, "-c", script)
    assert (run.returncode, run.stdout, run.stderr) == (0, "", "")
    assert with_alsa("", tmp_path, *UMPIRE, "voice", "say").stderr == "umpire: no speaker was found\n"
