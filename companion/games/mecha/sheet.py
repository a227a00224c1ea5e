"""The game as the screen sees it: bots, scientists, target counters and sheets."""

from collections.abc import Iterator
from dataclasses import replace

from companion.core.designs import Dial, Figure, Panel
from companion.core.hexes.cells import Hex
from companion.core.rulings import Shape, line
from companion.core.views import Action, PieceView, Sheet, Stat, Track, View, concede
from companion.core.words import yes_no
from companion.games.mecha import goods_sheet
from companion.games.mecha.building import BARE, MOUNT_NAMES, figures_of, panels, spell_cover
from companion.games.mecha.data import (
    ATTACKS,
    BOILER_POWERS,
    COMPONENTS,
    LOCATIONS,
    MOBILITY,
    MOST_MONEY,
    POWERED,
    SCIENTIST_POINTS,
)
from companion.games.mecha.programming import spell
from companion.games.mecha.state import Bot, CardSlot, State

PHASES = ("scientists", "move", "fight")
STAR_POINTS: dict[CardSlot, int] = {"Active": 4, "Passive": 6}
COUNTER_SHEET = Sheet((), (), (Action("Take it off the map", "removed", 1),))
FIRST_COUNTER_TAG = -100
PURSE = (
    Dial("money", "Money", range(MOST_MONEY + 1), "${}".format),
    Dial("seated", "In the seat", (0, 1), yes_no),
)
HABITS = (Dial("careful", "Avoids harm", (0, 1), yes_no), Dial("run", "Hexes since turn", range(LOCATIONS)))


def _for_a_sheet(panel: Panel) -> Panel:
    """A builder's panel with no costs. The mounts share one page, to leave the name room beside the tabs."""
    dials = tuple(replace(dial, notes={}) for dial in panel.dials)
    if panel.title in MOUNT_NAMES.values():
        return Panel(panel.title, dials, "Mounts", item=panel.title)
    return Panel(panel.title, dials, panel.page)


BUILT = tuple(map(_for_a_sheet, panels(BARE)))


def counter_tag(bot: Bot, slot: CardSlot) -> int:
    return FIRST_COUNTER_TAG - 2 * bot.seat - (1 if slot == "Passive" else 0)


def view(state: State, seat: int | None) -> View:
    """Cards lie face up, so every seat sees the same."""
    pieces = tuple(_piece(state, bot) for bot in state.bots)
    models = [bot.at for bot in state.bots if bot.standing]
    models += [bot.scientist.at for bot in state.bots if bot.playing]
    scientists = (_scientist(state, bot, pieces[bot.seat].sheet, models) for bot in state.bots)
    labs = tuple(_lab_label(state, bot) for bot in state.bots if bot.playing and bot.lab not in models)
    phase = None if state.phase == "setup" else state.phase
    lightest_first = tuple(bot.seat for bot in sorted(state.bots, key=lambda bot: bot.chassis.count))
    order = lightest_first if state.phase in ("move", "fight") else ()
    markers = (*scientists, *_counters(state, models))
    return View(
        state.round, phase, state.table, pieces, markers, (*labs, *goods_sheet.labels(state)), order=order
    )


def _lab_label(state: State, bot: Bot) -> Shape:
    centre = state.board.grid.centre(bot.lab)
    return line(centre, centre, "faint", f"{bot.name}'s lab")


def _piece(state: State, bot: Bot) -> PieceView:
    grid, whole = state.board.grid, sum(bot.chassis.fitted.values()) + 1
    note = ATTACKS[bot.program.attack][0].lower() if bot.program else ""
    note = "driven" if bot.controlled else note
    note = f"${bot.scientist.money}" if state.getaway else note
    return PieceView(
        **bot.identity,
        radius_mm=0.4 * grid.size_mm,
        pose=grid.pose(bot.at, bot.facing) if bot.standing else None,
        out=not bot.playing,
        life=Track(
            "", "Components", whole, whole if bot.wrecked else whole - 1 - bot.chassis.count, "inside"
        ),
        sheet=sheet_of(state, bot),
        note="" if not bot.standing else "rogue" if not bot.playing else note,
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
        "lost_sensor_range" if chassis.fitted.get("sensor_range") else "lost_accuracy": spell_cover(
            chassis.sensor
        ),
        "brain": f"{'heavy' if chassis.heavy else 'light'}, {MOBILITY[chassis.working('mobility')].lower()}",
        "hurt_carry": goods_sheet.in_short(bot.scientist.cargo) or "carries nothing",
    }
    return details | {f"lost_{kind}": f"{count} unpowered" for kind, count in chassis.idle.items() if count}


def _tracks(bot: Bot) -> tuple[Track, ...]:
    chassis = bot.chassis
    scientist = bot.scientist
    details = _details(bot)
    rows = [
        (f"lost_{kind}", label, chassis.fitted.get(kind, 0), chassis.lost.get(kind, 0))
        for kind, label in COMPONENTS.items()
    ]
    rows += [
        ("brain", "Brain", 1, int(bot.wrecked)),
        ("hurt_speed", "Scientist Speed", scientist.full_speed, scientist.lost_speed),
        ("hurt_carry", "Scientist Carry", scientist.full_carry, scientist.lost_carry),
    ]
    return tuple(
        Track(field, label, boxes, lost, "inside", details.get(field, ""))
        for field, label, boxes, lost in rows
        if boxes
    )


def _dials(state: State, bot: Bot) -> tuple[tuple[Panel, ...], dict[str, Figure]]:
    """The panels and figures for everything on a sheet that is not a box."""
    scientist = bot.scientist
    figures = figures_of(bot.chassis, scientist.full_speed)
    goods, amounts = goods_sheet.dials(state, bot)
    figures |= {"money": scientist.money, "seated": int(scientist.seated)}
    figures |= {"careful": int(bot.careful), "run": bot.run}
    return (Panel("Scientist", PURSE, "Now"), Panel("Bot", HABITS, "Now"), *goods, *BUILT), figures | amounts


def sheet_of(state: State, bot: Bot) -> Sheet:
    chassis = bot.chassis
    program = bot.program
    cards = (
        (ATTACKS[program.attack][0], spell(program.active), spell(program.passive))
        if program
        else ("None",) * 3
    )
    stats = (
        Stat("Design", bot.design or bot.name),
        *map(Stat, ("Attack", "Active", "Passive"), cards),
        Stat("Money", f"${bot.scientist.money}"),
    )
    repower = (Action("Share power", "repower", 1),) if any(chassis.idle.values()) else ()
    return Sheet(_tracks(bot), stats, (concede(bot.conceded), *repower), *_dials(state, bot))
