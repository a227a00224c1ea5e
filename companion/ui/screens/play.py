"""The play screen."""

from functools import partial

from kivy.clock import Clock
from kivy.uix.widget import Widget

from companion.core.asks import Seen
from companion.core.game import PutPiece, SetField
from companion.core.ground import terrains_of
from companion.core.plane.geometry import Pose
from companion.core.views import PieceView
from companion.play.prepare.lessons import tip_for
from companion.play.referee.scene import Choice, Prompt, Scene
from companion.play.referee.tape import End, read_tape
from companion.ui.dialogs.undoing import offer_undo, undo
from companion.ui.parts.bars import NOTE_LINES, Coach, PlayerChip, TopBar, note_lines, panel_strip
from companion.ui.parts.game_menu import open_menu
from companion.ui.parts.prompt_panel import PromptPanel
from companion.ui.parts.why_panel import Reason, WhyPanel, recent_reasons
from companion.ui.screens.result import ResultScreen
from companion.ui.screens.sheet import SheetScreen
from companion.ui.shell import Screen, Shell, beside, press_main, sentence
from companion.ui.table.play_plan import Playback, plan_of, worth_seeing
from companion.ui.table.table_view import Gesture, TableView
from companion.ui.widgets import theme
from companion.ui.widgets.controls import MIDDLE, Box, Key, Tappable, Text, column, sized
from companion.ui.widgets.theme import px

DRAG_HINTS = {
    "turn": "Touch where it should face.",
    "ahead": "Touch where it should stop.",
    "free": "Touch where it should fly, or its target.",
    "ruler": "Drag from a hinge to bend it.",
    "place": "Drag it, then touch where it should face.",
}


