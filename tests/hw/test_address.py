import pytest
from hypothesis import given
from hypothesis import strategies as st

from hw.address import looks_like_address, parse_address
from hw.camera import CameraError


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        (" HTTP://192.168.1.23:8080/video ", "http://192.168.1.23:8080/video"),
        ("192.168.001.023:8080/video", "http://192.168.1.23:8080/video"),
        ("http//Phone.local/Video?640x480#top", "http://phone.local:80/Video?640x480"),
        ("rtsp:/phone", "rtsp://phone:554"),
        ("rtsp://[::1]:8554/caméra", "rtsp://[::1]:8554/cam%C3%A9ra"),
        ("http://10.0.0.2/video?user=me@home", "http://10.0.0.2:80/video?user=me@home"),
    ],
)
def test_an_address_is_understood_as_people_type_it(typed, url):
    assert looks_like_address(typed)
    assert parse_address(typed).url == url


@pytest.mark.parametrize(
    ("typed", "password"),
    [("p@ss", "p@ss"), ("a/b?c#d: é", "a/b?c#d: é"), ("p%40ss", "p@ss"), ("99%", "99%")],
)
def test_a_password_needs_no_escapes_and_survives_being_stored(typed, password):
    address = parse_address(f"rtsp://me:{typed}@10.0.0.2/live")
    assert (address.user, address.password, address.url) == ("me", password, "rtsp://10.0.0.2:554/live")
    assert parse_address(address.url_with_login) == address


@pytest.mark.parametrize(
    "typed",
    [
        "http://me:secret@10.0.0.2/video",
        "me:secret@10.0.0.2/video",
        "http://10.0.0.2/video?user=me&pwd=secret",
        "rtsp://10.0.0.2/user=me_password=secret_channel=1",
    ],
)
def test_a_password_is_never_shown(typed):
    address = parse_address(typed)
    assert "secret" in address.url_with_login
    assert "secret" not in f"{address} {address!r}"
    assert "10.0.0.2" in str(address)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "not a camera's address"),
        ("http://me:secret@", "not a camera's address"),
        ("https://me:secret@10.0.0.2", "http:// or rtsp://"),
        ("http://me:secret10.0.0.2/video", "port"),
        ("http://10.0.0.2:99999", "port"),
        ("http://me:secret@192.168.1:8080", "four numbers"),
        ("http://192.168.1.300", "four numbers"),
        ("http://10.0.0.2: 8080", "space"),
    ],
)
def test_a_bad_address_is_refused_without_being_repeated(typed, cause):
    with pytest.raises(CameraError, match=cause) as refusal:
        parse_address(typed)
    assert "secret" not in str(refusal.value)


@given(st.text("htp:/@.019a[]%?#é²\n\udc80 ", max_size=30))
def test_whatever_is_typed_is_refused_or_can_be_stored(typed):
    try:
        address = parse_address(typed)
    except CameraError:
        return
    assert parse_address(address.url_with_login) == address


@pytest.mark.parametrize("name", ["clip.mp4", "C:/clips/one.avi", "2024.01.02.mp4", "me@home/clip", "auto"])
def test_a_file_is_not_taken_for_an_address(name):
    assert not looks_like_address(name)
