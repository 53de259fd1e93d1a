//! Detects the format of the input from its first lines. It reads no further than the first code,
//! because the writer of a stream may be waiting for that code's answer.

use super::collector::Collector;
use super::columns::{is_among, no_codes_among, no_such_column};
use super::csv::{Csv, DELIMITERS, heading};
use super::lexer::{Lexer, Token, without_bullet};
use super::text::Text;
use super::translate::is_toml_table;
use super::{Format, MAX_TEXT, Role, declaration, page};
use crate::Result;
use crate::error::Quoted;
use crate::lock::labels_in;
use crate::spec::{Key, is_descriptive};

const MAX_TITLES: u64 = 10_000;
/// This many words are enough to classify a line.
const MAX_WORDS: usize = 1000;
/// A problem page has an example within this many bytes.
const PAGE: usize = 64 << 10;

pub(super) enum Form {
    List,
    Csv(Box<Csv>),
    /// JSON objects, one after another or in an array.
    Json,
    /// TOML, pasted code or UVa's input, which is translated to JSON.
    Other,
}

/// What a line is, unless it is a header.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
enum LineKind {
    Blank,
    Title,
    /// `NAME: VALUE` with an unknown name and no code. It is a title, except above pasted code.
    Labelled,
    /// Prose with a code in it. It is an error, except above a header.
    Mixed,
    /// `NAME = VALUE` with an unknown name. It is pasted code, except above a header.
    Assignment,
    // No header can follow these three.
    Codes,
    Bracket,
    Statement,
}

/// A line at the top of the text that is not blank.
struct TopLine {
    kind: LineKind,
    text: String,
    number: u64,
    offset: usize,
}

/// Returns the form and the offset at which it begins. Any lines above that are titles.
pub(super) fn choose(text: &mut Text, out: &mut Collector) -> Result<(Form, usize)> {
    if matches!(out.reader.format, Format::Toml | Format::Uva) {
        return Ok((Form::Other, 0));
    }
    let mut lines = Vec::new();
    let (form, start) = match find_start(text, &mut lines, out)? {
        Some(found) => found,
        None => without_header(text, &lines, out)?,
    };
    if let Some(title) = lines.first().filter(|line| line.offset < start) {
        out.source.line = title.number;
        out.source.note(format_args!("skipped the title {}", Quoted(title.text.trim())));
    }
    Ok((form, start))
}

/// Looks for a header, JSON or a problem page, and collects the `lines` that it passes.
fn find_start(
    text: &mut Text,
    lines: &mut Vec<TopLine>,
    out: &mut Collector,
) -> Result<Option<(Form, usize)>> {
    let format = out.reader.format;
    let mut in_comment = false;
    let mut offset = 0;
    for number in 1..=MAX_TITLES {
        let Some((line, next)) = text.line_at(offset)? else { break };
        let at = std::mem::replace(&mut offset, next);
        out.source.line = number;
        ensure!(number > 1 || !line.contains('\0'), Invalid, "this is not text; save it as UTF-8");
        let kind = match classify(&line, &mut in_comment, out) {
            LineKind::Blank => continue,
            LineKind::Assignment | LineKind::Bracket | LineKind::Statement if format.is_csv() => {
                LineKind::Mixed
            }
            kind => kind,
        };
        let is_json = format == Format::Json && !line.trim_start().starts_with('[');
        if is_json || (kind == LineKind::Bracket && opens_object(text, at)?) {
            return Ok(Some((Form::Json, at)));
        }
        if kind <= LineKind::Codes
            && let Some(csv) = Csv::at_header(text, at, &line, out)?
            && is_header(&csv, &line, text, next, out)?
        {
            return Ok(Some((Form::Csv(csv.into()), at)));
        }
        let may_be_page = lines.is_empty() && out.role == Role::DeadEnds && !format.is_csv();
        if may_be_page && page::is_page(&String::from_utf8_lossy(text.front(PAGE)?)) {
            return Ok(Some((Form::Other, 0)));
        }
        lines.push(TopLine { kind, text: line, number, offset: at });
        if kind >= LineKind::Codes {
            break;
        }
    }
    Ok(None)
}

