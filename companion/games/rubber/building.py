"""The builder: what a car's dice may be spent on."""

from companion.core.designs import Builder, Design, Dial, Figures, Panel
from companion.core.words import yes_no
from companion.games.rubber.data import BUILDS, CONTACT, SUMMARIES, Build, best_range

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
        Panel("Dice", DICE, "Dice", f"{spent} of {allowed}", over, spare),
        Panel("Extras", (GUN, *ROCKETS, RACING), "Dice", fault=fault),
        Panel("A second gun", (*SECOND_DICE, SECOND_GUN), "Gun 2", f"{spent} of {allowed} dice"),
        Panel("The model", MODEL, "Model"),
    )


def describe(figures: Figures) -> list[str]:
    armed = figures["red"] or figures["red_d8"] or figures["red_rockets"]
    dials = [dial for dial in (*DICE, *ROCKETS) if figures[dial.key]] + ([GUN] if armed else [])
    if second := [dial for dial in SECOND_DICE if figures.get(dial.key)]:
        dials += [*second, SECOND_GUN]
    return [f"{dial.label}: {dial.spell(figures[dial.key])}" for dial in dials]


BUILDER = Builder(Build(yellow=3, green=3).model_dump(), panels, describe)
DESIGNS = tuple(Design(name, build.model_dump(), SUMMARIES[name]) for name, build in BUILDS.items())
