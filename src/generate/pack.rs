//! Streams puzzles into one file: sort them into classes, search each new class, write it.
//!
//! Batches move through a pipeline whose stages run at once: read and key, classify, search,
//! write. So the steps that only one thread can do overlap those that all can. Classes are numbered
//! and written in order of first appearance, so neither batch sizes nor threads show in the bytes.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::choice::{self, Prepared, SMALL};
use super::sets::MAX_SETS;
use super::sink::{Sink, WINDOW};
use super::{Generator, Progress, Report, Sets};
use crate::class::{self, LONE_KEY, Match};
use crate::error::Quoted;
use crate::format::{Cells, ClassRecord, DirectoryWriter, Header};
use crate::lock::Arrangement;
use crate::{Contents, Error, Layout, Puzzle, Result};

const BATCH_SETS: usize = 256;
const MAX_NAME: usize = 4096;

pub(super) fn write(
    generator: &Generator,
    mut sets: Sets<'_>,
    mut sink: Sink<'_>,
) -> Result<Report> {
    sets.admit(generator, &sink)?;
    sink.append(&[0; Header::END])?;
    let first = sets.puzzles.next().ok_or_else(|| error!(Invalid, "there is no puzzle"))??;
    let second = sets.puzzles.next().transpose()?;
    let mut packer = Packer {
        generator,
        contents: sets.contents,
        sink,
        directory: DirectoryWriter::default(),
        unwritten: VecDeque::new(),
        by_key: FxHashMap::default(),
        places: HashMap::new(),
    };
    match second {
        None if first.lock().codes() <= SMALL => packer.write_lone(first)?,
        None => on_threads(generator, || packer.write_lone(first))?,
        Some(second) => {
            let puzzles = [Ok(first), Ok(second)].into_iter().chain(sets.puzzles).fuse();
            on_threads(generator, || packer.write_many(puzzles, sets.total))?;
        }
    }
    packer.finish()
}

fn on_threads(generator: &Generator, work: impl FnOnce() -> Result<()> + Send) -> Result<()> {
    let Some(threads) = generator.threads else { return work() };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|error| error!(Io, "cannot start {threads} threads: {error}"))?.install(work)
}

/// A class that is not written yet, and the puzzle that founded it.
struct Unwritten {
    puzzle: Puzzle,
    key: u64,
    setup: u32,
}

struct Packer<'a> {
    generator: &'a Generator,
    contents: Contents,
    sink: Sink<'a>,
    directory: DirectoryWriter,
    /// These follow the directory's classes in number.
    unwritten: VecDeque<Unwritten>,
    by_key: FxHashMap<u64, Vec<u32>>,
    /// Where the set of each name came from.
    places: HashMap<String, String>,
}

