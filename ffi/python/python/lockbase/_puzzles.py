"""Work on puzzles. A puzzle is keywords or a dict with a puzzle file's keys, or such a file's path."""

import json
import os
from collections.abc import Iterable, Mapping
from typing import Any

from . import _native
from ._errors import InvalidError, warn
from ._pack import Pack, Path
from ._table import Code, Turns, bounds

Puzzle = Mapping[str, Any] | Path
_KEYS = (
    "name",
    "wheels",
    "positions",
    "labels",
    "wrap",
    "moves",
    "start",
    "goal",
    "goals",
    "deadends",
    "target",
)


def _plain(value: Any) -> Any:
    """What JSON makes of an array, a numpy number or a set."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Iterable):
        return list(value)
    raise InvalidError(f"{value!r} cannot be part of a puzzle")


def _source(puzzle: Puzzle | None, keywords: dict[str, Any]) -> tuple[str, Any] | str:
    for key in keywords:
        if key not in _KEYS:
            raise InvalidError(f"unknown argument {key!r}; a puzzle's keys are {', '.join(_KEYS)}")
    if isinstance(puzzle, (str, os.PathLike)):
        if keywords:
            raise InvalidError("give a puzzle's path or its keys, and not both")
        return os.fspath(puzzle)
    keys = {**(puzzle or {}), **keywords}
    deadends = keys.pop("deadends", None)
    if not isinstance(deadends, list):
        deadends = (
            [] if deadends is None else [deadends] if isinstance(deadends, (str, int)) else _plain(deadends)
        )
    if deadends and isinstance(deadends[0], (list, tuple)):
        keys["deadends"], deadends = deadends, []
    # With a name and a list, the reader takes the keys for a puzzle whatever else they hold.
    return json.dumps({"name": "", "deadends": [], **keys}, default=_plain) if keys else "{}", deadends


def generate(
    puzzles: Puzzle | Iterable[Puzzle] | None = None,
    *,
    path: Path | None = None,
    layout: str = "auto",
    threads: int | None = None,
    max_memory: int | None = None,
    **keys: Any,
) -> Pack:
    """Makes a table for each puzzle, in memory or at `path`. Keywords apply to every puzzle."""
    if puzzles is None or isinstance(puzzles, (Mapping, str, os.PathLike)):
        sources = [_source(puzzles, keys)]
    else:
        sources = [_source(puzzle, keys) for puzzle in puzzles]
    where = None if path is None else os.path.abspath(path)
    return Pack(_native.generate(sources, where, layout, threads, max_memory), where)


def solve(
    puzzle: Puzzle | None = None,
    target: Code | None = None,
    *,
    method: str = "auto",
    max_memory: int | None = None,
    **keys: Any,
) -> int:
    """The fewest turns by search, or -1: for the target, or for the start of a puzzle with goals."""
    return _native.solve(_source(puzzle, keys), target, method, max_memory)


def open_lock(deadends: Iterable[Code], target: Code) -> int:
    """The classic problem: the fewest turns from 0000 to `target`, or -1."""
    return solve(deadends=deadends, target=target)


def design(
    puzzle: Puzzle | None = None,
    *,
    par: Turns,
    random_deadends: int | str = 0,
    min_detour: int = 0,
    max_routes: int | None = None,
    allow_stuck: bool = False,
    count: int = 1,
    seed: int = 0,
    tries: int | None = None,
    **keys: Any,
) -> list[dict[str, Any]]:
    """Makes levels for `generate`, as `lockbase design` does. It warns if it finds too few.

    `random_deadends` is a count, or a share of the lock such as "60%".
    """
    if not isinstance(random_deadends, str):
        drawn = (random_deadends, 0.0)
    elif random_deadends.endswith("%") and random_deadends[:-1].replace(".", "", 1).isdecimal():
        drawn = (0, float(random_deadends[:-1]) / 100)
    else:
        raise InvalidError('random_deadends must be a count, or a share such as "60%"')
    wanted = {
        "par": bounds("par", par),
        "random_deadends": drawn,
        "min_detour": min_detour,
        "max_routes": max_routes,
    }
    limits = {"allow_stuck": allow_stuck, "count": count, "seed": seed, "tries": tries}
    levels, obstacle = _native.design(_source(puzzle, keys), {**wanted, **limits})
    if obstacle:
        warn(f"found {len(levels)} of {count} levels; the main obstacle: {obstacle}")
    return [json.loads(level) for level in levels]
