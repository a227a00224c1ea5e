"""The keys that several screens offer: using a phone, and switching off."""

from kivy.base import stopTouchApp

from companion.play.menu_item import MenuItem
from companion.play.station.camera_choice import CameraChoice
from companion.ui.shell import Shell
from companion.ui.widgets.controls import Key, Text, main_button, sized
from hw import board


def phone_choice(shell: Shell, camera: CameraChoice) -> MenuItem:
    known = camera.remembered_phone or camera.tracking.address
    return MenuItem("The phone" if known else "Use a phone", shell.go.phone)


def phone_key(shell: Shell, camera: CameraChoice, width: float | None = None) -> Key:
    choice = phone_choice(shell, camera)
    return Key(choice.label, choice.act, **sized(width))


def off_key(shell: Shell) -> Key:
    """The key that quits. On a Pi it shuts down, so that pulling the plug cannot harm the SD card."""
    if not board.is_pi():
        return Key("Quit", stopTouchApp)

    def switch_off() -> None:
        board.power_off()
        shell.open(
            "Switching off", Text("Wait for the screen to go dark before you pull the plug.", wrap=True)
        )

    def confirm() -> None:
        advice = "Everything is saved. An open game carries on when you switch on again."
        shell.open("Switch off?", Text(advice, wrap=True), main_button("Switch off", switch_off))

    return Key("Switch off", confirm)