class PlayScreen(Screen):
    name = "play"
    undoes = True
    shows_game = True
    notice_place = (0.313, 480)

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        assert self.station.referee
        self.referee, self._tracking = self.station.referee, self.station.tracking
        self.view = TableView(lambda gesture: shell.post_touch(self.view, partial(self._gesture, gesture)))
        self._terrains = terrains_of(self.referee.match.game.ground)
        self.why: WhyPanel | None = None
        self._playback = Playback(self.referee.now)
        self._tape: list[End] | None = None
        self._placing: PieceView | None = None
        self._overruling = self._panel_shown = False
        self._question = PromptPanel(partial(self._explain, about_ask=True))
        pieces = self.referee.now.view.pieces
        self._top = TopBar(
            self.referee.match.game.phases,
            self._toggle_tape,
            partial(offer_undo, shell, self.referee),
            self._menu,
        )
        self._chips = [PlayerChip(piece, False, len(pieces), self._sheet) for piece in pieces]
        self._players = Box(*self._chips, **sized(height=theme.TARGET))
        self._lines = [Text(**sized(height=20)) for _ in range(NOTE_LINES)]
        self._rulings = column(Widget(), *self._lines, Widget(), gap=0)
        self._side, self._left = column(self._question), column()
        self._notes = Tappable(None, fill=theme.CARD, padding=[px(10), px(3)], **sized(height=66))
        self._coach = Coach()
        self.show(self._top, beside(self._left, self._side))

    def leave(self) -> None:
        self.station.leave_game()

    def press(self, button: str) -> None:
        if button == "measure":
            self._toggle_tape()
        elif self.why or self._tape is not None or self._overruling or self._placing:
            if button.startswith(("next", "seat")) and not self._overruling:
                press_main(self._side)
            elif button == "undo":
                self._back_to_question()
        elif button == "undo":
            undo(self.shell, self.referee)
        else:
            self.referee.press(button)

    def refresh(self) -> None:
        scene = self.referee.now
        if scene.result:
            self.shell.push(ResultScreen(self.shell, self.referee))
            return
        if self.changed("version", scene.version):
            self._back_to_question()
        prompt = self._prompt(scene)
        self._question.ask(prompt, scene.version, DRAG_HINTS.get(prompt.kind, "") if scene.by_touch else "")
        self._refresh_bars(scene)
        journey = self._playback.pose(scene, Clock.get_time())
        self.view.turned = self.station.settings.far_side
        self.view.show(
            plan_of(
                scene,
                prompt,
                self.why.reason.shapes if self.why else None,
                journey,
                self._tracking.map,
                self._terrains,
            )
        )
        if self.changed(
            "framing", (scene.version, prompt.kind, prompt.title, bool(scene.nudge), len(scene.poses))
        ):
            self._frame(scene, prompt)
        if self.changed("focus", prompt.focus) and prompt.focus:
            self.view.centre_on(prompt.focus)

    def _prompt(self, scene: Scene) -> Prompt:
        if self._tape is not None:
            headline, detail, shapes = read_tape(scene.view.table, self._tape, self._terrains)
            done = (Choice("Done", self._back_to_question),)
            return Prompt(
                kind="tape",
                title="Tape measure",
                headline=headline,
                detail=detail,
                choices=done,
                shapes=shapes,
            )
        if self._placing:
            cancel = (Choice("Leave it", self._back_to_question),)
            return Prompt(
                kind="tape", title=f"Move {self._placing.name}", detail="Tap where it goes.", choices=cancel
            )
        if self._overruling:
            choices = (Choice("Leave it", self._back_to_question), *scene.prompt.overrules)
            return Prompt(
                kind="overrule", title="Overrule the umpire", choices=choices, shapes=scene.prompt.shapes
            )
        return scene.prompt

    def _refresh_bars(self, scene: Scene) -> None:
        view, phases = scene.view, self.referee.match.game.phases
        status, warning = self._camera_status()
        if self.changed("top", top := (view.round, view.phase, status, bool(warning), bool(scene.undo))):
            self._top.update(*top)
        if self.changed("players", (scene.version, scene.prompt.seat)):
            for chip, piece in zip(self._chips, view.pieces, strict=True):
                chip.update(piece, piece.seat == scene.prompt.seat)
        if self.changed("notes", (scene.version, scene.notes, scene.nudge, warning)):
            self._show_notes(scene, warning)
        lit = self.station.panel.lit if self._panel_shown else None
        self._coach.say(tip := tip_for(self.referee))
        if self.changed("panel", [lit, bool(tip)]):
            strip = Box(
                *panel_strip(phases, lit or (), self.station.panel.press), gap=4, **sized(height=theme.TARGET)
            )
            above, below = [self._coach] * bool(tip), [strip] * self._panel_shown
            self._left.show(*above, self.view, *below, self._notes, self._players)

    def _show_notes(self, scene: Scene, warning: str) -> None:
        self._notes.act = partial(self._explain, about_ask=False) if scene.notes and not scene.nudge else None
        if scene.nudge:
            accept = Key(scene.nudge.accept.label, scene.nudge.accept.act, **sized(90), **MIDDLE)
            self._notes.show(Text(scene.nudge.text, tint=theme.TONES["close"], wrap=True, **MIDDLE), accept)
            return
        texts = [warning, *note_lines(scene.notes)[-2:]] if warning else note_lines(scene.notes)
        for line, text in zip(self._lines, texts + [""] * NOTE_LINES, strict=False):
            line.text, line.height = text, int(px(20)) * bool(text)
            line.color = theme.TONES["close"] if text == warning else theme.TEXT
        if not self._rulings.parent:
            self._notes.show(self._rulings)

    def _camera_status(self) -> tuple[str, str]:
        tracking = self._tracking
        if tracking.fault:
            return "No camera", sentence(tracking.fault)
        if not tracking.seeing:
            return "Touch only", ""
        warnings = tracking.reading.table_warnings if tracking.reading and tracking.reading.settled else []
        return "Simulated table" if tracking.hands.simulated else "Camera on", sentence(
            warnings[0]
        ) if warnings else ""

    def _frame(self, scene: Scene, prompt: Prompt) -> None:
        actor = next((scene.poses.get(p.tag) for p in scene.view.pieces if p.seat == prompt.seat), None)
        self.view.frame(worth_seeing(scene, prompt, actor), actor.at if actor else None)

    def _gesture(self, gesture: Gesture) -> None:
        scene = self.referee.now
        if gesture.held is not None and gesture.held not in scene.poses:
            return  # It left the game while the finger was down.
        if self._tape is not None:
            if gesture.lifted:
                self._tape = [*self._tape[: len(self._tape) % 2], self._tape_end(scene, gesture)]
        elif self._placing:
            if gesture.lifted:
                self.referee.edit(PutPiece(tag=self._placing.tag, seen=Seen(pose=Pose(*gesture.path[-1], 0))))
        elif (
            not self.referee.touch(gesture.held, gesture.path, gesture.lifted, gesture.tap)
            and gesture.held is not None
        ):
            self._sheet(gesture.held)

    def _tape_end(self, scene: Scene, gesture: Gesture) -> End:
        if gesture.held is None or not gesture.tap:
            return End(gesture.path[-1])
        piece, seen = scene.view.piece(gesture.held), self.referee.pieces.seen(gesture.held)
        return End(scene.poses[piece.tag].at, piece.name, piece.radius_mm, seen.error_mm if seen else 0)

    def _toggle_tape(self) -> None:
        was_out = self._tape is not None
        self._back_to_question()
        self._tape = None if was_out else []
        if self._tracking.tracker:
            self._tracking.tracker.look_again()

    def _back_to_question(self) -> None:
        self.why, self._tape, self._placing, self._overruling = None, None, None, False
        if self._question.parent is not self._side:
            self._side.show(self._question)

    def _explain(self, about_ask: bool) -> None:
        referee, prompt = self.referee, self.referee.now.prompt
        reasons = recent_reasons(self.shell, referee)
        first_shown = max(len(reasons) - len(referee.now.notes), 0)
        if prompt.why:
            overrule = self._offer_overrules if prompt.overrules else None
            reasons.append(Reason("", prompt.why, (*prompt.guides, *prompt.shapes), overrule))
        self.why = WhyPanel(
            self.shell,
            referee.match.game,
            reasons,
            len(reasons) - 1 if about_ask else first_shown,
            self._back_to_question,
        )
        self._side.show(self.why)

    def _offer_overrules(self) -> None:
        self._back_to_question()
        self._overruling = True

    def _sheet(self, tag: int) -> None:
        view, shell = self.referee.now.view, self.shell
        if not (piece := view.piece(tag)).role:
            shell.push(SheetScreen(shell, self.referee, view.pieces[piece.seat].tag))
            return
        keys = [
            Key(
                a.label,
                shell.then(partial(self.referee.edit, SetField(tag=tag, field=a.field, value=a.value))),
            )
            for a in piece.sheet.actions
        ]
        shell.open(piece.name, Key("Move it", shell.then(partial(setattr, self, "_placing", piece))), *keys)

    def _menu(self) -> None:
        open_menu(
            self.shell,
            self.referee,
            self._panel_shown,
            partial(setattr, self, "_panel_shown", not self._panel_shown),
        )
