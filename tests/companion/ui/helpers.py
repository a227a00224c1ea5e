from random import Random

from companion.play.station import Station
from companion.play.userdata.folder import DataFolder
from tests.duels import position

BACK, MINUS = "\N{LEFTWARDS ARROW}", "\N{MINUS SIGN}"


def texts(driver):
    return [widget.text for widget in driver.widgets() if hasattr(widget, "text")]


def touch(driver, *points_mm):
    view = driver.shell.screen.view
    driver.until(lambda: not view.gliding, "the view")
    driver.drag([view.to_screen(point) for point in points_mm])


def turn(driver, dial, key=None, times=1):
    """Taps a key on the row of the dial with that label or key. With no `key`, it opens the dial's list."""
    for _ in range(times):
        driver.frames(2)
        row = next(w for w in driver.widgets() if hasattr(w, "dial") and dial in (w.dial.label, w.dial.key))
        driver.tap(next(w for w in row.children if hasattr(w, "label") and key in (None, w.label)))


def resumed(drive, data, phase, *poses, source="none", station=None, **more):
    station = station or Station(DataFolder(data), source, Random(0), threaded=False)
    log = position(phase, *poses, base_mm=40, area=station.tracking.area, **more)
    station.store.create(log[0].setup.game, "A v B", log)
    driver = drive(station)
    driver.tap("Continue")
    return driver


def open_sheet(driver, tag):
    driver.frames(2)
    driver.tap(next(w for w in driver.widgets() if getattr(w, "tag", None) == tag))
