"""Laying three cards, and placing their target counters."""

from companion.core.asks import Asking, Option, Step
from companion.core.hexes.asks import LayCards, PickHex, Slot, lay_cards, pick_hex
from companion.core.hexes.cells import Hex
from companion.core.picking import pick
from companion.core.rulings import Ruling
from companion.games.mecha.city import NAMES, middle_of
from companion.games.mecha.data import ATTACKS, ORDERS, why
from companion.games.mecha.sensing import scan
from companion.games.mecha.state import Bot, Card, CardSlot, Program, State, Task

FIRST_SHOWN = Program(attack="pursue", active=Card(order="target"), passive=Card(order="hold"))


def spell(card: Card) -> str:
    return f"Hold {card.goal.name}" if card.goal else ORDERS[card.order][0]


def _slots(shown: Program) -> list[Slot]:
    attacks = [Option(key, key, *words) for key, words in ATTACKS.items()]
    orders = [Option(key, key, *words) for key, words in ORDERS.items()]
    return [
        Slot("Attack", attacks, list(ATTACKS).index(shown.attack)),
        Slot("Active", orders, list(ORDERS).index(shown.active.order)),
        Slot("Passive", orders, list(ORDERS).index(shown.passive.order)),
    ]


def _place_counter(state: State, bot: Bot, slot: CardSlot, card: Card, before: Hex | None) -> Asking[None]:
    board, key = state.board, f"counter {state.round} {bot.seat} {slot}"
    if card.order == "hold":
        card.goal = yield from pick_hex(
            PickHex(
                key=key,
                seat=bot.seat,
                title=f"{slot}: the hex to hold",
                detail=f"{bot.name} knows the map, so any hex will do.",
                why=why("counter"),
                board=board,
                allowed=frozenset(board.hexes()),
                thing="target",
                suggested=before or middle_of(board),
                describe=lambda cell: (
                    f"{NAMES[board.terrain(cell)].capitalize()}, {bot.at.distance(cell)} away"
                ),
            )
        )
    elif card.order == "target" and (sensed := scan(state, bot)):
        options = [
            Option(
                t.key,
                t,
                state.name(t),
                f"At {state.where(t).name}",
                [board.shaded([state.where(t)], "close")],
            )
            for t in sensed
        ]
        card.target = yield from pick(bot.seat, key, f"{slot}: whom to follow", options, why("counter"))


def program(state: State, bot: Bot, task: Task) -> Step:
    old = bot.program or FIRST_SHOWN
    attack, active, passive = yield from lay_cards(
        LayCards(
            key=f"cards {state.round} {bot.seat}",
            seat=bot.seat,
            title=f"Program {bot.name}",
            detail="Active is for when it senses an enemy bot, Passive for when not.",
            why=why("program"),
            slots=_slots(old),
        )
    )
    new = Program(attack=attack, active=Card(order=active), passive=Card(order=passive))
    for slot, card in new.in_use.items():
        before = (old.active if slot == "Active" else old.passive).goal
        yield from _place_counter(state, bot, slot, card, before)
    bot.program = new
    notes = [
        f"{slot} follows {state.name(card.target)}."
        if card.target
        else f"The {slot} counter waits for an enemy."
        for slot, card in new.in_use.items()
        if card.order == "target"
    ]
    yield Ruling(
        text=f"{bot.name}: {ATTACKS[attack][0]}, {spell(new.active)}, {spell(new.passive)}.",
        why=why("program", " ".join(notes)),
    )
