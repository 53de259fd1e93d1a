//! Gives each value of a case its part, by its name and by where it stands.

use super::Trust;
use super::doubts::{Bare, Shape, doubt};
use super::lists::{Kind, Lists};
use super::tokens::{Token, Tokens};
use crate::error::Quoted;
use crate::input::found::{Found, Purpose, expected};
use crate::input::text::{Keyword, Note, Source, Words};
use crate::{Code, Error, Result};

/// With `--keep-going`, a line of more bad items than this is given up.
const MAX_BAD_ITEMS: usize = 100_000;

/// The name that the coming values go by. It lasts for its line, or for its brackets.
struct Name {
    /// `None` for a name that is not known.
    keyword: Option<Keyword>,
    text: String,
    depth: usize,
    values: usize,
    /// Whether it stood alone on its line, and so lasts until the next name.
    is_heading: bool,
    /// Whether its brackets hold words that are not codes.
    has_prose: bool,
}

pub(super) struct Values {
    pub trust: Trust,
    /// Whether the codes stand under a lone heading.
    pub is_column: bool,
    /// Whether an explanation has just begun.
    pub is_explaining: bool,
    /// What to say of a title that may hold a dead end, if the list turns out bare or absent.
    pub title_doubt: Option<Error>,
    name: Option<Name>,
    lists: Lists,
    /// Whether the text has had a bracket or a keyword, so that unknown names are to be expected.
    is_structured: bool,
    shapes: [Shape; 2],
    bare: Bare,
    /// The line of the first short number in the list, and of a code in a field that was skipped.
    short_line: Option<u64>,
    skipped_line: Option<u64>,
    /// The lines of the case's target, and of a start that came below it.
    target_line: u64,
    late_start: Option<u64>,
}

/// What reading a line needs besides.
struct Context<'a> {
    words: &'a Words,
    found: &'a mut Found,
    source: &'a mut Source,
}

impl Values {
    pub fn new(trust: Trust) -> Self {
        Self {
            trust,
            is_column: false,
            is_explaining: false,
            title_doubt: None,
            name: None,
            lists: Lists::default(),
            is_structured: false,
            shapes: Default::default(),
            bare: Bare::default(),
            short_line: None,
            skipped_line: None,
            target_line: 0,
            late_start: None,
        }
    }

    pub fn takes_plain_lines(&self, purpose: Purpose) -> Option<bool> {
        let is_listing =
            purpose == Purpose::Targets || (self.lists.is_reading(0) && !self.lists.is_past_list());
        let may_pad = self.trust > Trust::File || self.bare.is_spreadsheet();
        (self.name.is_none() && self.lists.depth() == 0 && is_listing).then_some(may_pad)
    }

    pub fn add_plain_lines(&mut self, codes: &[Code], words: &Words) {
        if self.trust == Trust::File {
            self.bare.add_lines(codes, words);
        }
    }

    pub fn is_answered(&self, found: &Found) -> bool {
        !found.case.expected.is_empty() && self.is_complete(found) && self.lists.depth() == 0
    }

    fn is_complete(&self, found: &Found) -> bool {
        self.lists.has_list && found.case.has_question()
    }

    pub fn line(
        &mut self,
        line: &str,
        tokens: &mut Tokens<'_>,
        words: &Words,
        found: &mut Found,
        source: &mut Source,
    ) -> Result<()> {
        let cx = &mut Context { words, found, source };
        self.shapes = [Shape::default(), self.shapes[0]];
        let read = match self.lone_keyword(tokens.clone(), words) {
            Some((keyword, text)) => self.heading(keyword, text, cx),
            None => self.items(tokens, cx).and_then(|()| self.check_shape(line, cx)),
        };
        let depth = self.lists.depth();
        if let Some(name) = self.name.as_mut().filter(|name| name.depth == depth) {
            name.is_heading |= name.values == 0;
            let is_done = name.keyword.is_none()
                || (name.keyword == Some(Keyword::Expected) && name.values > 0);
            if is_done || !name.is_heading {
                self.name = None;
            }
        }
        read
    }

