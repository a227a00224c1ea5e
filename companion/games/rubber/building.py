"""The builder: what a car's dice may be spent on."""

from collections.abc import Callable
from dataclasses import replace

from companion.core.designs import Builder, Design, Dial, Figures, Panel
from companion.core.dice import Pool, percent
from companion.core.words import counted, yes_no
from companion.games.rubber.data import BUILDS, CONTACT, HOUSE, SUMMARIES, Build, best_range
from companion.games.rubber.odds import chance_to_hit

DICE = (
    Dial("yellow", "Yellows", range(7)),
    Dial("yellow_d8", "Yellow d8s", range(4)),
    Dial("green", "Greens", range(7)),
    Dial("green_d8", "Green d8s", range(4)),
    Dial("red", "Reds", range(7)),
    Dial("red_d8", "Red d8s", range(4)),
    Dial("armour", "Armour", range(7), lambda dice: f"{2 * dice} dots"),
)
GUN = Dial("range", "Gun is best", range(-6, CONTACT + 1), best_range)
SECOND_DICE = (
    Dial("second_red", "Gun 2 Reds", range(7), optional=True),
    Dial("second_red_d8", "Gun 2 d8s", range(4), optional=True),
)
SECOND_GUN = Dial("second_range", "Gun 2 is best", GUN.values, best_range, optional=True)
ROCKETS = (Dial("green_rockets", "Green rockets", range(4)), Dial("red_rockets", "Red rockets", range(4)))
RACING = Dial("racing", "Racing only", (0, 1), yes_no)
MODEL = (
    Dial("length", "Length", range(10, 21), lambda studs: f"{studs} studs"),
    Dial("width", "Width", range(4, 11), lambda studs: f"{studs} studs"),
    Dial("tag_height_mm", "Tag height", range(0, 121, 2), lambda mm: f"{mm} mm" if mm else "As the kit"),
)


def _pool(car: Build, colour: str) -> Pool:
    return Pool((6,) * getattr(car, colour) + (8,) * getattr(car, f"{colour}_d8"))


def _steering(car: Build) -> str:
    yellows = _pool(car, "yellow")
    return (
        f"holds 3 clicks {percent(yellows.chance(HOUSE.click_costs[2]))}"
        if yellows.sides
        else "steers by Whites"
    )


def _pace(car: Build) -> str:
    greens = _pool(car, "green")
    if not greens.sides:
        return "speeds up by Whites"
    return f"gains {sum(map(greens.chance, range(1, 9))):.1f}, top speed +{len(greens.sides)}"


def _fire(car: Build, gun: str, modifier: int) -> str:
    reds = _pool(car, gun)
    if not reds.sides:
        return "no gun"
    if modifier == CONTACT:
        return f"adds {sum(map(reds.chance, range(1, 9))):.1f} crash dice"
    return f"up to {percent(chance_to_hit(HOUSE, reds, 0))} to hit"


EFFECTS: dict[str, Callable[[Build], str]] = {
    "yellow": _steering,
    "green": _pace,
    "red": lambda car: _fire(car, "red", car.range),
    "second_red": lambda car: _fire(car, "second_red", car.second_range),
    "armour": lambda car: f"stops {counted(2 * car.armour + car.racing, 'hit')}",
}
"""What a car's dice of each kind do."""


def _note(car: Build, key: str, value: int) -> str:
    """What a value of one dial costs, and what the car could then do."""
    if key.endswith("range"):
        if value == CONTACT:
            return "Free: adds dice to a crash"
        return f"Free: for a car {'ahead' if value < 0 else 'behind' if value else 'that is touching'}"
    if key.endswith("rockets"):
        return f"By agreement: a d8 for {counted(value, 'roll')}" if value else "None"
    if key == "racing":
        return "4 dice, 1 armour dot, no guns" if value else "6 dice, of any kind"
    effect = EFFECTS[key.removesuffix("_d8")](car.model_copy(update={key: value}))
    return f"Costs {2 * value if key.endswith('_d8') else value}: {effect}"


def _noted(car: Build, *dials: Dial) -> tuple[Dial, ...]:
    return tuple(
        replace(dial, notes={value: _note(car, dial.key, int(value)) for value in dial.values})
        for dial in dials
    )


def panels(figures: Figures) -> tuple[Panel, ...]:
    """A d8 costs two dice. The two Whites are free."""
    car = Build.model_validate(figures)
    reds = car.red + car.second_red + 2 * (car.red_d8 + car.second_red_d8)
    spent = car.yellow + car.green + reds + car.armour + 2 * (car.yellow_d8 + car.green_d8)
    allowed, fault = 4 if car.racing else 6, ""
    if car.racing and (reds or car.armour or car.red_rockets or car.green_rockets):
        fault = "Racing only: just Yellows and Greens"
    elif set(car.guns.values()) == {CONTACT} and car.red_rockets:
        fault = "A contact weapon takes no rockets"
    over = f"Dice: {spent - allowed} over" if spent > allowed else ""
    spare = f"Dice: {allowed - spent} unspent" if spent < allowed else ""
    return (
        Panel("Dice", _noted(car, *DICE), "Dice", f"{spent} of {allowed}", over, spare),
        Panel("Extras", _noted(car, GUN, *ROCKETS, RACING), "Dice", "Free", fault=fault),
        Panel("A second gun", _noted(car, *SECOND_DICE, SECOND_GUN), "Gun 2", f"{spent} of {allowed} dice"),
        Panel("A bigger model hits more", MODEL, "Model", "Free"),
    )


def describe(figures: Figures) -> list[str]:
    armed = figures["red"] or figures["red_d8"] or figures["red_rockets"]
    dials = [dial for dial in (*DICE, *ROCKETS) if figures[dial.key]] + ([GUN] if armed else [])
    if second := [dial for dial in SECOND_DICE if figures.get(dial.key)]:
        dials += [*second, SECOND_GUN]
    return [f"{dial.label}: {dial.spell(figures[dial.key])}" for dial in dials]


BUILDER = Builder(Build(yellow=3, green=3).model_dump(), panels, describe)
DESIGNS = tuple(Design(name, build.model_dump(), SUMMARIES[name]) for name, build in BUILDS.items())
