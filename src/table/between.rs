//! Looks up the turns between any two codes.
//!
//! With no dead ends, wrapping wheels and one origin, only the difference between the codes
//! matters: `0300` to `0502` is as far as `0000` to `0202`. An all-pairs file has a set for each
//! start instead. In both cases, a symmetry maps the start to a stored table's origin, and the same
//! symmetry is applied to the code.

use super::Table;
use crate::Result;
use crate::format::{Cells, Directory, Header};
use crate::lock::{Arrangement, Setup, Symmetry, carry};

/// What a table needs of its file of all pairs, in order to reach the other starts.
#[derive(Clone, Copy)]
pub(super) struct AllPairs<'a> {
    pub bytes: &'a [u8],
    pub header: &'a Header,
    #[cfg(feature = "std")]
    pub guards: &'a super::checks::Guards,
}

impl<'a> Table<'a> {
    /// Fails, with the reason, unless its own cells answer for any start.
    pub(crate) fn check_has_pairs(&self) -> Result<()> {
        self.centre_of_cells().map(drop)
    }

    /// The value of `to` if the start were `from`. Both are codes of the lock.
    #[inline]
    pub(crate) fn value_between(&self, from: u64, to: u64) -> Result<u32> {
        let lock = self.lock();
        let Some(file) = &self.all_pairs else {
            let (origin, arrangement) = self.centre_of_cells()?;
            return Ok(self.cells.get(carry(&arrangement.0, lock, from, origin, to)));
        };
        // A record's own checksum takes longer than all the rest, so the directory is checked once.
        let directory = Directory::new(file.bytes, file.header)?;
        #[cfg(feature = "std")]
        file.guards.check_directory(&directory, file.header)?;
        let (class, arrangement, record, bytes) = directory.class_of_set_unchecked(from)?;
        #[cfg(feature = "std")]
        file.guards.check(&directory, class)?;
        #[cfg(not(feature = "std"))]
        let _ = class;
        // The setups are in the order of their starts.
        let origin = u64::from(record.setup);
        let code = carry(&arrangement, lock, from, origin, to);
        Cells::get_once(&record, || Setup { start: origin, ..self.setup }, bytes, code)
    }

    /// Looks up as many pairs of a start and a code as `out` has places.
    #[cfg(feature = "std")]
    pub(crate) fn look_up_between<R: crate::format::Reading>(
        &self,
        pairs: impl Iterator<Item = (u64, u64)>,
        out: &mut [R],
    ) -> Result<()> {
        for ((from, to), out) in pairs.zip(out) {
            self.limits.poll()?;
            *out = R::of_value(self.value_between(from, to)?);
        }
        Ok(())
    }

    /// These cells as a table that counts from `start`, where a pair is only a difference.
    pub(crate) fn shifted_to(&self, start: u64) -> Result<Self> {
        let (origin, arrangement) = self.centre_of_cells()?;
        let symmetry = Symmetry::between(self.lock(), start, origin, *arrangement);
        let setup = Setup { start, goals: &[], ..self.setup };
        Ok(Self { setup, symmetry, name: "", ..*self })
    }

    /// Returns the origin's code in the cells, and whether to mirror a pair's difference before adding
    /// it to that code. Cells that count turns to a goal hold each difference mirrored.
    #[inline]
    fn centre_of_cells(&self) -> Result<(u64, &'static Arrangement)> {
        let why = match self.setup.origins().next() {
            _ if self.deadend_count() > 0 => "dead ends",
            _ if !self.lock().all_wrap() => "non-wrapping wheels",
            Some(origin) if self.setup.goals.len() <= 1 => {
                let is_mirrored = self.symmetry.as_ref().is_some_and(Symmetry::mirrors_first_wheel);
                let arrangement = if self.setup.has_goals() == is_mirrored {
                    &Arrangement::IDENTITY
                } else {
                    &Arrangement::MIRROR
                };
                return Ok((self.stored_code(origin), arrangement));
            }
            _ => "several goals",
        };
        let error = error!(Unsupported, "a table with {why} cannot count from another start");
        #[cfg(feature = "std")]
        let error = error.advise(match self.setup.goals {
            [] => crate::Advice::UseAllPairs,
            _ => crate::Advice::UseAllPairsWithoutGoals,
        });
        Err(error)
    }
}
