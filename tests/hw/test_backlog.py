from threading import Thread
from types import SimpleNamespace

import pytest

from hw.backlog import MOST_WAITING, Backlog


def numbers(backlog):
    return [number for number, _ in iter(lambda: backlog.take(60), None)]


def test_with_no_patience_only_the_newest_waits():
    backlog = Backlog(0)
    for picture in "abc":
        backlog.put(picture)
    assert backlog.take(0) == (2, "c")
    with pytest.raises(TimeoutError):
        backlog.take(0)


def test_a_slow_worker_on_a_live_stream_is_never_further_behind_than_the_patience():
    clock = SimpleNamespace(now_s=0.0)
    backlog = Backlog(2.0, lambda: clock.now_s)
    lags_s = []
    for number in range(3000):
        clock.now_s = number / 30
        backlog.put(clock.now_s)
        if number % 4 == 0:
            lags_s.append(clock.now_s - backlog.take(0)[1])
    assert 1.8 < max(lags_s) <= 2
    assert min(lags_s[-100:]) < 0.14


def test_what_arrived_before_the_end_is_kept_however_long_it_waits_and_a_fault_comes_last():
    clock = SimpleNamespace(now_s=0.0)
    backlog = Backlog(2.0, lambda: clock.now_s)
    backlog.put("a")
    backlog.put("b")
    backlog.end(OSError("stalled"))
    clock.now_s = 100
    assert [backlog.take(0), backlog.take(0)] == [(0, "a"), (1, "b")]
    with pytest.raises(OSError, match="stalled"):
        backlog.take(0)


def test_a_long_recording_sent_all_at_once_is_made_to_wait_and_loses_nothing():
    times_s = iter([0.0] * (MOST_WAITING + 1) + [100.0] * 1000)
    backlog = Backlog(2.0, lambda: next(times_s))
    for picture in range(MOST_WAITING):
        backlog.put(picture)
    with backlog._changed:
        sender = Thread(target=lambda: ([backlog.put(picture) for picture in range(500)], backlog.end()))
        sender.start()
        while backlog._live:
            backlog._changed.wait(0.01)
        assert backlog.arrived == MOST_WAITING
    assert numbers(backlog) == list(range(MOST_WAITING + 500))
    sender.join()
