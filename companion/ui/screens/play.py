"""The play screen. It draws the presenter's scene, and sends back the choices and gestures made on it."""

from functools import partial

from kivy.clock import Clock
from kivy.uix.widget import Widget

from companion.core.game import SetField
from companion.play.referee.prompts import PromptKind
from companion.play.referee.scene import SHARED_SCREEN, Gesture, Scene, Tool, move_marker_id
from companion.play.station.buttons import ButtonsAndLights
from companion.play.station.live_settings import LiveSettings
from companion.play.station.open_game import OpenGame
from companion.play.tracking.table_tracking import TableTracking
from companion.ui.dialogs.undoing import offer_undo, undo
from companion.ui.navigation import ScreenName
from companion.ui.parts.bars import (
    NOTE_LINES,
    GoalBar,
    MarkerBar,
    SeatFrame,
    TipBar,
    TopBar,
    note_lines,
    panel_strip,
)
from companion.ui.parts.dice_tray import DiceTrayView
from companion.ui.parts.game_menu import GameMenu
from companion.ui.parts.photos import RulingPhotos
from companion.ui.parts.players import PlayerRows
from companion.ui.parts.prompt_panel import PromptPanel
from companion.ui.parts.result_card import ResultCardView
from companion.ui.parts.why_panel import WhyPanel
from companion.ui.shell import Screen, Shell
from companion.ui.table.journey import JourneyPlayback
from companion.ui.table.shot import ShotPlayback
from companion.ui.table.table_view import TableView
from companion.ui.widgets import theme
from companion.ui.widgets.controls import MIDDLE, Box, Key, Tappable, Text, beside, column, sized
from companion.ui.widgets.theme import px

LAST_CARD_S = 3.0
"""How long the blow that ends a game is shown, before the result."""
NOTICE_UNDER_DICE = 0.17


