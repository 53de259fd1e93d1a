"""Testing and timing a user's own solver."""

import json
import os
import pickle
import signal
import threading
from pathlib import Path
from typing import Any

import lockbase
import numpy as np
import pytest


def test_cases_are_seeded_and_have_the_right_answers() -> None:
    cases = lockbase.cases(count=50, seed=1)
    assert len(cases) == 50 and cases == lockbase.cases(count=50, seed=1) != lockbase.cases(count=50)
    assert all(list(case) == ["name", "deadends", "target", "expected"] for case in cases)
    assert all(lockbase.open_lock(case["deadends"], case["target"]) == case["expected"] for case in cases)
    with pytest.warns(lockbase.LockbaseWarning, match="kinds on this lock: wrap"):
        assert all(len(case["target"]) == 3 for case in lockbase.cases(wheels=3, wrap=False, count=20))
    with pytest.raises(lockbase.InvalidError, match="takes no dead ends"):
        lockbase.cases(deadends=["0001"])


def test_each_solver_is_in_the_figures_and_the_chart(tmp_path: Path) -> None:
    cases = lockbase.cases(count=10)
    path = tmp_path / "cases.jsonl"
    path.write_text("\n".join(map(json.dumps, cases)))
    seen = []

    def spy(deadends: list[str], target: str) -> Any:
        seen.append([deadends, target])
        return np.int64(lockbase.open_lock(deadends, target))

    for source in [cases, path]:
        seen.clear()
        timings = lockbase.bench(source, queries=10, solvers={"mine": lockbase.open_lock, "a<b": spy})
        assert [method["name"] for method in timings["methods"][-2:]] == ["mine", "a<b"]
        assert timings["cases"] == 10 and timings["methods"][-1]["ns_per_query"] > 0
        assert ">mine</text>" in timings._repr_svg_() and ">a&lt;b</text>" in timings.plot()
        assert seen[:10] == [[case["deadends"], case["target"]] for case in cases]


def test_a_wrong_answer_raises_with_the_smallest_failing_case() -> None:
    cases = [{"deadends": ["0001", "0002"], "target": "0009"}, {"deadends": ["0001"], "target": "0002"}]
    with pytest.raises(lockbase.SolverError, match=r'(?s)2 of 2 cases.*\["0001"\]\n"0002"') as raised:
        lockbase.bench(cases, solvers={"mine": lambda deadends, target: 2})
    case = pickle.loads(pickle.dumps(raised.value)).case
    assert (case["found"], case["expected"], len(case["route"])) == (2, 4, 5)


def test_the_error_says_when_the_table_overrules_an_expected_answer() -> None:
    with pytest.raises(lockbase.SolverError, match="expected answer is wrong"):
        lockbase.bench({"target": "0001", "expected": 7}, solvers={"mine": lambda deadends, target: 7})


def test_an_exception_or_an_odd_result_names_its_case() -> None:
    cases = lockbase.cases(count=3)
    with pytest.raises(lockbase.SolverError, match=cases[0]["name"]) as raised:
        lockbase.bench(cases, solvers={"mine": lambda deadends, target: 1 // 0})
    assert isinstance(raised.value.__cause__, ZeroDivisionError)
    assert raised.value.case["target"] == cases[0]["target"]
    odd: list[Any] = [None, 6.0, "6", True, 2**70]
    for result in odd:
        with pytest.raises(lockbase.SolverError, match="not a number of turns"):
            lockbase.bench(cases, solvers={"mine": lambda deadends, target, result=result: result})
    wrong: list[Any] = [lockbase.open_lock, {"mine": 3}, {3: lockbase.open_lock}, {"bfs": lockbase.open_lock}]
    for solvers in wrong:
        with pytest.raises(lockbase.InvalidError):
            lockbase.bench(cases, solvers=solvers)


def test_a_target_replaces_the_one_that_a_case_expects_an_answer_for() -> None:
    assert lockbase.bench({"target": "0001", "expected": 1}, "0202", queries=1)["notes"] == []


def test_a_solver_gets_a_start_that_is_not_the_default() -> None:
    def solver(deadends: list[str], target: str, start: str) -> int:
        return lockbase.solve(deadends=deadends, target=target, start=start)

    timings = lockbase.bench(start="1234", target="1235", queries=2, solvers={"mine": solver})
    assert timings["methods"][-1]["queries"] == 2


def test_ctrl_c_stops_a_solver_that_never_returns() -> None:
    def spin(deadends: list[str], target: str) -> int:
        threading.Timer(0.1, os.kill, [os.getpid(), signal.SIGINT]).start()
        while True:
            pass

    signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        lockbase.bench(solvers={"mine": spin})
