"""The level designer."""

import lockbase
import pytest

PLATES = {"wheels": 4, "positions": 7, "wrap": False, "goal": "3333"}


def test_a_campaign_has_its_own_links_rising_pars_and_names() -> None:
    levels = lockbase.design(
        PLATES, par=(6, 14), rising=True, random_links=4, min_runs=3, count=3, name="é\u2028"
    )
    assert [level["name"] for level in levels] == ["é\u2028-1", "é\u2028-2", "é\u2028-3"]
    stats = lockbase.generate(levels).stats()
    assert stats["par"] == [level["expected"] for level in levels] == [6, 10, 14]
    assert min(stats["runs"]) >= 3
    for level in levels:
        assert sum(abs(offset) for move in level["moves"] for offset in move["turn"]) == 4 + 4
        assert lockbase.solve(**level) == level["expected"]


def test_placed_dead_ends_make_a_hard_case_of_the_classic_problem() -> None:
    (case,) = lockbase.design(par=(12, 30), keep_start=True, place_deadends=500, min_detour=8)
    (target,) = case["goals"]
    assert lockbase.open_lock(case["deadends"], target) == case["expected"]
    assert case["expected"] >= lockbase.open_lock([], target) + 8


def test_a_maze_has_no_more_routes_than_allowed() -> None:
    levels = lockbase.design(par=8, random_deadends="50%", max_routes=2, allow_stuck=True, count=3)
    assert max(lockbase.generate(levels).stats()["routes"]) <= 2


def test_warnings_say_what_is_ignored_and_what_the_highest_par_is() -> None:
    with pytest.warns(lockbase.LockbaseWarning, match="the goal or target is ignored"):
        lockbase.design(PLATES, par=3, keep_start=True)
    with pytest.warns(lockbase.LockbaseWarning, match="the highest is 12"):
        assert lockbase.design(PLATES, par=13) == []
    with pytest.raises(lockbase.InvalidError, match="room for 12 links"):
        lockbase.design(PLATES, par=3, random_links=13)
