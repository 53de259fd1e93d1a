"""A tablebase for combination locks: the fewest turns to every code, in constant time."""

from ._errors import (
    DamagedError,
    FileError,
    InvalidError,
    LimitError,
    LockbaseError,
    LockbaseWarning,
    NotFoundError,
)
from ._pack import Pack, open
from ._puzzles import design, generate
from ._routes import Routes
from ._searches import Found, Timings, bench, open_lock, search, solve
from ._table import Grade, Step, Table

__all__ = [
    "DamagedError",
    "FileError",
    "Found",
    "Grade",
    "InvalidError",
    "LimitError",
    "LockbaseError",
    "LockbaseWarning",
    "NotFoundError",
    "Pack",
    "Routes",
    "Step",
    "Table",
    "Timings",
    "bench",
    "design",
    "generate",
    "open",
    "open_lock",
    "search",
    "solve",
]
