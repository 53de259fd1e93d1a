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
from ._puzzles import design, generate, open_lock, solve
from ._table import Step, Table

__all__ = [
    "DamagedError",
    "FileError",
    "InvalidError",
    "LimitError",
    "LockbaseError",
    "LockbaseWarning",
    "NotFoundError",
    "Pack",
    "Step",
    "Table",
    "design",
    "generate",
    "open",
    "open_lock",
    "solve",
]
