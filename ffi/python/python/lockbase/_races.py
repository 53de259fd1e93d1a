"""Test cases for your own solver, and timing a table against search and against such solvers."""

import json
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from numbers import Integral
from time import perf_counter_ns
from typing import Any

from . import _native, _values
from ._errors import ArgumentTypeError, InvalidError, solver_error, warn
from ._puzzles import Puzzle, source_of, sources_of
from ._searches import aimed
from ._table import Code
from ._values import Names, Numbers

Solver = Callable[..., int]


class Timings(dict[str, Any]):
    """The results that `lockbase bench --json` prints. A notebook displays them as a chart."""

    _chart: str

    def plot(self) -> str:
        """Returns an SVG chart of each method's total time against the number of queries."""
        return self._chart

    def _repr_svg_(self) -> str:
        return self.plot()


def cases(
    puzzle: Puzzle | None = None,
    *,
    count: int = 200,
    seed: int = 0,
    numbers: Numbers = None,
    ignore: Names = (),
    **keys: Any,
) -> list[dict[str, Any]]:
    """Returns test cases for a solver, as `lockbase cases` prints them, with the smallest first.

    Each has a `name`, `deadends`, a `target` and the `expected` answer. Keys such as `wheels` choose
    another lock. It warns if some kinds of case were not found on that lock.
    """
    wanted = {
        "count": _values.whole("count", count, 32),
        "seed": _values.whole("seed", seed),
        "reading": _values.reading(numbers, ignore),
    }
    lines, note = _native.cases(source_of(puzzle, keys), wanted)
    if note:
        warn(note)
    return [json.loads(line) for line in lines.splitlines()]


def _run(name: str, solver: Solver, lines: bytes) -> tuple[list[int], int]:
    """A solver's answers for some cases, and the nanoseconds that its calls took."""
    answers = []
    elapsed = 0
    for line in lines.splitlines():
        case = json.loads(line)
        start = {"start": case["start"]} if "start" in case else {}
        which = f"the case {case['name']!r}" if case["name"] else f"the target {case['target']}"
        try:
            began = perf_counter_ns()
            answer: object = solver(case["deadends"], case["target"], **start)
            elapsed += perf_counter_ns() - began
        except Exception as error:
            raise solver_error(f"{name} raised {error!r} for {which}", line) from error
        if not isinstance(answer, Integral) or isinstance(answer, bool) or abs(int(answer)) >= 2**63:
            raise solver_error(f"{name} returned {answer!r} for {which}, and not a number of turns", line)
        answers.append(int(answer))
    return answers, elapsed


def _runners(solvers: Mapping[str, Solver]) -> list[tuple[str, Callable[[bytes], object]]]:
    for name, solver in _values.of_type("solvers", solvers, Mapping, "a dict of functions by name").items():
        if not isinstance(name, str) or not callable(solver):
            raise ArgumentTypeError(f"solvers must map names to functions, and not {name!r} to {solver!r}")
    return [(name, partial(_run, name, solver)) for name, solver in solvers.items()]


def bench(
    puzzle: Puzzle | Iterable[Puzzle] | None = None,
    target: Code | Iterable[Code] | None = None,
    *,
    solvers: Mapping[str, Solver] | None = None,
    queries: int | None = None,
    random_deadends: int | str | None = None,
    seed: int = 0,
    layout: str = "auto",
    numbers: Numbers = None,
    ignore: Names = (),
    max_memory: int | None = None,
    **keys: Any,
) -> Timings:
    """Times a table against each search, as `lockbase bench` does, on one puzzle or on several cases.

    Each of the `solvers` is called as `solver(deadends, target)`, and also gets `start=` if that is not
    the default. It is checked first, and a `SolverError` shows the smallest case that it fails.
    """
    target = list(target) if isinstance(target, (set, frozenset)) else target
    targets = [] if target is None else _values.plain("target", target)
    if target is not None and targets == []:
        raise InvalidError("target is empty; for random targets, leave it out")
    targets = targets if isinstance(targets, list) else [targets]
    sources = sources_of(puzzle, keys)
    # Among a puzzle's keys, small numbers would be taken for the positions of one code.
    if len(sources) == 1 and targets and all(isinstance(code, str) for code in targets):
        sources[0], left = aimed(sources[0], targets, {})
        targets = left or []
    wanted = {
        "solvers": [] if solvers is None else _runners(solvers),
        "queries": _values.optional("queries", queries, 32),
        "random_deadends": None if random_deadends is None else _values.amount(random_deadends),
        "seed": _values.whole("seed", seed),
        "layout": _values.text("layout", layout),
        "reading": _values.reading(numbers, ignore),
        "max_memory": _values.memory(max_memory),
    }
    figures, chart = _native.bench(sources, targets, wanted)
    timings = Timings(json.loads(figures))
    timings._chart = chart
    return timings
