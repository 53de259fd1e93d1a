"""The rules, conversions, moves, masks and routes of whole arrays, against one code at a time."""

import pickle
from typing import Any

import lockbase
import numpy as np
import polars as pl
import pyarrow as pa
import pytest

CHAIN = np.eye(5, dtype=int) - np.eye(5, k=1, dtype=int)
PLATES = {"positions": 5, "wrap": False, "moves": CHAIN, "goal": "22222"}
ONE_WAY = [{"name": "up", "turn": [1, 1], "reversible": False}, {"name": "side", "turn": [0, 2]}]
PUZZLES: dict[str, dict[str, Any]] = {
    "classic": {"deadends": ["0201", "0101", "11**"]},
    "compact": {"deadends": ["0201", "0101"], "layout": "compact"},
    "dense plates": {**PLATES, "deadends": ["21222"], "layout": "dense"},
    "compact plates": {**PLATES, "deadends": ["21222"], "layout": "compact"},
    "one way": {"labels": ["αβγδ", "ABCDEF"], "wrap": [True, False], "moves": ONE_WAY, "goals": ["αA", "γF"]},
    "long routes": {"labels": ["".join(map(chr, range(0x4E00, 0x4EC8)))] * 2, "wrap": False, "deadends": [1]},
    "vast": {"wheels": 18, "deadends": [1]},
    "past int64": {"wheels": 19, "wrap": False},
}
pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(params=[*PUZZLES, "through a symmetry"], scope="module")
def table(request: pytest.FixtureRequest) -> lockbase.Table:
    if request.param in PUZZLES:
        return lockbase.generate(**PUZZLES[request.param]).table()
    return lockbase.generate(deadends=["0001", "0020"]).find(["9000", "0800"])


# A long batch makes tables of neighbours, and lists a compact table. A short one does neither.
@pytest.fixture(params=[3, 70_000])
def codes(request: pytest.FixtureRequest, table: lockbase.Table) -> np.ndarray:
    drawn = np.random.default_rng(1).integers(0, table.codes, request.param, np.uint64)
    drawn[:2] = [table.codes - 1, 0]
    return drawn


def sample(codes: np.ndarray) -> list[tuple[int, int]]:
    """Some rows, with their codes."""
    rows = {0, 1, *range(2, len(codes), 499)}
    return [(row, int(codes[row])) for row in rows]


def index_at(table: lockbase.Table, positions: list[int]) -> int:
    index = 0
    for labels, position in zip(table.labels, positions, strict=True):
        index = index * len(labels) + position
    return index


def test_indexes_positions_and_text_convert_both_ways(table: lockbase.Table, codes: np.ndarray) -> None:
    positions = table.positions(codes)
    texts = table.format(codes)
    assert table.index(positions).tolist() == table.index(texts).tolist() == codes.tolist()
    for row, code in sample(codes):
        assert index_at(table, positions[row].tolist()) == table.index(positions[row]) == code
        spelled = "".join(labels[at] for labels, at in zip(table.labels, positions[row], strict=True))
        assert texts[row] == table.format(code) == spelled


def test_play_follows_the_published_rules(table: lockbase.Table, codes: np.ndarray) -> None:
    sizes = np.array([len(labels) for labels in table.labels])
    played = table.play(codes[:, None], np.arange(len(table.move_names)))
    for row, code in sample(codes):
        for move, turned in enumerate(table.positions(code) + table.offsets):
            is_allowed = ((turned % sizes == turned) | table.wrap).all()
            expected = index_at(table, (turned % sizes).tolist()) if is_allowed else -1
            assert played[row, move] == table.play(code, table.move_names[move]) == expected


def test_a_long_batch_on_a_small_lock_plays_and_fails_as_a_short_one_does() -> None:
    table = lockbase.generate(PLATES).table()
    random = np.random.default_rng(1)
    codes = random.integers(0, table.codes, 300_000)
    moves = random.integers(0, 10, 300_000)
    following = np.array([table.play(code, np.arange(10)) for code in range(table.codes)])
    assert (table.play(codes, moves) == following[codes, moves]).all()
    moves[200_000] = 10
    with pytest.raises(lockbase.InvalidError, match=r"moves\[200000\]"):
        table.play(codes, moves)
    codes[100_000] = table.codes
    with pytest.raises(lockbase.InvalidError, match=r"codes\[100000\]"):
        table.play(codes, moves)


