"""Writing a game out from the screen, to a USB stick if there is one."""

from companion.play.exchange import new_file
from companion.play.transfer import export_game
from companion.ui.shell import Shell


def save_export(shell: Shell, game_id: int) -> None:
    station = shell.station
    path = new_file(station.folder, f"game {game_id}", ".json")
    export_game(station.store, game_id, path)
    station.notice = f"Saved as {path}"


def save_report(shell: Shell, game_id: int) -> None:
    from companion.play.report import write_report  # Its templates would slow every launch.

    station = shell.station
    path = new_file(station.folder, f"report {game_id}", ".html")
    write_report(station.store, game_id, path)
    station.notice = f"Saved as {path}. It opens in any browser."
