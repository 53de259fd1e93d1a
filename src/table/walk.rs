//! A route with no heap, one step at a time.

use super::Table;
use crate::lock::Descent;
use crate::{Code, Result, Step};

/// The iterator of [`Table::walk`]. Only damaged cells make it give an error.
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
