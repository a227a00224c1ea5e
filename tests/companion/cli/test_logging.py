import logging
import os
import subprocess
import sys

import pytest

from companion.play.upkeep import logs


@pytest.mark.slow
def test_the_log_holds_kivys_lines_and_the_apps_and_only_verbose_prints_them(data):
    data.mkdir()
    command = [sys.executable, "-c", "from companion.cli.main import main; main()", "tour", "blogbots"]
    env = os.environ | {"SDL_VIDEODRIVER": "offscreen"}
    run = subprocess.run([*command, "--json", "--verbose"], capture_output=True, text=True, env=env)
    assert len(run.stdout.splitlines()) == 1
    for text in (run.stderr, (data / "umpire.log").read_text(encoding="utf-8")):
        assert " INFO kivy: " in text
        assert "Opened game 1, of blogbots" in text
        assert " DEBUG companion." in text


def test_without_verbose_only_the_apps_own_faults_are_printed(capsys):
    logs.log_to_terminal(verbose=False)
    logging.getLogger("kivy").critical("No clipboard")
    logging.getLogger("companion.play").warning("A loose cable")
    logging.getLogger("companion.play").error("A fault")
    assert [line.split(": ")[-1] for line in capsys.readouterr().err.splitlines()] == ["A fault"]


def test_the_log_rotates_and_never_outgrows_three_files(tmp_path):
    logs.log_to_file(tmp_path / "umpire.log")
    for _ in range(30):
        logging.getLogger("companion").error("x" * 100_000)
    sizes = {path.name: path.stat().st_size for path in tmp_path.iterdir()}
    assert sizes.keys() == {"umpire.log", "umpire.log.1", "umpire.log.2"}
    assert max(sizes.values()) <= logs.FILE_BYTES


def test_a_log_that_cannot_be_written_says_nothing_and_makes_no_folder(data, capsys):
    logs.log_to_file(data / "umpire.log")
    logging.getLogger("companion").error("A fault")
    assert capsys.readouterr().err == ""
    assert not data.exists()
