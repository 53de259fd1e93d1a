//! The cases of `lockbase cases` keep the problem's rules, and catch solvers that have a bug.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap, VecDeque};

use serde_json::Value;

use crate::support::folder::Folder;

const CODES: usize = 10_000;
const PLACES: [usize; 4] = [1000, 100, 10, 1];

struct Case {
    kind: String,
    deadends: Vec<usize>,
    target: usize,
    expected: i64,
}

fn cases(flags: &str) -> Vec<Case> {
    let code = |text: &Value| text.as_str().unwrap().parse().unwrap();
    let case = |line: &str| {
        let json: Value = serde_json::from_str(line).unwrap();
        assert!(json.as_object().unwrap().keys().eq(["name", "deadends", "target", "expected"]));
        Case {
            kind: json["name"].as_str().unwrap().rsplit_once('-').unwrap().0.to_owned(),
            deadends: json["deadends"].as_array().unwrap().iter().map(code).collect(),
            target: code(&json["target"]),
            expected: json["expected"].as_i64().unwrap(),
        }
    };
    Folder::new().ok(&format!("cases {flags}")).lines().map(case).collect()
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Bug {
    None,
    // Bugs that any search can have.
    IgnoresDeadStart,
    IgnoresDeadEnds,
    SkipsLastDeadEnd,
    HoldsOnly256DeadEnds,
    TakesDeadEndsAsSorted,
    NeverVisits9999,
    NoWrapDown,
    NoWrapUp,
    // Breadth-first search.
    TestsOnlyNeighbours,
    GivesUpAfter20Turns,
    ReturnsDepthIfUnreachable,
    UsesAStack,
    // A*.
    EstimateIgnoresWrap,
    EstimateIsDoubled,
    EstimateIsAHalfTooHigh,
    ClosesWhenPushed,
    OnlyMovesNearer,
    // Bidirectional search.
    OffByOne,
    CountsWholeRounds,
    MeetsOnlyAfterBothGrow,
    MistakesAnEmptySideForAMeeting,
}

struct Solver {
    bug: Bug,
    is_dead: Vec<bool>,
    target: usize,
}

impl Solver {
    fn new(case: &Case, bug: Bug) -> Self {
        let listed = match bug {
            Bug::IgnoresDeadEnds => &[],
            Bug::SkipsLastDeadEnd if case.deadends.len() == 500 => &case.deadends[..499],
            Bug::HoldsOnly256DeadEnds => &case.deadends[..case.deadends.len().min(256)],
            _ => &case.deadends[..],
        };
        let mut is_dead = vec![false; CODES];
        for &code in listed {
            is_dead[code] =
                bug != Bug::TakesDeadEndsAsSorted || listed.binary_search(&code).is_ok();
        }
        is_dead[9999] |= bug == Bug::NeverVisits9999;
        is_dead[0] &= bug != Bug::IgnoresDeadStart;
        Self { bug, is_dead, target: case.target }
    }

    fn neighbours(&self, code: usize) -> Vec<usize> {
        let mut all = Vec::new();
        for place in PLACES {
            let digit = code / place % 10;
            if digit < 9 || self.bug != Bug::NoWrapUp {
                all.push(code - digit * place + (digit + 1) % 10 * place);
            }
            if digit > 0 || self.bug != Bug::NoWrapDown {
                all.push(code - digit * place + (digit + 9) % 10 * place);
            }
        }
        all.retain(|&code| !self.is_dead[code]);
        all
    }

    fn bfs(&self) -> i64 {
        let mut seen = vec![false; CODES];
        seen[0] = true;
        let mut queue = VecDeque::from([(0, 0)]);
        let mut depth = 0;
        while let Some((code, turns)) = queue.pop_front().filter(|_| !self.is_dead[0]) {
            depth = turns;
            if self.bug == Bug::GivesUpAfter20Turns && turns > 20 {
                break;
            }
            if code == self.target && (turns > 0 || self.bug != Bug::TestsOnlyNeighbours) {
                return turns;
            }
            for next in self.neighbours(code) {
                if std::mem::replace(&mut seen[next], true) {
                    continue;
                } else if self.bug == Bug::UsesAStack {
                    queue.push_front((next, turns + 1));
                } else {
                    queue.push_back((next, turns + 1));
                }
            }
        }
        if self.bug == Bug::ReturnsDepthIfUnreachable && !self.is_dead[0] { depth } else { -1 }
    }

    fn estimate(&self, code: usize) -> i64 {
        let gap = |place: usize| match (code / place % 10).abs_diff(self.target / place % 10) {
            gap if self.bug == Bug::EstimateIgnoresWrap => gap,
            gap => gap.min(10 - gap),
        };
        let turns = PLACES.map(gap).iter().sum::<usize>() as i64;
        match self.bug {
            Bug::EstimateIsDoubled => 2 * turns,
            Bug::EstimateIsAHalfTooHigh => 3 * turns / 2,
            _ => turns,
        }
    }

    fn astar(&self) -> i64 {
        let mut best = vec![i64::MAX; CODES];
        best[0] = 0;
        // Of equal totals, the one with the most turns comes first.
        let mut heap = BinaryHeap::from([(Reverse(0), 0, 0)]);
        while let Some((_, turns, code)) = heap.pop().filter(|_| !self.is_dead[0]) {
            if code == self.target {
                return turns;
            }
            for next in self.neighbours(code) {
                let is_skipped = match self.bug {
                    Bug::ClosesWhenPushed => best[next] < i64::MAX,
                    Bug::OnlyMovesNearer => self.estimate(next) > self.estimate(code),
                    _ => false,
                };
                if !is_skipped && turns + 1 < best[next] {
                    best[next] = turns + 1;
                    heap.push((Reverse(turns + 1 + self.estimate(next)), turns + 1, next));
                }
            }
        }
        -1
    }

    fn bidirectional(&self) -> i64 {
        if self.is_dead[0] || self.target == 0 {
            return -i64::from(self.is_dead[0]);
        }
        let mut sides = [BTreeSet::from([0]), BTreeSet::from([self.target])];
        let mut seen = sides.clone();
        for turns in 1.. {
            let side = turns as usize % 2;
            let grown = sides[side].iter().flat_map(|&code| self.neighbours(code));
            sides[side] = grown.filter(|&code| seen[side].insert(code)).collect();
            let may_meet = side == 0 || self.bug != Bug::MeetsOnlyAfterBothGrow;
            let is_empty = sides[side].is_empty();
            if may_meet && !sides[0].is_disjoint(&sides[1]) {
                return match self.bug {
                    Bug::OffByOne => turns - 1,
                    Bug::CountsWholeRounds => turns + turns % 2,
                    _ => turns,
                };
            } else if is_empty && side == 1 && self.bug == Bug::MistakesAnEmptySideForAMeeting {
                return turns;
            } else if is_empty {
                break;
            }
        }
        -1
    }
}

type Search = fn(&Solver) -> i64;

const BUGGY: [(Search, Bug); 21] = [
    (Solver::bfs, Bug::IgnoresDeadStart),
    (Solver::bfs, Bug::IgnoresDeadEnds),
    (Solver::bfs, Bug::SkipsLastDeadEnd),
    (Solver::bfs, Bug::HoldsOnly256DeadEnds),
    (Solver::bfs, Bug::TakesDeadEndsAsSorted),
    (Solver::bfs, Bug::NeverVisits9999),
    (Solver::bfs, Bug::NoWrapDown),
    (Solver::bfs, Bug::NoWrapUp),
    (Solver::bfs, Bug::TestsOnlyNeighbours),
    (Solver::bfs, Bug::GivesUpAfter20Turns),
    (Solver::bfs, Bug::ReturnsDepthIfUnreachable),
    (Solver::bfs, Bug::UsesAStack),
    (Solver::astar, Bug::EstimateIgnoresWrap),
    (Solver::astar, Bug::EstimateIsDoubled),
    (Solver::astar, Bug::EstimateIsAHalfTooHigh),
    (Solver::astar, Bug::ClosesWhenPushed),
    (Solver::astar, Bug::OnlyMovesNearer),
    (Solver::bidirectional, Bug::OffByOne),
    (Solver::bidirectional, Bug::CountsWholeRounds),
    (Solver::bidirectional, Bug::MeetsOnlyAfterBothGrow),
    (Solver::bidirectional, Bug::MistakesAnEmptySideForAMeeting),
];

#[test]
fn the_default_cases_catch_each_bug_and_pass_correct_solvers() {
    for seed in 0..5 {
        let cases = cases(&format!("--seed {seed}"));
        let passes = |search: Search, bug| {
            cases.iter().all(|case| search(&Solver::new(case, bug)) == case.expected)
        };
        for search in [Solver::bfs, Solver::astar, Solver::bidirectional] {
            assert!(passes(search, Bug::None), "seed {seed}");
        }
        for (search, bug) in BUGGY {
            assert!(!passes(search, bug), "{bug:?} passes with seed {seed}");
        }
    }
}

#[test]
fn fifty_cases_keep_the_rules_and_have_every_kind_with_the_smallest_first() {
    for seed in 0..5 {
        let cases = cases(&format!("--count 50 --seed {seed}"));
        assert_eq!(BTreeSet::from_iter(cases.iter().map(|case| &case.kind)).len(), 11);
        assert!(cases.len() == 50 && cases.is_sorted_by_key(|case| case.deadends.len()));
        for case @ Case { kind, deadends, target, expected } in &cases {
            assert!((1..=500).contains(&deadends.len()) && !deadends.contains(target));
            assert_eq!(BTreeSet::from_iter(deadends).len(), deadends.len());
            let with = |bug| Solver::new(case, bug).bfs();
            let is_of_its_kind = match &**kind {
                "zero-turns" => *target == 0 && *expected == 0,
                "dead-start" => deadends.contains(&0),
                "walled-in-start" | "walled-in-target" => *expected == -1 && !deadends.contains(&0),
                "wrap" => with(Bug::NoWrapDown) != *expected,
                "detour" => *expected > with(Bug::IgnoresDeadEnds),
                "long-route" => *expected > 20,
                "last-dead-end" => with(Bug::SkipsLastDeadEnd) < *expected,
                "odd-meeting" => expected % 2 == 1,
                "even-meeting" => *expected > 0 && expected % 2 == 0,
                "maze" => *expected > 0 && deadends.len() > 200,
                _ => false,
            };
            assert!(is_of_its_kind, "{kind}, seed {seed}");
        }
    }
}

#[test]
fn a_seed_gives_the_same_cases_on_any_number_of_threads() {
    let folder = Folder::new();
    let [one, three, other] = ["--threads 1", "--threads 3", "--seed 1"]
        .map(|flags| folder.ok(&format!("cases --count 30 {flags}")));
    assert!(one == three && one != other);
}

#[test]
fn cases_on_other_locks_name_their_lock_and_are_read_back() {
    let folder = Folder::new();
    for (flags, note) in [
        ("--wheels 5", ""),
        ("--labels ABCDEF --wheels 3 --start FAD", ""),
        ("--no-wrap --wheels 3", "these kinds on this lock: wrap\n"),
        ("--move 1,1,0 --move 0,1,1 --move 0,0,1 --one-way", ""),
        ("--wheels 1 --positions 2", "walled-in-start"),
    ] {
        let made = folder.run(&format!("cases --count 25 {flags}"), "");
        assert!(made.err.contains(note), "{flags}: {made:?}");
        let checked = folder.run("solve - --check --method bfs", &made.out);
        assert!(checked.err.contains("25 answers as expected"), "{flags}: {checked:?}");
    }
    folder.fails("cases --wheels 9", 1, &["its limit is 100000000 codes"]);
    folder.fails("cases --count 4000000000 --max-memory 1G", 1, &["--max-memory"]);
}
