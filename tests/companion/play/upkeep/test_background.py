import threading
from contextlib import closing
from random import Random

import pytest

from companion.core.rulings import Refused
from companion.play.station import Station
from companion.play.userdata.folder import DataFolder
from vision.inputs import InputError


def test_the_queue_runs_on_while_a_job_takes_its_time_and_closing_waits_for_it(data):
    station, freed, done = Station(DataFolder(data), "none", Random(0)), threading.Event(), []
    station.background.run("writing the report", lambda: freed.wait(60), done.append)
    station.queue.post(lambda: done.append("a press"))
    station.pump(0)
    assert done == ["a press"]
    with pytest.raises(Refused, match="Still writing the report"):
        station.background.run("writing the game", list, done.append)
    freed.set()
    station.background.close()
    station.pump(0)
    station.close()
    assert done == ["a press", True]


@pytest.mark.parametrize(("error", "fault"), [(InputError("the stick is full"), False), (KeyError(3), True)])
def test_a_job_that_fails_is_reported_as_any_action_is_and_the_next_one_runs(data, error, fault):
    def work():
        raise error

    with closing(Station(DataFolder(data), "none", Random(0), threaded=False)) as station:
        done = []
        station.background.run("writing", work, done.append)
        station.pump(0)
        assert (bool(station.queue.failure), station.queue.notice) == (
            fault,
            "" if fault else "the stick is full",
        )
        station.queue.failure = None
        station.background.run("writing", lambda: "written", done.append)
        station.pump(0)
        assert done == ["written"]
