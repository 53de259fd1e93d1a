"""A program that uses what the third release added to the Python package."""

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
