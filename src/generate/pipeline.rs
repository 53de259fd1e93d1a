//! Streams puzzles into one file.
//!
//! Batches of puzzles pass through four stages. In each round, every stage works on a different
//! batch:
//!
//! ```text
//!            read and key    classify    search      write
//! round 1    batch A
//! round 2    batch B         batch A
//! round 3    batch C         batch B     batch A
//! round 4    batch D         batch C     batch B     batch A
//! ```
//!
//! The serial stages therefore overlap the parallel ones. Classes are written in order of first
//! appearance, so the bytes do not depend on batch sizes or threads.

use super::classify::Classes;
use super::pack::{Founder, Packer, RECORD_MEMORY};
use super::policy::Policy;
use super::sink::Sink;
use super::table::Prepared;
use super::{Generator, Progress, Report, Sets};
use crate::class::{LONE_KEY, Profile};
use crate::error::Quoted;
use crate::kernel::SMALL;
use crate::lock::Arrangement;
use crate::{Advice, Contents, Error, ErrorKind, Puzzle, Result, threads};

const BATCH_SETS: usize = 64;
/// A batch also ends when its dead ends and tables would pass this size.
const BATCH_BYTES: usize = 8 << 20;

pub(super) fn write(generator: &Generator, sets: Sets<'_>, mut sink: Sink<'_>) -> Result<Report> {
    sets.admit(generator, &sink)?;
    let mut puzzles = sets.puzzles.map(|puzzle| {
        let puzzle = puzzle?;
        puzzle.uninverted(&generator.limits).map_err(|error| blame(offer_search(error), &puzzle))
    });
    let first = puzzles.next().ok_or_else(|| error!(Invalid, "there is no puzzle"))??;
    let second = puzzles.next().transpose()?;
    let contents = sets.contents;
    let policy = Policy::new(generator.layout, contents, second.is_none());
    if let Some(total) = sets.total
        && second.is_some()
        && contents == Contents::Sets
    {
        sink.expect(total.saturating_mul(policy.least_bytes(&first).saturating_add(RECORD_MEMORY)));
    }
    let mut packer = Packer::new(generator, contents, second.is_none(), sink)?;
    let is_small = second.is_none() && first.lock().codes() <= SMALL;
    let work = || match second {
        None => write_lone(generator, policy, first, &mut packer),
        Some(second) => {
            let puzzles = [Ok(first), Ok(second)].into_iter().chain(puzzles).fuse();
            Pipeline { generator, policy, total: sets.total }.run(puzzles, &mut packer)
        }
    };
    match generator.threads {
        Some(count) if !is_small => threads::exactly(count, work)?,
        _ => work()?,
    }
    packer.finish()
}

fn write_lone(
    generator: &Generator,
    policy: Policy,
    puzzle: Puzzle,
    packer: &mut Packer<'_>,
) -> Result<()> {
    let _deadends = puzzle.dead().claim_in(&generator.limits)?;
    let setup = packer.add_setup(&puzzle);
    packer.add_set(&puzzle, setup, 0, Arrangement::IDENTITY)?;
    let prepared = Prepared::new(generator, policy, &puzzle, true);
    let founder = Founder { puzzle, key: LONE_KEY, setup };
    prepared.and_then(|prepared| packer.add_class(&founder, prepared)).map_err(offer_search)
}

/// The batches that wait between two rounds, each for its next stage.
#[derive(Default)]
struct Waiting {
    to_classify: Vec<(Puzzle, Profile)>,
    to_search: Vec<Founder>,
    to_write: Vec<(Founder, Result<Prepared>)>,
}

impl Waiting {
    fn puzzles(&self) -> impl Iterator<Item = &Puzzle> {
        let founders =
            self.to_search.iter().chain(self.to_write.iter().map(|(founder, _)| founder));
        let keyed = self.to_classify.iter().map(|(puzzle, _)| puzzle);
        keyed.chain(founders.map(|founder| &founder.puzzle))
    }
}

struct Pipeline<'a> {
    generator: &'a Generator,
    policy: Policy,
    total: Option<u64>,
}

