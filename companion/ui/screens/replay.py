"""Going through a game turn by turn. Looking changes nothing."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from kivy.clock import Clock
from kivy.uix.widget import Widget

from companion.core.ground import terrains_of
from companion.core.rulings import Refused
from companion.core.timeline import Timeline, Turn
from companion.core.views import View
from companion.core.words import counted
from companion.play.referee.drawing_plan import Plan, still_plan
from companion.play.referee.modes import Explaining
from companion.play.referee.moment import Said
from companion.play.referee.referee import Referee
from companion.play.referee.scene import Reason, Tool
from companion.play.upkeep.background import BackgroundWork
from companion.store.files import StoreError
from companion.ui.dialogs.lists import scrolling
from companion.ui.navigation import ScreenName
from companion.ui.parts.photos import RulingPhotos
from companion.ui.parts.players import PlayerChip
from companion.ui.parts.why_panel import WhyPanel
from companion.ui.shell import Screen, Shell
from companion.ui.table.journey import JourneyPlayback
from companion.ui.table.stage_view import StageView
from companion.ui.table.table_view import TableView
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Box, Key, Text, beside, column, key_row, main_button, sized
from companion.ui.widgets.scrubber import Scrubber

TURN_S, WORDS_A_SECOND, LONGEST_TURN_S = 0.8, 7, 5.0
"""A replay that plays itself stays on each turn for long enough to skim its rulings."""


class ReplayLoadingScreen(Screen):
    """Stands in for a replay while its log is read on another thread, and then gives way to it."""

    name = ScreenName.REPLAY_LOADING

    def __init__(
        self,
        shell: Shell,
        background: BackgroundWork,
        read: Callable[[], Timeline],
        make_replay: Callable[[Timeline], Screen],
    ) -> None:
        super().__init__(shell)
        self._make_replay = make_replay
        self._read: Timeline | Refused | StoreError | None = None
        waiting = Text("Reading the game\N{HORIZONTAL ELLIPSIS}", theme.BODY, theme.MUTED, halign="center")
        self.show(self.header("Replay"), waiting)
        background.run("reading a game", partial(self._try, read), self._take)

    def _take(self, read: Timeline | Refused | StoreError) -> None:
        self._read = read

    @staticmethod
    def _try(read: Callable[[], Timeline]) -> Timeline | Refused | StoreError:
        try:
            return read()
        except (Refused, StoreError) as error:
            return error

    def refresh(self) -> None:
        if self._read is None or self.shell.dialog:
            return
        self.shell.back()
        if isinstance(self._read, Exception):
            raise self._read
        replay = self._make_replay(self._read)
        self.shell.push(replay)
        replay.refresh()


class ReplayScreen(Screen):
    """Shows one turn of a game at a time, with its rulings."""

    name = ScreenName.REPLAY

    def __init__(
        self,
        shell: Shell,
        referee: Referee | None,
        photos: RulingPhotos,
        far_side: bool,
        to_undo: bool,
        timeline: Timeline,
    ) -> None:
        """It opens at the start, and plays itself. With an open game's `referee`, it can undo to any turn.

        If that is what the players have come for, it waits at the end instead.
        """
        super().__init__(shell)
        self._referee = referee
        self._photos = photos
        self.timeline = timeline
        self._last = len(timeline.turns) - 1
        self.place = self._last if to_undo else 0
        self.playing = not to_undo
        self._shown_since_s = Clock.get_time()
        self._plan = Plan()
        self._journey = JourneyPlayback(self._plan)
        self._why: Explaining | None = None
        first = timeline.view(1)
        self.view = StageView() if first.stage else TableView(lambda _: None)
        self.view.turned = far_side
        self.scrubber = Scrubber(self._last, self._go_to)
        self._chips = [PlayerChip(piece, False, len(first.pieces), self._sheet) for piece in first.pieces]
        self._top = key_row()
        self._side = column()
        left = column(
            column(Widget(), self.view, Widget()) if first.stage else self.view,
            key_row(*self._chips),
        )
        self._play_key = Box(**sized(100))
        controls = key_row(
            self._play_key,
            Key("\N{BLACK LEFT-POINTING TRIANGLE}", partial(self._step, -1), **sized(90)),
            self.scrubber,
            Key("\N{BLACK RIGHT-POINTING TRIANGLE}", partial(self._step, 1), look="main", **sized(90)),
        )
        self.show(self._top, beside(left, self._side), controls)

    @property
    def _turn(self) -> Turn:
        return self.timeline.turns[self.place]

    def _go_to(self, place: int) -> None:
        self.place = max(0, min(place, self._last))
        self.playing = False
        self._why = None
        self._shown_since_s = Clock.get_time()

    def _play_or_pause(self) -> None:
        was_playing = self.playing
        self._go_to(0 if self.place == self._last else self.place)
        self.playing = not was_playing

    def _play_on(self) -> None:
        words = sum(len(note.ruling.text.split()) for _, note in self._turn.notes)
        stay_s = min(TURN_S + words / WORDS_A_SECOND, LONGEST_TURN_S)
        if self.playing and Clock.get_time() >= self._shown_since_s + stay_s:
            self._step(1)
            self.playing = self.place < self._last

    def _step(self, by: int) -> None:
        self._go_to(self.place + by)

    def undo(self) -> None:
        if self._why:
            self._why = None
        else:
            self.shell.back()

    def refresh(self) -> None:
        self.playing &= not (self._why or self.shell.dialog)
        self._play_on()
        if self.changed("playing", self.playing):
            self._play_key.show(Key("Pause" if self.playing else "Play", self._play_or_pause))
        turn = self._turn
        view = self.timeline.view(turn.after)
        if self.changed("plan", (self.place, self._why)):
            self._draw(turn, view)
        if isinstance(self.view, TableView):
            self.view.show(self._journey.applied_to(self._plan, Clock.get_time()))
        if not self.changed("turn", (self.place, self._why)):
            return
        self.scrubber.place = self.place
        for chip, piece in zip(self._chips, view.pieces, strict=True):
            chip.update(piece, piece.seat == turn.seat and not view.stage)
        number = self.timeline.round_of(turn)
        count = Text(f"{self.place} of {self._last}", tint=theme.MUTED, halign="center", **sized(110))
        undo = [self._undo_key(self._referee)] if self._referee else []
        title = f"Replay: round {number}" if number else "Replay: setting out"
        self._top.show(self.header(title, count, *undo))
        page = self._why and self._why.explanation
        why = page and WhyPanel(self.shell, self.timeline.game, self._photos, page, self._turn_why)
        self._side.show(why or self._story(turn))

    def _draw(self, turn: Turn, view: View) -> None:
        if isinstance(self.view, StageView):
            assert view.stage
            self.view.show(view.stage)
            return
        drawn = dict.fromkeys(shape for _, note in turn.notes for shape in note.ruling.shapes)
        shapes = self._why.reason.shapes if self._why else [shape for shape in drawn if shape.style != "fill"]
        before = self.timeline.view(turn.before)
        # A piece stays in view for the turn that takes it off the table.
        pieces = (new if new.pose else old for new, old in zip(view.pieces, before.pieces, strict=True))
        view = replace(view, pieces=tuple(pieces))
        plan = still_plan(view, turn.seat, shapes, terrains_of(self.timeline.game.ground))
        journey = next((note.ruling.journey for _, note in turn.notes[::-1] if note.ruling.journey), None)
        traveller = next((each for each in plan.markers if journey and each.tag == journey.tag), None)
        self._plan = replace(plan, journey=journey, traveller=traveller) if self.playing else plan
        self._journey = JourneyPlayback(plan)
        self.view.show(plan)
        actor = next((piece.pose for piece in view.pieces if piece.seat == turn.seat), None)
        points = [piece.pose.at for piece in view.pieces if piece.pose]
        points += [point for shape in shapes if shape.label for point in shape.points]
        self.view.frame(() if view.table.gates else points, actor.at if actor else None)

    def _story(self, turn: Turn) -> Box:
        lines = [f"Edited: {edit}" for edit in turn.edits]
        lines += [Said.at(*placed).text for placed in turn.notes]
        if not lines:
            lines = [turn.actions[0].title if turn.actions else "The game is about to begin."]
        why = Key("Why?", self._explain if turn.notes else None)
        photos = (self._photos.opener(index, note.ruling) for index, note in turn.notes)
        keys = key_row(why, Key("Photo", next(filter(None, photos), None)))
        return column(scrolling(*(Text(line, wrap=True) for line in lines)), keys)

    def _explain(self) -> None:
        said = (Said.at(*placed) for placed in self._turn.notes)
        self._why = Explaining(tuple(Reason(each.ruling.why, each.ruling.shapes, each) for each in said))

    def _turn_why(self, choice_id: str) -> None:
        self._why = self._why.turned(choice_id) if self._why and choice_id != Tool.BACK else None

    def _sheet(self, tag: int) -> None:
        self.playing = False
        piece = self.timeline.view(self._turn.after).piece(tag)
        when = f"As it stood after turn {self.place}." if self.place else "As it stood at the start."
        self.shell.go.past_sheet(piece, when)

    def _undo_key(self, referee: Referee) -> Key:
        since = self.timeline.turns[self.place + 1 :]

        def undo() -> None:
            referee.go_back_to(self._turn.after)
            self.shell.dismiss()
            self.shell.back()

        def confirm() -> None:
            self.playing = False
            first = next((f", from \u201c{each.title}\u201d on" for each in since[0].actions), "")
            words = (
                f"This takes back {counted(len(since), 'turn')}{first}. Ghosts then guide the pieces back."
            )
            advice = Text(words, theme.BODY, wrap=True)
            self.shell.open("Undo to here?", advice, main_button("Undo", undo), width=520)

        possible = since and not referee.match.closed_because
        return Key("Undo to here", confirm if possible else None, **sized(150))
