"""Using a phone as the camera."""

from functools import partial

from kivy.uix.widget import Widget

from companion.core.rulings import Refused
from companion.core.words import sentence
from companion.play.station.camera_choice import CameraChoice
from companion.ui.dialogs.keyboard import ask_address
from companion.ui.navigation import ScreenName
from companion.ui.shell import Screen, Shell
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Key, Text, beside, column, fitted, main_button, sized
from hw.address import EXAMPLE, parse_address
from hw.camera import CameraError

STEPS = (
    "1. Join the phone to the same Wi-Fi as the umpire, and plug in its charger.",
    "2. Start the stream in a camera app that serves MJPEG or RTSP, such as IP Webcam.",
    f"3. Type the stream's address here. IP Webcam's is like {EXAMPLE}",
    "4. Fix the phone over the table. In its app, lock the focus and the exposure.",
    "5. On the first screen, set up the camera.",
)
MOST_SHOWN = 80


class PhoneScreen(Screen):
    """Explains how to stream from a phone, and takes the stream's address."""

    name = ScreenName.PHONE

    def __init__(self, shell: Shell, camera: CameraChoice) -> None:
        super().__init__(shell)
        self._camera = camera

    def refresh(self) -> None:
        remembered = self._camera.remembered_phone
        address = self._camera.tracking.address or (parse_address(remembered) if remembered else None)
        status, tone = self._status()
        if not self.changed("all", [address, remembered, status]):
            return
        retype = partial(ask_address, self.shell, "The stream's address", self._use)
        keys = [Key("Forget this phone", partial(self._camera.use_phone, None))] if remembered else []
        if tone == "legal":
            keys += [Key("Type another address", retype), main_button("Done", self.shell.back)]
        else:
            keys.append(main_button("Type the address", retype))
        steps = [Text(step, theme.BODY, wrap=True) for step in STEPS]
        side = column(
            Text("Address", theme.BODY, bold=True, **sized(height=28)),
            Text(fitted(str(address), MOST_SHOWN) if address else "None yet.", tint=theme.MUTED, wrap=True),
            Text(status, theme.BODY, theme.TONES[tone], wrap=True),
            Widget(),
            *keys,
        )
        self.show(
            self.header("A phone as the camera"),
            beside(column(*steps, Widget(), fill=theme.CARD, pad=14, gap=18), side),
        )

    def _status(self) -> tuple[str, str]:
        """What to say of the stream, and in what tone."""
        tracking = self._camera.tracking
        if not (tracking.address and tracking.camera_thread):
            return "It is not in use now." if self._camera.remembered_phone else "", "plain"
        if tracking.fault:
            return sentence(tracking.fault), "close"
        if size := tracking.camera_thread.size:
            return f"Pictures are arriving, {size[0]}x{size[1]}.", "legal"
        return "Connecting.", "plain"

    def _use(self, typed: str) -> None:
        try:
            address = parse_address(typed)
        except CameraError as error:
            raise Refused(str(error)) from None
        self._camera.use_phone(address)
