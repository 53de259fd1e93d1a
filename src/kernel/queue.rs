//! The plain kernel: a queue BFS over the whole lock. Tests compare the tuned kernels with it.
//!
//! The queue has a fixed capacity. A level that overflows it is found by scanning the cells
//! instead, which is rare because few levels can be that large.

use std::hint::select_unpredictable;
use std::sync::Arc;

use super::{Dense, Job};
use crate::Result;
use crate::format::{DEAD, UNREACHABLE, codes_with, narrow, widen};
use crate::limits::{out_of_memory, zeroed};
use crate::lock::Steps;

/// The queue has room for one code in this many, and for at least [`LEAST_ROOM`].
const CODES_PER_SLOT: usize = 32;
const LEAST_ROOM: usize = if cfg!(test) { 64 } else { 1 << 13 };
/// A code has at most this many neighbours.
const MOST_MOVES: usize = 512;
const REPORT_EVERY: usize = 1 << 12;

/// How far a search has come.
pub(super) struct Front {
    /// The cells of this level and all nearer ones are final.
    pub level: u32,
    /// How many cells have their turns.
    pub reached: u64,
    /// The codes whose neighbours are still to be seen, unless there are too many to list.
    pub queue: Option<Vec<u64>>,
}

/// The memory of the cells and the queue.
pub(super) fn memory(codes: u64) -> u64 {
    codes.saturating_add(codes / CODES_PER_SLOT as u64 * 8)
}

/// Searches the whole lock.
pub(super) fn search(job: Job<'_>) -> Result<Dense> {
    let puzzle = job.puzzle;
    let codes = puzzle.lock().codes();
    let mut claim = job.claim(memory(codes))?;
    claim.shrink_to(codes);
    let mut bytes = zeroed(codes as usize)?;
    bytes.fill(UNREACHABLE as u8);
    for code in puzzle.dead().iter() {
        bytes[code as usize] = DEAD as u8;
    }
    let origins: Vec<u64> = puzzle.live_origins().collect();
    for &code in &origins {
        bytes[code as usize] = 0;
    }
    let front = Front { level: 0, reached: origins.len() as u64, queue: Some(origins) };
    resume(job, Dense { bytes, width: 1, claim }, front)
}

/// Finishes a search that has been begun.
pub(super) fn resume(job: Job<'_>, mut dense: Dense, mut front: Front) -> Result<Dense> {
    let lock = job.puzzle.lock();
    let room = (lock.codes() as usize / CODES_PER_SLOT).max(LEAST_ROOM);
    let _queue = job.claim(8 * (room + MOST_MOVES) as u64)?;
    let search = QueueSearch { job, steps: Steps::new(lock, job.puzzle.setup().has_goals()), room };
    loop {
        let finished = match dense.width {
            1 => search.advance::<1>(dense.bytes.as_chunks_mut().0, &mut front),
            2 => search.advance::<2>(dense.bytes.as_chunks_mut().0, &mut front),
            _ => search.advance::<4>(dense.bytes.as_chunks_mut().0, &mut front),
        };
        if finished? {
            return Ok(dense);
        }
        ensure!(dense.width < 4, Limit, "an answer does not fit in 32 bits");
        let work = format_args!("a table with answers above {}", front.level);
        let claim = job.limits.claim(2 * dense.bytes.len() as u64, work)?;
        let bytes = match dense.width {
            1 => rewrite::<1, 2>(&dense.bytes)?,
            _ => rewrite::<2, 4>(&dense.bytes)?,
        };
        dense = Dense { bytes, width: 2 * dense.width, claim };
    }
}

struct QueueSearch<'a> {
    steps: Arc<Steps>,
    room: usize,
    job: Job<'a>,
}

