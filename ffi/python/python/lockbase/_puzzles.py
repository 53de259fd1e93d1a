"""Work on puzzles. A puzzle is keywords or a dict with a puzzle file's keys, or such a file's path."""

import copy
import json
import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from . import _native, _values
from ._errors import ArgumentTypeError, InvalidError, warn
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
    "any_amount",
    "start",
    "goal",
    "goals",
    "deadends",
    "allowed",
    "target",
    "meta",
)


def _source(puzzle: Puzzle | None, keywords: dict[str, Any]) -> dict[str, Any] | str:
    for key in keywords:
        if key not in _KEYS:
            raise InvalidError(f"unknown argument {key!r}; a puzzle's keys are {', '.join(_KEYS)}")
    if isinstance(puzzle, (str, os.PathLike)):
        if keywords:
            raise InvalidError("give a puzzle's path or its keys, and not both")
        return _values.path("puzzle", puzzle)
    if puzzle is not None and not hasattr(puzzle, "keys"):
        raise ArgumentTypeError(f"a puzzle must be a dict or a path, and not {puzzle!r}")
    return {**({} if puzzle is None else puzzle), **keywords}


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
        _values.check_iterable(
            "puzzles", _values.of_type("puzzles", puzzles, Iterable, "a dict, a path or several")
        )
        # An iterator would be used up by the first puzzle.
        keys = {key: list(value) if isinstance(value, Iterator) else value for key, value in keys.items()}
        sources = [_source(puzzle, keys) for puzzle in puzzles]
    where = None if path is None else os.path.abspath(_values.path("path", path))
    limits = _values.optional("threads", threads, 32), _values.optional("max_memory", max_memory)
    native = _native.generate(sources, where, _values.text("layout", layout), *limits)
    is_named = any(isinstance(source, str) or source.get("name") not in (None, "") for source in sources)
    return Pack(native, where, is_named)


def solve(
    puzzle: Puzzle | None = None,
    target: Code | None = None,
    *,
    method: str = "auto",
    max_memory: int | None = None,
    **keys: Any,
) -> int:
    """The fewest turns by search, or -1: for the target, or for the start of a puzzle with goals."""
    source = _source(puzzle, keys)
    if target is not None and isinstance(source, dict):
        source = {key: value for key, value in source.items() if not _native.is_target(str(key))}
        source["target"], target = target, None
    method = _values.text("method", method)
    return _native.solve(source, target, method, _values.optional("max_memory", max_memory))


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
        drawn = (_values.whole("random_deadends", random_deadends), 0.0)
    elif random_deadends.endswith("%") and random_deadends[:-1].replace(".", "", 1).isdecimal():
        drawn = (0, float(random_deadends[:-1]) / 100)
    else:
        raise InvalidError('random_deadends must be a count, or a share such as "60%"')
    source = _source(puzzle, keys)
    given = source if isinstance(source, dict) else {}
    wanted = {
        "par": bounds("par", par),
        "random_deadends": drawn,
        "min_detour": _values.whole("min_detour", min_detour, 32),
        "max_routes": _values.optional("max_routes", max_routes, 128),
        "allow_stuck": _values.truth("allow_stuck", allow_stuck),
        "has_start": given.get("start") is not None,
        "count": _values.whole("count", count),
        "seed": _values.whole("seed", seed),
        "tries": _values.optional("tries", tries),
    }
    texts, obstacle = _native.design(source, wanted)
    if obstacle:
        warn(f"found {len(texts)} of {count} levels; the main obstacle: {obstacle}")
    levels = [json.loads(text) for text in texts]
    if given.get("meta") is not None:
        for level in levels:
            level["meta"] = copy.deepcopy(given["meta"])
    return levels
