//! The keys `grid`, `press` and `torus`, and the ways to write a board.

use fastrand::Rng;
use lockbase::input::Reader;
use lockbase::{Code, Generator, Kernel, Layout, Result};
use serde_json::json;

use crate::support::board::{Board, spec};
use crate::support::folder::Folder;
use crate::support::model::Model;

/// The start and the goals of a text, without slashes.
fn ends(text: &str) -> Result<String> {
    let puzzle = Reader::new().parse(text)?.puzzle;
    let codes = [puzzle.get_start()].into_iter().chain(puzzle.get_goals());
    Ok(Vec::from_iter(codes.map(|code| puzzle.lock().format(code).to_string())).join(" "))
}

#[test]
fn a_small_grid_has_the_answers_that_the_queue_finds_for_its_moves() {
    let mut solved_and_not = [0, 0];
    for seed in 0..150 {
        let random = &mut Rng::with_seed(seed);
        let positions = random.i32(2..=4);
        let rows = random.i32(1..=3);
        let columns = random.i32(1..=if positions == 2 { 4 } else { 2 });
        let board = Board::any(random, rows, columns, positions);
        let cells = (rows * columns) as usize;
        let moves = board.presses().into_iter().filter(|press| press.contains(&1));
        let model = Model {
            sizes: vec![positions; cells],
            wraps: vec![true; cells],
            moves: moves.map(|press| (press, false)).collect(),
            goals: vec![0],
            ..Model::default()
        };
        if model.moves.is_empty() {
            continue;
        }
        let by_queue = Generator::new().kernel(Kernel::Queue).build([model.puzzle()]).unwrap();
        let puzzle = spec(board.keys(&vec![0; cells])).build().unwrap();
        assert_eq!(puzzle.lock().moves().count(), cells, "every cell has its move");
        for layout in [Layout::Dense, Layout::Compact] {
            let file = Generator::new().layout(layout).build([puzzle.clone()]).unwrap();
            let [ours, theirs] = [&file, &by_queue].map(|file| file.table().unwrap());
            assert!(ours.answers().unwrap().eq(theirs.answers().unwrap()), "{board:?}");
        }
        for code in (0..10).map(|_| random.u64(..model.codes())) {
            let found = lockbase::solve(spec(board.keys(&model.digits(code)))).unwrap();
            let turns = by_queue.table().unwrap().turns(Code(code));
            assert_eq!(found.map(|found| found.turns), turns, "{board:?} {code}");
            solved_and_not[usize::from(turns.is_none())] += 1;
        }
    }
    assert!(solved_and_not.iter().all(|&count| count > 200), "{solved_and_not:?}");
}