impl QueueSearch<'_> {
    /// Searches on. Returns `false` if the next level needs wider cells.
    fn advance<const W: usize>(&self, cells: &mut [[u8; W]], front: &mut Front) -> Result<bool> {
        let unseen = narrow::<W>(UNREACHABLE);
        loop {
            if narrow::<W>(front.level + 1) == unseen {
                let mut has_more = false;
                for code in codes_with(cells, front.level) {
                    self.steps.each(code, |next, _| has_more |= cells[next as usize] == unseen);
                }
                return Ok(!has_more);
            }
            let queue = front.queue.take().or_else(|| {
                let codes: Vec<u64> = codes_with(cells, front.level).take(self.room / 2).collect();
                (codes.len() < self.room / 2).then_some(codes)
            });
            let Some(queue) = queue else {
                self.scan(cells, front)?;
                continue;
            };
            if self.drain(cells, queue, front)? {
                return Ok(true);
            }
        }
    }

    /// Works through the queue. Returns `false` if it stops for lack of room or of wider cells.
    fn drain<const W: usize>(
        &self,
        cells: &mut [[u8; W]],
        mut queue: Vec<u64>,
        front: &mut Front,
    ) -> Result<bool> {
        let unseen = narrow::<W>(UNREACHABLE);
        let room = self.room;
        let small = self.steps.of_small_lock();
        queue
            .try_reserve_exact((room + MOST_MOVES).saturating_sub(queue.len()))
            .map_err(|_| out_of_memory())?;
        let mut head = 0;
        let mut counted = queue.len();
        while let Some(&code) = queue.get(head) {
            let level = widen(cells[code as usize]);
            let turns = narrow::<W>(level + 1);
            let needs_wider_cells = turns == unseen;
            let is_half_used = head >= REPORT_EVERY && 2 * head >= queue.len();
            // Now and then: report, and drop the part of the queue that is done.
            if needs_wider_cells || is_half_used || queue.len() > room {
                front.level = level;
                front.reached += (queue.len() - counted) as u64;
                self.job.report(front.reached)?;
                queue.drain(..head);
                head = 0;
                counted = queue.len();
                if needs_wider_cells {
                    front.queue = Some(queue);
                    return Ok(false);
                }
                if queue.len() > room * 3 / 4 {
                    self.scan(cells, front)?;
                    return Ok(false);
                }
            }
            if let Some(deltas) = &small {
                head = sprint(cells, &mut queue, head, room, deltas);
                continue;
            }
            self.steps.each(
                code,
                #[inline(always)]
                |next, _| {
                    if cells[next as usize] == unseen {
                        cells[next as usize] = turns;
                        queue.push(next);
                    }
                },
            );
            head += 1;
        }
        Ok(true)
    }

    /// Finds the next level, or the rest of it, with no queue.
    fn scan<const W: usize>(&self, cells: &mut [[u8; W]], front: &mut Front) -> Result<()> {
        let unseen = narrow::<W>(UNREACHABLE);
        let turns = narrow::<W>(front.level + 1);
        let mut found = Vec::new();
        for first in (0..cells.len()).step_by(REPORT_EVERY) {
            found.clear();
            found.extend(codes_with(
                &cells[first..cells.len().min(first + REPORT_EVERY)],
                front.level,
            ));
            for code in &found {
                self.steps.each(first as u64 + code, |next, _| {
                    if cells[next as usize] == unseen {
                        cells[next as usize] = turns;
                        front.reached += 1;
                    }
                });
            }
            self.job.report(front.reached)?;
        }
        front.level += 1;
        Ok(())
    }
}

/// The inner loop of [`QueueSearch::drain`] for a small lock, which never branches on a neighbour,
/// since a maze's turns cannot be predicted. It takes at least one code, and returns the new head.
#[inline(never)]
fn sprint<'a, const W: usize>(
    cells: &mut [[u8; W]],
    queue: &mut Vec<u64>,
    mut head: usize,
    room: usize,
    deltas: impl Fn(u64) -> [&'a [u64; 4]; 2],
) -> usize {
    let unseen = narrow::<W>(UNREACHABLE);
    let mut tail = queue.len();
    queue.resize(tail.max(room.min(cells.len())) + 8, 0);
    let slots = &mut queue[..];
    while head < tail && tail <= room {
        let code = slots[head];
        let turns = narrow::<W>(widen(cells[code as usize]) + 1);
        if turns == unseen {
            break;
        }
        for four in deltas(code) {
            for &delta in four {
                let next = code.wrapping_add(delta);
                let cell = &mut cells[next as usize];
                let is_new = *cell == unseen;
                *cell = select_unpredictable(is_new, turns, *cell);
                slots[tail] = next;
                tail += usize::from(is_new);
            }
        }
        head += 1;
    }
    queue.truncate(tail);
    head
}

fn rewrite<const FROM: usize, const TO: usize>(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut wider = zeroed(bytes.len() / FROM * TO)?;
    for (to, &from) in wider.as_chunks_mut::<TO>().0.iter_mut().zip(bytes.as_chunks::<FROM>().0) {
        *to = narrow(widen(from));
    }
    Ok(wider)
}
