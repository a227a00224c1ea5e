"""The players' own scenarios: one TOML file each, in the data folder."""

from pathlib import Path
from typing import Any

import tomli_w

from companion.core.game import Game
from companion.core.names import imported_name
from companion.core.rulings import Refused
from companion.core.scenarios import Scenario
from companion.core.situations import require_modest_size, tidied
from companion.core.staging import require_playable
from companion.play.userdata.folder import DataFolder
from companion.play.userdata.own_parts import find_game
from companion.store.naming import first_free, same_name
from companion.store.typed_files import faults_in, files_in, parse, read_toml
from companion.store.writing import write_whole
from vision.inputs import InputError


def _parse(path: Path) -> Scenario:
    typed = read_toml(path, "scenario")
    with faults_in(path):
        require_modest_size(typed)
        return parse(Scenario, tidied(typed), path)


def _checked(scenario: Scenario, game: Game[Any], path: Path) -> Scenario:
    with faults_in(path):
        require_playable(scenario, game)
        return scenario.model_copy(update={"name": imported_name(scenario.name)})


def read_scenario(path: Path, folder: DataFolder) -> Scenario:
    """Reads a scenario, and checks that it can be set out."""
    scenario = _parse(path)
    with faults_in(path):
        return _checked(scenario, find_game(scenario.game, folder), path)


def write_scenario(path: Path, scenario: Scenario) -> None:
    keys = scenario.model_dump(mode="json", exclude_defaults=True)
    write_whole(path, tomli_w.dumps({"version": scenario.version, **keys}).encode())


def scenarios_for(game: Game[Any], folder: DataFolder) -> tuple[list[Scenario], list[str]]:
    """A game's ready-made scenarios, then the players'; and a complaint for each unreadable file."""
    scenarios = list(game.scenarios)
    complaints = []
    for path in sorted(files_in(folder.scenarios, ".toml")):
        try:
            if (scenario := _parse(path)).game == game.key:
                scenarios.append(_checked(scenario, game, path))
        except InputError as error:
            complaints.append(str(error))
    return scenarios, complaints


def find_scenario(game: Game[Any], folder: DataFolder, name: str) -> Scenario:
    """A scenario by its name, or by the path of its file."""
    found, complaints = scenarios_for(game, folder)
    for scenario in found:
        if same_name(scenario.name, name):
            return scenario
    if not name.lower().endswith(".toml"):
        known = ", ".join(scenario.name for scenario in found)
        raise Refused(
            "; ".join([f"{game.title} has no scenario named {name[:40]!r}, only {known}", *complaints[:1]])
        )
    scenario = read_scenario(Path(name), folder)
    if scenario.game != game.key:
        raise Refused(f"{name}: it is a scenario of {scenario.game}, not of {game.key}")
    return scenario


def add_scenario(path: Path, folder: DataFolder) -> Scenario:
    """Copies a scenario into the data folder, and returns it as saved. A name that is taken is numbered."""
    scenario = read_scenario(path, folder)
    taken, _ = scenarios_for(find_game(scenario.game, folder), folder)
    name = first_free(
        lambda number: f"{scenario.name[:16].strip()} {number}",
        lambda name: any(same_name(name, each.name) for each in taken),
        scenario.name,
    )
    saved = scenario.model_copy(update={"name": name})
    write_scenario(first_free(lambda n: folder.scenarios / f"{saved.game}-{n}.toml", Path.exists), saved)
    return saved
