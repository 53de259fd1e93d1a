//! Codes, numbers and moves as the pieces of an answer's line.

use std::fmt::Display;
use std::io::Write;

use lockbase::{Code, CodePrinter, Lock, Move};
use serde_json::json;

/// Appends the pieces of a line.
pub trait Texts {
    fn code(&self, lock: Lock<'_>, code: Code, out: &mut Vec<u8>);

    /// A number, or -1 for none.
    fn turns(&self, turns: Option<u32>, out: &mut Vec<u8>);

    /// A move's name, which is quoted in JSON.
    fn name(&self, lock: Lock<'_>, play: Move, out: &mut Vec<u8>);
}

/// Formats each piece when it is needed. It suits any lock, and takes no memory.
pub struct PlainTexts {
    pub json: bool,
}

impl Texts for PlainTexts {
    fn code(&self, lock: Lock<'_>, code: Code, out: &mut Vec<u8>) {
        append(out, lock.format(code));
    }

    fn turns(&self, turns: Option<u32>, out: &mut Vec<u8>) {
        append(out, turns.map_or(-1, i64::from));
    }

    fn name(&self, lock: Lock<'_>, play: Move, out: &mut Vec<u8>) {
        let name = lock.move_name(play);
        if self.json {
            append(out, json!(name.to_string()));
        } else {
            append(out, name);
        }
    }
}

/// Copies pieces that were made for one lock. That is faster, and takes up to 500 KB.
pub struct ReadyTexts {
    pub codes: CodePrinter,
    /// By the move's number.
    names: Vec<Vec<u8>>,
}

impl ReadyTexts {
    pub fn new(lock: Lock<'_>, json: bool) -> Self {
        let name = |play| {
            let mut name = Vec::new();
            PlainTexts { json }.name(lock, play, &mut name);
            name
        };
        Self { codes: CodePrinter::new(lock), names: lock.moves().map(name).collect() }
    }
}

impl Texts for ReadyTexts {
    #[inline(always)]
    fn code(&self, _: Lock<'_>, code: Code, out: &mut Vec<u8>) {
        self.codes.code(code, out);
    }

    #[inline(always)]
    fn turns(&self, turns: Option<u32>, out: &mut Vec<u8>) {
        self.codes.turns(turns, out);
    }

    #[inline]
    fn name(&self, lock: Lock<'_>, play: Move, out: &mut Vec<u8>) {
        let number = lock.move_number(play).expect("a route has only its own lock's moves");
        out.extend_from_slice(&self.names[number]);
    }
}

pub fn append(out: &mut Vec<u8>, text: impl Display) {
    write!(out, "{text}").expect("a Vec takes any bytes");
}
