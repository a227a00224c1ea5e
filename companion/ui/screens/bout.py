"""A bout being played back."""

from functools import partial
from itertools import islice
from textwrap import wrap

from kivy.uix.widget import Widget

from companion.core.lessons import is_guided
from companion.core.log import Answered, Noted, standing
from companion.core.stage import Actor, Stage
from companion.play.referee.prompts import PromptKind
from companion.play.referee.scene import SHARED_SCREEN, Tool
from companion.play.seat_symbols import symbol_of
from companion.play.station.live_settings import LiveSettings
from companion.play.station.open_game import OpenGame
from companion.play.tracking.table_tracking import TableTracking
from companion.ui.dialogs.house_bot import show_house_bot
from companion.ui.dialogs.undoing import offer_undo
from companion.ui.navigation import ScreenName
from companion.ui.parts.game_menu import GameMenu
from companion.ui.parts.photos import RulingPhotos
from companion.ui.parts.why_panel import WhyPanel
from companion.ui.shell import Screen, Shell
from companion.ui.table.stage_view import StageView
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Act, Box, Key, Tappable, Text, column, key_row, main_button, sized
from companion.ui.widgets.gauge import Gauge, health
from companion.ui.widgets.theme import px

MOST_GAUGES = 7
LINES = 9
CHARACTERS = 46
CARD_WIDTH = 196


class BotCard(Tappable):
    """A bot's name, its statuses and the condition of its parts."""

    def __init__(self, act: Act) -> None:
        self._symbol = Text(font_name=theme.SYMBOLS, **sized(18))
        self._name = Text(bold=True)
        self._status = Text(**sized(height=20))
        self._gauges = [Gauge(**sized(height=19)) for _ in range(MOST_GAUGES)]
        super().__init__(act, vertical=True, fill=theme.CARD, pad=4, gap=1, **sized(CARD_WIDTH))

    def update(self, actor: Actor) -> None:
        self._name.text = actor.name
        self._symbol.text = symbol_of(actor.colour)
        self._name.color = self._symbol.color = theme.colour(actor.colour or "#ffffff")
        statuses = ", ".join(actor.statuses[:2])
        if len(actor.statuses) > 2:
            statuses += f" +{len(actor.statuses) - 2}"
        self._status.text = statuses or f"Has dealt {actor.tally}"
        self._status.color = theme.TONES["close"] if actor.statuses else theme.MUTED
        gauges = [
            gauge.set(label, str(value), value / 100, health(value))
            for gauge, (label, value) in zip(self._gauges, actor.gauges, strict=False)
        ]
        if not self.children:
            title = Box(self._symbol, self._name, gap=0, **sized(height=20))
            self.show(title, self._status, *gauges, Widget())


