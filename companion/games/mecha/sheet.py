"""The game as the screen sees it: bots, scientists, target counters and sheets."""

from collections.abc import Iterator

from companion.core.hexes.cells import Hex
from companion.core.rulings import Shape, line
from companion.core.views import Action, PieceView, Sheet, Stat, Track, View, concede
from companion.games.mecha.building import spell_cover
from companion.games.mecha.data import ATTACKS, BOILER_POWERS, MOBILITY, POWERED, SCIENTIST_POINTS
from companion.games.mecha.editing import boxes, counter_tag, values
from companion.games.mecha.programming import spell
from companion.games.mecha.state import Bot, State

PHASES = ("scientists", "move", "fight")
STAR_POINTS = {"Active": 4, "Passive": 6}
COUNTER_SHEET = Sheet((), (), (Action("Take it off the map", "removed", 1),))


def view(state: State, seat: int | None) -> View:
    """Cards lie face up, so every seat sees the same."""
    pieces = tuple(_piece(state, bot) for bot in state.bots)
    models = [bot.at for bot in state.bots if bot.standing]
    models += [bot.scientist.at for bot in state.bots if bot.playing]
    scientists = (_scientist(state, bot, pieces[bot.seat].sheet, models) for bot in state.bots)
    labs = tuple(_lab_label(state, bot) for bot in state.bots if bot.playing and bot.lab not in models)
    phase = None if state.phase == "setup" else state.phase
    return View(state.round, phase, state.table, pieces, (*scientists, *_counters(state, models)), labs)


def _lab_label(state: State, bot: Bot) -> Shape:
    centre = state.board.grid.centre(bot.lab)
    return line(centre, centre, "faint", f"{bot.name}'s lab")


def _piece(state: State, bot: Bot) -> PieceView:
    grid, whole = state.board.grid, sum(bot.chassis.fitted.values()) + 1
    note = ATTACKS[bot.program.attack][0].lower() if bot.program else ""
    return PieceView(
        seat=bot.seat,
        tag=bot.tag,
        name=bot.name,
        colour=bot.colour,
        radius_mm=0.4 * grid.size_mm,
        pose=grid.pose(bot.at, bot.facing) if bot.standing else None,
        out=not bot.playing,
        life=Track(
            "", "Components", whole, whole if bot.wrecked else whole - 1 - bot.chassis.count, "inside"
        ),
        sheet=_sheet(bot),
        team=bot.team,
        note="" if not bot.standing else "rogue" if not bot.playing else "driven" if bot.controlled else note,
    )


def _scientist(state: State, bot: Bot, sheet: Sheet, models: list[Hex]) -> PieceView:
    grid, scientist = state.board.grid, bot.scientist
    return PieceView(
        seat=bot.seat,
        tag=scientist.tag,
        name=f"{bot.name}'s scientist",
        colour=bot.colour,
        radius_mm=0.25 * grid.size_mm,
        pose=grid.pose(scientist.at) if bot.playing else None,
        out=not bot.playing,
        life=Track("", "Hit points", SCIENTIST_POINTS, SCIENTIST_POINTS - scientist.life, "inside"),
        sheet=sheet,
        faces=False,
        virtual=scientist.tag < 0 or (bot.playing and models.count(scientist.at) > 1),
        team=bot.team,
        note="seated" if scientist.seated else "",
    )


def _counters(state: State, models: list[Hex]) -> Iterator[PieceView]:
    grid, taken = state.board.grid, set(models)
    for bot in state.bots:
        for slot, card in bot.program.in_use.items() if bot.program and bot.standing else ():
            cell = state.where(card.target) if card.target and state.present(card.target) else card.goal
            if cell is None:
                continue
            yield PieceView(
                seat=bot.seat,
                tag=counter_tag(bot, slot),
                name=f"{bot.name}'s {slot} target",
                colour=bot.colour,
                radius_mm=0.3 * grid.size_mm,
                pose=grid.pose(cell),
                out=False,
                life=Track("", "", 0, 0, "inside"),
                sheet=COUNTER_SHEET,
                spot=True,
                virtual=cell in taken,
                role="target",
                points=STAR_POINTS[slot],
            )
            taken.add(cell)


def _details(bot: Bot) -> dict[str, str]:
    chassis = bot.chassis
    load = sum(map(chassis.left, POWERED))
    details = {f"lost_damage_{mount}": spell_cover(cover) for mount, cover in chassis.weapons.items()}
    details |= {
        "lost_boiler": f"powers {min(BOILER_POWERS * chassis.left('boiler'), load)} of {load}",
        "lost_speed": f"turns after {chassis.straight}",
        "lost_seat": "in use" if bot.scientist.seated else "",
        "hurt_speed": f"has ${bot.scientist.money}",
        "hurt_carry": f"carrying {bot.scientist.carried}",
    }
    return details | {f"lost_{kind}": f"{count} unpowered" for kind, count in chassis.idle.items() if count}


def _sheet(bot: Bot) -> Sheet:
    chassis, program, details = bot.chassis, bot.program, _details(bot)
    tracks = tuple(
        Track(field, *track, "inside", details.get(field, "")) for field, track in boxes(bot).items()
    )
    cards = (
        (ATTACKS[program.attack][0], spell(program.active), spell(program.passive))
        if program
        else ("None",) * 3
    )
    stats = (
        *map(Stat, ("Attack", "Active", "Passive"), cards),
        Stat("Sensor", spell_cover(chassis.sensor).capitalize()),
        Stat("Heavy" if chassis.heavy else "Light", MOBILITY[chassis.working("mobility")]),
    )
    repower = (Action("Share power", "repower", 1),) if any(chassis.idle.values()) else ()
    return Sheet(tracks, stats, (concede(bot.conceded), *repower), *values(bot))
