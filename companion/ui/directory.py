"""The one place that makes screens, and hands each the parts of the station that it uses.

A screen's module is imported when the screen is first opened, so that a launch loads only what it shows.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from copy import copy
from functools import partial
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec

from companion.core.ground import BoutArena
from companion.core.timeline import Timeline
from companion.play.prepare.lobby import Lobby, open_lobby
from companion.play.prepare.obstacle_editor import ObstacleEditor
from companion.play.station import Station
from companion.ui.dialogs.saving import FileDialogs
from companion.ui.navigation import Done, ScreenName
from companion.ui.parts.game_menu import GameMenu
from companion.ui.parts.photos import RulingPhotos
from companion.ui.shell import Screen, Shell

if TYPE_CHECKING:
    from companion.core.designs import Design, Figures
    from companion.core.game import Game, Seat, Setup
    from companion.core.hexes.boards import Board, HexMap
    from companion.core.rulings import Ruling, Why
    from companion.core.table import Course, NamedCourse, Table
    from companion.core.views import PieceView
    from companion.play.blogbots.bench import WatchedBout
    from companion.play.blogbots.first_bout import FirstBout
    from companion.play.blogbots.front_page import LeagueFrontPage
    from companion.play.blogbots.open_league import OpenLeague
    from companion.play.blogbots.open_puzzle import OpenPuzzle
    from companion.play.blogbots.script_editor import ScriptEditor
    from companion.play.blogbots.workshop_visit import WorkshopVisit
    from companion.play.referee.referee import Referee
    from companion.play.station.events import Failure
    from companion.play.userdata.roster import Roster
    from vision.table.overhead import TableMap

P = ParamSpec("P")


class ScreenDirectory:
    """Carries out `navigation.Screens`."""

    def __init__(self, station: Station, shell: Shell) -> None:
        self._station = station
        self._shell = shell

    def _open(
        self, screen: Callable[Concatenate[Shell, P], Screen], *args: P.args, **keywords: P.kwargs
    ) -> None:
        self._shell.push(screen(self._shell, *args, **keywords))

    @property
    def _far_side(self) -> bool:
        return self._station.settings.now.far_side

    @property
    def _referee(self) -> Referee:
        assert self._station.referee
        return self._station.referee

    @property
    def _game_id(self) -> int:
        assert self._station.open_game.id is not None
        return self._station.open_game.id

    def _files(self) -> FileDialogs:
        return FileDialogs(
            self._shell,
            self._station.folder,
            self._station.store,
            self._station.background,
            self._station.sharing,
        )

    def _obstacle_editor(self, table: Table) -> ObstacleEditor:
        return ObstacleEditor(self._station.tracking, self._station.folder.empty_table, table)

    def home(self) -> None:
        from companion.ui.screens.home import HomeScreen

        self._open(HomeScreen, self._station.open_game.games, self._station.store, self._station.camera)

    def settings(self) -> None:
        from companion.ui.screens.settings import SettingsScreen

        self._open(SettingsScreen, self._station.settings, self._station.camera, self._station.voice)

    def check_up(self) -> None:
        from companion.ui.screens.checkup import CheckupScreen

        self._open(CheckupScreen, self._station.folder, self._station.camera, self._station.buttons)

    def panel_test(self) -> None:
        from companion.ui.screens.checkup import PanelTestScreen

        self._open(PanelTestScreen, self._station.buttons)

    def phone(self) -> None:
        from companion.ui.screens.phone import PhoneScreen

        self._open(PhoneScreen, self._station.camera)

    def share(self) -> None:
        from companion.play.prepare.guests import guests_of
        from companion.ui.screens.share import ShareScreen

        station = self._station
        in_league = any(screen.name is ScreenName.LEAGUE for screen in self._shell.screens)
        self._open(ShareScreen, station.sharing, station.projector, partial(guests_of, station, in_league))

    def setup(self) -> None:
        from companion.play.prepare.camera_wizard import CameraWizard
        from companion.ui.screens.setup import SetupScreen

        wizard = CameraWizard(self._station.tracking, self._station.folder, self._station.queue.post)
        self._open(SetupScreen, wizard, self._station.camera)

    def kit_check(self) -> None:
        from companion.play.prepare.kit_check import KitCheck
        from companion.ui.screens.kit_check import KitCheckScreen

        station = self._station
        in_wizard = any(screen.name is ScreenName.SETUP for screen in self._shell.screens)
        check = KitCheck(station.tracking, station.queue.post)
        self._open(KitCheckScreen, check, self._print_kit, may_set_up=not (station.referee or in_wizard))

    def _print_kit(self) -> None:
        from companion.play.prepare.kit_printing import KitPrinting
        from companion.ui.dialogs.print_kit import PrintKitDialog

        station = self._station
        printing = KitPrinting(station.open_game.games, station.tracking.kit, station.settings.now.hex_mm)
        PrintKitDialog(self._shell, printing, self._files()).open()

    def history(self) -> None:
        from companion.ui.screens.history import HistoryScreen

        station = self._station
        self._open(
            HistoryScreen,
            station.open_game.games,
            station.store,
            station.background,
            station.evidence,
            self._files(),
        )

    def players(self) -> None:
        from companion.play.userdata.players import PlayerList
        from companion.ui.screens.players import PlayersScreen

        self._open(PlayersScreen, PlayerList(self._station.store), self._station.open_game.games)

    def fault(self, failure: Failure) -> None:
        from companion.ui.screens.fault import FaultScreen

        station = self._station
        self._open(FaultScreen, failure, station.open_game, self._files(), station.folder.log)

    def lesson(self, game: Game[Any]) -> None:
        station = self._station
        if isinstance(game.ground, BoutArena):
            from companion.play.blogbots.first_bout import FirstBout
            from companion.ui.screens.blogbots.first_bout import FirstBoutScreen

            self._open(FirstBoutScreen, FirstBout(station.store), not station.tracking.sees_real_table)
        else:
            from companion.ui.screens.lesson import LessonScreen

            self._open(LessonScreen, open_lobby(station, game))

    def new_game(self, game: Game[Any]) -> None:
        from companion.ui.screens.new_game import NewGameScreen

        self._open(
            NewGameScreen,
            open_lobby(self._station, game),
            self._station.settings,
            self._station.sharing,
            self._files(),
        )

    def roster(self, lobby: Lobby, seat: Seat | None) -> None:
        from companion.ui.screens.roster import RosterScreen

        self._open(RosterScreen, lobby, seat, self._station.store, self._files())

    def parts(self, lobby: Lobby) -> None:
        from companion.ui.screens.parts import PartsScreen

        self._open(PartsScreen, lobby, self._station.folder)

    def builder(self, roster: Roster, design: Design, replacing: str | None, done: Done[Design]) -> None:
        from companion.ui.screens.builder import BuilderScreen

        self._open(BuilderScreen, roster, design, replacing, done)

    def house_rules(self, game: Game[Any], in_play: Figures | None = None) -> None:
        from companion.ui.screens.house_rules import HouseScreen

        self._open(HouseScreen, game, self._station.store, in_play)

    def obstacles(self, table: Table, done_label: str, done: Done[Course]) -> None:
        from companion.ui.screens.obstacles import ObstacleScreen

        self._open(ObstacleScreen, self._obstacle_editor(table), self._far_side, done_label, done)

    def course(self, table: Table, ready_made: Sequence[NamedCourse], done: Done[Course]) -> None:
        from companion.play.prepare.course_board import CourseBoard
        from companion.ui.screens.course import CourseScreen

        editor = self._obstacle_editor(table)
        board = CourseBoard(editor, self._station.tracking, self._station.folder)
        self._open(CourseScreen, editor, board, self._far_side, ready_made, self._files(), done)

    def hex_map(
        self, game: Game[Any], table: Table, seat: Seat | None, done: Done[Board], first: HexMap | None = None
    ) -> None:
        from companion.ui.screens.hex_map import MapScreen

        tracking = self._station.tracking
        self._open(MapScreen, game, table, seat, done, tracking, self._files(), self._station.settings, first)

    def sheet(self, referee: Referee, tag: int) -> None:
        from companion.ui.screens.sheet import SheetScreen

        self._open(SheetScreen, referee, tag)

    def values(self, referee: Referee, tag: int) -> None:
        from companion.ui.screens.values import ValuesScreen

        self._open(ValuesScreen, referee, tag)

    def past_sheet(self, piece: PieceView, when: str) -> None:
        from companion.ui.screens.past_sheet import PastSheetScreen

        self._open(PastSheetScreen, piece, when)

    def rules(self, game: Game[Any], at: Why | None = None) -> None:
        from companion.ui.screens.rules import RulesScreen

        self._open(RulesScreen, game, at)

    def photo(self, ruling: Ruling, picture: TableMap) -> None:
        from companion.ui.screens.photo import PhotoScreen

        self._open(PhotoScreen, ruling, picture, self._far_side)

    def result(self) -> None:
        from companion.ui.screens.result import ResultScreen

        self._open(ResultScreen, self._referee, self._game_id, self._files(), self._follow_with)

    def _follow_with(self, setup: Setup) -> None:
        """Starts the next game for the same players. Leaving the last one's screens closes it."""
        finished = self._game_id
        self._shell.home()
        self._station.follow_with(finished, setup)
        self.game()

    def league(self, league_id: int | None = None) -> None:
        from companion.play.blogbots.front_page import LeagueFrontPage
        from companion.ui.screens.blogbots.front_page import LeagueScreen

        station = self._station
        station.open_league.open(league_id)
        front_page = LeagueFrontPage(station.open_league, station.luck)
        self._open(LeagueScreen, front_page, station.camera, station.open_game)

    def league_rules(self, front_page: LeagueFrontPage) -> None:
        from companion.ui.screens.blogbots.league_rules import LeagueRulesScreen

        self._open(LeagueRulesScreen, front_page, self._station.store)

    def arena(self, open_league: OpenLeague) -> None:
        from companion.play.blogbots.arena_layout import ArenaLayout
        from companion.ui.screens.blogbots.arena import ArenaScreen

        layout = ArenaLayout(open_league, self._station.tracking, self._station.luck)
        self._open(ArenaScreen, layout, self._far_side)

    def workshop(self, front_page: LeagueFrontPage, operator: str) -> None:
        from companion.ui.screens.blogbots.workshop import WorkshopScreen

        self._open(WorkshopScreen, front_page, operator)

    def shop(self, visit: WorkshopVisit) -> None:
        from companion.ui.screens.blogbots.shop import ShopScreen

        self._open(ShopScreen, visit)

    def script(self, visit: WorkshopVisit) -> None:
        from companion.ui.screens.blogbots.script import ScriptScreen

        self._open(ScriptScreen, visit, self._files())

    def script_line(self, script: ScriptEditor, number: int, saved: Callable[[], None]) -> None:
        from companion.ui.screens.blogbots.chips import LineScreen

        self._open(LineScreen, script, number, saved)

    def test_bench(self, script: ScriptEditor) -> None:
        from companion.ui.screens.blogbots.sparring import SparringScreen

        self._open(SparringScreen, script)

    def watch(self, bout: WatchedBout) -> None:
        from companion.ui.screens.blogbots.watch import WatchScreen

        self._open(WatchScreen, bout, self._far_side)

    def puzzles(self) -> None:
        from companion.ui.screens.blogbots.puzzle_list import offer_puzzles

        offer_puzzles(self._shell, self._station.store, self._files())

    def puzzle(self, puzzle: OpenPuzzle) -> None:
        from companion.ui.screens.blogbots.puzzle import PuzzleScreen

        self._open(PuzzleScreen, puzzle, self._files(), self._far_side)

    def own_workshop(self, puzzle: OpenPuzzle) -> None:
        """Opens the workshop of a puzzle, or of the lesson."""
        from companion.play.blogbots.front_page import LeagueFrontPage

        self.workshop(LeagueFrontPage(puzzle, self._station.luck), puzzle.operator)

    def first_bout(self, lesson: FirstBout) -> None:
        station = self._station
        station.start(lesson.setup(station.tracking, station.luck.getrandbits(53)))
        lesson.game_id = self._game_id
        self.game()

    def game(self) -> None:
        """Opens the screen of the open game."""
        station = self._station
        menu = GameMenu(self._shell, self._referee, station.settings, station.camera, station.buttons)
        photos = RulingPhotos(self._shell, station.evidence, self._game_id)
        if isinstance(self._referee.match.game.ground, BoutArena):
            from companion.ui.screens.bout import BoutScreen

            self._open(BoutScreen, station.open_game, station.tracking, station.settings, menu, photos)
        else:
            from companion.ui.screens.play import PlayScreen

            self._open(
                PlayScreen,
                station.open_game,
                station.tracking,
                station.settings,
                station.buttons,
                menu,
                photos,
            )

    def saved_game(self, game_id: int) -> None:
        """Resumes a saved game, and shows it in place of every screen but the first."""
        self._station.resume(game_id)
        self._shell.home()
        self.resumed_game()

    def resumed_game(self) -> None:
        """Opens the screen of the open game. A bout gets its league behind it, to go back to."""
        match = self._referee.match
        if isinstance(match.game.ground, BoutArena):
            from companion.play.blogbots.open_league import counted_by_a_league, league_awaiting

            if open_league := league_awaiting(self._station.store, self._game_id):
                self.league(open_league.id)
            elif counted_by_a_league(self._station.store, self._game_id):
                kept = "The league has counted this bout, and keeps that result however it ends here."
                self._shell.notify(match.closed_because or kept)
        self.game()

    def replay_of_open_game(self, to_undo: bool = False) -> None:
        match = self._referee.match
        self._replay(self._game_id, partial(Timeline, match.game, copy(match.log)), self._referee, to_undo)

    def replay_of_saved_game(self, game_id: int) -> None:
        from companion.play.saved.history import timeline_of

        self._replay(game_id, partial(timeline_of, self._station.store.lazy_log(game_id)), None, False)

    def _replay(
        self, game_id: int, read: Callable[[], Timeline], referee: Referee | None, to_undo: bool
    ) -> None:
        from companion.ui.screens.replay import ReplayLoadingScreen, ReplayScreen

        photos = RulingPhotos(self._shell, self._station.evidence, game_id)
        make = partial(ReplayScreen, self._shell, referee, photos, self._far_side, to_undo)
        self._open(ReplayLoadingScreen, self._station.background, read, make)
