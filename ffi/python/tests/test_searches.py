"""Searching, and timing that against a table."""

import json
import os
import pickle
import signal
import threading
from pathlib import Path

import lockbase
import pytest

DEAD = ["0201", "0101", "0102", "1212", "2002"]


def test_each_search_gives_a_route_that_is_graded_optimal() -> None:
    level = lockbase.generate(deadends=DEAD, goal="0202").table()
    expanded = []
    for method in ["bfs", "bidirectional", "astar", "auto"]:
        found = lockbase.search(deadends=DEAD, target="0202", method=method)
        assert (
            found.turns == 6
            and level.grade(found.route).verdict == level.grade(found.moves).verdict == "optimal"
        )
        expanded.append(found.expanded)
    assert expanded[0] > expanded[1] > expanded[2] >= 6
    assert lockbase.search(deadends=DEAD, target="0201") == lockbase.Found(-1, None, None, 0)


def test_bench_times_the_targets_of_an_argument_or_a_file(tmp_path: Path) -> None:
    path = tmp_path / "case.json"
    path.write_text(json.dumps({"deadends": DEAD, "target": "0202"}))
    timings = lockbase.bench(path, queries=3)
    methods = {method["name"]: method for method in timings["methods"]}
    assert methods["bfs"]["expanded"] == lockbase.search(path, method="bfs").expanded
    assert timings["targets"] == ["0202"] and json.loads(json.dumps(timings)) == timings
    assert "target 0202" in pickle.loads(pickle.dumps(timings)).plot()
    for puzzle in [path, {"deadends": DEAD}]:
        timings = lockbase.bench(puzzle, ["0011", 345], queries=2, random_deadends="1%", layout="compact")
        assert (timings["targets"], timings["deadends"], timings["layout"]) == (
            ["0011", "0345"],
            105,
            "compact",
        )


def test_a_list_given_to_bench_is_always_several_targets() -> None:
    assert lockbase.bench(target=[1, 2, 3], queries=3)["targets"] == ["0001", "0002", "0003"]
    with pytest.raises(lockbase.InvalidError, match="empty"):
        lockbase.bench(target=[])


def test_ctrl_c_stops_bench() -> None:
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        lockbase.bench(wheels=6, target="555555", queries=10**6)
