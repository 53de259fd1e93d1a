"""Files that are damaged, that change while they are open, or that must not be replaced."""

import os
import pickle
import shutil
from pathlib import Path

import lockbase
import pytest

# Its table is too large to be copied into memory.
LARGE = {"wheels": 7, "positions": 11, "layout": "dense"}
# Where the first table's cells begin.
CELLS = 52


def flip(path: Path, offset: int) -> None:
    data = bytearray(path.read_bytes())
    data[offset] ^= 1
    path.write_bytes(data)


@pytest.mark.parametrize("keys", [{}, LARGE], ids=["small", "large"])
def test_a_flipped_bit_is_found_at_any_size_unless_the_check_is_off(keys: dict, tmp_path: Path) -> None:
    path = tmp_path / "table"
    lockbase.generate(path=path, name="a", **keys).close()
    flip(path, CELLS + 2)
    for source in [path, path.read_bytes()]:
        pack = lockbase.open(source)
        assert list(pack) == ["a"]
        for work in [pack.table, pack.stats, pack.to_numpy, lambda pack=pack: pack.turns("a", [2])]:
            with pytest.raises(lockbase.DamagedError, match="answers of class 0"):
                work()
        with pytest.raises(lockbase.DamagedError):
            pack.save(tmp_path / "backup")
        assert not (tmp_path / "backup").exists()
        trusted = lockbase.open(source, check=False).table()
        assert trusted.turns(2) == pickle.loads(pickle.dumps(trusted)).turns(2) == 3


def test_a_small_table_keeps_its_answers_when_its_file_is_overwritten(tmp_path: Path) -> None:
    table = lockbase.generate(deadends=["0001"], path=tmp_path / "open").table()
    lockbase.generate(path=tmp_path / "other")
    shutil.copyfile(tmp_path / "other", tmp_path / "open")
    assert table.turns("0002") == 4
    os.truncate(tmp_path / "open", 0)
    assert table.turns(["0002"]).tolist() == [4]


@pytest.mark.parametrize("other", [{"start": "0000002", **LARGE}, {}], ids=["same size", "shorter"])
def test_a_large_table_fails_once_its_file_is_overwritten(other: dict, tmp_path: Path) -> None:
    lockbase.generate(path=tmp_path / "open", goal="0000000", **LARGE).close()
    os.utime(tmp_path / "open", (0, 0))
    pack = lockbase.open(tmp_path / "open")
    table = pack.table()
    lockbase.generate(path=tmp_path / "other", **other)
    shutil.copyfile(tmp_path / "other", tmp_path / "open")

    on_codes = [table.turns, table.route, table.hint, table.best_moves, table.count_routes, table.routes]
    on_codes += [table.format, table.positions, table.best_move_mask, table.plot, table.pick]
    works = [lambda method=method: method(2) for method in on_codes]
    works += [lambda name=name: getattr(table, name) for name in ["name", "labels", "goals", "move_names"]]
    works += [table.to_numpy, table.deadends, table.stats, pack.table, pack.stats, pack.verify, pack.to_numpy]
    works += [lambda: table.turns([2]), lambda: table.grade("1+"), lambda: pack.turns(0, 2)]
    works += [lambda: list(pack), lambda: pack.save(tmp_path / "copy"), lambda: pickle.dumps(pack)]
    for work in works:
        with pytest.raises(lockbase.FileError, match="has changed since it was opened"):
            work()


def test_a_large_table_keeps_its_answers_when_its_file_is_replaced_by_renaming(tmp_path: Path) -> None:
    table = lockbase.generate(path=tmp_path / "open", **LARGE).table()
    lockbase.generate(path=tmp_path / "open")
    assert table.turns("0000002") == 2


def test_a_file_that_is_not_a_table_is_replaced_only_by_force_and_an_input_never(tmp_path: Path) -> None:
    path = tmp_path / "p.toml"
    for write in [lockbase.generate, lockbase.generate().save]:
        path.write_text("wheels = 2")
        with pytest.raises(lockbase.FileError, match="also an input"):
            lockbase.generate([{}, path], path=path, force=True)
        with pytest.raises(lockbase.FileError, match="not a table.*force=True"):
            write(path=path)
        assert path.read_text() == "wheels = 2"
        write(path=path, force=True)
        write(path=path)
        assert lockbase.open(path).table().codes == 10_000
