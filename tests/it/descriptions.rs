//! `PuzzleSpec`, and the keys that only it and documents have.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex};

use fastrand::Rng;
use lockbase::input::{CodeSpec, MoveSpec, PerWheel, PuzzleSpec, Reader};
use lockbase::{Code, ErrorKind, Generator, Limits, Lock};

use crate::support::folder::Folder;

fn notes(text: &str) -> Vec<String> {
    let notes = Arc::new(Mutex::new(Vec::new()));
    let log = notes.clone();
    let reader = Reader::new().on_note(move |note| log.lock().unwrap().push(note.to_owned()));
    assert!(reader.read("a", text.as_bytes()).all(|entry| entry.is_ok()), "{text}");
    notes.lock().unwrap().clone()
}

#[test]
fn each_way_of_writing_a_code_gives_the_same_one() {
    for code in [
        CodeSpec::from("0123"),
        CodeSpec::Number(123),
        CodeSpec::Index(49 + 14 + 3),
        CodeSpec::Positions(vec![0, 1, 2, 3]),
    ] {
        let mut spec = PuzzleSpec::default();
        spec.positions = Some(PerWheel::All(7));
        spec.start = Some(code.clone());
        spec.goal = Some(code.clone());
        spec.deadends = vec![code.clone()];
        spec.targets = vec![code];
        let entry = Reader::new().build(spec).unwrap();
        assert_eq!((entry.puzzle.get_start(), &entry.targets[..]), (Code(66), &[Code(66)][..]));
        assert!(entry.puzzle.get_goals().chain(entry.puzzle.get_deadends()).eq([Code(66); 2]));
    }
}

#[test]
fn a_fault_in_a_description_names_its_field_and_item() {
    let mut spec = PuzzleSpec::default();
    spec.deadends = vec!["0001".into(), CodeSpec::Index(10_000)];
    assert!(spec.build().unwrap_err().to_string().starts_with("deadends[1]: "));
    let mut spec = PuzzleSpec::default();
    spec.meta = Some("{".into());
    assert!(spec.build().unwrap_err().to_string().starts_with("meta: not valid JSON"));
}

/// The turns to each code, where a turn is a run of one of this lock's moves.
fn fewest_runs(lock: Lock<'_>, is_dead: impl Fn(Code) -> bool) -> HashMap<Code, u32> {
    let mut turns = HashMap::from([(Code(0), 0)]);
    let mut queue = VecDeque::from([Code(0)]);
    while let Some(code) = queue.pop_front() {
        for play in lock.moves() {
            let run = std::iter::successors(Some(code), |&at| lock.play(at, play)).take(70);
            for next in run.filter(|&next| !is_dead(next)) {
                if !turns.contains_key(&next) {
                    turns.insert(next, turns[&code] + 1);
                    queue.push_back(next);
                }
            }
        }
    }
    turns
}

#[test]
fn with_any_amount_a_run_is_one_turn_and_only_allowed_codes_are_shown() {
    for seed in 0..300 {
        let random = &mut Rng::with_seed(seed);
        let mut spec = PuzzleSpec::default();
        spec.positions = Some(PerWheel::Each((0..3).map(|_| random.usize(2..7)).collect()));
        spec.wrap = Some(PerWheel::Each((0..3).map(|_| random.bool()).collect()));
        let mut one_move = |first| {
            let mut play = MoveSpec::new(vec![first, random.i32(-2..3), random.i32(-1..2)]);
            play.reversible = random.bool();
            play
        };
        spec.moves =
            (seed % 2 == 0).then(|| vec![MoveSpec::new(vec![1, 0, 0]), one_move(1), one_move(-1)]);
        let plain = spec.clone().build().unwrap();
        let codes = plain.lock().codes();
        let allowed: Vec<u64> =
            (0..codes).filter(|&code| code == 0 || random.u8(..4) > 0).collect();
        spec.any_amount = true;
        spec.allowed = Some(allowed.iter().copied().map(CodeSpec::Index).collect());

        let right = fewest_runs(plain.lock(), |code| !allowed.contains(&code.0));
        let file = Generator::new().build([spec.build().unwrap()]).unwrap();
        let table = file.table().unwrap();
        for code in (0..codes).map(Code) {
            assert_eq!(table.turns(code), right.get(&code).copied(), "seed {seed}, {code:?}");
        }
    }
}

#[test]
fn a_word_ladder_counts_each_route_once() {
    let folder = Folder::new();
    // N is half a turn from A, so both ways round lead to it.
    let ladder = r#"{"labels": "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "any_amount": true, "start": "AT",
        "goal": "NO", "allowed": ["AT", "AO", "NT", "NO"]}"#;
    assert_eq!(folder.run("solve - --routes", ladder).out, "AT\t2\t2\n");
    assert_eq!(folder.ok("solve --any-amount --target 0375 --moves").split('\t').nth(1), Some("3"));
    folder.fails(
        "solve --any-amount --wheels 12 --positions 36 --no-wrap",
        1,
        &["--any-amount: ", "256"],
    );
    folder.fails("solve builtin:gears --any-amount", 1, &["its own lock"]);
}

#[test]
fn the_table_of_a_few_allowed_codes_of_a_huge_lock_is_refused_at_once() {
    let limits = Limits::new().max_memory(1 << 20);
    let reader = Reader::new().limits(limits.clone());
    for wheels in [9, 19] {
        let entry = reader.parse(&format!("wheels = {wheels}\nallowed = [0]")).unwrap();
        let error =
            lockbase::Generator::new().limits(limits.clone()).build([entry.puzzle]).unwrap_err();
        assert!(
            error.kind() == ErrorKind::Limit && error.message().contains("not allowed"),
            "{error}"
        );
    }
}

