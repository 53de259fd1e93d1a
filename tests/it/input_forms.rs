//! Lists and puzzles as people write them. The forms are in `tests/forms.txt`.

use std::io::Read;
use std::sync::{Arc, Mutex};

use fastrand::Rng;
use lockbase::input::{Entry, Reader};
use lockbase::{Code, ErrorKind, LockBuf, Result};
use proptest::prelude::*;

use crate::support::model::cases;

fn read(reader: &Reader, name: &str, text: impl Read + Send) -> Result<Entry> {
    reader.read(name, text).last().unwrap()
}

/// An entry as `tests/forms.txt` writes it.
fn describe(entry: Result<Entry>) -> String {
    let Entry { puzzle, targets, expected, .. } = match entry {
        Ok(entry) => entry,
        Err(error) => return format!("error {error}"),
    };
    let show = |mark: &str, code| format!("{mark}{}", puzzle.lock().format(code));
    let start = Some(puzzle.get_start()).filter(|&start| start != Code(0));
    let dead = puzzle.get_deadends().map(|code| show("", code));
    let words = dead
        .chain(start.map(|code| show("start:", code)))
        .chain(puzzle.get_goals().map(|code| show("goal:", code)));
    let expected = expected.iter().map(|turns| format!("expects:{}", turns.map_or(-1, i64::from)));
    let targets = targets.iter().map(|&code| show("target:", code));
    words.chain(targets).chain(expected).collect::<Vec<_>>().join(" ")
}

/// Every case of a text, or its error.
fn describe_all(name: &str, text: impl Read + Send) -> String {
    match Reader::new().read(name, text).collect::<Result<Vec<_>>>() {
        Ok(entries) => {
            entries.into_iter().map(Ok).map(describe).collect::<Vec<_>>().join(" / ").trim().into()
        }
        Err(error) => describe(Err(error)),
    }
}

/// The file name, the expected result and the text of each form.
fn forms() -> impl Iterator<Item = (&'static str, &'static str, String)> {
    include_str!("../forms.txt").split("\n=== ").skip(1).map(|form| {
        let (head, text) = form.split_once('\n').unwrap_or((form, ""));
        let (name, expected) = head.split_once(" =>").unwrap();
        (name, expected.trim(), format!("{text}\n"))
    })
}

/// Gives one byte a read, as a slow pipe might.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let most = buffer.len().min(1);
        self.0.read(&mut buffer[..most])
    }
}

