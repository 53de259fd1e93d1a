//! Quoted cells in CSV, and stray quotes that would hide a row.

use std::io::{self, Read};

use fastrand::Rng;
use lockbase::input::{Format, Reader};
use lockbase::internal::Printer;
use lockbase::{Error, builtin};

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
    printed_as(Format::Auto, text, append)
}

fn printed_as(format: Format, text: &str, append: bool) -> String {
    let file = builtin("classic").unwrap();
    let table = file.table().unwrap();
    let print = |stream: Box<dyn Read + Send + '_>| {
        let mut reader = Reader::new();
        reader.format = format;
        let mut printer = Printer::new(reader);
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

/// CSV rows whose other fields are a few of `others`, without and with a column of turns.
fn random_rows<'t>(random: &mut Rng, others: &[&'t str]) -> [Vec<Vec<&'t str>>; 2] {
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

/// The lines that a plain query prints for CSV rows with their answers.
fn plain_answers(answered: &[Vec<&str>]) -> String {
    let column = answered[0].iter().position(|&heading| heading == "code").unwrap();
    let asking = answered[1..].iter().filter(|row| !row[column].is_empty());
    asking.map(|row| format!("{:0>4}\t{}\n", row[column], row[row.len() - 1])).collect()
}

#[test]
fn rows_from_a_csv_writer_come_back_with_the_same_fields() {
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
    let mut refused = 0;
    for seed in 0..2000 {
        let random = &mut Rng::with_seed(seed);
        let delimiter = random.choice(*b",;\t\t|").unwrap();
        let [rows, answered] = random_rows(random, &others);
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
        assert_eq!(printed_as(Format::Csv, &text, false), plain_answers(&answered), "{text:?}");
        let appended = printed_as(Format::Csv, &text, true);
        let by_content = printed(&text, true);
        refused += usize::from(by_content != appended);
        assert!(by_content == appended || by_content.contains("looks stray"), "{text:?}");
        let reader = csv::ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .from_reader(appended.as_bytes());
        let read: Vec<_> = reader.into_records().map(Result::unwrap).collect();
        assert_eq!(read, answered, "{text:?}");
    }
    assert!(refused < 400, "{refused}");
}

#[test]
fn no_stray_quote_swallows_a_row_of_tsv_that_quotes_nothing() {
    let others = ["a", "7", "2024", "\"", "\"5 inch", "6\"", "5\" wide", "\"Big\" door"];
    for seed in 0..2000 {
        let random = &mut Rng::with_seed(seed);
        let ending = random.choice(["\n", "\r\n", "\r"]).unwrap();
        let [rows, answered] = random_rows(random, &others);
        let written = |rows: &[Vec<&str>]| -> String {
            rows.iter().map(|row| row.join("\t") + ending).collect()
        };
        let text = written(&rows);
        assert_eq!(printed_as(Format::Tsv, &text, true), written(&answered), "{text:?}");
        let by_content = printed(&text, false);
        assert!(by_content == plain_answers(&answered) || by_content.contains('<'), "{text:?}");
    }
}

#[test]
fn a_line_end_that_arrives_in_two_pieces_is_one_line_end_above_the_rows_too() {
    assert_eq!(printed("pin\r\n0009\r\n", true), "pin,turns\r\n0009,1\r\n");
    assert!(printed("Plays\r\nof today\r\nid,code\r\n1,x\r\n", false).starts_with("<in:4: "));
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
fn a_quote_that_never_closes_is_refused_at_the_limit_for_a_row() {
    let endless = &b"code,a\n0009,\"x\n"[..];
    let line = format!("{}\n", "x".repeat(1 << 16));
    let text = [endless, line.repeat(300).as_bytes()].concat();
    let error = Reader::new().read("in", &text[..]).next().unwrap().unwrap_err();
    assert!(error.to_string().starts_with("in:2: a row is limited to 16 MiB"), "{error}");
}
