"""`umpire track`: the live tracker, run over a recording or a stream."""

from contextlib import closing
from pathlib import Path
from time import perf_counter
from typing import Annotated

import typer

from companion.cli.camera_commands import describe, load_kit_and_rig
from companion.cli.output import Json, KitFile, RigFile, about, emit


def track(
    clip: Annotated[
        str, typer.Argument(help="A video, a folder of frames, or an http:// or rtsp:// stream.")
    ],
    kit_file: KitFile = None,
    rig_file: RigFile = None,
    fps: Annotated[
        float | None, typer.Option(min=0.1, max=1000, help="Default: the video's own, or 15.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Run the live tracker over a recording, or over a stream until it ends."""
    from companion.play.tracking.camera_source import address_in
    from companion.store.pictures import load_picture
    from hw.recordings import open_recording
    from hw.stream_camera import StreamCamera
    from vision.tracking.tracker import Tracker

    address = address_in(clip)
    kit, rig, rig_file = load_kit_and_rig(kit_file, rig_file)
    recording = (
        StreamCamera(address, as_recording=True) if address else open_recording(Path(clip), load_picture)
    )
    tracked = 0
    reading = None
    with closing(recording):
        with about(rig_file):
            tracker = Tracker(kit, rig, fps or recording.fps or 15)
        with about(str(address) if address else Path(clip)):
            while (grey := recording.read()) is not None:
                frame = recording.number if isinstance(recording, StreamCamera) else tracked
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
                tracked += 1
    if reading and not as_json:
        print("\n".join([f"After {tracked} frames:", *describe(reading, kit)]))


def _pose(pose: tuple[float, float, float]) -> str:
    return f"({pose[0]:.1f}, {pose[1]:.1f}) at {pose[2]:.1f}°"
