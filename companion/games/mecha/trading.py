"""A scientist's dealings in one hex: buying, selling, picking up, dropping, fitting and taking off."""

from enum import StrEnum, auto
from typing import NamedTuple

from companion.core.asks import Asking, Option, Step, choose
from companion.core.rulings import Ruling
from companion.core.words import counted
from companion.games.mecha import goods
from companion.games.mecha.building import EFFECTS
from companion.games.mecha.city import ON_FOOT, SHOP
from companion.games.mecha.data import BOILER_POWERS, COMPONENTS, PARTS, part_of, why
from companion.games.mecha.fitting import fitted, places_for, stripped
from companion.games.mecha.state import Bot, State, Task


class Verb(StrEnum):
    FIT = auto()
    PICK = auto()
    BUY = auto()
    SELL = auto()
    REMOVE = auto()
    DROP = auto()


SELDOM = {
    Verb.REMOVE: ("Take a part off", "To sell it, or to fit it elsewhere"),
    Verb.DROP: ("Drop a part", "Anybody may pick it up"),
}
"""These are nearly always possible, so they have menus of their own, and are never a reason to ask."""


class Deal(NamedTuple):
    verb: Verb
    part: str
    kind: str = ""
    """The component that the part is fitted as, or was."""

    @property
    def key(self) -> str:
        return "-".join(filter(None, self))


def deals(state: State, bot: Bot, points: int) -> list[Deal]:
    """Everything that the scientist could do here, with so many move points left."""
    scientist = bot.scientist
    cell = scientist.at
    carried = [part for part in PARTS if part in scientist.cargo]
    can_work = cell == bot.at and points >= state.house.fit_cost
    found = []
    if can_work:
        found += [Deal(Verb.FIT, part, kind) for part in carried for kind in places_for(bot.chassis, part)]
    if scientist.room:
        found += [Deal(Verb.PICK, part) for part in PARTS if part in goods.heap_at(state, cell).parts]
        wares = (part for part in PARTS if part in goods.stock(state, cell))
        found += [Deal(Verb.BUY, part) for part in wares if state.house.price(part) <= scientist.money]
    if state.board.terrain(cell) == SHOP:
        found += [Deal(Verb.SELL, part) for part in carried]
    if can_work and scientist.room:
        loose = (kind for kind in COMPONENTS if kind != "seat" or not scientist.seated)
        found += [Deal(Verb.REMOVE, part_of(kind), kind) for kind in loose if bot.chassis.left(kind)]
    if state.board.terrain(cell) in ON_FOOT:
        found += [Deal(Verb.DROP, part) for part in carried]
    return found


def worth_asking(state: State, bot: Bot, points: int) -> list[Deal]:
    return [deal for deal in deals(state, bot, points) if deal.verb not in SELDOM]


def menu_option(state: State, bot: Bot, points: int) -> Option[str] | None:
    """The way into the menu of deals, named for the first of them."""
    if not (found := deals(state, bot, points)):
        return None
    scientist = bot.scientist
    match found[0].verb:
        case Verb.FIT:
            words = "Fit a part", f"Carrying {counted(len(scientist.cargo), 'part')}"
        case Verb.PICK:
            words = "Pick up", f"{counted(len(goods.heap_at(state, scientist.at).parts), 'part')} here"
        case Verb.BUY | Verb.SELL:
            words = "Trade", f"With ${scientist.money}"
        case _:
            words = "Parts", "Take one off, or drop one"
    return Option("parts", "parts", *words)


def _use_of(bot: Bot, part: str) -> str:
    if not places_for(bot.chassis, part):
        return "Your bot has no place for it"
    cargo = bot.scientist.cargo
    spare = BOILER_POWERS * cargo.count("boiler") - bot.chassis.overload
    spare -= sum(PARTS[each].needs_power for each in cargo)
    return PARTS[part].does + (". Needs a boiler" if PARTS[part].needs_power and spare <= 0 else "")


def _option(state: State, bot: Bot, deal: Deal) -> Option[Deal | Verb | None]:
    part = PARTS[deal.part]
    house = state.house
    match deal.verb:
        case Verb.BUY:
            words = f"Buy {part.name}, ${house.price(deal.part)}", _use_of(bot, deal.part)
        case Verb.SELL:
            words = f"Sell {part.name}, ${house.resale(deal.part)}", f"It costs ${house.price(deal.part)} new"
        case Verb.PICK:
            words = f"Pick up {part.name}", _use_of(bot, deal.part)
        case Verb.DROP:
            words = f"Drop {part.name}", f"Sells for ${house.resale(deal.part)}"
        case Verb.FIT:
            after = fitted(bot.chassis, deal.kind)
            effect = EFFECTS[deal.kind](after.left(deal.kind))
            is_unpowered = after.overload > 0 and part.needs_power
            words = f"Fit {COMPONENTS[deal.kind]}", "No power: one must shut down" if is_unpowered else effect
        case Verb.REMOVE:
            words = f"Take off {COMPONENTS[deal.kind]}", f"Leaves {bot.chassis.left(deal.kind) - 1}"
    return Option(deal.key, deal, *words)


