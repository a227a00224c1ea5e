"""A bot's sheet for printing, with what each part does and the script that its tactics give."""

from collections.abc import Iterator
from dataclasses import replace

from companion.core.views import Sheet, Stat
from companion.games.blogbots.bout import Bot
from companion.games.blogbots.data import SPECS, money
from companion.games.blogbots.machine import Part
from companion.games.blogbots.sheet import BOXES, view
from companion.games.blogbots.state import State
from companion.games.blogbots.systems import reach


def printed_sheet(state: State) -> Sheet:
    tracks = view(state, None).pieces[0].sheet.tracks
    boxed = tuple(replace(track, detail=f"100, and {100 // BOXES} a box") for track in tracks)
    return Sheet(boxed, tuple(_stats(state, state.bout.seated(0))))


def _stats(state: State, bot: Bot) -> Iterator[Stat]:
    def draw(name: str) -> int:
        return Part(name=name).draw(state.house)

    yield Stat("Load and power", f"{bot.load} of {bot.power}")
    yield Stat("Worth", money(sum(SPECS[part.name].cost for part in bot.parts)))
    yield Stat("Engine", f"{bot.engine.name}, power {bot.power}")
    hardpoints = SPECS[bot.chassis.name].hardpoints
    yield Stat("Chassis", f"{bot.chassis.name}, holds {hardpoints}, draws {draw(bot.chassis.name)}")
    for part in bot.systems:
        spec = SPECS[part.name]
        spaces = " Reaches {} to {} spaces.".format(*reach(part.mod)) if spec.use == "melee" else ""
        yield Stat(part.name, f"{spec.effect}{spaces} Draws {draw(part.name)}.")
    for number, line in enumerate(bot.script, 1):
        yield Stat(f"Script line {number}", line)
