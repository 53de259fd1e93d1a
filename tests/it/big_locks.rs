//! Locks of 2^64 codes or more, which only `solve` and `design` take.

use fastrand::Rng;
use lockbase::input::Reader;
use lockbase::internal::Solver;
use lockbase::{Code, ErrorKind, Generator, Kernel};
use serde_json::{Value, json};

use crate::support::board::{Board, spec};
use crate::support::folder::Folder;
use crate::support::model::Model;

#[test]
fn a_large_board_has_the_fewest_presses_that_plain_elimination_finds() {
    let mut solved_and_not = [0, 0];
    for seed in 0..250 {
        let random = &mut Rng::with_seed(seed);
        let positions = [2, 2, 3, 5][random.usize(..4)];
        let rows = random.i32(2..=12);
        let columns = 64 / rows + random.i32(1..=4);
        let board = Board::any(random, rows, columns, positions);
        let mut start: Vec<i32> = (0..rows * columns).map(|_| random.i32(0..positions)).collect();
        if random.bool() {
            let name = |cell| format!("r{}c{}", cell / columns + 1, cell % columns + 1);
            let runs = Vec::from_iter((0..).map(name).zip(start.iter().map(|&times| times as u32)));
            start = board.after(&vec![0; start.len()], &runs);
        }
        let Some(fewest) = board.fewest(&start) else { continue };
        let found = lockbase::solve(spec(board.keys(&start))).unwrap();
        assert_eq!(found.as_ref().map(|found| found.turns), fewest, "{seed} {board:?}");
        if let Some(found) = &found {
            assert_eq!(found.runs.iter().map(|run| run.1).sum::<u32>(), found.turns);
            assert!(board.after(&start, &found.runs).iter().all(|&cell| cell == 0), "{seed}");
        }
        solved_and_not[usize::from(found.is_none())] += 1;
    }
    assert!(solved_and_not.iter().all(|&count| count > 30), "{solved_and_not:?}");
}

/// The keys of a model with `idle` more wheels after its own, which stay at 0.
fn keys(model: &Model, any_amount: bool, idle: usize, target: u64) -> Value {
    let padded = |own: Vec<i32>, with| [own, vec![with; idle]].concat();
    let code = |code| padded(model.digits(code), 0);
    let one_move = |(turn, reversible): &(Vec<i32>, bool)| json!({"turn": padded(turn.clone(), 0), "reversible": reversible});
    json!({
        "positions": padded(model.sizes.clone(), 2),
        "wrap": ([model.wraps.clone(), vec![true; idle]].concat()),
        "moves": (!model.moves.is_empty()).then(|| Vec::from_iter(model.moves.iter().map(one_move))),
        "any_amount": any_amount,
        "start": code(model.start),
        "goals": Vec::from_iter(model.goals.iter().map(|&goal| code(goal))),
        "targets": [code(target)],
    })
}

#[test]
fn any_exact_lock_has_the_answers_and_move_names_of_its_small_twin() {
    let mut counts = [0; 3];
    for seed in 0..600 {
        let random = &mut Rng::with_seed(seed);
        let model =
            if seed % 2 == 0 { Model::any(random, 600) } else { Model::linked(random, 600) };
        let any_amount = seed % 5 == 0;
        let Ok(small) = spec(keys(&model, any_amount, 0, 0)).build() else { continue };
        let lock = small.lock();
        let file = Generator::new().kernel(Kernel::Queue).build([small.clone()]).unwrap();
        for target in (0..4).map(|_| random.u64(..model.codes())) {
            let mut solver = Solver::default();
            (solver.path, solver.moves, solver.obstacles) = (true, true, true);
            let big = Reader::new().build_case(spec(keys(&model, any_amount, 64, target))).unwrap();
            let solved = match solver.only(&big) {
                Ok(solved) => solved,
                Err(error) => {
                    let says = ["does not wrap", "would compare"];
                    assert!(says.iter().any(|why| error.message().contains(why)), "{error}");
                    counts[2] += 1;
                    continue;
                }
            };
            assert_eq!(solved.answer, file.table().unwrap().answer(Code(target)), "{seed}");
            counts[usize::from(solved.obstacle.is_some())] += 1;
            if let Some(obstacle) = &solved.obstacle {
                assert_sum_is_kept(obstacle, &model);
                continue;
            }
            let path =
                solved.path.iter().map(|code| lock.parse(&code[..model.sizes.len()]).unwrap());
            let path: Vec<Code> = path.collect();
            let ends = [path[0].0, path[path.len() - 1].0];
            assert!(
                ends == [model.start, target]
                    || ends[0] == target && model.goals.contains(&ends[1])
            );
            assert_eq!(Some(path.len() as u32 - 1), solved.answer.turns());
            for (step, name) in path.windows(2).zip(solved.moves()) {
                let play = lock.moves().find(|&play| lock.move_name(play).to_string() == name);
                assert_eq!(lock.play(step[0], play.expect(name)), Some(step[1]), "{seed}");
            }
        }
    }
    assert!(counts.iter().all(|&count| count > 100), "{counts:?}");
}

