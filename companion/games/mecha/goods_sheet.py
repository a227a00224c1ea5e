"""Cargo, stock and money as they are shown: on a sheet's Goods page, and as labels on the map."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from companion.core.designs import Dial, Figure, Panel
from companion.core.hexes.cells import Hex
from companion.core.rulings import Refused, Shape, line
from companion.core.words import counted
from companion.games.mecha import goods
from companion.games.mecha.data import PARTS, WARES
from companion.games.mecha.state import Bot, State

PAGE = "Goods"
MOST_PLACES = 9
"""A sheet lists only the places nearest its scientist, which with their own cargo fill one list."""
MOST_ALIKE = 15
MOST_DOLLARS = 100
FIRST_COLUMN = 5
SHORT_CHARACTERS = 17
Store = Callable[[list[str], int], None]
"""Replaces a holder's parts and money."""


class Holder(NamedTuple):
    """Somebody or somewhere that holds goods. Its dials' keys begin with its `key`."""

    key: str
    name: str
    parts: Sequence[str] | None
    money: int | None
    store: Store


def _holders(state: State, bot: Bot) -> list[Holder]:
    scientist = bot.scientist

    def carry(parts: list[str], _: int) -> None:
        if len(parts) > max(scientist.carry, len(scientist.cargo)):
            raise Refused(f"The scientist can carry only {scientist.carry}.")
        scientist.cargo = parts

    def stock(cell: Hex, parts: list[str], _: int) -> None:
        state.stocks[cell.name] = parts

    def bank(cell: Hex, _: list[str], money: int) -> None:
        state.vaults[cell.name] = money

    places: list[tuple[Hex, str, Sequence[str] | None, int | None, Store]] = []
    places += [(at, "shop", goods.stock(state, at), None, partial(stock, at)) for at in goods.shops(state)]
    places += [(at, "bank", None, goods.vault(state, at), partial(bank, at)) for at in goods.banks(state)]
    places += [
        (heap.at, "heap", heap.parts, heap.money, partial(goods.set_heap, state, heap.at))
        for heap in state.heaps
    ]
    places.sort(key=lambda place: scientist.at.distance(place[0]))
    nearest = (
        Holder(f"{kind}_{at.name}", f"{kind.capitalize()} at {at.name}", parts, money, store)
        for at, kind, parts, money, store in places[:MOST_PLACES]
    )
    return [
        Holder("cargo", "Carried", scientist.cargo, None, carry),
        *sorted(nearest, key=lambda each: each.name),
    ]


@lru_cache(maxsize=256)
def _panels(key: str, name: str, kinds: tuple[str, ...], has_money: bool) -> tuple[Panel, ...]:
    dials = [Dial(f"{key}_{part}", PARTS[part].name, range(MOST_ALIKE + 1)) for part in kinds]
    dials += [Dial(f"{key}_money", "Money", range(MOST_DOLLARS + 1), "${}".format)] if has_money else []
    columns = filter(None, (dials[:FIRST_COLUMN], dials[FIRST_COLUMN:]))
    return tuple(Panel(name, tuple(column), PAGE, item=name) for column in columns)


def dials(state: State, bot: Bot) -> tuple[list[Panel], dict[str, Figure]]:
    panels: list[Panel] = []
    figures: dict[str, Figure] = {}
    for key, name, parts, money, _ in _holders(state, bot):
        kinds = () if parts is None else tuple(part for part in PARTS if part in WARES or part in parts)
        panels += _panels(key, name, kinds, money is not None)
        figures |= {f"{key}_{part}": (parts or ()).count(part) for part in kinds}
        figures |= {} if money is None else {f"{key}_money": money}
    return panels, figures


def set_figure(state: State, bot: Bot, key: str, figure: int) -> None:
    """Stores one of the dials that `dials` gave."""
    owner, _, what = key.rpartition("_")
    holder = next(each for each in _holders(state, bot) if each.key == owner)
    parts = [part for part in holder.parts or () if part != what]
    if what == "money":
        holder.store(parts, figure)
    else:
        holder.store(parts + [what] * figure, holder.money or 0)


def in_short(parts: Sequence[str], money: int = 0) -> str:
    """The goods by name, or by number where there is no room for that."""
    if len(full := goods.listed(parts, money)) <= SHORT_CHARACTERS:
        return full
    return counted(len(parts), "part") + (f", ${money}" if money else "")


def labels(state: State) -> Iterator[Shape]:
    def label(cell: Hex, text: str) -> Shape:
        centre = state.board.grid.centre(cell)
        return line(centre, centre, "faint", text)

    yield from (label(cell, "Shop") for cell in goods.shops(state))
    yield from (label(cell, f"Bank ${goods.vault(state, cell)}") for cell in goods.banks(state))
    if state.heaps:
        yield state.board.shaded((heap.at for heap in state.heaps), "plain")
    yield from (label(heap.at, in_short(heap.parts, heap.money)) for heap in state.heaps)
