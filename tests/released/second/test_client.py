"""A program that uses every name of the second release's Python package, with its keywords."""

import pickle
from pathlib import Path

import lockbase
import numpy as np
import pytest

DEAD = ["0201", "0101", "0102", "1212", "2002"]


def test_a_table() -> None:
    table = lockbase.generate(name="five", deadends=DEAD).table()
    assert isinstance(table, lockbase.Table)
    assert (table.name, table.start, table.goals, table.codes) == ("five", "0000", [], 10_000)
    assert table.labels == ["0123456789"] * 4
    assert (table.turns("0202"), table.turns(codes=201)) == (6, -1)
    turns = table.turns(np.array([[202], [201]]))
    assert turns.dtype == np.int32 and turns.tolist() == [[6], [-1]]
    assert table.turns(["0202", 9]).tolist() == [6, 1]
    assert table.to_numpy(max_memory=1 << 30)[201:203].tolist() == [-1, 6]
    assert pickle.loads(pickle.dumps(table)).turns(202) == 6


def test_routes_hints_and_draws() -> None:
    table = lockbase.open(source="builtin:classic").table()
    assert table.route(code="0002", simplest=False) == ["0000", "0001", "0002"]
    assert table.route("0201") is None
    assert table.moves(code="0002", simplest=True) == ["4+", "4+"]
    assert table.count_routes(code="0202") == 58
    assert table.hint(code="0011", after="4-") == lockbase.Step(move="4-", code="0010")
    assert table.best_moves(code="0011") == [("3-", "0001"), ("4-", "0010")]
    assert table.pick(turns=(5, 8), count=3, min_detour=2, seed=1) == ["0202"]
    assert table.pick(range(20, 21)) == table.pick(20) == ["5555"]
    assert table.plot(route="0202").startswith("<svg")
    assert table._repr_svg_().startswith("<svg")


def test_a_pack(tmp_path: Path) -> None:
    puzzles = [{"name": "a", "deadends": ["0001"]}, {"name": "b", "goal": "0011"}]
    pack = lockbase.generate(
        puzzles=puzzles, path=tmp_path / "pack", layout="dense", threads=1, max_memory=1 << 30
    )
    assert isinstance(pack, lockbase.Pack)
    assert (len(pack), list(pack), "a" in pack) == (2, ["a", "b"], True)
    assert pack["a"].turns("0002") == 4
    assert pack.find(deadends=["9000"], start=None, name="a").turns("8000") == 4
    assert pack.turns(sets=["a", "b"], codes=[2, 2]).tolist() == [4, 2]
    assert pack.turns(np.array([1, 0]), "0002").tolist() == [2, 4]
    assert pack.to_numpy(max_memory=None).shape == (2, 10_000)

    columns = {
        "name": ["a", "b"],
        "class": [0, 1],
        "deadends": [1, 0],
        "reachable": [9999, 10_000],
        "max_turns": [20, 20],
        "hardest": [["5555"], ["5566"]],
        "par": [None, 2],
        "routes": [None, 2],
        "stuck": [None, 0],
    }
    for key, column in columns.items():
        assert pack.stats()[key] == column
        assert pack["b"].stats()[key] == column[1]

    pack.verify()
    pack.save(path=tmp_path / "copy")
    assert list(lockbase.open(tmp_path / "copy")) == ["a", "b"]
    assert list(lockbase.open((tmp_path / "copy").read_bytes())) == ["a", "b"]


def test_searching_and_designing(tmp_path: Path) -> None:
    assert lockbase.open_lock(deadends=DEAD, target="0202") == 6
    for method in ["auto", "bfs", "bidirectional", "astar"]:
        assert lockbase.solve(puzzle={"deadends": DEAD}, target="0202", method=method, max_memory=None) == 6
    assert lockbase.solve(wheels=2, positions=3, wrap=False, moves=[[1, 1]], start="22", goals=["00"]) == 2
    (tmp_path / "puzzle.toml").write_text('labels = "AB"\ngoal = "ABBA"')
    assert lockbase.solve(tmp_path / "puzzle.toml") == 2

    levels = lockbase.design(
        puzzle=None,
        par=(8, 10),
        random_deadends="50%",
        min_detour=2,
        max_routes=100,
        allow_stuck=False,
        count=2,
        seed=3,
        tries=1000,
    )
    assert [level["start"] for level in levels] == ["9005", "6091"]
    assert list(lockbase.generate(levels)) == ["level-1", "level-2"]


def test_errors_and_warnings() -> None:
    pack = lockbase.generate()
    for error, built_in, work in [
        (lockbase.InvalidError, ValueError, lambda: pack.table().turns("02x2")),
        (lockbase.DamagedError, ValueError, lambda: lockbase.open(b"text")),
        (lockbase.NotFoundError, KeyError, lambda: pack["absent"]),
        (lockbase.FileError, OSError, lambda: lockbase.open("absent")),
        (lockbase.LimitError, MemoryError, lambda: pack.to_numpy(max_memory=1)),
    ]:
        assert issubclass(error, built_in) and issubclass(error, lockbase.LockbaseError)
        with pytest.raises(error):
            work()
    assert issubclass(lockbase.LockbaseWarning, UserWarning)
    with pytest.warns(lockbase.LockbaseWarning):
        lockbase.generate(deadends=["201"])