/// Whether a `line` with a known heading is a header, and not codes or the title of a list.
fn is_header(csv: &Csv, line: &str, text: &mut Text, next: usize, out: &Collector) -> Result<bool> {
    let format = out.reader.format;
    let lock = out.parser.lock();
    let is_lone = csv.names.len() == 1;
    let is_exact = lock.parse(line).is_ok_and(|code| lock.format(code).to_string() == line.trim());
    if format.is_csv() || out.reader.column.is_some() {
        return Ok(true);
    } else if is_lone && (is_exact || format == Format::List) {
        return Ok(false);
    }

    // On a lock of letters, `code,note` is two codes as well.
    let has_only_codes = |line: &str| {
        let mut words =
            Lexer::new(without_bullet(line), lock.labels, false).filter_map(Token::text);
        words.all(|word| lock.parse(word).is_ok())
    };
    if !is_lone && !line.starts_with('#') && has_only_codes(line) {
        return match text.line_at(next)? {
            Some((row, _)) if !has_only_codes(&row) => Ok(true),
            Some(_) if format != Format::List => Err(error!(
                Invalid,
                "this line could be a header or codes; rename a column, or write one code per line"
            )),
            _ => Ok(false),
        };
    }

    // Bullets, comments or several codes on a line make a lone heading a title.
    let rows = match out.role {
        _ if !is_lone => return Ok(true),
        Role::Targets => text.line_at(next)?.unwrap_or_default().0,
        _ => String::from_utf8_lossy(&text.front(next + PAGE)?[next..]).into_owned(),
    };
    let marks: &[char] =
        if line.trim().contains(' ') { &[' ', '\t', ',', ';'] } else { &[' ', '\t'] };
    Ok(!rows.split(['\n', '\r']).any(|row| row.trim().contains(marks) || row.starts_with("--")))
}

/// Chooses between pasted code and a list, or refuses a header whose headings are unknown.
fn without_header(
    text: &mut Text,
    lines: &[TopLine],
    out: &mut Collector,
) -> Result<(Form, usize)> {
    let Some(last) = lines.last() else { return Ok((Form::List, 0)) };
    let is_statement =
        |line: &TopLine| matches!(line.kind, LineKind::Assignment | LineKind::Statement);
    let may_be_test_box = last.kind == LineKind::Bracket && out.role == Role::DeadEnds;
    if lines.iter().any(is_statement) || (may_be_test_box && is_test_box(text, last.offset)?) {
        let titles = lines.iter().take_while(|line| line.kind == LineKind::Title).count();
        return Ok((Form::Other, if titles == 0 { 0 } else { lines[titles].offset }));
    }

    let count = lines.iter().take_while(|line| line.kind < LineKind::Mixed).count();
    let titles = &lines[..count.min(lines.len() - 1)];
    let first = &lines[titles.len()];
    for title in titles {
        if let Some(names) = unknown_header(&title.text, &first.text, out.role) {
            return Err(no_codes_among(&names, out).at(out.source.at(title.number)));
        }
    }
    out.source.line = lines[0].number;
    ensure!(count < lines.len(), Invalid, "the input contains no codes");
    if let Some(wanted) = out.reader.column.as_ref().or(out.reader.set_column.as_ref()) {
        return Err(no_such_column(wanted, &[&lines[0].text]));
    }
    if out.added.is_some() || out.reader.format.is_csv() {
        let is_header =
            |line: &&TopLine| line.number + 1 == first.number && !line.text.contains(',');
        let header = titles.last().filter(is_header);
        let csv = Csv::single_column(header.map(|header| heading(&header.text)));
        return Ok((Form::Csv(csv.into()), header.unwrap_or(first).offset));
    }
    // The list reads any comments above it itself, as one may end on its first line.
    Ok((Form::List, if titles.is_empty() { 0 } else { first.offset }))
}

fn classify(line: &str, in_comment: &mut bool, out: &Collector) -> LineKind {
    let parser = &out.parser;
    let start = Lexer::new(without_bullet(line), parser.lock().labels, *in_comment);
    let mut lexer = start.clone();
    let words = lexer.by_ref().filter_map(Token::text).take(MAX_WORDS);
    let (codes, prose): (Vec<_>, Vec<_>) = words.partition(|word| parser.resembles_code(word));
    *in_comment = lexer.in_comment;
    let is_board = |word: &str| parser.shape.is_some() && labels_in(word).count() == parser.wheels;
    let has_code = codes.iter().any(|word| word.chars().count() == parser.wheels || is_board(word));
    let first = start.peek().and_then(Token::text).unwrap_or_default();
    let is_title = !prose.is_empty() && !has_code && !parser.is_short_number(first.as_bytes());
    let has_date = codes.iter().any(|word| word.split(['-', '/']).count() > 2 && !is_board(word));

    match start.clone().find(|token| !matches!(token, Token::Separator(_))) {
        None if !start.in_comment && is_hashed_header(line) => LineKind::Title,
        None => LineKind::Blank,
        _ if line.starts_with("sep=") => LineKind::Blank,
        _ if is_title && is_toml_table(line) => LineKind::Statement,
        Some(Token::Open('[' | '{')) => LineKind::Bracket,
        _ if let Some(kind) = classify_named(start.clone(), is_title, out) => kind,
        _ if is_title => LineKind::Title,
        _ if declaration::starts_list(&start) => LineKind::Statement,
        _ if prose.is_empty() && !has_date => LineKind::Codes,
        _ => LineKind::Mixed,
    }
}

