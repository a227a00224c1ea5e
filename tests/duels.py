"""Games of Battlin' Bots that start from a chosen position."""

from companion.core.asks import Answer, Seen
from companion.core.game import Seat, Setup
from companion.core.log import Checkpoint, Started
from companion.core.match import Match
from companion.core.plane.geometry import INCH_MM, Pose
from companion.core.table import Table
from companion.games import GAMES
from companion.games.bots.data import Build
from companion.games.bots.state import Token

AREA = ((-600, -600), (900, -600), (900, 600), (-600, 600))
COLOURS = ["#f0554b", "#4f9cf7", "#41c07a", "#f2cd3d"] * 2
FAIR_BOT = {
    "name": "Plain",
    "rotation": "Fair",
    "speed": "Fair",
    "accuracy": "Good",
    "armour": dict.fromkeys(("front", "left", "right", "rear"), "Fair"),
    "weapons": [{"side": "front", "range": "Fair", "damage": "Good"}] * 2,
}
# Unlike lasers leave a defender a real choice of which one takes a hit.
RIVAL = FAIR_BOT | {"weapons": [FAIR_BOT["weapons"][0], FAIR_BOT["weapons"][0] | {"damage": "Fair"}]}


def inches(x, y, heading=0):
    return Pose(x * INCH_MM, y * INCH_MM, heading)


def box(x0, y0, x1, y1):
    return tuple(inches(x, y).at for x, y in ((x0, y0), (x1, y0), (x1, y1), (x0, y1)))


def lasers(*sides):
    return {"weapons": [{"side": side, "range": "Fair", "damage": "Good"} for side in sides]}


def armed(*weapons, **more):
    """Each weapon is a side and a kind."""
    return {"weapons": [{"side": side, "kind": kind, "range": "Fair"} for side, kind in weapons]} | more


def position(
    phase,
    *poses,
    game="bots",
    obstacles=(),
    builds=(),
    bots=(),
    tokens=(),
    error_mm=0.0,
    base_mm=INCH_MM,
    area=AREA,
    **more,
):
    """A log in which bots A, B, C... stand at `poses`, and A is about to act."""
    first_tag, design = {"bots": 20, "cars": 28, "fleet": 36}[game], GAMES[game].designs[0].name
    seats = [
        Seat(tag=first_tag + n, counter=f"C{n}", colour=COLOURS[n], base_mm=base_mm, design=design)
        for n in range(len(poses))
    ]
    setup = Setup(
        game=game,
        seats=seats,
        table=Table(area=area, obstacles=obstacles),
        house={"internal_boxes": 7},
        **more,
    )
    state = GAMES[game].setup(setup)
    for kind, seat, pose in tokens:
        state.launched += 1
        name = f"{'ABCDEFGH'[seat]}'s {kind}"
        state.tokens.append(
            Token(key=-state.launched, kind=kind, seat=seat, name=name, radius_mm=INCH_MM / 2, pose=pose)
        )
    for bot, changes in zip(state.bots, bots, strict=False):
        for name, value in changes.items():
            setattr(bot, name, bot.lost | value if name == "lost" else value)
    for n, (bot, pose) in enumerate(zip(state.bots, poses, strict=True)):
        bot.name, bot.build = (
            "ABCDEFGH"[n],
            Build.model_validate((RIVAL if n else FAIR_BOT) | (builds[n] if n < len(builds) else {})),
        )
        bot.boxes |= bot.build.armour
        bot.put(pose, Seen(pose=pose, error_mm=error_mm, error_deg=error_mm / 2))
    state.order, state.phase, state.round = list(range(len(poses))), phase, 1
    return [Started(setup=setup), Checkpoint(state=state.model_dump(mode="json"))]


def duel(phase, *poses, **more):
    return Match(GAMES[more.get("game", "bots")], position(phase, *poses, **more))


def put(match, pose, error_mm=0.0, **more):
    match.answer(Answer(seen=Seen(pose=pose, error_mm=error_mm), **more))


def pick(match, key, **more):
    match.answer(Answer(option=key, **more))


def rolls(match, *totals):
    for total in totals:
        match.answer(Answer(total=total))


def offered(match):
    return {option.key for option in match.ask.legal} - {"hold"}


def damage(match):
    lost = {bot.name: {track: n for track, n in bot.lost.items() if n} for bot in match.state.bots}
    return {name: tracks for name, tracks in lost.items() if tracks}


def notes(match):
    return [entry.ruling.text for entry in match.log if entry.kind == "note"]
