//! The tables that `build.rs` embedded from `data/`.

use core::fmt;

use crate::error::Quoted;
use crate::{Result, TableFile};

static BUILTINS: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/builtins.rs"));

/// Opens a table file that is compiled into the crate.
///
/// ```
/// let file = lockbase::builtin("classic")?;
/// let table = file.table()?;
/// assert_eq!(table.turns(table.lock().parse("0202")?), Some(6));
/// # Ok::<(), lockbase::Error>(())
/// ```
///
/// # Errors
///
/// `NotFound` unless the name is one of [`builtin_names`].
pub fn builtin(name: &str) -> Result<TableFile<&'static [u8]>> {
    match BUILTINS.iter().find(|(known, _)| *known == name) {
        Some((_, bytes)) => TableFile::new(*bytes),
        None => {
            let names = fmt::from_fn(|f| {
                for name in builtin_names() {
                    write!(f, " {name}")?;
                }
                Ok(())
            });
            Err(error!(
                NotFound,
                "there is no built-in table named {}; the names are{names}",
                Quoted(name)
            ))
        }
    }
}

/// Returns the names that [`builtin`] accepts, `classic` first.
pub fn builtin_names() -> impl Iterator<Item = &'static str> {
    BUILTINS.iter().map(|(name, _)| *name)
}
