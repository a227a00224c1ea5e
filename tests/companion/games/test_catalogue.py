"""The catalogue of games."""

import subprocess
import sys
from pathlib import Path

from companion.games import GAMES


def packages_loaded_by(code):
    script = f"import sys\nfrom companion.games import GAMES\n{code}\nprint(*sys.modules)"
    root = Path(__file__).parents[3]
    modules = subprocess.check_output([sys.executable, "-c", script], cwd=root, text=True).split()
    return {name.split(".")[2] for name in modules if name.startswith("companion.games.")}


def test_asking_about_keys_loads_no_game():
    code = "assert 'bots' in GAMES and len(list(GAMES)) == len(GAMES) and GAMES.get('chess') is None"
    assert packages_loaded_by(code) == set()


def test_looking_up_a_game_loads_only_its_package():
    assert packages_loaded_by("GAMES['rubber']") == {"rubber"}


def test_each_game_is_listed_under_its_own_key():
    assert [game.key for game in GAMES.values()] == list(GAMES)
