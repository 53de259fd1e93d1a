"""A table file, and opening one."""

import os
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, NoReturn, cast
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from . import _native, _values
from ._calls import Call
from ._errors import FileError, InvalidError, NotFoundError
from ._places import Places
from ._routes import Routes, routes_of
from ._table import Code, Table
from ._values import Numbers

if TYPE_CHECKING:
    from typing_extensions import Self

Path = str | os.PathLike[str]
_CLOSED = "the pack is closed"


def open(source: Path | bytes | bytearray | memoryview, *, check: bool = True) -> "Pack":
    """Opens a table file from a path, from bytes, or from "builtin:NAME".

    Each table is tested against its checksum when it is first used. `check=False` skips the test, so a
    huge file opens immediately, but a damaged file gives wrong answers.

    A file of more than 16 MiB is memory-mapped. Replace it only by renaming, as `generate` and `save` do.
    """
    check = _values.truth("check", check)
    if isinstance(source, (bytes, bytearray, memoryview)):
        return Pack(_native.open_bytes(bytes(source), check), None, check=check)
    path = _values.path("source", source)
    return Pack(_native.open_path(path, check), path, check=check)


# Pickles name these two functions.
def _unpickle(source: str | bytes, fingerprint: int, check: bool) -> "Pack":
    pack = open(source, check=check)
    if pack._fingerprint() != fingerprint:
        raise FileError(f"{source!r} has been replaced since it was opened, so it may have other answers")
    return pack


def _select(pack: "Pack", name: str | None, deadends: object, start: object, numbers: Numbers) -> Table:
    choice = name, deadends, start, numbers
    return pack._adopt(pack._native.select(*choice), choice)


class _Closed:
    """Stands in for a native file or table that has been let go."""

    def __getattr__(self, name: str) -> NoReturn:
        raise InvalidError(_CLOSED)


