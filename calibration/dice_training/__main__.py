"""Trains one network: `python -m calibration.dice_training finder|cubes|numbered REAL_FOLDER [STEPS]`.

Train the finder first, since the readers learn from its mistakes.
REAL_FOLDER holds photos of d6s from github.com/nell-byler/dice_detection (BSD-3-Clause), labelled by its
author, and a `truth.json` that lists each photo's dice with their `face` and `box_px`.
"""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch

from calibration.dice_training import networks
from calibration.dice_training.batches import finder_batch, reader_batch
from calibration.dice_training.scenes import Random, Scene, Studio, real_scenes
from vision.arrays import Floats
from vision.dice import inputs
from vision.dice.kinds import DieKind

MOSTLY_CUBES = [*[DieKind.D6, DieKind.FUDGE, DieKind.D6] * 5, DieKind.D8, DieKind.D20]
SCENES = 3500
NEW_SCENES_A_STEP = 1


@dataclass(frozen=True)
class Recipe:
    network: Callable[[], Any]
    loss: Callable[[Any, Any], Any]
    batch: Callable[[Sequence[Scene], Random], tuple[Floats, Floats]]
    batch_size: int
    steps: int
    kinds: list[DieKind]
    die_px: tuple[float, float]
    real_share: float


RECIPES = {
    "finder": Recipe(
        networks.finder,
        networks.finder_loss,
        finder_batch,
        batch_size=24,
        steps=5000,
        kinds=[*MOSTLY_CUBES, *[DieKind.D8, DieKind.D20] * 2],
        die_px=(19, 36),
        real_share=0.15,
    ),
    "cubes": Recipe(
        partial(networks.reader, len(inputs.CUBE_FACES), inputs.CUBE_CROP[0]),
        networks.reader_loss,
        partial(reader_batch, faces=inputs.CUBE_FACES, shape=inputs.CUBE_CROP),
        batch_size=96,
        steps=10000,
        kinds=MOSTLY_CUBES,
        die_px=(18, 36),
        real_share=0.25,
    ),
    "numbered": Recipe(
        partial(networks.reader, len(inputs.NUMBERED_FACES), inputs.NUMBERED_CROP[0]),
        networks.reader_loss,
        partial(reader_batch, faces=inputs.NUMBERED_FACES, shape=inputs.NUMBERED_CROP),
        batch_size=96,
        steps=16000,
        kinds=[*[DieKind.D20, DieKind.D8, DieKind.D20, DieKind.D20] * 5, DieKind.D6, DieKind.FUDGE],
        die_px=(38, 62),
        real_share=0.01,
    ),
}


def train(recipe: Recipe, real: Sequence[Scene], steps: int) -> tuple[Any, Any]:
    """The trained network, and a sample of its input."""
    random = np.random.default_rng(0)
    torch.manual_seed(0)
    studio = Studio(random, recipe.kinds, SCENES)
    drawn = [studio.scene(*recipe.die_px) for _ in range(SCENES)]
    network = recipe.network().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.03)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 5e-3, total_steps=steps, pct_start=0.15)
    losses = []
    for step in range(steps):
        for _ in range(NEW_SCENES_A_STEP):
            drawn[random.integers(SCENES)] = studio.scene(*recipe.die_px)
        stocks = (real if random.random() < recipe.real_share else drawn for _ in range(recipe.batch_size))
        scenes = [stock[int(random.integers(len(stock)))] for stock in stocks]
        pictures, wanted = map(torch.from_numpy, recipe.batch(scenes, random))
        loss = recipe.loss(network(pictures), wanted)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if step % 250 == 0:
            print(f"Step {step} of {steps}: loss {np.mean(losses[-250:]):.3f}", flush=True)
    return network.eval(), pictures[:2]


def main(name: str, real_folder: str, steps: str = "") -> None:
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    recipe = RECIPES[name]
    network, sample = train(recipe, real_scenes(Path(real_folder)), int(steps or recipe.steps))
    free_axes = {"pictures": [0, 2, 3] if name == "finder" else [0]}
    path = Path(inputs.__file__).with_name(f"{name}.onnx")
    torch.onnx.export(
        network,
        (sample,),
        path,
        input_names=["pictures"],
        dynamic_axes=free_axes,
        opset_version=13,
        dynamo=False,
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
