//! The native module of the Python package. `python/lockbase` wraps it in the public API.

mod arrays;
mod codes;
mod column;
mod file;
mod grades;
mod lists;
mod puzzles;
mod races;
mod runtime;
mod searches;
mod spec;
mod stats;
mod table;
mod warm;

#[pyo3::pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        column::{Column, list_capsules},
        file::{File, open_bytes, open_path},
        puzzles::{design, generate},
        races::{bench, cases},
        searches::search,
        spec::is_about_target,
        table::Table,
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        crate::warm::up(module)
    }
}
