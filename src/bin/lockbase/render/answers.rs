//! Prints the answers of `query`, `solve` and `pick`.

use std::io::Write;

use lockbase::{Code, Limits, Lock, Table};

use super::form::{Form, Line};
use super::lines::{KnownLines, ReadyLines, plain_line};
use super::texts::{PlainTexts, ReadyTexts};
use crate::failure::Outcome;

/// How many answers are written at a time.
const BATCH: usize = 1 << 13;
/// The same in bytes, for longer lines.
const BUFFER: usize = 1 << 16;

/// Prints the answers of one table.
pub struct TablePrinter<'a> {
    table: &'a Table<'a>,
    form: Form,
    limits: &'a Limits,
    texts: ReadyTexts,
    /// These are made once enough codes have come to repay them.
    ready: Option<ReadyLines>,
    known: KnownLines,
    answered: u64,
    turns: Vec<Option<u32>>,
    text: Vec<u8>,
}

impl<'a> TablePrinter<'a> {
    pub fn new(table: &'a Table<'a>, form: Form, limits: &'a Limits) -> Self {
        Self {
            table,
            form,
            limits,
            texts: ReadyTexts::new(table.lock(), form.json),
            ready: None,
            known: KnownLines::new(table.lock()),
            answered: 0,
            turns: Vec::new(),
            text: Vec::new(),
        }
    }

    /// Looks codes up and prints their answers.
    pub fn print(&mut self, out: &mut dyn Write, codes: &[Code]) -> Outcome {
        if self.form.is_plain() {
            return self.print_plain(out, codes);
        }
        let Self { table, form, limits, texts, known, text, .. } = self;
        text.clear();
        for &code in codes {
            let written = known.write(code, text, |text| {
                let line = Line::of(table, code, form.wanted, limits)?;
                form.write(&line, table.lock(), texts, text);
                Ok(())
            });
            // The answers before a failure are still printed.
            if written.is_err() || text.len() >= BUFFER {
                out.write_all(text)?;
                text.clear();
            }
            written?;
        }
        Ok(out.write_all(text)?)
    }

    fn print_plain(&mut self, out: &mut dyn Write, codes: &[Code]) -> Outcome {
        let count = self.table.lock().codes();
        let before = self.answered;
        self.answered += codes.len() as u64;
        if count <= ReadyLines::MAX_CODES && (before..self.answered).contains(&count) {
            self.ready = ReadyLines::new(self.table.answers()?, &self.texts.codes);
        }
        for codes in codes.chunks(BATCH) {
            if let Some(ready) = &self.ready {
                out.write_all(ready.write(codes, &mut self.text))?;
                continue;
            }
            self.turns.resize(codes.len(), None);
            self.table.turns_many(codes, &mut self.turns);
            self.text.clear();
            for (&code, &turns) in codes.iter().zip(&self.turns) {
                plain_line(&self.texts.codes, code, turns, &mut self.text);
            }
            out.write_all(&self.text)?;
        }
        Ok(())
    }
}

/// Prints answers one at a time, on any number of locks.
pub struct LinePrinter {
    form: Form,
    /// Only the first few locks get these, so that the memory stays small.
    ready: [Option<ReadyTexts>; 4],
    text: Vec<u8>,
}

impl LinePrinter {
    pub fn new(form: Form) -> Self {
        Self { form, ready: Default::default(), text: Vec::new() }
    }

    /// `number` tells the lock from the others, and counts from 0.
    #[inline]
    pub fn print(
        &mut self,
        out: &mut dyn Write,
        line: &Line<'_>,
        lock: Lock<'_>,
        number: usize,
    ) -> Outcome {
        let Self { form, ready, text } = self;
        text.clear();
        match ready.get_mut(number) {
            Some(slot) => {
                let texts = slot.get_or_insert_with(|| ReadyTexts::new(lock, form.json));
                form.write(line, lock, texts, text);
            }
            None => form.write(line, lock, &PlainTexts { json: form.json }, text),
        }
        Ok(out.write_all(text)?)
    }
}
