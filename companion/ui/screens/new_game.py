"""Seating the players."""

from collections.abc import Callable
from functools import partial

from kivy.uix.gridlayout import GridLayout
from kivy.uix.widget import Widget

from companion.core.game import Seat
from companion.core.ground import BoutArena, OpenTable, RaceTrack
from companion.core.hexes.boards import Atlas, Board
from companion.core.staging import course_of, map_of
from companion.core.table import Course
from companion.play.menu_item import MenuItem
from companion.play.prepare.base_check import BaseCheck
from companion.play.prepare.lobby import Lobby
from companion.play.prepare.model_shadows import MODEL_SIZES
from companion.play.seat_symbols import symbol_of
from companion.play.station.live_settings import LiveSettings
from companion.play.station.sharing import Sharing
from companion.ui.dialogs.dice_ways import choose_dice_ways
from companion.ui.dialogs.lists import pick_from
from companion.ui.dialogs.saving import FileDialogs
from companion.ui.dialogs.seating import choose_scenario, choose_sitter, sitter_of
from companion.ui.navigation import ScreenName
from companion.ui.shell import Screen, Shell
from companion.ui.widgets import theme
from companion.ui.widgets.controls import (
    MIDDLE,
    Act,
    Box,
    Key,
    Tappable,
    Text,
    chosen_if,
    fitted,
    main_button,
    seat_badge,
    sized,
)
from companion.ui.widgets.theme import px

NEXT_STEPS = {
    OpenTable: "Next: obstacles",
    RaceTrack: "Next: course",
    Atlas: "Next: map",
    BoutArena: "Start the bout",
}
HIDDEN_SKIRT = "A tall model hides a skirt from the camera: stand it on a ring base."
WARNING_CHARACTERS = 105


