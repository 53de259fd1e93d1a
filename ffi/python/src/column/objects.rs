//! Copies Python objects into a column, because the objects can only be read with the GIL.

use lockbase::internal::batch::Cell;
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyString};

use crate::runtime::{Outcome, bad_item};
use crate::spec::integer;

#[derive(Default)]
pub struct Objects {
    items: Vec<Item>,
    /// All the texts, end to end.
    text: Vec<u8>,
}

/// It takes half the room of a [`Cell`].
#[derive(Clone, Copy)]
enum Item {
    Null,
    Unsigned(u64),
    Negative(i64),
    Text { start: usize, length: u32 },
}

impl Objects {
    pub fn new(name: &str, values: &Bound<'_, PyAny>, null: &Bound<'_, PyAny>) -> Outcome<Self> {
        let mut objects = Self::default();
        for (row, value) in values.try_iter()?.enumerate() {
            let item =
                objects.copy(&value?, null).map_err(|why| bad_item("Invalid", name, row, why))?;
            objects.items.push(item);
            if row % 4096 == 4095 {
                values.py().check_signals()?;
            }
        }
        Ok(objects)
    }

    fn copy(&mut self, value: &Bound<'_, PyAny>, null: &Bound<'_, PyAny>) -> Result<Item, String> {
        if let Ok(text) = value.cast::<PyString>() {
            let text = text.to_string_lossy();
            let length = text.len().try_into().map_err(|_| "the text is too long")?;
            let start = self.text.len();
            self.text.extend(text.as_bytes());
            return Ok(Item::Text { start, length });
        }
        let is_nan = value.cast::<PyFloat>().is_ok_and(|number| number.value().is_nan());
        if value.is_none() || value.is(null) || is_nan {
            return Ok(Item::Null);
        }
        let Some(number) = integer(value) else {
            return Err(format!("{value:?} is not text or a whole number"));
        };
        let item = if number < 0 {
            number.try_into().map(Item::Negative)
        } else {
            number.try_into().map(Item::Unsigned)
        };
        item.map_err(|_| format!("{number} is outside any lock"))
    }

    pub fn count(&self) -> usize {
        self.items.len()
    }

    #[inline(always)]
    pub fn cell(&self, row: usize) -> Cell<'_> {
        match self.items[row] {
            Item::Null => Cell::Null,
            Item::Unsigned(number) => Cell::Integer(number.into()),
            Item::Negative(number) => Cell::Integer(number.into()),
            Item::Text { start, length } => Cell::Text(&self.text[start..][..length as usize]),
        }
    }
}
