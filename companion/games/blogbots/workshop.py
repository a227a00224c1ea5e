"""What an Operator may do between bouts. Fitted parts are numbered: engine, chassis, then the systems."""

from collections.abc import Sequence
from contextlib import suppress

from companion.core.names import tidy_name
from companion.core.rulings import Refused
from companion.core.words import counted
from companion.games.blogbots.arena import Entrant
from companion.games.blogbots.data import money
from companion.games.blogbots.league import MOST_MONEY, League, Readiness
from companion.games.blogbots.machine import Machine, Part
from companion.games.blogbots.script import read_script

TUNE_UP, SPONSOR_PAYS, SPONSOR_RELEASE, MOST_DESIGNS = 5, 6_000, 10_000, 9
SOCKET = "Snap-On Socket"
NOT_SET: tuple[Readiness, ...] = ("Workshop", "Ready", "Staging")
BARRED = {
    "Ready": "Go back to the Workshop first.",
    "Staging": "The bout is announced, so only spares and the script can be changed.",
    "Set": "It is locked in until the bout is over, or is called off under No bout.",
}


def resale(part: Part, league: League) -> int:
    """A puzzle's shop gives everything back, so that trying a part costs nothing."""
    return part.worth // 2 if part.spec.kind == "system" and not league.puzzle else part.worth


def repair_cost(part: Part, to: int) -> int:
    return (part.at(to).worth - part.worth) * 5 // 4


def best_repair(part: Part, purse: int) -> int:
    """The highest condition that the money will buy."""
    return max(to for to in range(part.condition, 101) if repair_cost(part, to) <= purse)


def with_part(machine: Machine, part: Part, replacing: int | None = None) -> tuple[Machine, Part | None]:
    """The machine with it fitted, legal or not, and whatever came off."""
    parts = machine.parts
    place = {"engine": 0, "chassis": 1}.get(part.spec.kind, len(parts) if replacing is None else replacing)
    old = parts[place : place + 1]
    parts[place : place + 1] = [part]
    return Machine.of(parts), old[0] if old else None


