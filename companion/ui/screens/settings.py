"""The settings screen."""

from collections.abc import Sequence
from dataclasses import replace

from kivy.core.window import Window
from kivy.uix.widget import Widget

from companion.core.designs import Dial, Figure, Figures, Panel, dials_of
from companion.play.station.camera_choice import CameraChoice
from companion.play.station.live_settings import LiveSettings
from companion.play.station.speech import UmpireVoice
from companion.play.userdata.settings import Speech
from companion.ui.navigation import ScreenName
from companion.ui.parts.dials import DialScreen
from companion.ui.parts.keys import off_key, phone_key
from companion.ui.shell import Shell
from companion.ui.widgets.controls import Box, Key, key_row

PICTURES = {"auto": "As set up", "half": "Half", "full": "Full"}
ON_OFF = ("Off", "On").__getitem__
TABLE_PANELS = (
    Panel(
        "New games",
        (
            Dial("metric", "Distances", (0, 1), ("Inches", "Millimetres").__getitem__),
            Dial("tolerance_mm", "Forgive a slip of", (1, 2, 3, 4, 5, 6, 8, 10), "{:g} mm".format),
            Dial("tolerance_deg", "And a twist of", (2, 3, 5, 8, 10, 15), "{:g}°".format),
        ),
    ),
    Panel(
        "Screen",
        (
            Dial(
                "rotation",
                "Turn the screen",
                ("auto", 0, 90, 180, 270),
                lambda turn: "To suit" if turn == "auto" else f"{turn}°",
            ),
            Dial("far_side", "Table seen from", (0, 1), ("Near side", "Far side").__getitem__),
        ),
    ),
    Panel(
        "Camera",
        (
            Dial("mains_hz", "Mains supply", (50, 60), "{} Hz".format),
            Dial("picture", "Pi picture size", tuple(PICTURES), PICTURES.__getitem__),
            Dial(
                "evidence_mb", "Photos of rulings", (0, 20, 50, 200), lambda mb: f"{mb} MB" if mb else "None"
            ),
        ),
    ),
    Panel(
        "Buttons",
        (
            Dial("undo_hold_s", "Hold Undo for", (0, 0.3, 0.6, 1, 1.5), "{:g} s".format),
            Dial("sound", "Buzzer", (0, 1), ON_OFF),
        ),
    ),
)
PLAY_PANELS = (
    Panel(
        "Hands-free play",
        (
            Dial("hands_free", "Confirm by itself", (0, 1), ON_OFF),
            Dial("countdown_s", "After waiting", (1, 1.5, 2, 3, 4, 6, 10), "{:g} s".format),
        ),
    ),
    Panel(
        "Sound",
        (
            Dial("voice", "Voice", tuple(Speech), str.capitalize),
            Dial("effects", "Sound effects", (0, 1), ON_OFF),
        ),
    ),
)
PANELS = tuple(
    replace(panel, page=page)
    for page, panels in (("Table", TABLE_PANELS), ("Play", PLAY_PANELS))
    for panel in panels
)
AFTERWARDS = {
    "rotation": "The screen turns when the app next starts.",
    "mains_hz": "Set up the camera again, so that its exposure suits the lamps.",
    "picture": "A new picture size needs the camera to be set up again.",
}


class SettingsScreen(DialScreen):
    """The dials of the settings, with the way to the hardware checks."""

    name = ScreenName.SETTINGS

    def __init__(
        self, shell: Shell, settings: LiveSettings, camera: CameraChoice, voice: UmpireVoice
    ) -> None:
        super().__init__(shell)
        self._voice = voice
        self._settings = settings
        self._camera = camera

    def panels(self) -> Sequence[Panel]:
        """The dials. A value that was typed in the file keeps its place among the usual ones."""
        figures = self.figures()

        def with_own(dial: Dial) -> Dial:
            value = figures[dial.key]
            return dial if value in dial.values else replace(dial, values=sorted([*dial.values, value]))

        return [replace(panel, dials=tuple(map(with_own, panel.dials))) for panel in PANELS]

    def figures(self) -> Figures:
        return {dial.key: getattr(self._settings.now, dial.key) for dial in dials_of(PANELS)}

    def change(self, key: str, value: Figure) -> None:
        width, height = Window.system_size
        if key == "rotation" and isinstance(value, int) and (value % 180 == 90) != (width < height):
            # Those would stand this screen on its end, so the dial steps over them.
            old = self._settings.now.rotation
            value += 90 if isinstance(old, str) or value > old else -90
            value = value if 0 <= value < 360 else "auto"
        self._settings.change(**{key: value})
        self.shell.notify(AFTERWARDS.get(key, ""))

    def bar(self, tabs: Sequence[Widget]) -> Box:
        return self.header("Settings", *tabs, self.done_key())

    def footer(self) -> Widget:
        shell = self.shell
        if self._tab == "Play":
            return key_row(
                Key("Try the voice", self._voice.say_a_sample),
                Key("Fetch the natural voice", self._voice.fetch),
                Key("Phones and TV", shell.go.share),
            )
        return key_row(
            phone_key(shell, self._camera),
            Key("Test the buttons", shell.go.panel_test),
            Key("Check-up", shell.go.check_up),
            off_key(shell),
        )
