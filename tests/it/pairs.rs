//! Any start to any code: by a difference in an ordinary table, or from a file of all pairs.

use fastrand::Rng;
use lockbase::input::{CodeSpec, Selector};
use lockbase::{
    Code, ErrorKind, Generator, Layout, Pick, Puzzle, Searcher, Sets, SharedFile, TableFile,
};

use crate::support::folder::Folder;
use crate::support::model::Model;

/// The turns by a search of the puzzle with another start, and no goals.
fn searched(puzzle: &Puzzle, from: Code, to: Code) -> Option<u32> {
    let puzzle = puzzle.clone().goal_codes([]).unwrap().start_code(from).unwrap();
    Searcher::new(puzzle).method(lockbase::Method::Bfs).turns(to).unwrap()
}

fn any_puzzle(seed: u64, most_codes: u64) -> Puzzle {
    let random = &mut Rng::with_seed(seed);
    let model = if seed.is_multiple_of(2) { Model::plain } else { Model::linked };
    model(random, most_codes).puzzle()
}

#[test]
fn an_ordinary_table_answers_any_pair_and_its_routes_or_says_why_not() {
    let mut answered_and_refused = [0, 0];
    for seed in 0..400 {
        let mut puzzle = any_puzzle(seed, 400);
        if seed % 8 > 0 {
            puzzle = puzzle.clone().remove_deadend_codes(puzzle.get_deadends()).unwrap();
        }
        let layout = if seed % 3 == 0 { Layout::Compact } else { Layout::Dense };
        let Ok(file) = Generator::new().layout(layout).build([puzzle.clone()]) else { continue };
        let file = SharedFile::new(file).unwrap();
        let table = file.table().unwrap();
        let lock = puzzle.lock();
        let has_pairs = table.deadend_count() == 0
            && table.goals().len() <= 1
            && lock.wheels().all(|wheel| wheel.wraps());
        answered_and_refused[usize::from(!has_pairs)] += 1;
        if !has_pairs {
            let error = table.turns_between(Code(0), Code(1)).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::Unsupported);
            continue;
        }

        let from = Code(seed % lock.codes());
        let mut selector = Selector::default();
        selector.start = Some(CodeSpec::Index(from.0));
        let shifted = file.choose(&selector).unwrap();
        let moved = puzzle.clone().goal_codes([]).unwrap().start_code(from).unwrap();
        let own = Generator::new().build([moved]).unwrap();
        let own = own.table().unwrap();
        let codes: Vec<Code> = (0..lock.codes()).map(Code).collect();
        assert!(shifted.routes(&codes).unwrap() == own.routes(&codes).unwrap(), "{puzzle:?}");
        assert_eq!(shifted.to_vec().unwrap(), own.to_vec().unwrap());
        let summary = shifted.summary().unwrap();
        assert_eq!(summary.histogram, own.summary().unwrap().histogram);
        assert!(summary.hardest.iter().all(|&code| own.turns(code) == summary.max_turns()));
        let pick = Pick::new(1..=3).count(5);
        assert_eq!(shifted.pick(&pick).unwrap(), own.pick(&pick).unwrap());
        for &to in &codes {
            assert_eq!(table.turns_between(from, to).unwrap(), own.turns(to), "{puzzle:?}");
            assert_eq!(
                shifted.turns_between(to, from).unwrap(),
                table.turns_between(to, from).unwrap()
            );
        }
        assert_eq!(table.turns_between(Code(lock.codes()), from).unwrap(), None);
    }
    assert!(answered_and_refused.iter().all(|&count| count > 40), "{answered_and_refused:?}");
}