class Workshop:
    """Each action changes the league, or raises Refused. One that is refused part-way may leave changes."""

    def __init__(self, league: League, name: str) -> None:
        self._league, self._me = league, league.operator(name)

    def _during(self, *allowed: Readiness) -> None:
        if self._me.readiness not in allowed:
            raise Refused(BARRED.get(self._me.readiness, "That waits until a bout is announced."))

    def _pay(self, amount: int) -> None:
        if amount > self._me.money:
            raise Refused(f"That costs {money(amount)}, and {self._me.name} has {money(self._me.money)}.")
        self._me.earn(-amount)

    def _rebuild(self, machine: Machine) -> None:
        if machine.fault:
            raise Refused(machine.fault)
        self._me.machine = machine

    def _bin(self, part: Part | None) -> None:
        self._me.spares += [part.model_copy(update={"snapped": False})] if part else []

    def _require_stock(self, part: Part) -> None:
        puzzle = self._league.puzzle
        if not part.is_sold(self._league.house):
            raise Refused(f"This league's rules do not allow the {part.label}.")
        if puzzle and part.condition < 100 and not puzzle.limits.worn_parts:
            raise Refused("This puzzle takes only new parts.")

    def _install(self, script: Sequence[str]) -> None:
        puzzle = self._league.puzzle
        if puzzle and len(script) > puzzle.limits.lines:
            most = counted(puzzle.limits.lines, "line")
            raise Refused(f"That script has {len(script)} lines, and this puzzle allows {most}.")
        self._me.script = tuple(script)

    def buy(self, part: Part, sell_old: bool = True) -> None:
        """A system that cannot be fitted goes in the bin."""
        self._during("Workshop")
        self._require_stock(part)
        machine, old = with_part(self._me.machine, part)
        self._pay(part.worth - (resale(old, self._league) if old and sell_old else 0))
        if old is None and machine.fault:
            self._bin(part)
        else:
            self._rebuild(machine)
            self._bin(None if sell_old else old)

    def fit(self, spare: int, replacing: int | None = None, sell_old: bool = False) -> None:
        part = self._me.spares.pop(spare)
        self._during("Workshop", "Staging" if part.spec.kind == "system" else "Workshop")
        machine, old = with_part(self._me.machine, part, replacing)
        self._rebuild(machine)
        if old and sell_old:
            self._me.earn(resale(old, self._league))
        else:
            self._bin(old)

    def remove(self, place: int, sell: bool) -> None:
        self._during(*NOT_SET)
        parts = self._me.machine.parts
        if place < 2:
            raise Refused("An engine or a chassis can only be replaced.")
        part = parts.pop(place)
        self._me.machine = Machine.of(parts)
        if sell:
            self._me.earn(resale(part, self._league))
        else:
            self._bin(part)

    def sell_spare(self, spare: int) -> None:
        self._during("Workshop")
        self._me.earn(resale(self._me.spares.pop(spare), self._league))

    def reorder(self, place: int, to: int) -> None:
        self._during("Workshop")
        parts = self._me.machine.parts
        parts.insert(to, parts.pop(place))
        self._rebuild(Machine.of(parts))

    def tune_up(self) -> None:
        self._during("Workshop")
        if self._me.tuned:
            raise Refused("There is one tune-up between bouts.")
        self._me.machine = Machine.of([part.at(part.condition + TUNE_UP) for part in self._me.machine.parts])
        self._me.tuned = True

    def set_condition(self, place: int, to: int, spare: bool = False) -> None:
        """The players' own correction, which is free."""
        if not 0 <= to <= 100:
            raise Refused("A condition is from 0 to 100.")
        if self._league.fixture and self._league.fixture.game_id and self._me.readiness == "Set":
            raise Refused("The bout has begun, so change the sheet there.")
        parts = self._me.spares if spare else self._me.machine.parts
        parts[place] = parts[place].at(to)
        if not spare:
            self._me.machine = Machine.of(parts)

    def set_money(self, to: int) -> None:
        if not 0 <= to <= MOST_MONEY:
            raise Refused(f"An Operator can hold from nothing to {money(MOST_MONEY)}.")
        self._me.money = to

    def repair(self, place: int, to: int, spare: bool = False) -> None:
        self._during("Workshop")
        part = (self._me.spares if spare else self._me.machine.parts)[place]
        self._pay(repair_cost(part, max(to, part.condition)))
        self.set_condition(place, max(to, part.condition), spare)

    def repair_all(self) -> None:
        """As far as the money goes: the engine, the chassis, then the systems from the front."""
        for place, part in enumerate(self._me.machine.parts):
            self.repair(place, best_repair(part, self._me.money))

    def snap_on(self, spare: int) -> None:
        self._during("Staging")
        machine, part = self._me.machine, self._me.spares.pop(spare)
        if not machine.has(SOCKET) or part.spec.kind != "system":
            raise Refused(f"That takes a live {SOCKET} and a spare system.")
        place = [each.name for each in machine.parts].index(SOCKET)
        self._rebuild(with_part(machine, part.model_copy(update={"snapped": True}), place)[0])

    def build(self, design: Entrant) -> None:
        """Keeps the parts that match, sells the old engine and chassis, and bins the other systems."""
        self._during("Workshop")
        owned, parts, bill = [*self._me.machine.parts, *self._me.spares], [], 0
        for wanted in design.machine.parts:
            alike = (part for part in owned if (part.name, part.mod) == (wanted.name, wanted.mod))
            if match := next(alike, None):
                owned.remove(match)
            else:
                # The shop sells no names on a banner, and no place that a Socket paid for.
                match = Part(name=wanted.name, condition=wanted.condition, mod=wanted.mod)
                self._require_stock(match)
                bill += match.worth
            parts.append(match)
        for old in (part for part in self._me.machine.parts[:2] if part not in parts):
            owned.remove(old)
            bill -= resale(old, self._league)
        self._pay(bill)
        self._rebuild(Machine.of(parts))
        self._install(design.script)
        self._me.spares = []
        for part in owned:
            self._bin(part)

    def write_script(self, text: str) -> None:
        self._during(*NOT_SET)
        self._install(read_script(text))

    def name_bot(self, typed: str) -> None:
        self._during(*NOT_SET)
        self._me.bot = tidy_name(typed)

    def keep_design(self, typed: str) -> None:
        """One of the same name is replaced."""
        me, name = self._me, tidy_name(typed)
        others = [design for design in me.designs if design.name != name]
        if len(others) >= MOST_DESIGNS:
            raise Refused(f"An Operator keeps {MOST_DESIGNS} designs; use the name of one to replace it.")
        me.designs = [Entrant(name=name, machine=me.machine, script=me.script), *others]

    def deal_with_sponsor(self) -> None:
        """Signs the deal, or buys a way out of it."""
        self._during("Workshop")
        if self._league.house.sponsor == "off" and not self._me.sponsored:
            raise Refused("This league has no sponsor.")
        self._pay(SPONSOR_RELEASE if self._me.sponsored else -SPONSOR_PAYS)
        self._me.sponsored = not self._me.sponsored

    def get_ready(self) -> None:
        self._during("Workshop")
        if self._me.machine.trashed:
            raise Refused(f"{self._me.bot} is Trashed. Repair or replace its engine and chassis first.")
        self._me.readiness = "Ready"

    def stand_down(self) -> None:
        self._during("Ready")
        self._me.readiness = "Workshop"

    def mend_by_itself(self) -> None:
        """A computer Operator's whole time in the Workshop."""
        with suppress(Refused):
            self.tune_up()
        with suppress(Refused):
            chassis = self._me.machine.chassis
            self.repair(1, best_repair(chassis, self._me.money // 2))
            self.repair_all()
            self.get_ready()
