"""The commands that take a camera's address, against servers on loopback."""

import json

import cv2
import pytest

from companion.core.plane.geometry import Pose
from companion.play.userdata.folder import DataFolder
from companion.play.userdata.settings import Settings
from companion.store.kit_and_rig import save_rig
from tests.stations import kitchen_table
from tests.streams import closed_port, jpeg


@pytest.fixture(scope="module")
def filmed():
    """A rig, and pictures of a counter that is moved once."""
    table = kitchen_table()
    pictures = []
    for x_mm in (300, 400):
        table.put(20, Pose(x_mm, 300, 0))
        pictures += [jpeg(table.read()) for _ in range(20)]
    return table.rig, pictures


@pytest.fixture
def pictures(filmed, data, monkeypatch):
    monkeypatch.setattr("hw.stream_camera.MOST_LAG_S", 600)  # However slow the machine is.
    save_rig(DataFolder(data).rig, filmed[0])
    return filmed[1]


@pytest.mark.slow
def test_a_stream_is_tracked_to_its_end(umpire, phone, pictures):
    readings = umpire("track", phone(pictures).url, "--json").lines
    assert [reading["frame"] for reading in readings] == list(range(len(pictures)))
    (move,) = [move for reading in readings for move in reading["moves"]]
    assert (move["id"], move["to"][:2]) == (20, pytest.approx([400, 300], abs=1))


def test_a_stream_that_changes_size_is_named_without_its_password(umpire, phone, pictures):
    smaller = jpeg(cv2.resize(kitchen_table().read(), (640, 360)))
    camera = phone([*pictures[:3], smaller], login="me:secret")
    said = umpire("track", f"http://me:secret@{camera.place}/video").complaint
    assert said.startswith(f"umpire: {camera.url}: the picture's size is 640x360, but the rig")


@pytest.mark.parametrize("command", [("track",), ("play", "--camera"), ("--camera",)])
@pytest.mark.parametrize(
    ("address", "cause"),
    [("ftp://me:secret@127.0.0.1/video", "http:// or rtsp://"), ("me:secret@127.0.0.1:eighty", "port")],
)
def test_an_address_that_can_never_work_is_refused_at_once(umpire, command, address, cause):
    said = umpire(*command, address).complaint
    assert cause in said
    assert "secret" not in said


def test_a_file_whose_name_is_like_an_address_is_still_a_file(umpire, pictures, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "12:30").mkdir()
    (tmp_path / "12:30/1.jpg").write_bytes(pictures[0])
    assert len(umpire("track", "12:30", "--json").lines) == 1


def test_the_doctor_tries_the_remembered_phone(umpire, phone, pictures, data):
    def camera_finding(place):
        DataFolder(data).save_settings(Settings(phone=f"me:secret@{place}/video"))
        run = umpire("doctor", "--json")
        assert "secret" not in run.out + run.err
        return next(line for line in map(json.loads, run.out.splitlines()) if line["check"] == "camera")

    camera = phone(pictures[:1], login="me:secret")
    found = camera_finding(camera.place)
    assert (found["status"], found["detail"].partition(",")[0]) == ("ok", camera.url)
    found = camera_finding(f"127.0.0.1:{closed_port()}")
    assert found["status"] == "fail"
    assert "refused the connection" in found["detail"]
    assert "Settings > The phone" in found["fix"]
