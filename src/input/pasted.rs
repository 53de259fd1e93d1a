//! Translates pasted source code, a judge's test box or a problem page to JSON.
//!
//! ```text
//! let deadends = vec!["0201"]; let target = "0202";      {"deadends":["0201"],"target":"0202"}
//! ```

use serde_json::json;

use super::declaration::{is_syntax, name, skip_constructor, starts_list};
use super::lexer::{Lexer, Token, unescaped, without_bullet};
use super::page::{is_page, without_prose};
use super::translate::{Json, Translated};
use super::{MAX_DEPTH, Reader};
use crate::error::Quoted;
use crate::spec::{Key, is_descriptive, unknown_key};
use crate::{Error, Result};

const STATEMENT: &str = "NAME = VALUE, as in deadends = [...], target = ...";

/// Returns a JSON object for each case.
pub(super) fn to_json(text: &str, labels: &str, reader: &Reader) -> Translated {
    let code = if is_page(text) { &without_prose(text)? } else { text };
    let lexer = Lexer::new(code, labels, false);
    let mut paste = Paste { lexer, json: Json::new(code), reader, shared: None, nameless: 0 };
    match paste.statements() {
        Ok(()) => Ok(paste.json.out + "}"),
        Err(error) => Err((paste.json.lines.line, error)),
    }
}

struct Paste<'t> {
    lexer: Lexer<'t>,
    json: Json<'t>,
    reader: &'t Reader,
    /// The keys above the first case, once that has begun.
    shared: Option<String>,
    /// How many values with no name the current case has.
    nameless: usize,
}

