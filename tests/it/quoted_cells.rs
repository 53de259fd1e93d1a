//! A quote carries a cell over several lines where a spreadsheet wrote it, and is text elsewhere.

use std::io::{self, Read};

use fastrand::Rng;
use lockbase::input::{Batch, Reader};
use lockbase::{Code, Error, LockBuf, Printer, builtin};

use crate::support::folder::Folder;

/// Cells of the column of codes, with their turns on the classic lock.
const CODES: [(&str, &str); 4] = [("0009", "1"), ("0202", "6"), ("28", "4"), ("", "")];

/// Gives a byte at each read, as a slow pipe may.
struct Trickle<'t>(&'t [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

/// What is printed for a text, with each error in its place. It must not matter how the text arrives.
fn printed(text: &str, append: bool) -> String {
    let file = builtin("classic").unwrap();
    let table = file.table().unwrap();
    let print = |stream: Box<dyn Read + Send + '_>| {
        let mut printer = Printer::default();
        printer.append = append;
        let mut out = String::new();
        let ended = printer.targets(&table, "in", stream, |piece| {
            match piece {
                Ok(bytes) => out += str::from_utf8(bytes).unwrap(),
                Err(error) => out += &format!("<{error}>"),
            }
            Ok::<_, Error>(())
        });
        if let Err(error) = ended {
            out += &format!("<{error}>");
        }
        out
    };
    let whole = print(Box::new(text.as_bytes()));
    assert_eq!(print(Box::new(Trickle(text.as_bytes()))), whole, "{text:?}");
    whole
}

/// A table whose other cells are a few of `others`, and the same with a column of turns.
fn random_table<'t>(random: &mut Rng, others: &[&'t str]) -> [Vec<Vec<&'t str>>; 2] {
    let width = random.usize(2..6);
    let column = random.usize(..width);
    let others = random.choose_multiple(others.iter().copied(), 4);
    let mut headings = ["a", "b", "c", "d", "e"][..width].to_vec();
    headings[column] = "code";
    let mut answered = vec![[&headings[..], &["turns"]].concat()];
    let mut rows = vec![headings];
    for _ in 0..random.usize(1..8) {
        let (code, turns) = random.choice(CODES).unwrap();
        let mut row: Vec<&str> = (0..width).map(|_| *random.choice(&others).unwrap()).collect();
        row[column] = code;
        answered.push([&row[..], &[turns]].concat());
        rows.push(row);
    }
    [rows, answered]
}

/// The lines that a plain query prints for a table with its answers.
fn plain_answers(answered: &[Vec<&str>]) -> String {
    let column = answered[0].iter().position(|&heading| heading == "code").unwrap();
    let asking = answered[1..].iter().filter(|row| !row[column].is_empty());
    asking.map(|row| format!("{:0>4}\t{}\n", row[column], row[row.len() - 1])).collect()
}

#[test]
fn a_table_from_a_csv_writer_comes_back_with_the_same_cells() {
    let others = [
        "",
        "a",
        "7",
        "2024",
        "#7",
        "# x",
        "```",
        " a ",
        "5\"",
        "\"",
        "a,b;c",
        "x\ny",
        "x\r\n\r\ny",
        "\nx",
        "x\n",
        "\nx\n",
        "\n",
        "see\n2024",
        "a\n0007\nb",
        "\"q\"\nz",
        "x\n# y",
        "x,\n;y",
    ];
    for seed in 0..2000 {
        let random = &mut Rng::with_seed(seed);
        let delimiter = random.choice(*b",;\t\t|").unwrap();
        let [rows, answered] = random_table(random, &others);
        let mut writer = csv::WriterBuilder::new()
            .delimiter(delimiter)
            .terminator(
                random.choice([csv::Terminator::CRLF, csv::Terminator::Any(b'\n')]).unwrap(),
            )
            .quote_style(
                random.choice([csv::QuoteStyle::Necessary, csv::QuoteStyle::Always]).unwrap(),
            )
            .from_writer(Vec::new());
        for row in &rows {
            writer.write_record(row).unwrap();
        }
        let text = String::from_utf8(writer.into_inner().unwrap()).unwrap();
        assert_eq!(printed(&text, false), plain_answers(&answered), "{text:?}");
        let appended = printed(&text, true);
        let reader = csv::ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .from_reader(appended.as_bytes());
        let read: Vec<_> = reader.into_records().map(Result::unwrap).collect();
        assert_eq!(read, answered, "{text:?}");
    }
}

