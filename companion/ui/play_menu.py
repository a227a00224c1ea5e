"""The menu of a game in play."""

from functools import partial

from companion.core.boards import Board
from companion.core.game import SetObstacles, SetTerrain
from companion.core.table import Course
from companion.play.referee import Referee
from companion.ui import theme
from companion.ui.checkup import CheckupScreen
from companion.ui.hex_map import MapScreen
from companion.ui.house import HouseScreen
from companion.ui.obstacles import ObstacleScreen
from companion.ui.settings import off_key
from companion.ui.shell import Shell
from companion.ui.widgets import Act, Box, Key, sized


def open_menu(
    shell: Shell, referee: Referee, panel_shown: bool = False, toggle_panel: Act | None = None
) -> None:
    game, house = referee.match.game, referee.match.state.house
    rows: list[Box] = [
        Key("The map", partial(_repaint, shell, referee), "Repaint its terrain")
        if game.atlas
        else Key("Obstacles", partial(_redraw, shell, referee), "Add, move or remove them"),
        Key("House rules", lambda: shell.push(HouseScreen(shell, game, game.house.figures(house)))),
    ]
    if game.announced:
        del rows[0]
    if shell.station.panel.mock and toggle_panel:
        label = f"{'Hide' if panel_shown else 'Show'} the button panel"
        rows.append(Key(label, shell.then(toggle_panel), "Keys: Space, U, R and M"))
    check_up = Key("Check-up", lambda: shell.push(CheckupScreen(shell)))
    rows.append(Box(check_up, off_key(shell), **sized(height=theme.TARGET)))
    shell.open(
        "Menu",
        *rows,
        Key("Leave the game", partial(shell.home, "league"), "It is saved, and can be continued"),
    )


def _redraw(shell: Shell, referee: Referee) -> None:
    table = referee.scene.view.table

    def done(course: Course) -> None:
        if course.obstacles != table.obstacles:
            referee.edit(SetObstacles(obstacles=course.obstacles))
        shell.back()

    shell.push(ObstacleScreen(shell, table, "Back to the game", done))


def _repaint(shell: Shell, referee: Referee) -> None:
    table = referee.scene.view.table

    def done(board: Board) -> None:
        if table.board and board.rows != table.board.rows:
            referee.edit(SetTerrain(rows=board.rows))
        shell.back()

    shell.push(MapScreen(shell, referee.match.game, table, None, done))
