//! What stands for `make` in the builds that only read tables.

use crate::boundary::{Outcome, no_generator};
use crate::handle::Handle;

pub use {generate as design, generate as search};

pub fn generate(_text: &str, _options: &str) -> Outcome<Box<Handle>> {
    Err(no_generator())
}
