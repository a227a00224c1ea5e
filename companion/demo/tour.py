"""A short game that plays itself on the simulated table, through the real tracker, screens and buttons."""

from collections.abc import Callable
from pathlib import Path
from random import Random

from companion.core.asks import Answer, Choose, Move, Scatter
from companion.core.hexes.asks import LayCards, PickHex, Route, Walk
from companion.core.hexes.cells import Hex
from companion.core.plane.geometry import Point, Pose, step
from companion.demo.driver import Driver, Stuck
from companion.play.referee.prompts import PromptKind
from companion.play.referee.questions.hexes import LayingCards
from companion.play.referee.questions.steering import Steering
from companion.play.tracking.hands import SimulatedHands
from companion.ui.navigation import ScreenName
from companion.ui.parts.players import PlayerChip
from companion.ui.screens.obstacles import ObstacleScreen
from companion.ui.screens.play import PlayScreen
from companion.ui.table.table_view import TableView

MAX_QUESTIONS = 1500
SHORT_GAMES = {"mecha": (("Bruiser", "Hound"), {"start_gap": 4})}
"""The designs to take and the house numbers to change, in games whose first two designs fight too long."""
BACK = "\N{LEFTWARDS ARROW}"


class Tour:
    """Plays one game through a driver, saying its rulings and saving a picture of each kind of screen."""

    def __init__(self, driver: Driver, luck: Random, shots: Path | None, say: Callable[[str], None]) -> None:
        self._driver = driver
        self._luck = luck
        self._shots = shots
        self._say = say
        self._station = driver.station
        self._shell = driver.shell
        hands = self._station.tracking.hands
        assert isinstance(hands, SimulatedHands)
        self._sim = hands.table
        self._seen: list[str] = []

    def _shot(self, name: str) -> None:
        if name not in self._seen:
            self._seen.append(name)
            if self._shots:
                view = getattr(self._shell.screen, "view", None)
                self._driver.frames()
                self._driver.until(lambda: not (isinstance(view, TableView) and view.gliding), "the view")
                self._driver.screenshot(self._shots / f"{len(self._seen):02d}-{name}.png")

    def play(self, title: str) -> None:
        driver = self._driver
        self._shot("home")
        driver.tap(title)
        driver.until(
            lambda: any(driver.button(f"Next: {what}") for what in ("obstacles", "course", "map")),
            "the counters to be seen",
        )
        self._shot("new-game")
        self._look_at_designs()
        self._shorten()
        driver.press("next")
        self._draw_obstacles()
        driver.press("next")
        self._play_to_the_end()

    def learn(self, title: str) -> None:
        """Plays the guided first game."""
        self._driver.tap("Learn to play")
        self._driver.tap(title)
        self._driver.until(lambda: self._driver.button("Start"), "the counters to be seen")
        self._shot("lesson")
        self._driver.tap("Start")
        self._play_to_the_end()

    def _play_to_the_end(self) -> None:
        driver = self._driver
        screen = self._shell.screen
        assert isinstance(screen, PlayScreen)
        said = 0
        for _ in range(MAX_QUESTIONS):
            log = screen.referee.match.log
            for entry in log[said:]:
                if entry.kind == "note":
                    self._say(entry.ruling.text)
            said = len(log)
            if screen.referee.now.result:
                driver.until(lambda: self._shell.screen.name == ScreenName.RESULT, "the result")
                self._shot("result")
                self._look_back()
                return
            self.answer(screen)
        raise Stuck("the game did not end")

    def _look_back(self) -> None:
        """Opens the last turn that has a photo."""
        driver = self._driver
        driver.tap("Replay")
        self._shot("replay-playing")
        driver.tap("Pause")
        scrubber = self._shell.screen.scrubber
        driver.drag([scrubber.to_window(scrubber.right - 1, scrubber.center_y)])
        while self._shell.screen.place and not driver.button("Photo"):
            driver.tap("\N{BLACK LEFT-POINTING TRIANGLE}")
        self._shot("replay")
        if driver.button("Photo"):
            driver.tap("Photo")
            self._shot("photo")
        self._shell.home(ScreenName.RESULT)

    def _look_at_designs(self) -> None:
        if not self._driver.button("Roster"):
            return
        for label in ("Roster", "New design", BACK, BACK, "House rules", BACK):
            self._driver.tap(label)
            self._shot(self._shell.screen.name)

    def _shorten(self) -> None:
        driver = self._driver
        lobby = self._shell.screen.lobby
        designs, house = SHORT_GAMES.get(lobby.game.key, ((), {}))
        lobby.one_off = house
        for seat, design in zip(lobby.seats, designs, strict=False):
            driver.pick(seat.design, seat.counter)
            driver.tap(design)
            driver.tap("Play this one")

    def _draw_obstacles(self) -> None:
        screen = self._shell.screen
        self._driver.frames(2)
        if not isinstance(screen, ObstacleScreen):
            self._shot(screen.name)
            return
        book = [(470, 390), (620, 410), (608, 500), (458, 480), (470, 390)]
        cup = [step((600, 140), angle, 42) for angle in range(0, 361, 20)]
        if not screen.editor.course.gates:
            for outline in (book, cup):
                self._driver.drag([screen.view.to_screen(point) for point in outline])
        self._shot(screen.name)

    def answer(self, screen: PlayScreen) -> None:
        """Answers the open question as a player would."""
        driver = self._driver
        referee = screen.referee
        scene = referee.now
        ask = referee.match.ask
        if scene.prompt.kind is PromptKind.GUIDE:
            self._shot("ghost")
            self._carry(*next(iter(scene.ghosts.items())))
            return
        if scene.prompt.kind in (PromptKind.COVER, PromptKind.COMPUTER):
            self._shot(scene.prompt.kind)
            driver.press("next")
            return
        if scene.prompt.kind is PromptKind.WAITING:
            driver.frames()  # A phone has joined, and would be asked this.
            if key := driver.button("Answer here instead"):
                driver.tap(key)
            return
        answer = referee.match.suggestion(self._luck)
        if isinstance(ask, Walk | PickHex | LayCards):
            self._on_hexes(screen, ask, answer)
        elif isinstance(ask, Move):
            assert answer.seen
            self._carry(ask.tag, answer.seen.pose)
            self._shot(ask.motion)
            self._confirm()
        elif isinstance(referee.question, Steering):
            self._lay(referee.question, answer)
            self._shot(scene.prompt.kind)
            self._confirm()
        elif isinstance(ask, Scatter):
            self._shot("debris")
            driver.press("next")
        elif isinstance(ask, Choose):
            self._shot(scene.prompt.kind if ask.close else ask.key.split()[0])
            option = next(option for option in ask.options if option.key == answer.option)
            driver.pick(option.label, option.detail)
        else:
            self._roll(screen)
        driver.until(lambda: referee.now.version != scene.version, f"an answer to {scene.prompt.title!r}")

    def _confirm(self) -> None:
        self._driver.press("next")

    def _roll(self, screen: PlayScreen) -> None:
        self._shot("roll")
        self._look_around(screen)
        self._driver.press("roll")

    def _on_hexes(self, screen: PlayScreen, ask: Walk | PickHex | LayCards, answer: Answer) -> None:
        driver = self._driver
        question = screen.referee.question
        if isinstance(question, LayingCards):
            keys = zip(question.ask.slots, question.tags, (answer.option or "").split("+"), strict=True)
            cards = [tags[[option.key for option in slot.options].index(key)] for slot, tags, key in keys]
            for place, card in enumerate(cards):
                self._sim.put(card, (480 + 70 * place, 580, 90))
            self._settle()
            self._shot("cards")
            driver.press("next")
            for card in cards:
                self._sim.remove(card)
        elif isinstance(ask, PickHex):
            if answer.hexes:
                self._drag(screen, ask.board.grid.centre(Hex(*answer.hexes[-1])))
            self._shot("pick")
            driver.tap("Confirm" if answer.hexes else ask.decline)
        elif isinstance(ask, Walk):
            self._shot("walk")
            self._walk(screen, ask, answer)

    def _walk(self, screen: PlayScreen, ask: Walk, answer: Answer) -> None:
        route = ask.accept(answer)
        if not isinstance(route, Route):
            option = next(option for option in ask.options if option.key == answer.option)
            self._driver.pick(option.label, option.detail)
        elif (route.end, route.facing if ask.faces else ask.facing) == (ask.start, ask.facing):
            self._driver.tap(ask.suggested_label)
        else:
            if screen.referee.pieces.counter(ask.tag) is not None:
                self._carry(ask.tag, ask.board.grid.pose(route.end, route.facing))
            else:
                self._drag(screen, ask.board.grid.centre(ask.start), ask.board.grid.centre(route.end))
                for _ in range((route.facing - ask.facing) % 6 if ask.faces else 0):
                    self._driver.tap("\N{ANTICLOCKWISE OPEN CIRCLE ARROW}")
            self._shot("route")
            self._confirm()

    def _drag(self, screen: PlayScreen, *points: Point) -> None:
        self._driver.until(lambda: not screen.view.gliding, "the view")
        self._driver.drag([screen.view.to_screen(point) for point in points])

    def _settle(self) -> None:
        tracking = self._station.tracking
        self._driver.frames(2)
        self._driver.until(lambda: tracking.reading and tracking.reading.settled, "the table to settle")

    def _lay(self, question: Steering, answer: Answer) -> None:
        for _ in range(answer.braking):
            self._driver.tap("Brake more")
        question.ruler_path.bend_to(answer.bends or ())
        self._settle()

    def _look_around(self, screen: PlayScreen) -> None:
        """Once there is damage to see, opens a reason and a sheet."""
        pieces = screen.referee.now.view.pieces
        hurt = [piece for piece in pieces if sum(track.lost for track in piece.sheet.tracks) > 3]
        if not hurt and screen.referee.now.view.round > 4:
            hurt = list(pieces)
        if hurt and "sheet" not in self._seen:
            self._driver.tap("Why?")
            self._driver.tap(BACK)
            self._shot("why")
            self._driver.press("next")
            self._driver.tap(
                next(w for w in self._driver.widgets() if isinstance(w, PlayerChip) and w.tag == hurt[0].tag)
            )
            self._shot("sheet")
            self._driver.press("next")

    def _point(self, to: Pose) -> None:
        """Moves a piece that has no counter, with a finger."""
        screen = self._shell.screen
        assert isinstance(screen, PlayScreen)
        ask = screen.referee.pieces.moving
        assert ask
        aim = to.moved(40).at if ask.motion == "turn" else to.at
        self._drag(screen, ask.start.moved(40).at, ask.start.moved(-40).at, aim)

    def _carry(self, tag: int, to: Pose) -> None:
        """Moves a piece by hand: the hand covers it, sets it down a little inexactly, and leaves."""
        referee = self._station.referee
        assert referee
        counter = referee.pieces.counter(tag)
        if counter is None:
            self._point(to)
            return
        self._driver.pause()
        self._sim.reach(*self._sim.poses.get(counter, to)[:2])
        self._driver.frames()
        slip = self._luck.uniform
        pose = (to.x_mm + slip(-0.5, 0.5), to.y_mm + slip(-0.5, 0.5), to.heading_deg + slip(-0.8, 0.8))
        self._sim.put(counter, pose)
        self._sim.remove("hand")
        self._settle()
