//! A lock that owns its labels and moves.

use super::{Lock, MAX_WHEELS, is_label};
use crate::Result;
use crate::error::Quoted;

const MAX_NAME: usize = 200;
const MAX_OFFSET: i32 = 255;

/// A lock that owns its wheels and moves. Use it to build a lock; [`Lock`] is the borrowed form.
///
/// ```
/// let lock = lockbase::LockBuf::new(["012345"; 3])?
///     .wrap(false)
///     .add_move("outer pair", &[1, -1, 0])?
///     .add_one_way_move("ratchet", &[0, 0, 1])?;
/// assert_eq!(lock.as_lock().codes(), 216);
/// assert_eq!(lock.as_lock().moves().count(), 3);
/// # Ok::<(), lockbase::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LockBuf {
    tops: Vec<u8>,
    wraps: u64,
    labels: String,
    rules: Vec<u8>,
    names: String,
    codes: u64,
    is_decimal: bool,
}

impl LockBuf {
    /// Creates the classic lock: four wrapping wheels labelled 0 to 9.
    pub fn classic() -> Self {
        Self::new(["0123456789"; 4]).expect("the classic lock is valid")
    }

    /// Creates a lock from each wheel's labels. The wheels wrap, and each move turns one wheel one
    /// step.
    ///
    /// # Errors
    ///
    /// `Invalid` unless there are 1 to 63 wheels, each with 2 to 256 different labels, and fewer
    /// than 2^64 codes. Whitespace, control characters and ASCII punctuation cannot be labels.
    pub fn new(wheels: impl IntoIterator<Item: AsRef<str>>) -> Result<Self> {
        let mut tops = Vec::new();
        let mut labels = String::new();
        for (wheel, text) in (1..).zip(wheels) {
            ensure!(wheel <= MAX_WHEELS, Invalid, "a lock has at most {MAX_WHEELS} wheels");
            tops.push(top_of(wheel, text.as_ref())?);
            labels.push_str(text.as_ref());
        }
        Ok(Self::from(Lock::new(&tops, 0, &labels, &[], "")?).wrap(true))
    }

    /// Sets whether all the wheels wrap from their last position to their first.
    #[must_use]
    pub fn wrap(mut self, wrap: bool) -> Self {
        self.wraps = if wrap { u64::MAX >> (64 - self.tops.len()) } else { 0 };
        self
    }

    /// Like [`wrap`](Self::wrap), but with a value for each wheel.
    ///
    /// # Errors
    ///
    /// `Invalid` unless there is one value for each wheel.
    pub fn wrap_each(mut self, wraps: &[bool]) -> Result<Self> {
        let given = wraps.len();
        let wheels = self.tops.len();
        ensure!(given == wheels, Invalid, "wrap lists {given} wheels, and the lock has {wheels}");
        self.wraps = wraps.iter().rev().fold(0, |bits, &wrap| bits << 1 | u64::from(wrap));
        Ok(self)
    }

    /// Adds a custom move that can be played in both directions, as `NAME+` and `NAME-`. `turn`
    /// gives the steps that each wheel turns. Custom moves replace the default moves.
    ///
    /// # Errors
    ///
    /// `Invalid` if the name is empty, too long or already used; if `turn` is all zeros, has a step
    /// above 255, or has the wrong length; or if the lock would have more than 256 moves.
    pub fn add_move(self, name: &str, turn: &[i32]) -> Result<Self> {
        self.add_rule(name, turn, true)
    }

    /// Like [`add_move`](Self::add_move), but the move can only be played forward.
    ///
    /// # Errors
    ///
    /// The errors of [`add_move`](Self::add_move).
    pub fn add_one_way_move(self, name: &str, turn: &[i32]) -> Result<Self> {
        self.add_rule(name, turn, false)
    }

    pub(crate) fn add_rule(mut self, name: &str, turn: &[i32], reversible: bool) -> Result<Self> {
        check_move(name, self.names.lines().any(|old| old == name), turn, self.tops.len())?;
        self.rules.push(reversible.into());
        self.rules.extend(turn.iter().flat_map(|&offset| (offset as i16).to_le_bytes()));
        self.names.extend([name, "\n"]);
        self.as_lock().check_rules()?;
        Ok(self)
    }

    /// Borrows this lock as a [`Lock`].
    #[inline]
    pub fn as_lock(&self) -> Lock<'_> {
        let Self { tops, wraps, labels, rules, names, codes, is_decimal } = self;
        Lock { tops, wraps: *wraps, labels, rules, names, codes: *codes, is_decimal: *is_decimal }
    }
}

/// Checks the labels of a wheel, whose number counts from 1, and returns its last position.
pub(super) fn top_of(wheel: usize, labels: &str) -> Result<u8> {
    let count = labels.chars().count();
    ensure!(
        (2..=256).contains(&count),
        Invalid,
        "a wheel has 2 to 256 labels, and wheel {wheel} has {count}"
    );
    if let Some((_, twice)) = labels.char_indices().find(|&(at, c)| labels[..at].contains(c)) {
        return Err(error!(Invalid, "wheel {wheel} has the label {twice:?} twice"));
    }
    if let Some(label) = labels.chars().find(|&label| !is_label(label)) {
        return Err(error!(
            Invalid,
            "{} cannot be a label: whitespace, control characters and ASCII punctuation \
             are kept for separating codes",
            Quoted(label.encode_utf8(&mut [0; 4]))
        ));
    }
    Ok((count - 1) as u8)
}

pub(super) fn check_move(name: &str, is_taken: bool, turn: &[i32], wheels: usize) -> Result<()> {
    let shown = Quoted(name);
    let given = turn.len();
    ensure!(
        (1..=MAX_NAME).contains(&name.len()) && !name.contains(char::is_control),
        Invalid,
        "move {shown} needs a name of 1 to {MAX_NAME} bytes, with no control characters"
    );
    ensure!(!is_taken, Invalid, "two moves are named {shown}");
    ensure!(
        given == wheels,
        Invalid,
        "move {shown} has {given} offsets, and the lock has {wheels} wheels"
    );
    ensure!(turn.iter().any(|&offset| offset != 0), Invalid, "move {shown} turns no wheel");
    ensure!(
        turn.iter().all(|offset| (-MAX_OFFSET..=MAX_OFFSET).contains(offset)),
        Invalid,
        "move {shown} turns a wheel by more than {MAX_OFFSET} steps"
    );
    Ok(())
}

impl From<Lock<'_>> for LockBuf {
    fn from(Lock { tops, wraps, labels, rules, names, codes, is_decimal }: Lock<'_>) -> Self {
        let labels = labels.into();
        let names = names.into();
        Self { tops: tops.into(), wraps, labels, rules: rules.into(), names, codes, is_decimal }
    }
}