def test_turns_masks_and_routes_are_those_of_one_code(table: lockbase.Table, codes: np.ndarray) -> None:
    turns = table.turns(codes, dead=-2)
    mask = table.best_move_mask(codes)
    routes = table.routes(codes[:5000])
    assert ((turns == -2) == np.isin(codes, table.deadends().astype(np.uint64))).all()
    for row, code in sample(codes):
        assert turns[row] == table.turns(code, dead=-2)
        assert set(np.array(table.move_names)[mask[row]]) == {step.move for step in table.best_moves(code)}
        if row < len(routes):
            assert table.format(routes[row]).tolist() == (table.route(code) or [])


def test_each_row_of_a_pack_is_read_by_its_own_lock() -> None:
    names = ["classic", "dense plates", "one way", "vast"]
    pack = lockbase.generate(
        [{**PUZZLES[name], "name": name, "layout": None} for name in names], ignore="layout"
    )
    sets = np.arange(400) * 7 // 5 % 4
    tables = [pack[names[number]] for number in sets]
    texts = [table.format(row % table.codes) for row, table in enumerate(tables)]
    asked = list(zip(tables, texts, strict=True))
    indexes = [table.index(text) for table, text in asked]
    for codes in [texts, indexes]:
        assert pack.turns(sets, codes, dead=-2).tolist() == [
            table.turns(text, dead=-2) for table, text in asked
        ]
        routes = [
            table.format(route).tolist()
            for table, route in zip(tables, pack.routes(sets, codes), strict=True)
        ]
        assert routes == [table.route(text) or [] for table, text in asked]
    assert pack.turns([None, "vast"], ["x", None], missing=5).tolist() == [5, 5]
    with pytest.raises(lockbase.InvalidError, match=r"codes\[1\]: 24 is outside a lock of 24"):
        pack.turns(["classic", "one way"], 24)


def test_routes_are_a_list_column_that_outlives_its_pack() -> None:
    with lockbase.open("builtin:classic") as pack:
        routes = pack.routes("classic", ["0002", "0201", "0009"])
    lists = [[0, 1, 2], [], [0, 9]]
    assert (routes.offsets.tolist(), routes.codes.tolist()) == ([0, 3, 3, 5], [0, 1, 2, 0, 9])
    assert [route.tolist() for route in pickle.loads(pickle.dumps(routes))] == lists
    series = pl.Series(routes)
    array = pa.array(routes)
    with pytest.raises(ValueError, match="read-only"):
        routes.offsets[1] = 9
    del routes
    assert series.to_list() == array.to_pylist() == lists and series.dtype == pl.List(pl.Int64)
    assert pl.Series(lockbase.generate().table().routes([])).to_list() == []


def test_every_result_stays_within_the_memory_limit() -> None:
    pack = lockbase.generate(wheels=6, deadends="9*****")
    table = pack.table()
    codes = np.full(100_000, 555_555)
    positions = table.positions(codes)
    for work in [
        table.deadends,
        lambda **limit: table.index(positions, **limit),
        lambda **limit: table.play(codes, 0, **limit),
        *(lambda f=f, **limit: f(0, codes, **limit) for f in [pack.turns, pack.routes]),
        *(
            lambda f=f, **limit: f(codes, **limit)
            for f in [table.turns, table.positions, table.format, table.best_move_mask, table.routes]
        ),
    ]:
        assert len(work(max_memory=10**8)) == 100_000
        with pytest.raises(lockbase.LimitError, match="raise max_memory"):
            work(max_memory=10**5)
    with pytest.raises(lockbase.LimitError, match="copying the input"):
        table.turns(np.broadcast_to(5, 10**12), max_memory=10**6)
    with pytest.raises(lockbase.LimitError, match="not contiguous"):
        table.turns(np.broadcast_to(5, 10**15))
    with pytest.raises(lockbase.LimitError):
        table.play(np.zeros((10**7, 1), np.uint8), np.zeros(10**7, np.uint8))


