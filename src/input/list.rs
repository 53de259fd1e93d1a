//! The one reader of lists: passes over titles, then reads a column or free-form text.

use super::columns::{Column, Headings, is_named};
use super::free::Free;
use super::lines::{Lines, decode};
use super::source::{Note, Purpose, Source};
use super::title::{Opening, classify};
use super::tokens::Token;
use super::words::{Keyword, Words};
use crate::error::Quoted;
use crate::{Code, Error, Lock, LockBuf, Puzzle, Result};

/// The codes that a text names as something other than its list.
#[derive(Default)]
pub(super) struct Named {
    pub targets: Vec<Code>,
    pub goals: Vec<Code>,
    pub start: Vec<Code>,
}

impl Named {
    pub fn is_empty(&self) -> bool {
        self.targets.is_empty() && self.goals.is_empty() && self.start.is_empty()
    }
}

/// What has been read, and not yet handed on.
pub(super) struct Found {
    purpose: Purpose,
    pub codes: Vec<Code>,
    /// Bad lines and items, each with the number of codes before it.
    pub errors: Vec<(usize, Error)>,
    /// Dead ends with a `*`, and their lines.
    patterns: Vec<(String, u64)>,
    named: Named,
    /// When reading targets: a list named as dead ends, which is read only if nothing else is.
    held: Option<Vec<Code>>,
}

impl Found {
    pub fn fail(&mut self, error: Error) {
        self.errors.push((self.codes.len(), error));
    }

    /// Adds a word that goes by `keyword`, which may allow only a single one.
    pub fn add(
        &mut self,
        keyword: Keyword,
        is_single: bool,
        word: &str,
        words: &Words<'_>,
        source: &mut Source,
    ) -> Result<()> {
        let (list, noun) = match (self.purpose, keyword) {
            (Purpose::Targets, Keyword::Start | Keyword::Goal) => {
                source.note(Note::Value, "skipped the start or goal; a table has its own");
                return Ok(());
            }
            (Purpose::Targets, Keyword::DeadEnds) => (self.held.get_or_insert_default(), None),
            (Purpose::Targets, _) => (&mut self.codes, None),
            (_, Keyword::Target) => (&mut self.named.targets, is_single.then_some("target")),
            (_, Keyword::Goal) => (&mut self.named.goals, is_single.then_some("goal")),
            (_, Keyword::Start) => (&mut self.named.start, Some("start")),
            _ if word.contains('*') => {
                words.lock.parse_with(word, |_| true).map_err(|error| source.locate(error))?;
                self.patterns.push((word.to_owned(), source.line));
                return Ok(());
            }
            _ => (&mut self.codes, None),
        };
        let code = words.code(word, source)?;
        if let Some(noun) = noun.filter(|_| !list.is_empty()) {
            return Err(source.invalid(format_args!(
                "{} would be a second {noun}; if it is a dead end, put it in their list, or name \
                 its column with --column",
                Quoted(word)
            )));
        }
        let room = list.try_reserve(1);
        room.map_err(|_| source.locate(error!(Limit, "there is not enough memory for this line")))?;
        list.push(code);
        Ok(())
    }
}

/// The lines above the first code.
#[derive(Default)]
struct Preamble {
    /// The first title and its line, and how many there are.
    title: Option<(String, u64)>,
    titles: u64,
    /// The last title, if it has cells.
    headings: Option<Headings>,
    /// The last title, if it is several words and one a keyword: how many words.
    spaced_headings: Option<usize>,
    /// What to say if a doubtful title is followed by bare codes.
    doubt: Option<Error>,
}

enum Stage {
    Preamble(Preamble),
    Column(Box<Column>),
    Free,
}

pub(super) struct List<'a> {
    words: Words<'a>,
    /// The column asked for, until it is found.
    column: Option<String>,
    stage: Stage,
    free: Free,
    any_codes: bool,
    pub found: Found,
}

