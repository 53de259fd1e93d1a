//! Chooses the form of a text from its first lines. It looks no further than the first code, since
//! a stream of targets may be waiting for its answer.

use super::collector::Collector;
use super::columns::{is_among, no_such_column};
use super::csv::{Csv, DELIMITERS, heading};
use super::lexer::{Lexer, Token, without_bullet};
use super::text::Text;
use super::translate::is_toml_table;
use super::{Format, MAX_TEXT, Reader, Role, declaration, pasted};
use crate::error::Quoted;
use crate::spec::{Key, is_descriptive};
use crate::{Advice, Result};

const MAX_TITLES: u64 = 10_000;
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
enum Kind {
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
struct Line {
    kind: Kind,
    text: String,
    number: u64,
    offset: usize,
}

/// Returns the form and the offset at which it begins. Any lines above that are titles.
pub(super) fn choose(
    text: &mut Text,
    reader: &Reader,
    out: &mut Collector,
) -> Result<(Form, usize)> {
    if matches!(reader.format, Format::Toml | Format::Uva) {
        return Ok((Form::Other, 0));
    }
    let mut lines = Vec::new();
    let (form, start) = match find_start(text, reader, &mut lines, out)? {
        Some(found) => found,
        None => without_header(text, reader, &lines, out)?,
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
    reader: &Reader,
    lines: &mut Vec<Line>,
    out: &mut Collector,
) -> Result<Option<(Form, usize)>> {
    let mut in_comment = false;
    let mut offset = 0;
    for number in 1..=MAX_TITLES {
        let Some((line, next)) = text.line_at(offset)? else { break };
        out.source.line = number;
        let was_in_comment = in_comment;
        let mut kind = classify(&line, &mut in_comment, out);
        if kind == Kind::Blank && !was_in_comment && is_hashed_header(&line) {
            kind = Kind::Title;
        } else if reader.format.is_csv() && kind > Kind::Mixed && kind != Kind::Codes {
            kind = Kind::Mixed;
        }
        let is_json = match reader.format {
            Format::Json if !line.trim_start().starts_with('[') => kind != Kind::Blank,
            _ => kind == Kind::Bracket && opens_object(text, offset)?,
        };
        if is_json {
            return Ok(Some((Form::Json, offset)));
        }
        if kind != Kind::Blank
            && reader.format != Format::Json
            && let Some(csv) = Csv::at_header(text, offset, &line, reader, out)?
        {
            // A lone heading above bullets or several codes is the title of a list.
            let is_spaced = |(row, _): (String, _)| row.trim().contains([' ', '\t']);
            if csv.names.len() > 1
                || reader.format.is_csv()
                || !text.line_at(next)?.is_some_and(is_spaced)
            {
                return Ok(Some((Form::Csv(csv.into()), offset)));
            }
        }
        if kind != Kind::Blank {
            let may_be_page =
                lines.is_empty() && out.role == Role::DeadEnds && !reader.format.is_csv();
            if may_be_page && pasted::is_page(&String::from_utf8_lossy(text.hold(PAGE)?)) {
                return Ok(Some((Form::Other, 0)));
            }
            lines.push(Line { kind, text: line, number, offset });
        }
        if kind >= Kind::Codes {
            break;
        }
        offset = next;
    }
    Ok(None)
}

/// Chooses between pasted code and a list, or refuses a header whose headings are unknown.
fn without_header(
    text: &mut Text,
    reader: &Reader,
    lines: &[Line],
    out: &mut Collector,
) -> Result<(Form, usize)> {
    let Some(last) = lines.last() else { return Ok((Form::List, 0)) };
    let is_pasted =
        lines.iter().any(|line| matches!(line.kind, Kind::Assignment | Kind::Statement))
            || (last.kind == Kind::Bracket
                && out.role == Role::DeadEnds
                && is_test_box(text, last.offset)?);
    if is_pasted {
        let titles = lines.iter().take_while(|line| line.kind == Kind::Title).count();
        return Ok((Form::Other, if titles == 0 { 0 } else { lines[titles].offset }));
    }

    let (titles, list) =
        lines.split_at(lines.iter().take_while(|line| line.kind < Kind::Mixed).count());
    let wanted = reader.column.as_deref().or(reader.set_column.as_deref());
    let below = list.first().unwrap_or(last);
    for title in titles.iter().filter(|title| title.number < below.number) {
        if let Some(names) = unknown_header(&title.text, &below.text, out.role) {
            out.source.line = title.number;
            return Err(
                no_such_column(wanted.unwrap_or("code"), &names).advise(Advice::ChooseColumn)
            );
        }
    }
    out.source.line = lines[0].number;
    ensure!(!list.is_empty(), Invalid, "there is text but no code");
    if let Some(wanted) = wanted {
        return Err(no_such_column(wanted, &[&lines[0].text]));
    }
    if out.is_echoed || reader.format.is_csv() {
        let header = titles
            .last()
            .filter(|title| title.number + 1 == below.number && !title.text.contains(','));
        let csv = Csv::single_column(header.map(|header| heading(&header.text)));
        return Ok((Form::Csv(csv.into()), header.unwrap_or(below).offset));
    }
    // The list reads any comments above it itself, as one may end on its first line.
    Ok((Form::List, if titles.is_empty() { 0 } else { below.offset }))
}

fn classify(line: &str, in_comment: &mut bool, out: &Collector) -> Kind {
    let parser = &out.parser;
    let start = Lexer::new(without_bullet(line), parser.lock().labels, *in_comment);
    let mut lexer = start.clone();
    let (codes, prose): (Vec<_>, Vec<_>) = lexer
        .by_ref()
        .filter_map(Token::text)
        .take(1000)
        .partition(|word| parser.resembles_code(word));
    *in_comment = lexer.in_comment;
    let is_title =
        !prose.is_empty() && codes.iter().all(|word| word.chars().count() != parser.wheels);

    let mut value = start.clone();
    let name = declaration::name(&mut value);
    let key = name.as_ref().and_then(|(name, _)| Key::named(name));
    let is_prose =
        |token: Token| matches!(token, Token::Word(word) if !parser.resembles_code(word));
    match (start.clone().find(|token| !matches!(token, Token::Separator(_))), name) {
        (None, _) => Kind::Blank,
        _ if line.starts_with("sep=") => Kind::Blank,
        _ if is_title && is_toml_table(line) => Kind::Statement,
        (Some(Token::Open('[' | '{')), _) => Kind::Bracket,
        // `Dead ends: level 3`, or `Targets:` above a stream.
        (_, Some((_, ':')))
            if key == Some(Key::DeadEnds) && is_title && value.clone().any(is_prose) =>
        {
            Kind::Title
        }
        (_, Some((_, ':')))
            if value.peek().is_none()
                && (key.is_none() || key == Some(Key::Targets) && out.role == Role::Targets)
                && is_title =>
        {
            Kind::Title
        }
        (_, Some((name, mark))) if key.is_some() || (mark == '=' && is_descriptive(&name)) => {
            Kind::Statement
        }
        (_, Some((_, '='))) => Kind::Assignment,
        (_, Some(_)) if is_title => Kind::Labelled,
        _ if declaration::starts_list(&start) && !is_title => Kind::Statement,
        _ if is_title => Kind::Title,
        _ if prose.is_empty() => Kind::Codes,
        _ => Kind::Mixed,
    }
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
