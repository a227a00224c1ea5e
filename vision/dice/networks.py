"""Running the trained networks. `calibration.dice_training` makes them."""

import threading
from functools import cache
from importlib.resources import files

import cv2
import numpy as np

from vision.arrays import Floats

_running = threading.Lock()
"""OpenCV keeps a network's input in the network, so two threads cannot share one."""


@cache
def _network(name: str) -> cv2.dnn.Net:
    stored = files("vision.dice").joinpath(f"{name}.onnx").read_bytes()
    return cv2.dnn.readNetFromONNX(np.frombuffer(stored, np.uint8))


def run(name: str, pictures: Floats) -> Floats:
    with _running:
        network = _network(name)
        network.setInput(np.ascontiguousarray(pictures, np.float32))
        return np.array(network.forward())