#[test]
fn design_copies_meta_to_each_level_and_a_table_leaves_it_out() {
    let folder = Folder::new();
    folder.write("a.toml", "goal = '0202'\n[meta]\ntitle = 'The \"cellar\"'\nstars = [4,\n 6.5]\n");
    let ran = folder.run("design a.toml --par 3 --count 2", "");
    let meta = r#","meta":{"title":"The \"cellar\"","stars":[4,6.5]}}"#;
    assert_eq!(ran.out.lines().filter(|line| line.ends_with(meta)).count(), 2, "{ran:?}");
    assert_eq!(ran.err, "");
    folder.ok("generate a.toml -o with");
    folder.write("a.toml", "goal = '0202'");
    folder.ok("generate a.toml -o without");
    assert!(folder.read("with") == folder.read("without"));
}

#[test]
fn descriptive_keys_need_no_note_and_an_empty_input_gets_one() {
    assert_eq!(notes(r#"{"id": 7, "title": "x", "deadends": [], "meta": {"a": 1}}"#), [""; 0]);
    assert_eq!(notes(""), ["a: this input is empty"]);
}

#[test]
fn serde_writes_a_description_that_it_and_the_reader_take_back() {
    let mut play = MoveSpec::new(vec![1, -1]);
    play.reversible = false;
    let mut spec = PuzzleSpec::default();
    spec.positions = Some(PerWheel::Each(vec![3, 7]));
    spec.wrap = Some(PerWheel::All(false));
    spec.moves = Some(vec![play]);
    spec.goal = Some(CodeSpec::Positions(vec![2, 1]));
    spec.deadends = vec!["0*".into(), CodeSpec::Number(12), CodeSpec::Index(20)];
    spec.targets = vec![CodeSpec::Number(1), CodeSpec::Number(2)];
    spec.expected = vec![Some(3), None];
    spec.meta = Some(r#"{"stars":3}"#.to_owned());
    let json = serde_json::to_string(&spec).unwrap();
    assert_eq!(serde_json::from_str::<PuzzleSpec>(&json).unwrap(), spec);
    let read = Reader::new().parse(&json).unwrap().puzzle;
    assert_eq!(read.to_json(), spec.build().unwrap().name("puzzle").to_json());
    for json in [r#"{"strat": "0001"}"#, r#"{"moves": [{"turn": [1], "when": 0}]}"#] {
        let error = serde_json::from_str::<PuzzleSpec>(json).unwrap_err();
        assert!(error.to_string().contains("unknown field"), "{error}");
    }
}

#[test]
fn a_word_list_replaces_the_allowed_codes_of_every_puzzle() {
    let folder = Folder::new();
    folder.write("words", "Allowed\ncat\ncot\ncog\ndog\n");
    folder.write("bad", "cat\ncats\n");
    let puzzle =
        r#"{"labels": "ACDGOST", "any_amount": true, "allowed": ["cat"], "goal": "dog", "start": "#;
    folder.write("in", format!("{puzzle}\"cat\"}}\n{puzzle}\"cot\"}}"));
    assert_eq!(folder.ok("solve in --allowed words"), "CAT\t3\nCOT\t2\n");
    folder.write("titled", "My nice list\ncat\ncot\ncog\ndog\n");
    assert_eq!(folder.run("solve in --allowed titled", "").err.matches("title \"").count(), 1);
    folder.fails("solve in --allowed bad", 1, &["bad:2: ", "\"cats\""]);
    folder.fails("generate in --allowed words -o words --force", 1, &["also an input"]);
}

#[test]
fn a_line_of_words_is_no_header_even_if_one_word_is_a_heading() {
    let folder = Folder::new();
    let solve = "solve - --labels acdelmnortw --start cold --target cord";
    for list in ["code,cord", "CODE,CORD,", r#"["cold", "code", "cord"]"#, "code,note\ncord,1"] {
        assert_eq!(folder.run(solve, list).out, "cord\t-1\n", "{list}");
    }
    assert!(folder.run(solve, "code,note\ncold,cord").err.contains("a header or codes"));
}

#[test]
fn a_move_that_turns_nothing_is_skipped_and_the_others_keep_their_names() {
    let text = r#"{"moves": [[1, 1], [0, 0], [0, 1]]}"#;
    assert_eq!(notes(text), ["a:1: skipped the move \"2\", which turns no wheel"]);
    let puzzle = Reader::new().parse(text).unwrap().puzzle;
    let lock = puzzle.lock();
    assert!(lock.moves().map(|play| lock.move_name(play).to_string()).eq(["1+", "1-", "3+", "3-"]));
}

#[test]
fn a_text_with_too_many_wheels_for_the_labels_of_a_flag_is_blamed_at_its_line() {
    let mut reader = Reader::new();
    reader.spec.labels = Some(PerWheel::All("0123456789AB".into()));
    for text in [
        "# big\nwheels = 19",
        "{\"name\": \"big\",\n\"wheels\": 19}",
        "# big\n{\"goal\": \"0000000000000000000\"}",
    ] {
        let error = reader.parse(text).unwrap_err();
        assert_eq!(
            error.to_string(),
            "puzzle:2: a table or a search needs a lock of fewer than 2^64 codes; use solve, which takes larger locks"
        );
    }
    let error = reader.parse(&format!("goal = \"{}\"", "0".repeat(1025))).unwrap_err();
    assert_eq!(error.to_string(), "puzzle:1: a lock has 1 to 1024 wheels");
}