impl Packer<'_> {
    fn write_lone(&mut self, puzzle: Puzzle) -> Result<()> {
        let setup = self.directory.add_setup(puzzle.setup());
        self.add_set(&puzzle, setup, 0, Arrangement::IDENTITY, false)?;
        let prepared = choice::prepare(self.generator, &puzzle, self.contents, true)?;
        self.write_class(&Unwritten { puzzle, key: LONE_KEY, setup }, prepared)
    }

    fn write_many(
        &mut self,
        mut puzzles: impl Iterator<Item = Result<Puzzle>> + Send,
        total: Option<u64>,
    ) -> Result<()> {
        let (generator, contents) = (self.generator, self.contents);
        let prepare = |puzzle: &Puzzle| choice::prepare(generator, puzzle, contents, false);
        let (mut to_classify, mut to_search, mut to_write) = (Vec::new(), Vec::new(), Vec::new());
        let (mut done, mut in_flight) = (0, [0; 2]);
        loop {
            in_flight = [to_classify.len() as u64, in_flight[0]];
            let write_and_classify = || {
                for prepared in to_write {
                    let class = self.unwritten.pop_front().expect("each result has its class");
                    Result::and_then(prepared, |prepared| self.write_class(&class, prepared))
                        .map_err(|error| blame(error, &class.puzzle))?;
                }
                generator.report(Progress::Sets { done, total });
                self.classify(to_classify)
            };
            let read = || next_batch(generator, &mut puzzles).map(with_keys);
            // Short pieces keep every thread busy to the end of the batch.
            let search = || to_search.par_iter().with_max_len(2).map(prepare).collect::<Vec<_>>();
            let (founders, (batch, searched)) =
                rayon::join(write_and_classify, || rayon::join(read, search));
            (to_search, to_classify, to_write) = (founders?, batch?, searched);
            if to_classify.is_empty() && self.unwritten.is_empty() {
                return Ok(());
            }
            done += in_flight[1];
        }
    }

    /// Gives the puzzles that found new classes.
    fn classify(&mut self, batch: Vec<(u64, Puzzle)>) -> Result<Vec<Puzzle>> {
        let mut founders = Vec::new();
        for (key, puzzle) in batch {
            let setup = self.directory.add_setup(puzzle.setup());
            let known = self.find_class(&puzzle, key)?;
            let next = (self.directory.classes.len() + self.unwritten.len()) as u32;
            let (class, arrangement) = known.unwrap_or((next, Arrangement::IDENTITY));
            self.add_set(&puzzle, setup, class, arrangement, self.contents == Contents::Sets)?;
            if known.is_none() {
                self.by_key.entry(key).or_default().push(class);
                founders.push(puzzle.clone());
                self.unwritten.push_back(Unwritten { puzzle, key, setup });
            }
        }
        Ok(founders)
    }

    /// A set that cannot be matched in time gets a class of its own, which only costs space.
    fn find_class(&mut self, puzzle: &Puzzle, key: u64) -> Result<Option<(u32, Arrangement)>> {
        let Some(candidates) = self.by_key.get(&key) else { return Ok(None) };
        let own: Vec<u64> = puzzle.dead().iter().collect();
        for &class in candidates {
            let (setup, deadends) = match self.directory.classes.get(class as usize) {
                // Read back, so that memory does not grow with what has been written.
                Some(record) => {
                    let bytes = self.sink.read(record.offset, record.length)?;
                    let setup = self.directory.setup(record.setup);
                    (setup, Cells::new(record, setup, &bytes)?.deadends())
                }
                None => {
                    let other =
                        &self.unwritten[class as usize - self.directory.classes.len()].puzzle;
                    (other.setup(), other.dead().iter().collect())
                }
            };
            if let Match::Found(found) =
                class::find_match((puzzle.setup(), &own), (setup, &deadends))
            {
                return Ok(Some((class, found)));
            }
        }
        Ok(None)
    }

    fn add_set(
        &mut self,
        puzzle: &Puzzle,
        setup: u32,
        class: u32,
        arrangement: Arrangement,
        may_clash: bool,
    ) -> Result<()> {
        if self.contents == Contents::Every {
            return Ok(());
        }
        let number = self.directory.set_count() as u64 + 1;
        ensure!(number <= MAX_SETS, Limit, "the limit for a file is {MAX_SETS} sets");
        let name = match puzzle.get_name() {
            "" => number.to_string(),
            name => name.to_owned(),
        };
        let place = || puzzle.place.clone().unwrap_or_else(|| format!("puzzle {number}"));
        ensure!(name.len() <= MAX_NAME, Limit, "{}: a name has at most {MAX_NAME} bytes", place());
        self.directory.add_set(&name, setup, class, arrangement);
        if may_clash {
            match self.places.entry(name) {
                Entry::Vacant(entry) => _ = entry.insert(place()),
                Entry::Occupied(entry) => {
                    let (name, first, second) = (Quoted(entry.key()), entry.get(), place());
                    return Err(error!(Invalid, "two sets are named {name}: {first} and {second}"));
                }
            }
        }
        Ok(())
    }

    fn write_class(&mut self, class: &Unwritten, prepared: Prepared) -> Result<()> {
        let offset = self.sink.length();
        let (layout, (width, cells_crc)) = match prepared {
            Prepared::Built(built) => {
                self.sink.append(&built.bytes)?;
                (built.layout, (built.width, built.crc))
            }
            Prepared::Dense(reason) => {
                let written =
                    choice::write_dense(self.generator, &class.puzzle, reason, &mut self.sink);
                (Layout::Dense, written?)
            }
        };
        self.directory.classes.push(ClassRecord {
            key: class.key,
            deadends: class.puzzle.dead().count(),
            offset,
            length: self.sink.length() - offset,
            cells_crc,
            setup: class.setup,
            layout: layout as u8,
            width: width as u8,
        });
        Ok(())
    }

    fn finish(mut self) -> Result<Report> {
        if let [only] = &mut self.directory.classes[..] {
            only.key = LONE_KEY;
        }
        let (header, directory) = self.directory.finish(self.contents, self.sink.length());
        self.sink.append(&directory)?;
        let (sets, classes) = (self.directory.set_count(), self.directory.classes.len());
        let report = Report { sets, classes, bytes: self.sink.length() };
        self.sink.finish(&header).map(|()| report)
    }
}

/// Takes puzzles until there are enough to share out, or their tables would be large.
fn next_batch(
    generator: &Generator,
    puzzles: &mut impl Iterator<Item = Result<Puzzle>>,
) -> Result<Vec<Puzzle>> {
    // Four batches are alive at a time.
    let room = (WINDOW as u64).min(generator.memory.0.map_or(u64::MAX, |limit| limit / 5));
    let (mut batch, mut bytes) = (Vec::new(), 0);
    for puzzle in puzzles.take(BATCH_SETS) {
        let puzzle = puzzle?;
        bytes += puzzle.lock().codes().min(SMALL) + puzzle.dead().bytes();
        batch.push(puzzle);
        if bytes >= room {
            break;
        }
    }
    Ok(batch)
}

fn with_keys(batch: Vec<Puzzle>) -> Vec<(u64, Puzzle)> {
    let keyed = |puzzle: Puzzle| (class::key(puzzle.setup(), puzzle.dead().iter()), puzzle);
    batch.into_par_iter().with_max_len(8).map(keyed).collect()
}

/// Says which of several sets an error is about.
fn blame(error: Error, puzzle: &Puzzle) -> Error {
    match (&puzzle.place, puzzle.get_name()) {
        (Some(place), _) => error.at(place),
        (None, "") => error,
        (None, name) => error.at(format_args!("set {}", Quoted(name))),
    }
}