class BoutScreen(Screen):
    """Shows a bout's arena, its two bots and a commentary, a turn at a time or at speed."""

    name = ScreenName.BOUT
    undoes = True
    shows_game = True

    def __init__(
        self,
        shell: Shell,
        game: OpenGame,
        tracking: TableTracking,
        settings: LiveSettings,
        menu: GameMenu,
        photos: RulingPhotos,
    ) -> None:
        super().__init__(shell)
        assert game.referee and game.presenter
        self._open_game = game
        self.referee = game.referee
        self._presenter = game.presenter
        self._simulated = tracking.hands.simulated
        self._settings = settings
        self._menu = menu
        self._photos = photos
        self._is_guided = is_guided(game.referee.match.setup.options)
        self.playback = game.presenter.playback
        self.view = StageView()
        self._title = Text("", theme.TITLE, bold=True, padding=[px(6), 0])
        self._cards = [BotCard(partial(self._sheet, actor.tag)) for actor in self._rivals]
        self._lines = [Text(**sized(height=20)) for _ in range(LINES)]
        said = Tappable(self._explain, *self._lines, Widget(), vertical=True, pad=6, gap=0, fill=theme.CARD)
        self._top = key_row()
        self._controls = Box(**sized(height=56))
        self.show(self._top, self.view, Box(self._cards[0], said, self._cards[1]), self._controls)

    @property
    def _stage(self) -> Stage:
        assert self.referee.now.view.stage
        return self.referee.now.view.stage

    @property
    def _rivals(self) -> list[Actor]:
        """The two competing bots, in the order that they started from the left."""
        return [actor for actor in self._stage.actors if not actor.script]

    def leave(self) -> None:
        self._open_game.leave()

    def undo(self) -> None:
        undone = self.referee.now.undo
        self.playback.undo()
        self.shell.notify(f"Undone: {undone}")

    def press(self, button: str) -> None:
        if button == "roll":
            self._toggle_speed()
        else:
            super().press(button)

    def refresh(self) -> None:
        self.referee.guiding = self._settings.now.guide_bouts
        scene = self.referee.now
        stage = self._stage
        placing = self.playback.placing
        self.view.turned = self._settings.now.far_side
        self.view.show(stage)
        has_house_bot = any(actor.script for actor in stage.actors)
        if self.changed("top", (bool(scene.undo), self.referee.guiding, has_house_bot)):
            self._show_top(has_house_bot)
        guided = scene.prompt.kind is PromptKind.GUIDE
        if self.changed("controls", (self.playback.playing, bool(scene.result), placing, guided)):
            self._show_controls(placing)
        if self.changed("turn", scene.version):
            late = stage.turn > stage.limit
            self._title.text = f"Turn {stage.turn}" + (": sudden death" if late else f" of {stage.limit}")
            for card, actor in zip(self._cards, self._rivals, strict=True):
                card.update(actor)
            self._show_commentary()

    def _show_top(self, house_bot: bool) -> None:
        guiding = self.referee.guiding
        keys = [Key("House bot", self._house_bot, **sized(110))] if house_bot else []
        if self._stage.strip and not self._simulated:
            toggle = partial(self._settings.change, guide_bouts=not guiding)
            keys.append(Key(f"Guide counters: {'on' if guiding else 'off'}", toggle, **sized(190)))
        undo = Key("Undo", self._offer_undo if self.referee.now.undo else None, **sized(70))
        self._top.show(self._title, *keys, undo, Key("Menu", self._menu.open, **sized(70)))

    def _show_controls(self, placing: str) -> None:
        scene = self.referee.now
        playback = self.playback
        high = sized(CARD_WIDTH, 56)
        if scene.result:
            result = main_button("Result", self.shell.go.result, **high)
            self._controls.show(Text(scene.result.text, theme.TITLE, bold=True, halign="center"), result)
        elif placing and scene.prompt.kind is PromptKind.GUIDE:
            advice = Text(placing, theme.BODY, theme.TONES["close"], bold=True, halign="center")
            self._controls.show(advice, main_button("Close enough", self.referee.pieces.excuse, **high))
        else:
            self._controls.show(
                Key("Skip to the end", playback.finish, **high),
                Key("Pause" if playback.playing else "Play at speed", self._toggle_speed, **sized(height=56)),
                main_button("Next turn", playback.step, **high),
            )

    def _offer_undo(self) -> None:
        self.playback.playing = False
        offer_undo(self.shell, self.referee)

    def _toggle_speed(self) -> None:
        self.playback.playing = not self.playback.playing

    def _show_commentary(self) -> None:
        """Lists the rulings, turn by turn. The latest is bright, and first so that it keeps its place."""
        turns: list[list[str]] = [[]]
        for _, entry in islice(standing(self.referee.match.log), 10 * LINES):
            if isinstance(entry, Noted):
                turns[-1][:0] = wrap(entry.ruling.text, CHARACTERS)
            elif isinstance(entry, Answered):
                turns.append([])
        lines = [(line, turn is turns[0]) for turn in turns for line in turn]
        lines = lines or [("The bots are in place.", True), ("Tap here for the rule behind any call.", False)]
        lines += [("", False)] * LINES
        on_the_table = self._stage.strip and self.referee.guiding
        advice = wrap(self.referee.now.paper.advice, CHARACTERS) if on_the_table else []
        advice += wrap(self._presenter.scene_for(SHARED_SCREEN).tip, CHARACTERS) if self._is_guided else []
        rows = [(line, theme.MARKER_JOB) for line in advice]
        rows += [(line, theme.TEXT if fresh else theme.faded(theme.MUTED, 0.8)) for line, fresh in lines]
        for text, (line, tint) in zip(self._lines, rows, strict=False):
            text.text = line
            text.color = tint

    def _explain(self, choice_id: str = Tool.WHY_RULINGS) -> None:
        """Opens Why in a dialog, and takes the choices that are made in it."""
        self._presenter.choose(SHARED_SCREEN, self.referee.now.version, choice_id)
        if page := self._presenter.scene_for(SHARED_SCREEN).explanation:
            panel = WhyPanel(self.shell, self.referee.match.game, self._photos, page, self._explain)
            self.shell.open("Why?", column(panel, **sized(height=340)), width=560)
        else:
            self.shell.dismiss()

    def _house_bot(self) -> None:
        for actor in self._stage.actors:
            if actor.script:
                show_house_bot(self.shell, actor, Key("Its sheet", partial(self._sheet, actor.tag)))

    def _sheet(self, tag: int) -> None:
        self.shell.go.sheet(self.referee, tag)
