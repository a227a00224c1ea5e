"""Streams, against servers on loopback."""

import itertools
from contextlib import closing
from threading import Event

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hw import rtsp, stream_faults
from hw.address import parse_address
from hw.camera import CameraError
from hw.mjpeg import decode, jpegs_at, split_jpegs
from hw.stream_camera import StreamCamera
from tests.streams import closed_port, jpeg, plain

LEVELS = list(range(0, 240, 4))
RAMP = [plain(level) for level in LEVELS]
NOISY = jpeg(np.random.default_rng(0).integers(256, size=(32, 32), dtype=np.uint8))
THUMBNAIL = b"Exif\0\0" + plain(7)
WITH_THUMBNAIL = NOISY[:2] + b"\xff\xe1" + (len(THUMBNAIL) + 2).to_bytes(2) + THUMBNAIL + NOISY[2:]
both = pytest.mark.parametrize("scheme", ["http", "rtsp"])


def levels(url):
    with closing(StreamCamera(parse_address(url), as_recording=True)) as camera:
        return [frame.mean() for frame in frames_of(camera)]


def frames_of(camera):
    while (frame := camera.read()) is not None:
        yield frame


def complaint(url):
    with pytest.raises(CameraError) as refusal:
        levels(url)
    assert "secret" not in str(refusal.value)
    return str(refusal.value)


@pytest.fixture(autouse=True)
def however_slow_the_machine(monkeypatch):
    monkeypatch.setattr("hw.stream_camera.MOST_LAG_S", 600)


@both
def test_a_stream_gives_every_picture_in_order_and_ends(phone, scheme):
    assert levels(phone(RAMP, scheme).url) == pytest.approx(LEVELS, abs=2)


@both
def test_in_play_a_slow_reader_gets_the_newest_picture_and_the_end_is_a_fault(phone, scheme):
    with closing(StreamCamera(parse_address(phone(RAMP, scheme).url))) as camera:
        camera._thread.join(60)
        assert (camera.read().mean(), camera.number) == (pytest.approx(LEVELS[-1], abs=2), len(RAMP) - 1)
        with pytest.raises(CameraError, match="has ended its stream"):
            camera.read()


@both
def test_a_password_is_sent_and_one_that_is_missing_or_wrong_is_named(phone, scheme, capfd):
    camera = phone(RAMP, scheme, login="me:secret @/é")
    assert len(levels(f"{scheme}://me:secret @/é@{camera.place}/video")) == len(RAMP)
    assert f"wants a password; type {scheme}://NAME:PASSWORD@" in complaint(camera.url)
    assert "refused the name" in complaint(f"{scheme}://me:secret@{camera.place}/video")
    assert "secret" not in "".join(capfd.readouterr())


@both
def test_a_wrong_port_path_or_protocol_is_named(phone, scheme):
    other = phone(RAMP, "rtsp" if scheme == "http" else "http")
    assert "refused the connection" in complaint(f"{scheme}://me:secret@127.0.0.1:{closed_port()}/video")
    assert "no stream at that path" in complaint(f"{scheme}://{phone(RAMP, scheme).place}/x?pwd=secret")
    assert f"does not speak {scheme.upper()}" in complaint(f"{scheme}://{other.place}/video")


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("", "sent a web page, not an MJPEG stream; IP Webcam's is at /video"),
        ("/shot.jpg", "sent a single picture"),
        ("/busy", "error 503"),
    ],
)
def test_what_is_not_a_stream_is_named(phone, path, cause):
    assert cause in complaint(f"http://{phone(RAMP).place}{path}")


@pytest.mark.slow
@both
def test_a_stream_that_stalls_or_has_no_pictures_is_named(phone, scheme, monkeypatch):
    assert "no picture" in complaint(phone([], scheme).url)
    monkeypatch.setattr(stream_faults, "WAIT_S", 1.0)
    assert "has stalled" in complaint(phone(RAMP, scheme, stalls=True).url)


def test_damaged_pictures_are_skipped_unless_all_are(phone):
    damaged = b"\xff\xd8\xff\xd9"
    assert levels(phone([plain(10), damaged, NOISY[:-300], plain(20)]).url) == pytest.approx([10, 20], abs=2)
    assert "damaged pictures" in complaint(phone([damaged] * 100).url)


def test_a_proxy_is_not_asked_for_a_phone(phone, monkeypatch):
    monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{closed_port()}")
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    assert list(jpegs_at(parse_address(phone(RAMP).url), Event())) == RAMP


@both
def test_closing_lets_go_of_an_endless_stream(phone, scheme):
    camera = StreamCamera(parse_address(phone(lambda: itertools.cycle(RAMP), scheme, fps=200).url))
    assert camera.read().shape == (48, 64)
    camera.close()
    camera._thread.join(60)
    assert not camera._thread.is_alive()


def test_video_that_falls_behind_its_own_clock_is_a_fault(phone, monkeypatch):
    address = parse_address(phone(RAMP, "rtsp").url)
    monkeypatch.setattr(rtsp, "monotonic", itertools.count(step=0.01).__next__)
    assert len(list(rtsp.frames_at(address, Event(), 2))) == len(RAMP)
    monkeypatch.setattr(rtsp, "monotonic", itertools.count(step=0.1).__next__)
    with pytest.raises(CameraError, match="falling behind"):
        list(rtsp.frames_at(address, Event(), 2))


def test_a_frozen_picture_is_a_fault_only_if_the_size_has_changed(phone):
    still = [plain(90)] * 200
    assert len(levels(phone(still, "rtsp").url)) == len(still)
    viewers = iter([still, [plain(90, (96, 64))] * 30])
    assert "size from 64x48 to 96x64" in complaint(phone(viewers.__next__, "rtsp").url)


@pytest.mark.slow
@given(st.lists(st.integers(0, 6000)), st.sampled_from([b"", b"\r\n--a\r\nContent-Length: 9\r\n\r\n"]))
def test_jpegs_are_found_however_the_bytes_are_cut(cuts, between):
    pictures = [NOISY, WITH_THUMBNAIL, plain(3)]
    data = NOISY[-200:] + between + between.join(pictures) + between + NOISY[:700]
    edges = [0, *sorted(cuts), len(data)]
    assert list(split_jpegs(data[start:end] for start, end in itertools.pairwise(edges))) == pictures


def test_a_jpeg_with_a_thumbnail_that_comes_byte_by_byte_is_whole():
    (found,) = split_jpegs(bytes([byte]) for byte in WITH_THUMBNAIL)
    assert np.array_equal(decode(found), decode(NOISY))
