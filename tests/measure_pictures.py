"""`python -m tests.measure_pictures FOLDER`: `tags`, `measure` and `track` beside OpenCV's stock detector.

FOLDER holds the reference pictures. Both run on one core, and take turns three times. Each picture counts
its least time.
"""

import json
import shutil
import sys
import tempfile
from contextlib import redirect_stdout, suppress
from io import StringIO
from pathlib import Path
from time import perf_counter

import cv2
import numpy as np

from companion.cli.main import main
from companion.store.kit_and_rig import load_kit, load_rig
from tests.pictures import matches, stock_tags
from vision.tracking.tracker import Tracker

TURNS = 3


def umpire(*arguments):
    with redirect_stdout(StringIO()) as printed, suppress(SystemExit):
        main([*map(str, arguments), "--json"])
    return [json.loads(line) for line in printed.getvalue().splitlines()]


def timed_ms(work, *arguments):
    started = perf_counter()
    work(*arguments)
    return 1000 * (perf_counter() - started)


def read(photo):
    return cv2.imread(str(photo), cv2.IMREAD_GRAYSCALE)


def side_by_side(command, photos, options, dictionary):
    """The command's lines, then its time and the stock detector's for each photo."""
    times = []
    for _ in range(TURNS):
        lines = umpire(command, *photos, *options)
        times.append(
            [[line["ms"] for line in lines], [timed_ms(stock_tags, read(p), dictionary) for p in photos]]
        )
    return lines, *np.min(times, axis=0)


def real_footage(folder):
    total = np.zeros(2)
    for path in sorted(folder.glob("real/*/truth.json")):
        truth = json.loads(path.read_text())
        photos, name = [path.parent / frame for frame in truth["frames"]], truth["dictionary"]
        lines, ours_ms, stock_ms = side_by_side("tags", photos, ["--dictionary", name], name)
        labels = list(truth["frames"].values())
        found = [[(tag["id"], tag["corners_px"]) for tag in line["tags"]] for line in lines]
        ours = sum(map(matches, labels, found))
        stock = sum(map(matches, labels, [stock_tags(read(photo), name) for photo in photos]))
        total += ours_ms.sum(), stock_ms.sum()
        print(
            f"{path.parent.name}: {ours} of {sum(map(len, labels))} tags in {ours_ms.mean():.0f} ms a photo; "
            f"stock {stock} in {stock_ms.mean():.0f} ms"
        )
    print(f"All real footage: {total[1] / total[0]:.2f} times stock's speed")


def assembled(folder, scratch):
    files = ["--kit", folder / "kit.toml", "--rig", shutil.copy(folder / "lens.json", scratch)]
    umpire("calibrate", "table", folder / "empty-lamps.jpg", *files)
    photos = [
        path.with_suffix(".jpg") for path in sorted(folder.glob("*-*.json")) if "empty" not in path.name
    ]
    _, ours_ms, stock_ms = side_by_side("measure", photos, files, load_kit(folder / "kit.toml").dictionary)
    on_mat = np.array(["window" in photo.name for photo in photos])
    for name, rows in (("wood", ~on_mat), ("the mat", on_mat)):
        faster, least = stock_ms[rows].sum() / ours_ms[rows].sum(), (stock_ms / ours_ms)[rows].min()
        print(f"On {name}: {ours_ms[rows].mean():.0f} ms, {faster:.1f} times stock, at least {least:.1f}")


def troubled(frames, shake_px=0.0, bands=0.0, quality=90, onlooker=False):
    random, rows = np.random.default_rng(0), np.arange(len(frames[0]), dtype=np.float32)[:, None]
    for index, frame in enumerate(frames):
        if onlooker:
            centre = (0, round(650 + 20 * np.sin(index / 2)))
            frame = cv2.ellipse(frame.copy(), centre, (45, 90), 0, 0, 360, 50, cv2.FILLED)
        shift = np.column_stack([np.eye(2), random.normal(0, shake_px, 2)])
        frame = cv2.warpAffine(frame, shift, frame.shape[::-1], None, cv2.INTER_CUBIC, cv2.BORDER_REFLECT)
        frame = cv2.convertScaleAbs(
            frame * (1 + bands * np.sin(2 * np.pi * (3 * rows / len(rows) + 0.37 * index)))
        )
        yield cv2.imdecode(cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, quality])[1], 0)


def clips(folder, scratch):
    kit, rig = load_kit(folder / "kit.toml"), scratch / "rig.json"
    umpire(
        "calibrate", "lens", *folder.glob("lens/*"), "--board", "charuco:9x6:30:22:DICT_5X5_100", "--rig", rig
    )
    umpire("calibrate", "table", folder / "table.jpg", "--kit", folder / "kit.toml", "--rig", rig)
    clean = [read(frame) for frame in sorted(folder.glob("clip/*.jpg"))]
    each = {"shake_px": 0.4, "bands": 0.08, "quality": 55, "onlooker": True}
    for troubles in ({}, *({name: value} for name, value in each.items()), each):
        frames, times = list(troubled(clean, **troubles)) if troubles else clean, []
        for _ in range(TURNS):
            tracker, readings = Tracker(kit, load_rig(rig)), []
            ours_ms = timed_ms(readings.extend, map(tracker.update, frames)) / len(frames)
            times.append((ours_ms, np.mean([timed_ms(stock_tags, f, kit.dictionary) for f in frames[::4]])))
        ours_ms, stock_ms = np.min(times, axis=0)
        moves = [index for index, reading in enumerate(readings) for _ in reading.moves]
        unsettled = [index for index, reading in enumerate(readings) if not reading.settled and index > 2]
        print(
            f"The clip with {', '.join(troubles) or 'no trouble'}: moves at {moves}; "
            f"unsettled in {len(unsettled)} frames from {unsettled[0]} to {unsettled[-1]}; "
            f"{ours_ms:.1f} ms, {stock_ms / ours_ms:.1f} times stock's speed"
        )


if __name__ == "__main__":
    cv2.setNumThreads(1)
    pictures = Path(sys.argv[1])
    with tempfile.TemporaryDirectory() as temporary:
        real_footage(pictures)
        assembled(pictures / "assembled", Path(temporary))
        clips(pictures / "rendered", Path(temporary))
