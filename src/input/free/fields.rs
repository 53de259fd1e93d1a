//! Says of each value which name it goes by, and which brackets hold it.
//!
//! A name lasts for its line, or for the brackets that follow it. One that has no value on its line
//! is a heading, and lasts until the next name.

use super::doubts::doubt;
use super::tokens::{Gap, Token, Tokens};
use crate::Result;
use crate::error::Quoted;
use crate::input::MAX_DEPTH;
use crate::input::found::Found;
use crate::spec::{Keyword, Meaning, Source, heads_no_deadends, names};

/// Brackets are numbered as they open. Values outside them all have this number.
pub(super) const NO_BRACKET: u64 = 0;

pub(super) enum Item<'a> {
    Value(Value<'a>),
    /// A string under an unknown name, inside so many brackets.
    Text {
        name: &'a str,
        text: &'a str,
        depth: usize,
    },
    /// The same for a word that is no code.
    Prose {
        name: &'a str,
        text: &'a str,
        depth: usize,
    },
    /// Brackets with nothing in them. `is_literal` for `[]`, and not for `List.of()`.
    EmptyList {
        bracket: u64,
        is_literal: bool,
    },
    Explanation,
}

pub(super) struct Value<'a> {
    pub word: &'a str,
    pub name: Option<&'a Name>,
    /// The innermost bracket round it, and how many there are.
    pub bracket: u64,
    pub depth: usize,
    /// Whether it comes straight after its name, with no bracket between.
    pub is_direct: bool,
    /// Whether it is alone in brackets within brackets, as in `[["0120"], ["0007"]]`.
    pub is_cell: bool,
    pub gap: Gap,
}

pub(super) struct Name {
    pub text: String,
    pub meaning: Meaning,
    /// The innermost bracket round the name itself, and how many there are.
    pub bracket: u64,
    pub depth: usize,
    /// The bracket of the record that it is in, if that follows another, as in `{...}, {...}`.
    pub record: u64,
    /// How many values it has had, and how many of those were whole codes.
    pub values: usize,
    pub codes: usize,
    pub extent: Extent,
    /// Whether it comes first in the brackets of an unknown name, as in `range: {start: 1}`.
    pub is_under_unknown: bool,
    /// Whether its brackets hold words that are not codes.
    pub has_prose: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Extent {
    Line,
    Heading,
    /// A heading whose values have bullets.
    Bullets,
    /// A heading that has had a value, and then a blank line.
    Parted,
}

impl Name {
    pub fn keyword(&self) -> Option<Keyword> {
        self.meaning.keyword()
    }

    pub fn is_plural(&self) -> bool {
        names::is_plural(&self.text)
    }
}

struct Bracket {
    line: u64,
    number: u64,
    kind: Kind,
    is_empty: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    List,
    /// The parentheses of a call.
    Call,
    /// A call round one item, such as `String::from("0007")`. It has the number of its list.
    Wrapper,
}

#[derive(Default)]
pub(super) struct Fields {
    name: Option<Name>,
    open: Vec<Bracket>,
    opened: u64,
    /// Whether a bracket has just closed, and the last one that opened straight after another.
    has_just_closed: bool,
    record: u64,
    /// The bracket of the last value that was not straight after a name.
    listing: Option<u64>,
    /// Whether the text has had a bracket or a keyword, so that unknown names are to be expected.
    pub is_structured: bool,
    /// The line of a `target =`, `start =` or `goal =` that has had no value yet.
    unanswered: Option<u64>,
    /// How many brackets were open before `meta = {`, while its value is being passed over.
    meta_depth: Option<usize>,
    /// A word of this line that is an error, unless it turns out to lead up to a name or a bracket.
    prose: Option<String>,
}

impl Fields {
    pub fn depth(&self) -> usize {
        self.open.len()
    }

    fn bracket(&self) -> u64 {
        self.open.last().map_or(NO_BRACKET, |bracket| bracket.number)
    }

    /// Whether the line so far is like `Dead ends: 5`.
    pub fn is_after_deadends(&self) -> bool {
        let names_line =
            |name: &Name| name.keyword() == Some(Keyword::DeadEnds) && name.extent == Extent::Line;
        self.open.is_empty() && self.name.as_ref().is_some_and(names_line)
    }

