"""One Operator's visit to the workshop."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from companion.core.rulings import Refused
from companion.core.words import counted
from companion.games.blogbots.arena import Entrant
from companion.games.blogbots.building import entrant_of
from companion.games.blogbots.changes import changes
from companion.games.blogbots.data import money
from companion.games.blogbots.league import MOST_MONEY, League, Operator
from companion.games.blogbots.machine import Machine, Part
from companion.games.blogbots.workshop import (
    SOCKET,
    SPONSOR_PAYS,
    SPONSOR_RELEASE,
    Workshop,
    best_repair,
    repair_cost,
    resale,
)
from companion.play.blogbots.open_league import Change, OpenLeague
from companion.play.menu_item import MenuItem
from companion.play.userdata.roster import Roster

Job = Callable[[Workshop], None]


@dataclass(frozen=True)
class Row:
    label: str
    detail: str
    condition: int
    about: str


@dataclass(frozen=True)
class Meter:
    label: str
    used: int
    most: int


def about(part: Part) -> str:
    spec = part.spec
    if spec.kind == "system":
        return spec.effect + (f" It lists {', '.join(part.names)}." if part.names else "")
    if spec.kind == "engine":
        return f"Gives {spec.power} power at full condition, and less as it wears."
    return f"Holds {counted(spec.hardpoints, 'system')}."


class WorkshopVisit:
    def __init__(self, open_league: OpenLeague, name: str) -> None:
        self.open_league, self._place = (
            open_league,
            open_league.league.operators.index(open_league.league.operator(name)),
        )
        self._before: list[tuple[League, int]] = []

    @property
    def me(self) -> Operator:
        return self.open_league.league.operators[self._place]

    def change(self, change: Change) -> None:
        was, earlier = self.open_league.league, self._before if self.can_undo else []
        self.open_league.change(change)
        self._before = [*earlier, (was, self.open_league.revision)]

    def do(self, job: Job) -> None:
        self.change(lambda league: job(Workshop(league, self.me.name)))

    def choice(self, label: str, job: Job, detail: str = "") -> MenuItem:
        return MenuItem(label, partial(self.do, job), detail)

    @property
    def can_undo(self) -> bool:
        """Only this visit's changes, and only while nothing else has touched the league."""
        return bool(self._before) and self._before[-1][1] == self.open_league.revision

    @property
    def _earlier(self) -> League:
        if not self.can_undo:
            raise Refused("There is nothing to undo.")
        return self._before[-1][0]

    @property
    def last_change(self) -> str:
        return changes(self._earlier.operators[self._place], self.me)

    def undo(self) -> None:
        self.open_league.replace(self._earlier)
        self._before.pop()
        self._before[-1:] = [(league, self.open_league.revision) for league, _ in self._before[-1:]]

    @property
    def purse(self) -> str:
        return money(self.me.money)

    def _row(self, part: Part) -> Row:
        spec, draw = part.spec, part.draw(self.open_league.league.house)
        notes = (
            spec.blurb or spec.kind.capitalize(),
            f"draws {draw}" * bool(draw),
            "snapped on" * part.snapped,
            "dead" * (not part.condition),
        )
        return Row(part.label, ", ".join(filter(None, notes)), part.condition, about(part))

    @property
    def fitted(self) -> list[Row]:
        return [*map(self._row, self.me.machine.parts)]

    @property
    def spares(self) -> list[Row]:
        return [*map(self._row, self.me.spares)]

    def meters(self, machine: Machine | None = None) -> list[Meter]:
        machine = machine or self.me.machine
        return [
            Meter("Load", machine.load(self.open_league.league.house), machine.power),
            Meter("Hardpoints", machine.hardpoints_taken, machine.hardpoints),
        ]

    def warning(self, machine: Machine | None = None) -> str:
        bare, machine = machine is None and not self.me.script, machine or self.me.machine
        load = machine.load(self.open_league.league.house)
        if machine.trashed:
            return "Trashed: it cannot fight until its engine and chassis are above 0."
        if load > machine.power:
            return f"Defunct: its load is {load - machine.power} over its power, so it would skip its script."
        return "It has no script yet, so it would only wait." if bare else ""

    @property
    def margin(self) -> str:
        machine = self.me.machine
        least = -(-100 * machine.load(self.open_league.league.house) // machine.engine.spec.power)
        return f"Worth {money(machine.value)}. It goes Defunct if its engine falls below {least}."

    def _sale(self, part: Part) -> str:
        room = MOST_MONEY - self.me.money
        return f"For {money(min(resale(part), room))}" + ", at the cap" * (room < resale(part))

    def _repairs(self, part: Part, place: int, spare: bool) -> list[MenuItem]:
        best = best_repair(part, self.me.money)
        return [
            self.choice(
                f"Repair to {to}",
                partial(Workshop.repair, place=place, to=to, spare=spare),
                money(repair_cost(part, to)),
            )
            for to in sorted({best, min(part.condition + 10, best)} - {part.condition}, reverse=True)
        ]

    def fitted_choices(self, place: int) -> list[MenuItem]:
        parts = self.me.machine.parts
        choices = self._repairs(parts[place], place, spare=False)
        if place >= 2:
            choices += [
                self.choice("Sell", lambda shop: shop.remove(place, sell=True), self._sale(parts[place])),
                self.choice(
                    "Put in the bin", lambda shop: shop.remove(place, sell=False), "Keep it as a spare"
                ),
            ]
        for label, to in (("Move forward", place - 1), ("Move back", place + 1)):
            if place >= 2 and 2 <= to < len(parts):
                job = partial(Workshop.reorder, place=place, to=to)
                choices.append(self.choice(label, job, "The front one takes scratches"))
        return choices

    def spare_choices(self, spare: int) -> list[MenuItem]:
        part, machine = self.me.spares[spare], self.me.machine
        fit = partial(Workshop.fit, spare=spare)
        choices = []
        if part.spec.kind != "system":
            old = machine.engine if part.spec.kind == "engine" else machine.chassis
            choices += [
                self.choice("Fit it", fit, "The old one goes in the bin"),
                self.choice("Fit it, sell the old", partial(fit, sell_old=True), self._sale(old)),
            ]
        elif machine.hardpoints_taken + part.hardpoints_taken <= machine.hardpoints:
            choices.append(self.choice("Fit it", fit, "On a free hardpoint"))
        else:
            choices += [
                self.choice("Swap it in", partial(fit, replacing=place), f"For the {old.name}")
                for place, old in enumerate(machine.systems, 2)
            ]
        if self.me.readiness == "Staging" and machine.has(SOCKET) and part.spec.kind == "system":
            choices.append(self.choice("Snap it on", lambda shop: shop.snap_on(spare), "Uses up the Socket"))
        sell = self.choice("Sell", lambda shop: shop.sell_spare(spare), self._sale(part))
        return [*choices, *self._repairs(part, spare, spare=True)[:1], sell]

    @property
    def repair_all(self) -> MenuItem | None:
        bill = sum(repair_cost(part, 100) for part in self.me.machine.parts)
        return (
            self.choice("Repair all", Workshop.repair_all, money(min(bill, self.me.money))) if bill else None
        )

    @property
    def tune_up(self) -> MenuItem | None:
        worn = any(part.condition < 100 for part in self.me.machine.parts)
        return (
            self.choice("Tune up", Workshop.tune_up, "Free: +5 each") if worn and not self.me.tuned else None
        )

    @property
    def public_designs(self) -> list[Entrant]:
        return [
            entrant_of(each.name, each.figures)
            for each in Roster(self.open_league.store, self.open_league.game).designs
        ]

    @property
    def builds(self) -> list[MenuItem]:
        return [
            self.choice(
                design.name,
                partial(Workshop.build, design=design),
                f"{money(design.machine.value)}, with its script",
            )
            for design in (*self.me.designs, *self.public_designs)
        ]

    @property
    def sponsor(self) -> list[MenuItem]:
        if self.me.sponsored:
            return [
                self.choice(
                    "Leave the sponsor", Workshop.deal_with_sponsor, f"Costs {money(SPONSOR_RELEASE)}"
                )
            ]
        gain = min(SPONSOR_PAYS, MOST_MONEY - self.me.money)
        deal = self.choice("Take a sponsor", Workshop.deal_with_sponsor, f"{money(gain)} now")
        return [deal] * (self.open_league.league.house.sponsor == "on")
