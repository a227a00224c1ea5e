"""A bout as the screen sees it, and edits to its damage sheets."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.core.designs import Dial, Figure, Panel
from companion.core.edits import SheetEditor
from companion.core.game import Edit, SetField
from companion.core.paper_markers import PaperKind, PaperMarker
from companion.core.rulings import Refused, Shape, line
from companion.core.stage import Actor, Stage, Strip
from companion.core.views import PieceView, Sheet, Stat, Track, View, concede
from companion.core.words import yes_no
from companion.games.blogbots import harm
from companion.games.blogbots.bout import Bot, Bout
from companion.games.blogbots.commentary import short
from companion.games.blogbots.data import STATUSES
from companion.games.blogbots.state import State

HOUSE_TAG = 10_000
HOUSE_COLOUR = "#c9d1db"
BOXES = 10
PHASES = ("bout", "sudden death")


def _statuses(bot: Bot) -> tuple[str, ...]:
    statuses = (status for status in STATUSES if bot.has(status))
    stances = ("Evading" if bot.evading else "", "Blocking" if bot.blocking else "")
    return tuple(filter(None, (bot.plight, *statuses, *stances)))


def _sheet(state: State, bot: Bot) -> Sheet:
    """A box is ten points, and is crossed off once all ten have gone."""
    parts = list(enumerate(bot.parts))
    tracks = tuple(
        Track(
            f"boxes.{n}",
            short(part.name),
            BOXES,
            (100 - part.condition) // BOXES,
            "inside",
            f"{part.condition}, shock {part.shock}" if part.shock else str(part.condition),
        )
        for n, part in parts
    )
    seat = None if bot.house else state.seats[bot.seat]
    design = (Stat("Design", seat.design),) if seat and seat.player == bot.name != seat.design else ()
    stats = (
        *design,
        Stat("Load and power", f"{bot.load} of {bot.power}", bot.load > bot.power),
        Stat("Damage dealt", str(bot.tally)),
        *(Stat("Status", status, True) for status in _statuses(bot)[: 3 - len(design)]),
    )
    panels = (
        Panel(
            "Condition", tuple(Dial(f"condition.{n}", short(p.name), range(101)) for n, p in parts), "Parts"
        ),
        Panel("Shock", tuple(Dial(f"shock.{n}", short(p.name), range(201)) for n, p in parts), "Parts"),
        Panel("Statuses", tuple(Dial(status, status, (0, 1), yes_no) for status in STATUSES), "Status"),
        Panel("Tally", (Dial("tally", "Damage dealt", range(1001)),), "Status"),
    )
    figures: dict[str, Figure] = {"tally": bot.tally} | {status: int(bot.has(status)) for status in STATUSES}
    for n, part in parts:
        figures |= {f"condition.{n}": part.condition, f"shock.{n}": min(part.shock, 200)}
    return Sheet(tracks, stats, () if bot.house else (concede(state.conceded == bot.seat),), panels, figures)


def _piece(state: State, bot: Bot, strip: Strip) -> PieceView:
    seat, bout = None if bot.house else state.seats[bot.seat], state.bout
    life = min(bot.chassis.now, bot.engine_now)
    return PieceView(
        seat=bot.seat % 2,
        tag=seat.tag if seat else HOUSE_TAG,
        name=bot.name,
        colour=seat.colour if seat else HOUSE_COLOUR,
        radius_mm=(seat or state.seats[0]).base_mm / 2,
        pose=strip.pose(max(-1, min(bot.space, bout.last + 2)), bot.lane, bot.facing),
        out=bot.plight == "Trashed" or not bout.inside(bot.space) or state.conceded == bot.seat,
        life=Track("", "", BOXES, (100 - life) // BOXES, "inside"),
        sheet=_sheet(state, bot),
        status=next(iter(_statuses(bot)), ""),
        virtual=state.strip is None,
        role="house" if bot.house else "",
    )


def _actor(bot: Bot, tag: int, colour: str) -> Actor:
    gauges = tuple((short(part.name), part.now) for part in bot.parts)
    script = tuple(bot.script) if bot.house else ()
    place = (bot.space, bot.lane, bot.facing)
    actor = Actor(tag, bot.name, colour, *place, _statuses(bot), gauges, bot.tally, script)
    faded = bot.evading or bot.plight == "Trashed"
    return replace(actor, upside_down=bot.has("Flipped"), burning=bot.has("Scorched"), faded=faded)


def stage_of(bout: Bout, looks: Sequence[tuple[int, str]]) -> Stage:
    """`looks` has each seat's tag and colour."""
    house = (HOUSE_TAG, HOUSE_COLOUR)
    actors = {bot.seat: _actor(bot, *(house if bot.house else looks[bot.seat])) for bot in bout.bots}
    return Stage(
        bout.last,
        tuple(sorted(bout.traps.items())),
        tuple(sorted(bout.bays)),
        bout.bumpers,
        actors=tuple(actors.values()),
        strikes=tuple(
            (actors[event.seat].tag, actors[event.other].tag, short(event.thing))
            for event in bout.events
            if event.kind == "hit" and event.seat in actors and event.other in actors
        ),
        blasts=tuple(event.number for event in bout.events if event.kind == "blast"),
        turn=bout.turn,
        limit=bout.house.turn_limit,
    )


