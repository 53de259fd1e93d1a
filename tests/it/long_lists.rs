//! The fast paths for long lists read what the plain ones do.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use fastrand::Rng;
use lockbase::input::{Batch, Reader};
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
    let mut targets = reader.targets(lock.as_lock(), "in", text.as_bytes()).unwrap();
    loop {
        match targets.next_batch() {
            Ok(Some(Batch::Codes(codes))) => read.extend(codes.iter().map(|c| c.0.to_string())),
            Ok(Some(Batch::Bad(error))) => read.push(error.to_string()),
            end => break read.push(format!("{end:?}")),
        }
    }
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
    let frames = [("", ""), ("code", ""), ("deadends:", "target: 0202"), ("dead = [", "] 0202")];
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
fn codes_on_one_line_read_the_same_with_a_comment_after_each() {
    let forms = ["@ ", "@,", "@, ", "'@', ", "\"@\",", "@;", "@\t", "@ : ", "@] [", "goal: @ "];
    let frames =
        [("", ""), ("dead = [", "] 0202"), ("deadends: ", ""), ("also = ", ""), ("f([", "])")];
    for seed in 0..3000 {
        let random = &mut Rng::with_seed(seed);
        let (head, foot) = frames[random.usize(..frames.len())];
        let items = lines(random, &forms);
        // These keep a text from being valid TOML, or a table.
        let above = one_of(random, &["0001", "x = [] /*x*/"]);
        let text = |between| format!("{above}\n{head}{}{foot}", items.join(between));
        assert_eq!(outcome(&text("")), outcome(&text("/*x*/")), "{:?}", text(""));
    }
}

#[test]
fn rows_read_the_same_with_a_blank_cell_that_takes_them_off_the_fast_path() {
    let forms =
        ["@,a", "@,a\\b", "=\"@\",a", "'@,", " \"@\" ,\"a, b\"", "`@`,a\\|b", ",a", "x@,a", "@,a,"];
    for seed in 0..1000 {
        let random = &mut Rng::with_seed(seed);
        let delimiter = one_of(random, &[",", ";", "\t", "|"]);
        let ending = one_of(random, &ENDINGS);
        let rows = lines(random, &forms);
        let text = |more: &str| {
            let rows: String = rows.iter().map(|row| format!("{row}{more}{ending}")).collect();
            format!("code,note{ending}{rows}").replace(", ", " ").replace(',', delimiter)
        };
        assert_eq!(outcome(&text("")), outcome(&text(",\u{A0}")), "{:?}", text(""));
    }
}

#[test]
fn a_row_reads_the_same_as_the_first_of_its_table_which_the_fast_path_never_takes() {
    let cells = ["a", "", "#7", "# x", "```", "5\"", "\"a,b\"", " \"a,b\"", "=\"a,b\"", "\"a\" b"];
    for seed in 0..3000 {
        let random = &mut Rng::with_seed(seed);
        let delimiter = one_of(random, &[",", ";", "\t", "|"]);
        let mut row: Vec<&str> = (0..random.usize(2..6)).map(|_| one_of(random, &cells)).collect();
        let column = random.usize(1..row.len()).min(2);
        row[column] = "0202";
        let row = row.join(",");
        let codes = |rows: String| {
            let text = format!("a,b,code,c\n{rows}\n").replace(',', delimiter);
            let entry = Reader::new().parse(&text).ok()?;
            Some(entry.puzzle.get_deadends().collect::<Vec<_>>())
        };
        assert_eq!(codes(format!("{row}\n,,0009,")), codes(format!(",,0009,\n{row}")), "{row}");
    }
}

#[test]
fn short_rows_and_rows_that_begin_with_a_hash_are_told_from_comments() {
    let text = "id,code,note\n1,0001,a\n#2,0002,b\n3,0003\n# 4,0004\n# old,,c\n# 5,0005,d\n";
    let codes = Reader::new().parse(text).unwrap().puzzle.get_deadends().collect::<Vec<_>>();
    assert_eq!(codes, [1, 2, 3, 5].map(Code));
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
fn json_lines_give_their_puzzles_notes_and_errors_in_order() {
    let forms = [
        r#"{"deadends": ["@"], "target": "0202"}"#,
        r#"{"deadends": ["@"], "target": "0202"}"#,
        r#"  {"deadends": ["@"], "id": 7} "#,
        r#"{"deadends": ["@"], "key@": true}"#,
        r#"{"levels": [{"goal": "@"}, {"goal": "0001"}]}"#,
        "{\"deadends\":\n[\"@\"]}",
        r#"{"goal": "@"} {"goal": "0001"}"#,
        "// @",
    ];
    for seed in 0..300 {
        let random = &mut Rng::with_seed(seed);
        let mut lines = lines(random, &forms);
        lines.insert(0, "{\"goal\": \"0001\"}".into());
        lines.push(one_of(random, &["", "{\"goal\": \"x\"}", "{\"code\": \"0001\"}", "{"]).into());
        // A comment after a line keeps it from being read ahead.
        let alone: Vec<String> = lines.iter().map(|line| format!("{line} // alone")).collect();
        let ending = one_of(random, &ENDINGS);
        let ends =
            [&lines, &alone].map(|lines| puzzles(&lines.join(ending).replace("{ // alone", "{")));
        assert_eq!(ends[0], ends[1], "{lines:?}");
    }
}

#[test]
fn a_quoted_delimiter_after_a_space_stays_in_its_cell() {
    let text = "id|note|code\n1|a|0001\n2| \"a|b\"|0002\n";
    let codes = Reader::new().parse(text).unwrap().puzzle.get_deadends().collect::<Vec<_>>();
    assert_eq!(codes, [1, 2].map(Code));
}
