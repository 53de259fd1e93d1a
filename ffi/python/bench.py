"""The package beside numpy, polars and scipy, with the answers checked.

docs/benchmarks.md shows some of the rows. The arguments name the groups to run; the default is all.
"""

import sys
import time
from collections.abc import Callable

import lockbase
import numpy as np
import polars as pl
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order

RANDOM = np.random.default_rng(1)
TEXTS = np.array([f"{code:04}" for code in range(10_000)])
PUZZLES = [
    {"name": f"level-{number:04}", "deadends": TEXTS[RANDOM.choice(9999, 500, replace=False) + 1].tolist()}
    for number in range(5000)
]
PACK = lockbase.generate(PUZZLES)
NAMES = list(PACK)
TABLE = PACK[NAMES[0]]
# Each of seven plates drags the next one the other way.
PLATES = {
    "positions": 7,
    "wrap": False,
    "moves": np.eye(7, dtype=int) - np.eye(7, k=1, dtype=int),
    "goal": "3333333",
}


def row(name: str, ours: Callable[[], object], peer: str, theirs: Callable[[], object]) -> None:
    """Each side's fastest run counts, and they take turns."""
    fastest, began, rounds = [float("inf")] * 2, time.perf_counter(), 0
    while rounds < 2 or time.perf_counter() - began < 8:
        rounds += 1
        for side, work in enumerate([ours, theirs]):
            start = time.perf_counter()
            work()
            fastest[side] = min(fastest[side], time.perf_counter() - start)
    our_time, their_time = (f"{float(f'{seconds * 1e3:.3g}'):g} ms" for seconds in fastest)
    print(f"| {name} | {peer} | {our_time} | {their_time} | {fastest[1] / fastest[0]:.3g}x |")


def graph(deadends: list[str]) -> csr_array:
    live, codes = np.ones(10_000, bool), np.arange(10_000)
    live[[int(code) for code in deadends]] = False
    turned = [
        codes + ((codes // s + step) % 10 - codes // s % 10) * s
        for s in (1, 10, 100, 1000)
        for step in (1, 9)
    ]
    ends = np.array([np.tile(codes, 8), np.concatenate(turned)], np.int32)
    ends = ends[:, live[ends].all(axis=0)]
    return csr_array((np.ones(ends.shape[1]), tuple(ends)), shape=(10_000, 10_000))


def lookups() -> None:
    codes = RANDOM.integers(0, 10_000, 10**7)
    strings = TEXTS[codes]
    answers = TABLE.to_numpy()
    assert (TABLE.turns(codes) == answers[codes]).all() and (TABLE.turns(strings) == answers[codes]).all()
    row(
        "`turns`, 10 million integers",
        lambda: TABLE.turns(codes),
        "numpy `take`",
        lambda: answers.take(codes),
    )
    row(
        "`turns`, 10 million strings",
        lambda: TABLE.turns(strings),
        "numpy `astype` and `take`",
        lambda: answers.take(strings.astype(int)),
    )


def pairs() -> None:
    sets = RANDOM.integers(0, 5000, 2 * 10**7)
    codes = RANDOM.integers(0, 10_000, 2 * 10**7)
    names = pl.Series(NAMES).gather(sets)
    texts = pl.Series(TEXTS).gather(codes)
    categories = names.cast(pl.Categorical)
    matrix = PACK.to_numpy()

    def by_number() -> np.ndarray:
        return PACK.turns(sets, codes)

    for found in by_number(), PACK.turns(names, texts), PACK.turns(categories, texts):
        assert (found == matrix[sets, codes]).all()
    row(
        "`pack.turns`, 20 million rows over 5,000 sets",
        by_number,
        "numpy indexing",
        lambda: matrix[sets, codes],
    )
    row("`pack.turns`, polars strings", lambda: PACK.turns(names, texts), "integers", by_number)
    row("`pack.turns`, categorical sets", lambda: PACK.turns(categories, texts), "integers", by_number)


def transitions(table: lockbase.Table) -> np.ndarray:
    """By numpy alone, the code that each move leads to from each code, or -1."""
    sizes = [len(labels) for labels in table.labels]
    turned = np.stack(np.unravel_index(np.arange(table.codes), sizes), -1)[:, None] + table.offsets
    is_allowed = ((turned % sizes == turned) | table.wrap).all(-1)
    return np.where(is_allowed, np.ravel_multi_index(tuple(np.moveaxis(turned, -1, 0)), sizes, "wrap"), -1)


def environment(name: str, table: lockbase.Table) -> None:
    codes = RANDOM.integers(0, table.codes, 10**6)
    count = len(table.move_names)
    moves = RANDOM.integers(0, count, 10**6)
    following = transitions(table)
    # A move that is not allowed leads to -1, and so to this last answer. No answer less one is -9.
    answers = np.append(table.to_numpy(), -9).astype(np.int8)
    answers[answers < 0] = -9

    def mask() -> np.ndarray:
        return answers.take(following.take(codes, axis=0)) == (answers.take(codes) - 1)[:, None]

    def play() -> np.ndarray:
        return following.take(codes * count + moves)

    assert (table.best_move_mask(codes) == mask()).all() and (table.play(codes, moves) == play()).all()
    row(
        f"`best_move_mask`, a million codes, {name}",
        lambda: table.best_move_mask(codes),
        "numpy indexing",
        mask,
    )
    row(f"`play`, a million codes, {name}", lambda: table.play(codes, moves), "numpy indexing", play)


def environments() -> None:
    environment("classic", TABLE)
    environment("7 plates, dense", lockbase.generate(PLATES, layout="dense").table())
    environment("7 plates, compact", lockbase.generate(PLATES, layout="compact").table())


def routes() -> None:
    sets = RANDOM.integers(0, 5000, 10**6)
    codes = RANDOM.integers(0, 10_000, 10**6)
    tables = list(PACK.values())

    def at_once() -> pl.Series:
        return pl.Series(PACK.routes(sets, codes))

    def loop() -> pl.Series:
        asked = zip(sets.tolist(), codes.tolist(), strict=True)
        return pl.Series(
            [tables[number].route(code) or [] for number, code in asked], dtype=pl.List(pl.String)
        )

    assert at_once().equals(loop().cast(pl.List(pl.Int64)))
    row("a million routes over 5,000 sets, into polars", at_once, "a loop of `route`", loop)


def generating() -> None:
    deadends = PUZZLES[0]["deadends"]
    prebuilt = graph(deadends)

    def search() -> np.ndarray:
        return breadth_first_order(prebuilt, 0, return_predecessors=False)

    def everything() -> object:
        made = lockbase.generate(PUZZLES)
        return made.to_numpy(), made.stats()

    order = TABLE.to_numpy()[search()]
    assert len(order) == (TABLE.to_numpy() >= 0).sum() and (np.diff(order) >= 0).all()
    row(
        "`generate`, classic lock, 500 dead ends",
        lambda: lockbase.generate(deadends=deadends),
        "scipy BFS",
        search,
    )
    row(
        "5,000 sets: `generate`, `to_numpy`, `stats`",
        everything,
        "scipy BFS, 5,000 times",
        lambda: all(search() is not None for _ in PUZZLES),
    )


def main() -> None:
    groups = {group.__name__: group for group in [lookups, pairs, environments, routes, generating]}
    print("| work | peer | lockbase | the peer | speed-up |\n|---|---|---|---|---|")
    for name in sys.argv[1:] or groups:
        groups[name]()


if __name__ == "__main__":
    main()
