"""Every kind of array, series and list gives the same answers, and a fault is blamed on its own row."""

import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import lockbase
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

TABLE = lockbase.open("builtin:classic").table()
ANSWERS = TABLE.to_numpy()
pytestmark = pytest.mark.filterwarnings("error")

Maker = Callable[[list[Any]], Any]


def chunked(values: list[Any], kind: Any = None) -> pa.ChunkedArray:
    """Chunks that begin inside their buffers, with an empty one among them."""
    whole = pa.array(values[:3] + values, kind)[3:]
    return pa.chunked_array([whole[:1], whole[1:1], whole[1:1500], whole[1500:]])


def masked(values: list[Any]) -> np.ma.MaskedArray:
    filler = next(value for value in values if value is not None)
    return np.ma.array(
        [filler if value is None else value for value in values], mask=[v is None for v in values]
    )


ANY: dict[str, Maker] = {
    "list": list,
    "objects": lambda values: np.array(values, object),
    "masked": masked,
    "pandas objects": lambda values: pd.Series(values, dtype=object),
    "pandas extension": lambda values: pd.Series(pd.array(values)),
    "pandas array": pd.array,
    "pandas index": lambda values: pd.Index(pd.array(values)),
    "pandas list": lambda values: pd.array(values).tolist(),
    "pandas categories": lambda values: pd.Series(pd.array(values)).astype("category"),
    "pandas arrow": lambda values: chunked(values).to_pandas(types_mapper=pd.ArrowDtype),
    "polars": pl.Series,
    "polars objects": lambda values: pl.Series(values, dtype=pl.Object),
    "polars chunks": lambda values: pl.from_arrow(chunked(values), rechunk=False),
    "pyarrow": pa.array,
    "pyarrow chunks": chunked,
    "dictionary": lambda values: chunked(values).dictionary_encode(),
    "null in the dictionary": lambda values: pa.array(values).dictionary_encode(null_encoding="encode"),
}
TEXT: dict[str, Maker] = ANY | {
    "large strings": lambda values: chunked(values, pa.large_string()),
    "string views": lambda values: chunked(values, pa.string_view()),
    "pandas python strings": lambda values: pd.Series(values, dtype="string[python]"),
    "polars categories": lambda values: pl.Series(values, dtype=pl.Categorical),
    "polars enum": lambda values: pl.Series(values, dtype=pl.Enum(sorted(set(values) - {None}))),
}
NUMBERS: dict[str, Maker] = ANY | {
    str(kind): lambda values, kind=kind: chunked(values, kind)
    for kind in [pa.int16(), pa.int32(), pa.uint16(), pa.uint32(), pa.uint64()]
}
CASES = [pytest.param(make, "{:04}".format, id=f"text, {name}") for name, make in TEXT.items()] + [
    pytest.param(make, int, id=f"numbers, {name}") for name, make in NUMBERS.items()
]


@pytest.mark.parametrize(("make", "spell"), CASES)
def test_a_column_is_read_with_and_without_nulls(make: Maker, spell: Callable[[int], Any]) -> None:
    codes = np.random.default_rng(1).integers(0, 10_000, 3000)
    values = [spell(code) for code in codes]
    expected = ANSWERS[codes]
    assert (TABLE.turns(make(values)) == expected).all()
    assert lockbase.generate(deadends=make(values)).table().deadends().tolist() == sorted(set(codes))

    for row in [1700, 2999]:
        values[row] = None
        expected[row] = -3
    assert (TABLE.turns(make(values), missing=-3) == expected).all()
    for work in [TABLE.turns, TABLE.format, TABLE.routes, lambda codes: TABLE.play(codes, 0)]:
        with pytest.raises(lockbase.InvalidError, match=r"codes\[1700\]: the value is null"):
            work(make(values))
    with pytest.raises(lockbase.InvalidError, match=r"deadends\[1700\]"):
        lockbase.generate(deadends=make(values))


