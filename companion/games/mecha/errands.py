"""When a computer's scientist goes to a shop, a bank or a heap, and what they do there."""

from companion.core.hexes.cells import Hex
from companion.games.mecha import goods
from companion.games.mecha.appraisal import Basket, basket, best_damage, best_place
from companion.games.mecha.data import PARTS
from companion.games.mecha.objectives import foe_of, money_short, must_ride, threat_to, zone_of
from companion.games.mecha.state import Bot, State
from companion.games.mecha.trading import Deal, Verb

WORTH_A_TRIP = 1.4
WORTH_A_DETOUR = 3
"""By how much a bot's worth must be multiplied to go for it: in a fight, and with a goal to reach."""
BANK_GROWTH = 3


def _basket_at(state: State, bot: Bot, cell: Hex, money: int) -> Basket:
    scientist = bot.scientist
    free = goods.heap_at(state, cell).parts
    prices = {part: 0 if part in free else state.house.price(part) for part in PARTS}
    stock = [*free, *goods.stock(state, cell)]
    return basket(bot.chassis, scientist.cargo, prices, stock, money, scientist.room, threat_to(state, bot))


def is_harmless(state: State, bot: Bot) -> bool:
    return best_damage(bot.chassis) <= foe_of(state, bot).chassis.left("protection")


def has_parts_to_fit(state: State, bot: Bot) -> bool:
    return any(best_place(bot.chassis, part, threat_to(state, bot)) for part in bot.scientist.cargo)


def errand(state: State, bot: Bot, hexes: int, plans_ahead: bool) -> Hex | None:
    """Where the scientist should go: within so many hexes, unless the game cannot be won without it."""
    scientist = bot.scientist
    here = scientist.at
    if not scientist.speed or has_parts_to_fit(state, bot):
        return None
    is_racing = bool(zone_of(state, bot))
    is_stuck = (
        must_ride(state, bot) and not bot.chassis.left("seat") if is_racing else is_harmless(state, bot)
    )
    foe = foe_of(state, bot)

    def is_handy(cell: Hex) -> bool:
        distance = here.distance(cell)
        is_clear = foe.at.distance(cell) >= distance + 2 or distance <= 1
        return is_stuck or (distance <= hexes and is_clear)

    stores = sorted(filter(is_handy, (*goods.shops(state), *(h.at for h in state.heaps))), key=here.distance)[
        :3
    ]
    least = WORTH_A_DETOUR if is_racing else WORTH_A_TRIP

    def store_for(money: int) -> Hex | None:
        return next((cell for cell in stores if _basket_at(state, bot, cell, money).gain >= least), None)

    if store := store_for(scientist.money):
        return store
    tills = [
        cell for cell in (*goods.banks(state), *(h.at for h in state.heaps)) if goods.cash_at(state, cell)
    ]
    if short := money_short(state, bot):
        return _best_till(state, bot, tills, short, plans_ahead)
    tills = sorted(filter(is_handy, tills), key=here.distance)[:2] if not is_racing else []
    return next((cell for cell in tills if store_for(scientist.money + goods.cash_at(state, cell))), None)


def _best_till(state: State, bot: Bot, tills: list[Hex], short: int, plans_ahead: bool) -> Hex | None:
    """The bank or heap that pays best for the rounds that it takes; or with no foresight, the nearest."""
    here = bot.scientist.at
    pace = max(bot.chassis.working("speed"), 1)
    rivals = [other.scientist.at for other in state.others(bot) if other.playing]

    def rate(cell: Hex) -> float:
        distance = here.distance(cell)
        rounds = distance / pace
        money = goods.cash_at(state, cell) + BANK_GROWTH * max(rounds - 1, 0)
        is_contested = any(rival.distance(cell) < distance for rival in rivals)
        return min(money, short) * (0.5 if is_contested else 1) / (rounds + 1)

    # With every bank empty, it makes for the furthest, which leaves the others free to restock.
    fallback = max(goods.banks(state), key=here.distance, default=None)
    return max(tills, key=rate if plans_ahead else lambda cell: -here.distance(cell), default=fallback)


def deal_for(state: State, bot: Bot, offered: list[Deal]) -> Deal | None:
    """The next deal to make: fitting what it carries, selling what will not fit, then getting more."""
    scientist = bot.scientist
    threat = threat_to(state, bot)
    wishes = []
    for part in sorted(scientist.cargo, key=lambda part: part != "boiler"):
        kind = best_place(bot.chassis, part, threat)
        wishes.append(Deal(Verb.FIT, part, kind) if kind else Deal(Verb.SELL, part))
    wanted = _basket_at(state, bot, scientist.at, scientist.money)
    if wanted.gain >= WORTH_A_DETOUR or not money_short(state, bot):
        wishes += [Deal(verb, part) for verb in (Verb.PICK, Verb.BUY) for part in wanted.parts]
    # Any part is one more to lose before the brain.
    free = goods.heap_at(state, scientist.at).parts
    wishes += [Deal(Verb.PICK, part) for part in free if best_place(bot.chassis, part, threat)]
    return next((deal for deal in wishes if deal in offered), None)
