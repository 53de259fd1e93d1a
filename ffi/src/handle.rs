//! The handle that a `lockbase *` points to.

use std::fmt::{self, Display, Write};

use lockbase::{Code, Move, Wheel};

use crate::boundary::{Outcome, Status};
use crate::sets::{Set, SetList};

/// A `const lockbase *` argument.
pub type File<'a> = Option<&'a Handle>;

pub struct Handle {
    pub sets: Box<dyn SetList>,
    /// The chosen set, or why there is none.
    chosen: Outcome<Box<dyn Set>>,
    /// What the reader had to say of the text, a note a line.
    pub notes: String,
    /// The sets as JSON Lines, if the level designer made them.
    pub designed: Option<String>,
    /// For a game, the targets that a text has beside a goal, by the name of their set.
    #[cfg(feature = "generate")]
    pub targets: std::collections::HashMap<String, Vec<String>>,
}

impl Handle {
    pub fn new(sets: Box<dyn SetList>, chosen: Outcome<Box<dyn Set>>) -> Box<Self> {
        Box::new(Self {
            sets,
            chosen,
            notes: String::new(),
            designed: None,
            #[cfg(feature = "generate")]
            targets: Default::default(),
        })
    }

    pub fn choose(&mut self, name: &str) -> Outcome {
        self.chosen = Ok(self.sets.named(name)?);
        Ok(())
    }

    pub fn set(&self) -> Outcome<&dyn Set> {
        self.chosen.as_deref().map_err(Clone::clone)
    }

    pub fn wheel(&self, number: usize) -> Outcome<Wheel<'_>> {
        let found = self.set()?.lock().wheels().nth(number);
        found.ok_or_else(|| Status::Invalid.because("the lock has no such wheel"))
    }

    pub fn code(&self, index: u64) -> Outcome<Code> {
        if index >= self.set()?.lock().codes() {
            return Err(Status::Invalid.because("the code is outside the lock"));
        }
        Ok(Code(index))
    }

    pub fn nth_move(&self, number: u32) -> Outcome<Move> {
        let found = self.set()?.lock().moves().nth(number as usize);
        found.ok_or_else(|| Status::Invalid.because("the lock has no move of that number"))
    }

    pub fn move_number(&self, play: Move) -> Outcome<u32> {
        Ok(self.set()?.lock().move_number(play).expect("the move is the lock's own") as u32)
    }

    pub fn describe(&self) -> Outcome<String> {
        let set = self.set()?;
        let about = set.describe();
        #[cfg(feature = "generate")]
        let targets = self.targets.get(&about.name).map_or(&[][..], Vec::as_slice);
        #[cfg(not(feature = "generate"))]
        let targets: &[String] = &[];
        Ok(format!(
            r#"{{"name":{},"labels":{},"wrap":{},"default_moves":{},"moves":{},"goals":{},"targets":{},"has_deadends":{}}}"#,
            quoted(&about.name),
            list(about.labels.iter().map(quoted)),
            list(about.wrap.iter()),
            set.lock().has_default_moves(),
            list(about.moves.iter().map(quoted)),
            list(about.goals.iter().map(quoted)),
            list(targets.iter().map(quoted)),
            set.has_deadends(),
        ))
    }
}

// These two keep a JSON library out of the smallest build.

fn list(items: impl Iterator<Item: Display> + Clone) -> impl Display {
    fmt::from_fn(move |f| {
        f.write_char('[')?;
        for (number, item) in items.clone().enumerate() {
            write!(f, "{}{item}", if number == 0 { "" } else { "," })?;
        }
        f.write_char(']')
    })
}

fn quoted(text: impl AsRef<str>) -> impl Display {
    fmt::from_fn(move |f| {
        f.write_char('"')?;
        for c in text.as_ref().chars() {
            match c {
                '"' | '\\' | ..' ' => write!(f, "\\u{:04x}", u32::from(c))?,
                c => f.write_char(c)?,
            }
        }
        f.write_char('"')
    })
}