class Pack(Mapping[str, Table]):
    """A table file, as a mapping from the name of each set (a named puzzle) to its table.

    A pickle stores the file's path, or else its bytes. A copy shares the open file, but is closed separately.
    """

    __eq__ = object.__eq__
    __hash__ = object.__hash__

    def __init__(self, native: _native.File, path: str | None, check: bool = True) -> None:
        self._native = native
        self._check = check
        self._path = path
        if path is not None and not path.startswith("builtin:"):
            # A pipe cannot be opened again.
            self._path = os.path.realpath(path) if os.path.isfile(path) else None
        # These are found when first needed. `cached_property` would take a lock, which a fork can copy.
        self._known_fingerprint: int | None = None
        self._known_most_codes: int | None = None
        self._known_places: Places | None = None
        # The tables in use. A set has only one at a time, under its name.
        self._tables: WeakValueDictionary[object, Table] = WeakValueDictionary()

    def __reduce__(self) -> tuple[Any, ...]:
        if self.closed:
            raise InvalidError(_CLOSED)
        source = self._path or self._native.to_bytes()
        return _unpickle, (source, self._fingerprint(), self._check)

    def __copy__(self) -> "Pack":
        twin = Pack(self._native, None, self._check)
        twin._path = self._path
        return twin

    def __deepcopy__(self, memo: dict[int, Any]) -> "Pack":
        return self.__copy__()

    def __enter__(self) -> "Self":
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return "<lockbase.Pack, closed>" if self.closed else f"<lockbase.Pack of {len(self)} sets>"

    def __len__(self) -> int:
        return self._native.count()

    def __iter__(self) -> Iterator[str]:
        return iter(self._native.names())

    def __getitem__(self, name: str) -> Table:
        if not isinstance(name, str):
            raise NotFoundError(f"a set's name is text, and not {name!r}")
        return _select(self, _values.text("name", name), None, None, None)

    @property
    def closed(self) -> bool:
        """Whether `close` has been called."""
        return isinstance(self._native, _Closed)

    def close(self) -> None:
        """Closes the file and all its tables. Calls that are already running finish first."""
        self._native = cast(_native.File, _Closed())
        for reference in self._tables.valuerefs():
            if (table := reference()) is not None:
                table._native = cast(_native.Table, _Closed())

    def _adopt(self, native: _native.Table, choice: tuple[Any, ...]) -> Table:
        table = Table(native, self, choice)
        _, deadends, start, _ = choice
        is_listed = deadends is None and start is None
        table = self._tables.setdefault(native.name() if is_listed else id(table), table)
        # Another thread may have closed the pack meanwhile.
        if self.closed:
            self.close()
        return table

    def _recipe(self, choice: tuple[Any, ...]) -> tuple[Any, ...]:
        """How to unpickle one of its tables."""
        return _select, (self, *choice)

    def _fingerprint(self) -> int:
        if self._known_fingerprint is None:
            self._known_fingerprint = self._native.fingerprint()
        return self._known_fingerprint

    def table(self) -> Table:
        """Returns the file's only table."""
        return _select(self, None, None, None, None)

    def find(
        self,
        deadends: Iterable[Code] | None = None,
        *,
        start: Code | None = None,
        name: str | None = None,
        numbers: Numbers = None,
    ) -> Table:
        """Returns the table for this start, or for these dead ends or a symmetric version of them."""
        # The table pickles as these arguments, so they must stay as they are now.
        if deadends is not None and not isinstance(deadends, str):
            deadends = [code for piece in _values.pieces("deadends", deadends) for code in piece]
        name = None if name is None else _values.text("name", name)
        return _select(self, name, deadends, start, _values.numbers(numbers))

    def turns(
        self,
        sets: object,
        codes: object,
        *,
        missing: int | None = None,
        dead: int = -1,
        numbers: Numbers = None,
        places: bool = False,
        max_memory: int | None = None,
    ) -> NDArray[np.int32]:
        """Like `Table.turns`, but each code is looked up in its own set. The two arrays broadcast.

        Give each set by its name, or by its place in the pack, from 0. A place that could also be another
        set's name raises an error, unless `places=True` says that all integers are places.
        """
        call = self._call(sets, codes, numbers, places, max_memory)
        return call.run(self._native.turns, *_values.marks(missing, dead)).reshape(call.shape)

    def routes(
        self,
        sets: object,
        codes: object,
        *,
        numbers: Numbers = None,
        places: bool = False,
        max_memory: int | None = None,
    ) -> Routes:
        """Like `Table.routes`, but each code is looked up in its own set, as in `turns`."""
        call = self._call(sets, codes, numbers, places, max_memory)
        return routes_of(*call.run(self._native.routes), self._most_codes())

    def _most_codes(self) -> int:
        if self._known_most_codes is None:
            self._known_most_codes = self._native.most_codes()
        return self._known_most_codes

    def _call(self, sets: object, codes: object, numbers: Numbers, places: bool, max_memory: object) -> Call:
        call = Call(max_memory, numbers, sets=sets, codes=codes)
        if not _values.truth("places", places):
            if self._known_places is None:
                self._known_places = Places(list(self))
            self._known_places.refuse_unclear(call, "sets", "give names as text, or pass places=True")
        return call

    def to_numpy(self, *, max_memory: int | None = None) -> NDArray[np.int32]:
        """Returns every answer, with a row for each set. Raises `LimitError` if memory is too small."""
        return self._native.to_numpy(_values.memory(max_memory)).reshape(len(self), -1)

    def stats(self) -> dict[str, list[Any]]:
        """Returns statistics as a dict of columns, with a row for each set, for `pandas.DataFrame`."""
        return self._native.stats() if len(self) else {}

    def verify(self) -> None:
        """Checks every byte and proves every answer, or raises `DamagedError`."""
        self._native.verify()

    def save(self, path: Path, *, force: bool = False) -> None:
        """Writes the file atomically. Raises `DamagedError` if the file is damaged.

        It refuses to overwrite a file that is not a table file, unless `force` is true.
        """
        self._native.save(_values.path("path", path), _values.truth("force", force), self._check)