#[test]
fn each_form_reads_as_written_in_any_encoding_and_with_any_line_ends() {
    let mut wrong = Vec::new();
    for (name, expected, text) in forms() {
        let wide = |order: fn(u16) -> [u8; 2]| {
            format!("\u{FEFF}{text}").encode_utf16().flat_map(order).collect()
        };
        let mut copies: Vec<Vec<u8>> = vec![
            text.clone().into(),
            text.replace('\n', "\r\n").into(),
            format!("\u{FEFF}{text}").into(),
            wide(u16::to_le_bytes),
            wide(u16::to_be_bytes),
        ];
        // Serde counts no line at a lone carriage return.
        copies.extend((!expected.contains("JSON at")).then(|| text.replace('\n', "\r").into()));
        let whole = copies.iter().map(|bytes| describe_all(name, &bytes[..]));
        let trickled = copies.iter().map(|bytes| describe_all(name, Trickle(bytes)));
        let fits = |found: &String| match expected.strip_prefix("error ") {
            Some(parts) => {
                found.starts_with("error ") && parts.split(" ... ").all(|part| found.contains(part))
            }
            None => found == expected,
        };
        wrong.extend(
            whole
                .chain(trickled)
                .find(|found| !fits(found))
                .map(|found| format!("{text}expected {expected}\nfound {found}\n")),
        );
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// The targets of a text, with `error` for each bad line.
fn targets(reader: &Reader, lock: &LockBuf, text: &str) -> String {
    let items = reader.targets(lock.as_lock(), "in", text.as_bytes()).unwrap();
    let shown = |code| lock.as_lock().format(code).to_string();
    items.map(|item| item.map_or("error".into(), shown)).collect::<Vec<_>>().join(" ")
}

#[test]
fn targets_keep_their_order_and_bad_lines_their_place() {
    for (text, expected) in [
        ("0302\n0009\n0302", "0302 0009 0302"),
        ("Targets\n302\n9\n", "0302 0009"),
        (
            "0oo1\n0001\n00x2\nsome words\n1: 2\n0003 zz\n0*04\n0005\n",
            "error 0001 error error error error error 0005",
        ),
        ("[\"0001\", \"00x2\", \"0003\"]\n[\"0004\"]\n", "0001 error 0003 0004"),
        ("id;Code\n7;0001\n8;x\n9;0002\n", "0001 error 0002"),
        (
            "{\"code\":\"0202\",\"turns\":6}\n{\"code\":\"0201\",\"turns\":-1,\"reason\":\"dead-end\"}\n",
            "0202 0201",
        ),
        ("start = 1111, deadends = [\"0001\"], target = \"0002\"\n", "error"),
        ("{\"code\": 1}\n{\"code\": 2\n0003\n{\"target\": [0, 0, 0, 4]}", "0001 error error 0004"),
        ("{\"cases\": [{\"target\": 1}, {\"targets\": [2, 3]}]}", "0001 0002 0003"),
        ("Targets:\n0001\n0 2 0 1\n1,234\n", "0001 error error"),
        ("deadends = [\"0001\", \"0003\"]\n", "0001 0003"),
        ("[\"0001\",\n", "0001 error"),
    ] {
        assert_eq!(targets(&Reader::new(), &LockBuf::classic(), text), expected, "{text}");
    }
}

#[test]
fn a_chosen_column_is_read_and_a_missing_one_refused() {
    let mut reader = Reader::new();
    reader.column = Some("After".into());
    assert_eq!(describe(read(&reader, "a", &b"before,after\n0001,0002\n"[..])), "0002");
    assert_eq!(describe(read(&reader, "a", &b"after\n0002\n"[..])), "0002");
    assert!(
        describe(read(&reader, "a", &b"old,new\n0001,0002\n"[..]))
            .contains(r#"the columns are "old", "new""#)
    );
}

#[test]
fn words_on_a_lock_of_letters_are_codes_before_they_are_keywords() {
    let reader = Reader::new();
    let lock = LockBuf::new(["ABCDEFGHIJKLMNOPQRSTUVWXYZ"; 4]).unwrap();
    assert_eq!(
        targets(&reader, &lock, "CODE\nDEAD ENDS\ngoal\nWRAP\n"),
        "CODE DEAD ENDS GOAL WRAP"
    );
    assert_eq!(targets(&reader, &lock, "code,note\nlock,first\n"), "LOCK");
    assert_eq!(
        targets(&reader, &lock, "targets = [\"lock\", \"Goal\", \"WRAP\"]\n"),
        "LOCK GOAL WRAP"
    );
    assert_eq!(
        targets(&reader, &LockBuf::new(["甲乙🔑"; 2]).unwrap(), "🔑甲、乙乙\n"),
        "🔑甲 乙乙"
    );
}

#[test]
fn a_title_and_padding_are_each_noted_once() {
    let notes = Arc::new(Mutex::new(Vec::new()));
    let log = notes.clone();
    let reader = Reader::new().on_note(move |note| log.lock().unwrap().push(note.to_owned()));
    read(&reader, "a.txt", &b"Level 3\nDraft two\n301\n9\n"[..]).unwrap();
    let notes = notes.lock().unwrap();
    assert!(
        notes.len() == 2
            && notes[0].starts_with("a.txt:1: skipped the title")
            && notes[1].starts_with("a.txt:3: read 301 as 0301"),
        "{notes:?}"
    );
}

#[test]
fn a_long_list_is_read_in_parallel_and_still_names_its_bad_line() {
    let mut reader = Reader::new();
    reader.spec.wheels = Some(7);
    let mut text: String = (0..900_000).map(|line| format!("{:07}\n", line * 11)).collect();
    let puzzle = read(&reader, "a", text.as_bytes()).unwrap().puzzle;
    assert!(puzzle.get_deadends().eq((0..900_000).map(|line| Code(line * 11))));
    text.replace_range(8 * 800_000..=8 * 800_000, "x");
    assert!(describe(read(&reader, "a", text.as_bytes())).starts_with("error a:800001: "));
}

#[test]
fn targets_on_one_line_come_before_the_line_is_read_to_its_end() {
    let list = format!("[{}\"0202\"]", "\"0202\", ".repeat(400_000));
    let mut unread = list.as_bytes();
    let lock = LockBuf::classic();
    let first = Reader::new().targets(lock.as_lock(), "in", &mut unread).unwrap().next();
    assert_eq!(first, Some(Ok(Code(202))));
    assert!(unread.len() > list.len() / 2, "{} bytes are left", unread.len());
}

#[test]
fn targets_on_one_long_line_keep_its_number() {
    let lock = LockBuf::classic();
    let list = format!("\n[{}\"x\"]", "\"0202\", ".repeat(400_000));
    let mut items = Reader::new().targets(lock.as_lock(), "in", list.as_bytes()).unwrap();
    assert!(items.by_ref().take(400_000).all(|item| item == Ok(Code(202))));
    assert!(items.next().unwrap().unwrap_err().to_string().starts_with("in:2: "));
    assert!(items.next().is_none());
}

#[test]
fn limits_are_refused_before_the_work_is_done() {
    let mut reader = Reader::new();
    reader.spec.wheels = Some(16);
    for error in [
        read(&reader, "a", &b"1***************"[..]),
        read(&reader, "a", &b"00000000********"[..]),
        read(&reader, "a", b"deadends: ".chain(std::io::repeat(b'[').take(1000))),
        read(&reader, "a", std::io::repeat(b'1')),
        read(&reader, "a", b"wrap = true".chain(std::io::repeat(b'\n'))),
    ] {
        assert_eq!(error.unwrap_err().kind(), ErrorKind::Limit);
    }
}

proptest! {
    #![proptest_config(cases(3000))]

    #[test]
    fn a_mangled_text_is_read_or_refused_with_its_place(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let all = forms().collect::<Vec<_>>();
        let (name, _, text) = random.choice(&all).unwrap();
        let mut bytes = text.clone().into_bytes();
        for _ in 0..random.usize(1..4) {
            let donor = random.choice(&all).unwrap().2.as_bytes();
            let from = random.usize(..donor.len());
            let at = random.usize(..=bytes.len());
            let end = bytes.len().min(at + random.usize(..3));
            bytes.splice(at..end, donor[from..].iter().copied().take(random.usize(..8)));
        }
        for error in Reader::new().read(name, &bytes[..]).filter_map(Result::err) {
            assert!(error.to_string().starts_with(name), "{error}");
        }
    }
}
