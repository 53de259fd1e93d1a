//! Builds a lock from a `PuzzleSpec`.

use super::{CodeSpec, Key, MoveSpec, Note, PerWheel, PuzzleSpec, Source, amounts};
use crate::error::Quoted;
use crate::lock::{AnyLock, Grid, MAX_BIG, Shape, is_label, labels_in};
use crate::{LockBuf, Result};

const ALPHABET: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const CLASSIC_WHEELS: usize = 4;
const CLASSIC_POSITIONS: usize = 10;

impl PuzzleSpec {
    pub(crate) fn describes_lock(&self) -> bool {
        self.wheels.is_some()
            || self.positions.is_some()
            || self.labels.is_some()
            || self.wrap.is_some()
            || self.moves.is_some()
            || self.any_amount
            || self.grid.is_some()
            || self.press.is_some()
            || self.torus.is_some()
    }

    /// The number of wheels, if a key of the lock gives it.
    pub(super) fn listed_wheels(&self) -> Option<usize> {
        let offsets = self.moves.iter().flatten().next().map(|first| first.turn.len());
        let cells = self.grid.as_ref().and_then(|grid| Shape::parse(grid).ok()).map(Shape::cells);
        self.wheels.or(cells).or(listed(&self.labels)).or(listed(&self.positions)).or(offsets)
    }

    /// Returns the number of wheels by the rules in `docs/input.md`, and whether short numbers may
    /// be padded. They may not if the start or goals that gave the number may be short themselves.
    pub(super) fn count_wheels(&self) -> (usize, bool) {
        let ends = self.start.iter().chain(&self.goal).chain(&self.goals).chain(&self.targets);
        let firsts = self.deadends.first().into_iter().chain(self.allowed.iter().flatten().next());
        let by_positions = ends.chain(firsts).find_map(|code| match code {
            CodeSpec::Positions(positions) if positions.len() > 1 => Some(positions.len()),
            CodeSpec::Rows(positions) if positions.len() > 1 => Some(positions.len()),
            _ => None,
        });
        if let Some(count) = self.listed_wheels().or(by_positions) {
            return (count, true);
        }
        if let Some(length) = self.goal.as_ref().and_then(length_of_text) {
            let tells = self.describes_lock() || length > CLASSIC_WHEELS;
            return (if tells { length } else { CLASSIC_WHEELS }, true);
        }
        match self.start.iter().chain(&self.goals).find_map(length_of_text) {
            Some(length) if self.positions.is_some() || self.labels.is_some() => {
                (length, length == CLASSIC_WHEELS)
            }
            _ => (CLASSIC_WHEELS, true),
        }
    }

    /// Moves to the key that gives the lock its size.
    pub(super) fn go_to_size(&self, source: &mut Source) {
        use Key::{Goal, Grid, Labels, Moves, Positions, Start, Wheels};

        match self.grid {
            Some(_) => source.go_to(Grid, None),
            None => blame(&[Wheels, Labels, Positions, Moves, Goal, Start], Wheels, source),
        }
    }

    pub(crate) fn lock(&self, is_one_way: bool, source: &mut Source) -> Result<AnyLock> {
        use Key::{Goal, Labels, Moves, Positions, Start, Wheels};

        let (count, _) = self.count_wheels();
        let grid = self.grid(count, source)?;
        if !(1..=MAX_BIG).contains(&count) {
            self.go_to_size(source);
            return Err(source.invalid(format_args!("a lock has 1 to {MAX_BIG} wheels")));
        }
        let setting = match (&self.labels, &self.positions) {
            (Some(_), _) => Labels,
            (_, Some(_)) => Positions,
            _ => Wheels,
        };
        blame(&[Labels, Positions, Wheels, Moves, Goal, Start], setting, source);
        let lock = self.labels_of_each(count).and_then(|labels| AnyLock::new(&labels));
        let mut lock = lock.map_err(|error| source.locate(error))?;

        if let Some(given) = listed(&self.wrap).filter(|&given| given != count) {
            source.go_to(Key::Wrap, None);
            let why = format_args!("wrap lists {given} wheels, and the lock has {count}");
            return Err(source.invalid(why));
        }
        if let Some(wrap) = &self.wrap {
            lock.rules.wraps = (0..count).map(|wheel| *wrap.of(wheel)).collect();
        }
        self.add_moves(&mut lock, is_one_way, source)?;
        if let Some(grid) = &grid {
            source.go_to(Key::Press, None);
            grid.add_presses(&mut lock.rules).map_err(|error| source.locate(error))?;
        }
        lock.grid = grid;
        lock.any_amount = self.any_amount;
        Ok(lock)
    }

    fn grid(&self, wheels: usize, source: &mut Source) -> Result<Option<Grid>> {
        let torus = self.torus == Some(true);
        let Some(size) = &self.grid else {
            if self.press.is_none() && !torus {
                return Ok(None);
            }
            source.go_to(if torus { Key::Torus } else { Key::Press }, None);
            return Err(source.invalid("this needs a grid, such as 5x5"));
        };
        source.go_to(Key::Grid, None);
        let shape = Shape::parse(size).map_err(|error| source.locate(error))?;
        if self.moves.is_some() {
            return Err(source.invalid("a grid has its own moves, so give grid or moves, not both"));
        }
        if shape.cells() != wheels {
            let cells = shape.cells();
            let why = format_args!("a {shape} grid has {cells} wheels, and wheels is {wheels}");
            return Err(source.invalid(why));
        }
        let rows = self.press.as_deref().unwrap_or("plus").trim().lines().map(str::trim);
        let press = Vec::from_iter(rows).join("/");
        Ok(Some(Grid { shape, press, torus }))
    }

