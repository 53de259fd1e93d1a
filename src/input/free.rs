//! Lists in free form: bare codes, brackets, named values, and literals from source code.

use super::list::Found;
use super::shape::Shape;
use super::source::{Note, Purpose, Source};
use super::tokens::{QUOTES, Token, Tokens};
use super::words::{Keyword, Words};
use crate::Result;
use crate::error::Quoted;

const MAX_NESTING: usize = 64;
/// With `--keep-going`, a line of more bad items than this is given up.
const MAX_BAD_ITEMS: usize = 100_000;

/// The name that the coming values go by.
struct Key {
    /// `None` for a name that is not known.
    keyword: Option<Keyword>,
    text: String,
    depth: usize,
    values: usize,
    /// Whether it stood alone on its line, above its values.
    heading: bool,
    /// Whether its brackets hold words that are not codes.
    has_prose: bool,
}

struct Bracket {
    line: u64,
    /// The parentheses of a call hold no list of their own.
    is_list: bool,
}

pub(super) struct Free {
    purpose: Purpose,
    key: Option<Key>,
    open: Vec<Bracket>,
    /// The depth of a list that has closed. A value outside it is the target.
    closed: Option<usize>,
    /// Counts the lists begun, and which of them codes were read from. Bare codes are list 0.
    lists: u64,
    list_read: Option<u64>,
    /// Whether the text has had a bracket or a keyword, so that unknown names are to be expected.
    structured: bool,
    in_comment: bool,
    in_explanation: bool,
    shape: Shape,
    last_shape: Shape,
}

impl Free {
    pub fn new(purpose: Purpose) -> Self {
        let (key, open, closed, list_read, shape, last_shape) = Default::default();
        let (lists, structured, in_comment, in_explanation) = Default::default();
        Self {
            purpose,
            key,
            open,
            closed,
            lists,
            list_read,
            structured,
            in_comment,
            in_explanation,
            shape,
            last_shape,
        }
    }

    /// Whether a line of one code would now just be one more of the list.
    pub fn takes_plain_lines(&self) -> bool {
        self.key.is_none()
            && self.open.is_empty()
            && !(self.in_comment || self.in_explanation)
            && (self.purpose == Purpose::Targets
                || self.closed.is_none() && self.list_read == Some(0))
    }

