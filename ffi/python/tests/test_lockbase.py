"""The package, as an installed wheel."""

import doctest
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import threading
from pathlib import Path
from typing import Any

import lockbase
import numpy as np
import pandas as pd
import pytest

ROOT = Path(__file__).parents[3]
TABLE = lockbase.open("builtin:classic").table()


@pytest.mark.parametrize("page", ["docs/python.md", "README.md", "ffi/python/README.md"])
def test_the_examples_in_the_manual_run(page: str, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    text = (ROOT / page).read_text().replace("\n```", "\n\n```")
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, page, page, 0))
    assert result.attempted > 2 and result.failed == 0


@pytest.mark.parametrize("kind", ["i1", "u1", "<i2", ">u2", ">i4", "u4", "i8", ">i8", "u8", "O"])
def test_any_integer_array_keeps_its_shape(kind: str) -> None:
    codes = np.arange(120).astype(kind).reshape(4, 30)[::-1, ::7].T
    found = TABLE.turns(codes)
    assert found.dtype == np.int32 and (found == TABLE.to_numpy()[codes.astype(int)]).all()


@pytest.mark.parametrize("kind", ["U4", ">U9", "S4", "O"])
def test_any_string_array_is_read(kind: str) -> None:
    assert TABLE.turns(np.array([["0202"], ["0201"]], kind)).tolist() == [[6], [-1]]
    assert TABLE.turns(pd.Series(["0202", "0009"])).tolist() == [6, 1]
    assert TABLE.turns(np.empty((0, 3), kind)).shape == (0, 3) and TABLE.turns([]).shape == (0,)


@pytest.mark.parametrize(
    ("codes", "says"),
    [
        (np.array([[1, 2], [-3, 4]]), r"codes\[1, 0\]: -3 is outside"),
        (np.array([1, 10_000], "u2"), r"codes\[1\]: 10000 is outside"),
        (np.array([2.0]), r"codes\[0\]: .*float64"),
        ([1, 2.0], r"codes\[1\]"),
        ([1, True], r"codes\[1\]"),
        (["0001", None], r"codes\[1\]: the value is null"),
        (pd.Series([1, None], dtype="Int64"), r"codes\[1\]"),
        (np.ma.array([1, 2], mask=[0, 1]), r"codes\[1\]"),
        (np.array(["0001", "00x1"]), r"codes\[1\]: .*wheel 3"),
    ],
)
def test_a_bad_item_raises_with_its_position(codes: Any, says: str) -> None:
    with pytest.raises(lockbase.InvalidError, match=says):
        TABLE.turns(codes)


def test_pairs_agree_with_the_matrix_by_number_and_by_name() -> None:
    random = np.random.default_rng(1)
    pack = lockbase.generate([{"deadends": random.integers(1, 10_000, 900)} for _ in range(20)])
    sets, codes = random.integers(0, 20, 500), random.integers(0, 10_000, 500)
    expected = pack.to_numpy()[sets, codes]
    assert (pack.turns(sets, codes, places=True) == expected).all()
    assert (pack.turns(np.array(list(pack))[sets], [f"{code:04}" for code in codes]) == expected).all()
    assert pd.DataFrame(pack.stats())["reachable"].tolist() == (pack.to_numpy() >= 0).sum(axis=1).tolist()
    with pytest.raises(ValueError, match=r"sets\[1\]: there is no set number 20"):
        pack.turns(np.array([0, 20]), 1, places=True)


def test_one_code_has_its_routes_hints_and_picture() -> None:
    assert (TABLE.route("0002"), TABLE.route("0201")) == (["0000", "0001", "0002"], None)
    assert (TABLE.moves("0002", simplest=True), TABLE.count_routes("0202")) == (["4+", "4+"], 58)
    assert TABLE.hint("0011", after="4-") == lockbase.Step(move="4-", code="0010")
    assert TABLE.best_moves("0011") == [("3-", "0001"), ("4-", "0010")]
    assert TABLE.pick((5, 8), count=3, min_detour=2) == ["0202"] and TABLE.pick(range(20, 21)) == ["5555"]
    assert TABLE.plot(route="0202") != TABLE.plot() == TABLE._repr_svg_()


