//! The JSON that lockbase writes, and puzzles whose lists of dead ends are too long to parse whole.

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
fn a_streamed_list_reads_as_one_that_is_parsed_whole() {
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
fn a_target_reads_the_same_however_long_the_list_is() {
    let target = r#""target": [0, 0, 0, 1, 3], "#;
    let moves = r#""moves": [[1, 0, 0, 0, 0], [0, 0, 0, 1, 1]], "#;
    let mut counts = Vec::new();
    for (labels, item) in [("0123456789", r#""00007""#), ("abcdefghij", r#""aaaah""#)] {
        for (before, after) in [(target, ""), ("", target), (target, moves), (moves, target)] {
            for last in [item, "[9, 9, 9, 9, 9]"] {
                let [short, long] = [1, 20_000].map(|length| {
                    let list = vec![item; length].join(",");
                    let head = format!(r#""wheels": 5, "labels": "{labels}", {before}"#);
                    let text =
                        format!(r#"{{{head}"deadends": [{list}, {last}], {after}"name": "a"}}"#);
                    let entry = read(&text).map_err(|error| error.to_string())?.remove(0);
                    Ok::<_, String>((entry.targets, entry.puzzle.to_json()))
                });
                assert_eq!(short, long, "{labels} {before} {last} {after}");
                counts.push(long.map_or(0, |(targets, _)| targets.len()));
            }
        }
    }
    assert!(counts.contains(&1) && counts.contains(&5));
}

#[test]
fn a_fault_in_or_after_a_streamed_list_has_its_line() {
    let start = format!("\n{}\n{}", HEAD.replace(", ", ",\n"), items(",\n"));
    for (end, line, says) in [
        (",\n\"0x000\"]}", 30_004, "\"x\" on wheel 2"),
        ("\n\"00001\"]}", 30_004, "expected `,` or `]`"),
        (",\n]}", 30_004, "not valid JSON"),
        (",\n", 30_004, "never closed"),
        ("],\n\"start\": \"1\",\n\"wrop\": true}", 30_005, "did you mean wrap"),
        ("],\n\"labels\": \"9876543210\"}", 30_004, "given twice"),
    ] {
        let error = read(&format!("{start}{end}")).unwrap_err();
        assert_eq!(error.location().unwrap().line, Some(line), "{error}");
        assert!(error.message().contains(says), "{error}");
    }
}

#[test]
fn json_that_does_not_fit_in_memory_is_refused_and_not_read_as_free_text() {
    let case = r#"{"target": "0002", "deadends": ["0001", "0009"]}"#;
    let text = format!("[{}]", vec![case; 5000].join(","));
    let reader = Reader::new().limits(Limits::new().max_memory(10 << 20));
    let error = reader.read("in", text.as_bytes()).next().unwrap().unwrap_err();
    assert!(error.kind() == ErrorKind::Limit && error.message().contains("memory"), "{error}");
}

#[test]
fn json_that_is_only_a_list_reads_in_less_memory_than_its_tree_takes() {
    let records: Vec<_> = (1..9000).map(|code| format!(r#"{{"code": "{code:04}"}}"#)).collect();
    let codes: Vec<_> = (1..9000).map(|code| format!(r#""{code:04}""#)).collect();
    let tight = Reader::new().limits(Limits::new().max_memory(3 << 20));
    for text in [
        format!("[{}]", records.join(",")),
        format!("[\n{}\n]", vec![records.join(",\n"); 20].join(",\n")),
        format!(r#"{{"mine": [{}]}}"#, codes.join(", ")),
        format!(r#"{{"deadends": [{}]}}"#, codes.join(", ")),
    ] {
        let entry = tight.read("in", text.as_bytes()).next().unwrap().unwrap();
        assert!(entry.puzzle.to_json() == read(&text).unwrap()[0].puzzle.to_json());
        assert!(entry.puzzle.to_json().contains("8999"));
    }
}
