"""One Operator's visit to the workshop."""

import math
import re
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
from companion.play.blogbots.first_bout import FirstBout
from companion.play.blogbots.open_league import Change, OpenLeague
from companion.play.blogbots.open_puzzle import OpenPuzzle
from companion.play.menu_item import MenuItem
from companion.play.userdata.roster import Roster

Job = Callable[[Workshop], None]
FIRST_SYSTEM = 2
"""The place of the first system among a bot's parts, after its engine and chassis."""


@dataclass(frozen=True)
class Row:
    """One part, as the workshop lists it."""

    label: str
    detail: str
    condition: int
    about: str


@dataclass(frozen=True)
class Meter:
    """How much of the bot's power or hardpoints is used."""

    label: str
    used: int
    most: int


@dataclass(frozen=True)
class _Step:
    """One change that a visit made."""

    before: Operator
    after: Operator
    week: int


def about(part: Part) -> str:
    spec = part.spec
    if spec.kind == "system":
        return spec.effect + (f" It lists {', '.join(part.names)}." if part.names else "")
    if spec.kind == "engine":
        return f"Gives {spec.power} power at full condition, and less as it wears."
    return f"Holds {counted(spec.hardpoints, 'system')}."


class WorkshopVisit:
    """What an Operator sees and may do in the workshop. Each change of the visit can be undone."""

    def __init__(self, open_league: OpenLeague, name: str) -> None:
        self.open_league = open_league
        self._serial = open_league.league.operator(name).serial
        self._steps: list[_Step] = []
        self.puzzle = open_league if isinstance(open_league, OpenPuzzle) else None
        self.lesson = open_league if isinstance(open_league, FirstBout) else None

    @property
    def me(self) -> Operator:
        me = self.open_league.league.numbered(self._serial)
        if me is None:
            raise Refused("That Operator has left the league.")
        return me

    def change(self, change: Change) -> None:
        earlier = self._steps if self.can_undo else []
        was = self.me
        self.open_league.change(change)
        self._steps = [*earlier, _Step(was, self.me, self.open_league.league.week)]

    def do(self, job: Job) -> None:
        self.change(lambda league: job(Workshop(league, self.me.name)))

    def choice(self, label: str, job: Job, detail: str = "", offered_to: Operator | None = None) -> MenuItem:
        """A job for the bot as it is, or as it was. The Operator's other screen may change it first."""
        was = offered_to or self.me

        def do_unless_changed() -> None:
            if (self.me.machine, self.me.spares) != (was.machine, was.spares):
                raise Refused("The bot has been changed on another screen. Please choose again.")
            self.do(job)

        return MenuItem(label, do_unless_changed, detail)

    @property
    def can_undo(self) -> bool:
        """Whether this visit has made a change, and nothing else has touched the Operator since."""
        last = self._steps[-1] if self._steps else None
        return last is not None and (last.after, last.week) == (self.me, self.open_league.league.week)

    @property
    def _earlier(self) -> Operator:
        if not self.can_undo:
            raise Refused("There is nothing to undo.")
        return self._steps[-1].before

    @property
    def last_change(self) -> str:
        return changes(self._earlier, self.me)

    def undo(self) -> None:
        """Puts back this Operator alone, since the others may have been shopping meanwhile."""
        earlier, now = self._earlier, self.me

        def put_back(league: League) -> None:
            place = league.operators.index(now)
            if earlier.name != now.name:
                league.rename(now.name, earlier.name)
            league.operators[place] = earlier

        self.open_league.change(put_back)
        self._steps.pop()

    def set_pin(self, typed: str) -> None:
        """With nothing typed, there is no PIN."""
        pin = typed.strip()
        if pin and not re.fullmatch(r"[0-9]{4,7}", pin):
            raise Refused("A PIN is 4 to 7 digits.")
        self.open_league.change(lambda league: setattr(league.operator(self.me.name), "pin", pin))

    def require_pin(self, typed: str) -> None:
        if typed != self.me.pin:
            raise Refused("That is not the PIN.")

    def forget_pin(self) -> None:
        """For a lost PIN. Whatever it guarded goes with it, so that this is no way round it."""

        def forget(league: League) -> None:
            me = league.operator(self.me.name)
            Workshop(league, me.name).write_script("")
            me.designs = []
            me.pin = ""

        self.open_league.change(forget)

    @property
    def purse(self) -> str:
        return money(self.me.money)

    def _row(self, part: Part) -> Row:
        draw = part.draw(self.open_league.league.house)
        notes = (
            part.spec.blurb or part.spec.kind.capitalize(),
            f"draws {draw}" if draw else "",
            "snapped on" if part.snapped else "",
            "" if part.condition else "dead",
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
        lacks_script = machine is None and not self.me.script
        machine = machine or self.me.machine
        load = machine.load(self.open_league.league.house)
        if machine.trashed:
            return "Trashed: it cannot fight until its engine and chassis are above 0."
        if load > machine.power:
            return f"Defunct: its load is {load - machine.power} over its power, so it would skip its script."
        return "It has no script yet, so it would only wait." if lacks_script else ""

    @property
    def margin(self) -> str:
        machine = self.me.machine
        least = math.ceil(100 * machine.load(self.open_league.league.house) / machine.engine.spec.power)
        worth = machine.worth if self.puzzle else machine.value
        return f"Worth {money(worth)}. It goes Defunct if its engine falls below {least}."

    def _sale(self, part: Part) -> str:
        room = MOST_MONEY - self.me.money
        price = resale(part, self.open_league.league)
        return f"For {money(room)}, at the cap" if room < price else f"For {money(price)}"

    def _repairs(self, part: Part, place: int, spare: bool) -> list[MenuItem]:
        if self.puzzle:
            return []
        best = best_repair(part, self.me.money)
        targets = sorted({best, min(part.condition + 10, best)} - {part.condition}, reverse=True)
        repair = partial(Workshop.repair, place=place, spare=spare)
        return [
            self.choice(f"Repair to {to}", partial(repair, to=to), money(repair_cost(part, to)))
            for to in targets
        ]

    def fitted_choices(self, place: int) -> list[MenuItem]:
        parts = self.me.machine.parts
        choices = self._repairs(parts[place], place, spare=False)
        if place < FIRST_SYSTEM:
            return choices
        remove = partial(Workshop.remove, place=place)
        choices.append(self.choice("Sell", partial(remove, sell=True), self._sale(parts[place])))
        choices.append(self.choice("Put in the bin", partial(remove, sell=False), "Keep it as a spare"))
        for label, to in (("Move forward", place - 1), ("Move back", place + 1)):
            if FIRST_SYSTEM <= to < len(parts):
                job = partial(Workshop.reorder, place=place, to=to)
                choices.append(self.choice(label, job, "The front one takes scratches"))
        return choices

    def spare_choices(self, spare: int) -> list[MenuItem]:
        part = self.me.spares[spare]
        machine = self.me.machine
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
                for place, old in enumerate(machine.systems, FIRST_SYSTEM)
            ]
        if self.me.readiness == "Staging" and machine.has(SOCKET) and part.spec.kind == "system":
            choices.append(self.choice("Snap it on", lambda shop: shop.snap_on(spare), "Uses up the Socket"))
        sell = self.choice("Sell", lambda shop: shop.sell_spare(spare), self._sale(part))
        return [*choices, *self._repairs(part, spare, spare=True)[:1], sell]

    @property
    def repair_all(self) -> MenuItem | None:
        bill = sum(repair_cost(part, 100) for part in self.me.machine.parts)
        price = money(min(bill, self.me.money))
        return self.choice("Repair all", Workshop.repair_all, price) if bill and not self.puzzle else None

    @property
    def tune_up(self) -> MenuItem | None:
        if self.puzzle or self.me.tuned or all(part.condition >= 100 for part in self.me.machine.parts):
            return None
        return self.choice("Tune up", Workshop.tune_up, "Free: +5 each")

    @property
    def public_designs(self) -> list[Entrant]:
        roster = Roster(self.open_league.store, self.open_league.game)
        return [entrant_of(design.name, design.figures) for design in roster.designs]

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
        deal = Workshop.deal_with_sponsor
        if self.me.sponsored:
            return [self.choice("Leave the sponsor", deal, f"Costs {money(SPONSOR_RELEASE)}")]
        if self.open_league.league.house.sponsor != "on":
            return []
        gain = min(SPONSOR_PAYS, MOST_MONEY - self.me.money)
        return [self.choice("Take a sponsor", deal, f"{money(gain)} now")]