impl<'a> List<'a> {
    pub fn new(lock: Lock<'a>, purpose: Purpose, column: Option<String>) -> Self {
        let (codes, errors, patterns, named, held) = Default::default();
        Self {
            words: Words::new(lock),
            column,
            stage: Stage::Preamble(Preamble::default()),
            free: Free::new(purpose),
            any_codes: false,
            found: Found { purpose, codes, errors, patterns, named, held },
        }
    }

    /// Reads the lines that have arrived whole. A bad one goes to `found.errors`.
    pub fn scan(&mut self, lines: &mut Lines<'_>, source: &mut Source) -> Result<()> {
        loop {
            let mut before = self.found.codes.len();
            if matches!(self.stage, Stage::Free) && self.free.takes_plain_lines() {
                let bytes = self.words.plain_lines(lines.waiting(), &mut self.found.codes);
                lines.take(bytes);
                source.line += (self.found.codes.len() - before) as u64;
                before = self.found.codes.len();
            }
            self.any_codes |= before > 0;
            let Some(line) = lines.line(source) else { return Ok(()) };
            let errors = self.found.errors.len();
            if let Err(error) = decode(line, source).and_then(|line| self.line(&line, source)) {
                let is_fatal = error.kind() == crate::ErrorKind::Limit
                    || self.found.purpose == Purpose::DeadEnds
                    || matches!(self.stage, Stage::Preamble(_));
                if is_fatal {
                    return Err(error);
                }
                self.found.codes.truncate(before);
                self.found.errors.truncate(errors);
                self.found.fail(error);
            }
        }
    }

    /// Checks the end of the text.
    pub fn finish(&mut self, source: &mut Source) -> Result<()> {
        match &mut self.stage {
            Stage::Preamble(Preamble { doubt: Some(doubt), .. }) => return Err(doubt.clone()),
            Stage::Preamble(Preamble { title: Some((title, line)), .. }) => {
                let (place, title) = (source.place(*line), Quoted(title));
                return Err(error!(Invalid, "{place}: there is text but no code: {title}"));
            }
            Stage::Column(column) => column.finish(source)?,
            _ => {}
        }
        match self.found.held.take() {
            Some(_) if self.any_codes => {
                source.note(Note::Column, "read the targets, and not the dead ends")
            }
            Some(held) => self.found.codes.extend(held),
            None => {}
        }
        self.free.finish(source)
    }

    fn line(&mut self, line: &str, source: &mut Source) -> Result<()> {
        if matches!(self.stage, Stage::Preamble(_)) && self.preamble(line, source)? {
            return Ok(());
        }
        if let Stage::Column(column) = &mut self.stage {
            let word = column.line(line, &self.words, source)?;
            return word.map_or(Ok(()), |word| {
                self.found.add(Keyword::Code, false, word, &self.words, source)
            });
        }
        match self.lone_keyword(line) {
            Some((keyword, word)) => self.free.heading(keyword, &word, source),
            None => self.free.line(line, &self.words, &mut self.found, source),
        }
    }

    fn lone_keyword(&self, line: &str) -> Option<(Keyword, String)> {
        let mut tokens = self.free.tokens(&self.words, line);
        let (Some(Token::Word(word)), None) = (tokens.next(), tokens.next()) else { return None };
        let keyword = Keyword::exact(word).filter(|_| !self.words.is_exact(word))?;
        // Further down, a word that is a code in the other letter case is that code.
        let is_code =
            self.words.whole(word).is_some() && (self.any_codes || !self.found.codes.is_empty());
        (!is_code).then(|| (keyword, word.to_owned()))
    }