@pytest.mark.parametrize("make", TEXT.values(), ids=TEXT)
def test_sets_are_named_in_any_column(make: Maker) -> None:
    names = ["a", "level-0001", "a name too long for a string view", "ü"]
    pack = lockbase.generate([{"name": name, "deadends": range(1, 9 + at)} for at, name in enumerate(names)])
    sets = np.arange(2000) % 4
    values: list[Any] = [names[number] for number in sets]
    expected = pack.to_numpy()[sets, 10]
    values[5] = None
    expected[5] = -3
    assert (pack.turns(make(values), "0010", missing=-3) == expected).all()
    values[1999] = "absent"
    with pytest.raises(lockbase.NotFoundError, match=r'sets\[1999\]: .*"absent"'):
        pack.turns(make(values), "0010", missing=-3)


def test_the_first_bad_row_is_blamed_on_any_number_of_threads() -> None:
    codes = np.zeros(10**6, np.int64)
    codes[[500_000, 524_288, 999_999]] = [-1, 10_000, 10_001]
    for column in [codes, pl.Series(codes)]:
        with pytest.raises(lockbase.InvalidError, match=r"codes\[500000\]: -1 is outside"):
            TABLE.turns(column, missing=-3)


@pytest.mark.parametrize("kind", [pd.Series, lambda values: pl.Series(values, dtype=pl.Float64)])
def test_a_null_that_made_a_column_floats_is_blamed(kind: Maker) -> None:
    with pytest.raises(lockbase.InvalidError, match=r"codes\[2\]: the value is null.*Int64"):
        TABLE.turns(kind([1, 2, None]), missing=-3)


def test_a_column_of_nothing_but_nulls_needs_no_type() -> None:
    for column in [pl.Series([None, None]), pa.nulls(2), pd.Series([np.nan, np.nan])]:
        assert TABLE.turns(column, missing=7).tolist() == [7, 7]
    assert TABLE.turns(None, missing=7) == 7 and TABLE.turns(pl.Series([], dtype=pl.String)).shape == (0,)


def test_a_whole_frame_is_an_array_of_two_axes() -> None:
    for frame in [pd.DataFrame, pl.DataFrame, pa.table]:
        assert TABLE.turns(frame({"a": [202, 9], "b": [201, 0]})).tolist() == [[6, -1], [1, 0]]
    for gappy in [[201, None], pd.array([201, None])]:
        with pytest.raises(lockbase.InvalidError, match=r"codes\[1, 1\]: the value is null"):
            TABLE.turns(pd.DataFrame({"a": [202, 9], "b": gappy}))


def test_arrays_broadcast_as_numpy_does() -> None:
    pack = lockbase.generate([{"deadends": [number]} for number in (1, 20, 300)])
    matrix = pack.to_numpy()
    random = np.random.default_rng(1)
    shapes = [(), (1,), (700,), (3, 1), (2, 1, 700), (2, 3, 1), (0, 1, 1)]
    for set_shape in shapes[:-1]:
        for code_shape in shapes if len(set_shape) < 3 else shapes[:-1]:
            sets = random.integers(0, 3, set_shape)
            codes = random.integers(0, 10_000, code_shape)
            turns = pack.turns(sets, codes, places=True)
            np.testing.assert_array_equal(turns, matrix[sets, codes], strict=True)
    turns = pack.turns([[0], [2]], chunked(list(range(2000))), places=True)
    assert (turns == matrix[[0, 2], :2000]).all()
    with pytest.raises(lockbase.InvalidError, match=r"sets\[1, 0\]: there is no set number 3"):
        pack.turns([[0], [3]], [1, 2], places=True)
    with pytest.raises(lockbase.InvalidError, match="cannot be broadcast together"):
        pack.turns([0, 1], pl.Series([1, 2, 3]), places=True)