@pytest.mark.parametrize(
    ("work", "says"),
    [
        (lambda table: table.play([0, 0], [1, 8]), r"moves\[1\]: the lock has moves 0 to 7, and not 8"),
        (lambda table: table.play(0, "5+"), 'moves: the lock has no move named "5\\+"'),
        (lambda table: table.play([0, -1], 0), r"codes\[1\]: -1 is outside"),
        (
            lambda table: table.index([[0, 0, 0, 0], [0, 0, 10, 0]]),
            r"positions\[1, 2\]: wheel 3 has positions 0 to 9",
        ),
        (lambda table: table.index([0, 0, -1, 0]), r"positions\[2\]: .* not -1"),
        (lambda table: table.index(([0, 0, 1], range(4))), r"positions\[0\]: .* a list of 4"),
        (lambda table: table.turns(5, dead=-1.0), "dead must be a whole number"),
        (lambda table: table.index([0, 0, 1]), "a last axis of 4 wheels"),
        (lambda table: table.turns([1], missing=2**31), "missing must fit in an int32"),
        (lambda table: table.turns(1, dead=0.5), "dead must be a whole number"),
        (lambda table: table.grade("4+"), "needs a goal"),
        (lambda _: lockbase.generate(wheels=2, moves=ONE_WAY).table().best_move_mask([0]), "one-way"),
    ],
)
def test_what_cannot_be_answered_says_why(work: Any, says: str) -> None:
    with pytest.raises(lockbase.InvalidError, match=says):
        work(lockbase.generate().table())


def test_an_attempt_may_be_names_text_or_codes() -> None:
    level = lockbase.generate(goal="0028", deadends=["0100"]).table()
    names = ["4-", "4-", "3+", "3+"]
    for attempt in [names, iter(names), pl.Series(names), "4- x2, 3+ x2", level.route(0), level.routes(0)[0]]:
        assert level.grade(attempt) == lockbase.Grade("optimal", 4, None, None)
    assert level.grade(["3-", "3+", "3+"], start="0018") == lockbase.Grade("longer", 3, 0, None)
    assert level.grade([]).verdict == "unfinished"
    assert level.grade([9, 8, 10_000]).verdict == "illegal"
    assert level.grade("4-, 4+, 2+") == lockbase.Grade("dead-end", 2, 1, "0100 is a dead end")
    for attempt, says in [
        (["4-", None], r"attempt\[1\]"),
        ([1.0], r"attempt\[0\]"),
        (None, "in order"),
        (b"4+", "bytes"),
    ]:
        with pytest.raises(lockbase.InvalidError, match=says):
            level.grade(attempt)


def test_each_code_is_counted_from_its_own_start() -> None:
    free = lockbase.generate(wheels=2, goal="55").table()
    pairs = lockbase.generate(wheels=2, all_pairs=True).find(start="00")
    codes = np.arange(100)
    apart = [abs(digit[:, None] - digit) for digit in (codes // 10, codes % 10)]
    expected = sum(np.minimum(gap, 10 - gap) for gap in apart)
    for table in (free, pairs):
        assert (table.turns(codes, start=codes[:, None]) == expected).all()
        assert (table.turns("21", start="19"), table.turns(21, start=19, dead=-2)) == (3, 3)
        assert table.turns(["21", None, "21"], start=["19", "19", None], missing=-9).tolist() == [3, -9, -9]
        with pytest.raises(lockbase.InvalidError, match=r"start\[1\]"):
            table.turns("21", start=["19", "1x"])
    with pytest.raises(lockbase.InvalidError, match="all_pairs"):
        lockbase.generate(deadends=["0001"]).table().turns([2], start=[3])
    with pytest.raises(lockbase.InvalidError, match="one puzzle"):
        lockbase.generate([{"wheels": 2}, {"wheels": 3}], all_pairs=True)
