"""Checking the hardware from the screen."""

from collections import Counter
from functools import partial

from kivy.clock import Clock
from kivy.uix.widget import Widget

from companion.core.words import sentence
from companion.play.station.buttons import ButtonsAndLights
from companion.play.station.camera_choice import CameraChoice
from companion.play.upkeep.doctor import Finding, examine
from companion.play.userdata.folder import DataFolder
from companion.ui.navigation import ScreenName
from companion.ui.parts.keys import phone_key
from companion.ui.shell import Screen, Shell
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Key, Tappable, Text, column, grid, sized
from companion.ui.widgets.theme import px
from hw.panel import BRUSHED, HELD

LAMP_S = 0.8
VERDICTS = {"ok": "legal", "warn": "close", "fail": "illegal"}


class CheckupScreen(Screen):
    """Shows a card for each of the doctor's findings."""

    name = ScreenName.CHECK_UP

    def __init__(
        self, shell: Shell, folder: DataFolder, camera: CameraChoice, buttons: ButtonsAndLights
    ) -> None:
        super().__init__(shell)
        self._folder = folder
        self._camera = camera
        self._buttons = buttons
        self._examine()

    def _examine(self) -> None:
        findings = examine(
            self._folder, (self._camera.tracking, self._buttons.trouble, self._buttons.panel.mock)
        )
        again = Key("Check again", self._examine, look="main", **sized(150))
        kit = Key("Check my kit", self.shell.go.kit_check, **sized(150))
        cards = [self._card(finding) for finding in findings]
        self.show(self.header("Check-up", kit, again), grid(cards, 2, 76), Widget())

    def _card(self, finding: Finding) -> Widget:
        verdict = VERDICTS[finding.status]
        title = finding.check.upper() if finding.check == "gpio" else finding.check.capitalize()
        brief = sentence(finding.detail) if len(finding.detail) < 40 else "Tap for the details."
        sign = Text(
            theme.VERDICTS[verdict], theme.LARGE, theme.TONES[verdict], font_name=theme.SYMBOLS, **sized(32)
        )
        words = column(
            Text(title, theme.BODY, bold=True, valign="bottom"),
            Text(brief, tint=theme.MUTED, valign="top"),
            gap=2,
        )
        details = partial(self._show_details, title, finding)
        return Tappable(details, sign, words, fill=theme.CARD, padding=[px(12), px(6)])

    def _show_details(self, title: str, finding: Finding) -> None:
        words = [Text(text, wrap=True) for text in (sentence(finding.detail), finding.fix) if text]
        keys = [phone_key(self.shell, self._camera)] if finding.check == "camera" else []
        self.shell.open(title, *words, *keys, width=600)


class PanelTestScreen(Screen):
    """Lights each LED in turn, and counts each button's presses. A count that jumps shows a bad contact."""

    name = ScreenName.PANEL_TEST
    takes_every_button = True

    def __init__(self, shell: Shell, buttons: ButtonsAndLights) -> None:
        super().__init__(shell)
        self._buttons = buttons
        self._presses = Counter[str]()

    def press(self, button: str) -> None:
        self._presses[HELD if button == BRUSHED else button] += 1

    def leave(self) -> None:
        self._buttons.testing_lights = None

    def refresh(self) -> None:
        panel = self._buttons.panel
        wiring = panel.wiring
        lit = list(wiring.leds)[int(Clock.get_time() / LAMP_S) % len(wiring.leds)]
        self._buttons.testing_lights = {lit}
        if not self.changed("all", [lit, self._presses.total()]):
            return
        buttons = []
        for name, pin in wiring.buttons.items():
            count = self._presses[name]
            buttons.append(self._cell(f"{name}: {count}" if count else name, pin, count > 0))
        leds = [
            self._cell(f"{name}: on" if name == lit else name, pin, name == lit)
            for name, pin in wiring.leds.items()
        ]
        trouble = self._buttons.trouble or ("these are mock pins" if panel.mock else "")
        if self.changed("bar", trouble):
            beep = Key("Beep", panel.beep if wiring.buzzer else None, **sized(110))
            warning = Text(
                sentence(trouble) if trouble else "", tint=theme.TONES["close"], **sized(height=22)
            )
            self._body = column()
            self.show(self.header("Buttons and LEDs", beep), self._body, warning)
        self._body.show(
            Text("Press each button. Its count should go up by one.", tint=theme.MUTED, **sized(height=24)),
            grid(buttons, 6, 52),
            Text("Each LED should light along with its name.", tint=theme.MUTED, **sized(height=24)),
            grid(leds, 6, 52),
            Widget(),
        )

    def _cell(self, name: str, pin: int, on: bool) -> Widget:
        ink = theme.ON_ACCENT if on else theme.TEXT
        label = Text(name, tint=ink, bold=True, halign="center")
        number = Text(f"GPIO {pin}", tint=ink, halign="center")
        return column(label, number, gap=0, pad=4, fill=theme.TONES["legal"] if on else theme.CARD)
