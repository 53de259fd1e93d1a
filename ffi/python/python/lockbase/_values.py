"""Arguments as the native half takes them. What could be taken for something else is refused."""

import operator
import os
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, Literal

import numpy as np

from . import _columns, _rows
from ._errors import ArgumentRangeError, ArgumentTypeError, InvalidError

PIECE = 1 << 16
DEEPEST = 8

Numbers = Literal["index", "digits"] | None
Names = str | Iterable[str]


def whole(name: str, value: Any, bits: int = 64) -> int:
    """A whole number from 0 that fits in so many bits."""
    try:
        number = operator.index(value)
    except TypeError:
        raise ArgumentTypeError(f"{name} must be a whole number, and not {value!r}") from None
    if not 0 <= number < 2**bits:
        raise ArgumentRangeError(f"{name} must be from 0 to 2**{bits} - 1, and not {number}")
    return number


def optional(name: str, value: Any, bits: int = 64) -> int | None:
    return None if value is None else whole(name, value, bits)


def memory(max_memory: Any) -> int | None:
    return optional("max_memory", max_memory)


def mark(name: str, value: Any) -> int:
    """A number that stands in place of turns."""
    number = int(of_type(name, value, (int, np.integer), "a whole number"))
    if not -(2**31) <= number < 2**31:
        raise ArgumentRangeError(f"{name} must fit in an int32, and {number} does not")
    return number


def marks(missing: Any, dead: Any) -> tuple[int | None, int]:
    return None if missing is None else mark("missing", missing), mark("dead", dead)


def amount(random_deadends: Any) -> tuple[int, float]:
    """A count and a percentage of the lock, from one or the other."""
    if not isinstance(random_deadends, str):
        return whole("random_deadends", random_deadends), 0.0
    if random_deadends.endswith("%") and random_deadends[:-1].replace(".", "", 1).isdecimal():
        return 0, float(random_deadends[:-1])
    raise InvalidError('random_deadends must be a count, or a share such as "60%"')


def of_type(name: str, value: Any, kind: type | tuple[type, ...], words: str) -> Any:
    if not isinstance(value, kind):
        raise ArgumentTypeError(f"{name} must be {words}, and not {value!r}")
    return value


def numbers(value: Numbers) -> Numbers:
    if value is not None and text("numbers", value) not in ("index", "digits"):
        raise InvalidError(f'numbers must be "index" or "digits", and not {value!r}')
    return value


def reading(meaning: Numbers, ignore: Names) -> tuple[Numbers, list[str]]:
    """The arguments that say how to read a puzzle."""
    names = [ignore] if isinstance(ignore, str) else of_type("ignore", ignore, Iterable, "a list of names")
    return numbers(meaning), [text("a name in ignore", name) for name in names]


def truth(name: str, value: Any) -> bool:
    return bool(of_type(name, value, (bool, np.bool_), "True or False"))


def text(name: str, value: Any) -> str:
    string: str = of_type(name, value, str, "text")
    if not string.isascii() and any("\ud800" <= char <= "\udfff" for char in string):
        raise InvalidError(f"{name} is not valid Unicode: {value!r}")
    return string


def path(name: str, value: Any) -> str:
    return os.fsdecode(of_type(name, value, (str, os.PathLike), "a path"))


def check_iterable(name: str, value: Any) -> None:
    """Iterating over bytes gives numbers, and over a data frame its headings or its columns."""
    if isinstance(value, (bytes, bytearray, memoryview)):
        raise InvalidError(f"{name} cannot be bytes; give text, or a list of codes")
    if _columns.is_frame(value) and not isinstance(value, Mapping):
        raise InvalidError(f"{name} cannot be a data frame; give one of its columns")


def refuse_dict(name: str, value: Any) -> None:
    """Iterating over a dict gives its keys, and pandas' `to_dict()` makes those the row labels."""
    if isinstance(value, Mapping):
        raise ArgumentTypeError(
            f"{name} cannot be a dict; give its .values() or its .keys(), or put your own data under meta"
        )


def plain(name: str, value: Any, depth: int = 0) -> Any:
    """The same value in lists, dicts and Python's own numbers."""
    if value is None or isinstance(value, (str, int, float)):
        return value
    check_iterable(name, value)
    if isinstance(value, (set, frozenset)):
        raise InvalidError(f"{name} cannot be a set or hold one, as a set has no order")
    if depth > DEEPEST:
        raise InvalidError(f"{name} is nested too deeply")
    if isinstance(value, Mapping):
        return dict(value)
    # pyarrow has names of its own for this.
    for way in ("tolist", "to_pylist", "as_py"):
        if hasattr(value, way):
            return plain(name, getattr(value, way)(), depth + 1)
    if isinstance(value, Iterable):
        return [plain(name, item, depth + 1) for item in value]
    return value


def pieces(name: str, codes: Any) -> Iterator[Any]:
    """A list of codes, a piece at a time: as lists, or as arrays of integers."""
    if isinstance(codes, list) and len(codes) <= PIECE:
        yield codes
        return
    check_iterable(name, codes)
    refuse_dict(name, codes)
    if hasattr(codes, "__array__") or _columns.speaks_arrow(codes):
        yield from _array_pieces(name, codes)
        return
    items = iter([codes] if isinstance(codes, str) or not isinstance(codes, Iterable) else codes)
    while piece := list(islice(items, PIECE)):
        yield piece


def _array_pieces(name: str, codes: Any) -> Iterator[Any]:
    column = _columns.of_arrow(name, codes)
    if column is None:
        array = np.atleast_1d(_rows.as_array(codes))
        if _rows.has_rows(array):
            for first in range(0, len(array), PIECE):
                yield array[first : first + PIECE].tolist()
            return
        column = _columns.column(name, array)
    for first in range(0, len(column.native), PIECE):
        yield column.native.piece(first, PIECE)