    /// Whether the line was used up here. If not, the stage has moved on.
    fn preamble(&mut self, line: &str, source: &mut Source) -> Result<bool> {
        let lone = self.lone_keyword(line);
        let Stage::Preamble(preamble) = &mut self.stage else { return Ok(false) };
        let (tokens, wanted) = (self.free.tokens(&self.words, line), self.column.as_deref());
        let opening = classify(&self.words, line, tokens.clone());
        let is_row = |headings: &Headings| {
            !headings.has_code(&self.words) && (opening != Opening::Blank || headings.is_numbered())
        };
        let headings = Headings::split(line, source.line)
            .filter(|_| !line.contains(['[', '{', '=']))
            .filter(is_row);

        let named = headings.as_ref().map(|row| row.by_name(wanted, self.found.purpose, source));
        let (stage, used) = if let Some(column) = named.transpose()?.flatten() {
            (Stage::Column(Box::new(column)), true)
        } else if wanted.is_some_and(|wanted| is_named(line.trim().trim_matches('"'), wanted)) {
            (Stage::Free, true)
        } else if opening == Opening::Blank {
            return self.free.line(line, &self.words, &mut self.found, source).map(|()| true);
        } else if let Some(column) = preamble
            .headings
            .as_ref()
            .filter(|_| wanted.is_none())
            .map(|row| row.by_content(line, &self.words, source))
            .transpose()?
            .flatten()
        {
            preamble.titles -= 1;
            (Stage::Column(Box::new(column)), false)
        } else if lone.is_none() && opening != Opening::List {
            let count = tokens.clone().count();
            let is_keyword =
                |token| matches!(token, Token::Word(word) if Keyword::exact(word).is_some());
            preamble.spaced_headings =
                (count > 1 && tokens.clone().any(is_keyword)).then_some(count);
            preamble
                .title
                .get_or_insert_with(|| (line.trim().chars().take(80).collect(), source.line));
            preamble.titles += 1;
            if opening == Opening::Doubtful {
                let prose = tokens.filter_map(|token| match token {
                    Token::Word(word) => self
                        .words
                        .code(word, &mut Source::new(String::new(), None))
                        .is_err()
                        .then_some(word),
                    _ => None,
                });
                let error = prose.take(1).find_map(|word| self.words.code(word, source).err());
                preamble.doubt = preamble.doubt.take().or(error);
            } else {
                preamble.headings = headings;
            }
            return Ok(true);
        } else {
            if let Some(wanted) = wanted {
                let known =
                    preamble.headings.as_ref().map(|row| format!("; there are {}", row.list()));
                let (wanted, known) = (Quoted(wanted), known.unwrap_or_default());
                return Err(error!(
                    Invalid,
                    "{}: no column is headed {wanted}{known}", source.name
                ));
            }
            let is_bare = lone.is_none()
                && tokens.clone().take(200).all(|token| matches!(token, Token::Word(_)));
            if let Some(doubt) = preamble.doubt.take().filter(|_| is_bare) {
                return Err(doubt);
            }
            if is_bare && preamble.spaced_headings == Some(tokens.take(201).count()) {
                return Err(source
                    .invalid("this looks like a row of columns; separate them by commas or tabs"));
            }
            (Stage::Free, false)
        };
        if let Some((title, line)) = preamble.title.take().filter(|_| preamble.titles > 0) {
            let more = match preamble.titles - 1 {
                0 => String::new(),
                more => format!(" and {more} more above the list"),
            };
            source.note_at(
                line,
                Note::Title,
                format_args!("skipped the title {}{more}", Quoted(&title)),
            );
        }
        self.stage = stage;
        Ok(used)
    }
}

/// Adds a list's dead ends to a puzzle as they stream in.
pub(super) fn read_deadends(
    puzzle: Puzzle,
    column: Option<String>,
    lines: &mut Lines<'_>,
    source: &mut Source,
) -> Result<(Puzzle, Named)> {
    /// Enough text at a time to be worth sharing between threads.
    const MOST_ROOM: usize = 8 << 20;
    let lock = LockBuf::from(puzzle.lock());
    let mut list = List::new(lock.as_lock(), Purpose::DeadEnds, column);
    let puzzle = puzzle.edit_deadends(|lock, dead| {
        loop {
            list.scan(lines, source)?;
            dead.add_all(&list.found.codes).map_err(|error| source.locate(error))?;
            list.found.codes.clear();
            for (pattern, line) in list.found.patterns.drain(..) {
                dead.add_pattern(lock, &pattern).map_err(|error| error.at(source.place(line)))?;
            }
            if lines.ended {
                return list.finish(source);
            }
            lines.fill((source.line as usize).saturating_mul(16).min(MOST_ROOM), source)?;
        }
    })?;
    Ok((puzzle, list.found.named))
}
