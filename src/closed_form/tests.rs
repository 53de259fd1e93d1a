//! Tests the closed form against the queue BFS, and its listing against single queries.

use fastrand::Rng;

use super::derive::NoClosedForm;
use super::{Derivation, Listing};
use crate::format::UNREACHABLE;
use crate::kernel::Job;
use crate::routes::Question;
use crate::{Code, Limits, LockBuf, Puzzle};

fn lock(sizes: &[usize], moves: &[&[i32]]) -> LockBuf {
    let labels = |&size: &usize| ('Ā'..).take(size).collect::<String>();
    let mut lock = LockBuf::new(sizes.iter().map(labels)).unwrap();
    for (name, turn) in moves.iter().enumerate() {
        lock = lock.add_move(&name.to_string(), turn).unwrap();
    }
    lock
}

fn why_none(lock: LockBuf) -> Option<NoClosedForm> {
    let puzzle = Puzzle::new(lock);
    Derivation::of(puzzle.lock()).stored_form(puzzle.setup()).err()
}

/// Up to five wheels of mixed kinds, with default moves or a few others, and up to three goals.
fn any_puzzle(random: &mut Rng) -> Puzzle {
    let sizes: Vec<usize> = (0..random.usize(1..=5)).map(|_| random.usize(2..=6)).collect();
    let share = random.u8(..=2);
    let wraps: Vec<bool> = sizes.iter().map(|_| random.u8(..2) < share).collect();
    let mut lock = lock(&sizes, &[]).wrap_each(&wraps).unwrap();
    for name in 0..random.usize(..sizes.len() + 3) {
        let mut turn: Vec<i32> =
            sizes.iter().map(|_| random.i32(-2..=2) * random.i32(0..2)).collect();
        turn[name % sizes.len()] = 1;
        let add = if random.u8(..4) > 0 { LockBuf::add_move } else { LockBuf::add_one_way_move };
        // Some moves come with a few of their other amounts, or with all of them.
        for amount in 1..=if random.u8(..4) == 0 { random.i32(2..=5) } else { 1 } {
            let turn: Vec<i32> = turn.iter().map(|offset| amount * offset).collect();
            lock = add(lock, &format!("{name}*{amount}"), &turn).unwrap();
        }
    }
    let codes = lock.as_lock().codes();
    let puzzle = Puzzle::new(lock).start_code(Code(random.u64(..codes))).unwrap();
    puzzle.goal_codes((0..random.usize(..4)).map(|_| Code(random.u64(..codes)))).unwrap()
}

fn assert_listing_equals_queries(puzzle: &Puzzle) {
    let derivation = Derivation::of(puzzle.lock());
    let Ok(form) = derivation.stored_form(puzzle.setup()) else { return };
    let listing = Listing::new(form, &Limits::new()).unwrap();
    let mut values = vec![0; puzzle.lock().block_codes()];
    for first in (0..puzzle.lock().codes()).step_by(values.len()) {
        listing.fill(first, &mut values);
        assert!(
            (first..).zip(&values).all(|(code, &value)| value == form.turns(code)),
            "{puzzle:?}"
        );
    }
}

#[test]
fn the_worked_example_is_true() {
    let lock = lock(&[4; 3], &[&[1, 1, 0], &[0, 1, 1], &[1, 0, 1]]);
    let puzzle = Puzzle::new(lock).goal_codes([Code(0)]).unwrap();
    let derivation = Derivation::of(puzzle.lock());
    let form = derivation.closed_form(puzzle.setup()).unwrap();
    let row = |row| [0, 1, 2, 3, 4, 5].map(|at| form.algebra().unwrap().entry(row, at));
    let rows = [[1, 0, 1, 0, 0, 1], [0, 1, 1, 0, 1, 0], [0, 0, 2, 1, 3, 3], [0, 0, 0, 2, 2, 2]];
    assert_eq!([0, 1, 2, 3].map(row), rows);

    let mut solutions = Vec::new();
    form.each_solution(0b11_11_00, |counts| solutions.push(counts.to_vec()));
    assert_eq!(solutions, [[3, 2, 2], [1, 0, 0]]);
    assert_eq!([form.turns(0b11_11_00), form.turns(0b11_11_01)], [1, UNREACHABLE]);
}

