"""Playing, touring, judging and simulating games."""

import re
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Annotated, Any

import typer

from companion.cli.output import Json, emit, remark
from companion.cli.sharing import Share, address_of, share
from companion.core.ground import BoutArena
from companion.core.rulings import Refused
from companion.core.situations import require_modest_size, tidied
from companion.play.upkeep.logs import log_to_file
from companion.play.userdata.folder import DataFolder
from companion.play.userdata.settings import DiceWay
from companion.store.typed_files import faults_in, read_json
from companion.ui import display
from vision.inputs import InputError

if TYPE_CHECKING:
    from companion.core.game import Game

GameKey = Annotated[str, typer.Argument(metavar="GAME")]
Seed = Annotated[int, typer.Option(help="The same seed plays the same games.")]
Size = Annotated[str | None, typer.Option(metavar="WxH", help="The window's size. Default: 800x480.")]
Camera = Annotated[
    str, typer.Option(metavar="auto|pi|usb:N|sim|none|PATH|URL", help="Where pictures come from.")
]
WATCHABLE_FRAME_S = 0.05
MOST_PACE_S = 60


def find_game(key: str) -> "Game[Any]":
    from companion.play.userdata import own_parts

    return own_parts.find_game(key, DataFolder.of_user())


def _size(typed: str | None) -> tuple[int, int] | None:
    if typed is None:
        return None
    found = re.fullmatch(r"(\d{3,4})x(\d{3,4})", typed.strip().lower())
    if not found or max(map(int, found.groups())) < 640 or min(map(int, found.groups())) < 384:
        raise InputError(f"--size {typed}: expected WxH, at least 640x384, such as 800x480")
    return int(found[1]), int(found[2])


def play(
    camera: Camera = "auto",
    size: Size = None,
    appliance: Annotated[
        bool, typer.Option("--appliance", help="Show any trouble in starting on the screen, and do not exit.")
    ] = False,
    share_at: Share = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Changes nothing: --share always prints JSON.")
    ] = False,
) -> None:
    """Open the app."""
    from companion.play.tracking.camera_source import check_source

    check_source(camera)
    address = address_of(share_at)
    folder = DataFolder.of_user()
    try:
        rotation = folder.load_settings().rotation
    except InputError:
        if not appliance:
            raise
        rotation = "auto"
    window_size = _size(size)
    log_to_file(folder.log)
    display.prepare(window_size, rotation=rotation)
    from companion.ui.app import run

    run(folder, camera, appliance, partial(share, address=address, as_json=True, must=not appliance))


def tour(
    game: GameKey,
    size: Size = None,
    seed: Seed = 1,
    shots: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Save a picture of each kind of screen.")
    ] = None,
    hands_free: Annotated[
        bool, typer.Option("--hands-free", help="Throw the dice, and let moves confirm themselves.")
    ] = False,
    lesson: Annotated[bool, typer.Option("--lesson", help="Play the guided first game.")] = False,
    pace: Annotated[float, typer.Option(metavar="SECONDS", help="Wait so long before each action.")] = 0,
    share_at: Share = None,
    as_json: Json = False,
) -> None:
    """Watch a short game play itself on the simulated table."""
    from companion.play.station import Station

    rules = find_game(game)
    if not 0 <= pace <= MOST_PACE_S:
        raise InputError(f"--pace {pace:g}: give 0 to {MOST_PACE_S} seconds")
    window_size = _size(size)
    address = address_of(share_at)
    log_to_file(DataFolder.of_user().log)
    watched = display.prepare(window_size, unseen_will_do=True)
    from companion.demo.driver import Driver, Stuck
    from companion.demo.hands_free_tour import HandsFreeTour
    from companion.demo.league_tour import LeagueTour
    from companion.demo.touches import TouchCounter
    from companion.demo.tour import Tour

    with closing(Station(DataFolder.of_user(), "sim", Random(seed), threaded=False)) as station:
        dice = DiceWay.THROWN if hands_free else DiceWay.TAPPED
        station.settings.lay_over(hands_free=hands_free, countdown_s=2.0, dice=dice, seat_dice={})
        if address:
            share(station, address, as_json, must=True)
        driver = Driver(station, WATCHABLE_FRAME_S if watched else 0)
        driver.pace_s = pace
        touches = TouchCounter(station)
        driver.each_frame = touches.note
        kind = LeagueTour if isinstance(rules.ground, BoutArena) else HandsFreeTour if hands_free else Tour
        try:
            guide = kind(driver, Random(f"players {seed}"), shots, remark)
            (guide.learn if lesson else guide.play)(rules.title)
        except Stuck as error:
            raise Refused(f"the tour stopped: {error}") from None
        result, game_id = station.referee.match.result if station.referee else None, station.open_game.id
        assert result
        station.open_game.leave()
        data: dict[str, object] = {"finished": True, "game_id": game_id, "rounds": result.rounds}
        data |= {"result": result.text, "false_nudges": driver.nudges}
        text = f"{result.text} in round {result.rounds}. Saved as game {game_id}."
        if hands_free:
            data["touches"] = touches.median
            text += f" A player's round took a median of {touches.median:g} touches."
        touches.close()
        emit(as_json, data, text)


def judge(file: Path, as_json: Json = False) -> None:
    """Rule on one situation, with the code that referees play."""
    situation = read_json(file, "situation")
    with faults_in(file):
        require_modest_size(situation)
        situation = tidied(situation)
        key, ask = (situation.pop(name, None) for name in ("game", "ask"))
        if not isinstance(key, str) or not isinstance(ask, str):
            raise Refused('a situation needs a "game" and an "ask"')
        ruling = find_game(key).judge(ask.strip().lower(), situation)
    emit(as_json, ruling, "\n".join(f"{name}: {_plain(value)}" for name, value in ruling.items()))


def _plain(value: Any) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{key} {_plain(item)}" for key, item in value.items()) or "none"
    if isinstance(value, list):
        return ", ".join(map(_plain, value))
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)
