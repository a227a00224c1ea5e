"""`./run`, in a copy of the clone, with scripts standing in for Python and apt."""

import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.specifiers import SpecifierSet

ROOT = Path(__file__).parents[2]
PYTHON = """#!/bin/sh
case "$1 $2" in
"--version ") echo "Python 3.{minor}.0" ;;
"-c "*) exec "{real}" -c "import sys; sys.version_info = (3, {minor}, 0); $2" ;;
"-m pip") echo "3.{minor} $*" >> "$LOG" ;;
"-m venv")
    for venv; do :; done
    mkdir -p "$venv/bin"
    cp "$0" "$venv/bin/python"
    printf '#!/bin/sh\\nfor word; do echo "<$word>"; done' > "$venv/bin/umpire"
    chmod +x "$venv/bin/umpire" ;;
esac
"""


class Laptop:
    """A machine with only the basic commands, and no Debian packages until a test adds them."""

    def __init__(self, folder, shell):
        self.clone = folder / "my clone"
        self._shell = shell
        self._commands = folder / "bin"
        self._log = folder / "log"
        self._commands.mkdir()
        self._log.touch()
        shutil.copytree(ROOT / "deploy", self.clone / "deploy")
        for name in ("run", "pyproject.toml"):
            shutil.copy(ROOT / name, self.clone)
        for name in ("cat", "chmod", "cksum", "cp", "dirname", "env", "mkdir"):
            (self._commands / name).symlink_to(shutil.which(name))
        self.add("grep", "#!/bin/sh\nexit 1")  # So it is no Pi, even when tested on one.

    def add(self, name, script):
        (self._commands / name).write_text(script)
        (self._commands / name).chmod(0o755)

    def add_python(self, name, minor):
        self.add(name, PYTHON.format(minor=minor, real=sys.executable))

    def run(self, *arguments):
        return subprocess.run(
            [*self._shell, self.clone / "run", *arguments],
            env={"PATH": str(self._commands), "LOG": str(self._log)},
            capture_output=True,
            text=True,
        )

    @property
    def installs(self):
        return self._log.read_text().splitlines()


@pytest.fixture(params=["dash", "bash --posix"])
def laptop(request, tmp_path):
    """dash has no arrays at all, and the sh of macOS is bash in its POSIX mode."""
    name, *options = request.param.split()
    if not (shell := shutil.which(name)):
        pytest.skip(f"{name} is not installed")
    return Laptop(tmp_path, [shell, *options])


def test_it_sets_up_once_and_passes_its_arguments_on(laptop):
    laptop.add_python("python3", 12)
    first = laptop.run()
    assert (first.returncode, first.stdout) == (0, ""), first.stderr
    assert laptop.run("measure", "my photo.jpg", "").stdout == "<measure>\n<my photo.jpg>\n<>\n"
    assert laptop.installs == [f"3.12 -m pip install --quiet --prefer-binary --editable {laptop.clone}"]


@pytest.mark.parametrize("minor", [9, 10, 11, 14, 15])
def test_it_takes_the_pythons_that_the_package_does_and_names_any_other(laptop, minor):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    supported = f"3.{minor}.0" in SpecifierSet(project["requires-python"])
    laptop.add_python("python3", minor)
    run = laptop.run()
    assert (run.returncode == 0) == supported == (11 <= minor <= 14)
    assert (f"python3 is Python 3.{minor}.0" in run.stderr) != supported


def test_it_finds_a_supported_python_beside_the_systems_old_one(laptop):
    laptop.add_python("python3", 9)
    laptop.add_python("python3.13", 13)
    assert laptop.run().returncode == 0
    assert laptop.installs[0].startswith("3.13 ")


@pytest.mark.parametrize("missing", ["", "libegl1", "libgl1 fonts-wqy-microhei"])
def test_on_debian_it_installs_only_the_missing_packages(laptop, missing):
    laptop.add_python("python3", 11)
    laptop.add("id", "#!/bin/sh\necho 0")
    laptop.add("apt-get", '#!/bin/sh\necho "$*" >> "$LOG"')
    laptop.add("dpkg-query", f'#!/bin/sh\ncase " {missing} " in *" $4 "*) exit 1 ;; esac\necho installed')
    assert laptop.run().returncode == 0
    asked = ["update -qq", f"install -y -qq --no-install-recommends {missing}"]
    assert laptop.installs[:-1] == (asked if missing else [])