def _markings(bout: Bout, strip: Strip) -> Iterator[Shape]:
    for space, lane in [*((space, 0) for space in range(1, bout.last + 1)), *bout.bays]:
        corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5), (-0.5, -0.5)]
        points = tuple(strip.pose(space + along, lane + across).at for along, across in corners)
        yield Shape(points=points, tone="close" if space in bout.traps and not lane else "faint")
    for space, kind in bout.traps.items():
        yield line(strip.pose(space, -1).at, strip.pose(space, -1).at, "close", kind)


def _paper_markers(bot: Bot, piece: PieceView) -> Iterator[PaperMarker]:
    """Only a house bot stays as a wreck, since the bout ends when any other is wrecked."""
    assert piece.pose
    if bot.has("Scorched"):
        yield PaperMarker(PaperKind.FIRE, piece.pose.at, f"{bot.name}'s side", piece.tag, 90)
    if bot.house and bot.plight:
        yield PaperMarker(PaperKind.WRECK, piece.pose.at, f"{bot.name}'s side", piece.tag, 270)


def view(state: State, _: int | None) -> View:
    bout, strip = state.bout, state.strip or Strip.centred(state.table.centre)
    pieces = {bot.seat: _piece(state, bot, strip) for bot in bout.bots}
    stage = stage_of(bout, [(seat.tag, seat.colour) for seat in state.seats])
    return View(
        round=bout.round,
        phase=PHASES[bout.turn >= bout.house.turn_limit and not bout.exhibition],
        table=state.table,
        pieces=tuple(pieces[seat] for seat in range(len(state.seats))),
        markers=tuple(piece for piece in pieces.values() if piece.role),
        shapes=tuple(_markings(bout, strip)),
        stage=replace(stage, strip=state.strip),
        paper_markers=tuple(each for bot in bout.bots for each in _paper_markers(bot, pieces[bot.seat])),
    )


def edit(state: State, change: Edit) -> str:
    if not isinstance(change, SetField):
        raise Refused("Only a script moves a bot, and the arena is set before the bout.")
    tags = [*(seat.tag for seat in state.seats), HOUSE_TAG]
    bot = state.bout.seated(tags.index(change.tag))
    return BotEditor(state, bot, _sheet(state, bot)).apply(change)


class BotEditor(SheetEditor[State, Bot]):
    """Stores the edits to a bot's sheet. A part's fields end in its number, as in `shock.2`."""

    def set_conceded(self, conceded: bool) -> None:
        if self.owner.house:
            raise Refused(f"{self.owner.name} cannot concede.")
        self.state.conceded = self.owner.seat if conceded else None

    def set_lost(self, field: str, lost: int) -> None:
        self.owner.parts[int(field.removeprefix("boxes."))].condition = 100 - BOXES * lost

    def set_figure(self, key: str, figure: Figure) -> None:
        bot = self.owner
        match key.split("."):
            case ["condition", number]:
                bot.parts[int(number)].condition = int(figure)
            case ["shock", number]:
                bot.parts[int(number)].shock = int(figure)
            case ["tally"]:
                bot.tally = int(figure)
            case ["Flipped"]:
                bot.flipped = harm.FLIPPED_TURNS if figure else 0
            case ["Scorched"]:
                bot.scorched = bool(figure)
            case ["Loose"]:
                bot.loose = bool(figure)
            case ["Scrambled"] if figure:
                harm.scramble(self.state.bout, bot)
            case ["Scrambled"]:
                bot.scrambled = 0
                bot.order.sort()

    def describe_track(self, track: Track, lost: int) -> str:
        return f"{track.label} set to {100 - BOXES * lost}"

    def describe_dial(self, panel: Panel, dial: Dial, figure: Figure) -> str:
        if dial.key.startswith("shock."):
            return f"{dial.label} shock set to {figure}"
        return super().describe_dial(panel, dial, figure)
