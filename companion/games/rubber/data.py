"""The game's data file, and what a car can be built from."""

import tomllib
from importlib.resources import files

from companion.core.game import Builder, Design, Dial, GameOption
from companion.core.rulings import Record, Why
from companion.core.table import NamedCourse

CONTACT = 7
"""The `range` of a weapon that works only in a crash."""
STUDS_A_UNIT = 5


class House(Record):
    """Each game stores the numbers that it began with."""

    click_costs: tuple[int, ...]
    straight_cost: int
    damage_hits_on: int
    draft_units: int
    pit_speed: int
    last_round: int


class Build(Record):
    yellow: int = 0
    yellow_d8: int = 0
    green: int = 0
    green_d8: int = 0
    red: int = 0
    red_d8: int = 0
    range: int = -3
    """Added to the distance, which is positive ahead. So the gun is best at minus this."""
    armour: int = 0
    green_rockets: int = 0
    red_rockets: int = 0
    length: int = 10
    width: int = 4
    tag_height_mm: int = 0
    """Zero leaves it as the kit says."""
    racing: int = 0

    def budget(self) -> tuple[bool, str]:
        """A d8 costs two dice. The two Whites are free."""
        if self.racing and (self.red or self.red_d8 or self.armour or self.green_rockets or self.red_rockets):
            return False, "Racing only: just Yellows and Greens"
        if self.range == CONTACT and self.red_rockets:
            return False, "A contact weapon takes no rockets"
        spent = (
            self.yellow
            + self.green
            + self.red
            + self.armour
            + 2 * (self.yellow_d8 + self.green_d8 + self.red_d8)
        )
        allowed = 4 if self.racing else 6
        over = f": {spent - allowed} over" if spent > allowed else ""
        return not over, f"{spent} of {allowed} dice{over}"


def best_range(modifier: int) -> str:
    if modifier == CONTACT:
        return "Contact"
    return f"{abs(modifier)} {'ahead' if modifier < 0 else 'behind'}" if modifier else "Alongside"


_DATA = tomllib.loads(files(__package__).joinpath("rubber.toml").read_text(encoding="utf-8"))
HOUSE = House.model_validate(_DATA["house"])
BUILDS = {design["name"]: Build.model_validate(design["build"]) for design in _DATA["design"]}
DESIGNS = tuple(Design(design["name"], design["name"], design["summary"]) for design in _DATA["design"])
COURSES = tuple(map(NamedCourse.model_validate, _DATA["course"]))
OPTIONS = (
    GameOption("laps", "Laps", ("1", "2", "3", "5")),
    GameOption("top", "Top speed", ("To suit the ruler", "10 + Greens", "13 + Greens")),
    GameOption("warn", "Warn of crashes", ("No", "Yes")),
)
BUILDER = Builder(
    dials=(
        Dial("yellow", "Yellows", 0, 6),
        Dial("yellow_d8", "Yellow d8s", 0, 3),
        Dial("green", "Greens", 0, 6),
        Dial("green_d8", "Green d8s", 0, 3),
        Dial("red", "Reds", 0, 6),
        Dial("red_d8", "Red d8s", 0, 3),
        Dial("range", "Gun is best", -6, CONTACT, best_range),
        Dial("armour", "Armour", 0, 6, lambda dice: f"{2 * dice} dots"),
        Dial("green_rockets", "Green rockets", 0, 3),
        Dial("red_rockets", "Red rockets", 0, 3),
        Dial("length", "Length", 10, 20, lambda studs: f"{studs} studs"),
        Dial("width", "Width", 4, 10, lambda studs: f"{studs} studs"),
        Dial("tag_height_mm", "Tag height", 0, 120, lambda mm: f"{mm} mm" if mm else "As the kit", step=2),
        Dial("racing", "Racing only", 0, 1, lambda on: "Yes" if on else "No"),
    ),
    figures=lambda design: BUILDS[design].model_dump(),
    budget=lambda figures: Build.model_validate(figures).budget(),
)


def why(rule: str, margin: str = "") -> Why:
    title, text = _DATA["rules"][rule]
    return Why(title=title, rule=text, margin=margin)
