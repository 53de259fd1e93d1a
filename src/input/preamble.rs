//! The lines above the first code: titles, and perhaps a row of headings.

use super::columns::{Column, Headings, is_named};
use super::source::{Note, Purpose, Source};
use super::title::{Opening, classify};
use super::tokens::{Token, Tokens};
use super::words::{Keyword, Words};
use crate::error::Quoted;
use crate::{Error, Result};

const MAX_TITLES: u64 = 10_000;

/// What a line turned out to be.
pub(super) enum Line {
    Blank,
    Title,
    /// The headings of a table, or of a single column.
    Headings(Option<Column>),
    /// The first row of a table, or the first line of free text.
    First(Option<Column>),
}

pub(super) struct Preamble {
    purpose: Purpose,
    /// The heading that the user asked for.
    wanted: Option<String>,
    /// The first title with its line, and how many there are.
    title: Option<(String, u64)>,
    titles: u64,
    /// The last title, if it has cells.
    headings: Option<Headings>,
    /// How many words the last title has, if one of them is a keyword.
    spaced_headings: Option<usize>,
    /// What to say if a doubtful title is followed by bare codes.
    doubt: Option<Error>,
}

impl Preamble {
    pub fn new(purpose: Purpose, wanted: Option<String>) -> Self {
        let (title, titles, headings, spaced_headings, doubt) = Default::default();
        Self { purpose, wanted, title, titles, headings, spaced_headings, doubt }
    }

    pub fn line(
        &mut self,
        line: &str,
        tokens: Tokens<'_>,
        words: &Words<'_>,
        source: &mut Source,
    ) -> Result<Line> {
        let opening = classify(words, line, tokens.clone());
        // A first heading of `#` begins no comment.
        let may_be_row = opening != Opening::Blank
            || ["#,", "#;", "#\t"].iter().any(|start| line.starts_with(start));
        let headings = may_be_row
            .then(|| Headings::split(line, source.line))
            .flatten()
            .filter(|row| !row.are_codes(words));

        let found = if let Some(found) = self.headings_by_name(line, headings.as_ref(), source)? {
            found
        } else if opening == Opening::Blank {
            return Ok(Line::Blank);
        } else if let Some(column) = self.column_by_content(line, words, source)? {
            Line::First(Some(column))
        } else if opening == Opening::List {
            self.check_first(tokens, source)?;
            Line::First(None)
        } else {
            ensure!(
                self.titles < MAX_TITLES,
                Limit,
                "{}: there is text but no code in {MAX_TITLES} lines",
                source.name
            );
            self.add_title(line, tokens.clone(), source);
            match opening {
                Opening::Doubtful => {
                    self.doubt = self.doubt.take().or(first_prose(tokens, words, source))
                }
                _ => self.headings = headings,
            }
            return Ok(Line::Title);
        };

        if let Some((title, line)) = self.title.as_ref().filter(|_| self.titles > 0) {
            let more = if self.titles > 1 {
                format!(" and {} more", self.titles - 1)
            } else {
                String::new()
            };
            source.note_at(
                *line,
                Note::Title,
                format_args!("skipped the title {}{more}", Quoted(title)),
            );
        }
        Ok(found)
    }

    /// Checks a text that ended with no code.
    pub fn finish(&self, source: &Source) -> Result<()> {
        match (&self.doubt, &self.title) {
            (Some(doubt), _) => Err(doubt.clone()),
            (None, Some((title, line))) => Err(error!(
                Invalid,
                "{}: there is text but no code: {}",
                source.place(*line),
                Quoted(title)
            )),
            (None, None) => Ok(()),
        }
    }

    fn headings_by_name(
        &self,
        line: &str,
        row: Option<&Headings>,
        source: &Source,
    ) -> Result<Option<Line>> {
        let wanted = self.wanted.as_deref();
        if wanted.is_some_and(|wanted| is_named(line.trim().trim_matches('"'), wanted)) {
            return Ok(Some(Line::Headings(None)));
        }
        let column = row.map_or(Ok(None), |row| row.by_name(wanted, self.purpose, source))?;
        Ok(column.map(|column| Line::Headings(Some(column))))
    }

    fn column_by_content(
        &mut self,
        line: &str,
        words: &Words<'_>,
        source: &mut Source,
    ) -> Result<Option<Column>> {
        let row = self.headings.as_ref().filter(|_| self.wanted.is_none());
        let column = row.map_or(Ok(None), |row| row.by_content(line, words, source))?;
        // The last title was no title after all.
        self.titles -= u64::from(column.is_some());
        Ok(column)
    }

    fn add_title(&mut self, line: &str, mut tokens: Tokens<'_>, source: &Source) {
        let count = tokens.clone().count();
        let has_keyword = tokens.any(|token| token.word().and_then(Keyword::exact).is_some());
        self.spaced_headings = has_keyword.then_some(count);
        self.title.get_or_insert_with(|| (line.trim().chars().take(80).collect(), source.line));
        self.titles += 1;
    }

    /// Checks that free text may begin with this line.
    fn check_first(&self, tokens: Tokens<'_>, source: &Source) -> Result<()> {
        if let Some(wanted) = &self.wanted {
            let known = self.headings.as_ref().map(|row| format!("; there are {}", row.list()));
            let (wanted, known) = (Quoted(wanted), known.unwrap_or_default());
            return Err(error!(Invalid, "{}: no column is headed {wanted}{known}", source.name));
        }
        let is_bare =
            |token: Token<'_>| token.word().is_some_and(|word| Keyword::exact(word).is_none());
        let sample = tokens.take(super::title::LONGEST);
        match &self.doubt {
            _ if !sample.clone().all(is_bare) => Ok(()),
            Some(doubt) => Err(doubt.clone()),
            None if self.spaced_headings == Some(sample.count()) => {
                Err(source
                    .invalid("this looks like a row of columns; separate them by commas or tabs"))
            }
            None => Ok(()),
        }
    }
}

/// The error that a line would be as a list.
fn first_prose(tokens: Tokens<'_>, words: &Words<'_>, source: &mut Source) -> Option<Error> {
    let prose = tokens.filter_map(Token::word).find(|word| !words.is_code_like(word))?;
    words.code(prose, source).err()
}
