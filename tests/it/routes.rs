//! Simplest routes, route counts, best moves and stuck codes, against brute force.

use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;
use lockbase::{Answer, Code, ErrorKind, Generator, Limits, LockBuf, Move, Puzzle, Searcher};
use proptest::prelude::*;

use crate::support::folder::Folder;
use crate::support::model::{Model, cases};

/// For each code, the fewest runs and the number of routes that play each move first or, with no
/// goals, last. It works outward from the origins.
fn by_end_move(model: &Model, puzzle: &Puzzle) -> Vec<HashMap<Option<Move>, (usize, u128)>> {
    let lock = puzzle.lock();
    let answers = model.answers();
    let turns = |code: Code| answers[code.0 as usize].turns();
    let mut found = vec![HashMap::new(); answers.len()];
    let mut turns_played = Vec::new();
    for from in (0..model.codes()).map(Code).filter(|&code| turns(code).is_some()) {
        found[from.0 as usize].extend((turns(from) == Some(0)).then_some((None, (0, 1))));
        for (play, to) in lock.moves().filter_map(|play| Some((play, lock.play(from, play)?))) {
            let (near, far) = if model.goals.is_empty() { (from, to) } else { (to, from) };
            turns_played.extend(
                (turns(near).is_some() && turns(far) == turns(near).map(|turns| turns + 1))
                    .then_some((near, play, far)),
            );
        }
    }
    turns_played.sort_by_key(|&(near, ..)| turns(near));
    for (near, play, far) in turns_played {
        let ways = &found[near.0 as usize];
        let runs = ways
            .iter()
            .map(|(&last, way): (_, &(usize, u128))| way.0 + usize::from(last != Some(play)))
            .min()
            .unwrap();
        let count = ways.values().map(|way| way.1).sum();
        found[far.0 as usize].insert(Some(play), (runs, count));
    }
    found
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn the_simplest_route_and_the_count_are_those_of_brute_force(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let model = Model::any(random, 700);
        let puzzle = model.puzzle();
        let limits = Limits::new();
        let file = Generator::new().build([puzzle.clone()]).unwrap();
        let expected = by_end_move(&model, &puzzle);
        let table = file.table().unwrap();
        let mut searcher = Searcher::new(&puzzle);
        for code in (0..12).map(|_| Code(random.u64(..model.codes()))) {
            let ways = &expected[code.0 as usize];
            for route in [table.limits(&limits).simplest_route(code).unwrap(), searcher.simplest_route(code).unwrap()] {
                assert_eq!(route.as_ref().map(|route| route.runs().count()), ways.values().map(|way| way.0).min());
                model.assert_route(&puzzle, code, table.answer(code), route);
            }
            let count: u128 = ways.values().map(|way| way.1).sum();
            assert_eq!((table.limits(&limits).count_routes(code).unwrap(), searcher.count_routes(code).unwrap()), (count, count));
            if !model.goals.is_empty() {
                let best: Vec<_> = table.best_moves(code).unwrap().collect();
                assert!(best.len() == ways.keys().flatten().count() && best.iter().all(|step| ways.contains_key(&Some(step.play))));
                for play in puzzle.lock().moves() {
                    let kept = best.iter().find(|step| step.play == play).or(best.first());
                    assert_eq!(table.hint_after(code, play).unwrap().as_ref(), kept);
                }
            }
        }
    }

    #[test]
    fn stuck_codes_are_those_that_can_be_reached_and_cannot_win(seed: u64) {
        let model = Model::any(&mut Rng::with_seed(seed), 400);
        prop_assume!(!model.goals.is_empty());
        let wins = model.answers();
        // A game ends at a goal, so the way to a stuck code never shows one.
        let mut played = Model { goals: Vec::new(), ..model.clone() };
        played.dead.extend(&model.goals);
        let reached = played.answers();
        let stuck: Vec<u32> = reached.iter().zip(&wins).filter_map(|(reached, win)| reached.turns().filter(|_| *win == Answer::Unreachable)).collect();
        let file = Generator::new().build([model.puzzle()]).unwrap();
        let audit = file.table().unwrap().stats().unwrap().audit.unwrap();
        assert_eq!(audit.stuck, stuck.len() as u64);
        assert_eq!(audit.trap.as_ref().map(|trap| trap.moves().len() as u32), stuck.into_iter().min());
        if let Some(trap) = audit.trap {
            let end = *trap.codes().last().unwrap();
            assert_eq!(wins[end.0 as usize], Answer::Unreachable);
            played.assert_route(&model.puzzle(), end, reached[end.0 as usize], Some(trap));
        }
    }
}

