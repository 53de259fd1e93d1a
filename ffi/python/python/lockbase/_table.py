"""The answers for one set."""

import copy
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from . import _columns, _native, _rows, _values
from ._calls import Call, shaped, signed
from ._errors import ArgumentTypeError, InvalidError
from ._places import Places
from ._routes import Routes, routes_of
from ._values import Numbers

if TYPE_CHECKING:
    from ._pack import Pack

Code = str | int | np.integer[Any]
_CODE_TYPES = (str, int, np.integer)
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


@dataclass(frozen=True)
class Grade:
    """The result of `Table.grade`."""

    verdict: Literal["optimal", "longer", "unfinished", "illegal", "dead-end"]
    turns: int
    """The number of legal turns played. An illegal turn ends the attempt, and is not counted."""
    mistake: int | None
    """The first turn, counted from 0, that was illegal or did not lead nearer to a goal."""
    reason: str | None
    """If an illegal turn or a dead end ended the attempt, a message that explains it."""


def _is_one(value: object) -> bool:
    return value is None or isinstance(value, (str, int, float, np.generic))


class Table:
    """The answers for one puzzle. Any number of threads may share it.

    Give a code as a string, such as "0202", or as its index in the lock, such as 202. A `codes` argument
    may be one code or an array of any shape. A method raises `LimitError` if its work and its result do
    not fit in `max_memory` bytes. The table keeps its file open until its pack is closed.

    With `numbers="digits"`, an integer is read as a code's digits instead of its index. On a lock where
    the two differ, an integer column from pandas, polars or Arrow needs `numbers="digits"` or `"index"`.
    """

    def __init__(self, native: _native.Table, pack: "Pack", choice: tuple[Any, ...]) -> None:
        self._native = native
        self._pack = pack
        # The arguments by which it was chosen.
        self._choice = choice

    def __reduce__(self) -> tuple[Any, ...]:
        return self._pack._recipe(self._choice)

    def __copy__(self) -> "Table":
        return self

    def __deepcopy__(self, memo: dict[int, Any]) -> "Table":
        return copy.deepcopy(self._pack, memo)._adopt(self._native, self._choice)

    def __repr__(self) -> str:
        if self._pack.closed:
            return "<lockbase.Table, closed>"
        return f"<lockbase.Table {self.name!r} of {self.codes} codes>"

    def _repr_svg_(self) -> str:
        return self.plot()

    @property
    def name(self) -> str:
        """The set's name."""
        return self._native.name()

    @property
    def labels(self) -> list[str]:
        """The labels of each wheel."""
        return self._native.labels()

    @property
    def wrap(self) -> list[bool]:
        """For each wheel, true if it wraps and false if it stops at its ends."""
        return self._native.wrap()

    @property
    def move_names(self) -> list[str]:
        """The name of each move. A move's number is its index in this list."""
        return self._native.move_names()

    @property
    def offsets(self) -> NDArray[np.int32]:
        """The steps that each move turns each wheel, with a row for each move."""
        return np.array(self._native.offsets(), np.int32)

    @property
    def start(self) -> str:
        """The start."""
        return self._native.start()

    @property
    def goals(self) -> list[str]:
        """The goals. If there are any, answers count turns to the nearest goal instead of from the start."""
        return self._native.goals()

    @property
    def codes(self) -> int:
        """How many codes the lock has."""
        return self._native.codes()

    def deadends(self, *, max_memory: int | None = None) -> NDArray[np.int64]:
        """Returns the indexes of the dead ends, in ascending order."""
        return signed(self._native.deadends(_values.memory(max_memory)), self.codes)

    def positions(
        self, codes: object, *, numbers: Numbers = None, max_memory: int | None = None
    ) -> NDArray[np.int32]:
        """Returns each wheel's position, counted from 0, along a new last axis."""
        call = Call(max_memory, numbers, codes=codes)
        return call.run(self._native.positions).reshape(*call.shape, self._native.wheels())

    def index(self, positions: object, *, max_memory: int | None = None) -> Any:
        """Returns the indexes of codes that are given as strings, or as wheel positions along the last axis.

        One code returns an int, and several return an array.
        """
        wheels = self._native.wheels()
        call = Call(max_memory, positions=_rows.stacked("positions", positions, wheels))
        if call.shape == (0,) or call.columns["positions"].has_text():
            return shaped(signed(call.run(self._native.indexes), self.codes), call.shape)
        if call.shape[-1:] != (wheels,):
            raise InvalidError(
                f"positions needs a last axis of {wheels} wheels, and has the shape {call.shape}"
            )
        return shaped(signed(call.run(self._native.codes_at), self.codes), call.shape[:-1])

    @overload
    def format(self, codes: Code, *, numbers: Numbers = None, max_memory: int | None = None) -> str: ...  # type: ignore[overload-overlap]
    @overload
    def format(
        self, codes: object, *, numbers: Numbers = None, max_memory: int | None = None
    ) -> NDArray[np.str_]: ...
    def format(self, codes: object, *, numbers: Numbers = None, max_memory: int | None = None) -> Any:
        """Returns one code as a string, or an array of codes as an array of strings."""
        call = Call(max_memory, numbers, codes=codes)
        return shaped(call.run(self._native.format).view(f"U{self._native.wheels()}"), call.shape)

    @overload
    def turns(  # type: ignore[overload-overlap]
        self,
        codes: Code,
        *,
        start: Code | None = None,
        missing: int | None = None,
        dead: int = -1,
        numbers: Numbers = None,
        max_memory: int | None = None,
    ) -> int: ...
    @overload
    def turns(
        self,
        codes: object,
        *,
        start: object = None,
        missing: int | None = None,
        dead: int = -1,
        numbers: Numbers = None,
        max_memory: int | None = None,
    ) -> NDArray[np.int32]: ...
    def turns(
        self,
        codes: object,
        *,
        start: object = None,
        missing: int | None = None,
        dead: int = -1,
        numbers: Numbers = None,
        max_memory: int | None = None,
    ) -> int | NDArray[np.int32]:
        """Returns the fewest turns, or -1 for no route: an int for one code, or else an int32 array.

        A dead end returns `dead`. A null returns `missing`, or raises an error if `missing` is not given.

        With `start`, each code is counted from its own start, and the two arrays broadcast. This needs a
        table with no dead ends, at most one goal and only wrapping wheels, or one made with `all_pairs=True`.
        """
        is_plain = (
            type(dead) is int and dead == -1 and missing is None and numbers is None and max_memory is None
        )
        if is_plain and isinstance(codes, _CODE_TYPES):
            if start is None:
                return self._native.turns_of_one(codes)
            if isinstance(start, _CODE_TYPES):
                return self._native.turns_of_pair(codes, start)
        if start is None:
            call = Call(max_memory, numbers, codes=codes)
            flat = call.run(self._native.turns, *_values.marks(missing, dead))
        else:
            call = Call(max_memory, numbers, codes=codes, start=start)
            flat = call.run(self._native.turns_between, *_values.marks(missing, dead))
        is_one = _is_one(codes) and (start is None or _is_one(start))
        return int(flat[0]) if is_one else flat.reshape(call.shape)

    def play(
        self, codes: object, moves: object, *, numbers: Numbers = None, max_memory: int | None = None
    ) -> Any:
        """Returns the index of the code that each move leads to, or -1 if a wheel would pass its end.

        Give each move by its number or its name. The two arrays broadcast, and one code with one move returns
        an int. The result may be a dead end.
        """
        call = Call(max_memory, numbers, codes=codes, moves=moves)
        if _columns.is_from_frame(moves):
            advice = "give move names as strings, or move numbers as a numpy array"
            Places(self.move_names).refuse_unclear(call, "moves", advice)
        flat = call.run(self._native.play)
        if self.codes > 2**63:
            # No type of numpy's holds both -1 and these indexes.
            return shaped(np.where(flat < self.codes, flat.astype(object), -1), call.shape)
        return shaped(flat.view(np.int64), call.shape)

    def best_move_mask(
        self, codes: object, *, numbers: Numbers = None, max_memory: int | None = None
    ) -> NDArray[np.bool_]:
        """Returns whether each move is one of `best_moves`, along a new last axis."""
        call = Call(max_memory, numbers, codes=codes)
        return call.run(self._native.best_move_mask).reshape(*call.shape, self._native.moves())

    def routes(self, codes: object, *, numbers: Numbers = None, max_memory: int | None = None) -> Routes:
        """Returns one shortest route for each code, in flattened order."""
        return routes_of(*Call(max_memory, numbers, codes=codes).run(self._native.routes), self.codes)

    def grade(
        self, attempt: str | Iterable[Code], *, start: Code | None = None, numbers: Numbers = None
    ) -> Grade:
        """Plays a player's attempt, and reports whether it wins in the fewest turns.

        Give the attempt as move names or as the codes visited, in a list or in a string such as "4- x2, 3+".
        """
        if not isinstance(attempt, Iterable) or isinstance(attempt, (set, frozenset, dict)):
            raise ArgumentTypeError(f"attempt must be text, or moves or codes in order, and not {attempt!r}")
        _values.check_iterable("attempt", attempt)
        call = Call(None, numbers, attempt=list(attempt) if isinstance(attempt, Iterator) else attempt)
        if len(call.shape) > 1:
            raise InvalidError(f"attempt must be one flat list, and has the shape {call.shape}")
        return Grade(*call.run(lambda column, _memory: self._native.grade(column, start, numbers or "index")))

    def route(self, code: Code, *, simplest: bool = False) -> list[str] | None:
        """Returns the codes along a shortest route, or `None`. `simplest` switches moves least often."""
        found = self._native.route(code, _values.truth("simplest", simplest))
        return None if found is None else found[0]

    def moves(self, code: Code, *, simplest: bool = False) -> list[str] | None:
        """Like `route`, but returns the name of each turn's move."""
        found = self._native.route(code, _values.truth("simplest", simplest))
        return None if found is None else found[1]

    def count_routes(self, code: Code) -> int:
        """Returns the exact number of shortest routes."""
        return self._native.count_routes(code)

    def hint(self, code: Code, *, after: str | None = None) -> Step | None:
        """Returns the next move toward a goal (toward the start, if there is none), or `None`.

        It repeats the move named `after` if that is also a best move.
        """
        found = self._native.hint(code, None if after is None else _values.text("after", after))
        return None if found is None else Step(*found)

    def best_moves(self, code: Code) -> list[Step]:
        """Returns every move that would be a valid `hint`."""
        return [Step(*found) for found in self._native.best_moves(code)]

    def pick(self, turns: Turns, *, count: int = 1, min_detour: int = 0, seed: int = 0) -> list[str]:
        """Returns up to `count` distinct random codes that take this many turns, like `lockbase pick`."""
        detour = _values.whole("min_detour", min_detour, 32)
        draws = _values.whole("count", count), _values.whole("seed", seed)
        return self._native.pick(bounds("turns", turns), detour, *draws)

    def to_numpy(self, *, max_memory: int | None = None) -> NDArray[np.int32]:
        """Returns every answer, indexed by code. Raises `LimitError` if memory is too small."""
        return self._native.to_numpy(_values.memory(max_memory))

    def stats(self) -> dict[str, Any]:
        """Returns this table's row of `Pack.stats`."""
        return {key: value for key, (value,) in self._native.stats().items()}

    def plot(self, route: Code | None = None) -> str:
        """Returns an SVG distance map and histogram. If `route` is a code, its route is drawn too."""
        return self._native.plot(route)
