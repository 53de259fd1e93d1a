//! What a reader's own fields say of every puzzle that it reads.

use std::sync::Arc;

use super::{Format, Reader, Selector, read_deadends};
use crate::spec::{CodeSpec, Draft, Entry, Key, MoveSpec, Origin, PerWheel, PuzzleSpec, Words};
use crate::{Location, Result};

impl Reader {
    /// Its fields as a description. The lists of dead ends are free text, and are read later.
    pub(super) fn spec(&self) -> PuzzleSpec {
        let moves = self.moves.iter().cloned().map(MoveSpec::new);
        let has_wheels = self.positions.is_some() || self.labels.is_some();
        let given = [
            (Key::Wheels, self.wheels.is_some()),
            (Key::Positions, has_wheels),
            (Key::Labels, has_wheels),
            (Key::Moves, !self.moves.is_empty()),
            (Key::AnyAmount, self.any_amount),
            (Key::Start, self.start.is_some()),
            (Key::Goals, !self.goals.is_empty()),
        ];
        PuzzleSpec {
            wheels: self.wheels,
            positions: self.positions.map(PerWheel::All),
            labels: self.labels.clone().map(PerWheel::All),
            wrap: self.wrap.map(PerWheel::All),
            moves: (!self.moves.is_empty()).then(|| moves.collect()),
            one_way: self.one_way,
            any_amount: self.any_amount,
            start: self.start.clone().map(CodeSpec::Text),
            goals: self.goals.iter().cloned().map(CodeSpec::Text).collect(),
            origins: given
                .into_iter()
                .filter(|key| key.1)
                .map(|key| (key.0, Origin::Flag))
                .collect(),
            ..PuzzleSpec::default()
        }
    }

    pub(crate) fn selector(&self, name: Option<&str>) -> Selector {
        Selector {
            name: name.map(str::to_owned),
            start: self.start.clone().map(CodeSpec::Text),
            deadends: None,
            lists: self.deadends.clone(),
            format: self.format,
            on_note: self.on_note.clone(),
            limits: self.limits.clone(),
        }
    }
}

/// The same, made ready for the puzzles of one text.
pub(super) struct Flags {
    pub spec: PuzzleSpec,
    /// For the codes of a text that describes no lock.
    pub words: Arc<Words>,
    deadends: Vec<String>,
    pub format: Format,
}

impl Flags {
    pub fn new(reader: &Reader) -> Result<Self> {
        let spec = reader.spec();
        let wheels = PuzzleSpec { any_amount: false, ..PuzzleSpec::default().under(&spec) };
        let lock = wheels.lock(&mut reader.source(Location::setting("wheels")).quiet())?;
        let words = Words::new(lock.as_lock()).into();
        Ok(Self { spec, words, deadends: reader.deadends.clone(), format: reader.format })
    }

    /// Adds the reader's dead ends, and makes the puzzle.
    pub fn finish(&self, mut draft: Draft) -> Result<Entry> {
        read_deadends(&self.deadends, self.format, &draft.words, &mut draft.dead, &draft.source)?;
        draft.finish()
    }
}
