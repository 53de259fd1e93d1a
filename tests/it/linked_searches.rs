//! Searches on locks with their own moves, against the model.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use fastrand::Rng;
use lockbase::input::Reader;
use lockbase::internal::{Case, Solver};
use lockbase::{Answer, Code, Generator, Method, Searcher};
use proptest::prelude::*;

use crate::support::folder::Folder;
use crate::support::model::{Model, cases};

/// They make a lock too large for a table to take over.
const IDLE: [i32; 4] = [200; 4];

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn the_closed_form_and_astar_on_it_equal_the_model(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let small = Model::linked(random, 1000);
        let answers = small.answers();
        for model in [small.with_idle_wheels(&IDLE), small.clone()] {
            let puzzle = model.puzzle();
            for method in [Method::Auto, Method::AStar] {
                let mut searcher = Searcher::new(&puzzle).method(method);
                for code in (0..12).map(|_| random.u64(..small.codes())) {
                    let expected = answers[code as usize];
                    assert_eq!(searcher.answer(Code(code)).unwrap(), expected, "{code} {model:?}");
                    model.assert_route(&puzzle, Code(code), expected, searcher.route(Code(code)).unwrap());
                }
            }
        }
    }

    #[test]
    fn lower_bounds_give_the_simplest_route_and_the_count_that_a_table_gives(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let small = Model::linked(random, 500);
        let file = Generator::new().build([small.puzzle()]).unwrap();
        let table = file.table().unwrap();
        let large = small.with_idle_wheels(&IDLE);
        let puzzle = large.puzzle();
        let mut searcher = Searcher::new(&puzzle);
        for code in (0..6).map(|_| Code(random.u64(..small.codes()))) {
            let route = searcher.simplest_route(code).unwrap();
            let expected = table.simplest_route(code).unwrap();
            assert_eq!(
                route.as_ref().map(|route| route.runs().count()),
                expected.map(|route| route.runs().count())
            );
            large.assert_route(&puzzle, code, table.answer(code), route);
            assert_eq!(searcher.count_routes(code), table.count_routes(code));
        }
    }

    #[test]
    fn a_reason_is_given_only_for_a_code_with_no_route_and_always_if_nothing_is_in_the_way(seed: u64) {
        let model = Model::linked(&mut Rng::with_seed(seed), 300);
        let puzzle = model.puzzle();
        let searcher = Searcher::new(&puzzle);
        let is_free = model.dead.is_empty() && model.wraps.iter().all(|&wraps| wraps);
        for (code, answer) in (0..).zip(model.answers()) {
            let has_reason = searcher.why_unreachable(Code(code)).is_some();
            assert!(!has_reason || answer.turns().is_none());
            assert!(has_reason || answer != Answer::Unreachable || !is_free);
        }
    }
}

#[test]
fn an_unsolvable_system_is_answered_at_once_even_with_no_closed_form() {
    // Every move takes from one wheel what it gives to another, and there are many more than wheels.
    let pairs = (0..16).flat_map(|from| (0..from).map(move |to| (from, to)));
    let shift =
        |(from, to)| (0..16).map(|at| i32::from(at == to) - i32::from(at == from)).collect();
    for wraps in [true, false] {
        let model = Model {
            sizes: vec![10; 16],
            wraps: vec![wraps; 16],
            moves: pairs.clone().map(|pair| (shift(pair), true)).collect(),
            start: 5_555_555_555_555_555,
            ..Model::default()
        };
        let puzzle = model.puzzle();
        let mut searcher = Searcher::new(&puzzle).max_expanded(10);
        assert_eq!(searcher.answer(Code(model.start + 1)), Ok(Answer::Unreachable));
        assert_eq!(searcher.turns(Code(model.start + 9)), Ok(Some(1)));
        let why = searcher.why_unreachable(Code(model.start + 1)).unwrap();
        assert!(why.starts_with("no move changes w1 + w2 + w3 "), "{why}");
    }
}

#[test]
fn solve_says_why_a_lock_cannot_be_opened() {
    let folder = Folder::new();
    for (flags, says) in [
        (
            "--positions 4 --move 1,1,0 --move 0,1,1 --start 001 --goal 000",
            "001 has no route: no move changes w1 - w2 + w3 modulo 4 (w1 is the position of wheel 1, \
             from 0), which is 1 at 001 and 0 at 000",
        ),
        (
            "--no-wrap --one-way --move 1,1 --move 0,1 --start 05 --goal 22",
            "05 has no route: the one-way move \"2\" would have to be played backward",
        ),
    ] {
        let ran = folder.run(&format!("solve {flags}"), "");
        assert!(ran.out.ends_with("\t-1\n") && ran.err.contains(says), "{ran:?}");
        assert_eq!(folder.run(&format!("solve {flags} --quiet"), "").err, "");
    }
}

#[test]
fn levels_of_one_lock_add_their_searches_up_toward_one_table() {
    // With dead ends the closed form is not exact, so every level takes a search.
    let mut model = Model::lights(3, 4);
    model.dead = (0..model.codes()).filter(|code| code % 7 == 3).collect();
    let answers = model.answers();
    let mut solver = Solver::default();
    let mut solve = |model: Model| {
        let entry = Reader::new().parse(&model.puzzle().to_json()).unwrap();
        solver.only(&Case::Indexed(entry)).unwrap()
    };
    let mut expanded = Vec::new();
    for start in (1..model.codes()).step_by(49) {
        let solved = solve(Model { start, ..model.clone() });
        assert_eq!(solved.answer, answers[start as usize]);
        expanded.push(solved.expanded);
    }
    assert!(expanded[0] > 0 && expanded[40..].iter().all(|&codes| codes == 0), "{expanded:?}");

    // Another goal has other answers, and shares nothing.
    assert_eq!(solve(Model { start: 1, goals: vec![1], ..model }).answer, Answer::Turns(0));
}

#[test]
fn a_long_search_reports_its_progress() {
    let puzzle = Model::lights(5, 5).puzzle();
    let latest = Arc::new(AtomicU64::new(0));
    let shared = latest.clone();
    let report = move |expanded| assert!(shared.swap(expanded, Ordering::Relaxed) <= expanded);
    let searcher = Searcher::new(&puzzle).method(Method::Bfs).progress(report);
    assert!(searcher.max_expanded(50_000).turns(Code((1 << 25) - 1)).is_err());
    assert!((10_000..=50_000).contains(&latest.load(Ordering::Relaxed)), "{latest:?}");
}