#[test]
fn a_board_may_be_text_or_a_list_of_rows() {
    for board in [
        r#""110001""#,
        r#""110/001""#,
        r#""110\n001\n""#,
        r#""\r\n  110\r\n  001""#,
        r#"["110", "001"]"#,
        "[[1, 1, 0], [0, 0, 1]]",
        "[1, 1, 0, 0, 0, 1]",
        "110001",
    ] {
        let text = format!(r#"{{"grid": "2x3", "start": {board}, "goal": {board}}}"#);
        assert_eq!(ends(&text).unwrap(), "110001 110001", "{board}");
        let entry = Reader::new().parse(&format!(r#"{{"grid": "2 x 3", "target": {board}}}"#));
        assert_eq!(entry.unwrap().targets, [Code(0b110_001)], "{board}");
    }
    for (text, expected) in [
        ("grid = '2x3'\nstart = [110, 101]", "110101 000000"),
        ("grid = 2x3, start = 110/001", "110001 000000"),
        ("grid = '2X2'\nlabels = 'ox'\nstart = ['xo', 'ox']", "xoox oooo"),
        (
            "grid = '2x2'\ngoals = ['11/00', ['00', '11'], '1*/*1']",
            "0000 0011 1001 1011 1100 1101 1111",
        ),
        ("grid = '2x2'\npress = \"\"\"\n.#.\n###\n.#.\n\"\"\"\ngoals = [\"11\\n01\"]", "0000 1101"),
        ("start = '02/02'\ngoal = '1/2/3/4'", "0202 1234"),
        ("positions = 12\nstart = ['11', '3']", "B3"),
    ] {
        assert_eq!(ends(text).unwrap(), expected, "{text}");
    }
}

#[test]
fn a_wrong_grid_or_board_is_refused_with_its_cause_at_any_size() {
    for size in [3, 9] {
        let row = "1".repeat(size);
        let with = |at: usize, other: &str| {
            let mut rows = vec![&*row; size];
            rows[at] = other;
            rows.into_iter().map(str::to_owned).collect::<Vec<_>>()
        };
        let short = format!("row 2 of the {size}x{size} board has 2 cells, not {size}");
        let no_row = format!("has no row {}", size + 1);
        for (keys, says) in [
            (json!({"start": with(1, "10").join("/")}), &*short),
            (json!({"start": with(1, "10")}), &short),
            (json!({"goal": with(1, "10")}), &short),
            (json!({"target": with(1, "10")}), &short),
            (json!({"start": [vec![1; size], vec![1; 2]]}), &short),
            (json!({"start": vec![&row; 2]}), "row 3 of the"),
            (json!({"start": vec![&row; size + 1]}), &no_row),
            (json!({"start": with(1, &row.replacen('1', "2", 1))}), "row 2, column 1"),
            (json!({"start": "101"}), "has three cells"),
            (json!({"start": with(0, &row), "target": with(0, &row)}), "under goal"),
            (json!({"moves": [vec![1; size * size]]}), "give grid or moves"),
            (json!({"wrap": true}), "use torus"),
            (json!({"wrap": false}), "use torus"),
            (json!({"wheels": 4}), "and wheels is 4"),
            (json!({"press": ["0 1 0", "1 1 1", "0 1 0"]}), "press must be plus"),
            (json!({"press": "star"}), "press must be plus, x, square, or rows"),
            (json!({"press": ["##", "##"]}), "an odd number"),
            (json!({"press": ["###", "#", "###"]}), "row 2 of the press"),
            (json!({"grid": "5"}), "such as 5x5"),
            (json!({"grid": "0x5"}), "such as 5x5"),
            (json!({"grid": "33x32"}), "at most 1024 cells"),
            (json!({"grid": null, "torus": true}), "needs a grid"),
        ] {
            let mut all = json!({"grid": format!("{size}x{size}")});
            all.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
            let error = lockbase::solve(spec(all)).unwrap_err().to_string();
            assert!(error.contains(says), "{keys}: {error}");
        }
    }
}

#[test]
fn solve_refuses_boards_that_it_would_pass_over() {
    let folder = Folder::new();
    folder.write("boards", "110/100/000\n111/111/111\n");
    folder.fails("solve boards --grid 3x3", 1, &["give the board to solve as start"]);
    folder.fails("solve boards --grid 3x3 --goal 111/101/111", 1, &["as start"]);
    assert_eq!(folder.ok("solve boards --grid 3x3 --start 000/000/000"), "000000000\t0\n");
    folder.fails("solve --grid 3x3 --start 110/100/000 --target 111/111/111", 1, &["under goal"]);
}

#[test]
fn only_a_single_slash_between_labels_is_ignored() {
    let lock = lockbase::LockBuf::classic();
    assert_eq!(lock.as_lock().parse("0/2/02"), Ok(Code(202)));
    for text in ["02//02", "/0202", "0202/", "2/02", "0202/0101"] {
        assert!(Reader::new().code(lock.as_lock(), "test", text).is_err(), "{text}");
    }
}

#[test]
fn a_table_of_a_grid_takes_boards_and_never_pads_them() {
    let folder = Folder::new();
    folder.ok("generate --grid 3x3 -o t");
    assert_eq!(folder.ok("query t 110/100/000 --moves"), "110100000\t1\tr1c1\n");
    folder.fails("query t 101", 1, &["has three cells"]);
    folder.fails("query t 1101/00/000", 1, &["row 1 of the 3x3 board has 4 cells"]);
    for text in ["110/100/000\n000/001/011\n", "id,code\n1,110/100/000\n2,000001011\n"] {
        assert_eq!(folder.run("query t --targets -", text).out, "110100000\t1\n000001011\t1\n");
    }
    let ran = folder.run("query t --targets -", "110/100/000\n11/0100/000\n1011\n");
    assert!(ran.status == Some(1) && ran.err.contains("stdin:2: row 1"), "{ran:?}");
}

#[test]
fn a_grid_is_written_with_its_keys_and_reads_back_the_same() {
    for more in ["", "any_amount = true", "wrap = false", "deadends = ['22/2*']"] {
        let text = format!("grid = '2x2'\npositions = 3\npress = ['##.']\ntorus = true\n{more}");
        let puzzle = Reader::new().parse(&text).unwrap().puzzle;
        let json = puzzle.to_json();
        assert!(json.contains(r###""grid":"2x2","press":"##.","torus":true,"start":"00/00""###));
        assert_eq!(Reader::new().parse(&json).unwrap().puzzle, puzzle);
    }
}

#[test]
fn an_unsolvable_board_gets_a_plain_note_and_its_proof_in_json() {
    let folder = Folder::new();
    for side in [5, 9] {
        let line = format!("solve --grid {side}x{side} --start 1{}", "0".repeat(side * side - 1));
        let ran = folder.run(&line, "");
        assert!(ran.err.contains("this board cannot be solved") && !ran.err.contains("modulo"));
        let answer = folder.json(&line);
        assert_eq!(answer["turns"], -1);
        assert!(answer["why"].as_str().unwrap().starts_with("no move changes w1 + w3 + w5"));
    }
}
