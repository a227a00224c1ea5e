"""Photos and videos as a phone saves them, in folders as a laptop leaves them."""

import struct
from pathlib import Path

import cv2
import numpy as np
import pillow_heif
import pytest
from PIL import Image

from companion.store.pictures import load_picture
from hw.recordings import open_recording
from vision.tags.codes import black_cells

ORIENTATION = 0x0112
CLUTTER = ("Thumbs.db", ".DS_Store", "._IMG_2.HEIC", "desktop.ini", "IMG_2.AAE")


def tagged(number):
    """A picture with that tag near its top left corner."""
    grey = np.full((240, 320), 230, np.uint8)
    grey[30:90, 40:100] = np.kron(np.where(black_cells("DICT_4X4_250")[number], 20, 230), np.ones((10, 10)))
    return grey


def save(path, grey, orientation=1):
    exif = Image.Exif()
    exif[ORIENTATION] = orientation
    picture = Image.fromarray(grey).convert("RGB")
    if path.suffix.lower() == ".heic":
        picture = pillow_heif.from_pillow(picture)
    picture.save(path, quality=95, exif=exif.tobytes())
    return path


def looks_like(grey, other):
    return grey.shape == other.shape and cv2.absdiff(grey, other).mean() < 5


def clutter(folder):
    for name in CLUTTER:
        (folder / name).write_bytes(b"\0\5\x16\7")


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "DCIM"
    folder.mkdir()
    for number, name in ((10, "IMG_10.jpg"), (2, "IMG_2.HEIC"), (1, "IMG_1.PNG")):
        save(folder / name, tagged(number))
    clutter(folder)
    return folder


def seen(run):
    return [(Path(line["photo"]).name, [tag["id"] for tag in line["tags"]]) for line in run.lines]


@pytest.mark.parametrize("suffix", [".jpg", ".heic"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photo_is_read_as_the_sensor_saw_it(tmp_path, suffix, orientation):
    path = save(tmp_path / f"a{suffix}", tagged(3), orientation)
    with Image.open(path) as opened:
        assert (opened.size == (240, 320)) == (suffix == ".heic" and orientation > 4)
    assert looks_like(load_picture(path), tagged(3))


@pytest.mark.parametrize(("degrees", "cos", "sin"), [(90, 0, 1), (180, -1, 0), (270, 0, -1)])
def test_a_video_is_read_as_the_sensor_saw_it(tmp_path, degrees, cos, sin):
    path = tmp_path / "clip.mp4"
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), 10, (320, 240))
    for number in (3, 4):
        video.write(cv2.cvtColor(tagged(number), cv2.COLOR_GRAY2BGR))
    video.release()
    data = bytearray(path.read_bytes())
    matrix = [part << 16 for part in (cos, sin, 0, -sin, cos, 0)]
    struct.pack_into(">6i", data, data.rindex(b"tkhd") + 44, *matrix)
    path.write_bytes(data)
    assert cv2.VideoCapture(str(path)).get(cv2.CAP_PROP_ORIENTATION_META) in (degrees, 360 - degrees)
    recording = open_recording(path, load_picture)
    assert all(looks_like(recording.read(), tagged(number)) for number in (3, 4))
    assert recording.read() is None


def test_a_folder_stands_for_its_pictures_in_counting_order(umpire, folder):
    (folder / "notes.txt").write_text("Tuesday")
    (folder / "old.jpg").mkdir()
    expected = [("IMG_1.PNG", [1]), ("IMG_2.HEIC", [2]), ("IMG_10.jpg", [10])]
    for _ in range(2):
        assert seen(umpire("tags", folder, "--dictionary", "4x4_250", "--draw", folder, "--json")) == expected
    assert (folder / "IMG_2-tags.png").exists()


def test_a_folder_of_frames_passes_over_other_files(folder):
    recording = open_recording(folder, load_picture)
    assert all(looks_like(recording.read(), tagged(number)) for number in (1, 2, 10))
    assert recording.read() is None


def test_what_a_wildcard_brings_along_is_passed_over(umpire, folder):
    assert len(umpire("tags", *folder.iterdir(), "--json").lines) == 3
    assert "Thumbs.db: not a picture" in umpire("tags", folder / "Thumbs.db").complaint


def test_any_other_file_that_is_named_must_be_a_picture(umpire, folder):
    (folder / "notes.txt").write_text("Tuesday")
    assert "notes.txt: not a picture" in umpire("tags", folder, folder / "notes.txt").complaint


def test_a_folder_with_no_pictures_is_refused(umpire, tmp_path):
    clutter(tmp_path)
    assert "the folder holds no pictures" in umpire("calibrate", "lens", tmp_path).complaint


@pytest.mark.parametrize("kept", [0.1, 0.5, 0.9])
def test_a_heic_that_is_cut_short_is_named(umpire, folder, kept):
    data = (folder / "IMG_2.HEIC").read_bytes()
    (folder / "IMG_2.HEIC").write_bytes(data[: int(kept * len(data))])
    assert "IMG_2.HEIC: " in umpire("tags", folder).complaint


def test_the_table_is_calibrated_from_one_photo(umpire, folder):
    assert "holds 3 pictures; name one" in umpire("calibrate", "table", folder, "--height", 900).complaint


@pytest.mark.slow
def test_calibrating_and_measuring_from_folders(umpire, shared, tmp_path):
    real, rig = shared / "photos/real/gridboard", ("--rig", tmp_path / "rig.json", "--json")
    kit, photos = ("--kit", real / "kit.toml"), sorted(real.glob("*.jpg"))
    (lens,) = umpire("calibrate", "lens", real, "--board", "grid:4x5:37.5:5:DICT_6X6_1000", *rig).lines
    assert lens["fx"] == pytest.approx(811, rel=0.01)
    save(tmp_path / "IMG_1.HEIC", load_picture(photos[0]), orientation=6)
    clutter(tmp_path)
    assert umpire("calibrate", "table", tmp_path, *kit, *rig).lines[0]["rms_mm"] < 0.5
    from_heic, from_jpeg = umpire("measure", tmp_path, photos[0], *kit, *rig).lines
    places = [[(p["x_mm"], p["y_mm"]) for p in line["pieces"]] for line in (from_heic, from_jpeg)]
    assert len(places[0]) == 16
    assert np.allclose(*places, atol=0.1)
