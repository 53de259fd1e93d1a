//! The fast paths for long lists read what the plain ones do.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use fastrand::Rng;
use lockbase::input::Reader;
use lockbase::{Code, LockBuf};

const ENDINGS: [&str; 3] = ["\n", "\r\n", "\r"];

type Notes = Arc<Mutex<Vec<String>>>;

fn noting_reader() -> (Reader, Notes) {
    let notes = Notes::default();
    let noted = notes.clone();
    (Reader::new().on_note(move |note| noted.lock().unwrap().push(note.to_owned())), notes)
}

/// The puzzles of a text with their places, then any error, and then the notes.
fn puzzles(text: &str) -> Vec<String> {
    let (reader, notes) = noting_reader();
    let mut read = Vec::new();
    for entry in reader.read("in", text.as_bytes()) {
        let parts = entry.map(|entry| (entry.puzzle.to_json(), entry.targets, entry.location));
        read.push(format!("{parts:?}"));
    }
    read.append(&mut notes.lock().unwrap());
    read
}

/// The same, followed by what it gives as a stream of targets.
fn outcome(text: &str) -> Vec<String> {
    let (reader, notes) = noting_reader();
    let mut read = puzzles(text);
    let lock = LockBuf::classic();
    let Ok(targets) = reader.targets(lock.as_lock(), "in", text.as_bytes()) else {
        return read;
    };
    read.extend(targets.map(|item| format!("{item:?}")));
    read.append(&mut notes.lock().unwrap());
    read
}

fn one_of<'t>(random: &mut Rng, choices: &[&'t str]) -> &'t str {
    choices[random.usize(..choices.len())]
}

/// Lines that mostly repeat the form of the one above, with `@` for a code.
fn lines(random: &mut Rng, forms: &[&str]) -> Vec<String> {
    let mut form = one_of(random, forms);
    let are_padded = random.u8(..4) > 0;
    let mut lines = Vec::new();
    for _ in 0..random.usize(2..40) {
        if random.u8(..10) == 0 {
            form = one_of(random, forms);
        }
        let code = random.u32(..10_000) / [1, 1, 1, 400][random.usize(..4)];
        let is_padded = are_padded && random.u8(..60) > 0;
        let code = if is_padded { format!("{code:04}") } else { code.to_string() };
        lines.push(form.replace('@', &code));
    }
    lines
}

#[test]
fn lines_of_one_code_read_the_same_with_a_comment_that_takes_them_off_the_fast_path() {
    let forms = [
        "@",
        "@",
        "@ ",
        "  @",
        "\t@",
        "@\t",
        "@,",
        "\t\"@\",",
        "'@', // old",
        "@ # a = 1",
        "- @",
        "  - \"@\"",
        "\t* `@`",
        "12. @",
        "@;",
        "• @ # new",
        "# 0007",
        "",
        "@ @",
        "target = @",
        "x@",
    ];
    let frames = [("", ""), ("Level 3", ""), ("[", "]")];
    for seed in 0..3000 {
        let random = &mut Rng::with_seed(seed);
        let (head, foot) = frames[random.usize(..frames.len())];
        let ending = one_of(random, &ENDINGS);
        let lines = lines(random, &forms);
        let slowed = |line: &String| match line.find(['#', '/']) {
            None if line.is_empty() => String::new(),
            None => format!("{line}/*x*/"),
            Some(at) => format!("{}/*x*/{}", &line[..at], &line[at..]),
        };
        let slow: Vec<String> = lines.iter().map(slowed).collect();
        // The first code keeps a text from being valid TOML, or a table.
        let text = |lines: &[String]| [head, "0001 /*x*/", &lines.join(ending), foot].join(ending);
        assert_eq!(outcome(&text(&lines)), outcome(&text(&slow)), "{:?}", text(&lines));
    }
}

#[test]
fn codes_on_a_long_line_read_the_same_with_a_comment_that_keeps_it_whole() {
    let forms = ["@,", "@, ", "'@', ", "\"@\",", "\"@\" , ", "@;", "@ ", "\"@', "];
    for seed in 0..100 {
        let random = &mut Rng::with_seed(seed);
        let (head, foot) = [("", ""), ("[", "]")][random.usize(..2)];
        let forms = &forms[..random.usize(1..=forms.len())];
        let items: String = (0..80).flat_map(|_| lines(random, forms)).collect();
        let text = |comment| format!("{head}{comment}0001,{items}0001{foot}");
        let [cut, whole] = ["", "/*x*/"].map(|comment| puzzles(&text(comment)).remove(0));
        assert!(cut == whole || (cut.starts_with("Err") && whole.starts_with("Err")), "{seed}");
    }
}

#[test]
fn rows_read_the_same_with_a_quoted_cell_that_takes_them_off_the_fast_path() {
    let forms =
        ["@,a", "@,a b", "=\"@\",a", "'@,", " @ ,a", "`@`,a", ",a", "x@,a", "@,a,", "@.0,a"];
    for seed in 0..1000 {
        let random = &mut Rng::with_seed(seed);
        let delimiter = one_of(random, &[",", ";", "\t", "|"]);
        let ending = one_of(random, &ENDINGS);
        let rows = lines(random, &forms);
        let text = |id: &str| {
            let rows: String = rows.iter().map(|row| format!("{id},{row}{ending}")).collect();
            format!("id,code,note{ending}{rows}").replace(',', delimiter)
        };
        assert_eq!(outcome(&text("7")), outcome(&text("\"7\"\"\"")), "{:?}", text("7"));
    }
}

#[test]
fn the_codes_of_an_array_are_read_whatever_stands_between_them() {
    for seed in 0..300 {
        let random = &mut Rng::with_seed(seed);
        let mut gap = ",";
        let mut text = String::new();
        let mut codes = BTreeSet::new();
        for number in 0..[3, 100, 9000][(seed % 100 / 49) as usize] {
            if random.u8(..40) == 0 {
                gap = one_of(random, &[",", ", ", ",\n  ", " , ", ",\r\n                   "]);
            }
            let code = random.u64(..10_000);
            codes.insert(Code(code));
            text += if number > 0 { gap } else { "" };
            text += &match random.u8(..60) {
                0 => code.to_string(),
                1 => format!("\"\\u003{code:04}\""),
                _ => format!("\"{code:04}\""),
            };
        }
        let text = format!(r#"{{"deadends": [{text}], "target": ["0001", "0002", "0003"]}}"#);
        assert!(Reader::new().parse(&text).unwrap().puzzle.get_deadends().eq(codes), "seed {seed}");
    }
}

#[test]
fn a_line_of_json_with_any_one_byte_changed_reads_as_it_does_in_an_array() {
    for gap in [",", ", "] {
        let list = (100..140).map(|code| format!("\"0{code}\"")).collect::<Vec<_>>().join(gap);
        let line = format!(r#"{{"name": "[", "deadends": [{list}], "meta": [[{list}]]}}"#);
        // Only a line by itself takes the fast path.
        let read = |text: &str| Reader::new().parse(text).ok().map(|entry| entry.puzzle.to_json());
        assert!(read(&line).unwrap().contains(&list));
        for at in 1..line.len() - 1 {
            for mark in ["\"", "\\", ",", "[", "]", " ", "7", "x"] {
                let changed = format!("{}{mark}{}", &line[..at], &line[at + 1..]);
                assert_eq!(read(&changed), read(&format!("[{changed}]")), "{changed}");
            }
        }
    }
}
