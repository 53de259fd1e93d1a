//! The JSON that lockbase writes, and puzzles with very long lists.

use std::sync::mpsc;

use fastrand::Rng;
use lockbase::input::{Entry, Reader};
use lockbase::{Code, ErrorKind, Limits, LockBuf, Puzzle, Result};

use crate::support::folder::Folder;
use crate::support::model::Model;

const HEAD: &str = r#"{"wheels": 5, "labels": "0123456789", "deadends": ["#;

/// Every third code, quoted.
fn items(separator: &str) -> String {
    let items: Vec<String> = (1..30_000).map(|at| format!("\"{:05}\"", 3 * at)).collect();
    items.join(separator)
}

fn read(text: &str) -> Result<Vec<Entry>> {
    Reader::new().read("in", text.as_bytes()).collect()
}

#[test]
fn generate_reads_a_designed_level_of_more_than_8_mib_in_little_memory() {
    let folder = Folder::new();
    let line = folder.ok("design --wheels 7 --par 10 --random-deadends 9%");
    assert!(line.len() > 8 << 20);
    folder.write("level.jsonl", line);
    folder.ok("generate level.jsonl --max-memory 20M -o table");
    let info = folder.json("info table");
    assert_eq!([&info["par"], &info["deadends"]], [10, 900_000]);
}

#[test]
fn a_long_puzzle_comes_back_from_its_json_whatever_its_labels() {
    for labels in ["0123456789", "aAé甲🔑“１ЖzZ"] {
        let lock = LockBuf::new([labels; 5]).unwrap().add_move("\"deadends\":[", &[1; 5]).unwrap();
        let goals = (0..20_000).map(Code);
        let puzzle = Puzzle::new(lock).name("deadends").goal_codes(goals).unwrap();
        let text = puzzle.random_deadends(30_000, 1).unwrap().to_json();
        let entries = read(&format!("{text}\n{text}\n")).unwrap();
        assert!(entries.len() == 2 && entries.iter().all(|entry| entry.puzzle.to_json() == text));
    }
}

#[test]
fn any_small_puzzle_comes_back_from_its_json() {
    for seed in 0..500 {
        let text = Model::any(&mut Rng::with_seed(seed), 300).puzzle().name("a").to_json();
        assert_eq!(read(&text).unwrap()[0].puzzle.to_json(), text);
    }
}

#[test]
fn a_long_list_reads_the_same_before_and_after_the_keys_of_its_lock() {
    let unusual = r#""1111*", 77, "8", [0, 0, 0, 1, 3], "00019, 00020", "\u00300022""#;
    for separator in [",", ", ", " ,\r\n\t", ",\r"] {
        let list = format!("{0}, {unusual}, {0}", items(separator));
        let tail = r#""wrap": false, "name": "late", "target": "00002""#;
        let streamed = format!("{HEAD}{list}], {tail}}}\n{{}}");
        let whole = format!("{{\"deadends\": [{list}], \"wheels\": 5, {tail}}}\n{{}}");
        let [streamed, whole] = [streamed, whole].map(|text| read(&text).unwrap());
        assert!(streamed[0].puzzle.to_json() == whole[0].puzzle.to_json());
        assert_eq!(streamed[0].targets, [Code(2)]);
        assert_eq!(streamed[1].location, whole[1].location);
    }
}

#[test]
fn a_fault_in_or_after_a_long_list_has_its_line() {
    let start = format!("\n{}\n{}", HEAD.replace(", ", ",\n"), items(",\n"));
    for (end, line, says) in [
        (",\n\"0x000\"]}", 30_004, "\"x\" on wheel 2"),
        ("\n\"00001\"]}", 30_004, "expected `,` or `]`"),
        (",\n]}", 30_004, "not valid JSON"),
        (",\n", 2, "never closed"),
        ("],\n\"start\": \"1\",\n\"wrop\": true}", 30_005, "nearest known key is wrap"),
        ("],\n\"labels\": \"9876543210\"}", 30_004, "given twice"),
    ] {
        let error = read(&format!("{start}{end}")).unwrap_err();
        assert_eq!(error.location().unwrap().line, Some(line), "{error}");
        assert!(error.message().contains(says), "{error}");
    }
}

