"""Choosing a part to buy."""

from functools import partial

from companion.core.designs import Dial, Figure, Figures
from companion.games.blogbots.building import blurb
from companion.games.blogbots.data import MODS, SPECS, Kind, money, names_of
from companion.games.blogbots.machine import Machine, Part
from companion.games.blogbots.workshop import Workshop, resale, with_part
from companion.play.blogbots.workshop_visit import WorkshopVisit, about
from companion.play.menu_item import MenuItem

SHELVES: dict[str, Kind] = {"Systems": "system", "Engines": "engine", "Chassis": "chassis"}


class Shop:
    """The parts on sale, and the one that is picked, with its condition and mod."""

    def __init__(self, visit: WorkshopVisit) -> None:
        self.visit = visit
        self._house = visit.open_league.league.house
        self.go_to(next(iter(SHELVES)))

    def go_to(self, shelf: str) -> None:
        self.shelf = shelf
        self.pick(self.stock[0][0])

    @property
    def stock(self) -> list[tuple[str, str]]:
        """The name of each part on this shelf, with its price and a few words."""
        names = names_of(SHELVES[self.shelf], retired=self._house.retired == "on")
        return [(name, f"{money(SPECS[name].cost)}. {blurb(SPECS[name])}") for name in names]

    def pick(self, name: str) -> None:
        self.part = Part(name=name)

    @property
    def dials(self) -> list[Dial]:
        puzzle = self.visit.puzzle
        all_new = puzzle and not puzzle.puzzle.worn_parts
        dials = [] if all_new else [Dial("condition", "Condition", (1, *range(5, 101, 5)))]
        if self._house.mods != "on":
            return dials
        suited = (name for name, mod in MODS.items() if mod.suits(self.part.spec))
        notes: dict[Figure, str] = {name: MODS[name].blurb for name in suited}
        return [*dials, Dial("mod", "Mod", tuple(notes), lambda mod: mod or "No mod", notes)]

    @property
    def figures(self) -> Figures:
        return {"condition": self.part.condition, "mod": self.part.mod}

    def set(self, key: str, value: Figure) -> None:
        self.part = self.part.model_copy(update={key: value})

    @property
    def about(self) -> str:
        draw = self.part.draw(self._house)
        return about(self.part) + (f" It draws {draw}." if draw else "")

    @property
    def after(self) -> Machine:
        """The bot as it would be with the part fitted."""
        return with_part(self.visit.me.machine, self.part)[0]

    @property
    def warning(self) -> str:
        fault = self.after.fault
        if not fault:
            return self.visit.warning(self.after)
        return f"It would {'go in the bin' if self.part.spec.kind == 'system' else 'not fit'}: {fault}."

    @property
    def choices(self) -> list[MenuItem]:
        part = self.part
        buy = partial(Workshop.buy, part=part)
        _, old = with_part(self.visit.me.machine, part)
        if old is None:
            return [self.visit.choice("Buy", buy, money(part.worth))]
        net = part.worth - resale(old, self.visit.open_league.league)
        return [
            self.visit.choice("Buy, sell old", buy, f"{money(-net)} back" if net < 0 else money(net)),
            self.visit.choice("Buy, bin old", partial(buy, sell_old=False), money(part.worth)),
        ]
