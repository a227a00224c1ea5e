"""The game's data file, and what a car can be built from."""

from companion.core.datafile import DataFile, HouseRules
from companion.core.game import GameOption
from companion.core.rulings import Record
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
    second_red: int = 0
    second_red_d8: int = 0
    second_range: int = 3
    armour: int = 0
    green_rockets: int = 0
    red_rockets: int = 0
    length: int = 10
    width: int = 4
    tag_height_mm: int = 0
    """Zero leaves it as the kit says."""
    racing: int = 0

    @property
    def guns(self) -> dict[str, int]:
        """Each weapon's range, by the name of its Reds. The first may have rockets alone."""
        second = {"second_red": self.second_range} if self.second_red or self.second_red_d8 else {}
        return {"red": self.range} | second


def best_range(modifier: int) -> str:
    if modifier == CONTACT:
        return "Contact"
    return f"{abs(modifier)} {'ahead' if modifier < 0 else 'behind'}" if modifier else "Alongside"


_FILE = DataFile("companion.games.rubber", "rubber.toml")
why = _FILE.why
RULES = _FILE.rules
HOUSE_RULES = HouseRules(House, _FILE)
HOUSE = HOUSE_RULES.standard
BUILDS = {design["name"]: Build.model_validate(design["build"]) for design in _FILE.data["design"]}
SUMMARIES = {design["name"]: design["summary"] for design in _FILE.data["design"]}
COURSES = tuple(map(NamedCourse.model_validate, _FILE.data["course"]))
RACES = {"No": 1} | {f"{count} races": count for count in range(2, len(COURSES) + 1)}
OPTIONS = (
    GameOption("championship", "Championship", tuple(RACES)),
    GameOption("laps", "Laps", ("1", "2", "3", "5")),
    GameOption("top", "Top speed", ("To suit the ruler", "10 + Greens", "13 + Greens")),
    GameOption("warn", "Warn of crashes", ("No", "Yes")),
    GameOption("suggest", "Suggest a line", ("No", "Yes")),
)
