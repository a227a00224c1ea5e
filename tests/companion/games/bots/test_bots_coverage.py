import re
from random import Random

import pytest

from companion.core.asks import Answer, Roll
from companion.core.match import Match, opening
from companion.demo.simulate import random_setup
from companion.games import GAMES
from companion.games.bots.data import FAULTS, GIFTS, PROFILES, RULES

pytestmark = pytest.mark.slow

SAID = {
    "Laser": r"[Ll]aser.* at .* shot\.",
    "Flamethrower": "the fire (burns on|goes out)",
    "Missile launcher": "missile strikes",
    "Mine dropper": "sets off a mine",
    "Electroshock": r"[Ss]hock at .* shot\.",
    "Glue gun": "Glue clogs",
    "Reverse": "backs up",
    "Bad Gyro": "skids on",
    "Dodgy Steering": "does not turn",
    "Poor Traction": "top speed is halved",
    "Bad Optics": "past its Bad Optics",
    "Flammable Armour": "damage is doubled",
}
# These are only for reading on the Rules screen: no ruling is made under them.
BACKGROUND_RULES = {"aim", "levels", "build", "gifts", "cheap"}


def effects(match, text):
    """Everything that has just made a difference."""
    found = {name for name, pattern in SAID.items() if re.search(pattern, text)}
    for bot in match.state.bots:
        build, lost = bot.build, bot.lost
        tells = {
            "Ramming Gear": f"{bot.name} rams" in text,
            "Backup Steering": lost["steering"] and bot.rotation == build.rotation,
            "Battery Pack": lost["engine"] and bot.speed == build.speed,
            "Backup CPU": lost["cpu"] and bot.accuracy == build.accuracy,
            "Cheap CPU": bot.accuracy < build.accuracy - lost["cpu"],
            "Long Range": getattr(match.ask, "seat", None) == bot.seat
            and any(
                float(gap) > build.weapons[0].range + 0.1 for gap in re.findall(r"at (\S+) in: a Fair", text)
            )
            and match.ask.key.startswith("roll 0"),
        }
        found |= {trait for trait in (build.gift, build.fault) if tells.get(trait)}
    return found


def unlucky_answer(match, luck, wanted):
    """A fault strikes on 5 rolls in 81, so until it has been seen to, its owner rolls the worst."""
    ask = match.ask
    if isinstance(ask, Roll) and any(ask.title.endswith(f"rolls for {fault}") for fault in wanted):
        return Answer(faces=(-1, -1, -1, -1))
    return match.suggestion(luck)


def could_show(match, wanted):
    builds = [bot.build for bot in match.state.bots]
    return any(wanted & {b.gift, b.fault, *(weapon.kind for weapon in b.weapons)} for b in builds)


@pytest.mark.parametrize("variant", ["bots", "cars", "fleet"])
def test_playouts_reach_every_weapon_gift_and_fault(variant):
    game, wanted = GAMES[variant], {*PROFILES, *GIFTS, *FAULTS}
    wanted -= {"Ramming Gear", "Bad Gyro"} if variant == "fleet" else set()
    for seed in range(25):
        luck = Random(seed)
        match = Match(game, opening(game, random_setup(game, luck, 6)))
        while match.ask and could_show(match, wanted):
            since = len(match.log)
            match.answer(unlucky_answer(match, luck, wanted))
            notes = [entry.ruling.text for entry in match.log[max(since - 3, 0) :] if entry.kind == "note"]
            wanted -= effects(match, " ".join(notes))
    assert wanted == set()


def test_playouts_make_a_ruling_under_every_rule():
    """A rule that the umpire stops applying, or explains with another rule's words, is left over."""
    game = GAMES["bots"]
    wanted = {why.rule: key for key, why in RULES["bots"].items() if key not in BACKGROUND_RULES}
    for seed in range(25):
        luck = Random(seed)
        match = Match(game, opening(game, random_setup(game, luck, 6)))
        while match.ask and wanted:
            since = len(match.log)
            match.answer(match.suggestion(luck))
            for entry in match.log[since:]:
                if entry.kind == "note":
                    wanted.pop(entry.ruling.why.rule, None)
    assert list(wanted.values()) == []
