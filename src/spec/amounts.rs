//! Implements `any_amount`, with which one turn may repeat a move any number of times.
//!
//! Each amount becomes a move of its own. On a wheel of six that wraps, the move `1` becomes:
//!
//! | move | turns it by | is played as |
//! |---|---|---|
//! | `1` | 1 | `1+` or `1-` |
//! | `1*2` | 2 | `1*2+` or `1*2-` |
//! | `1*3` | 3 | `1*3`, since both ways lead to the same code |

use crate::lock::MAX_RULES;
use crate::{Lock, LockBuf, Move, Result};

/// Returns the lock with every amount of each move as a separate move.
pub(super) fn expand(lock: Lock<'_>) -> Result<LockBuf> {
    let mut wheels = LockBuf::from(Lock::new(lock.tops, lock.wraps, lock.labels, &[], "")?);
    let mut count = 0;
    for (rule, (name, _, is_reversible)) in (0..=u8::MAX).zip(lock.rules()) {
        let play = Move::forward(rule);
        let mut previous = None;
        for amount in 1.. {
            let Some(offsets) = lock.effect(play, amount) else { break };
            let backward = lock.effect(play, -amount);
            let has_come_round = offsets.iter().all(|&offset| offset == 0)
                || (is_reversible && previous == backward);
            if has_come_round {
                break;
            }
            let is_half_turn = backward.as_ref() == Some(&offsets);
            count += 1;
            ensure!(
                count <= MAX_RULES,
                Limit,
                "each amount counts as a separate move, and a lock has at most {MAX_RULES} moves"
            );
            let name = if amount == 1 { name.clone() } else { format!("{name}*{amount}") };
            wheels = wheels.add_rule(&name, &offsets, is_reversible && !is_half_turn)?;
            if is_reversible && is_half_turn {
                break;
            }
            previous = Some(offsets);
        }
    }
    ensure!(count > 0, Invalid, "no move can change the lock");
    Ok(wheels)
}