def test_positions_may_be_a_column_of_lists() -> None:
    rows = [[0, 2, 0, 1], [0, 0, 0, 9]]
    for column in [
        pl.Series(rows),
        pl.Series(rows, dtype=pl.Array(pl.UInt8, 4)),
        pa.array(rows),
        pd.Series(rows),
        pd.Series(rows, dtype=pd.ArrowDtype(pa.list_(pa.int64()))),
        pd.DataFrame(rows).to_numpy(),
        pd.DataFrame(rows).to_records(index=False),
        pd.Series(map(tuple, rows), dtype="category"),
        pl.DataFrame(rows, orient="row").to_struct(),
    ]:
        assert TABLE.index(column).tolist() == [201, 9]
        assert lockbase.generate(deadends=column).table().deadends().tolist() == [9, 201]
    assert TABLE.index(pl.DataFrame(rows, orient="row")).tolist() == [201, 9]


def test_a_data_frame_or_its_file_is_refused_with_what_to_pass(tmp_path: Path) -> None:
    frame = pl.DataFrame({"name": ["a"], "deadends": [["0001"]]})
    frame.write_parquet(tmp_path / "parquet")
    frame.write_ipc(tmp_path / "arrow")
    frame.write_ipc_stream(tmp_path / "stream")
    for puzzles in [frame, frame.lazy(), frame.to_pandas(), frame.to_arrow(), *tmp_path.iterdir()]:
        with pytest.raises(lockbase.InvalidError, match=r"deadends=.*to_dicts\(\)"):
            lockbase.generate(puzzles)
    for rows in [frame.to_dicts(), frame.to_pandas().to_dict("records"), frame.to_arrow().to_pylist()]:
        assert lockbase.generate(rows)["a"].turns(2) == 4


def test_polars_and_pandas_need_no_pyarrow() -> None:
    script = """if True:
        import sys
        sys.modules["pyarrow"] = None
        import lockbase
        assert not {"pandas", "polars"} & set(sys.modules)
        import pandas, polars
        table = lockbase.open("builtin:classic").table()
        for series in polars.Series(["0202", None]), pandas.Series(["0202", None]):
            assert table.turns(series, missing=-3).tolist() == [6, -3]
        assert polars.Series(table.routes([1])).to_list() == [[0, 1]]
    """
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


@pytest.mark.parametrize("kind", [list, pl.Series, pa.array])
def test_a_fault_among_lists_of_positions_is_blamed_where_it_is(kind: Maker) -> None:
    for row, says in [
        ([0, None, 0, 9], r"\[1, 1\]: the value is null"),
        (None, r"\[1\]"),
        ([0, 9], r"\[1\]"),
    ]:
        with pytest.raises(lockbase.InvalidError, match="positions" + says):
            TABLE.index(kind([[0, 2, 0, 2], row]))
        with pytest.raises(lockbase.InvalidError, match=r"deadends\[1\]"):
            lockbase.generate(deadends=kind([[0, 2, 0, 2], row]))


def test_a_bad_category_counts_only_in_its_own_rows() -> None:
    series = pd.Series(["0202", "0202", "0009", 2.5], dtype="category")
    assert TABLE.turns(series[:3]).tolist() == [6, 6, 1]
    with pytest.raises(lockbase.InvalidError, match=r"codes\[3\]: 2.5"):
        TABLE.turns(series)


def test_one_item_of_a_pyarrow_column_is_one_code() -> None:
    assert TABLE.turns(pa.scalar("0202")) == TABLE.turns(pa.scalar(202)) == 6


def test_categories_of_an_old_polars_are_not_asked_for_as_arrow(monkeypatch: pytest.MonkeyPatch) -> None:
    series = pl.Series(["0202", None], dtype=pl.Categorical)
    monkeypatch.setattr(pl, "__version__", "1.31.0")
    monkeypatch.setattr(pl.Series, "__arrow_c_stream__", None)
    assert TABLE.turns(series, missing=-3).tolist() == [6, -3]
