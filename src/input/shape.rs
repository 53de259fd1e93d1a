//! Short numbers are codes without their zeros, except where a line looks like something else.

use super::tokens::QUOTES;
use super::words::Words;

/// What the values of one line looked like.
#[derive(Clone, Copy, Default)]
pub(super) struct Shape {
    values: usize,
    short: usize,
    single_digits: usize,
}

impl Shape {
    pub fn add(&mut self, word: &str, words: &Words<'_>) {
        self.values += 1;
        self.short += usize::from(words.is_short_number(word));
        self.single_digits += usize::from(word.len() == 1);
    }

    /// Why this line is ambiguous, if it is. `above` is the line before, if both are bare, and
    /// `may_be_count` says that it follows a name such as `Dead ends:`.
    pub fn doubt(
        self,
        line: &str,
        wheels: usize,
        above: Option<Self>,
        may_be_count: bool,
    ) -> Option<&'static str> {
        let Self { values, short, single_digits } = self;
        let number = line.trim().trim_matches(QUOTES);
        let mut groups = number.split([',', ' ', '\'', '\u{A0}']).skip(1);
        if above
            .is_some_and(|above| values > 1 && values == above.values && short + above.short > 0)
        {
            Some("these lines look like columns; put headings above them, such as id,code")
        } else if short == 0 {
            None
        } else if single_digits == values && values.is_multiple_of(wheels) {
            Some(
                "these could be the wheels of a code or codes without their zeros; write each code in full",
            )
        } else if values > 1
            && number.len() < wheels + values
            && groups.all(|group| group.len() == 3)
        {
            Some("this could be one code or two; write each code in full, with no separator")
        } else {
            (may_be_count && values == 1)
                .then_some("this could be a count or a code; write a code in full")
        }
    }
}