def _ask(state: State, bot: Bot, points: int) -> Asking[Deal | None]:
    scientist = bot.scientist
    found = deals(state, bot, points)
    options: list[Option[Deal | Verb | None]] = [Option("done", None, "Done")]
    options += [_option(state, bot, deal) for deal in found if deal.verb not in SELDOM]
    verbs = {deal.verb for deal in found}
    options += [Option(verb, verb, *words) for verb, words in SELDOM.items() if verb in verbs]
    in_shop = state.board.terrain(scientist.at) == SHOP
    # The title holds the figures, since a line of detail would leave room for fewer choices on a page.
    title = f"Shop: ${scientist.money} to spend" if in_shop else f"Parts: {counted(points, 'point')} left"
    title += f", room for {scientist.room}"
    margin = f"Carrying {goods.listed(scientist.cargo) or 'nothing'}."
    margin += f" In stock: {goods.listed(goods.stock(state, scientist.at)) or 'nothing'}." if in_shop else ""
    reason = why("shops" if in_shop else "fitting", margin)
    key = f"{'shop' if in_shop else 'parts'} {state.round} {bot.seat}"
    while isinstance(picked := (yield from choose(bot.seat, key, title, options, reason)), Verb):
        inner: list[Option[Deal | Verb | None]] = [Option("back", None, "Back", goes_back=True)]
        inner += [_option(state, bot, deal) for deal in found if deal.verb is picked]
        deal = yield from choose(
            bot.seat, f"{key} {picked}", SELDOM[picked][0], inner, why("fitting", margin)
        )
        if isinstance(deal, Deal):
            return deal
    return picked


def _make(state: State, bot: Bot, deal: Deal) -> Ruling:
    scientist = bot.scientist
    cell = scientist.at
    name = PARTS[deal.part].name
    gains = deal.verb in (Verb.BUY, Verb.PICK, Verb.REMOVE)
    scientist.cargo = [*scientist.cargo, deal.part] if gains else goods.without(scientist.cargo, deal.part)
    match deal.verb:
        case Verb.BUY:
            state.stocks[cell.name] = goods.without(goods.stock(state, cell), deal.part)
            scientist.money -= state.house.price(deal.part)
            rule, deed = "shops", f"buys 1 {name} for ${state.house.price(deal.part)}"
        case Verb.SELL:
            state.stocks[cell.name] = [*goods.stock(state, cell), deal.part]
            scientist.money += state.house.resale(deal.part)
            rule, deed = "shops", f"sells 1 {name} for ${state.house.resale(deal.part)}"
        case Verb.PICK:
            heap = goods.heap_at(state, cell)
            goods.set_heap(state, cell, goods.without(heap.parts, deal.part), heap.money)
            rule, deed = "salvage", f"picks up 1 {name}"
        case Verb.DROP:
            goods.drop(state, cell, [deal.part])
            rule, deed = "salvage", f"drops 1 {name} at {cell.name}"
        case Verb.FIT:
            bot.chassis = fitted(bot.chassis, deal.kind)
            state.harmed_round = state.round  # A bot that has just been improved may break a stand-off.
            rule, deed = "fitting", f"fits 1 {COMPONENTS[deal.kind]}"
        case Verb.REMOVE:
            bot.chassis = stripped(bot.chassis, deal.kind)
            rule, deed = "fitting", f"takes off 1 {COMPONENTS[deal.kind]}"
    margin = f"They have ${scientist.money}, and carry {goods.listed(scientist.cargo) or 'nothing'}."
    return Ruling(text=f"{bot.name}'s scientist {deed}.", why=why(rule, margin))


def trade(state: State, bot: Bot, task: Task) -> Step:
    """One deal. The menu stays open for as long as there is more to do."""
    points = max(bot.scientist.speed - task.points, 0)
    deal = (yield from _ask(state, bot, points)) if deals(state, bot, points) else None
    if deal:
        yield _make(state, bot, deal)
    spent = state.house.fit_cost if deal and deal.kind else 0
    stays_open = deal and worth_asking(state, bot, points - spent)
    onward = {"kind": "trade" if stays_open else "scientist", "points": task.points + spent, "browsed": True}
    state.next(task.model_copy(update=onward))