impl Paste<'_> {
    fn statements(&mut self) -> Result<()> {
        self.json.out.push('{');
        loop {
            self.skip_separators();
            self.json.go_to(self.lexer.rest);
            if self.lexer.rest.is_empty() {
                ensure!(!self.lexer.in_comment, Invalid, "a /* comment is never closed");
                return Ok(());
            }
            match name(&mut self.lexer) {
                Some((name, _)) if Key::named(&name) == Some(Key::Input) => self.next_case(),
                Some((name, mark)) => self.field(&name, mark)?,
                None => self.nameless_value()?,
            }
        }
    }

    /// Skips separators and bullets, and returns how many line ends it passed.
    fn skip_separators(&mut self) -> usize {
        let mut line_ends = 0;
        while let Some(token @ (Token::Separator(_) | Token::LineEnd)) = self.lexer.peek() {
            self.lexer.next();
            if token == Token::LineEnd {
                line_ends += 1;
                let line = self.lexer.clone().skip_line();
                self.lexer.advance(line.len() - without_bullet(line).len());
            }
        }
        self.lexer.skip_blanks();
        line_ends
    }

    fn next_case(&mut self) {
        match &self.shared {
            Some(shared) => self.json.out += &format!("}}{shared}"),
            None => self.shared = Some(self.json.out.replace('\n', "")),
        }
        self.nameless = 0;
    }

    /// A test box has a list of dead ends and then a target, for each case.
    fn nameless_value(&mut self) -> Result<()> {
        let is_list = starts_list(&self.lexer);
        if is_list && self.nameless == 2 {
            self.shared.get_or_insert_with(|| "{".to_owned());
            self.next_case();
        }
        if self.nameless != usize::from(!is_list) {
            return Err(self.unexpected(STATEMENT));
        }
        self.nameless += 1;
        self.json.key(if is_list { "deadends" } else { "target" });
        let start = self.json.out.len();
        self.value(0)?;
        let is_flat = self.json.out[start..].matches('[').count() < 2;
        ensure!(is_flat, Invalid, "a list of lists needs a name, as in deadends = [[...]]");
        Ok(())
    }

    fn field(&mut self, field: &str, mark: char) -> Result<()> {
        let key = Key::named(field).filter(|_| !self.reader.ignores(field));
        if key.is_none() && !is_descriptive(field) && !self.reader.ignores(field) {
            return Err(unknown_key(field));
        }
        let mut after = self.lexer.clone();
        let is_one_value = starts_list(&after)
            || (after.next().is_some() && matches!(after.next(), Some(Token::Separator(_))));
        if key.is_none() && mark == ':' && !is_one_value {
            // The value is prose, which runs to the end of the line.
            let fronts = self.lexer.skip_line().rsplit([':', '=']).skip(1);
            let mut names = fronts.filter_map(|front| front.trim().rsplit([' ', ',']).next());
            let hides_key = names.any(|name| Key::named(name).is_some());
            ensure!(
                !hides_key,
                Invalid,
                "this text is followed by a key; put the key on its own line"
            );
            return Ok(());
        }
        self.json.key(field);
        let is_below = self.skip_separators() > 0;
        let is_value = |lexer: &Lexer| !lexer.rest.is_empty() && name(&mut lexer.clone()).is_none();
        ensure!(is_value(&self.lexer), Invalid, "{} has no value", Quoted(field));
        self.json.go_to(self.lexer.rest);
        let start = self.lexer.clone();
        let is_bare = !starts_list(&start);
        let length = self.json.out.len();
        self.value(0)?;

        // A list with no brackets runs to the end of its line. If it begins below its name, it runs
        // to the next name, though a blank line ends goals and targets.
        let is_set = matches!(key, Some(Key::DeadEnds | Key::Allowed));
        let is_list = is_bare && (is_set || matches!(key, Some(Key::Goals | Key::Targets)));
        let most_line_ends = if is_below && is_set { usize::MAX } else { usize::from(is_below) };
        let mut words = Vec::from_iter(start.peek().and_then(Token::text));
        let mut end = self.lexer.clone();
        while is_list && self.skip_separators() <= most_line_ends && is_value(&self.lexer) {
            words.push(self.lexer.next().and_then(Token::text).unwrap_or_default());
            end = self.lexer.clone();
        }
        if words.len() > 1 {
            self.json.out.truncate(length);
            // As one text, dead ends and goals follow the rules for a list.
            let written = &start.rest[..start.rest.len() - end.rest.len()];
            ensure!(
                key != Some(Key::Targets) || words.concat().len() > words.len(),
                Invalid,
                "these digits look like one code; write them without separators"
            );
            self.json.out +=
                &if key != Some(Key::Targets) { json!(written) } else { json!(words) }.to_string();
        }
        self.lexer = end;
        Ok(())
    }

    fn value(&mut self, depth: usize) -> Result<()> {
        ensure!(depth < MAX_DEPTH, Limit, "the limit for nesting is {MAX_DEPTH} brackets");
        let has_constructor = skip_constructor(&mut self.lexer);
        let start = self.lexer.clone();
        let is_number = |word: &str| word.parse::<i64>().is_ok_and(|n| n.to_string() == word);
        match self.lexer.next() {
            Some(Token::Open(open)) => self.items(open, has_constructor, depth)?,
            Some(Token::Quoted(text)) => self.json.string(&unescaped(text)),
            Some(Token::Word("true" | "True")) => self.json.out += "true",
            Some(Token::Word("false" | "False")) => self.json.out += "false",
            Some(Token::Word("null" | "None")) => self.json.out += "null",
            Some(Token::Word(word)) if is_number(word) => self.json.out += word,
            Some(Token::Word(word)) if !self.lexer.rest.starts_with(['(', '[']) => {
                self.json.string(word)
            }
            _ => {
                self.lexer = start;
                return Err(self.unexpected("a code or a list of codes"));
            }
        }
        // A method such as `.to_string()` changes nothing.
        let mut after = self.lexer.clone();
        if after.rest.starts_with('.') && is_syntax(after.next()) && after.rest.starts_with("()") {
            self.lexer.rest = &after.rest[2..];
        }
        Ok(())
    }

    /// Translates what stands between brackets: a list, an object, or one value in parentheses.
    fn items(&mut self, open: char, has_constructor: bool, depth: usize) -> Result<()> {
        let opening = self.json.out.len();
        self.json.out.push('[');
        let is_object = open == '{' && {
            self.skip_separators();
            name(&mut self.lexer.clone()).is_some()
        };
        let mut count = 0;
        loop {
            let before = self.lexer.clone();
            match self.lexer.next() {
                Some(Token::Separator(',' | '\t') | Token::LineEnd) => continue,
                Some(Token::Close) => break,
                None => return Err(error!(Invalid, "this list is never closed")),
                Some(_) => self.lexer = before,
            }
            self.json.go_to(self.lexer.rest);
            match is_object.then(|| name(&mut self.lexer)) {
                Some(Some((name, _))) => self.json.key(&name),
                Some(None) => return Err(self.unexpected("NAME: VALUE")),
                None => self.json.comma(),
            }
            self.value(depth + 1)?;
            count += 1;
        }
        // As in `new String[0]`.
        let is_size = has_constructor && count == 1 && self.json.out.ends_with(char::is_numeric);
        ensure!(
            !is_size,
            Invalid,
            "this number could be an array size; put a code in quotes, or \
             write [] for an empty list"
        );
        let (opener, closer) = match open {
            '(' if count == 1 => (" ", ""),
            _ if is_object => ("{", "}"),
            _ => ("[", "]"),
        };
        self.json.out.replace_range(opening..=opening, opener);
        self.json.out += closer;
        Ok(())
    }

    fn unexpected(&mut self, what: &str) -> Error {
        error!(Invalid, "expected {what}, and found {}", Quoted(self.lexer.skip_line().trim()))
    }
}
