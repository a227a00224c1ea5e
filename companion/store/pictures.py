"""Picture files, in and out."""

import warnings
from pathlib import Path

import cv2
import numpy as np
from pi_heif import register_heif_opener
from PIL import Image, UnidentifiedImageError

from companion.store.writing import write_whole
from vision.arrays import Colour, Grey
from vision.inputs import InputError

MAX_PIXELS = 64_000_000
TURNS_BACK = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_90,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_270,
}
"""What undoes each EXIF orientation. The HEIC decoder always turns a picture upright, and notes how."""

register_heif_opener()


def load_picture(path: Path) -> Grey:
    return _load(path, "L")


def load_in_colour(path: Path) -> Colour | None:
    picture = _load(path, "RGB")
    return cv2.cvtColor(picture, cv2.COLOR_RGB2BGR) if picture.ndim == 3 else None


def _load(path: Path, mode: str) -> Grey:
    """The picture as the sensor saw it: a phone's rotation note is ignored, since the lens did not turn."""
    too_large = InputError(f"{path}: the picture is over {MAX_PIXELS // 10**6} megapixels")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path) as picture:
            if picture.width * picture.height > MAX_PIXELS:
                raise too_large
            if picture.mode.startswith("I"):
                return np.asarray(np.asarray(picture) >> 8, np.uint8)
            plain = picture.convert(mode)
            turn = TURNS_BACK.get(picture.info.get("original_orientation", 1))
            return np.asarray(plain if turn is None else plain.transpose(turn))
    except Image.DecompressionBombError:
        raise too_large from None
    except FileNotFoundError:
        raise InputError(f"{path}: there is no such picture") from None
    except UnidentifiedImageError:
        raise InputError(f"{path}: not a picture that can be read (use JPEG, PNG or HEIC)") from None
    except (EOFError, OSError, RuntimeError, SyntaxError, ValueError) as error:
        cause = getattr(error, "strerror", None) or f"it is damaged or cut short ({str(error).strip()})"
        raise InputError(f"{path}: cannot read the picture: {cause}") from None


def save_picture(path: Path, picture: Grey) -> None:
    write_whole(path, cv2.imencode(path.suffix, picture)[1].tobytes())
