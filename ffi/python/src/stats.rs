//! Returns the statistics of sets, under the keys that the command line's JSON uses.

use lockbase::{Stats, Table};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

/// A list for each figure, with an item for each set.
pub fn columns<'py>(
    py: Python<'py>,
    tables: &[Table<'_>],
    stats: &[Stats],
) -> PyResult<Bound<'py, PyDict>> {
    let hardest = |(table, stats): (&Table<'_>, &Stats)| -> Vec<String> {
        stats.summary.hardest.iter().map(|&code| table.lock().format(code).to_string()).collect()
    };
    let par = |table: &Table<'_>| table.par().map(|par| par.turns().map_or(-1, i64::from));
    let summaries = || stats.iter().map(|stats| &stats.summary);
    let audits = || stats.iter().map(|stats| stats.audit.as_ref());

    let columns = PyDict::new(py);
    for (name, column) in [
        ("name", PyList::new(py, tables.iter().map(Table::name))),
        ("class", PyList::new(py, tables.iter().map(Table::class))),
        ("deadends", PyList::new(py, tables.iter().map(Table::deadend_count))),
        ("reachable", PyList::new(py, summaries().map(|summary| summary.reachable()))),
        ("max_turns", PyList::new(py, summaries().map(|summary| summary.max_turns()))),
        ("hardest", PyList::new(py, tables.iter().zip(stats).map(hardest))),
        ("par", PyList::new(py, tables.iter().map(par))),
        ("routes", PyList::new(py, audits().map(|audit| audit?.routes))),
        ("runs", PyList::new(py, audits().map(|audit| audit?.runs))),
        ("stuck", PyList::new(py, audits().map(|audit| Some(audit?.stuck)))),
    ] {
        columns.set_item(name, column?)?;
    }
    Ok(columns)
}
