import subprocess
import sys
from contextlib import closing

import pytest

from companion.store.locks import Lock, Taken, is_locked

HOLDER = """
import sys, pathlib
from companion.store.locks import Lock
lock = Lock(pathlib.Path(sys.argv[1]))
print(flush=True)
input()
"""


@pytest.mark.parametrize("name", ["", "file"])
def test_a_shared_lock_admits_only_other_shared_ones(tmp_path, name):
    path = tmp_path / name
    with closing(Lock(path, shared=True)), closing(Lock(path, shared=True)), pytest.raises(Taken):
        Lock(path)
    with closing(Lock(path)), pytest.raises(Taken):
        Lock(path, shared=True)
    assert not is_locked(path)


def test_a_lock_is_freed_when_its_holder_is_killed(tmp_path):
    command = [sys.executable, "-c", HOLDER, str(tmp_path)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        assert is_locked(tmp_path)
        holder.kill()
    assert not is_locked(tmp_path)


def test_asking_about_a_lock_writes_nothing(tmp_path):
    assert not is_locked(tmp_path)
    assert not is_locked(tmp_path / "missing")
    assert list(tmp_path.iterdir()) == []
