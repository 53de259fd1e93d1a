"""Boards, and locks too big for a table."""

from pathlib import Path
from typing import Any

import lockbase
import numpy as np
import pandas as pd
import pytest

CORNER = [[1, 1, 0], [1, 0, 0], [0, 0, 0]]


@pytest.mark.parametrize("board", ["110/100/000", ["110", "100", "000"], CORNER, np.array(CORNER)])
def test_a_board_is_text_rows_or_an_array(board: Any) -> None:
    assert lockbase.search(grid="3x3", start=board).moves == ["r1c1"]
    assert lockbase.solve(grid="3x3", target=board) == 1
    assert lockbase.solve(grid="3x3", goal=board) == 1


def test_a_big_board_has_a_route_and_no_table(tmp_path: Path) -> None:
    found = lockbase.search(grid="8x8", start=np.ones((8, 8), dtype=np.uint8), deadends=[])
    assert found.route is not None and found.moves is not None
    assert (found.turns, len(found.moves), found.route[0], found.route[40]) == (40, 40, "1" * 64, "0" * 64)
    assert lockbase.search(grid="9x9", start="1" + "0" * 80) == lockbase.Found(-1, None, None, 1)

    path = tmp_path / "board.toml"
    path.write_text('grid = "8x8"')
    assert lockbase.solve(path, "1" * 64) == 40
    with pytest.raises(lockbase.InvalidError, match=r"use lockbase\.solve"):
        lockbase.generate(path)
    with pytest.raises(lockbase.InvalidError, match="cannot have dead ends"):
        lockbase.solve(grid="8x8", deadends=["1" * 64])


def test_designed_boards_have_their_par() -> None:
    levels = lockbase.design(grid="12x12", positions=3, par=(5, 80), rising=True, count=4)
    assert [(level["grid"], lockbase.solve(level)) for level in levels] == [
        ("12x12", par) for par in (5, 30, 55, 80)
    ]


@pytest.mark.parametrize("rows", [1, 5000])
def test_a_column_of_boards_may_have_slashes_and_is_never_padded(rows: int) -> None:
    table = lockbase.generate(grid="3x3", start="110/100/000").table()
    assert list(table.turns(pd.Series(["110/100/000"] * rows))) == [1] * rows
    assert list(table.turns(pd.Series([110100000] * rows), numbers="digits")) == [1] * rows
    with pytest.raises(lockbase.InvalidError, match="has four cells"):
        table.turns(pd.Series([1011] * rows), numbers="digits")
