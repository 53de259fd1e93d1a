"""A tablebase for combination locks: the fewest turns to every code, in constant time."""

from ._errors import (
    DamagedError,
    FileError,
    InvalidError,
    LimitError,
    LockbaseError,
    LockbaseWarning,
    NotFoundError,
    SolverError,
)
from ._pack import Pack, open
from ._puzzles import design, generate
from ._races import Timings, bench, cases
from ._routes import Routes
from ._searches import Found, open_lock, search, solve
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
    "SolverError",
    "Step",
    "Table",
    "Timings",
    "bench",
    "cases",
    "design",
    "generate",
    "open",
    "open_lock",
    "search",
    "solve",
]
