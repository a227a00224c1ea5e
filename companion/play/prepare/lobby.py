"""Getting a game ready: a counter put on the table takes a seat."""

from collections.abc import Callable
from random import Random
from typing import Any

from calibration.print.standard_kit import COLOURS
from companion.core.designs import Design, Figure
from companion.core.game import Game, GameOption, RulerSize, Seat, Setup
from companion.core.ground import BoutArena, RaceTrack
from companion.core.hexes.boards import Atlas, Board
from companion.core.match import Match, opening
from companion.core.plane.geometry import Pose, bearing_deg, step
from companion.core.rulings import Refused
from companion.core.scenarios import Scenario, Strength
from companion.core.staging import seated_for, staged, table_for, trial_setup
from companion.core.table import Course, Table
from companion.play.prepare.base_check import BaseCheck
from companion.play.station import Station
from companion.play.station.live_settings import LiveSettings
from companion.play.tracking.arena_strip import find_strip
from companion.play.tracking.table_tracking import TableTracking
from companion.play.userdata.folder import DataFolder
from companion.play.userdata.own_parts import with_own_parts
from companion.play.userdata.players import PlayerList, dice_of
from companion.play.userdata.roster import Roster
from companion.store.games import GameStore
from companion.store.players import Player
from companion.store.writing import write_whole
from vision.table.kit import Kit

# Opposite pairs first, so that any number of players start well apart.
PLACES_DEG = (180, 0, 90, 270, 145, 325, 35, 215)
TEAMS = ("", "A", "B", "C", "D")


