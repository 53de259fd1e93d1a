//! The wheels and custom moves of a lock of any size, without labels or names.

/// A wheel's number, and how far a move turns it.
pub(crate) type Offset = (u16, i16);

/// A move is held as its offsets that are not 0, in the order of the wheels.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rules {
    /// The last position of each wheel.
    pub tops: Vec<u8>,
    pub wraps: Vec<bool>,
    pub reversible: Vec<bool>,
    offsets: Vec<Offset>,
    /// Where each move's offsets end.
    ends: Vec<usize>,
}

impl Rules {
    /// Wheels with no moves yet.
    pub fn new(tops: Vec<u8>, wraps: Vec<bool>) -> Self {
        Self { tops, wraps, ..Self::default() }
    }

    #[inline]
    pub fn add(&mut self, offsets: impl IntoIterator<Item = Offset>, is_reversible: bool) {
        self.offsets.extend(offsets);
        self.ends.push(self.offsets.len());
        self.reversible.push(is_reversible);
    }

    /// Like [`add`](Self::add), but with an offset for every wheel.
    pub fn add_turn(&mut self, turn: impl IntoIterator<Item = i32>, is_reversible: bool) {
        let offsets = (0..).zip(turn).filter(|&(_, offset)| offset != 0);
        self.add(offsets.map(|(wheel, offset)| (wheel, offset as i16)), is_reversible);
    }

    /// The number of moves.
    pub fn count(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub fn offsets(&self, rule: usize) -> &[Offset] {
        let start = rule.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.offsets[start..self.ends[rule]]
    }

    /// Whether a move can be played `times` from a code, with no wheel passing an end where it stops.
    pub fn fits(&self, code: &[u8], rule: usize, times: i64) -> bool {
        self.offsets(rule).iter().all(|&(wheel, by)| {
            let wheel = usize::from(wheel);
            let to = i64::from(code[wheel]) + times * i64::from(by);
            self.wraps[wheel] || (0..=self.tops[wheel].into()).contains(&to)
        })
    }

    /// Plays a move `times` on a code where that [`fits`](Self::fits).
    pub fn turn(&self, code: &mut [u8], rule: usize, times: i64) {
        for &(wheel, by) in self.offsets(rule) {
            let wheel = usize::from(wheel);
            let to = i64::from(code[wheel]) + times * i64::from(by);
            code[wheel] = to.rem_euclid(i64::from(self.tops[wheel]) + 1) as u8;
        }
    }

    /// Roughly its memory, with that of the moves' names.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.offsets[..]) + 64 * (self.tops.len() + self.count())
    }

    /// The number of steps that count as none on a wheel, or 0 if the wheel stops.
    #[inline]
    pub fn modulus(&self, wheel: usize) -> i64 {
        if self.wraps[wheel] { i64::from(self.tops[wheel]) + 1 } else { 0 }
    }
}
