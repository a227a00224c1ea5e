"""Choosing a part to buy."""

from companion.core.designs import Dial, Figure, Figures
from companion.games.blogbots.building import blurb
from companion.games.blogbots.data import MODS, SPECS, Kind, money, names_of
from companion.games.blogbots.machine import Machine, Part
from companion.games.blogbots.workshop import resale, with_part
from companion.play.blogbots.workshop_visit import WorkshopVisit, about
from companion.play.menu_item import MenuItem

SHELVES: dict[str, Kind] = {"Systems": "system", "Engines": "engine", "Chassis": "chassis"}


class Shop:
    def __init__(self, visit: WorkshopVisit) -> None:
        self.visit, self._house = visit, visit.open_league.league.house
        self.go_to(next(iter(SHELVES)))

    def go_to(self, shelf: str) -> None:
        self.shelf = shelf
        self.pick(self.stock[0][0])

    @property
    def stock(self) -> list[tuple[str, str]]:
        """Names, and a few words on each."""
        names = names_of(SHELVES[self.shelf], retired=self._house.retired == "on")
        return [(name, f"{money(SPECS[name].cost)}. {blurb(SPECS[name])}") for name in names]

    def pick(self, name: str) -> None:
        self.part = Part(name=name)

    @property
    def dials(self) -> list[Dial]:
        notes: dict[Figure, str] = {
            name: mod.blurb for name, mod in MODS.items() if mod.suits(self.part.spec)
        }
        mods = [Dial("mod", "Mod", tuple(notes), lambda mod: mod or "No mod", notes)]
        return [Dial("condition", "Condition", (1, *range(5, 101, 5))), *mods * (self._house.mods == "on")]

    @property
    def figures(self) -> Figures:
        return {"condition": self.part.condition, "mod": self.part.mod}

    def set(self, key: str, value: Figure) -> None:
        self.part = self.part.model_copy(update={key: value})

    @property
    def about(self) -> str:
        draw = self.part.draw(self._house)
        return about(self.part) + f" It draws {draw}." * bool(draw)

    @property
    def after(self) -> Machine:
        return with_part(self.visit.me.machine, self.part)[0]

    @property
    def warning(self) -> str:
        if not (fault := self.after.fault):
            return self.visit.warning(self.after)
        return f"It would {'go in the bin' if self.part.spec.kind == 'system' else 'not fit'}: {fault}."

    @property
    def choices(self) -> list[MenuItem]:
        part, choice = self.part, self.visit.choice
        old = with_part(self.visit.me.machine, part)[1]
        if old is None:
            return [choice("Buy", lambda shop: shop.buy(part), money(part.worth))]
        net = part.worth - resale(old)
        return [
            choice("Buy, sell old", lambda shop: shop.buy(part), money(abs(net)) + " back" * (net < 0)),
            choice("Buy, bin old", lambda shop: shop.buy(part, sell_old=False), money(part.worth)),
        ]
