"""Names for the arrays that pass between modules."""

from typing import Any

from numpy.typing import NDArray

# OpenCV's stubs do not track dtypes, so these names document rather than enforce.
Floats = NDArray[Any]
Grey = NDArray[Any]
"""An 8-bit picture, rows by columns."""
Colour = NDArray[Any]
"""The same, with blue, green and red for each pixel."""

Box = tuple[int, int, int, int]
"""Left, top, right and bottom in pixels; right and bottom are exclusive."""
