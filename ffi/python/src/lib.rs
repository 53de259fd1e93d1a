//! The native half of the Python package. `python/lockbase` gives it its names and shapes.

mod codes;
mod file;
mod lists;
mod puzzles;
mod runtime;
mod spec;
mod table;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        file::{File, open_bytes, open_path},
        puzzles::{design, generate, solve},
        spec::is_target,
        table::Table,
    };
}
