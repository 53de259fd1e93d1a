"""The package's exceptions and warnings. The native module raises them through this one."""

import errno
import json
import warnings
from typing import Any

import numpy as np


class LockbaseError(Exception):
    """The base of every error of lockbase."""


class InvalidError(LockbaseError, ValueError):
    """A code, puzzle or argument is not valid, or a table cannot do what was asked."""


class DamagedError(LockbaseError, ValueError):
    """The bytes are not a table file, or are a damaged one."""


class NotFoundError(LockbaseError, KeyError):
    """The file has no such set."""

    __str__ = Exception.__str__


class FileError(LockbaseError, OSError):
    """Reading or writing a file failed."""


class MissingFileError(FileError, FileNotFoundError):
    """There is no such file or folder."""


class ArgumentTypeError(InvalidError, TypeError):
    """An argument is of the wrong type."""


class ArgumentRangeError(InvalidError, OverflowError):
    """A number is negative, or too large."""


class LimitError(LockbaseError, MemoryError):
    """The work does not fit in memory, on the disk, or within a stated limit."""


class SolverError(LockbaseError, AssertionError):
    """A solver that was given to `bench` raised an exception, or returned a wrong answer."""

    case: dict[str, Any]
    """The case that it failed. After a wrong answer, this also has `expected`, `found` and `route`."""


class LockbaseWarning(UserWarning):
    """Input was skipped, a code got leading zeros, or fewer levels were found than were asked for."""


class ItemError(Exception):
    """One item of a flattened array is at fault. It never reaches the caller as it is."""

    def __init__(self, kind: str, argument: str, row: int, why: str) -> None:
        super().__init__(kind, argument, row, why)

    def in_array(self, shape: tuple[int, ...]) -> Exception:
        """The error for the caller, which gives the item's position in an array of this shape."""
        kind, argument, row, why = self.args
        position = f"[{', '.join(map(str, np.unravel_index(row, shape)))}]" if shape else ""
        return make(kind, f"{argument}{position}: {why}")


def make(kind: str, message: str, number: int | None = None) -> Exception:
    if kind == "Io" and number == errno.ENOENT:
        return MissingFileError(number, message)
    if kind == "Io":
        return FileError(message) if number is None else FileError(number, message)
    classes = {"Damaged": DamagedError, "NotFound": NotFoundError, "Limit": LimitError}
    return classes.get(kind, InvalidError)(message)


def solver_error(message: str, case: str | bytes) -> SolverError:
    error = SolverError(message)
    error.case = json.loads(case)
    return error


def warn(note: str) -> None:
    """One of the package's functions stands between this and the user's code."""
    warnings.warn(note, LockbaseWarning, stacklevel=3)
