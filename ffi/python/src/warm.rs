//! Sets up, at import, all that pyo3 and rust-numpy would set up on first use.
//!
//! They lock a cell and then wait for the GIL. If another thread forks at that moment, the child has
//! a cell that stays locked for ever. So the rest of this crate has no such cells of its own, and
//! no `intern!`, and whatever it asks of those two crates is first asked here.

use numpy::IntoPyArray;
use pyo3::prelude::*;

use crate::arrays::HeldRoutes;

pub fn up(py: Python<'_>) -> PyResult<()> {
    vec![0u64].into_pyarray(py);
    py.get_type::<HeldRoutes>();
    Ok(())
}
