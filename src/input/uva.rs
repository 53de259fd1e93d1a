//! Translates the input of UVa 10067 to JSON. It is a count of cases, and for each a start, a
//! target, a count and that many dead ends. A code is its labels with spaces between them.

use std::str::SplitWhitespace;

use super::translate::{Json, Translated};
use crate::Result;
use crate::error::Quoted;

pub(super) fn to_json(text: &str, wheels: usize) -> Translated {
    let mut uva = Uva { words: text.split_whitespace(), json: Json::new(text), wheels };
    match uva.cases() {
        Ok(()) => Ok(uva.json.out),
        Err(error) => Err((uva.json.lines.line, error)),
    }
}

struct Uva<'t> {
    words: SplitWhitespace<'t>,
    json: Json<'t>,
    wheels: usize,
}

impl Uva<'_> {
    fn cases(&mut self) -> Result<()> {
        for _ in 0..self.next::<std::num::NonZeroU64>("the number of cases")?.get() {
            self.code(r#"{"start":"#)?;
            self.code(r#","target":"#)?;
            self.json.out += r#","deadends":["#;
            for number in 0..self.next::<u64>("the number of dead ends")? {
                self.code(if number == 0 { "" } else { "," })?;
            }
            self.json.out += "]}";
        }
        let Some(word) = self.words.next() else { return Ok(()) };
        self.json.go_to(word);
        Err(error!(Invalid, "{} follows the last case", Quoted(word)))
    }

    fn code(&mut self, before: &str) -> Result<()> {
        let labels = (0..self.wheels).map(|_| self.next::<char>("the label of one wheel"));
        let code = labels.collect::<Result<String>>()?;
        self.json.out += before;
        self.json.string(&code);
        Ok(())
    }

    fn next<T: std::str::FromStr>(&mut self, what: &str) -> Result<T> {
        let word =
            self.words.next().ok_or_else(|| error!(Invalid, "the text ends before {what}"))?;
        self.json.go_to(word);
        word.parse().map_err(|_| error!(Invalid, "expected {what}, and found {}", Quoted(word)))
    }
}
