"""Running the window."""

from kivy.base import runTouchApp
from kivy.core.window import Window

from companion.play.station import Station
from companion.ui.home import HomeScreen
from companion.ui.shell import Shell


def build(station: Station) -> Shell:
    Window.set_title("Table Umpire")
    shell = Shell(station)
    shell.push(HomeScreen(shell))
    return shell


def run(station: Station) -> None:
    runTouchApp(build(station))
