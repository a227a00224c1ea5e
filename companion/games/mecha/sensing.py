"""What a bot senses, and what its weapons can hit."""

from collections.abc import Iterable

from companion.core.hexes.cells import Hex
from companion.core.rulings import Ruling
from companion.core.teams import allied
from companion.games.mecha.chassis import Cover
from companion.games.mecha.city import clear
from companion.games.mecha.data import why
from companion.games.mecha.state import Bot, State, Target


def senses(state: State, bot: Bot, cell: Hex) -> bool:
    return bot.chassis.sensor.holds(bot.at, bot.facing, cell) and clear(state.board, bot.at, cell)


def covered(state: State, cover: Cover, at: Hex, facing: int) -> list[Hex]:
    board = state.board
    cells = (cell for cell in at.within(cover.reach) if board.terrain(cell) and cover.holds(at, facing, cell))
    return [cell for cell in cells if clear(board, at, cell)]


def enemies(state: State, bot: Bot) -> list[Target]:
    foes = (other for other in state.others(bot) if not allied(bot, other))
    targets = (Target(seat=foe.seat, scientist=scientist) for foe in foes for scientist in (False, True))
    return list(filter(state.present, targets))


def nearest_first(state: State, bot: Bot, targets: Iterable[Target]) -> list[Target]:
    def rank(target: Target) -> tuple[int, bool, float, int, bool]:
        cell = state.where(target)
        turning_deg = bot.at.off_deg(cell, 60 * bot.facing) if cell != bot.at else 0
        return bot.at.distance(cell), target != bot.last_target, turning_deg, target.seat, target.scientist

    return sorted(targets, key=rank)


def scan(state: State, bot: Bot) -> list[Target]:
    """The enemies that it senses, nearest first."""
    sensed = (target for target in enemies(state, bot) if senses(state, bot, state.where(target)))
    return nearest_first(state, bot, sensed)


def exposed(state: State, target: Target) -> Target:
    """What a shot at it strikes: a seated scientist is behind the bot's plating."""
    return Target(seat=target.seat) if state.bots[target.seat].scientist.seated else target


def can_hit(state: State, bot: Bot, cover: Cover, cell: Hex) -> bool:
    return cover.holds(bot.at, bot.facing, cell) and clear(state.board, bot.at, cell, state.taken(bot))


def firing_posts(state: State, bot: Bot, cell: Hex, screens: frozenset[Hex], sensed: bool) -> list[set[Hex]]:
    """For each facing, the hexes from which some weapon could hit a hex, and if need be sense it too."""
    weapons, sensor = bot.chassis.weapons.values(), bot.chassis.sensor
    reach = max((cover.reach for cover in weapons), default=0)
    spots = [at for at in cell.within(reach) if at != cell and clear(state.board, at, cell, screens)]
    return [
        {
            at
            for at in spots
            if any(cover.holds(at, facing, cell) for cover in weapons)
            and (not sensed or sensor.holds(at, facing, cell))
        }
        for facing in range(6)
    ]


def lock_on(state: State, bot: Bot, sensed: list[Target]) -> list[Ruling]:
    """Gives each waiting Follow Target counter to the nearest enemy sensed."""
    rulings = []
    for slot, card in bot.program.in_use.items() if bot.program else ():
        if card.target and not state.present(card.target):
            card.target = None
        if card.order == "target" and card.target is None and sensed:
            card.target, cell = sensed[0], state.where(sensed[0])
            rulings.append(
                Ruling(
                    text=f"{bot.name}'s {slot} card locks on to {state.name(sensed[0])}.",
                    why=why("counter", f"It is the nearest enemy sensed, at range {bot.at.distance(cell)}."),
                    shapes=(state.board.trail([bot.at, cell], "close"),),
                )
            )
    return rulings
