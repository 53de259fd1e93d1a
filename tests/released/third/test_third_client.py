"""A program that uses what the third release added to the Python package."""

import pickle

import lockbase
import pytest


def test_the_new_keys() -> None:
    ladder = {"labels": "ABCD", "start": "AA", "goal": "CC"}
    assert lockbase.solve(ladder, any_amount=True, allowed=["AA", "CA", "CC"], meta=None) == 2
    assert lockbase.design(par=3, meta=[1])[0]["meta"] == [1]


def test_an_integer_is_an_index() -> None:
    pack = lockbase.generate(wheels=3, positions=7, deadends=[12])
    assert pack.find(deadends=[12], start=0).turns("015") == -1
    assert lockbase.generate(wheels=3, positions=7, goal=123).table().goals == ["234"]


def test_a_missing_file() -> None:
    with pytest.raises(FileNotFoundError):
        lockbase.open("absent")


LEVEL = {"name": "a", "wheels": 2, "positions": 3, "wrap": [True, False], "goal": "02", "deadends": ["01"]}


def test_the_rules_and_conversions() -> None:
    table = lockbase.generate(LEVEL).table()
    assert (table.move_names, table.wrap) == (["1+", "1-", "2+", "2-"], [True, False])
    assert table.offsets.tolist() == [[1, 0], [-1, 0], [0, 1], [0, -1]]
    assert table.deadends(max_memory=None).tolist() == [1]
    assert table.positions(codes=[5], max_memory=None).tolist() == [[1, 2]]
    assert table.index(positions=[[1, 2]], max_memory=None).tolist() == table.index(["12"]).tolist() == [5]
    assert table.format(codes=[5], max_memory=None).tolist() == ["12"]
    assert (table.index([1, 2]), table.format(5), table.play(0, "1+")) == (5, "12", 3)
    kinds = [table.offsets, table.positions(0), table.deadends(), table.index(["00"]), table.play([0], 0)]
    assert [array.dtype for array in kinds] == ["int32", "int32", "int64", "int64", "int64"]


def test_arrays_of_answers() -> None:
    pack = lockbase.generate(LEVEL)
    table = pack.table()
    assert table.turns(codes=[0, 1, None], missing=-3, dead=-2, max_memory=None).tolist() == [4, -2, -3]
    assert pack.turns(sets="a", codes=[1, None], missing=-3, dead=-2, max_memory=None).tolist() == [-2, -3]
    assert table.play(codes=0, moves=[0, 2, 3], max_memory=None).tolist() == [3, 1, -1]
    assert table.best_move_mask(codes=[0], max_memory=None).tolist() == [[True, True, False, False]]
    for routes in [
        table.routes(codes=[5, 1], max_memory=None),
        pack.routes(sets=0, codes=[5, 1], max_memory=None),
    ]:
        assert isinstance(routes, lockbase.Routes)
        assert (routes.offsets.tolist(), routes.codes.tolist()) == ([0, 2, 2], [5, 2])
        assert (len(routes), routes[0].tolist(), len(list(routes))) == (2, [5, 2], 2)
        assert len(routes.__arrow_c_array__(requested_schema=None)) == 2


def test_a_grade() -> None:
    grade = lockbase.generate(LEVEL).table().grade(attempt=["1-", "2+"], start="10")
    assert isinstance(grade, lockbase.Grade)
    assert (grade.verdict, grade.turns, grade.mistake) == ("dead-end", 1, 0) and isinstance(grade.reason, str)


def test_a_search_and_a_benchmark() -> None:
    found = lockbase.search(puzzle=LEVEL, target="12", method="bfs", max_memory=None)
    assert isinstance(found, lockbase.Found) and found.expanded > 0
    assert (found.turns, found.route, found.moves) == (1, ["12", "02"], ["1-"])
    timings = lockbase.bench(
        puzzle=LEVEL, target="12", queries=2, random_deadends=1, seed=1, layout="dense", max_memory=None
    )
    assert isinstance(timings, lockbase.Timings) and isinstance(timings, dict) and timings["deadends"] == 2
    assert timings.plot().startswith("<svg") and timings._repr_svg_() == timings.plot()


def test_closing() -> None:
    with lockbase.generate() as pack:
        assert not pack.closed
    pack.close()
    assert pack.closed


def test_a_pickle_of_the_second_release() -> None:
    pickled = b"clockbase._pack\n_select\n(clockbase._pack\nopen\n(Vbuiltin:classic\ntRNNNtR."
    assert pickle.loads(pickled).turns(202) == 6


def test_a_campaign() -> None:
    levels = lockbase.design(
        par=(8, 12),
        rising=True,
        keep_start=True,
        random_links=2,
        place_deadends=60,
        min_detour=2,
        min_runs=3,
        count=2,
        name="crypt",
    )
    assert [(level["name"], level["expected"]) for level in levels] == [("crypt-1", 8), ("crypt-2", 12)]
    assert lockbase.solve(**levels[0]) == 8
    assert min(lockbase.generate(levels).stats()["runs"]) >= 3
