//! The plain kernel: a queue BFS over a whole lock. The tuned kernels must equal it.
//!
//! The queue has a fixed room. A level that outgrows it is found by scanning the cells instead,
//! which is rare, since few levels can be that large.

use crate::format::{Cells, DEAD, UNREACHABLE, narrow, widen};
use crate::limits::{Claim, Limits, out_of_memory, zeroed};
use crate::lock::Steps;
use crate::{Puzzle, Result};

/// The queue has room for one code in this many, and for at least [`LEAST_ROOM`].
const CODES_PER_SLOT: usize = 32;
const LEAST_ROOM: usize = if cfg!(test) { 64 } else { 1 << 13 };
/// A code has at most this many neighbours.
const MOST_MOVES: usize = 512;
const REPORT_EVERY: usize = 1 << 12;

/// Is told how many codes a search has reached, and may stop it with an error.
pub(crate) type Watch<'a> = &'a dyn Fn(u64) -> Result<()>;

/// A dense table in memory, whose cells are as narrow as its turns allow.
pub(crate) struct Flood {
    pub bytes: Vec<u8>,
    pub width: usize,
    pub claim: Claim,
}

/// How far a search has come.
pub(crate) struct Front {
    /// The cells of this level and all nearer ones are final.
    pub level: u32,
    /// How many cells have their turns.
    pub reached: u64,
    /// The codes whose neighbours are still to be seen, unless there are too many to list.
    pub queue: Option<Vec<u64>>,
}

impl Flood {
    /// Searches the whole lock.
    pub fn search(puzzle: &Puzzle, limits: &Limits, watch: Watch<'_>) -> Result<Self> {
        let codes = puzzle.lock().codes();
        let claim = limits.claim(codes, format_args!("a dense table of {codes} codes"))?;
        let mut bytes = zeroed(codes as usize)?;
        bytes.fill(UNREACHABLE as u8);
        puzzle.dead().iter().for_each(|code| bytes[code as usize] = DEAD as u8);
        let origins: Vec<u64> = puzzle.live_origins().collect();
        origins.iter().for_each(|&code| bytes[code as usize] = 0);
        let front = Front { level: 0, reached: origins.len() as u64, queue: Some(origins) };
        Self { bytes, width: 1, claim }.resume(puzzle, front, watch)
    }

    /// Finishes a search that has been begun.
    pub fn resume(mut self, puzzle: &Puzzle, mut front: Front, watch: Watch<'_>) -> Result<Self> {
        let room = (puzzle.lock().codes() as usize / CODES_PER_SLOT).max(LEAST_ROOM);
        let limits = self.claim.limits().clone();
        let _queue = limits.claim(8 * (room + MOST_MOVES) as u64, "the queue of a dense table")?;
        let steps = Steps::new(puzzle.lock(), puzzle.setup().has_goals());
        let search = Search { steps, room, watch };
        loop {
            let finished = match self.width {
                1 => search.advance::<1>(self.bytes.as_chunks_mut().0, &mut front),
                2 => search.advance::<2>(self.bytes.as_chunks_mut().0, &mut front),
                _ => search.advance::<4>(self.bytes.as_chunks_mut().0, &mut front),
            };
            if finished? {
                return Ok(self);
            }
            ensure!(self.width < 4, Limit, "an answer is too long for a cell of four bytes");
            let work = format_args!("a table with answers above {}", front.level);
            let claim = limits.claim(2 * self.bytes.len() as u64, work)?;
            let bytes = match self.width {
                1 => rewrite::<1, 2>(&self.bytes)?,
                _ => rewrite::<2, 4>(&self.bytes)?,
            };
            self = Self { bytes, width: 2 * self.width, claim };
        }
    }

    pub fn cells(&self) -> Cells<'_> {
        Cells::dense(&self.bytes, self.width)
    }
}

struct Search<'a> {
    steps: Steps,
    room: usize,
    watch: Watch<'a>,
}

impl Search<'_> {
    /// Searches on. Returns `false` if the next level needs wider cells.
    fn advance<const W: usize>(&self, cells: &mut [[u8; W]], front: &mut Front) -> Result<bool> {
        let unseen = narrow::<W>(UNREACHABLE);
        loop {
            if narrow::<W>(front.level + 1) == unseen {
                let mut has_more = false;
                for code in codes_at(cells, front.level) {
                    self.steps.each(code, |next, _| has_more |= cells[next as usize] == unseen);
                }
                return Ok(!has_more);
            }
            let queue = front.queue.take().or_else(|| {
                let codes: Vec<u64> = codes_at(cells, front.level).take(self.room / 2).collect();
                (codes.len() < self.room / 2).then_some(codes)
            });
            match queue {
                Some(queue) => {
                    if self.drain(cells, queue, front)? {
                        return Ok(true);
                    }
                }
                None => self.scan(cells, front)?,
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
        let (unseen, room) = (narrow::<W>(UNREACHABLE), self.room);
        queue
            .try_reserve_exact((room + MOST_MOVES).saturating_sub(queue.len()))
            .map_err(|_| out_of_memory())?;
        let (mut head, mut counted) = (0, queue.len());
        while let Some(&code) = queue.get(head) {
            let level = widen(cells[code as usize]);
            let turns = narrow::<W>(level + 1);
            if turns == unseen
                || queue.len() > room
                || (head >= REPORT_EVERY && 2 * head >= queue.len())
            {
                front.level = level;
                front.reached += (queue.len() - counted) as u64;
                (self.watch)(front.reached)?;
                queue.drain(..head);
                (head, counted) = (0, queue.len());
                if turns == unseen {
                    front.queue = Some(queue);
                    return Ok(false);
                }
                if queue.len() > room * 3 / 4 {
                    return self.scan(cells, front).map(|()| false);
                }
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
        let (unseen, turns) = (narrow::<W>(UNREACHABLE), narrow::<W>(front.level + 1));
        let mut found = Vec::new();
        for first in (0..cells.len()).step_by(REPORT_EVERY) {
            found.clear();
            found.extend(codes_at(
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
            (self.watch)(front.reached)?;
        }
        front.level += 1;
        Ok(())
    }
}

fn codes_at<const W: usize>(cells: &[[u8; W]], level: u32) -> impl Iterator<Item = u64> {
    const RUN: usize = 64;
    let wanted = narrow::<W>(level);
    // A test without branches is vectorised, and nearly every run fails it.
    let has_any =
        move |run: &[[u8; W]]| run.iter().fold(false, |any, &cell| any | (cell == wanted));
    let runs = (0..).step_by(RUN).zip(cells.chunks(RUN)).filter(move |(_, run)| has_any(run));
    runs.flat_map(|(first, run)| (first..).zip(run))
        .filter_map(move |(code, &cell)| (cell == wanted).then_some(code))
}

fn rewrite<const FROM: usize, const TO: usize>(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut wider = zeroed(bytes.len() / FROM * TO)?;
    for (to, &from) in wider.as_chunks_mut::<TO>().0.iter_mut().zip(bytes.as_chunks::<FROM>().0) {
        *to = narrow(widen(from));
    }
    Ok(wider)
}