#[test]
fn it_is_the_answer_where_it_is_exact_and_otherwise_a_bound_that_a_turn_lowers_by_at_most_one() {
    let mut exact_and_not = [0, 0];
    for seed in 0..800 {
        let puzzle = any_puzzle(&mut Rng::with_seed(seed));
        let lock = puzzle.lock();
        let table = Job::new(&puzzle, &Limits::new()).dense().unwrap();
        let derivation = Derivation::of(lock);
        for code in (0..lock.codes()).filter(|&code| derivation.rules_out(puzzle.setup(), code)) {
            assert_eq!(table.cells().get(code), UNREACHABLE, "{puzzle:?}");
        }
        let Ok(form) = derivation.closed_form(puzzle.setup()) else { continue };
        exact_and_not[usize::from(form.is_exact())] += 1;
        let turns: Vec<u32> = (0..lock.codes()).map(|code| form.turns(code)).collect();
        for (code, &bound) in (0..).zip(&turns) {
            let answer = table.cells().get(code);
            assert!(bound == answer || bound < answer && !form.is_exact(), "{code} {puzzle:?}");
            for next in lock.moves().filter_map(|play| lock.play(Code(code), play)) {
                let next = turns[next.0 as usize];
                let [outer, inner] =
                    if puzzle.setup().has_goals() { [bound, next] } else { [next, bound] };
                assert!(outer <= inner + 1, "{code} {puzzle:?}");
            }
        }
    }
    assert!(exact_and_not.iter().all(|&count| count > 80), "{exact_and_not:?}");
}

#[test]
fn a_listing_equals_single_queries() {
    for seed in 0..300 {
        assert_listing_equals_queries(&any_puzzle(&mut Rng::with_seed(seed)));
    }
}

#[test]
fn a_listing_equals_single_queries_on_both_sides_of_16_bits() {
    for sizes in [[23, 25, 27], [25, 27, 29], [31, 32, 33], [41, 43, 47]] {
        let gears = lock(&sizes, &[]).add_one_way_move("all", &[1; 3]).unwrap();
        assert_listing_equals_queries(&Puzzle::new(gears));
    }
    for drag in [5, 11, 12, 13, 30] {
        let levers = lock(&[32; 3], &[&[1, drag, 0], &[0, 1, 31], &[0, 0, 1]]).wrap(false);
        assert_listing_equals_queries(&Puzzle::new(levers));
    }
}

#[test]
fn repeated_opposite_idle_and_unplayable_moves_leave_the_others_independent() {
    let moves: [&[i32]; 5] = [&[1, 1, 0], &[1, 1, 4], &[-1, -1, 0], &[0, 0, 4], &[5, 0, 1]];
    let lock = || lock(&[5, 5, 4], &moves).wrap_each(&[false, false, true]).unwrap();
    assert_eq!(why_none(lock()), None);
    assert_eq!(
        why_none(lock().add_move("twice", &[2, 2, 0]).unwrap()),
        Some(NoClosedForm::DependentMoves)
    );
}

#[test]
fn solutions_are_listed_up_to_their_limit() {
    // Each move after the first multiplies the solutions by its period.
    let moves: [&[i32]; 4] = [&[1], &[3], &[5], &[128]];
    assert_eq!(why_none(lock(&[256], &moves[..3])), None);
    assert_eq!(why_none(lock(&[256], &moves)), Some(NoClosedForm::TooManySolutions));
}

#[test]
fn overflow_is_detected() {
    let primes = [251, 241, 239, 233, 229];
    assert_eq!(why_none(lock(&primes[..3], &[&[1; 3]])), None);
    assert_eq!(why_none(lock(&primes, &[&[1; 5]])), Some(NoClosedForm::Overflow));

    // Each wheel drags the next 200 steps, so the counts grow as powers of 200.
    for (wheels, expected) in
        [(5, None), (6, Some(NoClosedForm::Overflow)), (8, Some(NoClosedForm::Overflow))]
    {
        let mut levers = lock(&vec![201; wheels], &[]).wrap(false);
        for wheel in 0..wheels {
            let offset = |at| i32::from(at == wheel) + 200 * i32::from(at == wheel + 1);
            levers = levers
                .add_move(&wheel.to_string(), &(0..wheels).map(offset).collect::<Vec<_>>())
                .unwrap();
        }
        assert_eq!(why_none(levers), expected);
    }
}

