"""Puzzles from Python's values, and the errors for bad arguments."""

import itertools
import math
import os
import pickle
import signal
import threading
from pathlib import Path
from typing import Any

import lockbase
import numpy as np
import pandas as pd
import pytest

SEVENS = {"wheels": 3, "positions": 7}
TABLE = lockbase.open("builtin:classic").table()
pytestmark = pytest.mark.filterwarnings("error")


def dead(table: lockbase.Table) -> list[int]:
    return np.flatnonzero(table.to_numpy() < 0).tolist()


@pytest.mark.parametrize(
    "codes",
    [
        "015",
        12,
        np.array(12),
        np.array("015"),
        np.array("015", object),
        np.array([b"015"]),
        np.array([12], ">u2"),
        np.array([[0, 1, 5]]),
        pd.Series(["015"], index=[7]),
        {12},
        range(12, 13),
        ["015", (0, 1, 5), np.array([0, 1, 5]), np.uint8(12)],
        [12] * 70_000,
    ],
    ids=lambda codes: type(codes).__name__,
)
def test_dead_ends_may_come_in_any_container(codes: Any) -> None:
    pack = lockbase.generate(SEVENS, deadends=codes, numbers="index")
    found = pack.find(codes, numbers="index")
    assert dead(pack.table()) == dead(pickle.loads(pickle.dumps(found))) == [12]