class NewGameScreen(Screen):
    """Shows a card for each seat of the lobby, and leads on to the ground."""

    name = ScreenName.NEW_GAME

    def __init__(
        self, shell: Shell, lobby: Lobby, settings: LiveSettings, sharing: Sharing, files: FileDialogs
    ) -> None:
        super().__init__(shell)
        self.lobby = lobby
        self._settings = settings
        self._sharing = sharing
        self._files = files
        sharing.lobby = lobby

    def leave(self) -> None:
        self._sharing.lobby = None

    def refresh(self) -> None:
        lobby = self.lobby
        lobby.look()
        warnings = lobby.warnings()
        said = lobby.bases and lobby.bases.said
        if not self.changed(
            "all", [lobby.seats, lobby.by_touch, lobby.ruler, lobby.scenario, warnings, said]
        ):
            return
        players = lobby.seats_wanted
        cards = GridLayout(cols=2, spacing=px(theme.GAP), row_default_height=px(80), row_force_default=True)
        for seat in lobby.seats:
            cards.add_widget(self._card(seat))
        if len(lobby.seats) < players[-1]:
            joining = f"Put a {'base' if lobby.bases else 'counter'} on the table to join."
            invitation = Text(joining, theme.BODY, theme.MUTED, halign="center")
            add = Key("+ Add a player", lobby.add, size_hint_y=1)
            cards.add_widget(add if lobby.by_touch else Box(invitation, fill=theme.CARD))
        if len(cards.children) == 1:
            cards.add_widget(Widget())
        label = NEXT_STEPS[type(lobby.game.ground)]
        go_on = main_button(label, None if lobby.hitch else self._prepare_ground, **sized(202))
        has_options = lobby.game.options or isinstance(lobby.game.ground, OpenTable | RaceTrack)
        last_keys = [Key("Models", partial(self._models, lobby.bases), **sized(110))] if lobby.bases else []
        if has_options or not last_keys:
            last_keys.append(Key("Options", self._options if has_options else None, **sized(110)))
        dice = partial(choose_dice_ways, self.shell, self._settings, lobby.seats)
        header = self.header(
            lobby.scenario.name if lobby.scenario else lobby.game.title,
            Key("Dice", None if isinstance(lobby.game.ground, BoutArena) else dice, **sized(80)),
            Key("Roster", self._roster(None), **sized(110)),
            Key(
                "House rules",
                self._house_rules if lobby.game.house.panels and not lobby.scenario else None,
                **sized(140),
            ),
            *last_keys,
        )
        hint = self._hint(warnings)
        phones = Key("Phones", self.shell.go.share, **sized(84, 60))
        scenarios: Act = partial(choose_scenario, self.shell, lobby, self._files)
        if isinstance(lobby.game.ground, BoutArena):
            scenarios = self.shell.go.puzzles
        scenario = Key("Scenario", scenarios, look=chosen_if(bool(lobby.scenario)), **sized(96, 60))
        self.show(
            header, cards, Box(hint, scenario, phones, go_on, padding=[px(8), 0, 0, 0], **sized(height=60))
        )

    def _hint(self, warnings: list[str]) -> Widget:
        """The words beside the main button: a warning, or what keeps the game from starting, or a tip."""
        lobby = self.lobby
        if warnings:
            words = fitted(warnings[0], WARNING_CHARACTERS)
            if [words] != warnings:
                words += " Tap for more."
            text = Text(words, tint=theme.TONES["close"], wrap=True, **MIDDLE)
            return Tappable(lambda: self._warn(warnings, main_button("Done", self.shell.dismiss)), text)
        words = lobby.hitch or "Tap a design or a name to change it."
        if lobby.ruler and not lobby.hitch:
            words += f" {lobby.ruler.unit_mm:g} mm ruler."
        elif lobby.bases and not lobby.hitch:
            said = lobby.bases.said
            words += f" Models: {said.name}." if said else " Tap Models to say what stands on the bases."
        elif lobby.bases and not lobby.by_touch and len(lobby.seats) < lobby.game.players[0]:
            words = f"{words if lobby.seats else 'No base is in view.'} {HIDDEN_SKIRT}"
        return Text(words, theme.SMALL, theme.MUTED, wrap=True, **MIDDLE)

    def _models(self, bases: BaseCheck) -> None:
        items = [
            MenuItem(
                model.name,
                partial(bases.say, model),
                f"{model.height_mm:g} mm tall, {model.width_mm:g} mm wide" if model.height_mm else "No model",
            )
            for model in MODEL_SIZES
        ]
        chosen = MODEL_SIZES.index(bases.said) if bases.said else None
        pick_from(self.shell, "What stands on the bases?", items, chosen)

    def _warn(self, warnings: list[str], *keys: Key) -> None:
        lines = [Text(warning, theme.BODY, theme.TONES["close"], wrap=True) for warning in warnings]
        self.shell.open("Check the models", *lines, Box(*keys, **sized(height=60)), width=660)

    def _roster(self, seat: Seat | None) -> Act | None:
        if not self.lobby.game.builder.blank:
            return None
        return partial(self.shell.go.roster, self.lobby, seat)

    def _house_rules(self) -> None:
        self.shell.go.house_rules(self.lobby.game)

    def _card(self, seat: Seat) -> Box:
        lobby = self.lobby
        place = lobby.seats.index(seat)
        sides = lobby.scenario.side if lobby.scenario else ()
        side = sides[place] if place < len(sides) else None
        has_computers = not isinstance(lobby.game.ground, BoutArena)
        pick = (
            None if side and side.computer else partial(choose_sitter, self.shell, lobby, seat, has_computers)
        )
        keys = [
            Key(seat.design, None if side and side.design else self._roster(seat), seat.counter, **MIDDLE),
            Key(sitter_of(seat), pick, "computer" if seat.strength else "", **sized(94, 52), **MIDDLE),
        ]
        if len(lobby.seats) > 2:
            keys.append(
                Key(
                    seat.team or "No",
                    None if side else partial(lobby.next_team, seat),
                    "team",
                    **sized(48, 52),
                    **MIDDLE,
                )
            )
        if lobby.by_touch:
            keys.append(
                Key("\N{MULTIPLICATION X}", partial(lobby.remove, seat.tag), **sized(48, 52), **MIDDLE)
            )
        badge = seat_badge(symbol_of(seat.colour, place), seat.colour)
        return Box(badge, *keys, fill=theme.CARD, pad=6, gap=4)

    def _options(self) -> None:
        lobby = self.lobby

        def key(label: str, value: str, change: Callable[[], None]) -> Key:
            def act() -> None:
                change()
                self._options()

            return Key(f"{label}: {value}", act)

        keys = [key(o.label, lobby.options[o.key], partial(lobby.next_choice, o)) for o in lobby.game.options]
        if lobby.ruler:
            place = "the floor" if lobby.ruler.for_the_floor else "a kitchen table"
            keys.insert(0, key("Ruler", f"{lobby.unit_mm:g} mm, for {place}", lobby.next_unit))
        elif not isinstance(lobby.game.ground, Atlas):
            metric = self._settings.now.metric
            switch = partial(self._settings.change, metric=not metric)
            keys.insert(0, key("Distances", "Millimetres" if metric else "Inches", switch))
        self.shell.open("Options", *keys, main_button("Done", self.shell.dismiss))

    def _prepare_ground(self) -> None:
        lobby = self.lobby
        scenario = lobby.scenario
        match lobby.game.ground:
            case BoutArena():
                self._start(Course())
            case Atlas() as atlas:
                first = map_of(scenario, atlas) if scenario else None
                self.shell.go.hex_map(lobby.game, lobby.table, lobby.seats[0], self._start, first)
            case RaceTrack(courses):
                own = [course_of(scenario, lobby.game)] if scenario else []
                self.shell.go.course(
                    lobby.table, [*own, *(each for each in courses if each not in own)], self._start
                )
            case OpenTable():
                self.shell.go.obstacles(lobby.laid_table, "Start the game", self._start)

    def _start(self, ground: Course | Board) -> None:
        if warnings := self.lobby.warnings(ground):
            anyway = Key("Start anyway", self.shell.then(partial(self._begin, ground)), **sized(height=60))
            self._warn(warnings, anyway, main_button("Go back", self.shell.dismiss))
        else:
            self._begin(ground)

    def _begin(self, ground: Course | Board) -> None:
        self.lobby.start(ground)
        self.shell.home()
        self.shell.go.game()
