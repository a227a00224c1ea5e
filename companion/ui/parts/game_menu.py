"""The menu of a game in play."""

from functools import partial

from companion.core.game import SetObstacles, SetTerrain
from companion.core.ground import BoutArena
from companion.core.hexes.boards import Atlas, Board
from companion.core.table import Course
from companion.play.referee.referee import Referee
from companion.ui.dialogs.terrain_key import show_key
from companion.ui.screens.checkup import CheckupScreen
from companion.ui.screens.hex_map import MapScreen
from companion.ui.screens.house_rules import HouseScreen
from companion.ui.screens.obstacles import ObstacleScreen
from companion.ui.screens.phone import phone_key
from companion.ui.screens.replay import ReplayScreen
from companion.ui.screens.rules import RulesScreen
from companion.ui.screens.settings import off_key
from companion.ui.shell import Shell
from companion.ui.widgets.controls import Act, Key, grid


def open_menu(
    shell: Shell, referee: Referee, panel_shown: bool = False, toggle_panel: Act | None = None
) -> None:
    game = referee.match.game

    def house_rules() -> None:
        shell.push(HouseScreen(shell, game, game.house.figures(referee.match.state.house)))

    far_side = shell.station.settings.far_side
    keys = []
    if isinstance(game.ground, Atlas):
        keys.append(Key("The map", partial(_repaint, shell, referee), "Repaint its terrain"))
        keys.append(Key("Key to the map", partial(show_key, shell, game.ground.terrains)))
    elif not isinstance(game.ground, BoutArena):
        keys.append(Key("Obstacles", partial(_redraw, shell, referee), "Add, move or remove them"))
    keys += [
        Key("Replay", lambda: shell.push(ReplayScreen.of_open_game(shell)), "The game so far"),
        Key("Rules", lambda: shell.push(RulesScreen(shell, game))),
        Key("House rules", house_rules if game.house.panels else None),
        Key(
            "Turn the view",
            shell.then(partial(shell.station.change_settings, far_side=not far_side)),
            f"For players on the {'near' if far_side else 'far'} side",
        ),
    ]
    if shell.station.panel.mock and toggle_panel:
        label = f"{'Hide' if panel_shown else 'Show'} the button panel"
        keys.append(Key(label, shell.then(toggle_panel), "Keys: Space, U, R and M"))
    if shell.station.tracking.fault:
        keys.append(phone_key(shell))
    keys += [Key("Check-up", lambda: shell.push(CheckupScreen(shell))), off_key(shell)]
    leave = Key("Leave the game", partial(shell.home, "league"), "It is saved, and can be continued")
    shell.open("Menu", grid(keys, 2, 56), leave, width=560)


def _redraw(shell: Shell, referee: Referee) -> None:
    table = referee.now.view.table

    def done(course: Course) -> None:
        if course.obstacles != table.obstacles:
            referee.edit(SetObstacles(obstacles=course.obstacles))
        shell.back()

    shell.push(ObstacleScreen(shell, table, "Back to the game", done))


def _repaint(shell: Shell, referee: Referee) -> None:
    table = referee.now.view.table

    def done(board: Board) -> None:
        if table.board and board.rows != table.board.rows:
            referee.edit(SetTerrain(rows=board.rows))
        shell.back()

    shell.push(MapScreen(shell, referee.match.game, table, None, done))
