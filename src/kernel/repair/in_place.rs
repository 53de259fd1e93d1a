//! Repairs a small table in place. A code's parent is then simply a neighbour whose cell is one
//! less.

use crate::format::{DEAD, UNREACHABLE};
use crate::lock::Steps;

const LOST: u8 = UNREACHABLE as u8;

/// `cells` hold the closed form, in which the `listed` dead ends are still to be marked.
///
/// Gives `false` if more than `budget` cells are cut off, or if one needs more than a byte. The
/// cells are then of no use.
pub(super) fn repair(
    cells: &mut [u8],
    steps: &Steps,
    listed: &[u64],
    orphans: &[u64],
    budget: usize,
) -> bool {
    // Each code that loses its closed form, with what that was.
    let mut lost = Vec::with_capacity(64);
    for (codes, mark) in [(listed, DEAD as u8), (orphans, LOST)] {
        for &code in codes {
            lost.push((std::mem::replace(&mut cells[code as usize], mark), code));
        }
    }
    // A child of a lost code is lost too, unless it has another parent.
    let mut next = 0;
    let mut children = [0; 65];
    while let Some(&(turns, code)) = lost.get(next) {
        let mut count = 0;
        steps.each(code, |other, _| {
            children[count] = other;
            count += usize::from(cells[other as usize] == turns + 1);
        });
        for &child in &children[..count] {
            let mut has_parent = false;
            steps.each(child, |other, _| has_parent |= cells[other as usize] == turns);
            if !has_parent && cells[child as usize] != LOST {
                cells[child as usize] = LOST;
                lost.push((turns + 1, child));
            }
        }
        next += 1;
        if lost.len() > listed.len() + budget {
            return false;
        }
    }

    // Each lost code takes one more than its nearest neighbour, until none improves. Going outward,
    // nearly all are right after one pass.
    let lost = &mut lost[listed.len()..];
    lost.sort_unstable();
    for _ in 0..8 {
        let mut has_changed = false;
        for &(_, code) in &*lost {
            let mut nearest = LOST;
            steps.each(code, |other, _| nearest = nearest.min(cells[other as usize]));
            if nearest == LOST - 1 {
                return false;
            }
            let turns = nearest.saturating_add(1).min(cells[code as usize]);
            has_changed |= std::mem::replace(&mut cells[code as usize], turns) != turns;
        }
        if !has_changed {
            return true;
        }
        lost.reverse();
    }
    false
}
