"""An evening of a league that plays itself. Its league is deleted afterwards, and its bout is kept."""

from companion.demo.driver import Stuck
from companion.demo.tour import BACK, Tour
from companion.play.blogbots.bench import VIEWINGS
from companion.play.referee.prompts import PromptKind
from companion.ui.screens.blogbots.script import UP
from companion.ui.screens.blogbots.watch import WatchScreen
from companion.ui.screens.bout import BotCard, BoutScreen

STEPPED_TURNS = 12
WATCHED_TURNS = 8
LINES = (
    ("opponent", "3", "ahead", "then", "use", "Axe"),
    ("rival", "19", "behind", "then", "turn"),
    ("round", "1", "or more", "then", "move", "forward", "3"),
)


class LeagueTour(Tour):
    """Builds a bot, writes its script and watches its bout."""

    def _taps(self, *labels: str) -> None:
        for label in labels:
            self._driver.tap(label)

    def play(self, title: str) -> None:
        driver = self._driver
        self._shot("home")
        self._taps(title, "More", "New league", "Add an Operator", "Guest", "A", "D", "A", "OK")
        self._taps("+ Computer", "Beginner")
        self._shot("league")
        self._taps("Ada", "Buy parts", "Engines", "Hydrolic")
        self._shot("shop")
        self._taps("Buy, sell old", "Buy parts", "Axe", "Buy")
        self._shot("workshop")
        self._write_script()
        driver.press("next")
        self._taps("Draw a pairing", "The arena")
        self._shot("arena")
        self._taps("Done", "Ada", "Lock in")
        self._shot("announced")
        driver.press("next")
        game_id = self._watch()
        driver.press("next")
        self._shot("standings")
        self._taps("More", "Delete the league", "Delete it for good")
        self._station.resume(game_id)

    def _write_script(self) -> None:
        self._taps("Script")
        self._shot("cover")
        self._taps("Show it")
        for words in LINES:
            self._taps("+ New line", *words[:-1])
            self._shot("chips")
            self._taps(words[-1], "Done")
        self._shot("script")
        self._taps("Test bench")
        self._spar()
        self._taps("Hide it")

    def _spar(self) -> None:
        """Runs the test bench, and steps through the start of one of its bouts."""
        driver = self._driver
        driver.until(lambda: any(map(driver.button, VIEWINGS.values())), "the test bench")
        self._shot("test-bench")
        self._taps(next(filter(driver.button, VIEWINGS.values())))
        screen = self._shell.screen
        assert isinstance(screen, WatchScreen)
        for _ in range(min(WATCHED_TURNS, screen.bout.last_turn)):
            driver.press("next")
            if screen.bout.turn > 2 and screen.bout.frame.line is not None:
                driver.until(lambda: screen.view.progress == 1, "the animation")
                self._shot("watch")
        self._taps("Done", "Done")

    def learn(self, title: str) -> None:
        """Plays the guided first game, doing as its tips say."""
        self._taps("Learn to play", title)
        self._shot("lesson")
        self._taps("Start")
        self._shot("workshop")
        self._taps("To the shop", "Axe")
        self._shot("shop")
        self._taps("Buy", "To the script", "+ New line", *LINES[0][:2])
        self._shot("chips")
        self._taps(*LINES[0][2:], "Done", "Test bench")
        self._spar()
        self._shot("script")
        self._taps(UP, "Done")
        self._shot("ready")
        self._taps("Fight")
        game_id = self._watch()
        self._taps("Finish")
        self._shot("what-next")
        self._station.resume(game_id)

    def _watch(self) -> int:
        driver = self._driver
        screen = self._shell.screen
        game_id = self._station.open_game.id
        if not isinstance(screen, BoutScreen) or game_id is None:
            raise Stuck("the bout did not begin")
        referee = screen.referee
        for _ in range(STEPPED_TURNS):
            driver.until(
                lambda: referee.now.prompt.kind is not PromptKind.GUIDE, "the camera to confirm the counters"
            )
            if not referee.now.result:
                driver.press("next")
                self._say(" ".join(note.ruling.text for note in referee.now.notes))
            if screen.view.stage.strikes:
                driver.until(lambda: screen.view.progress == 1, "the animation")
                self._shot("bout")
        if not referee.now.result:
            self._taps("Skip to the end")
        driver.until(lambda: screen.view.progress == 1, "the animation")
        self._shot("bout-end")
        driver.tap(next(widget for widget in driver.widgets() if isinstance(widget, BotCard)))
        self._shot("sheet")
        self._taps(BACK, "Result")
        self._shot("result")
        return game_id
