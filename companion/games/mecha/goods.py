"""Where parts and money lie: in shops, in banks, and in heaps on the ground."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from companion.core.asks import Step, draw
from companion.core.hexes.boards import Board, Rows
from companion.core.hexes.cells import Hex
from companion.core.rulings import Ruling
from companion.games.mecha.city import BANK, ON_FOOT, SHOP
from companion.games.mecha.data import PARTS, WARES, part_of, why
from companion.games.mecha.state import Bot, Heap, State

SCARED_WITHIN = 3
"""A shop or bank does not restock with a bot this near."""


@lru_cache(maxsize=16)
def _hexes_of(rows: Rows, letter: str) -> tuple[Hex, ...]:
    board = Board(rows=rows)
    return tuple(cell for cell in board.hexes() if board.terrain(cell) == letter)


def shops(state: State) -> tuple[Hex, ...]:
    return _hexes_of(state.board.rows, SHOP)


def banks(state: State) -> tuple[Hex, ...]:
    return _hexes_of(state.board.rows, BANK)


def stock(state: State, cell: Hex) -> list[str]:
    """What is for sale in a hex. A shop that nothing has changed yet has one of each."""
    return list(state.stocks.get(cell.name, WARES)) if state.board.terrain(cell) == SHOP else []


def vault(state: State, cell: Hex) -> int:
    return state.vaults.get(cell.name, state.house.bank_start) if state.board.terrain(cell) == BANK else 0


def heap_at(state: State, cell: Hex) -> Heap:
    return next((heap for heap in state.heaps if heap.at == cell), Heap(at=cell))


def set_heap(state: State, cell: Hex, parts: Sequence[str], money: int) -> None:
    state.heaps = [heap for heap in state.heaps if heap.at != cell]
    if parts or money:
        state.heaps.append(Heap(at=cell, parts=tuple(parts), money=money))


def drop(state: State, cell: Hex, parts: Sequence[str], money: int = 0) -> None:
    heap = heap_at(state, cell)
    set_heap(state, cell, (*heap.parts, *parts), heap.money + money)


def cash_at(state: State, cell: Hex) -> int:
    return vault(state, cell) + heap_at(state, cell).money


def without(parts: Sequence[str], part: str) -> list[str]:
    rest = list(parts)
    rest.remove(part)
    return rest


def listed(parts: Sequence[str], money: int = 0) -> str:
    """Such as "2 Damage, Boiler, $12"."""
    counts = Counter(parts).items()
    names = [f"{count} {PARTS[part].name}" if count > 1 else PARTS[part].name for part, count in counts]
    return ", ".join([*names, f"${money}"] if money else names)


def restock(state: State) -> Step:
    """The app rolls for these unseen, so that they cost no press."""
    house = state.house
    bots = [bot.at for bot in state.bots if bot.standing]
    seat = next(bot.seat for bot in state.bots if bot.playing)

    def is_quiet(cell: Hex) -> bool:
        return all(cell.distance(at) > SCARED_WITHIN for at in bots)

    made: dict[Hex, str] = {}
    earned: dict[Hex, int] = {}
    for cell in filter(is_quiet, shops(state)):
        if len(stock(state, cell)) < house.shop_most:
            made[cell] = WARES[(yield from draw(seat, f"restock {state.round} {cell.name}", len(WARES)))]
    for cell in filter(is_quiet, banks(state)):
        if (room := house.bank_most - vault(state, cell)) > 0:
            earned[cell] = min(1 + (yield from draw(seat, f"restock {state.round} {cell.name}", 6)), room)
    state.stocks |= {cell.name: [*stock(state, cell), part] for cell, part in made.items()}
    state.vaults |= {cell.name: vault(state, cell) + money for cell, money in earned.items()}
    news = [f"The shop at {cell.name} makes 1 {PARTS[part].name}." for cell, part in made.items()]
    news += [f"The bank at {cell.name} gains ${money}." for cell, money in earned.items()]
    if news:
        text = f"The city restocks: {listed(list(made.values()), sum(earned.values()))}."
        yield Ruling(text=text, why=why("restock", " ".join(news)))
    for bot in state.bots:
        yield from collect(state, bot) if bot.playing else ()


def collect(state: State, bot: Bot) -> Iterator[Ruling]:
    """A scientist takes any money in their hex unasked, since there is no reason to leave it."""
    scientist = bot.scientist
    cell = scientist.at
    if money := cash_at(state, cell):
        deed = f"robs the bank at {cell.name} of" if vault(state, cell) else "picks up"
        if vault(state, cell):
            state.vaults[cell.name] = 0
        set_heap(state, cell, heap_at(state, cell).parts, 0)
        scientist.money += money
        text = f"{bot.name}'s scientist {deed} ${money}."
        yield Ruling(text=text, why=why("banks", f"They now have ${scientist.money}."), spoken=text)


def next_loss_falls(state: State, bot: Bot) -> bool:
    every = state.house.salvage_every
    return every > 0 and (bot.losses + 1) % every == 0


def _behind(state: State, bot: Bot) -> Hex:
    """The hex most nearly behind a bot in which a scientist could stand."""
    around = (bot.at.step(bot.facing + way) for way in (3, 2, 4, 1, 5, 0))
    return next((each for each in around if state.board.terrain(each) in ON_FOOT), bot.at)


def shed(state: State, bot: Bot, kinds: Sequence[str]) -> Iterator[Ruling]:
    """Leaves some of a bot's components as salvage."""
    if parts := list(map(part_of, kinds)):
        drop(state, cell := _behind(state, bot), parts)
        yield Ruling(text=f"Salvage falls at {cell.name}: {listed(parts)}.", why=why("salvage"))


def shake(state: State, bot: Bot) -> Iterator[Ruling]:
    """By a house rule, a hit on a bot spills some of its rider's money."""
    scientist = bot.scientist
    if scientist.seated and (money := min(state.house.shaken_loose, scientist.money)):
        scientist.money -= money
        drop(state, cell := _behind(state, bot), (), money)
        text = f"{bot.name} spills ${money} at {cell.name}."
        yield Ruling(text=text, why=why("salvage", f"Its scientist has ${scientist.money} left."))


def spill(state: State, bot: Bot) -> Iterator[Ruling]:
    """A scientist drops the cheapest parts that they can no longer carry, or if they are out, everything."""
    scientist = bot.scientist
    dearest_first = sorted(scientist.cargo, key=state.house.price, reverse=True)
    kept = scientist.carry if bot.playing else 0
    money = 0 if bot.playing else scientist.money
    if (parts := dearest_first[kept:]) or money:
        scientist.cargo = dearest_first[:kept]
        scientist.money -= money
        drop(state, scientist.at, parts, money)
        text = f"{bot.name}'s scientist drops {listed(parts, money)} at {scientist.at.name}."
        yield Ruling(text=text, why=why("salvage", f"They can now carry {kept}."))