#[test]
fn xor_equals_the_general_algebra_on_lights_of_every_size() {
    let mut solved_and_not = [0, 0];
    for wheels in 8..=63 {
        let mut random = Rng::with_seed(wheels as u64);
        let mut lights = lock(&vec![2; wheels], &[]);
        for name in 0..random.usize(wheels - 1..=64.min(wheels + 3)) {
            let mut turn: Vec<i32> = (0..wheels).map(|_| random.i32(-1..=2)).collect();
            turn[name % wheels] = 1;
            lights = lights.add_one_way_move(&name.to_string(), &turn).unwrap();
        }
        let goals: Vec<Code> = (0..wheels % 3).map(|_| Code(random.u64(..1 << wheels))).collect();
        let puzzle = Puzzle::new(lights).goal_codes(goals).unwrap();
        let derivation = Derivation::of(puzzle.lock());
        let form = derivation.closed_form(puzzle.setup()).unwrap();
        assert!(form.algebra.unwrap().lights.is_some(), "{wheels}");
        for code in (0..50).map(|_| random.u64(..1 << wheels)) {
            assert_eq!(form.turns(code), form.least_plays(code), "{code} {puzzle:?}");
            solved_and_not[usize::from(form.turns(code) == UNREACHABLE)] += 1;
        }
    }
    assert!(solved_and_not.iter().all(|&count| count > 200), "{solved_and_not:?}");
}

#[test]
fn a_compact_table_gives_the_routes_of_a_dense_one() {
    let mut compared = 0;
    for seed in 0..120 {
        let puzzle = any_puzzle(&mut Rng::with_seed(seed));
        let puzzle = puzzle.clone().random_deadends(seed % 3, seed).unwrap_or(puzzle);
        let build = |layout| crate::Generator::new().layout(layout).build([puzzle.clone()]);
        let Ok(compact) = build(crate::Layout::Compact) else { continue };
        let dense = build(crate::Layout::Dense).unwrap();
        let [compact, dense] = [&compact, &dense].map(|file| file.table().unwrap());
        let codes: Vec<Code> = (0..puzzle.lock().codes()).step_by(3).map(Code).collect();
        assert!(compact.routes(&codes).unwrap() == dense.routes(&codes).unwrap(), "{puzzle:?}");
        for &code in codes.iter().take(50) {
            assert_eq!(compact.route(code).unwrap(), dense.route(code).unwrap(), "{puzzle:?}");
        }
        compared += 1;
    }
    assert!(compared > 60, "{compared}");
}

#[test]
fn the_routes_of_an_exact_form_are_those_that_the_cells_give() {
    let mut with_amounts = 0;
    for seed in 0..800 {
        let puzzle = any_puzzle(&mut Rng::with_seed(seed));
        let derivation = Derivation::of(puzzle.lock());
        let Ok(form) = derivation.closed_form(puzzle.setup()) else { continue };
        if !form.is_exact() {
            continue;
        }
        with_amounts += usize::from(form.columns().any(|column| column.is_any_amount));
        let limits = Limits::new();
        let table = Job::new(&puzzle, &limits).dense().unwrap();
        let codes = (0..puzzle.lock().codes()).filter(|&code| form.turns(code) != UNREACHABLE);
        for code in codes.step_by(7).take(10) {
            let turns = form.turns(code);
            let value = &mut |code| Ok(table.cells().get(code));
            let count = Question::new(&puzzle, code, turns, value, &limits).count().unwrap();
            assert_eq!(form.count_routes(code, turns).exact(), count.exact(), "{code} {puzzle:?}");
            let route = form.simplest_route(code, turns);
            let mut steps = route.codes().windows(2).zip(route.moves());
            assert!(steps.all(|(ends, &play)| puzzle.lock().play(ends[0], play) == Some(ends[1])));
            assert_eq!(route.len(), turns as usize);
        }
    }
    assert!(with_amounts > 30, "{with_amounts}");
}