/// Classifies a line that begins with `NAME =` or `NAME:`.
fn classify_named(mut lexer: Lexer, is_title: bool, out: &Collector) -> Option<LineKind> {
    let (name, mark) = declaration::name(&mut lexer)?;
    let key = Key::named(&name);
    let is_empty = lexer.peek().is_none();
    let is_last = !lexer.rest.contains([':', '=']);
    let is_prose = lexer.filter_map(Token::text).any(|word| !out.parser.resembles_code(word));
    Some(match (key, mark) {
        // As in `Dead ends: level 3`, `Example 1:`, and `Targets:` above a stream.
        (Some(Key::DeadEnds), ':') if is_title && is_prose => LineKind::Title,
        (None, ':') if is_title && is_empty => LineKind::Title,
        (Some(Key::Targets), ':') if is_empty && out.role == Role::Targets => LineKind::Title,
        (Some(Key::Name), ':') if is_title && is_last => LineKind::Labelled,
        (Some(_), _) => LineKind::Statement,
        (None, '=') if is_descriptive(&name) => LineKind::Statement,
        (None, '=') => LineKind::Assignment,
        _ if is_title => LineKind::Labelled,
        _ => LineKind::Mixed,
    })
}

/// Whether a comment looks like the header `#,pin` or `# id,pin`.
fn is_hashed_header(line: &str) -> bool {
    let has_delimiter = line.contains(DELIMITERS.map(char::from)) && !line.contains(", ");
    line.starts_with('#') && has_delimiter && !line[1..].trim_start().starts_with(char::is_numeric)
}

/// Whether the brackets at an offset begin a JSON object, or an array of them.
fn opens_object(text: &mut Text, mut offset: usize) -> Result<bool> {
    let mut shape = String::new();
    while let Some((line, next)) = text.line_at(offset)? {
        for token in Lexer::new(&line, "", false).filter(|&token| token != Token::Separator('\t')) {
            shape.push(match token {
                Token::Open(open) => open,
                Token::Word(_) | Token::Quoted(_) => 'w',
                Token::Assign(_) => ':',
                _ => '.',
            });
            if !["[", "{", "[{", "{w", "[{w"].contains(&&*shape) {
                return Ok(shape.ends_with("{w:") || shape.ends_with("{."));
            }
        }
        offset = next;
    }
    Ok(shape.contains('{'))
}

/// Whether anything follows the first list in brackets, as a target does in a judge's test box.
fn is_test_box(text: &mut Text, offset: usize) -> Result<bool> {
    let list = &text.hold(MAX_TEXT)?[offset..];
    let Some(close) = memchr::memchr3(b']', b'}', b')', list) else { return Ok(false) };
    let after = String::from_utf8_lossy(&list[close + 1..]);
    Ok(Lexer::new(&after, "", false)
        .any(|token| !matches!(token, Token::LineEnd | Token::Separator(_))))
}

/// Returns the headings of a title that is really a header: one that has as many cells as the line
/// `below`, or is a key such as `goal`.
fn unknown_header<'t>(title: &'t str, below: &str, role: Role) -> Option<Vec<&'t str>> {
    for delimiter in DELIMITERS.map(char::from) {
        let names: Vec<_> = title.split(delimiter).map(heading).collect();
        if (2..=below.split(delimiter).count()).contains(&names.len()) {
            return Some(names);
        }
    }
    let is_usual = |name: &&str| is_among(name.trim_end_matches(':'), role.headings());
    let names: Vec<_> = title.split_whitespace().map(heading).collect();
    let is_aligned =
        names.len() == without_bullet(below).split_whitespace().count() && names.len() > 1;
    let is_other_key = Key::named(heading(title)).is_some() && !is_usual(&heading(title));
    (is_other_key || (is_aligned && names.iter().any(is_usual))).then_some(names)
}
