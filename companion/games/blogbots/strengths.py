"""The bots and scripts of computer Operators. A script is written from its bot's own parts alone."""

from companion.core.scenarios import Strength
from companion.games.blogbots.arena import Entrant
from companion.games.blogbots.building import DESIGNS, LEAVES, entrant_of
from companion.games.blogbots.data import FILE
from companion.games.blogbots.machine import Machine
from companion.games.blogbots.script import MOST_LINES

BLOWS = ("Axe", "Flamethrower", "Wooden Mallet", "Grinder")
"""Melee weapons that do damage, the best first."""


def beginner_script(machine: Machine) -> list[str]:
    """It walks into reach, swings whichever weapon comes first, and never uses the star."""
    weapons = [f"if opponent 3 ahead then use {part.name}" for part in machine.systems if part.spec.use]
    return [*weapons, "if rival 19 behind then turn", "if rival 19 ahead then move forward 2"]


def _attacks(machine: Machine) -> list[str]:
    star = "* " if machine.has("Gold-Plated Connectors") else ""
    blow = next((name for name in BLOWS if machine.has(name)), None)
    lines = [f"{star}if opponent 3 ahead then use {blow}"] if blow else []
    if machine.has("Cow Catcher"):
        lines.append("if rival 8 ahead then move forward 14")
    elif machine.has("Spikes") or machine.has("Ram"):
        lines.append("if rival 6 ahead and opponent lacks Spikes then move forward 9")
    if machine.has("Taser"):
        lines.append(f"{'' if blow else star}if opponent 6 ahead then use Taser")
        lines.append("if opponent 6 behind then use Taser")
    # A status wins nothing by itself, so it is the last resort of a bot whose other weapons are dead.
    for name in filter(machine.has, LEAVES):
        lines.append(f"if opponent 3 ahead and opponent lacks {LEAVES[name]} then use {name}")
    return lines


def expert_script(machine: Machine) -> list[str]:
    """Whoever steps into reach is hit first, so it stops just short and waits.

    If the rival waits too, it turns and jumps backward over it, to land facing its back.
    """
    righting = ["if self has Flipped then use Flipper"] if machine.has("Flipper") else []
    feint = ["if round 9 and rival 6 ahead then turn", "if round 10 and rival 6 behind then bypass back 7"]
    steering = [
        "if rival 19 behind then turn",
        "if empty 6 ahead then move forward 3",
        "if round 20 or more and rival 19 ahead then move forward 3",
    ]
    tactics = [*righting, *_attacks(machine)][: MOST_LINES - len(steering)]
    has_room = len(tactics) + len(feint) + len(steering) <= MOST_LINES
    return [*tactics, *(feint if has_room and any(map(machine.has, BLOWS)) else ()), *steering]


def scripted(bot: Entrant, strength: Strength) -> Entrant:
    write = expert_script if strength is Strength.EXPERT else beginner_script
    return bot.model_copy(update={"script": tuple(write(bot.machine))})


def bots_for(strength: Strength) -> list[Entrant]:
    """What a league's computer may buy. A Beginner takes a ready-made design."""
    if strength is Strength.EXPERT:
        experts = FILE.data["experts"].items()
        bots = [Entrant(name=name, machine=parts, script=()) for name, parts in experts]
    else:
        bots = [entrant_of(design.name, design.figures) for design in DESIGNS]
    return [scripted(bot, strength) for bot in bots]
