//! Writes one table file: each class's cells as they are ready, and then the directory and the
//! header.

use std::collections::HashMap;

use super::sink::Sink;
use super::table::{Prepared, Written};
use super::{Generator, Report};
use crate::class::LONE_KEY;
use crate::error::Quoted;
use crate::format::{self, ClassRecord, DirectoryWriter, Header};
use crate::limits::Claim;
use crate::lock::Arrangement;
use crate::{Contents, Location, Puzzle, Result};

/// The most sets, and the most classes, in one file.
pub(super) const MAX_SETS: u64 = 100_000_000;
/// Records are held until the end: about this many bytes for a set or a class, besides its text.
pub(super) const RECORD_MEMORY: u64 = 250;
const MAX_NAME: usize = 4096;

/// The first puzzle of a class, whose table all the others share.
#[derive(Clone)]
pub(super) struct Founder {
    pub puzzle: Puzzle,
    pub key: u64,
    pub setup: u32,
}

pub(super) struct Packer<'a> {
    generator: &'a Generator,
    contents: Contents,
    sink: Sink<'a>,
    directory: DirectoryWriter,
    /// Where the set of each name came from, if names can clash.
    sources: Option<HashMap<String, Location>>,
    records: Claim,
}

impl<'a> Packer<'a> {
    pub fn new(
        generator: &'a Generator,
        contents: Contents,
        is_lone: bool,
        mut sink: Sink<'a>,
    ) -> Result<Self> {
        sink.append(&[0; Header::END])?;
        Ok(Self {
            generator,
            contents,
            sink,
            directory: DirectoryWriter::default(),
            sources: (contents == Contents::Sets && !is_lone).then(HashMap::new),
            records: generator.limits.empty_claim(),
        })
    }

    /// The number of a puzzle's setup.
    pub fn add_setup(&mut self, puzzle: &Puzzle) -> u32 {
        self.directory.add_setup(puzzle.setup())
    }

    pub fn add_set(
        &mut self,
        puzzle: &Puzzle,
        setup: u32,
        class: u32,
        arrangement: Arrangement,
    ) -> Result<()> {
        self.claim_records()?;
        if self.contents == Contents::Every {
            return Ok(());
        }
        let number = self.directory.set_count() as u64 + 1;
        ensure!(number <= MAX_SETS, Limit, "the limit for a file is {MAX_SETS} sets");
        let name = match puzzle.get_name() {
            "" => number.to_string(),
            name => name.to_owned(),
        };
        let source = || {
            puzzle.location.clone().unwrap_or_else(|| Location::named(format!("puzzle {number}")))
        };
        if name.len() > MAX_NAME {
            return Err(error!(Limit, "a name has at most {MAX_NAME} bytes").at(source()));
        }
        self.directory.add_set(&name, setup, class, arrangement);
        let Some(sources) = &mut self.sources else { return Ok(()) };
        if let Some(first) = sources.get(&name) {
            return Err(error!(
                Invalid,
                "two sets are named {}: {first} and {}",
                Quoted(&name),
                source()
            ));
        }
        sources.insert(name, source());
        Ok(())
    }

    /// Claims the directory's memory. It rounds up by an eighth, since each larger claim takes
    /// time.
    fn claim_records(&mut self) -> Result<()> {
        let records = (self.directory.set_count() + self.directory.classes.len()) as u64;
        // A name is held as a blob, for clashes, and in the finished directory.
        let bytes = records * RECORD_MEMORY + 4 * self.directory.blob_bytes();
        let step = 1 << bytes.max(16).ilog2().saturating_sub(3);
        self.records.require(bytes.next_multiple_of(step), "the index of this many sets")
    }

    /// Writes the next class, searching it first if that is still to do.
    pub fn add_class(&mut self, founder: &Founder, prepared: Prepared) -> Result<()> {
        let offset = self.sink.length();
        let Written { layout, width, crc } =
            prepared.write(self.generator, &founder.puzzle, &mut self.sink)?;
        self.directory.classes.push(ClassRecord {
            key: founder.key,
            deadends: founder.puzzle.dead().count(),
            offset,
            length: self.sink.length() - offset,
            cells_crc: crc,
            setup: founder.setup,
            layout: layout.number_for(founder.puzzle.setup()).expect("the policy allowed it"),
            width: width as u8,
        });
        Ok(())
    }

    /// How many classes are written.
    pub fn class_count(&self) -> u32 {
        self.directory.classes.len() as u32
    }

    /// The puzzle of a class that is written, from its cells.
    pub fn read_back(&mut self, class: u32) -> Result<Puzzle> {
        let record = &self.directory.classes[class as usize];
        let setup = self.directory.setup(record.setup);
        let read = |offset, length| self.sink.read(offset, length);
        Puzzle::of(setup).within(&self.generator.limits).edit_deadends(|_, dead| {
            format::read_deadends(record, setup, read, |code| dead.add(code))
        })
    }

    pub fn finish(mut self) -> Result<Report> {
        if let [only] = &mut self.directory.classes[..] {
            only.key = LONE_KEY;
        }
        self.claim_records()?;
        let (header, directory) = self.directory.finish(self.contents, self.sink.length());
        self.sink.append(&directory)?;
        let sets = self.directory.set_count();
        let classes = self.directory.classes.len();
        let report = Report { sets, classes, bytes: self.sink.length() };
        self.sink.finish(&header)?;
        Ok(report)
    }
}
