//! What a `lockbase *` points to.

use std::fmt::{self, Display, Write};

use lockbase::{Code, Move, Table, TableFile};

use crate::boundary::{Outcome, Status};

type Chosen<'a> = lockbase::Result<Table<'a>>;

self_cell::self_cell!(
    /// A file, and its chosen table or why it has none.
    pub struct Handle {
        owner: TableFile<Vec<u8>>,
        #[covariant]
        dependent: Chosen,
    }
);

fn checked(table: Chosen<'_>) -> Chosen<'_> {
    table.and_then(|table| table.check().map(|()| table))
}

impl Handle {
    pub fn open(file: TableFile<Vec<u8>>) -> Outcome<Box<Self>> {
        file.check()?;
        let handle = Self::new(file, |file| checked(file.table()));
        match handle.borrow_dependent() {
            Err(error) if error.kind() != lockbase::ErrorKind::Ambiguous => {
                Err(error.clone().into())
            }
            _ => Ok(Box::new(handle)),
        }
    }

    pub fn choose(&mut self, name: &str) -> Outcome {
        self.with_dependent_mut(|file, chosen| {
            *chosen = Ok(checked(file.set(name))?);
            Ok(())
        })
    }

    pub fn table(&self) -> Outcome<&Table<'_>> {
        self.borrow_dependent().as_ref().map_err(|error| error.clone().into())
    }

    pub fn code(&self, index: u64) -> Outcome<Code> {
        let inside = index < self.table()?.lock().codes();
        inside
            .then_some(Code(index))
            .ok_or_else(|| Status::Invalid.because("the code is outside the lock"))
    }

    pub fn nth_move(&self, number: u32) -> Outcome<Move> {
        let found = self.table()?.lock().moves().nth(number as usize);
        found.ok_or_else(|| Status::Invalid.because("the lock has no move of that number"))
    }

    pub fn describe(&self) -> Outcome<String> {
        let table = self.table()?;
        let lock = table.lock();
        Ok(format!(
            r#"{{"name":{},"labels":{},"wrap":{},"default_moves":{},"moves":{},"goals":{}}}"#,
            quoted(table.name()),
            list(lock.wheels().map(|wheel| quoted(wheel.labels()))),
            list(lock.wheels().map(|wheel| wheel.wraps())),
            lock.has_default_moves(),
            list(lock.moves().map(|play| quoted(lock.move_name(play)))),
            list(table.goals().map(|goal| quoted(lock.format(goal)))),
        ))
    }
}

// These two keep a JSON library out of the smallest build.

fn list(items: impl Iterator<Item: Display>) -> String {
    format!("[{}]", items.map(|item| item.to_string()).collect::<Vec<_>>().join(","))
}

fn quoted(text: impl Display) -> impl Display {
    fmt::from_fn(move |f| {
        f.write_char('"')?;
        text.to_string().chars().try_for_each(|c| match c {
            '"' | '\\' | ..' ' => write!(f, "\\u{:04x}", u32::from(c)),
            c => f.write_char(c),
        })?;
        f.write_char('"')
    })
}
