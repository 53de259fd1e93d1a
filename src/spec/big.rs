//! Builds a puzzle whose lock has 2^64 codes or more.

use super::{CodeSpec, Key, PuzzleSpec, Source};
use crate::limits::Claim;
use crate::lock::AnyLock;
use crate::puzzle::{BigPuzzle, MAX_GOALS};
use crate::{Error, Location, Result};

/// Like an [`Entry`](super::Entry), but each code is a list of positions.
#[derive(Debug)]
pub struct BigEntry {
    pub(crate) puzzle: BigPuzzle,
    pub(crate) targets: Vec<Vec<u8>>,
    pub(crate) expected: Vec<Option<u32>>,
    pub(crate) location: Location,
    /// Where the lock is given its size.
    pub(crate) lock_location: Location,
    /// Whether a start was given, and is not just the default.
    pub(crate) has_start: bool,
    _claim: Claim,
}

impl BigEntry {
    pub(super) fn new(
        spec: PuzzleSpec,
        lock: AnyLock,
        location: Location,
        source: &mut Source,
    ) -> Result<Self> {
        spec.go_to_size(source);
        let lock_location = source.here();
        let codes = 2 + spec.goals.len() + spec.targets.len();
        let bytes = lock.rules.bytes() + codes * lock.rules.tops.len();
        let _claim = source.limits.claim(bytes as u64, "storing this lock")?;

        let mut read = |key, codes: &[CodeSpec]| -> Result<Vec<Vec<u8>>> {
            let mut read = Vec::new();
            for (number, code) in codes.iter().enumerate() {
                source.go_to(key, (key.plural() == key && key != Key::Start).then_some(number));
                read_codes(code, key, &lock, &mut read).map_err(|error| source.locate(error))?;
            }
            Ok(read)
        };
        let start = read(Key::Start, spec.start.as_slice())?.pop();
        let has_start = start.is_some();
        let start = start.unwrap_or_else(|| vec![0; lock.rules.tops.len()]);
        let targets = read(Key::Targets, &spec.targets)?;
        let mut goals = read(Key::Goal, spec.goal.as_slice())?;
        goals.extend(read(Key::Goals, &spec.goals)?);
        goals.sort_unstable();
        goals.dedup();
        ensure!(goals.len() <= MAX_GOALS, Limit, "a puzzle has at most {MAX_GOALS} goals");

        let meta = spec.read_meta(source)?;
        let name = spec.name.unwrap_or_default();
        let puzzle = BigPuzzle { lock: lock.into(), name, start, goals: goals.into(), meta };
        let expected = spec.expected;
        Ok(Self { puzzle, targets, expected, location, lock_location, has_start, _claim })
    }
}

/// Adds a code to `codes`. The text of a goal may hold several.
fn read_codes(code: &CodeSpec, key: Key, lock: &AnyLock, codes: &mut Vec<Vec<u8>>) -> Result<()> {
    match &*code.flat(lock.shape())? {
        CodeSpec::Text(text) => {
            for code in text.split(|c| c == ',' && key.plural() == Key::Goals) {
                codes.push(lock.parse(code.trim())?);
            }
        }
        CodeSpec::Positions(positions) => codes.push(lock.code_at(positions)?),
        _ => {
            return Err(error!(
                Invalid,
                "on a lock of 2^64 codes or more, write each code in full, as text"
            ));
        }
    }
    Ok(())
}

pub(crate) fn no_deadends() -> Error {
    error!(Invalid, "a lock of 2^64 codes or more cannot have dead ends or a list of allowed codes")
}
