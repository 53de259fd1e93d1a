//! The input of the generator: a stream of puzzles, with its size if that is known in advance.

use std::fmt;

use super::Generator;
use super::pack::{MAX_SETS, RECORD_MEMORY};
use super::policy::Policy;
use super::sink::Sink;
use crate::class::{Every, count_classes, least_classes_of_starts};
use crate::{Advice, Code, Contents, Puzzle, Result};

/// What the records of one class take in a file, at the least.
const CLASS_BYTES: u64 = 54;
/// The least that a set adds to a file.
const SET_BYTES: u64 = 68;

/// The puzzles to store in one table file. Any iterator of [`Puzzle`]s converts into this type.
///
/// ```
/// use lockbase::{Generator, Puzzle, Sets};
///
/// let file = Generator::new().build(Sets::every(Puzzle::classic(), 1)?)?;
/// assert_eq!(file.classes().len(), 127);
/// # Ok::<(), lockbase::Error>(())
/// ```
pub struct Sets<'a> {
    pub(super) puzzles: Box<dyn Iterator<Item = Result<Puzzle>> + Send + 'a>,
    pub(super) contents: Contents,
    pub(super) total: Option<u64>,
    /// For every small set, or all pairs: the puzzle from which they are made.
    base: Option<Puzzle>,
}

impl<'a> Sets<'a> {
    /// Takes puzzles from an iterator of results, such as a file being read. The first error stops
    /// the generator.
    pub fn streamed(
        puzzles: impl IntoIterator<Item = Result<Puzzle>, IntoIter: Send + 'a>,
    ) -> Self {
        let puzzles = puzzles.into_iter();
        let (least, most) = puzzles.size_hint();
        let total = (most == Some(least)).then_some(least as u64);
        Self { puzzles: Box::new(puzzles), contents: Contents::Sets, total, base: None }
    }

    /// Covers every possible list of at most `most` dead ends, on the lock, start and goals of
    /// `base`. Use [`TableFile::find`](crate::TableFile::find) to get the table for a list.
    ///
    /// # Errors
    ///
    /// `Invalid` if `base` has dead ends. `Limit` if there are too many classes for one file.
    pub fn every(base: Puzzle, most: usize) -> Result<Self> {
        ensure!(
            base.dead().count() == 0,
            Invalid,
            "cannot cover every list of dead ends for a puzzle that \
             already has some; remove its dead ends"
        );
        let count = count_classes(base.setup(), most);
        if count as u64 > MAX_SETS {
            let count = Rough(count);
            let limit = Rough(MAX_SETS as f64);
            let error = error!(
                Limit,
                "lists of up to {most} dead ends form {count} classes, and \
                 the limit for a file is {limit}"
            );
            return Err(error.advise(Advice::ListSets));
        }
        let puzzles = Box::new(Every::new(base.clone(), most));
        Ok(Self { puzzles, contents: Contents::Every, total: Some(count as u64), base: Some(base) })
    }

    /// Makes a set for every start, on the lock and dead ends of `base`. Each set is named after
    /// its start.
    ///
    /// # Errors
    ///
    /// `Invalid` if `base` has goals. `Limit` if there are too many starts for one file.
    pub fn all_pairs(base: Puzzle) -> Result<Self> {
        let codes = base.lock().codes();
        ensure!(
            !base.setup().has_goals(),
            Invalid,
            "an all-pairs file counts turns from each start, so the puzzle must have no goals"
        );
        if codes > MAX_SETS {
            let count = Rough(codes as f64);
            let limit = Rough(MAX_SETS as f64);
            let error = error!(
                Limit,
                "an all-pairs file would need {count} tables, and the limit for a file is {limit}"
            );
            return Err(error.advise(Advice::Search));
        }
        let base = base.uninverted(base.dead().limits())?;
        let model = base.clone();
        let puzzles = Box::new((0..codes).map(move |start| {
            let name = model.lock().format(Code(start)).to_string();
            model.clone().name(name).start_code(Code(start))
        }));
        Ok(Self { puzzles, contents: Contents::AllPairs, total: Some(codes), base: Some(base) })
    }

    /// For every small set, or all pairs, refuses at once a file that cannot fit.
    pub(super) fn admit(&self, generator: &Generator, sink: &Sink<'_>) -> Result<()> {
        let Some((base, total)) = self.base.as_ref().zip(self.total) else { return Ok(()) };
        let policy = Policy::new(generator.layout, self.contents, false);
        let class_bytes = policy.least_bytes(base).saturating_add(CLASS_BYTES);
        let admit = |sets: u64, classes: u64| -> Result<()> {
            let work = format!("a file of at least {} tables", Rough(classes as f64));
            let bytes = classes.saturating_mul(class_bytes).saturating_add(sets * SET_BYTES);
            let held = sink.admit(bytes, &work)?;
            generator.limits.claim(held.saturating_add((sets + classes) * RECORD_MEMORY), work)?;
            Ok(())
        };
        let admitted = if self.contents != Contents::AllPairs {
            admit(0, total)
        } else if admit(total, total).is_ok() {
            // Even a class for each start fits, so there is no need to estimate how many they
            // share.
            Ok(())
        } else {
            admit(total, least_classes_of_starts(base))
        };
        admitted.map_err(|error| error.advise(Advice::ListSets).advise(Advice::Search))
    }
}

impl<'a, I: IntoIterator<Item = Puzzle, IntoIter: Send + 'a>> From<I> for Sets<'a> {
    fn from(puzzles: I) -> Self {
        Self::streamed(puzzles.into_iter().map(Ok))
    }
}

impl fmt::Debug for Sets<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sets").field("contents", &self.contents).finish_non_exhaustive()
    }
}

/// A count that is easy to take in.
struct Rough(f64);

impl fmt::Display for Rough {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            ..1e7 => write!(f, "{}", self.0),
            ..1e10 => write!(f, "{:.0} million", self.0 / 1e6),
            ..1e12 => write!(f, "{:.0} billion", self.0 / 1e9),
            _ => f.write_str("more than a trillion"),
        }
    }
}