    fn lone_keyword<'t>(
        &self,
        mut tokens: Tokens<'t>,
        words: &Words,
    ) -> Option<(Keyword, &'t str)> {
        let (Some(Token::Word(word)), None) = (tokens.next(), tokens.next()) else { return None };
        // Further down, a word that is a code in the other letter case is that code.
        let is_code = words.is_exact(word) || (words.whole(word).is_some() && self.lists.has_list);
        Some((Keyword::exact(word).filter(|_| !is_code)?, word))
    }

    fn heading(&mut self, keyword: Keyword, text: &str, cx: &mut Context<'_>) -> Result<()> {
        let is_column = matches!(keyword, Keyword::DeadEnds | Keyword::Code)
            || (keyword, cx.found.purpose) == (Keyword::Target, Purpose::Targets);
        if !is_column {
            return self.set_name(Some(keyword), text, cx);
        }
        self.name = None;
        (self.is_column, self.trust) = (true, self.trust.max(Trust::Column));
        Ok(())
    }

    fn items(&mut self, tokens: &mut Tokens<'_>, cx: &mut Context<'_>) -> Result<()> {
        if let Some((keyword, text)) = tokens.declaration().filter(|_| self.lists.depth() == 0) {
            tokens.rest = &tokens.rest[text.len() + 1..];
            self.is_structured |= tokens.rest.contains(['[', '{', '(']);
            self.assign(keyword, text, tokens, cx)?;
        }
        // Prose is an error, unless it turns out to lead up to a name or a bracket.
        let mut prose = None;
        let mut callee = "";
        let mut bad_items = 0;
        while let Some(token) = tokens.next().filter(|_| !self.is_explaining) {
            let item = match token {
                Token::Word(word) => {
                    callee = word;
                    self.word(word, &mut prose, tokens, cx)
                }
                Token::Open { round, attached } => {
                    prose = prose.filter(|_| round && self.name.is_none());
                    Ok(self.open(round && attached, callee, tokens, cx)?)
                }
                Token::Close => self.close(cx),
                Token::Syntax | Token::Assign => Ok(()),
            };
            if let Err(error) = item {
                let is_an_item = cx.found.purpose == Purpose::Targets && self.lists.depth() > 0;
                bad_items += 1;
                if !is_an_item || bad_items > MAX_BAD_ITEMS {
                    return Err(error);
                }
                cx.found.fail(error);
            }
        }
        prose.map_or(Ok(()), |word| cx.words.code(word, cx.source).map(drop))
    }

    /// A word is a name, source code, a value or prose, by what it looks like and what follows.
    fn word<'t>(
        &mut self,
        word: &'t str,
        prose: &mut Option<&'t str>,
        tokens: &mut Tokens<'t>,
        cx: &mut Context<'_>,
    ) -> Result<()> {
        let words = cx.words;
        let (is_code_like, next) = (words.is_code_like(word), tokens.clone().next());
        let keyword = || Keyword::within(word).filter(|_| !words.is_exact(word));
        self.lists.fill();
        match next {
            Some(Token::Assign) if !is_code_like || keyword().is_some() => {
                *prose = None;
                tokens.next();
                self.assign(keyword(), word, tokens, cx)
            }
            Some(Token::Assign) if !self.is_skipping() && self.trust != Trust::List => Err(doubt(
                &format!("{} has a value; list codes alone", Quoted(word)),
                cx.source.line,
                cx.source,
            )),
            Some(Token::Open { attached: true, .. } | Token::Syntax)
                if words.whole(word).is_none() =>
            {
                *prose = None;
                keyword().map_or(Ok(()), |keyword| self.set_name(Some(keyword), word, cx))
            }
            _ if is_code_like && prose.is_none() => self.value(word, tokens, cx),
            _ if word.starts_with('.') && !is_code_like => Ok(()),
            _ if self.is_skipping() => {
                let depth = self.lists.depth();
                if let Some(name) = self.name.as_mut().filter(|name| name.depth < depth) {
                    name.has_prose = true;
                    self.note_skipped(cx.source);
                }
                Ok(())
            }
            Some(_) if !is_code_like && keyword().is_some() => {
                *prose = None;
                self.set_name(keyword(), word, cx)
            }
            _ if self.lists.depth() == 0 => Ok(_ = prose.get_or_insert(word)),
            _ if word == "new" => Ok(()),
            _ => self.value(word, tokens, cx),
        }
    }

    /// Takes a name before `=` or `:`. A string under an unknown one is skipped whole.
    fn assign(
        &mut self,
        keyword: Option<Keyword>,
        text: &str,
        tokens: &mut Tokens<'_>,
        cx: &mut Context<'_>,
    ) -> Result<()> {
        self.set_name(keyword, text, cx)?;
        let Some(string) = keyword.is_none().then(|| tokens.string()).flatten() else {
            return Ok(());
        };
        if text == "name"
            && self.lists.depth() == 1
            && !self.lists.is_reading(0)
            && cx.found.purpose == Purpose::DeadEnds
        {
            self.begin_case_if(cx.found.case.name.is_some(), cx)?;
            if cx.found.case.name.replace(string.to_owned()).is_some() && self.trust != Trust::List
            {
                return Err(cx.source.invalid(
                    "a second puzzle begins here; for several, write valid JSON and nothing else",
                ));
            }
        } else {
            self.skip(string, cx)?;
        }
        self.name = None;
        Ok(())
    }

    fn set_name(
        &mut self,
        keyword: Option<Keyword>,
        text: &str,
        cx: &mut Context<'_>,
    ) -> Result<()> {
        let (text, is_puzzle) = (text.trim(), cx.found.purpose == Purpose::DeadEnds);
        let why = match keyword {
            Some(Keyword::Lock) if is_puzzle => Some(
                "describes the lock, which a list cannot; write the puzzle as TOML or JSON \
                 (past 8 MiB, as JSON that begins with wheels and labels)"
                    .into(),
            ),
            None => match super::misspelt(text).filter(|_| is_puzzle) {
                Some(meant) => Some(format!("is not a known name; did you mean {meant}?")),
                None => (!self.is_structured && self.trust != Trust::List)
                    .then(|| "is not a code, or a name for codes".into()),
            },
            _ => None,
        };
        if let Some(why) = why {
            return Err(cx.source.invalid(format_args!("{} {why}", Quoted(text))));
        }
        self.is_explaining = keyword == Some(Keyword::Explanation);
        self.is_structured = true;
        let keyword =
            keyword.filter(|keyword| !matches!(keyword, Keyword::Lock | Keyword::Explanation));
        let (text, depth) = (text.chars().take(80).collect(), self.lists.depth());
        self.name =
            Some(Name { keyword, text, depth, values: 0, is_heading: false, has_prose: false });
        Ok(())
    }

    fn open(
        &mut self,
        is_call: bool,
        callee: &str,
        tokens: &Tokens<'_>,
        cx: &mut Context<'_>,
    ) -> Result<()> {
        let mut inside = tokens.clone();
        let has_one_item =
            inside.next() == Some(Token::Close) || inside.next() == Some(Token::Close);
        let in_list = self.lists.open.last().is_some_and(|bracket| bracket.kind == Kind::List);
        let converts =
            callee.starts_with('.') || matches!(callee, "String" | "string" | "str" | "from");
        let kind = match is_call {
            true if has_one_item && (in_list || converts) => Kind::Wrapper,
            true => Kind::Call,
            false => Kind::List,
        };
        let depth = self.lists.depth();
        self.name.take_if(|name| name.depth == depth && name.values > 0 && !is_call);
        self.is_structured = true;
        self.lists.open(kind, cx.source)
    }

    fn close(&mut self, cx: &mut Context<'_>) -> Result<()> {
        let bracket = self.lists.close(cx.source)?;
        let depth = self.lists.depth();
        let is_argument = self.lists.open.last().is_some_and(|outer| outer.kind == Kind::Call);
        let may_be_list = match &self.name {
            Some(name) if name.keyword.is_none() => name.depth < depth,
            Some(name) => name.keyword == Some(Keyword::DeadEnds),
            None => true,
        };
        let is_list = bracket.kind == Kind::List
            || (bracket.kind == Kind::Call && (is_argument || self.name.is_some()));
        if bracket.is_empty && is_list && may_be_list && self.trust != Trust::List {
            self.begin_case_if(bracket.kind == Kind::List, cx)?;
            self.lists.end_list();
        }
        self.name.take_if(|name| name.depth >= depth);
        Ok(())
    }

    /// Whether the values now coming belong to a name that holds no codes.
    fn is_skipping(&self) -> bool {
        self.name.as_ref().is_some_and(|name| match name.keyword {
            None => {
                name.depth == self.lists.depth() || !self.lists.is_reading(self.lists.current())
            }
            Some(keyword) => keyword == Keyword::Expected,
        })
    }

    /// Passes over a lone value under an unknown name. A code is only passed over in a record.
    fn skip(&mut self, word: &str, cx: &mut Context<'_>) -> Result<()> {
        if cx.words.is_pattern(word) && cx.found.purpose == Purpose::DeadEnds {
            match self.lists.depth() {
                _ if self.trust == Trust::List => {
                    return cx.found.add(Keyword::Code, false, word, cx.words, cx.source);
                }
                0 => return Err(self.unclear(cx.source)),
                _ => _ = self.skipped_line.get_or_insert(cx.source.line),
            }
        }
        self.note_skipped(cx.source);
        Ok(())
    }

    fn name_text(&self) -> Quoted<'_> {
        Quoted(self.name.as_ref().map_or("", |name| &name.text))
    }

    fn note_skipped(&self, source: &mut Source) {
        source.note(
            Note::Value,
            format_args!(
                "skipped the value of {}, and of other names for no codes",
                self.name_text()
            ),
        );
    }

    fn unclear(&self, source: &Source) -> Error {
        doubt(
            &format!(
                "it is not clear what the codes after {} are; name them, or remove them",
                self.name_text()
            ),
            source.line,
            source,
        )
    }

    fn value(&mut self, word: &str, tokens: &Tokens<'_>, cx: &mut Context<'_>) -> Result<()> {
        let (depth, line) = (self.lists.depth(), cx.source.line);
        let (is_puzzle, is_short) =
            (cx.found.purpose == Purpose::DeadEnds, cx.words.is_short_number(word.as_bytes()));
        let mut named = None;
        let mut is_field = false;
        if let Some(name) = &mut self.name {
            (named, is_field) = (name.keyword, name.depth == depth);
            name.values +=
                usize::from(!is_field || named.is_some() || cx.words.whole(word).is_some());
            let is_unclear =
                name.has_prose || (is_field && name.values > 1 && self.trust != Trust::List);
            match named {
                None | Some(Keyword::Expected) if is_unclear => return Err(self.unclear(cx.source)),
                None if is_field => return self.skip(word, cx),
                Some(Keyword::Expected) => {
                    let turns = word.trim_end_matches('.').parse().ok().and_then(expected);
                    cx.found.case.expected.truncate(name.values - 1);
                    cx.found.case.expected.extend(turns.filter(|_| is_puzzle));
                    return Ok(());
                }
                _ => {}
            }
        }

        let is_past_list =
            is_puzzle && named.is_none() && self.lists.is_past_list() && self.trust != Trust::List;
        let keyword = named.unwrap_or(if is_past_list { Keyword::Target } else { Keyword::Code });
        let is_single =
            is_past_list || (is_field && !self.name_text().0.to_lowercase().ends_with('s'));
        self.shapes[0].add(word, cx.words);
        match keyword {
            _ if !is_puzzle => self.lists.has_list = true,
            _ if is_past_list && is_short => return Err(outside(line, cx.source)),
            Keyword::Target => {
                let is_renamed = self.name.as_ref().is_some_and(|name| name.values == 1);
                self.begin_case_if(
                    is_renamed && named.is_some() && !cx.found.case.targets.is_empty(),
                    cx,
                )?;
                self.target_line = line;
            }
            Keyword::Start => {
                self.begin_case_if(
                    cx.found.case.start.is_some() || !cx.found.case.expected.is_empty(),
                    cx,
                )?;
                self.late_start =
                    Some(line).filter(|_| self.is_complete(cx.found) && line > self.target_line);
            }
            Keyword::Goal => {}
            _ => self.deadend(word, if is_field { 0 } else { self.lists.current() }, tokens, cx)?,
        }
        cx.found.add(keyword, is_single, word, cx.words, cx.source)
    }

    /// Checks that a dead end is of the case's one list, or begins another case.
    fn deadend(
        &mut self,
        word: &str,
        list: u64,
        tokens: &Tokens<'_>,
        cx: &mut Context<'_>,
    ) -> Result<()> {
        let line = cx.source.line;
        let is_renamed = self
            .name
            .as_ref()
            .is_some_and(|name| name.values == 1 && name.depth == 0 && name.keyword.is_some());
        self.begin_case_if(!self.lists.is_reading(list) || is_renamed, cx)?;
        let is_bare = self.lists.depth() == 0 && self.name.is_none() && !self.is_column;
        self.title_doubt.take().filter(|_| is_bare).map_or(Ok(()), Err)?;
        let is_alone = self.lists.depth() > 1 && tokens.clone().next() == Some(Token::Close);
        if !self.lists.add(list, is_alone) && self.trust != Trust::List {
            let why = format!(
                "{} begins a second list, and it is not clear which holds the dead ends",
                Quoted(word)
            );
            return Err(self
                .short_line
                .map_or_else(|| doubt(&why, line, cx.source), |line| outside(line, cx.source)));
        }
        if cx.words.is_short_number(word.as_bytes()) {
            self.short_line.get_or_insert(line);
        }
        if self.lists.depth() == 0 && self.trust == Trust::File {
            self.bare.add(word, tokens.gap_before, cx.words, line);
        }
        Ok(())
    }

    /// Begins another case if this one is complete and `is_new` says that something repeats.
    fn begin_case_if(&mut self, is_new: bool, cx: &mut Context<'_>) -> Result<()> {
        if !is_new || !self.is_complete(cx.found) {
            return Ok(());
        }
        if let Some(line) = self.late_start.filter(|_| cx.found.case.expected.is_empty()) {
            let error = error!(
                Invalid,
                "it is not clear which case this start belongs to; put it before that case's target"
            );
            return Err(error.at(cx.source.at(line)));
        }
        self.end_case(cx.words, cx.found, cx.source).map(drop)
    }

    /// Hands on the case if it is complete, and gives whether it was.
    pub fn end_case(&mut self, words: &Words, found: &mut Found, source: &Source) -> Result<bool> {
        if !self.is_complete(found) {
            return Ok(false);
        }
        self.check_case(found, source)?;
        self.lists.begin_case();
        (self.short_line, self.skipped_line, self.late_start) = (None, None, None);
        found.next_case(words, source).map(|()| true)
    }

    /// The checks that need a whole case.
    pub fn check_case(&mut self, found: &Found, source: &Source) -> Result<()> {
        std::mem::take(&mut self.bare).finish(source)?;
        self.title_doubt.take().filter(|_| !self.lists.has_list).map_or(Ok(()), Err)?;
        let (why, line) = match self.skipped_line {
            Some(line) if !self.lists.has_list => {
                ("it is not clear what the code here is; name it deadend", line)
            }
            _ if found.case.line == 0 || self.is_complete(found) => return Ok(()),
            _ if self.lists.has_list => {
                ("a second list begins here, with no target of its own", found.case.line)
            }
            _ if found.case.has_question() => {
                ("a second target is here, with no list of its own", found.case.line)
            }
            _ => ("a case begins here, and has no list and no target", found.case.line),
        };
        Err(error!(Invalid, "{why}").at(source.at(line)))
    }

    pub fn check_closed(&self, source: &Source) -> Result<()> {
        let unclosed = self.lists.open.last();
        unclosed.map_or(Ok(()), |bracket| {
            Err(error!(Invalid, "the list is never closed").at(source.at(bracket.line)))
        })
    }

    fn check_shape(&self, line: &str, cx: &Context<'_>) -> Result<()> {
        let is_named = self.lists.depth() == 0
            && self
                .name
                .as_ref()
                .is_some_and(|name| name.keyword == Some(Keyword::DeadEnds) && !name.is_heading);
        let above = (!self.is_structured).then_some(self.shapes[1]);
        let why = self.shapes[0]
            .doubt(line, cx.words.wheels, above, is_named)
            .filter(|_| self.trust != Trust::List);
        why.map_or(Ok(()), |why| Err(doubt(why, cx.source.line, cx.source)))
    }
}

fn outside(line: u64, source: &Source) -> Error {
    doubt(
        "a short number outside the list may be a count or an answer; remove it, or write the code in full",
        line,
        source,
    )
}
