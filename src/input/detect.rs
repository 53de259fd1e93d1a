//! Tells the form of a text, once, from its content alone.
//!
//! | the text | is |
//! |---|---|
//! | opens with a JSON object that describes a puzzle, or an array of them | JSON |
//! | assigns a key of the lock, or is valid TOML with only a puzzle's keys | TOML |
//! | has a row of headings above its first code | a table |
//! | anything else, a bare array included | free text |

use super::document;
use super::found::Purpose;
use super::free::{Opening, opening};
use super::table::{Headings, Table, Wanted};
use super::text::{Lines, Note, Source, Words};
use crate::Result;
use crate::error::Quoted;

const MAX_TITLES: usize = 10_000;

pub(super) enum Form {
    Json,
    Toml,
    Table(Box<Table>),
    /// `is_column` if it is under a heading that the user named.
    Free {
        is_column: bool,
    },
}

/// Leaves `lines` below a table's headings, and otherwise where they were. A stream of targets is
/// never read further than its first code.
pub(super) fn detect(
    lines: &mut Lines<'_>,
    words: &Words,
    wanted: &Wanted,
    source: &mut Source,
) -> Result<Form> {
    if wanted.purpose == Purpose::DeadEnds {
        if document::is_json(lines, words, source)? {
            return Ok(Form::Json);
        }
        if document::is_toml(lines, source)? {
            return Ok(Form::Toml);
        }
    }
    let mut at = 0;
    let mut title: Option<(String, u64)> = None;
    let mut last_headings = None;
    for number in 1..=MAX_TITLES as u64 {
        let Some((line, next)) = lines.peek(at, source)? else { break };
        let opening = opening(words, &line);
        let headings = Headings::read(lines, at, number, opening == Opening::List, words, source)?;
        let table =
            headings.as_ref().map_or(Ok(None), |row| row.table(lines, wanted, words, source))?;
        let form = match (table, &headings) {
            (Some(table), Some(headings)) => Some((Form::Table(table.into()), headings.end)),
            _ => wanted.is_lone_heading(&line).then_some((Form::Free { is_column: true }, next)),
        };
        if let Some((form, end)) = form {
            if let Some((title, line)) = title {
                source.line = line;
                source.note(Note::Title, format_args!("skipped the title {}", Quoted(&title)));
            }
            source.line = lines.skip(end);
            return Ok(form);
        }
        match opening {
            Opening::List => break,
            Opening::Blank => {}
            _ => _ = title.get_or_insert((line, number)),
        }
        (at, last_headings) = (next, headings.or(last_headings));
    }
    wanted.check_no_table(last_headings.as_ref(), source)?;
    Ok(Form::Free { is_column: false })
}