class PlayScreen(Screen):
    """Shows the table, the open question, the latest rulings and the players."""

    name = ScreenName.PLAY
    undoes = True
    shows_game = True
    notice_place = (0.313, 480)

    def __init__(
        self,
        shell: Shell,
        game: OpenGame,
        tracking: TableTracking,
        settings: LiveSettings,
        buttons: ButtonsAndLights,
        menu: GameMenu,
        photos: RulingPhotos,
    ) -> None:
        super().__init__(shell)
        assert game.referee and game.presenter
        self._open_game = game
        self.referee = game.referee
        self._presenter = game.presenter
        self._tracking = tracking
        self._settings = settings
        self._buttons = buttons
        self._photos = photos
        self._game = self.referee.match.game
        self.scene = self._presenter.scene_for(SHARED_SCREEN)
        self.view = TableView(self._post_gesture)
        self._journey = JourneyPlayback(self.scene.plan)
        self._panel_shown = False
        self._question = PromptPanel(
            partial(self._use, Tool.WHY_QUESTION), partial(shell.go.rules, self._game), self._choose
        )
        self._top = TopBar(
            partial(self._use, Tool.TAPE),
            self._offer_undo,
            lambda: menu.open(self._panel_shown, self._toggle_panel),
        )
        self._frame = SeatFrame(self)
        self._players = PlayerRows(self.scene.view, self._open_sheet)
        self._shot = ShotPlayback()
        self._card = ResultCardView(partial(self._use, Tool.WHY_RULINGS))
        self._tray = DiceTrayView()
        self._result_due_s: float | None = None
        self._lines = [Text(**sized(height=20)) for _ in range(NOTE_LINES)]
        self._rulings = column(Widget(), *self._lines, Widget(), gap=0)
        self._side = column()
        self._left = column()
        self._notes = Tappable(None, fill=theme.CARD, padding=[px(10), px(3)], **sized(height=66))
        self._tip = TipBar()
        self._goal = GoalBar()
        self._marker_bar = MarkerBar()
        self.show(self._top, beside(self._left, self._side))

    def leave(self) -> None:
        self._open_game.leave()

    def _choose(self, version: int, choice_id: str) -> None:
        self._presenter.choose(SHARED_SCREEN, version, choice_id)

    def _use(self, tool_id: str) -> None:
        self._choose(self.scene.version, tool_id)

    def _offer_undo(self) -> None:
        if not self.referee.stop_countdown():
            offer_undo(self.shell, self.referee)

    def press(self, button: str) -> None:
        if button == "undo" and self._presenter.mode(SHARED_SCREEN) is None:
            if not self.referee.stop_countdown():
                undo(self.shell, self.referee)
        elif self.scene.result:
            self._result_due_s = 0.0
        else:
            self._presenter.press(button)

    def _post_gesture(self, gesture: Gesture) -> None:
        self.shell.post_touch(self.view, partial(self._touch, self.scene.version, gesture))

    def _touch(self, version: int, gesture: Gesture) -> None:
        if not self._presenter.touch(SHARED_SCREEN, version, gesture) and gesture.held is not None:
            self._open_sheet(gesture.held)

    def refresh(self) -> None:
        self.scene = scene = self._presenter.scene_for(SHARED_SCREEN)
        now_s = Clock.get_time()
        if not scene.result:
            self._result_due_s = None
        elif self._result_due_s is None and scene.card:
            self._result_due_s = now_s + LAST_CARD_S
        elif now_s >= (self._result_due_s or 0):
            self.shell.go.result()
            return
        prompt = scene.prompt
        self.notice_top = NOTICE_UNDER_DICE if prompt.tray else Screen.notice_top
        self._question.ask(prompt, scene.version, scene.hint)
        page = scene.explanation
        if self.changed("side", [page]):
            why = page and WhyPanel(self.shell, self._game, self._photos, page, self._use)
            self._side.show(why or self._question)
        self._refresh_bars(scene)
        self.view.turned = self._settings.now.far_side
        plan = self._shot.applied_to(self._journey.applied_to(scene.plan, now_s), scene.card, now_s)
        self.view.show(plan, self._tracking.map)
        self._frame_the_table(scene)

    def _frame_the_table(self, scene: Scene) -> None:
        prompt = scene.prompt
        pieces_drawn = sum(not marker.ghost for marker in scene.plan.markers)
        explained = scene.plan.board and scene.explanation
        framed_for = (scene.version, prompt.kind, prompt.title, bool(scene.nudge), pieces_drawn, explained)
        is_new = self.changed("framing", framed_for)
        # Zooming under a finger would move the piece that it drags.
        is_nearer = not self.view.is_touched and self.changed("close-up", scene.framing.close_up_mm)
        if is_new or is_nearer:
            self.view.frame_as(scene.framing)
        if self.changed("focus", prompt.focus) and prompt.focus:
            (self.view.attend_to if prompt.kind is PromptKind.PICK else self.view.centre_on)(prompt.focus)

    def _refresh_bars(self, scene: Scene) -> None:
        view = scene.view
        top = (
            view.round,
            view.phase,
            scene.camera_status,
            bool(scene.camera_warning),
            scene.offers(Tool.UNDO) or scene.prompt.countdown is not None,
        )
        if self.changed("top", top):
            self._top.update(*top)
        if self.changed("players", (scene.version, scene.prompt.seat)):
            acting = None if scene.prompt.seat is None else view.pieces[scene.prompt.seat]
            self._players.update(view, scene.prompt.seat)
            self._top.name_the_player(acting)
            self._frame.tint(acting)
        if self.changed("card", [scene.card]) and scene.card:
            self._card.present(scene.card)
        if self.changed("tray", (scene.version, scene.prompt.tray)) and scene.prompt.tray:
            landed = self._tracking.throw.dice if self._tracking.throw else ()
            self._tray.offer(scene.prompt.tray, [each.close_up for each in landed], self._use)
        if self.changed("notes", (scene.version, scene.nudge, scene.camera_warning)):
            self._show_notes(scene)
        self._tip.say(scene.tip)
        self._goal.say(view.goal.margin if view.goal else "")
        self._marker_bar.say(scene.marker_advice)
        lit = self._buttons.panel.lit if self._panel_shown else None
        rows = self._left_rows(scene)
        if self.changed("panel", [lit, *rows]):
            if lit is not None:
                strip = panel_strip(self._game.phases, lit, self._buttons.panel.press)
                rows.insert(-1, Box(*strip, gap=4, **sized(height=theme.TARGET)))
            self._left.show(*rows)

    def _left_rows(self, scene: Scene) -> list[Widget]:
        """The table and what goes round it. Thrown dice take its place, and a card that of the rulings."""
        rows: list[Widget] = [self._tip] if scene.tip else [self._goal] if scene.view.goal else []
        has_warning = bool(scene.nudge or scene.camera_warning)
        if scene.prompt.tray:
            return [*rows, self._tray, *([self._notes] if has_warning else []), self._players]
        rows += [self.view, self._marker_bar] if scene.marker_advice else [self.view]
        if keys := self._question.wide_keys:
            return [*rows, keys, self._notes if has_warning else self._players]
        is_crowded = sum(map(bool, (scene.tip, scene.marker_advice, self._panel_shown))) > 1
        return [
            *rows,
            self._card if scene.card and not (has_warning or is_crowded) else self._notes,
            self._players,
        ]

    def _show_notes(self, scene: Scene) -> None:
        self._notes.act = partial(self._use, Tool.WHY_RULINGS) if scene.rulings and not scene.nudge else None
        if scene.nudge:
            accept = scene.nudge.accept
            key = Key(accept.label, partial(self._choose, scene.version, accept.id), **sized(90), **MIDDLE)
            self._notes.show(Text(scene.nudge.text, tint=theme.TONES["close"], wrap=True, **MIDDLE), key)
            return
        rows = [(text, theme.TEXT) for text in note_lines(scene.rulings)]
        if scene.camera_warning:
            rows = [(scene.camera_warning, theme.TONES["close"]), *rows[-2:]]
        for line, (text, tint) in zip(self._lines, rows + [("", theme.TEXT)] * NOTE_LINES, strict=False):
            line.text = text
            line.color = tint
            line.height = int(px(20)) if text else 0
        if not self._rulings.parent:
            self._notes.show(self._rulings)

    def _open_sheet(self, tag: int) -> None:
        """Opens a player's sheet. A marker such as a mine has none, and gets a small menu."""
        shell = self.shell
        piece = self.scene.view.piece(tag)
        if not piece.role:
            shell.go.sheet(self.referee, self.scene.view.pieces[piece.seat].tag)
            return
        keys = [Key("Move it", shell.then(partial(self._use, move_marker_id(tag))))]
        for action in piece.sheet.actions:
            edit = SetField(tag=tag, field=action.field, value=action.value)
            keys.append(Key(action.label, shell.then(partial(self.referee.edit, edit))))
        shell.open(piece.name, *keys)

    def _toggle_panel(self) -> None:
        self._panel_shown = not self._panel_shown
