"""The original league's bouts. The first bot is on the left, and bots are in turn order."""

import pytest

from companion.games.blogbots import BLOGBOTS

X1500, INCISOR, MOUND = "Apex Systems X1500", "Incisor TRN9P", "Mound-Shaped Body"
ALWAYS = "if round 1 or more then"


def bot(name, start, engine, chassis, systems, *script, **more):
    figures = {"name": name, "start": start, "engine": engine, "chassis": chassis, "systems": systems}
    return figures | {"script": list(script)} | more


def at(name, condition):
    return {"name": name, "condition": condition}


def colonel(facing, *script):
    parts = at("Petrol", 80), at(X1500, 80), [at("Ram", 80)]
    return bot("Colonel", 10, *parts, *script, house=True, facing=facing)


def creeper(name, start, engine="Petrol", chassis=X1500, systems=()):
    return bot(name, start, engine, chassis, list(systems), f"{ALWAYS} move forward 1")


RIGHTS, AXES = "if self has Flipped then use Flipper", "if opponent 3 ahead then use Axe"
FLIPS, TASES = "if opponent 3 ahead then use Flipper", "if opponent 6 ahead then use Taser"
AXE_AGAINST_FLIPPER = [
    bot("Min", 4, "Nitrogen", INCISOR, ["Axe", "Flipper"], RIGHTS, AXES, f"{ALWAYS} move forward 8"),
    bot("Duck", 16, "Petrol", X1500, ["Flipper", "Ram"], FLIPS, f"{ALWAYS} move forward 1"),
]
COW_CATCHER_CHARGE = [
    bot("Hat", 4, "Nuclear", X1500, ["Cow Catcher"], f"{ALWAYS} move forward 15"),
    creeper("Sun", 15, "Nitrogen", X1500, ["Flipper", "Axe"]),
]
DODGER_AGAINST_TASER = [
    bot("Hat", 4, "Nuclear", X1500, ["Cow Catcher"], "if round 22 then move back 2"),
    colonel("right", "if round 2 then move forward 3"),
    bot("Yvette", 17, "Nitrogen", X1500, ["Taser", "LED Banner"], TASES, f"{ALWAYS} move forward 3"),
]
WRECKS = {"detonation": "once", "house_wreck": "stays"}
BOUTS = {
    "sudden death decides between two Defunct bots": (
        {"turn_limit": 10, "detonation": "once"},
        [creeper("Raven", 4, "Electric", X1500, ["Axe"]), creeper("Tin", 13, "Electric", X1500, ["Axe"])],
        ("Tin", "tko", 17),
        {"Raven": {"space": 4, X1500: 0}},
    ),
    "reversing off the row loses": (
        {},
        [
            bot(
                "Hat", 4, "Petrol", X1500, [], "if turn 1 then move forward 6", "if turn 3 then move back 13"
            ),
            creeper("Duck", 16),
        ],
        ("Duck", "tko", 3),
        {"Hat": {"space": -3, X1500: 99}, "Duck": {"space": 15}},
    ),
    "leaving the row on the first go loses": (
        {},
        [creeper("Sun", 4), bot("Annoy", 16, "Petrol", X1500, ["Axe"], f"{ALWAYS} move back 6")],
        ("Sun", "tko", 2),
        {},
    ),
    "one Axe hit dominates an endless flipping match": (
        {"flip_recovery": "off"},
        AXE_AGAINST_FLIPPER,
        ("Min", "domination", 60),
        {"Min": {"space": 12, "tally": 35}, "Duck": {"space": 15, "tally": 0, X1500: 75, "Petrol": 90}},
    ),
    "flips that wear off let the Axe finish": ({}, AXE_AGAINST_FLIPPER, ("Min", "tko", 11), {}),
    "one Ram bump is enough to dominate": (
        {"flip_recovery": False},
        [
            bot(
                *("Duck", 4, "Petrol", X1500, ["Flipper", "Ram"], RIGHTS),
                *("if opponent 4 ahead then move forward 4", f"{ALWAYS} move forward 1"),
            ),
            bot("Sun", 16, "Nitrogen", X1500, ["Flipper", "Axe"], FLIPS, f"{ALWAYS} move forward 1"),
        ],
        ("Duck", "domination", 60),
        {"Duck": {"space": 11, "tally": 10}, "Sun": {"space": 12, "tally": 0}},
    ),
    "evading is no help against a detonation": (
        {"detonation": "once"},
        [
            bot(
                "Annoy",
                4,
                "Nitrogen",
                X1500,
                ["Axe", MOUND],
                "if turn 1 then move forward 9",
                f"{ALWAYS} turn",
            ),
            bot("Min", 13, "Nitrogen", INCISOR, ["Axe", "Flipper"], f"{ALWAYS} evade"),
        ],
        ("Annoy", "tko", 74),
        {"Annoy": {"space": 12}, "Min": {"space": 13}},
    ),
    "Taser shock kills systems and then the engine": (
        {},
        [
            bot(
                *("Credit", 4, "Nuclear", INCISOR, ["Axe", "Taser"]),
                *("if round 8 then move forward 2", TASES, f"{ALWAYS} move forward 2"),
            ),
            bot(
                *("Yvette", 16, "Nitrogen", X1500, [at("Flipper", 90), at("Taser", 60)]),
                *(TASES, "if round 2 or less then move forward 1", f"{ALWAYS} evade"),
            ),
        ],
        ("Credit", "tko", 23),
        {"Credit": {"space": 10, "Axe": 97, "Taser": 99}, "Yvette": {"Flipper": 87, "Taser": 58, X1500: 96}},
    ),
    "a third bot stops a shove": (
        WRECKS
        | {"traps": {"1": "flame", "8": "flame", "11": "explosion"}, "scorch": "old", "ram_bumps": "off"},
        [
            bot(
                *("Annoy", 4, "Nitrogen", X1500, ["Axe", MOUND]),
                *("if round 1 then move forward 3", "if opponent 1 ahead then use Axe"),
            ),
            colonel("left", "if opponent 1 ahead then move forward 1"),
            bot(
                *("Tank", 17, "Hydrolic", X1500, ["Ram", "Cow Catcher"]),
                *("if empty 1 ahead then move forward 1", f"{ALWAYS} move forward 2"),
            ),
        ],
        ("Tank", "tko", 73),
        {"Annoy": {"space": 7, "tally": 0}, "Colonel": {"space": 8}, "Tank": {"space": 9, "tally": 0}},
    ),
    "a Cow Catcher shoves past a bay that catches only at the start": (
        {"bays": [10, 18], "bay_catch": "start"},
        COW_CATCHER_CHARGE,
        ("Hat", "tko", 1),
        {"Hat": {"space": 19}, "Sun": {"space": 20}},
    ),
    "a house wreck that stays soaks up attacks": (
        WRECKS | {"bumper_sides": True, "ram_bumps": "off"},
        [
            bot(
                *("Credit", 4, "Nitrogen", X1500, ["Taser"], "if round 1 then move forward 5"),
                *("if round 2 then move forward 2", f"{ALWAYS} use Taser"),
            ),
            colonel("left"),
            bot(
                *("Crow", 17, "Petrol", X1500, ["Flamethrower"]),
                *("if opponent 1 ahead then use Flamethrower", "if round 2 or more then move forward 5"),
            ),
        ],
        ("Credit", "tko", 76),
        {"Credit": {"space": 11}, "Colonel": {"space": 12}, "Crow": {"space": 13}},
    ),
    "five bumper throws wreck a chassis": (
        {"bumper_sides": True, "landings": [14, 6, 6, 9, 5]},
        [
            bot(
                "Joke", 4, "Nitrogen", INCISOR, [at("Flipper", 0), "Axe", "Spikes"], f"{ALWAYS} move back 19"
            ),
            bot("Lord", 16, "Nuclear", "Titanium Holdfast", ["Pincers", "Inverter Driver", "Taser"]),
        ],
        ("Lord", "tko", 25),
        {"Joke": {"space": 5, INCISOR: 0}},
    ),
    "single detonations can be dodged": (
        WRECKS | {"bumper_sides": True},
        DODGER_AGAINST_TASER,
        ("Hat", "tko", 74),
        {"Hat": {"space": 2}},
    ),
    "creeping detonations cannot be dodged": (
        WRECKS | {"detonation": "creeping"},
        DODGER_AGAINST_TASER,
        ("Yvette", "tko", 65),
        {},
    ),
    "a Mound cannot be flipped and its Axe wins": (
        {"traps": {"8": "flame", "12": "flame"}, "scorch": "old"},
        [
            bot("Sun", 4, "Nitrogen", at(X1500, 90), ["Flipper", "Axe"], FLIPS, f"{ALWAYS} move forward 4"),
            bot("Annoy", 16, "Nuclear", X1500, ["Axe", MOUND], AXES, f"{ALWAYS} move forward 6"),
        ],
        ("Annoy", "tko", 8),
        {"Sun": {"space": 8, "Flipper": 98}, "Annoy": {"space": 10}},
    ),
    "turning round and driving off loses": (
        {},
        [
            bot(
                *("Tank", 4, "Hydrolic", X1500, ["Ram", "Cow Catcher"]),
                *("if round 1 then turn", f"{ALWAYS} move forward 10"),
            ),
            creeper("Annoy", 16, "Nuclear", INCISOR, ["Axe", MOUND, "LED Banner"]),
        ],
        ("Annoy", "tko", 3),
        {},
    ),
}


@pytest.mark.parametrize(("settings", "bots", "ending", "figures"), BOUTS.values(), ids=BOUTS)
@pytest.mark.parametrize("seed", [0, 1])
def test_a_bout_of_the_original_league(settings, bots, ending, figures, seed):
    ruling = BLOGBOTS.judge("bout", {"settings": settings, "bots": bots, "seed": seed})
    assert (ruling["winner"], ruling["how"], ruling["turn"]) == ending
    assert ruling["ignored"] == []
    for found in ruling["bots"]:
        wanted = figures.get(found["name"], {})
        assert {key: (found | found["condition"])[key] for key in wanted} == wanted