class Lobby:
    """The seats, designs and options of a game that has not yet started."""

    def __init__(
        self,
        game: Game[Any],
        tracking: TableTracking,
        folder: DataFolder,
        store: GameStore,
        settings: LiveSettings,
        luck: Random,
        start_game: Callable[[Setup], None],
    ) -> None:
        self.game = with_own_parts(game, folder)
        self._tracking = tracking
        self._folder = folder
        self._settings = settings
        self._luck = luck
        self._start_game = start_game
        self._counters = tracking.kit.counters(self.game.piece_role)
        self.roster = Roster(store, self.game)
        self.players = PlayerList(store)
        self.scenario: Scenario | None = None
        self.bases = BaseCheck(game.key, tracking, settings) if isinstance(game.ground, Atlas) else None
        self.one_off: dict[str, Figure] = {}
        """House numbers for this game alone."""
        self._seats: dict[int, Seat] = {}
        self._fixed_seats: tuple[Seat, ...] = ()
        self._fixed_for: object = None
        self._lifted: dict[int, Seat] = {}
        self.options = {option.key: option.choices[0] for option in self.game.options}
        self.unit_mm = min(
            (ruler.pitch_mm for ruler in self._tracking.kit.ruler), default=RulerSize().unit_mm
        )
        self._ruler_seen: str | None = None
        self._hands = self._tracking.hands
        self._hands.put_obstacles([])
        self._hands.lift(*self._tracking.kit.pieces)
        if self.by_touch:
            for _ in range(min(self.game.players[0], len(self._counters))):
                self.add()

    @property
    def by_touch(self) -> bool:
        """Whether seats are added on the screen, because there are no real counters to put down."""
        return not self._tracking.sees_real_table

    @property
    def kit(self) -> Kit:
        return self._tracking.kit

    @property
    def seats(self) -> tuple[Seat, ...]:
        """As they will play, with whatever the scenario fixes."""
        seats = tuple(self._seats.values())
        # Every frame asks several times, and a side's changes to its design are slow to check.
        if self._fixed_for != (self.scenario, seats):
            sides = self.scenario.side if self.scenario else ()
            fixed = [seated_for(side, self.game, seat) for side, seat in zip(sides, seats, strict=False)]
            self._fixed_seats = (*fixed, *seats[len(fixed) :])
            self._fixed_for = self.scenario, seats
        return self._fixed_seats

    @property
    def seats_wanted(self) -> range:
        return self.scenario.players if self.scenario else self.game.players

    def choose_scenario(self, scenario: Scenario | None) -> None:
        """With no real counters, it also adds or takes away seats until there are as many as it needs."""
        self.scenario = scenario
        if not self.by_touch:
            return
        put_down = (counter.id for counter in self._counters if self._hands.pose_of(counter.id))
        tags = list(dict.fromkeys([*self._seats, *put_down]))
        for tag in tags[self.seats_wanted[-1] :]:
            self.remove(tag)
        for _ in range(self.seats_wanted[0] - len(tags)):
            self.add()

    def goal_of(self, scenario: Scenario) -> str:
        """A scenario's goal in words, before anybody has taken its seats."""
        setup = staged(scenario, self.game, trial_setup(scenario, self.game, scenario.players[0]))
        names = [side.name or side.design or f"Side {number}" for number, side in enumerate(scenario.side, 1)]
        seats = (
            seat.model_copy(update={"player": name}) for seat, name in zip(setup.seats, names, strict=False)
        )
        named = setup.model_copy(update={"seats": tuple(seats)})
        goal = Match(self.game, opening(self.game, named)).view().goal
        return goal.rule if goal else ""

    @property
    def laid_table(self) -> Table:
        """The table, with any scenario's ground in the middle of it."""
        return table_for(self.scenario, self.game, self.table) if self.scenario else self.table

    @property
    def table(self) -> Table:
        settings = self._settings.now
        return Table(
            area=self._tracking.area,
            tolerance_mm=settings.tolerance_mm,
            tolerance_deg=settings.tolerance_deg,
            metric=settings.metric,
        )

    def look(self) -> None:
        """Seats the counters that are at rest on the table, and unseats those that were taken away."""
        reading = self._tracking.reading
        if not (reading and self._tracking.seeing and reading.settled):
            return
        for counter in self._counters:
            if self._tracking.piece(counter.id):
                self._seat(counter.id)
            elif counter.id in self._seats:
                self._lifted[counter.id] = self._seats.pop(counter.id)
        if reading.rulers and reading.rulers[0].name != self._ruler_seen:
            self._ruler_seen = reading.rulers[0].name
            self.unit_mm = next(r.pitch_mm for r in self._tracking.kit.ruler if r.name == self._ruler_seen)

    @property
    def ruler(self) -> RulerSize | None:
        """The race's ruler: whichever was last put on the table, or picked on the screen."""
        if not isinstance(self.game.ground, RaceTrack):
            return None
        ruler = next((ruler for ruler in self._tracking.kit.ruler if ruler.pitch_mm == self.unit_mm), None)
        return RulerSize(unit_mm=ruler.pitch_mm, click_deg=ruler.click_deg) if ruler else RulerSize()

    def next_unit(self) -> None:
        units = sorted({ruler.pitch_mm for ruler in self._tracking.kit.ruler} | {self.unit_mm})
        self.unit_mm = units[(units.index(self.unit_mm) + 1) % len(units)]

    def next_choice(self, option: GameOption) -> None:
        choices = option.choices
        self.options[option.key] = choices[(choices.index(self.options[option.key]) + 1) % len(choices)]

    def _seat(self, tag: int) -> None:
        if tag in self._seats or len(self._seats) == self.game.players[-1]:
            return
        counter = self._tracking.kit.pieces[tag]
        taken = [seat.design for seat in self.seats]
        design = min(self.game.designs, key=lambda design: taken.count(design.name))
        colour = counter.colour or list(COLOURS.values())[self._counters.index(counter) % len(COLOURS)]
        fresh = Seat(
            tag=tag,
            counter=counter.label,
            colour=colour,
            base_mm=self._tracking.base_mm(tag),
            design=design.name,
        )
        markers = [piece.id for piece in self._tracking.kit.piece if piece.role == self.game.marker_role]
        marker = next(iter(markers[self._counters.index(counter) :]), None)
        self._seats[tag] = self._lifted.get(tag, fresh.model_copy(update={"marker": marker}))
        usual = self.players.with_colour(colour)
        if usual and tag not in self._lifted and all(seat.player != usual.name for seat in self.seats):
            self._name(tag, usual)

    def _name(self, tag: int, player: Player | None) -> None:
        self.change(tag, player=player.name if player else "", computer=False, strength=None)
        last_played = player and player.designs.get(self.game.key)
        if design := next((each for each in self.roster.designs if each.name == last_played), None):
            self.give(tag, design)

    def seat_player(self, tag: int, player: Player | None) -> None:
        """Gives a seat to a player, with their last design and their way of rolling. None is a guest."""
        if tag not in self._seats:
            return
        for seat in self.seats:
            if player and seat.player == player.name:
                self.change(seat.tag, player="")
        self._name(tag, player)
        if player and (way := dice_of(player)):
            self._settings.change(seat_dice=self._settings.now.with_dice(self._seats[tag].counter, way))

    def seat_computer(self, tag: int, strength: Strength) -> None:
        self.change(tag, player="", computer=True, strength=strength)

    def add(self) -> None:
        """Seats another player. On the simulated table, their counter is put down to be seen."""
        taken = self._hands.pose_of if self._hands.simulated else self._seats.get
        free = [place for place, counter in enumerate(self._counters) if not taken(counter.id)]
        if not free:
            raise Refused("Every counter in the kit is taken.")
        place = free[0]
        counter = self._counters[place]
        x, y = self.table.centre
        across, up = step((0, 0), PLACES_DEG[place % len(PLACES_DEG)], 0.45 if place < 2 else 0.85)
        at = (x + x * across, y + y * up)
        if not self._hands.put(counter.id, Pose(*at, bearing_deg(at, (x, y)))):
            self._seat(counter.id)

    def remove(self, tag: int) -> None:
        self._hands.lift(tag)
        if not self._hands.simulated:
            self._seats.pop(tag, None)

    def change(self, tag: int, **changes: object) -> None:
        if tag in self._seats:
            self._seats[tag] = self._seats[tag].model_copy(update=changes)

    def give(self, tag: int, design: Design) -> None:
        build = None if design in self.game.designs else dict(design.figures)
        self.change(tag, design=design.name, build=build)

    def follow_roster(self) -> None:
        """Brings the seats up to date with any edits to their designs."""
        own = {design.name: design for design in self.roster.own}
        for seat in self.seats:
            if seat.build and seat.design in own:
                self.give(seat.tag, own[seat.design])

    def next_team(self, seat: Seat) -> None:
        teams = TEAMS[: 1 + max(len(self.seats) // 2, 2)]
        team = teams[(teams.index(seat.team) + 1) % len(teams)] if seat.team in teams else ""
        self.change(seat.tag, team=team)

    @property
    def hitch(self) -> str:
        """Why the game cannot start yet."""
        players = self.seats_wanted
        teams = {seat.team for seat in self.seats}
        if len(self.seats) not in players:
            most = f" to {players[-1]}" if len(players) > 1 else ""
            return f"{len(self.seats)} seated. It takes {players[0]}{most}."
        if len(teams) == 1 and teams != {""} and len(self.seats) > 2:
            return "One team has nobody to play against."
        return ""

    def warnings(self, ground: Course | Board | None = None) -> list[str]:
        """What is amiss with a hex game's bases, on this ground if it is known. It may still start."""
        hex_mm = ground.grid.size_mm if isinstance(ground, Board) else None
        return self.bases.warnings(self.seats, hex_mm) if self.bases else []

    def start(self, ground: Course | Board) -> None:
        if self.hitch:
            raise Refused(self.hitch)
        seats = self.seats
        if len(seats) <= 2:
            # Two players are always rivals, whatever teams they had before the others left.
            seats = tuple(seat.model_copy(update={"team": ""}) for seat in seats)
        table = self.table.with_board(ground) if isinstance(ground, Board) else self.table.with_course(ground)
        brief: dict[str, Any] = {}
        if isinstance(self.game.ground, BoutArena):
            brief = {"seed": self._luck.getrandbits(53), "strip": find_strip(self._tracking)}
        setup = Setup(
            game=self.game.key,
            seats=seats,
            table=table,
            ruler=self.ruler,
            options=self.options,
            house=self.roster.house | self.one_off,
            brief=brief,
        )
        self._start_game(staged(self.scenario, self.game, setup) if self.scenario else setup)
        self._set_tag_heights()

    def _set_tag_heights(self) -> None:
        """Writes the designs' tag heights into the kit, since a model's height belongs to its tag."""
        kit = self._tracking.kit
        for seat in self.seats:
            if height_mm := (seat.build or {}).get("tag_height_mm"):
                kit = kit.with_height(seat.tag, float(height_mm))
        if kit != self._tracking.kit and not self._hands.simulated:
            write_whole(self._folder.kit, kit.to_toml())
            self._tracking.track(kit)


def open_lobby(station: Station, game: Game[Any]) -> Lobby:
    """A lobby at the station's table, whose game will start there."""
    return Lobby(
        game, station.tracking, station.folder, station.store, station.settings, station.luck, station.start
    )
