"""`umpire track`: the live tracker, run over a recording."""

from pathlib import Path
from time import perf_counter
from typing import Annotated

import typer

from companion.cli.camera_commands import describe, load_kit_and_rig
from companion.cli.output import Json, KitFile, RigFile, about, emit


def track(
    clip: Annotated[Path, typer.Argument(help="A video, or a folder of frames.")],
    kit_file: KitFile = None,
    rig_file: RigFile = None,
    fps: Annotated[
        float | None, typer.Option(min=0.1, max=1000, help="Default: the video's own, or 15.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Run the live tracker over a recording."""
    from hw.recordings import open_recording
    from vision.pictures import load_picture
    from vision.tracker import Tracker

    kit, rig, rig_file = load_kit_and_rig(kit_file, rig_file)
    recording, frame, reading = open_recording(clip, load_picture), 0, None
    with about(rig_file):
        tracker = Tracker(kit, rig, fps or recording.fps or 15)
    with about(clip):
        while (grey := recording.read()) is not None:
            started = perf_counter()
            reading = tracker.update(grey)
            timing = {
                "frame": frame,
                "ms": round(1000 * (perf_counter() - started), 2),
                "settled": reading.settled,
            }
            lines = [
                f"Frame {frame}: {kit.pieces[m.id].label} moved from {_pose(m.start)} to {_pose(m.end)}"
                for m in reading.moves
            ]
            if as_json or lines:
                emit(as_json, timing | reading.to_json(), "\n".join(lines))
            frame += 1
    if reading and not as_json:
        print("\n".join([f"After {frame} frames:", *describe(reading, kit)]))


def _pose(pose: tuple[float, float, float]) -> str:
    return f"({pose[0]:.1f}, {pose[1]:.1f}) at {pose[2]:.1f}°"