def test_a_pack_has_its_figures_and_opens_again_from_its_path_or_its_bytes(tmp_path: Path) -> None:
    pack = lockbase.generate([{"name": "a", "deadends": ["0001"]}, {"name": "b", "goal": "0011"}])
    assert pack.stats() == {
        "name": ["a", "b"],
        "class": [0, 1],
        "deadends": [1, 0],
        "reachable": [9999, 10_000],
        "max_turns": [20, 20],
        "hardest": [["5555"], ["5566"]],
        "par": [None, 2],
        "routes": [None, 2],
        "runs": [None, 2],
        "stuck": [None, 0],
    }
    assert pack["b"].stats() == {key: column[1] for key, column in pack.stats().items()}
    pack.save(tmp_path / "copy")
    for copy in [lockbase.open(tmp_path / "copy"), lockbase.open((tmp_path / "copy").read_bytes())]:
        copy.verify()
        assert copy.find(["9000"], name="a").turns("8000") == 4


def test_a_lock_of_63_linked_wheels_is_answered() -> None:
    # Each move flips a wheel and the next, so flipping the first alone takes them all.
    moves = (np.eye(63, dtype=int) + np.eye(63, k=1, dtype=int)).tolist()
    first = "1".ljust(63, "0")
    table = lockbase.generate(positions=2, moves=moves).table()
    assert table.codes == 2**63 and table.turns(np.array([2**62, 1])).tolist() == [63, 1]
    assert table.turns(np.array([first])).tolist() == [63]
    assert lockbase.solve(target=first, positions=2, moves=moves) == 63


def test_errors_are_also_the_usual_ones_and_name_arguments() -> None:
    for error, says, work in [
        (KeyError, "no set named", lambda: lockbase.open("builtin:classic")["x"]),
        (OSError, "absent", lambda: lockbase.open("absent")),
        (ValueError, "not a lockbase table", lambda: lockbase.open(b"text")),
        (ValueError, 'unknown key "deadnds"', lambda: lockbase.generate(deadnds=[])),
        (MemoryError, "raise max_memory", lambda: lockbase.generate(wheels=8, max_memory=10**6)),
        (MemoryError, "array of", lambda: lockbase.generate(wheels=16).table().to_numpy()),
    ]:
        with pytest.raises(error, match=says) as raised:
            work()
        assert isinstance(raised.value, lockbase.LockbaseError) and "--" not in str(raised.value)
    with pytest.warns(lockbase.LockbaseWarning, match="read 201 as 0201"):
        lockbase.generate(deadends=["201"])


def in_worker(table: lockbase.Table) -> tuple[int, int]:
    return table.turns(2), lockbase.generate(wheels=7, deadends=["1******"]).table().turns(2_000_000)


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_table_pickles_as_its_path_and_works_in_a_forked_pool(tmp_path: Path) -> None:
    table = lockbase.generate(wheels=7, deadends=[1], path=tmp_path / "table").table()
    assert len(pickle.dumps(table)) < 1000
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(in_worker, [table] * 3).get(60) == [(4, 8)] * 3


def test_ctrl_c_stops_long_work() -> None:
    # A job that a shell starts in the background inherits an ignored SIGINT.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        lockbase.design(par=90, random_deadends=5, tries=10**12)


INTERRUPTED = """
import os, signal, sys, threading
import lockbase, numpy as np

moves = sum(np.eye(16, k=k, dtype=int) for k in range(3))
pack = lockbase.generate(positions=4, moves=moves, any_amount=True, goal="0" * 16)
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    eval(sys.argv[1])
except KeyboardInterrupt:
    sys.exit(130)
"""


@pytest.mark.parametrize(
    "work",
    [
        'pack.table().grade("1+ x999999")',
        "pack.table().routes(np.arange(2**31, 2**31 + 4000))",
        "pack.table().best_move_mask(np.arange(1000))",
        "pack.turns(0, np.arange(16_000))",
    ],
)
def test_ctrl_c_stops_work_on_a_table_whose_lookups_take_milliseconds(work: str) -> None:
    # Left alone, each would take over a minute.
    assert (
        subprocess.run([sys.executable, "-c", INTERRUPTED, work], check=False, timeout=20).returncode == 130
    )