#[test]
fn the_formula_counts_as_brute_force_does_round_scattered_dead_ends() {
    let random = &mut Rng::with_seed(1);
    let dead: BTreeSet<u64> = (0..900).map(|_| random.u64(1..6u64.pow(7) / 2)).collect();
    let model = Model {
        sizes: vec![3, 6, 6, 6, 6, 6, 6],
        wraps: vec![false, false, false, false, false, true, true],
        dead,
        ..Model::default()
    };
    let puzzle = model.puzzle();
    let far = Code(model.code(&[2, 5, 5, 5, 5, 3, 3]));
    let expected: u128 =
        by_end_move(&model, &puzzle)[far.0 as usize].values().map(|way| way.1).sum();
    let file = Generator::new().build([puzzle]).unwrap();
    // Going through the codes between would not fit.
    assert_eq!(
        file.table().unwrap().limits(&Limits::new().max_memory(1 << 16)).count_routes(far),
        Ok(expected)
    );
}

#[test]
fn a_huge_lock_gets_its_simplest_route_and_an_exact_count_or_an_error() {
    let puzzle = Puzzle::new(LockBuf::new(["0123456789"; 16]).unwrap())
        .deadend_codes([Code(5), Code(50), Code(4444)])
        .unwrap();
    let file = Generator::new().build([puzzle.clone()]).unwrap();
    let limits = Limits::new().max_memory(16 << 20);
    let table = file.table().unwrap();
    let mut searcher = Searcher::new(&puzzle).limits(limits.clone());
    let far = Code(5_555_555_555_555_555);
    let twos = Code(2_222_222_222_222_222);
    for route in [table.limits(&limits).simplest_route(far), searcher.simplest_route(far)] {
        assert_eq!(route.unwrap().unwrap().runs().count(), 16);
    }
    let shuffles = (1..=32).product::<u128>() >> 16;
    assert_eq!(
        (table.limits(&limits).count_routes(twos), searcher.count_routes(twos)),
        (Ok(shuffles), Ok(shuffles))
    );
    let error = table.limits(&limits).count_routes(far).unwrap_err();
    assert!(error.kind() == ErrorKind::Limit && error.to_string().contains("2^128"), "{error}");
}

#[test]
fn a_lack_of_memory_is_never_reported_as_too_many_routes() {
    let folder = Folder::new();
    folder.ok("generate --wheels 6 --goal 555555,555556 -o table");
    assert!(folder.ok("info table --stats --max-memory 1M").contains(" 473774112318871203840\n"));

    // With a wall, no formula counts these.
    folder.ok("generate --wheels 6 --goal 555555,555556 --deadends 1***** -o table");
    folder.fails("info table --stats --max-memory 1M", 1, &["counting", "memory"]);

    folder.ok("generate --wheels 16 --goal 5555555555555555 -o table");
    assert!(folder.ok("info table --stats").contains("too many to count"));
    let query = "query table 5555555555555554 0000000000000000 --routes";
    folder.fails(query, 1, &["for 0000000000000000, there are 2^128"]);
}

#[test]
fn a_count_that_passes_128_bits_on_the_way_is_too_many() {
    // Each wheel has two moves that do the same, so every turn doubles the routes.
    let twice = Model { moves: vec![(vec![1], false); 2], ..Model::default() };
    let model = Model { sizes: vec![200], wraps: vec![false], ..twice };
    let file = Generator::new().build([model.puzzle()]).unwrap();
    let table = file.table().unwrap();
    assert_eq!(table.count_routes(Code(127)), Ok(1 << 127));
    let error = table.count_routes(Code(128)).unwrap_err();
    assert!(error.message().contains("2^128"), "{error}");
}

#[test]
fn the_command_line_prints_the_simplest_route_and_the_count_last() {
    let folder = Folder::new();
    for (command, after) in [
        ("query builtin:classic 0011 0201", "}"),
        ("solve builtin:classic --target 0011 --target 0201", r#","name":"classic","expanded":2}"#),
    ] {
        assert_eq!(folder.ok(&format!("{command} --routes")), "0011\t2\t2\n0201\t-1\t0\n");
        let line = folder.ok(&format!("{command} --simplest --moves --routes --json"));
        let end = format!(r#"+"],"routes":2{after}"#);
        assert!(line.lines().next().unwrap().ends_with(&end), "{line}");
    }
    let runs = |flags| {
        folder.ok(&format!("query builtin:bolts 0414 --moves{flags}")).matches(", ").count()
    };
    assert!(runs(" --simplest") <= runs(""));
    assert_eq!(folder.ok("query builtin:classic 0003 --simplest"), "0003\t3\n");
}
