"""OpenCV's predefined tag dictionaries, as arrays of cells."""

from functools import cache

import cv2
import numpy as np

from vision.arrays import Floats

DICTIONARIES: dict[str, int] = {
    name.upper(): getattr(cv2.aruco, name) for name in dir(cv2.aruco) if name.startswith("DICT_")
}


def dictionary_name(typed: str) -> str:
    """The standard spelling of a dictionary's name."""
    name = "DICT_" + typed.strip().upper().removeprefix("DICT_")
    if name not in DICTIONARIES:
        raise ValueError(f"{typed!r} is not one of OpenCV's dictionaries, such as DICT_4X4_250")
    return name


def dictionary(name: str) -> cv2.aruco.Dictionary:
    return cv2.aruco.getPredefinedDictionary(DICTIONARIES[name])


@cache
def black_cells(name: str) -> Floats:
    """Every tag of a dictionary as (id, row, column), border included: 1 for black, 0 for white."""
    codes = dictionary(name)
    side = codes.markerSize + 2
    tags = [codes.generateImageMarker(tag, side) for tag in range(len(codes.bytesList))]
    return (np.array(tags) < 128).astype(np.float32)
