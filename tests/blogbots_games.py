"""BlogBots bouts that start from a chosen position, and random legal bots."""

from companion.games.blogbots import grammar
from companion.games.blogbots.arena import Entrant, enter
from companion.games.blogbots.bout import HOUSE_SEAT, Bout, Chance
from companion.games.blogbots.data import HOUSE_RULES, MODS, SPECS, House, names_of
from companion.games.blogbots.machine import Machine, Part
from companion.games.blogbots.script import read_script
from companion.games.blogbots.turns import play_turn

ALWAYS = "if round 1 or more then"
MOUND, CONNECTORS = "Mound-Shaped Body", "Gold-Plated Connectors"
STANDARD = HOUSE_RULES.standard


def part(name, condition=100, mod="", **more):
    return Part(name=name, condition=condition, mod=mod, **more)


def machine(*systems, engine="Nuclear", chassis="Titanium Holdfast"):
    """Unless told otherwise, it has power 1450 and a load of 480 before its systems."""
    return Machine(engine=engine, chassis=chassis, systems=systems)


def bot(space, *systems, do="", facing=None, **body):
    """`do` is lines between semicolons. One without a test always holds."""
    lines = (line if " then " in line else f"{ALWAYS} {line}" for line in do.split(";") if line)
    script = tuple(read_script("\n".join(lines)))
    return Entrant(name=f"From {space}", machine=machine(*systems, **body), script=script), space, facing


def bout_of(*bots, seed=0, traps=(), bays=(), bumpers=False, landings=(), exhibition=False, **settings):
    """Of three bots, the second is the house bot. The first faces right, and the others left."""
    house, seats = House(**STANDARD.model_dump() | settings), (0, HOUSE_SEAT, 1) if bots[2:] else (0, 1)
    entered = [
        enter(entrant, seat, space, facing or (-1 if seat else 1), house)
        for seat, (entrant, space, facing) in zip(seats, bots, strict=True)
    ]
    arena = (17 + len(bots), dict(traps), list(bays), bumpers, list(landings))
    return Bout(house, entered, Chance(seed), *arena, exhibition=exhibition)


def play(bout, turns=1):
    """Returns its bots, with any wreck among them."""
    bots = sorted(bout.everyone, key=lambda bot: (0, HOUSE_SEAT, 1).index(bot.seat))
    for _ in range(turns):
        assert not bout.how
        play_turn(bout)
    return bots


def after(turns, *bots, **arena):
    return play(bout_of(*bots, **arena), turns)


def conditions(bot):
    """The engine's, the chassis's, then the systems'."""
    return [fitted.condition for fitted in bot.parts]


def random_machine(luck):
    def some(name):
        mods = [mod for mod in MODS if MODS[mod].suits(SPECS[name])]
        return part(name, luck.choice((100, 100, luck.randint(1, 100))), luck.choice(["", luck.choice(mods)]))

    built = Machine(
        engine=some(luck.choice(names_of("engine")[2:])), chassis=some(luck.choice(names_of("chassis")))
    )
    for name in luck.sample(names_of("system"), 4):
        bigger = Machine.of([*built.parts, some(name)])
        built = built if bigger.fault else bigger
    return built


def random_line(luck, systems):
    """A walk through the grammar, with small numbers and few systems, so that lines bear on each other."""
    words = ["if"]
    while True:
        allowed = [word for word in grammar.following(words) if word not in SPECS or word in systems]
        word = luck.choice(allowed + ["use"] * 3 * ("use" in allowed))
        if word == grammar.END:
            return " ".join(words)
        words.append(str(luck.choice((1, 1, 2, 3, 4, 6, 12, 19))) if word == grammar.NUMBER else word)


def random_entrant(luck, name):
    built = random_machine(luck)
    systems = [*(fitted.name for fitted in built.systems), "Flipper"]
    script = [random_line(luck, systems) for _ in range(luck.randint(1, 10))]
    starred = luck.randrange(len(script))
    script[starred] = f"* {script[starred]}"
    return Entrant(name=name, machine=built, script=tuple(script))


def random_house(luck):
    dials = [dial for panel in HOUSE_RULES.panels for dial in panel.dials]
    return HOUSE_RULES.house({dial.key: luck.choice(dial.values) for dial in dials if luck.random() < 0.5})
