"""Setting out: each bot in a lab, or wherever a scenario puts it."""

from typing import Annotated

from pydantic import Field, ValidationError

from companion.core.game import Setup
from companion.core.goals import GoalKind
from companion.core.hexes.boards import Board
from companion.core.hexes.cells import Hex
from companion.core.players import seated
from companion.core.rulings import Record, Refused
from companion.games.mecha.building import BUILDER, DESIGNS, chassis_of
from companion.games.mecha.city import (
    ATLAS,
    BRIDGE,
    LAB,
    NAMES,
    ON_FOOT,
    STREET,
    bot_costs,
    labs_for,
    middle_of,
)
from companion.games.mecha.data import HOUSE_RULES, MOST_MONEY
from companion.games.mecha.state import Bot, Scientist, State, Task

Dollars = Annotated[int, Field(ge=0, le=MOST_MONEY, strict=True)]


class Brief(Record):
    """What a scenario's `brief` may add. Each list goes by side, and may stop short."""

    scientists: tuple[str, ...] = ()
    """The hex where each starts, or "" for with the bot."""
    money: tuple[Dollars, ...] = ()
    getaway: Dollars | None = None
    """Makes a `reach` goal need the scientist in the seat, with this much money."""


def setup(setup: Setup) -> State:
    board = setup.table.board
    house = HOUSE_RULES.house(setup.house)
    if board is None:
        raise Refused("This game needs a map.")
    ATLAS.checked(board.rows)
    brief = _brief_of(setup)
    labs = labs_for(board, len(setup.seats), house.start_gap)
    starts = [board.grid.hex_at(seat.start.at) for seat in setup.seats if seat.start]
    labs = _nearest_labs(board, starts) if starts else labs
    ready = {design.name: design.figures for design in DESIGNS}
    bots = []
    for (seat, identity), lab, at in zip(seated(setup), labs, starts or labs, strict=False):
        figures = seat.build or ready[seat.design]
        if not setup.scenario:
            BUILDER.require_legal(identity["name"], figures)
        tag = -1 - identity["seat"] if seat.marker is None else seat.marker
        scientist = Scientist(tag=tag, at=at, full_speed=int(figures["scientist_speed"]), money=house.money)
        facing = board.grid.facing_of(seat.start.heading_deg) if seat.start else _way_out(board, lab)
        chassis = chassis_of(figures)
        bots.append(
            Bot(
                **identity,
                lab=lab,
                at=at,
                facing=facing,
                design=seat.design,
                chassis=chassis,
                scientist=scientist,
            )
        )
    queue = [Task(kind="program", seat=bot.seat) for bot in bots]
    state = State(table=setup.table, house=house, bots=bots, queue=queue, getaway=brief.getaway)
    for bot in bots:
        _check_start(state, bot)
    for bot, money in zip(bots, brief.money, strict=False):
        bot.scientist.money = money
    for bot, name in zip(bots, brief.scientists, strict=False):
        bot.scientist.at = _scientists_start(state, bot, name) if name else bot.at
    return state


def _brief_of(setup: Setup) -> Brief:
    try:
        brief = Brief.model_validate(setup.brief)
    except ValidationError as error:
        fault = error.errors()[0]
        raise Refused(f"brief, {fault['loc'][0]}: {fault['msg']}") from None
    if unknown := setup.brief.keys() - Brief.model_fields.keys() if setup.scenario else None:
        raise Refused(f"brief: {min(unknown)[:40]!r} is not one of {', '.join(Brief.model_fields)}")
    if brief.getaway is not None and not (setup.mission and setup.mission.kind is GoalKind.REACH):
        raise Refused("brief, getaway: it needs a goal of kind reach")
    return brief


def _nearest_labs(board: Board, starts: list[Hex]) -> list[Hex]:
    """A lab for each start. The closest pairs are settled first, so a bot that starts in a lab owns it."""
    free = [cell for cell in board.hexes() if board.terrain(cell) == LAB]
    labs: dict[int, Hex] = {}
    for _, seat, lab in sorted((at.distance(lab), n, lab) for n, at in enumerate(starts) for lab in free):
        if seat not in labs and lab not in labs.values():
            labs[seat] = lab
    return [labs[seat] for seat in range(len(starts))]


def _check_start(state: State, bot: Bot) -> None:
    letter = state.board.terrain(bot.at)
    costs, _ = bot_costs(bot.chassis.left("mobility"), bot.chassis.heavy, state.house)
    if not letter:
        raise Refused(f"start: {bot.name} is off the map")
    if bot.at in state.taken(bot):
        raise Refused(f"start: two bots cannot share {bot.at.name}")
    if bot.at != bot.lab and not (letter in costs and letter in ON_FOOT):
        raise Refused(f"start: {bot.name} cannot start in the {NAMES[letter]} at {bot.at.name}")


def _scientists_start(state: State, bot: Bot, name: str) -> Hex:
    cell = next((cell for cell in state.board.hexes() if cell.name == name.upper()), None)
    if cell is None:
        raise Refused(f"brief, scientists: the map has no hex {name[:8]}")
    if (letter := state.board.terrain(cell)) not in ON_FOOT:
        raise Refused(f"brief, scientists: nobody can stand in the {NAMES[letter]} at {cell.name}")
    return cell


def _way_out(board: Board, lab: Hex) -> int:
    def merit(way: int) -> tuple[bool, float]:
        return board.terrain(lab.step(way)) in (STREET, BRIDGE), -lab.off_deg(middle_of(board), 60 * way)

    return max(range(6), key=merit)
