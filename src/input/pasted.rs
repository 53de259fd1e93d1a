//! Translates pasted source code, a judge's test box or a problem page to JSON.
//!
//! ```text
//! let deadends = vec!["0201"]; let target = "0202";      {"deadends":["0201"],"target":"0202"}
//! ```

use serde_json::json;

use super::declaration::{is_syntax, name, skip_constructor, starts_list};
use super::lexer::{Lexer, Token, unescaped, without_bullet};
use super::translate::{Json, Translated};
use super::{MAX_DEPTH, Reader};
use crate::error::Quoted;
use crate::spec::{Key, is_descriptive, unknown_key};
use crate::{Error, Result};

const STATEMENT: &str = "NAME = VALUE, as in deadends = [...], target = ...";

/// Whether some line begins with `Input:`.
pub(super) fn is_page(text: &str) -> bool {
    let may_be_input = |line: &&str| line.contains("nput") || line.contains("输入");
    let lines = text.split(['\n', '\r']).filter(may_be_input);
    let mut names = lines.filter_map(|line| name(&mut Lexer::new(line, "", false)));
    names.any(|(name, _)| Key::named(&name) == Some(Key::Input))
}

/// Returns a JSON object for each case.
pub(super) fn to_json(text: &str, labels: &str, reader: &Reader) -> Translated {
    let lexer = Lexer::new(text, labels, false);
    let mut paste = Paste { lexer, json: Json::new(text), reader, shared: None, nameless: 0 };
    match paste.statements(is_page(text)) {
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
    fn statements(&mut self, is_page: bool) -> Result<()> {
        self.json.out.push('{');
        // An example runs from `Input:` to its answer or its explanation.
        let mut in_example = false;
        loop {
            let is_first = self.json.out.len() == 1 && self.shared.is_none();
            let starts_line = self.skip_separators() > 0 || is_first;
            self.json.go_to(self.lexer.rest);
            if self.lexer.rest.is_empty() {
                ensure!(!self.lexer.in_comment, Invalid, "a /* comment is never closed");
                return Ok(());
            }
            let start = self.lexer.clone();
            let named = name(&mut self.lexer);
            let key = named.as_ref().and_then(|(name, _)| Key::named(name));
            let is_last = key == Some(Key::Expected)
                || named.as_ref().is_some_and(|(name, _)| is_explanation(name));
            if key == Some(Key::Input) {
                self.next_case();
                in_example = true;
            } else if is_page && starts_line && self.is_prose(named.as_ref(), in_example)? {
                self.lexer = start;
                self.lexer.skip_line();
            } else if let Some((name, mark)) = named {
                self.field(&name, mark)?;
            } else {
                self.nameless_value()?;
            }
            in_example &= !is_last;
        }
    }

    /// Whether a line of a page is to be skipped. The lexer is past its name, if it has one. Data is
    /// read in an example and above the first one, and elsewhere it could belong to either side.
    fn is_prose(&self, named: Option<&(String, char)>, in_example: bool) -> Result<bool> {
        let is_read = in_example || self.shared.is_none();
        let value = self.lexer.clone().skip_line().trim();
        let Some((name, mark)) = named else {
            let is_numbers = value.starts_with('0') && !value.contains(char::is_alphabetic);
            let is_list = value.starts_with("[\"") || (value.len() > 1 && is_numbers);
            return Ok(!is_read || !(is_list || (in_example && value.starts_with(['[', '"']))));
        };
        let is_key = Key::named(name).is_some();
        let has_data = value.starts_with(|c: char| c.is_numeric() || "[\"'-".contains(c));
        let is_input = name.strip_prefix("Input").is_some_and(|rest| rest.parse::<u32>().is_ok());
        let is_misplaced = is_input || (is_key && *mark == '=' && has_data && !is_read);
        ensure!(!is_misplaced, Invalid, "this is outside the examples; put it after an Input:");
        let is_data = match (is_key, mark) {
            (true, '=') => true,
            (true, _) => has_data || value.is_empty(),
            (false, '=') => has_data,
            (false, _) => has_data && in_example,
        };
        Ok(!(is_read && is_data))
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
        } else if key.is_none() && mark == ':' && self.lexer.peek() != Some(Token::Open('[')) {
            // The value is prose, which runs to the end of the line or to a comma and another name.
            while let Some(token) = self.lexer.peek().filter(|&token| token != Token::LineEnd) {
                self.lexer.next();
                let ends_value = matches!(token, Token::Separator(_) | Token::Quoted(_));
                if ends_value && !is_explanation(field) && name(&mut self.lexer.clone()).is_some() {
                    break;
                }
            }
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
            // As one text, dead ends follow the rules for a list.
            let written = &start.rest[..start.rest.len() - end.rest.len()];
            self.json.out += &if is_set { json!(written) } else { json!(words) }.to_string();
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
        ensure!(!is_size, Invalid, "this number could be a size; quote a code, or write []");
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

fn is_explanation(name: &str) -> bool {
    name.eq_ignore_ascii_case("explanation") || name == "解释"
}