#[test]
fn no_stray_quote_swallows_a_row_of_tsv_that_quotes_nothing() {
    let others = ["a", "7", "2024", "\"", "\"5 inch", "6\"", "5\" wide", "\"Big\" door"];
    for seed in 0..2000 {
        let random = &mut Rng::with_seed(seed);
        let ending = random.choice(["\n", "\r\n", "\r"]).unwrap();
        let [mut rows, mut answered] = random_table(random, &others);
        // With no code, a row and the next may be one row of a spreadsheet.
        rows.retain(|row| !row.contains(&""));
        answered.retain(|row| !row.contains(&""));
        let written = |rows: &[Vec<&str>]| -> String {
            rows.iter().map(|row| row.join("\t") + ending).collect()
        };
        let text = written(&rows);
        assert_eq!(printed(&text, false), plain_answers(&answered), "{text:?}");
        assert_eq!(printed(&text, true), written(&answered), "{text:?}");
    }
}

#[test]
fn awkward_rows_are_cut_as_they_were_meant() {
    for (text, appended) in [
        // A quoted tab beside a cell of several lines.
        ("a→b→code\n\"x→y\"→\"x\ny\"→0009\n", "a→b→code→turns\n\"x→y\"→\"x\ny\"→0009→1\n"),
        // A spreadsheet's clipboard quotes only the cells of several lines.
        ("code→a→b\n0009→\"→\"x\ny\"\n", "code→a→b→turns\n0009→\"→\"x\ny\"→1\n"),
        (
            "a→b→code\n\"x\ny\"→\"5 inch→0009\n→→0202\n",
            "a→b→code→turns\n\"x\ny\"→\"5 inch→0009→1\n→→0202→6\n",
        ),
        (
            "a→code→b\nx→0009→\"5 inch\n\"x\ny\"→0202→z\n",
            "a→code→b→turns\nx→0009→\"5 inch→1\n\"x\ny\"→0202→z→6\n",
        ),
        // Short rows below a stray quote.
        ("code→a→b\n0009→x→\"\n0202→\"\n", "code→a→b→turns\n0009→x→\"→1\n0202→\"→→6\n"),
        ("code→a\n0009→\"5 inch\n0202\n", "code→a→turns\n0009→\"5 inch→1\n0202→→6\n"),
        // The column is guessed from a row of several lines.
        ("a→pin→b\n\"x\ny\"→0009→z\n", "a→pin→b→turns\n\"x\ny\"→0009→z→1\n"),
        // A quote in a comment swallows nothing.
        ("a,code\n# see,\"5 inch\n1,0009\n", "a,code,turns\n# see,\"5 inch,\n1,0009,1\n"),
        (
            "a,code\n \"x, y\",0009\n```,0202\n```\n",
            "a,code,turns\n \"x, y\",0009,1\n```,0202,6\n```\n",
        ),
        ("a,b,code\n1,2,0202\n5\",6\",0009,\n", "a,b,code,turns\n1,2,0202,6\n5\",6\",0009,1\n"),
    ] {
        assert_eq!(printed(&text.replace('→', "\t"), true), appended.replace('→', "\t"));
    }
}

#[test]
fn a_line_end_that_arrives_in_two_pieces_is_one_line_end_above_the_rows_too() {
    assert_eq!(printed("pin\r\n0009\r\n", true), "pin,turns\r\n0009,1\r\n");
    assert_eq!(printed("id,code\r\n1,0009", true), "id,code,turns\r\n1,0009,1\r\n");
    assert!(printed("Plays\r\nof today\r\nid,code\r\n1,x\r\n", false).starts_with("<in:4: "));
}

