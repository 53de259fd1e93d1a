//! Iterates over a route one step at a time, without a heap.

use super::Table;
use crate::lock::Descent;
use crate::{Code, Result, Step};

/// The iterator that [`Table::walk`] returns. It yields an error only if the table is damaged.
#[derive(Clone, Debug)]
pub struct Walk<'a> {
    table: Table<'a>,
    descent: Descent<'a>,
}

impl<'a> Walk<'a> {
    pub(super) fn new(table: Table<'a>, code: Code) -> Self {
        Self { descent: Descent::new(table.setup, code, table.turns(code).unwrap_or(0)), table }
    }
}

impl Iterator for Walk<'_> {
    type Item = Result<Step>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.descent.next(|code| self.table.value(code))
    }
}