@pytest.mark.parametrize(
    ("codes", "says"),
    [
        (b"015", "bytes"),
        (bytearray(b"015"), "bytes"),
        (pd.DataFrame({12: [1]}), "data frame"),
        ([1, True], r"deadends\[1\]"),
        ([1, np.True_], r"deadends\[1\]"),
        (np.array([True]), r"deadends\[0\]"),
        ([(1,), (2,)], r"deadends\[0\]"),
        (np.array([1.0]), r"deadends\[0\]"),
        (np.array([1, -1]), r"deadends\[1\]"),
        (np.array([1] * 70_000 + [343]), r"deadends\[70000\]"),
        (pd.Series([1, None], dtype="Int64"), r"deadends\[1\]"),
        (["001", "00x"], r"deadends\[1\]: .*wheel 3"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_list_of_codes_is_refused(codes: Any, says: str) -> None:
    for read in [
        lambda: lockbase.generate(SEVENS, deadends=codes, numbers="index"),
        lambda: lockbase.generate(SEVENS).find(codes, numbers="index"),
    ]:
        with pytest.raises(lockbase.InvalidError, match=says):
            read()


def test_an_iterator_of_dead_ends_applies_to_every_puzzle() -> None:
    pack = lockbase.generate([{"name": "a"}, {"name": "b"}], deadends=iter([12]))
    assert dead(pack["a"]) == dead(pack["b"]) == [12]
    shared = iter([12])
    pack = lockbase.generate([{"name": name, "deadends": shared} for name in "ab"])
    assert dead(pack["a"]) == dead(pack["b"]) == [12]


def test_lazy_dead_ends_are_read_before_the_next_puzzle_is_drawn() -> None:
    groups = itertools.groupby([("a", 1), ("b", 3)], lambda row: row[0])
    pack = lockbase.generate({"name": name, "deadends": (row[1] for row in rows)} for name, rows in groups)
    assert (dead(pack["a"]), dead(pack["b"])) == ([1], [3])


def test_reading_dead_ends_stays_within_the_memory_limit(tmp_path: Path) -> None:
    (tmp_path / "list").write_text('wheels = 9\ndeadends = ["1********"]')
    for puzzle in [
        {"wheels": 12, "deadends": range(10**11)},
        {"wheels": 9, "deadends": "1" + "*" * 8},
        tmp_path / "list",
    ]:
        with pytest.raises(lockbase.LimitError, match="storing the dead ends"):
            lockbase.solve(puzzle, 5, max_memory=10**7)


def test_other_threads_and_ctrl_c_get_their_turn_while_dead_ends_are_read() -> None:
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # This iterator runs no Python code, so only lockbase can let the timer's thread run.
    threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        lockbase.generate(deadends=itertools.repeat(12))


def test_the_keys_of_a_dict_are_judged_as_in_a_file() -> None:
    assert lockbase.solve({"deadEnds": ["0001"], "target": "0002", "title": object(), "wheels": 4.0}) == 4
    assert lockbase.solve({"input": 'deadends = ["0001"], target = "0002"', "output": 4}) == 4
    assert lockbase.solve({"positions": 7, "start": "120", "goals": ["111", "222"], "meta": object()}) == 2
    assert (
        lockbase.solve(labels="ABCD", any_amount=True, start="AA", goal="CC", allowed=["AA", "CA", "CC"]) == 2
    )
    for keys, says in [
        ({"no_wrap": True}, "nearest known key is wrap"),
        ({"moves": [{"turn": [1], "cost": 5}]}, 'key "cost"'),
        ({"blocked": np.array(["0001"])}, r'unknown key "blocked".*ignore='),
        ({"strat": "0001"}, "nearest known key is start"),
        ({"wheels": 2.5}, "wheels must be a whole number"),
        ({"goal": [202, 9]}, "several codes under goals"),
        ({"goal": {5, 7}, "goals": ["0001"]}, "given twice"),
    ]:
        with pytest.raises(lockbase.InvalidError, match=says):
            lockbase.generate(keys)


def test_ignored_keys_may_hold_anything(tmp_path: Path) -> None:
    keys = {"goal": "2", "stars": itertools.count(), "moves": [{"turn": [1], "sound": object()}]}
    assert lockbase.solve(keys, ignore=["stars", "sound"]) == 2
    (tmp_path / "a.csv").write_text("start,code\n1111,0001\n")
    assert dead(lockbase.generate(tmp_path / "a.csv", ignore="start").table()) == [1]
    with pytest.raises(lockbase.InvalidError, match='"start" cannot be used'):
        lockbase.generate(tmp_path / "a.csv")


def test_a_wrapper_gives_its_keys_to_each_level() -> None:
    levels = [{"name": "a", "goal": (0, 2)}, {"name": "b", "goal": "30", "meta": object()}]
    pack = lockbase.generate({"wheels": 2, "deadends": {"01"}, "levels": levels})
    assert [pack[name].turns("00") for name in "ab"] == [4, 3]


def test_a_set_of_numbers_is_never_positions() -> None:
    assert lockbase.generate(goal={5, 7}).table().goals == ["0005", "0007"]
    unordered = {3, 1, 2, 7}
    for keys in [{"start": unordered}, *({key: [unordered]} for key in ["goals", "deadends", "moves"])]:
        with pytest.raises(lockbase.InvalidError, match="no order"):
            lockbase.generate(keys)


@pytest.mark.parametrize("heading", ["deadends", "code"])
@pytest.mark.parametrize("index", [None, ["0007", "0008"]])
def test_row_labels_are_never_taken_for_dead_ends(heading: str, index: list[str] | None) -> None:
    frame = pd.DataFrame({heading: ["0201", "0101"]}, index=index)
    by_label = frame[heading].to_dict()
    for work in [
        lambda: lockbase.generate(deadends=by_label),
        lambda: lockbase.generate(allowed=by_label),
        lambda: lockbase.open_lock(by_label, "0001"),
        lambda: lockbase.generate().find(by_label),
        lambda: lockbase.generate(frame.to_dict()),
        lambda: lockbase.generate(frame.to_dict("index")),
        lambda: lockbase.generate(by_label),
    ]:
        with pytest.raises(lockbase.InvalidError, match="cannot be a dict|keys are text|unknown key"):
            work()
    assert dead(lockbase.generate(deadends=by_label.values()).table()) == [101, 201]


def test_if_the_start_gives_the_wheels_then_every_code_must_be_as_long() -> None:
    assert lockbase.generate(positions=7, start="120", deadends=["112"]).table().start == "120"
    for code in ["0012", "12"]:
        with pytest.raises(lockbase.InvalidError, match="wheels, not three"):
            lockbase.generate(positions=7, start="120", deadends=["112", code])


def test_design_copies_meta_and_warns_of_a_start() -> None:
    assert lockbase.design(par=3, meta={"stars": {1}})[0]["meta"] == {"stars": {1}}
    with pytest.warns(lockbase.LockbaseWarning, match="start"):
        lockbase.design(par=3, start="0000")


@pytest.mark.parametrize(
    ("work", "built_in"),
    [
        (lambda: TABLE.pick(5, seed=-1), OverflowError),
        (lambda: TABLE.pick(5, count=1.5), TypeError),
        (lambda: TABLE.pick([5, 8]), TypeError),
        (lambda: TABLE.pick((1, 2, 3)), TypeError),
        (lambda: TABLE.route("0001", simplest="yes"), TypeError),
        (lambda: TABLE.hint("0001", after=1), TypeError),
        (lambda: TABLE.to_numpy(max_memory=-1), OverflowError),
        (lambda: TABLE.turns(np.True_), ValueError),
        (lambda: lockbase.generate(max_memory=1e9), TypeError),
        (lambda: lockbase.generate(5), TypeError),
        (lambda: lockbase.generate([5]), TypeError),
        (lambda: lockbase.generate(threads=-1), OverflowError),
        (lambda: lockbase.generate(layout=None), TypeError),
        (lambda: lockbase.generate(path=5), TypeError),
        (lambda: lockbase.generate().save(None), TypeError),
        (lambda: lockbase.generate().find(name=1), TypeError),
        (lambda: lockbase.solve(target=1, method=1), TypeError),
        (lambda: lockbase.design(par=3, seed=-1), OverflowError),
        (lambda: lockbase.design(par="3"), TypeError),
        (lambda: lockbase.open(None), TypeError),
        (lambda: lockbase.open("absent"), FileNotFoundError),
        (lambda: lockbase.generate("absent.toml"), FileNotFoundError),
    ],
)
def test_every_error_is_a_lockbase_error_and_the_usual_one(work: Any, built_in: type[Exception]) -> None:
    with pytest.raises(built_in) as raised:
        work()
    assert isinstance(raised.value, lockbase.LockbaseError)
    assert isinstance(pickle.loads(pickle.dumps(raised.value)), built_in)


def test_a_range_of_turns_may_have_no_upper_end() -> None:
    assert TABLE.pick((20, math.inf)) == ["5555"]


def test_a_list_under_two_spellings_is_refused_as_in_a_file() -> None:
    with pytest.raises(lockbase.InvalidError, match="given twice"):
        lockbase.solve({"deadends": ["0001"], "deadEnds": ["0009"], "target": "0002"})
