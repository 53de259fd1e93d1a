"""The package beside numpy and scipy, with the answers checked. It prints a table of docs/benchmarks.md."""

import time
from collections.abc import Callable

import lockbase
import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order


def row(name: str, ours: Callable[[], object], peer: str, theirs: Callable[[], object]) -> None:
    """Each side's fastest run counts, and they take turns."""
    fastest, began, rounds = [float("inf")] * 2, time.perf_counter(), 0
    while rounds < 2 or time.perf_counter() - began < 1:
        rounds += 1
        for side, work in enumerate([ours, theirs]):
            start = time.perf_counter()
            work()
            fastest[side] = min(fastest[side], time.perf_counter() - start)
    our_time, their_time = (f"{seconds * 1e3:.4g} ms" for seconds in fastest)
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


def main() -> None:
    random = np.random.default_rng(1)
    texts = np.array([f"{code:04}" for code in range(10_000)])
    lists = [texts[random.choice(9999, 500, replace=False) + 1].tolist() for _ in range(5000)]
    puzzles = [{"deadends": deadends} for deadends in lists]
    pack, prebuilt = lockbase.generate(puzzles), graph(lists[0])
    table, matrix = pack["1"], pack.to_numpy()
    codes, sets = random.integers(0, 10_000, 10**7), random.integers(0, 5000, 10**7)
    strings, answers = texts[codes], table.to_numpy()
    order = answers[breadth_first_order(prebuilt, 0, return_predecessors=False)]
    assert len(order) == (answers >= 0).sum() and (np.diff(order) >= 0).all()
    assert (table.turns(codes) == answers[codes]).all() and (table.turns(strings) == answers[codes]).all()
    assert (pack.turns(sets, codes) == matrix[sets, codes]).all()

    def search() -> object:
        return breadth_first_order(prebuilt, 0, return_predecessors=False)

    def everything() -> object:
        made = lockbase.generate(puzzles)
        return made.to_numpy(), made.stats()

    print("| work | peer | lockbase | the peer | speed-up |\n|---|---|---|---|---|")
    row("`turns`, 10 million int64", lambda: table.turns(codes), "`take`", lambda: answers.take(codes))
    row(
        "`turns`, 10 million `U4` strings",
        lambda: table.turns(strings),
        "`astype`, `take`",
        lambda: answers.take(strings.astype(int)),
    )
    row("10 million pairs", lambda: pack.turns(sets, codes), "matrix indexing", lambda: matrix[sets, codes])
    row("`generate`, 500 strings", lambda: lockbase.generate(deadends=lists[0]), "scipy's BFS", search)
    row(
        "5,000 sets, `to_numpy`, `stats`",
        everything,
        "5,000 of those",
        lambda: all(search() is not None for _ in lists),
    )


if __name__ == "__main__":
    main()
