"""A call of the native half on arrays, and its results in the caller's shapes."""

from collections.abc import Callable
from math import prod
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _columns, _native, _values
from ._columns import Column, Shape
from ._errors import InvalidError, ItemError, LimitError

Result = TypeVar("Result")


class Call:
    """Some arguments as columns of one shape, and the memory that is left once they are.

    `numbers` says what integers mean as codes. Without it, those of a data frame may mean either thing,
    and any others are indexes.
    """

    def __init__(self, max_memory: object, numbers: _values.Numbers = None, **arrays: Any) -> None:
        self.memory = _values.memory(max_memory)
        if self.memory is not None:
            copied = sum(map(_columns.bytes_to_copy, arrays.values()))
            if copied > self.memory:
                why = f"copying the input needs {copied} bytes, and the limit is {self.memory}"
                raise LimitError(f"{why}; raise max_memory, or pass contiguous arrays")
            self.memory -= copied
        columns = [_columns.column(name, values) for name, values in arrays.items()]
        self.shape = columns[0].shape
        if self.shape != columns[-1].shape:
            try:
                self.shape = np.broadcast_shapes(*(column.shape for column in columns))
            except ValueError as error:
                raise InvalidError(f"{' and '.join(arrays)} cannot be broadcast together: {error}") from None
        self.columns: dict[str, _native.Column] = {}
        for (name, values), column in zip(arrays.items(), columns, strict=True):
            native = _broadcast(column, self.shape)
            if numbers is not None or _columns.is_from_frame(values):
                native = native.with_numbers(_values.numbers(numbers))
            self.columns[name] = native

    def run(self, method: Callable[..., Result], *more: object) -> Result:
        """The method gets the columns, `more` and the memory. A bad item is named by its position."""
        try:
            return method(*self.columns.values(), *more, self.memory)
        except ItemError as error:
            raise error.in_array(self.shape) from None


def _broadcast(column: Column, shape: Shape) -> _native.Column:
    own = (1,) * (len(shape) - len(column.shape)) + column.shape
    if own == shape:
        return column.native
    axes = [(length, 0 if own[at] == 1 else prod(own[at + 1 :])) for at, length in enumerate(shape)]
    return column.native.broadcast(axes)


def shaped(flat: NDArray[Any], shape: Shape) -> Any:
    """An array, or with no axes its one item."""
    return flat.reshape(shape) if shape else flat.item()


def signed(indexes: NDArray[np.uint64], codes: int) -> NDArray[Any]:
    """Indexes as int64, unless a lock of so many codes has some that do not fit."""
    return indexes.view(np.int64) if codes <= 2**63 else indexes
