//! Computes a summary by visiting every code, for a compact table that has no formula for it.

use std::ops::Range;

use super::histogram::{HARDEST, Histogram, Summary};
use crate::format::UNREACHABLE;
use crate::table::Scan;
use crate::{Code, Limits, Result, threads};

pub(super) fn count(scan: &Scan<'_>, limits: &Limits) -> Result<Summary> {
    let mut histogram = Histogram::new(Vec::new(), scan.table.lock().codes(), limits);
    let mut hardest = Vec::new();
    for round in scan.rounds() {
        for share in threads::map(round, |blocks| count_share(scan, blocks, limits)) {
            let (share, its_hardest) = share?;
            if share.counts.len() > histogram.counts.len() {
                hardest.clear();
            }
            if share.counts.len() >= histogram.counts.len() {
                hardest.extend(its_hardest.into_iter().take(HARDEST - hardest.len()));
            }
            for (turns, &codes) in (0..).zip(&share.counts) {
                histogram.add(turns, codes)?;
            }
        }
    }
    Ok(Summary { hardest, ..histogram.finish() })
}

/// The histogram of some blocks, and the first of their hardest codes.
fn count_share(
    scan: &Scan<'_>,
    blocks: Range<u64>,
    limits: &Limits,
) -> Result<(Histogram, Vec<Code>)> {
    limits.poll()?;
    let mut histogram = Histogram::new(Vec::new(), scan.table.lock().codes(), limits);
    let mut hardest = Vec::new();
    let mut values = vec![0; scan.block_codes];
    let mut turns = vec![0; scan.block_codes];
    for block in blocks {
        scan.fill(block, &mut values);
        // Which codes have a route cannot be predicted, so they are gathered with no branch.
        let mut reachable = 0;
        for &value in &values {
            turns[reachable] = value;
            reachable += usize::from(value < UNREACHABLE);
        }
        let Some(&most) = turns[..reachable].iter().max() else { continue };
        if most as usize >= histogram.counts.len() {
            histogram.add(most, 0)?;
            hardest.clear();
        }
        if most as usize + 1 == histogram.counts.len() && hardest.len() < HARDEST {
            let codes = (block * scan.block_codes as u64..).zip(&values);
            let found = codes.filter(|&(_, &value)| value == most).map(|(code, _)| Code(code));
            hardest.extend(found.take(HARDEST - hardest.len()));
        }
        for &turns in &turns[..reachable] {
            histogram.counts[turns as usize] += 1;
        }
    }
    Ok((histogram, hardest))
}
