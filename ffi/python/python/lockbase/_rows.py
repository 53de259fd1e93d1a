"""Arrays that have a row for each code, with the positions of its wheels."""

from collections.abc import Sized
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _columns
from ._errors import InvalidError


def as_array(values: Any) -> NDArray[Any]:
    """The rows of a series stay its own lists, as numpy makes floats of them all if one has a null."""
    array: NDArray[Any] = np.asanyarray(values)
    to_list = getattr(values, "to_pylist", getattr(values, "to_list", None))
    if array.ndim == 1 and array.dtype.kind == "O" and to_list is not None:
        return np.fromiter(to_list(), object, len(array))
    return array


def has_rows(array: NDArray[Any]) -> bool:
    """Whether its items may be rows. An array of floats has nothing but an error to give."""
    return array.dtype.kind in "OV" or (array.ndim > 1 and array.dtype.kind != "f")


def stacked(name: str, values: Any, wheels: int) -> Any:
    """A column of lists as an array with one more axis. Any other values keep their shape."""
    if (column := _columns.of_arrow(name, values)) is not None:
        return column
    if hasattr(values, "__array__"):
        array = as_array(values)
        if array.ndim != 1 or not has_rows(array):
            return values
        values = array.tolist()
    array = np.array(values, dtype=object)
    # Rows of different lengths have not become an axis.
    if array.ndim == 1 and any(_length(item) is not None for item in array):
        row = next(row for row, item in enumerate(array) if _length(item) != wheels)
        raise InvalidError(f"{name}[{row}]: {array[row]!r} is not a list of {wheels} positions")
    return array


def _length(item: object) -> int | None:
    """`None` for what is not a row."""
    if isinstance(item, (list, tuple, range)) or getattr(item, "ndim", 0) > 0:
        return len(item) if isinstance(item, Sized) else None
    return None