#[test]
fn any_table_of_all_pairs_answers_every_start() {
    for seed in 0..60 {
        let puzzle = any_puzzle(seed, 150).goal_codes([]).unwrap();
        let layout = if seed % 3 == 0 { Layout::Compact } else { Layout::Dense };
        let sets = Sets::all_pairs(puzzle.clone()).unwrap();
        let file = match Generator::new().layout(layout).build(sets) {
            Err(error) if error.kind() == ErrorKind::Unsupported => continue,
            file => file.unwrap(),
        };
        let random = &mut Rng::with_seed(seed);
        let mut code = || Code(random.u64(..puzzle.lock().codes()));
        let table = file.nth_set(code().0 as usize).unwrap();
        for (from, to) in (0..40).map(|_| (code(), code())) {
            assert_eq!(
                table.turns_between(from, to).unwrap(),
                searched(&puzzle, from, to),
                "{puzzle:?}"
            );
        }
    }
}

#[test]
fn damage_to_a_file_of_all_pairs_never_changes_an_answer() {
    let folder = Folder::new();
    folder.ok("generate --wheels 1 --deadends 3 --all-pairs -o pairs");
    let bytes = folder.read("pairs");
    let answers = |bytes: &[u8]| -> lockbase::Result<Vec<_>> {
        folder.write("copy", bytes);
        let file = TableFile::read(folder.path("copy"))?;
        let table = file.nth_set(0)?;
        (0..100).map(|pair| table.turns_between(Code(pair / 10), Code(pair % 10))).collect()
    };
    assert_eq!(answers(&bytes).unwrap()[24], Some(8));
    for at in (0..bytes.len()).step_by(3) {
        let mut damaged = bytes.clone();
        damaged[at] ^= 1;
        assert!(answers(&damaged).is_err(), "{at}");
    }
}

#[test]
fn a_column_of_starts_is_obeyed_or_refused_with_advice() {
    let folder = Folder::new();
    folder.ok("generate --wheels 2 --goal 55 -o free");
    folder.ok("generate --wheels 2 --all-pairs -o pairs");
    folder.write("rows.csv", "start,code\n19,21\n7,7\n");
    folder.write("rows.jsonl", "{\"from\":\"19\",\"target\":\"21\"}\n{\"from\":7,\"target\":7}\n");
    for table in ["free", "pairs"] {
        for rows in ["rows.csv", "rows.jsonl"] {
            let query = format!("query {table} --targets {rows}");
            assert_eq!(folder.ok(&query), "21\t3\n07\t0\n");
            assert_eq!(folder.ok(&format!("{query} --path")), "21\t3\t19 10 11 21\n07\t0\t07\n");
            let json = folder.ok(&format!("{query} --json"));
            assert!(json.starts_with("{\"code\":\"21\",\"turns\":3,\"start\":\"19\"}\n"), "{json}");
        }
        assert_eq!(folder.ok(&format!("query {table} --from 19 21")), "21\t3\n");
        let both = format!("query {table} --from 19 --targets rows.csv");
        folder.fails(&both, 1, &["a start is already chosen for all rows; if", "--ignore"]);
        assert_eq!(folder.ok(&format!("{both} --ignore start")), "21\t3\n07\t3\n");
        let appended = folder.ok(&format!("query {table} --targets rows.csv --append"));
        assert_eq!(appended, "start,code,turns\n19,21,3\n7,7,0\n");
    }

    folder.write("late.jsonl", "{\"code\":\"21\"}\n{\"start\":\"19\",\"code\":\"21\"}\n");
    folder.write("lost.jsonl", "{\"start\":\"19\",\"code\":\"21\"}\n{\"code\":\"21\"}\n");
    for rows in ["late.jsonl", "lost.jsonl"] {
        let ran = folder.run(&format!("query free --targets {rows}"), "");
        assert!(
            ran.status == Some(1) && ran.err.contains(":2") && ran.err.contains("start"),
            "{}",
            ran.err
        );
    }

    for puzzle in ["--deadends 33", "--no-wrap", "--goal 55,66", "--goal 55 --deadends 33"] {
        folder.ok(&format!("generate --wheels 2 {puzzle} -o other"));
        let lead = if puzzle.contains("goal") { "; without the goals, use" } else { "; use" };
        let advice = [lead, "--all-pairs", "solve --start"];
        folder.fails("query other --targets rows.csv", 1, &advice);
        folder.fails("query other --from 18 21", 1, &advice);
    }
}