    fn labels_of_each(&self, count: usize) -> Result<Vec<&str>> {
        if let Some(PerWheel::Each(each)) = &self.labels
            && each.len() > 1
            && each.iter().all(|labels| labels.chars().count() == 1)
        {
            let meant = each.concat();
            let meant = Quoted(&meant);
            return Err(error!(
                Invalid,
                "a wheel's labels must be one string; did you mean {meant}?"
            ));
        }
        for length in [listed(&self.labels), listed(&self.positions)].into_iter().flatten() {
            ensure!(
                length == count,
                Invalid,
                "the lock has {count} wheels, and this lists {length}"
            );
        }
        if listed(&self.labels).or(listed(&self.positions)).is_none() {
            return Ok(vec![self.labels_of(0)?; count]);
        }
        (0..count).map(|wheel| self.labels_of(wheel)).collect()
    }

    fn labels_of(&self, wheel: usize) -> Result<&str> {
        let size = self.positions.as_ref().map(|sizes| *sizes.of(wheel));
        let Some(labels) = &self.labels else {
            let size = size.unwrap_or(if self.grid.is_some() { 2 } else { CLASSIC_POSITIONS });
            ensure!(
                (2..=36).contains(&size),
                Invalid,
                "positions must be 2 to 36; for more, give labels"
            );
            return Ok(&ALPHABET[..size]);
        };
        let labels = labels.of(wheel);
        if let Some(part) = labels.chars().find(|&c| is_part_of_symbol(c)) {
            let part = part as u32;
            return Err(error!(
                Invalid,
                "a label is one character, and U+{part:04X} is only a part of a symbol; remove it"
            ));
        }
        if let Some(size) = size
            && size != labels.chars().count()
        {
            let labels = Quoted(labels);
            return Err(error!(Invalid, "{size} positions do not match the labels {labels}"));
        }
        Ok(labels)
    }

    fn add_moves(&self, lock: &mut AnyLock, is_one_way: bool, source: &mut Source) -> Result<()> {
        let Some(moves) = &self.moves else { return Ok(()) };
        source.go_to(Key::Moves, None);
        if moves.is_empty() {
            source.note_once(Note::NoMoves, "moves is empty, so the lock has the default moves");
            return Ok(());
        }
        for (at, MoveSpec { name, turn, reversible }) in moves.iter().enumerate() {
            let is_idle = turn.len() == lock.rules.tops.len() && turn.iter().all(|&by| by == 0);
            if is_idle && source.has_noted(Note::IdleMove) {
                continue;
            }
            source.go_to(Key::Moves, Some(at));
            let name = name.clone().unwrap_or_else(|| (at + 1).to_string());
            if is_idle {
                let name = Quoted(&name);
                source.note_once(
                    Note::IdleMove,
                    format_args!("skipped the move {name}, which turns no wheel"),
                );
                continue;
            }
            let added = lock.add_move(name, turn, *reversible && !is_one_way);
            added.map_err(|error| source.locate(error))?;
        }
        if lock.rules.count() == 0 {
            return Err(source.invalid("every move turns no wheel"));
        }
        Ok(())
    }
}

/// Converts the lock to one with indexes, and lists each amount of a move if it has `any_amount`.
pub(crate) fn indexed(lock: &AnyLock, source: &mut Source) -> Result<LockBuf> {
    source.go_to(Key::Moves, None);
    let indexed = lock.to_indexed().map_err(|error| source.locate(error))?;
    if !lock.any_amount {
        return Ok(indexed);
    }
    source.go_to(Key::AnyAmount, None);
    amounts::expand(indexed.as_lock()).map_err(|error| source.locate(error))
}

/// Moves to the first of `keys` that the text gives, or else to `setting`.
fn blame(keys: &[Key], setting: Key, source: &mut Source) {
    let in_text = keys.iter().find(|&key| source.key_lines.iter().any(|(other, _)| other == key));
    source.go_to(*in_text.unwrap_or(&setting), None);
}

/// Whether a character is invisible or joins its neighbour, as accents and parts of emoji do.
fn is_part_of_symbol(c: char) -> bool {
    matches!(c as u32, 0x300..=0x36F | 0x200B..=0x200F | 0x2060 | 0x20E3 | 0xFE00..=0xFE0F | 0xFEFF)
        || matches!(c as u32, 0x1F1E6..=0x1F1FF | 0x1F3FB..=0x1F3FF | 0xE0020..=0xE01EF)
}

/// How many wheels a field lists, if it lists them.
fn listed<T>(field: &Option<PerWheel<T>>) -> Option<usize> {
    match field {
        Some(PerWheel::Each(each)) => Some(each.len()),
        _ => None,
    }
}

impl<T> PerWheel<T> {
    fn of(&self, wheel: usize) -> &T {
        match self {
            Self::All(value) => value,
            Self::Each(each) => &each[wheel],
        }
    }
}

/// The length of a text that is just one code.
fn length_of_text(code: &CodeSpec) -> Option<usize> {
    match code {
        CodeSpec::Text(text) if is_one_word(text.trim()) => Some(labels_in(text.trim()).count()),
        _ => None,
    }
}

/// Whether a text could be one code or pattern.
pub(super) fn is_one_word(text: &str) -> bool {
    !text.is_empty() && labels_in(text).all(|c| c == '*' || is_label(c))
}