impl Pipeline<'_> {
    fn run(
        &self,
        mut puzzles: impl Iterator<Item = Result<Puzzle>> + Send,
        packer: &mut Packer<'_>,
    ) -> Result<()> {
        let limits = &self.generator.limits;
        let room = limits.buffer(BATCH_BYTES) as u64;
        let mut classes = Classes::new(limits);
        let mut waiting = Waiting::default();
        let mut read = 0;
        loop {
            limits.poll()?;
            let in_flight = waiting.puzzles().count() as u64;
            self.generator.report(Progress::Sets { done: read - in_flight, total: self.total });
            // Sets with very many dead ends go through one at a time.
            let is_full =
                waiting.puzzles().map(|puzzle| puzzle.dead().bytes()).sum::<u64>() > 4 * room;
            let foreign = waiting.puzzles().map(|puzzle| puzzle.dead().bytes_outside(limits)).sum();
            let _deadends = limits.claim(foreign, "storing these sets")?;

            let Waiting { to_classify, to_search, mut to_write } = waiting;
            // A table that needs all the threads, or all the memory, has them to itself.
            if to_write.iter().any(|(_, prepared)| !matches!(prepared, Ok(Prepared::Built { .. })))
            {
                self.write(std::mem::take(&mut to_write), packer)?;
            }
            let write_and_classify = || -> Result<Vec<Founder>> {
                self.write(to_write, packer)?;
                classes.forget_written(packer);
                let mut founders = Vec::new();
                for (puzzle, profile) in to_classify {
                    founders.extend(classes.add(puzzle, &profile, packer)?);
                }
                Ok(founders)
            };
            let read_and_key =
                || if is_full { Ok(Vec::new()) } else { next_batch(&mut puzzles, room) };
            let search = || self.search(to_search);
            let (founders, (keyed, searched)) =
                threads::join(write_and_classify, || threads::join(read_and_key, search));

            waiting = Waiting { to_search: founders?, to_classify: keyed?, to_write: searched };
            read += waiting.to_classify.len() as u64;
            if !is_full && waiting.puzzles().next().is_none() {
                return Ok(());
            }
        }
    }

    fn search(&self, founders: Vec<Founder>) -> Vec<(Founder, Result<Prepared>)> {
        threads::map(founders, |founder| {
            let prepared = self.prepare(&founder);
            (founder, prepared)
        })
    }

    fn write(
        &self,
        batch: Vec<(Founder, Result<Prepared>)>,
        packer: &mut Packer<'_>,
    ) -> Result<()> {
        for (founder, prepared) in batch {
            let prepared = match prepared {
                // It shared the memory with the rest of its batch, and may fit alone.
                Err(error) if error.kind() == ErrorKind::Limit => self.prepare(&founder),
                prepared => prepared,
            };
            let written = prepared.and_then(|prepared| packer.add_class(&founder, prepared));
            written.map_err(|error| blame(offer_search(error), &founder.puzzle))?;
        }
        Ok(())
    }

    fn prepare(&self, founder: &Founder) -> Result<Prepared> {
        self.generator.limits.poll()?;
        Prepared::new(self.generator, self.policy, &founder.puzzle, false)
    }
}

/// Takes puzzles until there are enough to share out, or they fill `room`. Each gets its key.
fn next_batch(
    puzzles: &mut impl Iterator<Item = Result<Puzzle>>,
    room: u64,
) -> Result<Vec<(Puzzle, Profile)>> {
    let mut batch = Vec::new();
    let mut bytes = 0;
    for puzzle in puzzles.take(BATCH_SETS) {
        let puzzle = puzzle?;
        bytes += puzzle.lock().codes().min(SMALL) + puzzle.dead().bytes();
        batch.push(puzzle);
        if bytes >= room {
            break;
        }
    }
    Ok(threads::map(batch, |puzzle| {
        let profile = Profile::of(&puzzle);
        (puzzle, profile)
    }))
}

/// Where a table does not fit, advises searching, which may do for a few questions.
fn offer_search(error: Error) -> Error {
    if error.kind() == ErrorKind::Limit { error.advise(Advice::Search) } else { error }
}

/// Says which of several sets an error is about.
fn blame(error: Error, puzzle: &Puzzle) -> Error {
    match (&puzzle.location, puzzle.get_name()) {
        (Some(location), _) => error.at(location.clone()),
        (None, "") => error,
        (None, name) => error.with_prefix(format_args!("set {}:", Quoted(name))),
    }
}
