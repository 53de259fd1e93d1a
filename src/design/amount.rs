//! A number of random dead ends, given as a count or as a percentage.

/// A number of dead ends, or a share of the lock.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "it is internal")]
pub enum Amount {
    Count(u64),
    Percent(f64),
}

impl Amount {
    /// Reads `500` or `60%`.
    ///
    /// # Errors
    ///
    /// What was expected, for any other text.
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let amount = match text.strip_suffix('%') {
            Some(share) => {
                share.parse().ok().filter(|share| (0.0..=100.0).contains(share)).map(Self::Percent)
            }
            None => text.parse().ok().map(Self::Count),
        };
        amount.ok_or("expected a count such as 500, or a share up to 100%")
    }

    /// How many that is on a lock of so many codes.
    pub fn of(self, codes: u64) -> u64 {
        match self {
            Self::Count(count) => count,
            Self::Percent(share) => (codes as f64 * share / 100.0).round() as u64,
        }
    }
}
