"""Any array, series or list as a column that the native half reads, with nothing cast silently."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy.ma import MaskedArray, getmaskarray
from numpy.typing import NDArray

from . import _native
from ._errors import InvalidError, ItemError

Shape = tuple[int, ...]


class Column(NamedTuple):
    """The cells of an array in flat order, and its shape."""

    native: _native.Column
    shape: Shape


@contextmanager
def blaming(shape: Shape) -> Iterator[None]:
    """Names a bad item by its position in the caller's array."""
    try:
        yield
    except ItemError as error:
        raise error.in_array(shape) from None


def is_frame(value: object) -> bool:
    """This asks the type, since asking a lazy frame for its columns would set it to work."""
    return hasattr(type(value), "columns")


def speaks_arrow(values: Any) -> bool:
    """A pandas series offers Arrow whatever it holds, but would need pyarrow to convert it."""
    if is_frame(values) or (hasattr(values, "isna") and getattr(values.dtype, "storage", None) != "pyarrow"):
        return False
    return hasattr(values, "__arrow_c_array__") or hasattr(values, "__arrow_c_stream__")


def has_rows(values: Any) -> bool:
    """Whether an array may have a list for each item: it has more axes, or holds objects or lists."""
    kind = getattr(values, "dtype", getattr(values, "type", None))
    is_nested = any(hasattr(kind, inner) for inner in ("inner", "value_field"))
    holds_objects = isinstance(kind, np.dtype) and kind.kind == "O"
    return is_nested or holds_objects or getattr(values, "ndim", 1) > 1


def column(name: str, values: Any) -> Column:
    """`name` is that of the argument, for errors."""
    if type(values) is np.ndarray:
        return _of_numpy(name, values, None)
    if isinstance(values, MaskedArray):
        return _of_numpy(name, np.asarray(values.data), getmaskarray(values))
    if speaks_arrow(values) and (native := _native.Column.of_arrow(name, values)) is not None:
        return Column(native, (len(native),))
    if hasattr(values, "isna") and hasattr(values, "to_numpy"):
        return _of_pandas(name, values)
    # Lists stay objects, since numpy would turn `[1, "0002"]` into text and `[1, True]` into numbers.
    array = np.asarray(values) if hasattr(values, "__array__") else np.array(values, dtype=object)
    return _of_numpy(name, array, None)


def paired(first_name: str, first: Any, second_name: str, second: Any) -> tuple[Column, Column]:
    """Two columns, broadcast to one shape."""
    columns = column(first_name, first), column(second_name, second)
    if columns[0].shape == columns[1].shape:
        return columns
    try:
        shape = np.broadcast_shapes(columns[0].shape, columns[1].shape)
    except ValueError as error:
        raise InvalidError(f"{first_name} and {second_name} do not pair up: {error}") from None
    return _broadcast(columns[0], shape), _broadcast(columns[1], shape)


def stacked(rows: Any) -> Any:
    """A column of lists as nested lists, so that it has one more axis. Anything else stays as it is."""
    if not hasattr(rows, "__array__") or not has_rows(rows):
        return rows
    array = np.asanyarray(rows)
    return array.tolist() if array.dtype.kind == "O" else array


def shaped(flat: NDArray[Any], shape: Shape) -> Any:
    """An array, or with no axes its one item."""
    return flat.reshape(shape) if shape else flat.item()


def signed(indexes: NDArray[np.uint64], codes: int) -> NDArray[Any]:
    """Indexes as int64, unless a lock of so many codes has some that do not fit."""
    return indexes.view(np.int64) if codes <= 2**63 else indexes


def _broadcast(column: Column, shape: Shape) -> Column:
    own = (1,) * (len(shape) - len(column.shape)) + column.shape
    if own == shape:
        return Column(column.native, shape)
    axes = [(length, 0 if own[at] == 1 else prod(own[at + 1 :])) for at, length in enumerate(shape)]
    return Column(column.native.broadcast(axes), shape)


def _of_pandas(name: str, values: Any) -> Column:
    """numpy would turn integers with a null into floats, and categories into objects."""
    kind = getattr(values, "dtype", None)
    if kind is None:
        has_nulls = values.isna().to_numpy().any()
        return _of_numpy(name, values.to_numpy(dtype=object if has_nulls else None), None)
    if hasattr(kind, "categories"):
        places = _flat(getattr(values, "array", values).codes)
        words = column(name, np.asarray(kind.categories))
        return Column(_native.Column.of_numpy(places, places < 0, words.native), places.shape)
    if hasattr(kind, "numpy_dtype") and kind.kind in "iu":
        return _of_numpy(name, values.to_numpy(kind.numpy_dtype, na_value=0), np.asarray(values.isna()))
    return _of_numpy(name, np.asarray(values), None)


def _of_numpy(name: str, array: NDArray[Any], nulls: NDArray[np.bool_] | None) -> Column:
    if array.dtype.kind == "f" and nulls is None:
        nulls = np.isnan(array)
    if array.dtype.kind in "iuSU":
        native = _native.Column.of_numpy(_flat(array), None if nulls is None else _flat(nulls), None)
    elif array.dtype.kind in "OT":
        objects = array if nulls is None else np.where(nulls, np.array(None), array.astype(object))
        pandas_null = getattr(sys.modules.get("pandas"), "NA", None)
        with blaming(array.shape):
            native = _native.Column.of_objects(name, objects.flat, pandas_null)
    elif array.size == 0 or (nulls is not None and nulls.all()):
        native = _native.Column.of_numpy(np.zeros(array.size, np.uint8), np.ones(array.size, np.bool_), None)
    else:
        raise _wrong_type(name, array, nulls).in_array(array.shape)
    return Column(native, array.shape)


def _wrong_type(name: str, array: NDArray[Any], nulls: NDArray[np.bool_] | None) -> ItemError:
    if array.dtype.kind == "f" and nulls is not None and nulls.any():
        why = f"the value is null, in a column of {array.dtype}: give it a type of integers, such as Int64"
        return ItemError("Invalid", name, int(nulls.argmax()), why)
    why = f"{array.flat[0]} is of type {array.dtype}: give text, or whole numbers"
    return ItemError("Invalid", name, 0, why)


def _flat(array: NDArray[Any]) -> NDArray[Any]:
    """It is copied only if it has gaps, or is not aligned or in the machine's byte order."""
    if not (array.flags.c_contiguous and array.flags.aligned and array.dtype.isnative):
        array = np.array(array, array.dtype.newbyteorder("="), order="C")
    return array.reshape(-1)
