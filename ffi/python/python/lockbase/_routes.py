"""Many routes, in flat arrays."""

import operator
from collections.abc import Iterator
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._calls import signed


class Routes:
    """Shortest routes, stored in flat arrays. A code with no route has an empty one.

    `codes` holds the indexes of each route's codes in playing order, including both ends. Route
    `n` is `codes[offsets[n] : offsets[n + 1]]`, or `routes[n]`. `polars.Series(routes)` and
    `pyarrow.array(routes)` are list columns over the same memory.
    """

    def __init__(self, offsets: NDArray[Any], codes: NDArray[Any]) -> None:
        self.offsets: NDArray[np.int64] = offsets
        self.codes: NDArray[np.int64] = codes
        self.offsets.flags.writeable = False
        self.codes.flags.writeable = False

    def __reduce__(self) -> tuple[Any, ...]:
        return Routes, (self.offsets, self.codes)

    def __repr__(self) -> str:
        return f"<lockbase.Routes: {len(self)} routes of {len(self.codes)} codes in all>"

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, number: SupportsIndex) -> NDArray[np.int64]:
        place = operator.index(number)
        if not -len(self) <= place < len(self):
            raise IndexError(f"there is no route {place} among {len(self)}")
        place %= len(self)
        return self.codes[self.offsets[place] : self.offsets[place + 1]]

    def __iter__(self) -> Iterator[NDArray[np.int64]]:
        return (self[number] for number in range(len(self)))

    def __arrow_c_array__(self, requested_schema: object = None) -> tuple[object, object]:
        return _native.list_capsules(self.offsets, self.codes)


def routes_of(offsets: NDArray[np.uintp], indexes: NDArray[np.uint64], codes: int) -> Routes:
    """From the native half's arrays, on locks of up to so many codes."""
    return Routes(offsets.view(np.intp).astype(np.int64, copy=False), signed(indexes, codes))
