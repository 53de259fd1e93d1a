"""The answers for one set."""

from collections.abc import Callable
from typing import Any, NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from . import _columns, _native, _values
from ._errors import InvalidError

Code = str | int | np.integer[Any]
Turns = int | tuple[int, int] | range


def _finite(end: object) -> object:
    return 2**32 if isinstance(end, float) and end >= 2**32 else end


def bounds(name: str, turns: Turns) -> tuple[int, int]:
    """A number, a range, or both ends included. The second may be `math.inf`."""
    if isinstance(turns, range):
        turns = (turns.start, turns.stop - 1) if turns.step == 1 else (1, 0)
    ends = turns if isinstance(turns, tuple) and len(turns) == 2 else (turns, turns)
    kind = "a number of turns, a range, or a tuple of the least and the most"
    least, most = (_values.of_type(name, _finite(end), (int, np.integer), kind) for end in ends)
    if not 0 <= least <= most:
        raise InvalidError(f"{name} must be a number of turns, or a range that is not empty and has no gaps")
    return min(least, 2**32 - 1), min(most, 2**32 - 1)


class Step(NamedTuple):
    """A move by name, and the code that it leads to."""

    move: str
    code: str


class Table:
    """The answers for one set. It keeps its file open, and any number of threads may share it.

    A code is its text, such as "0202", or its index in the lock, such as 202.
    """

    def __init__(self, native: _native.Table, recipe: tuple[Callable[..., "Table"], tuple[Any, ...]]) -> None:
        self._native = native
        self._recipe = recipe

    def __reduce__(self) -> tuple[Callable[..., "Table"], tuple[Any, ...]]:
        return self._recipe

    def __repr__(self) -> str:
        return f"<lockbase.Table {self.name!r} of {self.codes} codes>"

    def _repr_svg_(self) -> str:
        return self.plot()

    @property
    def name(self) -> str:
        """The set's name."""
        return self._native.describe()[0]

    @property
    def labels(self) -> list[str]:
        """The labels of each wheel."""
        return self._native.describe()[1]

    @property
    def start(self) -> str:
        """The start."""
        return self._native.describe()[2]

    @property
    def goals(self) -> list[str]:
        """The goals. With any, turns count to the nearest one and not from the start."""
        return self._native.describe()[3]

    @property
    def codes(self) -> int:
        """How many codes the lock has."""
        return self._native.describe()[4]

    @overload
    def turns(self, codes: Code) -> int: ...  # type: ignore[overload-overlap]
    @overload
    def turns(self, codes: object) -> NDArray[np.int32]: ...
    def turns(self, codes: object) -> int | NDArray[np.int32]:
        """The fewest turns, or -1 for none: for one code, or as an int32 array in the shape given."""
        if codes is None or isinstance(codes, (str, int, float, np.generic)):
            return self._native.turns(codes)
        array = _columns.as_array(codes)
        out = np.empty(array.shape, np.int32)
        with _columns.positions("codes", array.shape):
            is_numeric, count = array.dtype.kind in "iu", self.codes
            if is_numeric and count > 2**63:
                _columns.check_range(array, count, f"a lock of {count} codes")
            try:
                self._native.fill_turns(_columns.indexes(self._native, array), out.reshape(-1))
            except InvalidError:
                _columns.check_range(array, count, f"a lock of {count} codes")
                raise
        return out

    def route(self, code: Code, *, simplest: bool = False) -> list[str] | None:
        """The codes of a shortest route in playing order; with `simplest`, one with the fewest runs."""
        found = self._native.route(code, _values.truth("simplest", simplest))
        return None if found is None else found[0]

    def moves(self, code: Code, *, simplest: bool = False) -> list[str] | None:
        """The moves of that route, one a turn."""
        found = self._native.route(code, _values.truth("simplest", simplest))
        return None if found is None else found[1]

    def count_routes(self, code: Code) -> int:
        """How many shortest sequences of moves there are, exactly."""
        return self._native.count_routes(code)

    def hint(self, code: Code, *, after: str | None = None) -> Step | None:
        """The next move toward a goal, or back to the start. It keeps to the move named `after` if it can."""
        found = self._native.hint(code, None if after is None else _values.text("after", after))
        return None if found is None else Step(*found)

    def best_moves(self, code: Code) -> list[Step]:
        """Every move that leads one turn nearer."""
        return [Step(*found) for found in self._native.best_moves(code)]

    def pick(self, turns: Turns, *, count: int = 1, min_detour: int = 0, seed: int = 0) -> list[str]:
        """Up to `count` different codes of that difficulty, as `lockbase pick` draws them."""
        detour = _values.whole("min_detour", min_detour, 32)
        draws = _values.whole("count", count), _values.whole("seed", seed)
        return self._native.pick(bounds("turns", turns), detour, *draws)

    def to_numpy(self, *, max_memory: int | None = None) -> NDArray[np.int32]:
        """Every answer, indexed by code. It raises `LimitError` if they cannot fit."""
        return self._native.to_numpy(_values.optional("max_memory", max_memory))

    def stats(self) -> dict[str, Any]:
        """This set's row of `Pack.stats`."""
        return self._native.stats()

    def plot(self, route: Code | None = None) -> str:
        """A distance map and a histogram as SVG, with the route of a code if one is given."""
        return self._native.plot(route)
