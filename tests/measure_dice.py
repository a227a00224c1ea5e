"""Measures the dice reader: `python -m tests.measure_dice REAL_D6_FOLDER ASSEMBLED_FOLDER...`."""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from functools import partial
from pathlib import Path

import numpy as np

from companion.store.kit_and_rig import load_rig
from companion.store.pictures import load_in_colour, load_picture
from vision.dice.kinds import CUBES, DieKind
from vision.dice.reader import read_dice, usual_die_px

HELD_OUT = slice(2, None, 5)
"""As in the training, which needs packages that the tests do not have."""


def scored(found, truths):
    """Counts the outcomes. A truth is a kind, a face, a centre and how far off a match may be."""
    counts = Counter(dice=len(truths))
    found = list(found)
    for kind, face, at, within_px in truths:
        die = min(found, key=lambda die: np.hypot(die.x_px - at[0], die.y_px - at[1]), default=None)
        if die is None or np.hypot(die.x_px - at[0], die.y_px - at[1]) > within_px:
            counts["missed"] += 1
            continue
        found.remove(die)
        right = (die.kind, die.face) == (kind, face)
        counts["right"] += right
        counts["unsure"] += not die.sure
        counts["sure and wrong"] += die.sure and not right
    counts.update("sure ghosts" if die.sure else "unsure ghosts" for die in found)
    return counts


def on_real_photos(folder, die_px=32, kinds=(DieKind.D6,), part=HELD_OUT, load_colour=load_in_colour):
    truth = json.loads((folder / "truth.json").read_bytes())
    counts = Counter()
    for name in sorted(truth)[part]:
        boxes = [(die["face"], np.reshape(die["box_px"], (2, 2))) for die in truth[name]]
        truths = [("d6", face, box.mean(axis=0), np.ptp(box, axis=0).mean() / 2) for face, box in boxes]
        found = read_dice(
            load_picture(folder / name), die_px, kinds, None, partial(load_colour, folder / name)
        )
        counts += scored(found, truths)
    return counts


def on_assembled_tables(folder, view, with_before):
    counts = Counter()
    for path in sorted(folder.glob("*-*.json")):
        dice = json.loads(path.read_bytes())["dice"]
        earlier = path.with_name(f"{path.stem}-before.jpg")
        if with_before and not earlier.exists():
            continue
        before = load_picture(earlier) if with_before else None
        grey = load_picture(path.with_suffix(".jpg"))
        colour = load_in_colour(path.with_suffix(".jpg"))
        started = time.perf_counter()
        found = read_dice(grey, usual_die_px(view), CUBES, before, colour.view)
        counts.update({"photos": 1, "ms": round(1000 * (time.perf_counter() - started))})
        tops = [view.to_pixels(np.array([die["x_mm"], die["y_mm"]]), die["side_mm"]) for die in dice]
        counts += scored(found, [(d["kind"], d["face"], at, 10) for d, at in zip(dice, tops, strict=True)])
    return counts


def view_of(folder):
    with tempfile.TemporaryDirectory() as scratch:
        rig = shutil.copy(folder / "lens.json", scratch)
        command = ["calibrate", "table", folder / "empty-lamps.jpg", "--rig", rig]
        subprocess.run([Path(sys.executable).with_name("umpire"), *command], check=True, capture_output=True)
        return load_rig(Path(rig)).viewpoint


def main(real, *assembled):
    for folder in map(Path, assembled):
        view = view_of(folder)
        for with_before in (True, False):
            print(folder, f"before: {with_before}", dict(on_assembled_tables(folder, view, with_before)))
    for die_px in (32, 22, 45) if real != "-" else ():
        print(f"Held-out real photos, --die-px {die_px}", dict(on_real_photos(Path(real), die_px)))
    if real != "-":
        print("The same in grey", dict(on_real_photos(Path(real), load_colour=lambda _: None)))


if __name__ == "__main__":
    main(*sys.argv[1:])
