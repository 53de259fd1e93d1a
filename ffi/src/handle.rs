//! What a `lockbase *` points to.

use std::fmt::{self, Display, Write};

use lockbase::{Code, ErrorKind, Move, SharedFile, SharedTable, Table, TableFile};

use crate::boundary::{Outcome, Status};

pub struct Handle {
    pub file: SharedFile,
    /// What the reader had to say of the text, a note a line.
    pub notes: String,
    /// The chosen table, or why there is none.
    chosen: lockbase::Result<SharedTable>,
}

impl Handle {
    pub fn open(file: TableFile<Vec<u8>>) -> Outcome<Box<Self>> {
        let file = SharedFile::new(file)?;
        match file.table() {
            Err(error) if error.kind() != ErrorKind::Ambiguous => Err(error.into()),
            chosen => Ok(Box::new(Self { file, notes: String::new(), chosen })),
        }
    }

    pub fn choose(&mut self, name: &str) -> Outcome {
        self.chosen = Ok(self.file.set(name)?);
        Ok(())
    }

    pub fn table(&self) -> Outcome<&Table<'_>> {
        self.chosen.as_ref().map(SharedTable::view).map_err(|error| error.clone().into())
    }

    pub fn code(&self, index: u64) -> Outcome<Code> {
        if index >= self.table()?.lock().codes() {
            return Err(Status::Invalid.because("the code is outside the lock"));
        }
        Ok(Code(index))
    }

    pub fn nth_move(&self, number: u32) -> Outcome<Move> {
        let found = self.table()?.lock().moves().nth(number as usize);
        found.ok_or_else(|| Status::Invalid.because("the lock has no move of that number"))
    }

    pub fn describe(&self) -> Outcome<String> {
        let table = self.table()?;
        let about = table.describe();
        Ok(format!(
            r#"{{"name":{},"labels":{},"wrap":{},"default_moves":{},"moves":{},"goals":{}}}"#,
            quoted(&about.name),
            list(about.labels.iter().map(quoted)),
            list(about.wrap.iter()),
            table.lock().has_default_moves(),
            list(about.moves.iter().map(quoted)),
            list(about.goals.iter().map(quoted)),
        ))
    }
}

// These two keep a JSON library out of the smallest build.

fn list(items: impl Iterator<Item: Display>) -> String {
    format!("[{}]", items.map(|item| item.to_string()).collect::<Vec<_>>().join(","))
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