#[test]
fn under_any_limit_a_document_is_read_as_itself_or_refused() {
    let case = r#"{"goal": "0003", "deadends": ["0001", "0009"], "id": 2024}"#;
    let toml = format!("deadends = [{}]\nname = 'late'", ["'0001'"; 30_000].join(", "));
    for text in [format!("[{}]", vec![case; 5000].join(",")), toml] {
        let described = |entries: Vec<Entry>| -> Vec<String> {
            entries.iter().map(|entry| entry.puzzle.to_json()).collect()
        };
        let right = described(read(&text).unwrap());
        let mut refusals = 0;
        for megabytes in [0.1, 0.3, 1.0, 3.0, 30.0] {
            let reader = Reader::new().limits(Limits::new().max_memory((megabytes * 1e6) as u64));
            match reader.read("in", text.as_bytes()).collect() {
                Ok(entries) => assert!(described(entries) == right, "{megabytes}"),
                Err(error) => {
                    assert!(error.kind() == ErrorKind::Limit, "{error}");
                    refusals += 1;
                }
            }
        }
        assert!((1..5).contains(&refusals), "{refusals}");
    }
}

#[test]
fn a_document_of_any_size_has_its_keys_matched_whole() {
    let list = vec![r#""00003""#; 1_100_000].join(",");
    for text in [
        format!(r#"{{"deadends": [{list}], "id": 2024, "name": "late", "wheels": 5}}"#),
        format!("deadends = [{list}]\nname = 'late'\nwheels = 5\n"),
    ] {
        assert!(text.len() > 8 << 20);
        let puzzle = read(&text).unwrap().remove(0).puzzle;
        assert_eq!((puzzle.get_name(), puzzle.get_start()), ("late", Code(0)));
        assert!(puzzle.get_deadends().eq([Code(3)]) && puzzle.lock().codes() == 100_000);
    }
}

#[test]
fn json_that_is_only_a_list_reads_in_little_more_memory_than_its_text() {
    let records: Vec<_> = (1..9000).map(|code| format!(r#"{{"code": "{code:04}"}}"#)).collect();
    let codes: Vec<_> = (1..9000).map(|code| format!(r#""{code:04}""#)).collect();
    for text in [
        format!("[{}]", records.join(",")),
        format!("[\n{}\n]", vec![records.join(",\n"); 20].join(",\n")),
        format!(r#"{{"deadends": [{}]}}"#, codes.join(", ")),
    ] {
        let limits = Limits::new().max_memory(text.len() as u64 * 5 / 4 + 200_000);
        let entry = Reader::new().limits(limits).read("in", text.as_bytes()).next().unwrap();
        assert!(entry.unwrap().puzzle.get_deadends().eq((1..9000).map(Code)));
    }
}

#[test]
fn every_level_of_a_long_wrapper_has_its_line_whatever_ends_the_lines() {
    for ending in ["\n", "\r\n", "\r"] {
        let levels = vec![r#"{"goal": "120"}"#; 3000].join(&format!(",{ending}"));
        let entries = read(&format!(r#"{{"wheels": 3, "levels": [{levels}], "wrap": false}}"#));
        assert!(entries.unwrap().iter().map(|entry| entry.location.line.unwrap()).eq(1..=3000));
    }
}

#[test]
fn json_lines_that_are_read_on_all_threads_keep_their_order_notes_and_errors() {
    let mut random = Rng::with_seed(1);
    for ending in ["\n", "\r\n", "\r"].repeat(4) {
        let short = random.usize(..500);
        let bad = random.usize(500..1000);
        let line = |at: usize| match at {
            _ if at == bad => r#"{"deadend": "0201"}"#.to_owned(),
            _ if at >= short => format!(r#"{{"target": {at}}}"#),
            _ => format!(r#"{{"target": "{at:04}"}}"#),
        };
        let text = (0..1000).map(line).collect::<Vec<_>>().join(ending);
        let (sender, notes) = mpsc::channel();
        let reader = Reader::new().on_note(move |note| sender.send(note.to_owned()).unwrap());
        let mut entries: Vec<_> = reader.read("in", text.as_bytes()).collect();

        let error = entries.pop().unwrap().unwrap_err();
        assert!(error.to_string().starts_with(&format!("in:{}: ", bad + 1)), "{error}");
        let read = entries.into_iter().flatten().map(|it| (it.location.line, it.targets));
        assert!(read.eq((0..bad as u64).map(|at| (Some(at + 1), vec![Code(at)]))));
        let notes: Vec<_> = notes.try_iter().collect();
        assert!(notes.len() == 1 && notes[0].starts_with(&format!("in:{}: read", short + 1)));
    }
}

#[test]
fn toml_is_a_document_however_far_down_its_first_key_is() {
    let text = format!("[input]\n{}goal = '0002'\nname = 'late'", "# x y\n".repeat(20_000));
    assert_eq!(read(&text).unwrap()[0].puzzle.get_name(), "late");
}
