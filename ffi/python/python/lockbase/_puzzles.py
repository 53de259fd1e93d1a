"""Generates tables and designs levels. A puzzle is given as keywords, a dict, or a puzzle file's path."""

import copy
import json
import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from . import _columns, _native, _values
from ._errors import ArgumentTypeError, FileError, InvalidError, warn
from ._pack import Pack, Path
from ._table import Turns, bounds
from ._values import Names, Numbers

Puzzle = Mapping[str, Any] | Path


def _refuse_frame(puzzles: object) -> None:
    if _columns.is_frame(puzzles):
        raise InvalidError(
            "a data frame is not a puzzle: pass one of its columns as deadends=, or pass its rows as "
            'puzzles, with to_dicts() in polars, to_dict("records") in pandas or to_pylist() in pyarrow'
        )


def source_of(puzzle: Puzzle | None, keywords: dict[str, Any]) -> dict[str, Any] | str:
    if isinstance(puzzle, (str, os.PathLike)):
        if keywords:
            advice = "to combine them, read the file yourself and pass its codes as deadends="
            raise InvalidError(f"give a puzzle's path or its keys, and not both; {advice}")
        return _values.path("puzzle", puzzle)
    if puzzle is not None and not hasattr(puzzle, "keys"):
        _refuse_frame(puzzle)
        raise ArgumentTypeError(f"a puzzle must be a dict or a path, and not {puzzle!r}")
    keys = {**({} if puzzle is None else puzzle), **keywords}
    for key in keys:
        if not isinstance(key, str):
            raise ArgumentTypeError(f"a puzzle's keys are text, and not {key!r}; give a column as deadends=")
    return keys


def _list_iterators(source: dict[str, Any] | str, lists: dict[Iterator[Any], list[Any]]) -> None:
    """Reads a puzzle's iterators now, since the next puzzle may share them or move them on."""
    if isinstance(source, dict):
        for key, value in source.items():
            if key != "meta" and isinstance(value, Iterator):
                source[key] = lists.setdefault(value, list(value))


def sources_of(puzzles: Puzzle | Iterable[Puzzle] | None, keys: dict[str, Any]) -> list[dict[str, Any] | str]:
    if puzzles is None or isinstance(puzzles, (Mapping, str, os.PathLike)):
        return [source_of(puzzles, keys)]
    _refuse_frame(puzzles)
    _values.check_iterable(
        "puzzles", _values.of_type("puzzles", puzzles, Iterable, "a dict, a path or several")
    )
    sources = []
    lists: dict[Iterator[Any], list[Any]] = {}
    for puzzle in puzzles:
        sources.append(source_of(puzzle, keys))
        _list_iterators(sources[-1], lists)
    return sources


def _keep_inputs(output: str, sources: list[dict[str, Any] | str]) -> None:
    inputs = [source for source in sources if isinstance(source, str) and os.path.exists(source)]
    if os.path.exists(output) and any(os.path.samefile(source, output) for source in inputs):
        raise FileError(f"{output}: this is also an input, so it will not be replaced")


def generate(
    puzzles: Puzzle | Iterable[Puzzle] | None = None,
    *,
    path: Path | None = None,
    force: bool = False,
    numbers: Numbers = None,
    ignore: Names = (),
    layout: str = "auto",
    all_pairs: bool = False,
    threads: int | None = None,
    max_memory: int | None = None,
    **keys: Any,
) -> Pack:
    """Generates a table for each puzzle, in memory or in the file `path`. Keywords apply to every dict.

    It never overwrites an input, and overwrites a file that is not a table file only if `force` is true.

    With `all_pairs`, it makes a table for every start of one puzzle, for `Table.turns` with `start`.

    If a lock has digits but is not decimal, a code given as an integer needs `numbers`: "index" or "digits".
    An unknown key is an error, unless `ignore` names it.
    """
    sources = sources_of(puzzles, keys)
    # The leading "./" keeps the name of a file from being taken for "builtin:NAME".
    where = None if path is None else os.path.join(os.curdir, _values.path("path", path))
    if where is not None:
        _keep_inputs(where, sources)
    output = None if where is None else (where, _values.truth("force", force))
    limits = _values.optional("threads", threads, 32), _values.memory(max_memory)
    form = _values.text("layout", layout), _values.truth("all_pairs", all_pairs)
    return Pack(_native.generate(sources, _values.reading(numbers, ignore), output, form, *limits), where)


def design(
    puzzle: Puzzle | None = None,
    *,
    par: Turns,
    rising: bool = False,
    keep_start: bool = False,
    random_links: int = 0,
    random_deadends: int | str = 0,
    place_deadends: int = 0,
    min_detour: int = 0,
    max_routes: int | None = None,
    min_runs: int = 0,
    allow_stuck: bool = False,
    count: int = 1,
    name: str | int | None = None,
    seed: int = 0,
    tries: int | None = None,
    numbers: Numbers = None,
    ignore: Names = (),
    **keys: Any,
) -> list[dict[str, Any]]:
    """Creates levels that `generate` accepts, as `lockbase design` does. Warns if it finds too few.

    `random_deadends` is a count, or a percentage of all codes such as "60%". The levels are named
    `NAME-1` and so on, by default `level-1`, and each has its par as "expected".
    """
    source = source_of(puzzle, keys)
    given = source if isinstance(source, dict) else {}
    wanted = {
        "par": bounds("par", par),
        "rising": _values.truth("rising", rising),
        "keep_start": _values.truth("keep_start", keep_start),
        "random_links": _values.whole("random_links", random_links, 32),
        "random_deadends": _values.amount(random_deadends),
        "place_deadends": _values.whole("place_deadends", place_deadends),
        "min_detour": _values.whole("min_detour", min_detour, 32),
        "max_routes": _values.optional("max_routes", max_routes, 128),
        "min_runs": _values.whole("min_runs", min_runs, 32),
        "allow_stuck": _values.truth("allow_stuck", allow_stuck),
        "count": _values.whole("count", count),
        "name": "level" if name is None else str(_values.of_type("name", name, (str, int), "text")),
        "seed": _values.whole("seed", seed),
        "tries": _values.optional("tries", tries),
        "reading": _values.reading(numbers, ignore),
    }
    lines, shortfall = _native.design(source, wanted)
    if shortfall:
        warn(shortfall)
    levels = [json.loads(line) for line in lines.splitlines()]
    if given.get("meta") is not None:
        for level in levels:
            level["meta"] = copy.deepcopy(given["meta"])
    return levels
