"""Arrays that have a list for each item, which is the positions of a code."""

from typing import Any

import numpy as np

from ._errors import InvalidError


def has_rows(values: Any) -> bool:
    """Whether an array may be one: it has more axes, or holds objects or lists."""
    kind = getattr(values, "dtype", getattr(values, "type", None))
    kind = getattr(kind, "pyarrow_dtype", kind)
    is_nested = any(hasattr(kind, inner) for inner in ("inner", "value_field"))
    holds_objects = isinstance(kind, np.dtype) and kind.kind == "O"
    return is_nested or holds_objects or getattr(values, "ndim", 1) > 1


def as_lists(rows: Any) -> list[Any]:
    """A series converts itself, since numpy would make floats of all its lists if one had a null."""
    for way in ("to_pylist", "to_list"):
        if hasattr(rows, way):
            return list(getattr(rows, way)())
    return list(np.asanyarray(rows).tolist())


def sliceable(rows: Any) -> Any:
    """The same rows, as something that has a length and can be cut into pieces for `as_lists`."""
    is_series = hasattr(rows, "to_pylist") or hasattr(rows, "to_list")
    return rows if is_series else np.atleast_1d(np.asanyarray(rows))


def stacked(name: str, rows: Any) -> Any:
    """A column of lists as nested lists, so that it has one more axis. Anything else stays as it is."""
    if hasattr(rows, "__array__") and has_rows(rows):
        array = np.asanyarray(rows)
        if array.dtype.kind != "O" or array.ndim != 1:
            return array
        rows = as_lists(rows)
    if isinstance(rows, list):
        lengths = [len(row) if isinstance(row, (list, tuple, np.ndarray)) else None for row in rows]
        usual = next((length for length in lengths if length is not None), None)
        for row, length in enumerate(lengths):
            if length != usual:
                raise InvalidError(f"{name}[{row}]: {rows[row]!r} is not a list of {usual} like the others")
    return rows
