//! Reading puzzles, and generating and designing from them.

use std::path::PathBuf;

use lockbase::input::Reader;
use lockbase::internal::{Amount, Case};
use lockbase::{Generator, Layout, Limits, Sets, SharedFile};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::codes::Numbers;
use crate::file::File;
use crate::lists;
use crate::runtime::{Notes, Outcome, QUICK_CODES, invalid, limits, run};

/// A puzzle's keys, or the path of a puzzle file.
#[derive(FromPyObject)]
pub enum Source<'py> {
    Keys(Bound<'py, PyDict>),
    Path(PathBuf),
}

/// The arguments `numbers` and `ignore`.
#[derive(FromPyObject)]
pub struct Reading(pub Numbers, Vec<String>);

/// The puzzles of all the sources. What the reader notes becomes warnings.
pub fn read(
    py: Python<'_>,
    reader: Reader,
    sources: &[Source<'_>],
    reading: &Reading,
    limits: &Limits,
) -> Outcome<Vec<Case>> {
    let notes = Notes::default();
    let integers = reading.0.meaning();
    let mut reader = reader.on_note(notes.handler()).limits(limits.clone());
    reader.ignore.clone_from(&reading.1);
    let mut entries = Vec::new();
    for source in sources {
        match source {
            Source::Keys(keys) => {
                let mut reader = reader.clone();
                lockbase::internal::set_integers(&mut reader, Some(integers));
                entries.extend(lists::cases(keys, &reader, integers)?);
            }
            Source::Path(path) => {
                let open = |limits: &Limits| {
                    reader.clone().limits(limits.clone()).open_cases(path).collect()
                };
                entries.extend::<Vec<_>>(run(py, true, limits.clone(), open)?);
            }
        }
        py.check_signals()?;
    }
    notes.warn(py)?;
    Ok(entries)
}

pub fn only(
    py: Python<'_>,
    source: Source<'_>,
    reading: &Reading,
    limits: &Limits,
) -> Outcome<Case> {
    let several = |_| invalid("expected one puzzle, but got several".into());
    let [only] =
        read(py, Reader::new(), &[source], reading, limits)?.try_into().map_err(several)?;
    Ok(only)
}

pub fn must_be<T>(argument: &str, what: &str) -> Outcome<T> {
    Err(invalid(format!("{argument} must be {what}")))
}

/// A value of a dict of arguments. pyo3 could derive this, but would intern the keys: see `warm`.
pub fn item<'py, T>(arguments: &Bound<'py, PyAny>, key: &str) -> PyResult<T>
where
    T: FromPyObjectOwned<'py>,
{
    arguments.get_item(key)?.extract().map_err(Into::into)
}

/// The argument `random_deadends`, from a count or a percentage.
pub fn amount((count, percent): (u64, f64)) -> Amount {
    if percent > 0.0 { Amount::Percent(percent) } else { Amount::Count(count) }
}

/// `None` leaves the choice to the generator.
pub fn layout_named(name: &str) -> Outcome<Option<Layout>> {
    match name {
        "auto" => Ok(None),
        "dense" => Ok(Some(Layout::Dense)),
        "compact" => Ok(Some(Layout::Compact)),
        _ => must_be("layout", "\"auto\", \"dense\" or \"compact\""),
    }
}

/// `output` is a path, and whether to force the replacing of a file there. `form` is the layout's
/// name, and whether to make a table for every start.
#[pyfunction]
pub fn generate(
    py: Python<'_>,
    sources: Vec<Source<'_>>,
    reading: Reading,
    output: Option<(PathBuf, bool)>,
    form: (String, bool),
    threads: Option<usize>,
    max_memory: Option<u64>,
) -> Outcome<File> {
    let limits = limits(max_memory);
    let puzzles = read(py, Reader::new(), &sources, &reading, &limits)?.into_iter();
    let puzzles = puzzles.map(|case| Ok(case.indexed()?.puzzle)).collect::<Outcome<Vec<_>>>()?;
    let (layout, is_all_pairs) = form;
    if is_all_pairs && puzzles.len() != 1 {
        return Err(invalid("all_pairs takes exactly one puzzle".into()));
    }
    let mut generator = Generator::new();
    if let Some(layout) = layout_named(&layout)? {
        generator = generator.layout(layout);
    }
    if let Some(threads) = threads {
        generator = generator.threads(threads);
    }
    let is_long = is_all_pairs
        || puzzles.len() > 1
        || puzzles.iter().any(|puzzle| puzzle.lock().codes() > QUICK_CODES);
    let file = run(py, is_long, limits, |limits| {
        let generator = generator.limits(limits.clone());
        let sets = if is_all_pairs { Sets::all_pairs(puzzles[0].clone())? } else { puzzles.into() };
        let Some((path, force)) = output else {
            return generator.build(sets).map(SharedFile::new_unchecked);
        };
        generator.force(force).save(sets, &path)?;
        // SAFETY: as in `open_path`.
        unsafe { SharedFile::open(path, limits) }
    });
    file.map(File::from)
}

/// The levels as JSON Lines, and why there are too few if there are.
#[pyfunction]
pub fn design(
    py: Python<'_>,
    source: Source<'_>,
    wanted: &Bound<'_, PyAny>,
) -> Outcome<(Vec<u8>, Option<String>)> {
    let base = only(py, source, &item(wanted, "reading")?, &Limits::new())?;
    let keep_start = item(wanted, "keep_start")?;
    if let Some(note) = base.note_for_designer(keep_start) {
        py.import("lockbase._errors")?.call_method1("warn", (note,))?;
    }
    let more = amount(item(wanted, "random_deadends")?).of(base.codes());
    let (least, most) = item(wanted, "par")?;
    let mut designer = base
        .designer(least..=most)
        .rising(item(wanted, "rising")?)
        .keep_start(keep_start)
        .random_links(item(wanted, "random_links")?)
        .random_deadends(more)
        .place_deadends(item(wanted, "place_deadends")?)
        .min_runs(item(wanted, "min_runs")?)
        .name(item::<String>(wanted, "name")?)
        .min_detour(item(wanted, "min_detour")?)
        .allow_stuck(item(wanted, "allow_stuck")?)
        .count(item(wanted, "count")?)
        .seed(item(wanted, "seed")?);
    if let Some(routes) = item(wanted, "max_routes")? {
        designer = designer.max_routes(routes);
    }
    if let Some(tries) = item(wanted, "tries")? {
        designer = designer.tries(tries);
    }
    let design = run(py, true, limits(None), |limits| designer.limits(limits.clone()).run())?;
    let mut lines = Vec::new();
    design.write_json_lines(&mut lines).expect("a Vec takes any bytes");
    Ok((lines, design.shortfall))
}
