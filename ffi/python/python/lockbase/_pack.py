"""A table file, and opening one."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _columns, _native, _values
from ._errors import InvalidError, ItemError, NotFoundError, warn
from ._table import Code, Table

Path = str | os.PathLike[str]


def open(source: Path | bytes | bytearray | memoryview) -> "Pack":
    """Opens a table file's path, which is mapped; its bytes; or "builtin:NAME".

    While a file is mapped, replace it only by renaming, as `generate` and `save` do.
    """
    if isinstance(source, (bytes, bytearray, memoryview)):
        return Pack(_native.open_bytes(bytes(source)), None)
    path = _values.path("source", source)
    return Pack(_native.open_path(path), path if path.startswith("builtin:") else os.path.abspath(path))


def _select(pack: "Pack", name: str | None, deadends: object, start: object) -> Table:
    return Table(pack._native.select(name, deadends, start), (_select, (pack, name, deadends, start)))


class Pack(Mapping[str, Table]):
    """A table file: a mapping from its sets' names to their tables. It pickles as its path, or its bytes."""

    __eq__ = object.__eq__
    __hash__ = object.__hash__

    def __init__(self, native: _native.File, path: str | None, is_named: bool | None = None) -> None:
        self._native = native
        self._path = path
        # Whether its puzzles had names of their own, if that is known.
        self._is_named = is_named

    def __reduce__(self) -> tuple[Any, ...]:
        return open, (self._path or self._native.to_bytes(),)

    def __repr__(self) -> str:
        return f"<lockbase.Pack of {len(self)} sets>"

    def __len__(self) -> int:
        return self._native.count()

    def __iter__(self) -> Iterator[str]:
        return iter(self._native.names())

    def __getitem__(self, name: str) -> Table:
        if not isinstance(name, str):
            raise NotFoundError(f"a set's name is text, and not {name!r}")
        return _select(self, _values.text("name", name), None, None)

    def table(self) -> Table:
        """The table of a file that holds just one."""
        return _select(self, None, None, None)

    def find(
        self, deadends: Iterable[Code] | None = None, *, start: Code | None = None, name: str | None = None
    ) -> Table:
        """The table for these dead ends or this start, listed or not, if its class is in the file."""
        # The table pickles as these arguments, so they must stay as they are now.
        if deadends is not None and not isinstance(deadends, str):
            deadends = [code for piece in _values.pieces("deadends", deadends) for code in piece]
        return _select(self, None if name is None else _values.text("name", name), deadends, start)

    def turns(self, sets: object, codes: object) -> NDArray[np.int32]:
        """The fewest turns for pairs of a set and a code. The two arrays broadcast.

        A set is its name, or its number: its place in the pack, from 0.
        """
        try:
            set_array, code_array = np.broadcast_columns(_columns.as_array(sets), _columns.as_array(codes))
        except ValueError as error:
            raise InvalidError(f"sets and codes do not pair up: {error}") from None
        out = np.empty(code_array.shape, np.int32)
        with _columns.positions("sets", out.shape):
            numbers = self._numbers(set_array)
        with _columns.positions("codes", out.shape):
            if code_array.dtype.kind in "iu":
                indexes = _columns.integers(code_array)
            else:
                indexes = _columns.indexes(self._native.common(), code_array)
            self._native.fill_turns(numbers, indexes, out.reshape(-1))
        return out

    def _numbers(self, sets: NDArray[Any]) -> NDArray[np.uint64]:
        if sets.dtype.kind in "iu":
            _columns.check_range(sets, len(self), f"the {len(self)} sets")
            numbers = _columns.integers(sets)
            self._check_clear(numbers, range(len(numbers)))
            return numbers
        known: dict[str, int] = {}
        found = []
        by_number = []
        for at, name in enumerate(sets.ravel().tolist()):
            if isinstance(name, str):
                if name not in known:
                    known[name] = self._number(name, at)
                found.append(known[name])
            elif isinstance(name, (int, np.integer)) and not isinstance(name, bool) and 0 <= name < len(self):
                by_number.append(at)
                found.append(int(name))
            else:
                raise ItemError(at, f"{name!r} is not the name or the number of a set")
        numbers = np.array(found, np.uint64)
        self._check_clear(numbers[by_number], by_number)
        return numbers

    @cached_property
    def _unclear(self) -> NDArray[np.bool_]:
        """For each number, whether another set has it as its name."""
        unclear = np.zeros(len(self), np.bool_)
        places = {str(place): place for place in range(len(self))}
        for place, name in enumerate(self if self._is_named is not False else ()):
            if places.get(name, place) != place:
                unclear[places[name]] = True
        return unclear

    def _check_clear(self, numbers: NDArray[np.uint64], items: Sequence[int]) -> None:
        """Refuses a number that could mean two sets. `items` says where each number was given."""
        if not self._unclear.any() or not (is_unclear := self._unclear[numbers]).any():
            return
        at = int(is_unclear.argmax())
        names = list(self)
        why = f"{numbers[at]} is the place of the set {names[numbers[at]]!r}, and the name of another"
        # A file does not say whether "1", "2" and so on were chosen, or given to sets with no names.
        if self._is_named is None and names == [str(place + 1) for place in range(len(names))]:
            warn(f"{why}; it is taken as the place")
        else:
            raise ItemError(items[at], f"{why}; give names, as text")

    def _number(self, name: str, at: int) -> int:
        try:
            return self._native.number(_values.text("sets", name))
        except NotFoundError as error:
            raise NotFoundError(f"sets[{at}]: {error}") from None

    def to_numpy(self, *, max_memory: int | None = None) -> NDArray[np.int32]:
        """Every answer, with a row a set. It raises `LimitError` if they cannot fit."""
        return self._native.to_numpy(_values.optional("max_memory", max_memory)).reshape(len(self), -1)

    def stats(self) -> dict[str, list[Any]]:
        """Columns with a row a set, which `pandas.DataFrame` takes as they are."""
        rows = self._native.stats()
        return {key: [row[key] for row in rows] for key in (rows[0] if rows else ())}

    def verify(self) -> None:
        """Checks every byte and proves every answer, or raises `DamagedError`."""
        self._native.verify()

    def save(self, path: Path) -> None:
        """Writes the file, all at once or not at all."""
        self._native.save(_values.path("path", path))