#[test]
fn a_ditto_mark_in_csv_is_a_bad_row_and_the_next_is_still_read() {
    for text in ["code,a\n0009,\"\n0202,x\n", "a,code\n\",0009\nx,0202\n"] {
        let out = printed(text, false);
        assert!(out.starts_with("<in:2: the lone quote") && out.ends_with(">0202\t6\n"), "{out}");
    }
}

#[test]
fn a_quote_in_csv_that_only_another_cell_would_close_is_a_bad_row() {
    let text = "code,a\n0009,\"5 inch\n0202,x\n0028,\"y\"\n";
    let error = "<in:2: the quote in this row is not closed, and would swallow the rows below>";
    assert_eq!(printed(text, false), format!("{error}0202\t6\n0028\t4\n"));
    assert!(printed(text, true).ends_with("0009,\"5 inch,\n0202,x,6\n0028,\"y\",4\n"));
}

#[test]
fn a_quote_that_could_be_read_another_way_is_noted() {
    let folder = Folder::new();
    let long_cell = Some("stdin:2: read the lines within this row's quotes as one cell");
    for (text, note) in [
        ("a→code→b→c\n1→0009→\"5 inch\n6\"→0202\n", long_cell),
        ("code→a\n0009→\"5 inch\n0202\n0028\"\n", long_cell),
        ("code→a\n0009→\"5 inch\nsoon→x\n→6\"\n", long_cell),
        ("code,a\n0009,\"5 inch\n0202,6\"\n", long_cell),
        (
            "a, code, b\n1, 0009, \"old\nred\"\n",
            Some("stdin:2: read the open quote in this row as"),
        ),
        ("a, code, b\n1, 0009, \"old, red\"\n", None),
        ("code→a\n0009→\"old\nred\"\n", None),
        ("code,a\n0009,\"old, since\n2024\"\n", None),
    ] {
        let ran = folder.run("query builtin:classic", &text.replace('→', "\t"));
        assert_eq!(ran.out, "0009\t1\n");
        assert!(note.map_or(ran.err.is_empty(), |note| ran.err.contains(note)), "{ran:?}");
    }
}

#[test]
fn an_error_names_the_first_line_of_its_row() {
    for delimiter in [",", "\t"] {
        let text = "a,code\n\"x\r\n\r\ny\",0009\n\"x\ny\",00x9\nz,00y9\n".replace(',', delimiter);
        let out = printed(&text, false);
        assert!(out.starts_with("0009\t1\n<in:5: ") && out.contains("><in:7: "), "{out}");
    }
}

#[test]
fn a_code_does_not_wait_for_a_stray_quote_after_it_to_be_settled() {
    struct Silent;
    impl Read for Silent {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("this would wait for the answer")
        }
    }

    let lock = LockBuf::classic();
    let short_rows = format!("code\ta\n0009\t\"5 inch\n{}", "0009\n".repeat(100));
    for (text, count) in [("code\ta\n0009\t\"\n0009\t\"\n", 2), (&short_rows, 101)] {
        let stream = text.as_bytes().chain(Silent);
        let mut targets = Reader::new().targets(lock.as_lock(), "in", stream).unwrap();
        let mut codes = Vec::<Code>::new();
        while codes.len() < count {
            let Some(Batch::Codes(batch)) = targets.next_batch().unwrap() else { panic!() };
            codes.extend(batch);
        }
        assert_eq!(codes, vec![Code(9); count]);
    }
}

#[test]
fn a_quote_that_never_closes_is_refused_at_the_limit_for_a_row() {
    let endless = &b"code,a\n0009,\"x\n"[..];
    let line = format!("{}\n", "x".repeat(1 << 16));
    let text = [endless, line.repeat(300).as_bytes()].concat();
    let error = Reader::new().read("in", &text[..]).next().unwrap().unwrap_err();
    assert!(error.to_string().starts_with("in:2: the limits for a row are 16 MiB"), "{error}");
}