    pub fn begin_line(&mut self, tokens: &mut Tokens<'_>) {
        self.prose = None;
        if self.open.is_empty() && tokens.join_declaration() {
            self.is_structured |= tokens.has_bracket_ahead();
        }
    }

    /// Takes a token, and any after it that belong to it.
    pub fn read<'a, 't: 'a>(
        &'a mut self,
        token: Token<'t>,
        tokens: &mut Tokens<'t>,
        found: &Found,
    ) -> Result<Option<Item<'a>>> {
        let is_after_close = std::mem::replace(&mut self.has_just_closed, token == Token::Close);
        if let Some(depth) = self.meta_depth {
            return self.pass_over_meta(token, depth, tokens, &found.source).map(|()| None);
        }
        match token {
            Token::Declared(name) => self.assign(name, tokens, found),
            Token::Word(word) => self.word(word, tokens, found),
            Token::Open { is_round, is_attached } => {
                // `assert (...)` may be a sentence, but not `assert [...]` or `x = foo (...)`.
                if !is_round || self.name.is_some() {
                    self.prose = None;
                }
                if is_after_close {
                    self.record = self.opened + 1;
                }
                self.open(is_round && is_attached, tokens, &found.source).map(|()| None)
            }
            Token::Close => self.close(found),
            Token::Syntax | Token::Assign => Ok(None),
        }
    }

    fn pass_over_meta(
        &mut self,
        token: Token<'_>,
        depth: usize,
        tokens: &mut Tokens<'_>,
        source: &Source,
    ) -> Result<()> {
        match token {
            Token::Open { .. } => self.open(false, tokens, source)?,
            Token::Close => _ = self.open.pop(),
            Token::Assign => _ = tokens.string(),
            _ => {}
        }
        self.meta_depth.take_if(|_| self.open.len() == depth);
        Ok(())
    }

    /// A word is a name, source code, a value or prose, by what it looks like and what follows.
    fn word<'a, 't: 'a>(
        &'a mut self,
        word: &'a str,
        tokens: &mut Tokens<'t>,
        found: &Found,
    ) -> Result<Option<Item<'a>>> {
        let words = &found.words;
        let is_code_like = words.is_code_like(word);
        let is_keyword = || Keyword::of(word).is_some() && !words.is_exact(word);
        self.fill_bracket();
        match tokens.peek() {
            Some(Token::Assign) if !is_code_like || is_keyword() => {
                tokens.next();
                self.assign(word, tokens, found)
            }
            // `0201: rusty`
            Some(Token::Assign) if !self.is_skipping() && !found.is_trusted() => {
                let why = format!("{} has a value; list codes alone", Quoted(word));
                Err(doubt(&why, found.source.line, &found.source))
            }
            // `vec![`, `String::`, or `deadEnds{`
            Some(Token::Open { is_attached: true, .. } | Token::Syntax)
                if words.whole(word).is_none() =>
            {
                self.prose = None;
                if is_keyword() { self.name(word, found) } else { Ok(None) }
            }
            _ if is_code_like && self.prose.is_none() => Ok(Some(self.value(word, tokens))),
            // `.to_string`
            _ if word.starts_with('.') && !is_code_like => Ok(None),
            _ if self.is_skipping() => Ok(Some(self.prose(word))),
            // `target 0202`
            Some(_) if !is_code_like && is_keyword() => self.name(word, found),
            _ if self.open.is_empty() => {
                self.prose.get_or_insert_with(|| word.to_owned());
                Ok(None)
            }
            _ if word == "new" => Ok(None),
            _ => Ok(Some(self.value(word, tokens))),
        }
    }

    /// Takes a name before `=` or `:`. A string under an unknown one is passed over whole.
    fn assign<'a, 't: 'a>(
        &mut self,
        text: &'a str,
        tokens: &mut Tokens<'t>,
        found: &Found,
    ) -> Result<Option<Item<'a>>> {
        if text.trim() == "meta" && matches!(tokens.peek(), Some(Token::Open { .. })) {
            self.meta_depth = Some(self.depth());
            return self.end_name(&found.source).map(|()| None);
        }
        let item = self.name(text, found)?;
        match self.name.as_ref().map(Name::keyword) {
            Some(Some(Keyword::Target | Keyword::Start | Keyword::Goal)) if found.is_puzzle() => {
                self.unanswered = Some(found.source.line);
                if tokens.is_before_empty_string() {
                    self.check_answered(&found.source)?;
                }
            }
            Some(None) if let Some(string) = tokens.string() => {
                self.name = None;
                return Ok(Some(Item::Text {
                    name: text.trim(),
                    text: string,
                    depth: self.depth(),
                }));
            }
            _ => {}
        }
        Ok(item)
    }

    /// Begins a name.
    pub fn name(&mut self, text: &str, found: &Found) -> Result<Option<Item<'static>>> {
        let text = text.trim();
        let refuse = |why: &str| Err(found.source.invalid(format_args!("{} {why}", Quoted(text))));
        let meaning = match Meaning::of(text) {
            _ if found.words.is_exact(text) => Meaning::Unknown,
            Meaning::Whole(Keyword::Rule) if found.is_puzzle() => {
                return refuse(
                    "describes the lock or its rules, which a list cannot; \
                     write the puzzle as TOML or JSON",
                );
            }
            Meaning::Misspelt(meant) if found.is_puzzle() => {
                return refuse(&format!("is not a known name; did you mean {meant}?"));
            }
            Meaning::Misspelt(_) | Meaning::Unknown
                if !self.is_structured && !found.is_trusted() =>
            {
                return refuse("is not a code, or a name for codes");
            }
            Meaning::Whole(Keyword::Rule) => Meaning::Unknown,
            meaning => meaning,
        };
        let is_unknown = |outer: &Name| outer.keyword().is_none() && outer.depth < self.depth();
        let is_under_unknown = self.name.as_ref().is_some_and(is_unknown);
        self.end_name(&found.source)?;
        self.prose = None;
        self.is_structured = true;
        if meaning == Meaning::Whole(Keyword::Explanation) {
            return Ok(Some(Item::Explanation));
        }
        self.name = Some(Name {
            text: text.chars().take(80).collect(),
            meaning,
            bracket: self.bracket(),
            depth: self.depth(),
            record: if self.bracket() >= self.record { self.record } else { NO_BRACKET },
            values: 0,
            codes: 0,
            extent: Extent::Line,
            is_under_unknown,
            has_prose: false,
        });
        Ok(None)
    }

    pub fn end_name(&mut self, source: &Source) -> Result<()> {
        self.check_answered(source)?;
        self.name = None;
        Ok(())
    }

    fn value<'a>(&'a mut self, word: &'a str, tokens: &Tokens<'_>) -> Item<'a> {
        let depth = self.depth();
        let bracket = self.bracket();
        let is_direct = self.name.as_ref().is_some_and(|name| name.depth == depth);
        if let Some(name) = &mut self.name {
            name.values += 1;
            name.codes += usize::from(is_direct && tokens.words.whole(word).is_some());
            if name.extent == Extent::Heading && tokens.has_bullet {
                name.extent = Extent::Bullets;
            }
        }
        if !is_direct {
            self.listing = Some(bracket);
        }
        self.unanswered = None;
        let is_cell = depth > 1 && tokens.peek() == Some(Token::Close);
        let name = self.name.as_ref();
        Item::Value(Value {
            word,
            name,
            bracket,
            depth,
            is_direct,
            is_cell,
            gap: tokens.gap_before,
        })
    }

    fn prose<'a>(&'a mut self, text: &'a str) -> Item<'a> {
        let depth = self.depth();
        let name = self.name.as_mut().expect("only a name makes words be skipped");
        name.has_prose |= name.depth < depth;
        Item::Prose { name: &name.text, text, depth }
    }

    /// Whether the words now coming belong to a name that holds no codes.
    fn is_skipping(&self) -> bool {
        self.name.as_ref().is_some_and(|name| match name.keyword() {
            None => name.depth == self.depth() || self.listing != Some(self.bracket()),
            Some(keyword) => keyword == Keyword::Expected,
        })
    }

    fn fill_bracket(&mut self) {
        if let Some(bracket) = self.open.last_mut() {
            bracket.is_empty = false;
        }
    }

    fn open(&mut self, is_call: bool, tokens: &Tokens<'_>, source: &Source) -> Result<()> {
        let depth = self.depth();
        if depth == MAX_DEPTH {
            return Err(
                source.locate(error!(Limit, "the limit for nesting is {MAX_DEPTH} brackets"))
            );
        }
        let has_one_item = || tokens.clone().take(2).any(|token| token == Token::Close);
        let is_in_list = self.open.last().is_some_and(|bracket| bracket.kind == Kind::List);
        let callee = tokens.last_word;
        let converts =
            callee.starts_with('.') || matches!(callee, "String" | "string" | "str" | "from");
        let kind = if !is_call {
            self.name.take_if(|name| name.depth == depth && name.values > 0);
            Kind::List
        } else if (is_in_list || converts) && has_one_item() {
            Kind::Wrapper
        } else {
            Kind::Call
        };
        self.opened += 1;
        let number = if kind == Kind::Wrapper { self.bracket() } else { self.opened };
        self.fill_bracket();
        self.open.push(Bracket { line: source.line, number, kind, is_empty: true });
        self.is_structured = true;
        self.unanswered = None;
        Ok(())
    }

    fn close(&mut self, found: &Found) -> Result<Option<Item<'static>>> {
        let source = &found.source;
        let bracket =
            self.open.pop().ok_or_else(|| source.invalid("this bracket closes no list"))?;
        let depth = self.depth();
        let may_be_deadends = match &self.name {
            // `tags = []` is not their list.
            Some(name) if name.keyword().is_none() => name.depth < depth,
            Some(name) => name.keyword() == Some(Keyword::DeadEnds),
            None => true,
        };
        // `deadends = List.of()` and `open(List.of(), "0202")` have a list, but `main()` has none.
        let is_argument = self.open.last().is_some_and(|outer| outer.kind == Kind::Call);
        let is_literal = bracket.kind == Kind::List;
        let is_list =
            is_literal || (bracket.kind == Kind::Call && (is_argument || self.name.is_some()));
        self.check_answered(source)?;
        self.name.take_if(|name| name.depth >= depth);
        let is_empty_list = bracket.is_empty && is_list && may_be_deadends && !found.is_trusted();
        Ok(is_empty_list.then_some(Item::EmptyList { bracket: bracket.number, is_literal }))
    }

    pub fn end_line(&mut self, source: &Source) {
        let depth = self.depth();
        let Some(name) = self.name.as_mut().filter(|name| name.depth == depth) else { return };
        if name.values == 0 {
            name.extent = Extent::Heading;
        }
        let goes_on = match name.keyword() {
            Some(Keyword::Expected) => name.values == 0,
            Some(_) => name.extent != Extent::Line,
            // `blocked:` may head the dead ends, but `goal_turns =` has its value below it.
            None => name.values == 0 && heads_no_deadends(&name.text),
        };
        if !goes_on {
            if name.values == 0 {
                source.note_once(format!("skipped the name {}", Quoted(&name.text)));
            }
            self.name = None;
        }
    }

    pub fn pass_blank_line(&mut self) {
        if let Some(name) =
            self.name.as_mut().filter(|name| name.extent != Extent::Line && name.values > 0)
        {
            name.extent = Extent::Parted;
        }
    }

    /// Refuses prose that led up to nothing, as the code that it is not.
    pub fn check_prose(&self, found: &Found) -> Result<()> {
        self.prose.iter().try_for_each(|word| found.words.code(word, &found.source).map(drop))
    }

    /// Refuses `target = ""`, which would otherwise be a puzzle with no target.
    pub fn check_answered(&self, source: &Source) -> Result<()> {
        match (self.unanswered, &self.name) {
            (Some(line), Some(name)) => Err(source.invalid_at(
                line,
                format_args!("{} has no code; give one, or remove it", Quoted(&name.text)),
            )),
            _ => Ok(()),
        }
    }

    pub fn check_closed(&self, source: &Source) -> Result<()> {
        match self.open.last() {
            Some(bracket) => Err(source.invalid_at(bracket.line, "the list is never closed")),
            None => Ok(()),
        }
    }
}
