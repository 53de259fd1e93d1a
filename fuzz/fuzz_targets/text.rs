//! Any bytes as dead ends, as a puzzle file, as targets and as a table to print back.
//! The first byte chooses the flags.

#![no_main]

use std::io::Read;

use lockbase::input::{Format, PerWheel, Reader};
use lockbase::internal::Printer;
use lockbase::{Error, Limits, LockBuf, builtin};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&flags, text)) = bytes.split_first() else { return };
    let choice = |shift: u8| usize::from(flags >> shift & 3);
    let name = ["in", "in.toml", "in.jsonl", "in.csv"][choice(0)];
    let labels = ["0123456789", "ABCDEGLNORST", "0é甲“", "01"][choice(2)];
    let wheels = [4, 1, 2, 4][choice(4)];

    let limits = Limits::new().max_memory(64 << 20);
    let mut reader = Reader::new().limits(limits).on_note(|note| assert!(note.starts_with("in")));
    // With no number of wheels, a document may tell it.
    reader.spec.wheels = (choice(4) > 0).then_some(wheels);
    reader.spec.labels = (choice(2) > 0).then(|| PerWheel::All(labels.to_owned()));
    reader.column = (choice(6) == 1).then(|| "b".to_owned());
    if choice(6) == 2 {
        reader.format = [Format::List, Format::Uva, Format::Tsv, Format::Json][choice(0)];
    }
    for entry in reader.read(name, text) {
        match entry {
            Ok(entry) => assert!(entry.puzzle.get_start().0 < entry.puzzle.lock().codes()),
            Err(error) => assert!(error.to_string().starts_with(name), "{error}"),
        }
    }

    let lock = LockBuf::new(vec![labels; wheels]).unwrap();
    for item in reader.targets(lock.as_lock(), name, text).into_iter().flatten() {
        match item {
            Ok(code) => assert!(code.0 < lock.as_lock().codes()),
            Err(error) => assert!(error.to_string().starts_with(name), "{error}"),
        }
    }

    // The text comes back the same, wherever a pipe cuts it.
    let file = builtin("classic").unwrap();
    let table = file.table().unwrap();
    let mut printer = Printer::new(reader);
    printer.append = true;
    let appended = |cut: usize| {
        let mut out = Vec::new();
        let stream = Read::chain(&text[..cut], &text[cut..]);
        let ended = printer.targets(&table, name, stream, |piece| {
            out.extend_from_slice(piece.unwrap_or(b"?"));
            Ok::<_, Error>(())
        });
        (out.trim_ascii_end().to_vec(), ended.is_ok())
    };
    assert_eq!(appended(text.len()), appended(text.len() * 2 / 3));
});
