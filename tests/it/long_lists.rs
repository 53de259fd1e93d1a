//! The fast paths for long lists read what the plain ones do.

use std::sync::{Arc, Mutex};

use fastrand::Rng;
use lockbase::LockBuf;
use lockbase::input::{Batch, Reader};

const ENDINGS: [&str; 3] = ["\n", "\r\n", "\r"];

/// All that is read from a text, as dead ends and as targets, with the notes and the errors.
fn outcome(text: &str) -> Vec<String> {
    let said = Arc::new(Mutex::new(Vec::new()));
    let noted = said.clone();
    let reader = Reader::new().on_note(move |note| noted.lock().unwrap().push(note.to_owned()));
    let mut read = Vec::new();
    for entry in reader.read("in", text.as_bytes()) {
        read.push(format!("{:?}", entry.map(|entry| (entry.puzzle.to_json(), entry.targets))));
    }
    let lock = LockBuf::classic();
    let mut targets = reader.targets(lock.as_lock(), "in", text.as_bytes()).unwrap();
    loop {
        match targets.next_batch() {
            Ok(Some(Batch::Codes(codes))) => read.extend(codes.iter().map(|c| c.0.to_string())),
            Ok(Some(Batch::Bad(error))) => read.push(error.to_string()),
            end => break read.push(format!("{end:?}")),
        }
    }
    read.append(&mut said.lock().unwrap());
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
            None => format!("{line}/**/"),
            Some(at) => format!("{}/**/{}", &line[..at], &line[at..]),
        };
        let slow: Vec<String> = lines.iter().map(slowed).collect();
        // The first code keeps a text from being valid TOML, or a table.
        let text = |lines: &[String]| [head, "0001 /**/", &lines.join(ending), foot].join(ending);
        assert_eq!(outcome(&text(&lines)), outcome(&text(&slow)), "{:?}", text(&lines));
    }
}

#[test]
fn rows_read_the_same_with_an_empty_cell_that_takes_them_off_the_fast_path() {
    let forms = ["@,a", "@,a\\b", "=\"@\",a", "'@,", " \"@\" ,\"a, b\"", "`@`,a\\|b", ",a", "x@,a"];
    for seed in 0..1000 {
        let random = &mut Rng::with_seed(seed);
        let delimiter = one_of(random, &[",", ";", "\t", "|"]);
        let ending = one_of(random, &ENDINGS);
        let rows = lines(random, &forms);
        let text = |more: &str| {
            let rows: String = rows.iter().map(|row| format!("{row}{more}{ending}")).collect();
            format!("code,note{ending}{rows}").replace(", ", " ").replace(',', delimiter)
        };
        assert_eq!(outcome(&text("")), outcome(&text(",")), "{:?}", text(""));
    }
}
