//! Writes compact cells.

use super::cell::{UNREACHABLE, width_for};
use super::compact::{Background, PADDING, code_bytes, slots_of};
use crate::Lock;
use crate::closed_form::Derivation;

/// A cuckoo hash with two choices fills to just under a half.
fn slot_count(cells: u64) -> u64 {
    cells * 9 / 4 + 1
}

/// The size of a compact table that stores this many one-byte cells.
pub(super) fn compact_bytes(lock: Lock<'_>, cells: u64) -> u64 {
    (5 + PADDING) as u64 + slot_count(cells) * (code_bytes(lock) as u64 + 1)
}

/// The bytes and the cell width of a compact table. `cells` are codes with their values.
pub(crate) fn write_compact(
    lock: Lock<'_>,
    background: Background,
    mut cells: Vec<(u64, u32)>,
) -> (Vec<u8>, usize) {
    // The order of insertion decides the slots, and must not depend on the machine.
    cells.sort_unstable();
    let turns = cells.iter().map(|&(_, value)| value).filter(|&value| value < UNREACHABLE);
    let width = width_for(turns.max().unwrap_or(0));
    let code_bytes = code_bytes(lock);
    let mut count = slot_count(cells.len() as u64) as u32;
    let mut attempt = 0;
    let (seed, slots) = loop {
        let seed = crate::hash::mix(attempt) as u32;
        if let Some(slots) = assign_slots(&cells, seed, count) {
            break (seed, slots);
        }
        attempt += 1;
        count += count / 32 + u32::from(attempt % 4 == 0);
    };

    let mut bytes = vec![background as u8];
    if background == Background::ClosedForm {
        let derivation = Derivation::of(lock);
        bytes.extend(derivation.algebra_bytes().expect("the cells differ from this closed form"));
    }
    bytes.extend(seed.to_le_bytes());
    for slot in slots {
        let (code, value) = cells.get(slot as usize).copied().unwrap_or((u64::MAX, u32::MAX));
        bytes.extend(&code.to_le_bytes()[..code_bytes]);
        bytes.extend(&value.to_le_bytes()[..width]);
    }
    bytes.extend([0; PADDING]);
    (bytes, width)
}

/// Which cell each slot holds, or `None` if this seed sends the evictions round in a circle.
fn assign_slots(cells: &[(u64, u32)], seed: u32, count: u32) -> Option<Vec<u32>> {
    const EMPTY: u32 = u32::MAX;
    let mut slots = vec![EMPTY; count as usize];
    let choices = |cell: u32| slots_of(cells[cell as usize].0, seed, count);
    for mut cell in 0..cells.len() as u32 {
        let mut slot = choices(cell)[0];
        let mut evictions_left = 2 * cells.len().min(500);
        loop {
            evictions_left = evictions_left.checked_sub(1)?;
            cell = std::mem::replace(&mut slots[slot], cell);
            if cell == EMPTY {
                break;
            }
            let [first, second] = choices(cell);
            slot = if slot == first { second } else { first };
        }
    }
    Some(slots)
}