/// Checks a proof such as "no move changes w1 - 2 w3 modulo 4 (...), which is 1 at ... and 0 at ...".
fn assert_sum_is_kept(obstacle: &str, model: &Model) {
    let Some(proof) = obstacle.strip_prefix("no move changes ") else { return };
    let (sum, values) = proof.split_once(" (").unwrap();
    let (sum, modulus) = sum.split_once(" modulo ").unwrap_or((sum, "1000000007"));
    let weigh = |turn: &[i32]| {
        let terms = sum.replace("- ", "+ -").replace("-w", "-1 w");
        let term = |term: &str| {
            let (weight, wheel) = term.split_once('w').unwrap();
            let by = turn[wheel.trim().parse::<usize>().unwrap() - 1];
            weight.trim().parse().unwrap_or(1) * i64::from(by)
        };
        terms.split('+').map(term).sum::<i64>() % modulus.parse::<i64>().unwrap()
    };
    let fits = |turn: &[i32]| {
        (0..turn.len()).all(|at| model.wraps[at] || turn[at].abs() < model.sizes[at])
    };
    assert!(model.moves.iter().all(|(turn, _)| !fits(turn) || weigh(turn) == 0), "{obstacle}");
    let words: Vec<&str> = values.split_once("which is ").unwrap().1.split(' ').collect();
    assert_ne!(words[0], words[4], "{obstacle}");
}

#[test]
fn the_largest_locks_are_solved() {
    let turns = |keys| lockbase::solve(spec(keys)).unwrap().map(|found| found.turns);
    assert_eq!(turns(json!({"wheels": 1024, "target": "7".repeat(1024)})), Some(3 * 1024));
    assert_eq!(
        turns(json!({"wheels": 1024, "wrap": false, "goal": "7".repeat(1024)})),
        Some(7 * 1024)
    );
    assert_eq!(turns(json!({"wheels": 20, "any_amount": true, "goal": "70".repeat(10)})), Some(10));
    // All lights on, as in OEIS A075464.
    for (side, fewest) in [(8, 40), (9, 25), (11, 55), (14, 56), (15, 117)] {
        let keys = json!({"grid": format!("{side}x{side}"), "start": "1".repeat(side * side)});
        assert_eq!(turns(keys), Some(fewest));
    }
}

#[test]
fn too_many_solutions_are_refused_unless_the_board_has_none() {
    let board = |start: String| spec(json!({"grid": "20x20", "torus": true, "start": start}));
    let error = lockbase::solve(board("1".repeat(400))).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
    assert!(error.message().ends_with("4,294,967,296 solutions, and the limit is 16,777,216"));
    assert_eq!(lockbase::solve(board(format!("1{}", "0".repeat(399)))), Ok(None));
}

#[test]
fn a_board_with_indexes_but_many_solutions_is_not_searched() {
    // Its 262,144 solutions are too many for a searcher's closed form.
    let folder = Folder::new();
    folder.write("level", folder.ok("design --grid 5x5 --press square --positions 4 --par 20"));
    let answer = folder.json("solve level");
    assert_eq!((&answer["turns"], &answer["expanded"]), (&json!(20), &json!(1)));
}

#[test]
fn cases_share_their_algebra_only_with_the_same_moves() {
    let board = |more| format!("{{\"grid\": \"8x8\", \"start\": \"{}\"{more}}}\n", "1".repeat(64));
    let cases =
        ["", "", r##", "press": "#""##, r##", "press": "#", "positions": 3"##].map(board).concat();
    let cases = cases + &board(r##", "press": "#", "positions": 3, "any_amount": true"##);
    let out = Folder::new().run("solve -", &cases).out;
    assert_eq!(
        Vec::from_iter(out.lines().map(|line| &line[65..])),
        ["40", "40", "64", "128", "64"]
    );
}

#[test]
fn what_needs_indexes_is_refused_and_points_to_solve() {
    let folder = Folder::new();
    let board = "1".repeat(64);
    folder.write("level.toml", format!("name = 'a'\ngrid = '8x8'\nstart = '{board}'"));
    folder.write("list.txt", &board);
    folder.write("dead.json", format!("{{\"grid\": \"8x8\",\n\"deadends\": [\"{board}\"]}}"));
    for (line, says) in [
        ("generate level.toml -o t", "level.toml:2: a table or a search needs"),
        ("generate --grid 8x8 -o t", "--grid: a table"),
        ("bench --wheels 20", "use `lockbase solve`"),
        ("solve level.toml --routes", "counting routes needs"),
        ("solve level.toml --method bfs", "a search needs"),
        ("solve dead.json", "dead.json:2: a lock of 2^64 codes or more cannot have dead ends"),
        ("solve --grid 8x8 list.txt", "cannot have dead ends"),
        ("solve --grid 8x8 --deadends 1", "cannot have dead ends"),
        ("solve --grid 8x8 --allowed list.txt", "allowed codes"),
        ("solve --grid 8x8 --no-wrap", "wheel 1 does not wrap"),
        ("design --grid 8x8 --par 5 --random-deadends 3", "design cannot add"),
    ] {
        folder.fails(line, 1, &[says]);
    }
    folder.write("levels.jsonl", format!("{{\"start\": \"{board}\", \"expected\": 39}}\n"));
    folder.fails(
        "solve --grid 8x8 levels.jsonl --check",
        1,
        &["levels.jsonl:1: levels-1: expected 39, found 40"],
    );
    assert_eq!(folder.ok(&format!("solve --grid 8x8 --target {board}")), format!("{board}\t40\n"));
}
