"""Answers by searching, without a table."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from . import _native, _values
from ._puzzles import Puzzle, source_of
from ._table import Code
from ._values import Names, Numbers


@dataclass(frozen=True)
class Found:
    """The result of `search`. With no route, `turns` is -1, and `route` and `moves` are `None`."""

    turns: int
    route: list[str] | None
    moves: list[str] | None
    expanded: int
    """How many codes had their neighbours looked at."""


def aimed(puzzle: Puzzle | None, target: Any, keys: dict[str, Any]) -> tuple[dict[str, Any] | str, Any]:
    """A target goes in among a puzzle's keys, where it can tell the number of wheels. Beside a path, it
    is handed back."""
    source = source_of(puzzle, keys)
    if target is None or isinstance(source, str):
        return source, target
    others = {key: value for key, value in source.items() if not _native.is_about_target(str(key))}
    return {**others, "target": target}, None


def solve(
    puzzle: Puzzle | None = None,
    target: Code | None = None,
    *,
    method: str = "auto",
    numbers: Numbers = None,
    ignore: Names = (),
    max_memory: int | None = None,
    **keys: Any,
) -> int:
    """Searches for the fewest turns for the target, or from the start to a goal. Returns -1 for no route.

    The lock may have 2^64 codes or more, as a large `grid` does, if its closed form is exact.
    """
    source, target = aimed(puzzle, target, keys)
    options = _values.reading(numbers, ignore), _values.text("method", method), _values.memory(max_memory)
    return _native.search(source, target, *options, wants_route=False)[0]


def search(
    puzzle: Puzzle | None = None,
    target: Code | None = None,
    *,
    method: str = "auto",
    numbers: Numbers = None,
    ignore: Names = (),
    max_memory: int | None = None,
    **keys: Any,
) -> Found:
    """Like `solve`, but also returns a route and the number of codes examined.

    `method` is "auto", "bfs", "bidirectional" or "astar".
    """
    source, target = aimed(puzzle, target, keys)
    options = _values.reading(numbers, ignore), _values.text("method", method), _values.memory(max_memory)
    turns, texts, expanded = _native.search(source, target, *options, wants_route=True)
    route, moves = texts or (None, None)
    return Found(turns, route, moves, expanded)


def open_lock(deadends: Iterable[Code], target: Code) -> int:
    """Solves the classic problem: returns the fewest turns from 0000 to `target`, or -1."""
    return solve(deadends=deadends, target=target)