    pub fn tokens<'a>(&self, words: &'a Words<'a>, line: &'a str) -> Tokens<'a> {
        Tokens::of_line(words, line, self.in_comment)
    }

    /// Takes a line that holds only a keyword as the name of what follows.
    pub fn heading(&mut self, keyword: Keyword, text: &str, source: &mut Source) -> Result<()> {
        let is_ours = matches!(keyword, Keyword::DeadEnds | Keyword::Code)
            || (keyword, self.purpose) == (Keyword::Target, Purpose::Targets);
        self.key = None;
        if !is_ours && !self.in_explanation {
            self.set_key(Some(keyword), text, source)?;
            self.end_line();
        }
        Ok(())
    }

    pub fn line(
        &mut self,
        line: &str,
        words: &Words<'_>,
        found: &mut Found,
        source: &mut Source,
    ) -> Result<()> {
        let mut tokens = self.tokens(words, line);
        self.shape = Shape::default();
        let read = self
            .read(&mut tokens, words, found, source)
            .and_then(|()| self.check_shape(line, words, source));
        self.in_comment = tokens.in_comment;
        self.end_line();
        // What is wrong with the last word of a text that was cut off is the cut.
        if read.is_err() && source.unended && tokens.rest.is_empty() {
            self.finish(source)?;
        }
        read
    }

    pub fn finish(&self, source: &Source) -> Result<()> {
        if let Some(bracket) = self.open.last() {
            return Err(error!(
                Invalid,
                "{}: the list is never closed",
                source.place(bracket.line)
            ));
        }
        ensure!(!self.in_comment, Invalid, "{}: a /* comment is never closed", source.name);
        Ok(())
    }

    fn read(
        &mut self,
        tokens: &mut Tokens<'_>,
        words: &Words<'_>,
        found: &mut Found,
        source: &mut Source,
    ) -> Result<()> {
        if let Some((keyword, text)) = declaration(tokens, words).filter(|_| self.open.is_empty()) {
            tokens.rest = &tokens.rest[text.len() + 1..];
            self.structured |= tokens.rest.contains(['[', '{', '(']);
            self.name_values(keyword, text, tokens, source)?;
        }
        // Prose is an error, unless it turns out to lead up to a name or a bracket.
        let (mut prose, mut bad_items) = (None, 0);
        while let Some(token) = tokens.next().filter(|_| !self.in_explanation) {
            let item = match token {
                Token::Word(word) => {
                    let code_like = words.is_code_like(word);
                    let next = tokens.clone().next();
                    let keyword = || Keyword::within(word).filter(|_| !words.is_exact(word));
                    match next {
                        Some(Token::Assign) if !code_like || keyword().is_some() => {
                            (prose, _) = (None, tokens.next());
                            self.name_values(keyword(), word, tokens, source)
                        }
                        Some(Token::Assign) if !self.is_skipping() => {
                            return Err(source.invalid(format_args!(
                                "{} has a value; list codes alone",
                                Quoted(word)
                            )));
                        }
                        Some(Token::Open { attached: true, .. } | Token::Syntax)
                            if words.whole(word).is_none() =>
                        {
                            prose = None;
                            keyword()
                                .map_or(Ok(()), |keyword| self.set_key(Some(keyword), word, source))
                        }
                        _ if code_like && prose.is_none() => self.value(word, words, found, source),
                        _ if word.starts_with('.') && !code_like => Ok(()),
                        _ if self.is_skipping() => {
                            self.skip_prose(source);
                            Ok(())
                        }
                        Some(_) if !code_like && keyword().is_some() => {
                            prose = None;
                            self.set_key(keyword(), word, source)
                        }
                        _ if self.open.is_empty() => Ok(_ = prose.get_or_insert(word)),
                        _ if word == "new" => Ok(()),
                        _ => self.value(word, words, found, source),
                    }
                }
                Token::Open { round, attached } => {
                    prose = prose.filter(|_| round && self.key.is_none());
                    self.open_bracket(!(round && attached), source)?;
                    Ok(())
                }
                Token::Close => self.close_bracket(source),
                Token::Syntax | Token::Assign => Ok(()),
            };
            match item {
                Err(error) if self.open.is_empty() || self.purpose == Purpose::DeadEnds => {
                    return Err(error);
                }
                Err(error) if bad_items == MAX_BAD_ITEMS => return Err(error),
                Err(error) => {
                    bad_items += 1;
                    found.fail(error);
                }
                Ok(()) => {}
            }
        }
        prose.map_or(Ok(()), |word| words.code(word, source).map(drop))
    }

    fn name_values(
        &mut self,
        keyword: Option<Keyword>,
        text: &str,
        tokens: &mut Tokens<'_>,
        source: &mut Source,
    ) -> Result<()> {
        self.set_key(keyword, text, source)?;
        if keyword.is_none() && tokens.skip_string() {
            self.skip_value(source);
            self.key = None;
        }
        Ok(())
    }

    fn set_key(&mut self, keyword: Option<Keyword>, text: &str, source: &mut Source) -> Result<()> {
        let name = Quoted(text.trim());
        match keyword {
            Some(Keyword::Lock) if self.purpose == Purpose::DeadEnds => {
                return Err(source.invalid(format_args!(
                    "{name} describes the lock, which a list cannot; use flags, or a .toml puzzle"
                )));
            }
            Some(Keyword::DeadEnds) if self.in_explanation => {
                return Err(source.invalid("a second puzzle begins here; give one at a time"));
            }
            Some(Keyword::Explanation) => {
                source.note(Note::Explanation, "skipped the explanation, from here to the end");
                self.in_explanation = true;
            }
            None if !self.structured && !self.in_explanation => {
                return Err(
                    source.invalid(format_args!("{name} is not a code, or a name for codes"))
                );
            }
            _ => {}
        }
        self.structured = true;
        let keyword = keyword.filter(|&keyword| keyword != Keyword::Lock);
        let text = text.trim().chars().take(80).collect();
        self.key = Some(Key {
            keyword,
            text,
            depth: self.open.len(),
            values: 0,
            heading: false,
            has_prose: false,
        });
        Ok(())
    }

    fn open_bracket(&mut self, is_list: bool, source: &Source) -> Result<()> {
        let depth = self.open.len();
        if depth == MAX_NESTING {
            return Err(
                source.locate(error!(Limit, "the limit for nesting is {MAX_NESTING} brackets"))
            );
        }
        self.key.take_if(|key| key.depth == depth && key.values > 0 && is_list);
        let begins_list = self.key.as_ref().map_or(depth == 0, |key| key.depth == depth);
        self.lists += u64::from(begins_list);
        self.structured = true;
        self.open.push(Bracket { line: source.line, is_list });
        Ok(())
    }

    fn close_bracket(&mut self, source: &Source) -> Result<()> {
        let depth = self.open.len();
        let bracket =
            self.open.pop().ok_or_else(|| source.invalid("this bracket closes no list"))?;
        let keyword = self.key.as_ref().map(|key| key.keyword);
        let held_deadends = self.list_read == Some(self.lists)
            || matches!(keyword, None | Some(Some(Keyword::DeadEnds)));
        if held_deadends && (bracket.is_list || depth == 1) {
            self.closed = Some(depth);
        }
        self.key.take_if(|key| key.depth + 1 >= depth);
        Ok(())
    }

    /// Whether the values now coming belong to a name that is of no use.
    fn is_skipping(&self) -> bool {
        self.key.as_ref().is_some_and(|key| match key.keyword {
            None => key.depth == self.open.len() || self.list_read != Some(self.lists),
            Some(keyword) => keyword == Keyword::Output,
        })
    }

    fn skip_prose(&mut self, source: &mut Source) {
        let depth = self.open.len();
        if let Some(key) = self.key.as_mut().filter(|key| key.depth < depth) {
            key.has_prose = true;
            self.skip_value(source);
        }
    }

    fn skip_value(&self, source: &mut Source) {
        let name = Quoted(self.key.as_ref().map_or("", |key| &key.text));
        source.note(
            Note::Value,
            format_args!("skipped the value of {name}, and of other names for no codes"),
        );
    }

    fn value(
        &mut self,
        word: &str,
        words: &Words<'_>,
        found: &mut Found,
        source: &mut Source,
    ) -> Result<()> {
        let depth = self.open.len();
        let after_list =
            self.purpose == Purpose::DeadEnds && self.closed.is_some_and(|closed| depth < closed);
        let mut keyword = if after_list { Keyword::Target } else { Keyword::Code };
        let mut is_single = after_list;
        if let Some(key) = &mut self.key {
            let bare = key.depth == depth;
            key.values +=
                usize::from(!bare || key.keyword.is_some() || words.whole(word).is_some());
            is_single = bare && !key.text.to_lowercase().ends_with('s');
            keyword = match key.keyword {
                // A list under any name is the list, but a lone value could be anything.
                None if !bare && !key.has_prose => Keyword::Code,
                None | Some(Keyword::Output) if key.has_prose || bare && key.values > 1 => {
                    let name = Quoted(&key.text);
                    return Err(source
                        .invalid(format_args!("it is not clear what the codes after {name} are")));
                }
                None | Some(Keyword::Output) => {
                    self.skip_value(source);
                    return Ok(());
                }
                Some(keyword) => keyword,
            };
        }

        self.shape.add(word, words);
        if self.purpose == Purpose::Targets || matches!(keyword, Keyword::Code | Keyword::DeadEnds)
        {
            let is_record = self.key.as_ref().is_some_and(|key| key.depth == depth);
            let list = if depth == 0 || is_record { 0 } else { self.lists };
            let is_second = self.list_read.replace(list).is_some_and(|old| old != list);
            if is_second && self.purpose == Purpose::DeadEnds {
                let word = Quoted(word);
                return Err(source.invalid(format_args!(
                    "{word} begins a second list, and it is not clear which holds the dead ends"
                )));
            }
        }
        found.add(keyword, is_single, word, words, source)
    }

    fn check_shape(&mut self, line: &str, words: &Words<'_>, source: &Source) -> Result<()> {
        let above = std::mem::replace(&mut self.last_shape, self.shape);
        let may_be_count = self.open.is_empty()
            && self
                .key
                .as_ref()
                .is_some_and(|key| key.keyword == Some(Keyword::DeadEnds) && !key.heading);
        let doubt = self.shape.doubt(
            line,
            words.lock.width(),
            (!self.structured).then_some(above),
            may_be_count,
        );
        doubt.map_or(Ok(()), |doubt| Err(source.invalid(doubt)))
    }

    /// A name lasts for its line or its brackets. One with no value yet lasts until the next.
    fn end_line(&mut self) {
        let depth = self.open.len();
        if let Some(key) = self.key.as_mut().filter(|key| key.depth == depth) {
            key.heading |= key.values == 0;
            let is_done =
                key.keyword.is_none() || key.keyword == Some(Keyword::Output) && key.values > 0;
            if is_done || !key.heading {
                self.key = None;
            }
        }
    }
}

/// The name in a line's `TYPE NAME: TYPE =`, and all the text before the sign.
fn declaration<'a>(
    tokens: &Tokens<'a>,
    words: &'a Words<'a>,
) -> Option<(Option<Keyword>, &'a str)> {
    let end = tokens.rest.bytes().take(200).position(|byte| byte == b'=')?;
    let head = &tokens.rest[..end];
    if tokens.in_comment || head.contains(QUOTES) || head.contains(['#', '/', '{']) {
        return None;
    }
    let (mut keyword, mut any) = (None, false);
    for token in Tokens::new(words, head, false) {
        if let Token::Word(word) = token {
            if words.is_exact(word)
                || words.whole(word).is_some() && Keyword::within(word).is_none()
            {
                return None;
            }
            (keyword, any) = (Keyword::within(word).or(keyword), true);
        }
    }
    any.then_some((keyword, head))
}
