"""Any array of codes as flat native indexes, with nothing cast silently."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._errors import InvalidError, ItemError


def as_array(values: Any) -> NDArray[Any]:
    """Lists stay objects, since numpy would turn `[1, "0002"]` into text and `[1, True]` into numbers."""
    if isinstance(values, np.ma.MaskedArray) and np.ma.is_masked(values):
        return np.where(np.ma.getmaskarray(values), np.array(None), values.astype(object))
    if hasattr(values, "isna") and np.any(values.isna()):
        return np.asarray(values.astype(object))
    return np.asarray(values) if hasattr(values, "__array__") else np.array(values, dtype=object)


@contextmanager
def positions(name: str, shape: tuple[int, ...]) -> Iterator[None]:
    """Names a bad item by its position in the caller's array."""
    try:
        yield
    except ItemError as error:
        number, why = error.args
        position = ", ".join(str(index) for index in np.unravel_index(number, shape))
        raise InvalidError(f"{name}[{position}]: {why}") from None


def integers(array: NDArray[Any]) -> NDArray[np.uint64]:
    """A negative number becomes one too large for any lock that it could be mistaken on."""
    wide = np.int64 if array.dtype.kind == "i" else np.uint64
    return np.require(array, wide, ["C", "A"]).reshape(-1).view(np.uint64)


def check_range(array: NDArray[Any], end: int, what: str) -> None:
    if array.size and (array.min() < 0 or int(array.max()) >= end):
        number, value = next((at, value) for at, value in enumerate(array.flat) if not 0 <= int(value) < end)
        raise ItemError(number, f"{value} is outside {what}")


def indexes(table: _native.Table, array: NDArray[Any]) -> NDArray[np.uint64]:
    if array.size == 0:
        return np.empty(0, np.uint64)
    if array.dtype.kind in "iu":
        return integers(array)
    if array.dtype.kind == "S":
        array = np.char.decode(array, "utf-8", "replace")
    if array.dtype.kind == "U":
        width = max(array.dtype.itemsize // 4, 1)
        points = np.require(array, f"=U{width}", ["C", "A"]).reshape(-1).view(np.uint32)
        return table.parse_strings(points, width)
    if array.dtype.kind in "OT":
        return table.parse_objects(array.flat)
    raise ItemError(0, f"{array.flat[0]} is of type {array.dtype}: give text, or whole numbers")
