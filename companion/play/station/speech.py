"""The umpire's voice and sound effects, which follow the open game."""

from functools import partial
from threading import Thread

from companion.core.rulings import Refused
from companion.play.referee.announcer import Announcer
from companion.play.referee.referee import Referee
from companion.play.station.effects import effect
from companion.play.station.events import EventQueue
from companion.play.station.live_settings import LiveSettings
from companion.play.userdata.folder import DataFolder
from companion.play.userdata.settings import Speech
from hw.speaker import Speaker, Utterance
from hw.voices import VoiceError, best_voice, fetch_piper_voice, has_piper, has_piper_voice

SAMPLE = "Tin Man rolls to hit. It needs plus 1."


class UmpireVoice:
    """Keeps the speaker up with play. It drops an answered question, and all but the last two results."""

    def __init__(self, folder: DataFolder, settings: LiveSettings, queue: EventQueue, audible: bool) -> None:
        self._queue = queue
        self._fetching: Thread | None = None
        self._folder = folder
        self._settings = settings
        self._audible = audible
        self._speaker: Speaker | None = None
        self._announcer: Announcer | None = None
        self._question: list[Utterance] = []
        self._results: list[list[Utterance]] = []

    def _started(self) -> Speaker:
        self._speaker = self._speaker or Speaker(partial(best_voice, self._folder.voices))
        return self._speaker

    def follow(self, referee: Referee | None) -> None:
        if not self._audible:
            return
        if referee is not (self._announcer and self._announcer.referee):
            self._drop(keep_results=0)
            self._announcer = Announcer(referee) if referee else None
        settings = self._settings.now
        news = self._announcer.news(settings.voice) if self._announcer else None
        if news is None or (settings.voice is Speech.OFF and not settings.effects):
            return
        self._drop(keep_results=0 if news.takes_back else 1 if news.results else len(self._results))
        said = []
        for event, words in news.results:
            said += [self._started().say(effect(event))] if event and settings.effects else []
            said += [self._started().say(words)] if words else []
        self._results += [said] if said else []
        self._question = [self._started().say(news.question)] if news.question else []

    def _drop(self, keep_results: int) -> None:
        cut = max(len(self._results) - keep_results, 0)
        for utterance in (each for batch in [self._question, *self._results[:cut]] for each in batch):
            utterance.dropped = True
        self._results = self._results[cut:]

    def say_a_sample(self) -> None:
        """Starts afresh, so that a speaker or a voice that has just been added is used."""
        self.close()
        if self._audible:
            sampler = Speaker(partial(best_voice, self._folder.voices), self._tell)
            sampler.say(SAMPLE)
            Thread(target=sampler.finish, name="trying the voice", daemon=True).start()

    def _tell(self, news: str) -> None:
        """Any thread may call this."""

        def show() -> None:
            self._queue.notice = news

        self._queue.post(show)

    def fetch(self) -> None:
        """Downloads Piper's voice. It has a thread of its own, which does not hold up closing the app."""
        if has_piper() and has_piper_voice(self._folder.voices):
            raise Refused("The natural voice is here already.")
        self._queue.notice = "Downloading the voice, of 63 MB. Play can go on meanwhile."
        if self._audible and not (self._fetching and self._fetching.is_alive()):
            self._fetching = Thread(target=self._fetch, name="fetching the voice", daemon=True)
            self._fetching.start()

    def _fetch(self) -> None:
        try:
            fetch_piper_voice(self._folder.voices)
        except VoiceError as error:
            self._tell(str(error))
        else:
            self._queue.post(self.close)
            self._tell("The natural voice is ready.")

    def close(self) -> None:
        if self._speaker:
            self._speaker.close()
        self._speaker = None
