//! Adds seeded random dead ends to a puzzle.

use super::{DeadEnds, Puzzle};
use crate::hash::mix;
use crate::{Code, Result};

/// SplitMix64, so that a seed draws the same on every machine and in every version.
pub(crate) struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(mix(seed))
    }

    #[inline]
    fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        mix(self.0)
    }

    #[inline]
    pub fn below(&mut self, end: u64) -> u64 {
        ((u128::from(self.word()) * u128::from(end)) >> 64) as u64
    }

    /// A word in which each bit is set with a chance of `chance` in 256.
    ///
    /// AND with a random word takes a bit's chance from p to p/2, and OR takes it to p/2 + 1/2. So
    /// doing one or the other for each binary digit of `chance`, lowest first, builds that number.
    #[inline]
    fn bits(&mut self, chance: u8) -> u64 {
        (chance.trailing_zeros()..8).fold(0, |bits, digit| match chance >> digit & 1 {
            1 => bits | self.word(),
            _ => bits & self.word(),
        })
    }
}

impl Puzzle {
    /// Adds exactly `count` new dead ends, chosen uniformly at random from the codes other than the
    /// start and the goals. The same seed gives the same dead ends.
    ///
    /// # Errors
    ///
    /// `Invalid` if fewer than `count` codes are free. `Limit` if the dead ends do not fit in
    /// memory.
    pub fn random_deadends(self, count: u64, seed: u64) -> Result<Self> {
        self.random_deadends_sparing(&[], count, seed)
    }

    /// Like `random_deadends`, but also keeps some other codes free.
    pub(crate) fn random_deadends_sparing(
        self,
        more: &[Code],
        count: u64,
        seed: u64,
    ) -> Result<Self> {
        let mut spared: Vec<u64> = self.setup().goals().chain([self.start]).collect();
        spared.extend(more.iter().map(|code| code.0));
        spared.sort_unstable();
        spared.dedup();
        spared.retain(|&code| !self.dead.contains(code));
        let codes = self.lock().codes();
        let room = codes - self.dead.count() - spared.len() as u64;
        ensure!(
            count <= room,
            Invalid,
            "cannot add {count} dead ends, because only {room} codes are free"
        );

        let draw = Draw { codes, room, count, spared };
        let random = &mut Random::new(seed);
        self.edit_deadends(|_, dead| {
            // A list and bits are drawn differently, so the free memory must not choose between
            // them.
            if dead.prefers_bits(count) {
                dead.switch_to_bits()?;
            }
            dead.make_room(count)?;
            let _copy = dead.limits().claim(dead.bytes(), "choosing random dead ends")?;
            match dead.words_mut() {
                Some(words) => draw.set_bits(words, random),
                None => draw.extend_list(dead, random)?,
            }
            Ok(())
        })
    }
}

struct Draw {
    codes: u64,
    /// How many codes may be drawn, and how many are to be.
    room: u64,
    count: u64,
    /// Live codes that must stay so, in ascending order.
    spared: Vec<u64>,
}

impl Draw {
    fn extend_list(&self, dead: &mut DeadEnds, random: &mut Random) -> Result<()> {
        let wanted = dead.count() + self.count;
        while dead.count() < wanted {
            for _ in dead.count()..wanted {
                let code = random.below(self.codes);
                if self.spared.binary_search(&code).is_err() {
                    dead.add(code)?;
                }
            }
            dead.settle();
        }
        Ok(())
    }

    /// Draws about the right share 64 codes at a time, and then single codes in or out.
    fn set_bits(&self, words: &mut [u64], random: &mut Random) {
        let at = |code: u64| ((code / 64) as usize, 1 << (code % 64));
        let mut open: Vec<u64> = words.iter().map(|word| !word).collect();
        for (word, bit) in self.spared.iter().map(|&code| at(code)) {
            open[word] &= !bit;
        }
        if let Some(last) = open.get_mut(at(self.codes).0) {
            *last &= at(self.codes).1 - 1;
        }

        let chance = (self.count * 256 / self.room.max(1)).min(255) as u8;
        let mut drawn = 0;
        for (word, open) in words.iter_mut().zip(&open) {
            let new = random.bits(chance) & open;
            *word |= new;
            drawn += u64::from(new.count_ones());
        }
        let is_short = drawn < self.count;
        let mut missing = drawn.abs_diff(self.count);
        while missing > 0 {
            let (word, bit) = at(random.below(self.codes));
            let flip = bit & open[word] & if is_short { !words[word] } else { words[word] };
            words[word] ^= flip;
            missing -= u64::from(flip != 0);
        }
    }
}
