"""Games of Battlin' Bots that start from a chosen position."""

from companion.core.asks import Answer, Seen
from companion.core.game import Seat, Setup
from companion.core.geometry import INCH_MM, Pose
from companion.core.log import Checkpoint, Started
from companion.core.match import Match
from companion.core.table import Table
from companion.games.bots import BOTS
from companion.games.bots.data import Build

AREA = ((-600, -600), (900, -600), (900, 600), (-600, 600))
FAIR_BOT = {
    "name": "Plain",
    "rotation": "Fair",
    "speed": "Fair",
    "accuracy": "Good",
    "armour": dict.fromkeys(("front", "left", "right", "rear"), "Fair"),
    "weapons": [{"side": "front", "range": "Fair", "damage": "Good"}] * 2,
}


def inches(x, y, heading=0):
    return Pose(x * INCH_MM, y * INCH_MM, heading)


def box(x0, y0, x1, y1):
    return tuple(inches(x, y).at for x, y in ((x0, y0), (x1, y0), (x1, y1), (x0, y1)))


def lasers(*sides):
    return {"weapons": [{"side": side, "range": "Fair", "damage": "Good"} for side in sides]}


def position(phase, *poses, obstacles=(), builds=(), error_mm=0.0, base_mm=INCH_MM, area=AREA):
    """A log in which bots A, B, C... stand at `poses`, and A is about to act."""
    seats = [
        Seat(tag=20 + n, counter=f"C{n}", colour="", base_mm=base_mm, design="Tin Man")
        for n in range(len(poses))
    ]
    setup = Setup(game="bots", seats=seats, table=Table(area=area, obstacles=obstacles))
    state = BOTS.setup(setup)
    for n, (bot, pose) in enumerate(zip(state.bots, poses, strict=True)):
        bot.name, bot.build = (
            "ABCDEFGH"[n],
            Build.model_validate(FAIR_BOT | (builds[n] if n < len(builds) else {})),
        )
        bot.boxes |= bot.build.armour
        bot.put(pose, Seen(pose=pose, error_mm=error_mm, error_deg=error_mm / 2))
    state.order, state.phase, state.round = list(range(len(poses))), phase, 1
    return [Started(setup=setup), Checkpoint(state=state.model_dump(mode="json"))]


def duel(phase, *poses, **more):
    return Match(BOTS, position(phase, *poses, **more))


def put(match, pose, error_mm=0.0, **more):
    match.answer(Answer(seen=Seen(pose=pose, error_mm=error_mm), **more))


def pick(match, key, **more):
    match.answer(Answer(option=key, **more))


def damage(match):
    lost = {bot.name: {track: n for track, n in bot.lost.items() if n} for bot in match.state.bots}
    return {name: tracks for name, tracks in lost.items() if tracks}


def notes(match):
    return [entry.ruling.text for entry in match.log if entry.kind == "note"]
