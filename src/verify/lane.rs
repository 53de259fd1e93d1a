//! Treats a cell as an integer of its own width, so that a vector holds as many cells as possible.

use std::ops::BitOr;

pub(super) trait Lane<const W: usize>:
    Copy + Ord + BitOr<Output = Self> + Send + Sync
{
    const ZERO: Self;
    const DEAD: Self;

    fn of(cell: [u8; W]) -> Self;

    fn cell(self) -> [u8; W];

    /// Whether this is right for a live code, not an origin, whose least neighbour is `nearest`.
    fn follows(self, nearest: Self) -> bool;
}

macro_rules! lanes {
    ($($integer:ty: $width:literal),*) => {$(
        impl Lane<$width> for $integer {
            const ZERO: Self = 0;
            const DEAD: Self = Self::MAX;

            fn of(cell: [u8; $width]) -> Self {
                Self::from_le_bytes(cell)
            }

            fn cell(self) -> [u8; $width] {
                self.to_le_bytes()
            }

            fn follows(self, nearest: Self) -> bool {
                let unreachable = Self::MAX - 1;
                // One more than the most turns that a cell holds would read as unreachable.
                let overflows = nearest == unreachable - 1;
                (self == nearest.saturating_add(1).min(unreachable)) & !overflows
            }
        }
    )*};
}
lanes!(u8: 1, u16: 2, u32: 4);

#[cfg(test)]
mod tests {
    use super::Lane;

    #[test]
    fn nothing_follows_the_most_turns_of_four_bytes() {
        let [most, unreachable, dead] = [u32::MAX - 2, u32::MAX - 1, u32::MAX];
        assert!(most.follows(most - 1));
        assert!(unreachable.follows(unreachable) && unreachable.follows(dead));
        assert!(![most, unreachable, 0].iter().any(|cell| cell.follows(most)));
    }
}
