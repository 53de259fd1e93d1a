//! The top of a text that is no document: any titles, and then perhaps headings.

use std::ops::Range;

use super::found::{Found, Trust};
use super::free::{Free, MAX_TITLES, Opening};
use super::lines::Lines;
use super::table::{Headings, Table, Wanted, unquoted};
use crate::error::Quoted;
use crate::spec::{Keyword, Source};
use crate::{Advice, Result};

pub(super) struct Top {
    /// The first title, with its line.
    pub title: Option<(String, u64)>,
    /// Where the headings are in the waiting text, with their line end. In free text this is the
    /// line that would head a column, and it is empty if there is none.
    pub heading: Range<usize>,
    pub below: Below,
    /// The first line that may be a title or a row, as `ann,0201` may, with no known heading below.
    doubtful_line: Option<u64>,
    /// Whether a list begins below the titles.
    has_list: bool,
}

pub(super) enum Below {
    Rows(Box<Table>),
    /// One column, under the heading that the user named.
    NamedColumn,
    FreeText,
}

impl Top {
    /// It looks no further than the first code, since a stream of targets may be waiting. It takes
    /// nothing from `lines`.
    pub fn of(
        lines: &mut Lines<'_>,
        free: &mut Free,
        wanted: &Wanted,
        found: &mut Found,
    ) -> Result<Self> {
        let mut top = Self {
            title: None,
            heading: 0..0,
            below: Below::FreeText,
            doubtful_line: None,
            has_list: false,
        };
        let mut at = 0;
        let mut nearest = None;
        for number in 1..=MAX_TITLES {
            let Some((line, next)) = lines.peek(at, &found.source)? else { break };
            let opening = free.look_ahead(&line, &found.words);
            let headings = Headings::read(lines, at, number, opening == Opening::List, found)?;
            if let Some(headings) = &headings
                && let Some(table) = headings.table(lines, wanted, found)?
            {
                let below = Below::Rows(table.into());
                return Ok(Self { heading: at..headings.end, below, ..top });
            }
            if wanted.is_lone_heading(&line) {
                found.trust = found.trust.max(Trust::Column);
                return Ok(Self { heading: at..next, below: Below::NamedColumn, ..top });
            }
            if opening == Opening::List {
                let cell = unquoted(&line);
                if Keyword::whole(cell).is_some() && !found.words.is_exact(cell) {
                    top.heading = at..next;
                    top.doubtful_line = None;
                }
                top.has_list = true;
                break;
            }
            if opening == Opening::Doubtful {
                top.doubtful_line.get_or_insert(number);
            }
            if opening != Opening::Blank {
                // A line of several cells heads no single column.
                top.heading = if headings.is_none() { at..next } else { next..next };
                top.title = top.title.or(Some((line, number)));
            } else if top.title.is_some() && line.trim().is_empty() {
                // A blank line shows that what stood above it was a title.
                top.heading = next..next;
            }
            nearest = headings.or(nearest);
            at = next;
        }
        wanted.check_no_table(nearest.as_ref(), &found.source)?;
        Ok(top)
    }

    /// Checks that free text may be taken for a single column. It may not if its titles could be
    /// the rows of a table whose headings are unknown or missing.
    pub fn check_is_column(&self, source: &Source) -> Result<()> {
        let error = match (self.doubtful_line, &self.title) {
            (Some(line), _) => source.invalid_at(
                line,
                "this line may hold a code, but no heading above it is known to be that of codes",
            ),
            (None, Some((title, line))) if !self.has_list => source.invalid_at(
                *line,
                format_args!("there is no column of codes below {}", Quoted(title)),
            ),
            _ => return Ok(()),
        };
        Err(error.advise(Advice::ChooseColumn))
    }
}
