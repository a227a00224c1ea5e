import json
import os
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from PIL import Image

from companion.games import GAMES
from companion.play.userdata.roster import Roster
from companion.store.games import GameStore
from hw import screens

ROOT = Path(__file__).parents[3]
SHOT = {
    "game": "bots",
    "ask": "shot",
    "base_in": 1,
    "firer": {"at_in": [0, 0], "heading_deg": 0, "accuracy": "Good"},
    "weapon": {"side": "front", "range": "Fair"},
    "target": {"at_in": [7, 0], "heading_deg": 180},
}


def holds(found, expected):
    if isinstance(expected, dict):
        return found.keys() == expected.keys() and all(holds(found[key], expected[key]) for key in expected)
    return found == pytest.approx(expected, abs=0.005)


def test_the_reference_situations(umpire, shared, tmp_path):
    cases = [
        c for c in json.loads((shared / "situations.json").read_text()) if c["situation"]["game"] in GAMES
    ]
    assert cases
    for case in cases:
        (tmp_path / "case.json").write_text(json.dumps(case["situation"]))
        (ruling,) = umpire("judge", tmp_path / "case.json", "--json").lines
        assert all(holds(ruling[key], value) for key, value in case["answer"].items()), case["name"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{", "not a valid situation file"),
        ("[]", "one JSON object"),
        (json.dumps(SHOT | {"game": "chess"}), "no game 'chess'"),
        (json.dumps(SHOT | {"ask": "dance"}), "'shot' or 'move'"),
        (json.dumps(SHOT | {"base_in": 0}), "base_in"),
        (json.dumps(SHOT | {"obstacle_in": []}), "obstacle_in: unknown key"),
        (json.dumps(SHOT).replace("Good", "Grand"), "firer, accuracy: 'Grand' is not on the ladder"),
    ],
)
def test_a_bad_situation_is_named(umpire, tmp_path, text, cause):
    (tmp_path / "case.json").write_text(text)
    complaint = umpire("judge", tmp_path / "case.json").complaint
    assert "case.json" in complaint
    assert cause in complaint


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_simulate_finishes_and_repeats_with_its_seed(umpire, data, game):
    first, second = (umpire("simulate", game, "--games", 2, "--seed", 3, "--json").lines for _ in range(2))
    assert first == second
    assert first[0]["finished"] == 2
    assert not data.exists()


def test_with_no_display_it_names_the_commands_that_work(umpire, monkeypatch, tmp_path):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(screens, "DRM", tmp_path)
    assert "umpire tour, simulate" in umpire().complaint
    assert "no such clip" in umpire("play", "--camera", tmp_path / "gone.mp4").complaint


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True
    )
    shutil.unpack_archive(next(folder.glob("*.whl")), folder / "site", "zip")
    return folder / "site"


@pytest.mark.slow
@pytest.mark.parametrize("game", ["bots", "rubber", "buildfight", "blogbots"])
def test_the_tour_plays_to_the_end_from_a_wheel_outside_the_checkout(site, tmp_path, data, game):
    """One game is played on an upright display, where the picture and the touches are turned.

    The race is its guided one. A whole race, and the other games, are toured by the screens' tests.
    """
    size = {"bots": "720x1280", "rubber": "1280x720", "buildfight": "1280x720"}.get(game, "800x480")
    code = "import companion.cli.main as m, sys; assert sys.argv[1] in m.__file__; m.main(sys.argv[2:])"
    tour = ["tour", game, "--size", size, "--shots", tmp_path / "shots", "--json"]
    tour += ["--lesson"] if game == "rubber" else []
    environment = os.environ | {"PYTHONPATH": str(site), "SDL_VIDEODRIVER": "offscreen"}
    run = subprocess.run(
        [sys.executable, "-c", code, site, *tour],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stderr
    result = json.loads(run.stdout)
    assert (result["finished"], result["false_nudges"]) == (True, 0)
    with closing(GameStore(data / "games.sqlite")) as store:
        assert [(game.id, game.result) for game in store.games()] == [(result["game_id"], result["result"])]
        assert Roster(store, GAMES[game]).house == {}
    assert (site / "companion/web/static/phone.js").is_file()
    assert "draw" not in result["result"]
    shots = list((tmp_path / "shots").glob("*.png"))
    assert len(shots) >= 6
    with Image.open(shots[0]) as shot:
        assert shot.size == ((800, 480) if size == "800x480" else (1280, 720))


@pytest.mark.slow
def test_a_hands_free_tour_counts_touches_and_logs_thrown_dice(data):
    tour = [Path(sys.executable).with_name("umpire"), "tour", "bots", "--hands-free", "--seed", "1", "--json"]
    environment = os.environ | {"SDL_VIDEODRIVER": "offscreen"}
    run = subprocess.run(tour, env=environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    result = json.loads(run.stdout)
    assert result["finished"]
    assert 0 < result["touches"] <= 2
    with closing(GameStore(data / "games.sqlite")) as store:
        assert any(entry.kind == "answer" and entry.throw for entry in store.log(result["game_id"]))
