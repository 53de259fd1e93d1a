//! Levels that are drawn as counts of the moves, with no table.

use std::collections::BTreeSet;

use lockbase::{Condition, Designer, Limits, Searcher};
use serde_json::{Value, json};

use crate::support::board::{Board, spec};
use crate::support::folder::Folder;

fn levels(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn boards_of_any_size_get_rising_pars_that_plain_elimination_confirms() {
    let folder = Folder::new();
    for (side, positions) in [(5, 2), (6, 2), (9, 2), (8, 3)] {
        let flags =
            format!("--grid {side}x{side} --positions {positions} --par 3..15 --rising --count 26");
        let text = folder.ok(&format!("design {flags} --max-memory 20M"));
        assert_eq!(text, folder.ok(&format!("design {flags} --threads 1")));
        let press = [".#.", "###", ".#."].map(str::to_owned).into();
        let board = Board { rows: side, columns: side, positions, press, torus: false };
        let mut starts = BTreeSet::new();
        let mut pars = Vec::new();
        for level in levels(&text) {
            assert!(level["grid"] == format!("{side}x{side}") && level.get("moves").is_none());
            let digits = level["start"].as_str().unwrap().chars().filter_map(|c| c.to_digit(10));
            let start: Vec<i32> = digits.map(|digit| digit as i32).collect();
            pars.push(level["expected"].as_u64().unwrap() as u32);
            assert_eq!(board.fewest(&start), Some(pars.last().copied()));
            assert!(starts.insert(start));
        }
        assert!(pars.is_sorted() && [pars[0], pars[25]] == [3, 15], "{pars:?}");
    }
}

#[test]
fn every_kind_of_exact_lock_gets_levels_that_check() {
    let folder = Folder::new();
    for flags in [
        "--wheels 16 --par 80",
        "--wheels 16 --positions 7 --no-wrap --goal 3333333333333333 --par 20..48 --count 9",
        "--wheels 12 --any-amount --par 12 --count 9",
        "--wheels 12 --random-links 9 --par 30 --min-runs 10 --count 9",
        "--wheels 40 --par 150.. --keep-start --count 9",
        "--wheels 40 --any-amount --no-wrap --par 35 --count 9",
        "--grid 9x9 --par 33 --count 9",
        "--grid 10x12 --torus --press x --positions 4 --par 40 --keep-start",
    ] {
        folder.write("levels.jsonl", folder.ok(&format!("design {flags}")));
        folder.ok("solve --check levels.jsonl");
    }
}

#[test]
fn conditions_on_routes_are_met() {
    let base = spec(json!({"wheels": 12})).build().unwrap();
    let designer = Designer::new(base, 6..=6).count(20).limits(Limits::new().max_memory(1 << 20));
    for level in designer.clone().max_routes(200).run().unwrap().levels {
        assert!(Searcher::new(&level).count_routes(level.get_start()).unwrap() <= 200);
    }
    let design = designer.min_runs(6).run().unwrap();
    assert_eq!(design.levels.len(), 20);
    for level in design.levels {
        let route = Searcher::new(&level).simplest_route(level.get_start()).unwrap().unwrap();
        assert_eq!(route.runs().count(), 6);
    }
}

#[test]
fn a_par_that_is_too_high_is_reported_with_the_highest() {
    let design =
        Designer::from_spec(spec(json!({"grid": "8x8"})), 65..=70).unwrap().tries(9).run().unwrap();
    assert_eq!(design.obstacle, Some(Condition::Par));
    assert!(design.shortfall.unwrap().ends_with("the highest is 64"));

    let rising = Designer::from_spec(spec(json!({"grid": "9x9"})), 20..=60).unwrap().rising(true);
    let design = rising.count(2).tries(30).run().unwrap();
    assert!(design.pars == [20] && design.shortfall.unwrap().contains("the highest found is"));

    // This lock has a table, which settles it.
    let folder = Folder::new();
    folder.fails("design --grid 5x5 --par 16 --tries 9", 1, &["no level can", "the highest is 15"]);
}

#[test]
fn an_ignored_start_gets_a_note_on_a_lock_of_any_size() {
    let folder = Folder::new();
    for side in [3, 9] {
        let design = format!("design --grid {side}x{side} --par 3");
        let notes = |flags: &str| folder.run(&format!("{design}{flags}"), "").err;
        assert_eq!(notes(""), "");
        let all_off = format!(" --start {}", "0".repeat(side * side));
        assert!(notes(&all_off).contains("the start or target is ignored"), "{side}x{side}");
    }
}
