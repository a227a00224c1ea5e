"""The menu of a game in play."""

from functools import partial

from companion.core.game import SetObstacles, SetTerrain
from companion.core.ground import BoutArena
from companion.core.hexes.boards import Atlas, Board
from companion.core.table import Course
from companion.play.referee.referee import Referee
from companion.play.station.buttons import ButtonsAndLights
from companion.play.station.camera_choice import CameraChoice
from companion.play.station.live_settings import LiveSettings
from companion.ui.dialogs.dice_ways import choose_dice_ways
from companion.ui.dialogs.terrain_key import show_key
from companion.ui.navigation import ScreenName
from companion.ui.parts.keys import off_key, phone_key
from companion.ui.shell import Shell
from companion.ui.widgets.controls import Act, Key, grid


class GameMenu:
    """The dialog behind a game's Menu key."""

    def __init__(
        self,
        shell: Shell,
        referee: Referee,
        settings: LiveSettings,
        camera: CameraChoice,
        buttons: ButtonsAndLights,
    ) -> None:
        self._shell = shell
        self._referee = referee
        self._settings = settings
        self._camera = camera
        self._buttons = buttons

    def open(self, panel_shown: bool = False, toggle_panel: Act | None = None) -> None:
        shell = self._shell
        game = self._referee.match.game
        far_side = self._settings.now.far_side
        turn_view = shell.then(partial(self._settings.change, far_side=not far_side))
        goal = self._referee.now.view.goal
        keys = []
        if isinstance(game.ground, Atlas):
            keys.append(Key("The map", self._repaint_map, "Repaint its terrain"))
            keys.append(Key("Key to the map", partial(show_key, shell, game.ground.terrains)))
        elif not isinstance(game.ground, BoutArena):
            keys.append(Key("Obstacles", self._redraw_obstacles, "Add, move or remove them"))
        if not isinstance(game.ground, BoutArena):
            seats = self._referee.match.setup.seats
            keys.append(
                Key(
                    "Dice",
                    partial(choose_dice_ways, shell, self._settings, seats),
                    "Thrown, tapped or by the app",
                )
            )
        keys += [
            Key("Phones and TV", shell.go.share, "A screen for every seat"),
            Key("Settings", shell.go.settings, "The voice, and hands-free play"),
            Key("Replay", shell.go.replay_of_open_game, "The game so far"),
            Key("Rules", partial(shell.go.rules, game, goal), "And the goal" if goal else ""),
            Key("House rules", self._house_rules if game.house.panels else None),
            Key("Turn the view", turn_view, f"For players on the {'near' if far_side else 'far'} side"),
        ]
        if self._buttons.panel.mock and toggle_panel:
            label = f"{'Hide' if panel_shown else 'Show'} the button panel"
            keys.append(Key(label, shell.then(toggle_panel), "Keys: Space, U, R and M"))
        if self._camera.tracking.fault:
            keys.append(phone_key(shell, self._camera))
        keys += [Key("Check-up", shell.go.check_up), off_key(shell)]
        leave = Key(
            "Leave the game", partial(shell.home, ScreenName.LEAGUE), "It is saved, and can be continued"
        )
        shell.open("Menu", grid(keys, 3, 56), leave, width=760)

    def _house_rules(self) -> None:
        match = self._referee.match
        self._shell.go.house_rules(match.game, match.game.house.figures(match.state.house))

    def _redraw_obstacles(self) -> None:
        table = self._referee.now.view.table

        def done(course: Course) -> None:
            if course.obstacles != table.obstacles:
                self._referee.edit(SetObstacles(obstacles=course.obstacles))
            self._shell.back()

        self._shell.go.obstacles(table, "Back to the game", done)

    def _repaint_map(self) -> None:
        table = self._referee.now.view.table

        def done(board: Board) -> None:
            if table.board and board.rows != table.board.rows:
                self._referee.edit(SetTerrain(rows=board.rows))
            self._shell.back()

        self._shell.go.hex_map(self._referee.match.game, table, None, done)
