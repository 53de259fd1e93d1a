//! The plain kernel: a queue BFS over a whole lock. The tuned kernels must equal it.

use crate::format::{Cells, DEAD, UNREACHABLE, narrow, widen};
use crate::lock::Steps;
use crate::memory::Memory;
use crate::{Puzzle, Result};

/// A dense table in memory, whose cells are as narrow as its turns allow.
pub(crate) struct Flood {
    pub bytes: Vec<u8>,
    pub width: usize,
}

/// How far a search has come.
pub(crate) struct Front {
    /// The codes at `level`. All nearer ones are in the cells too.
    pub codes: Vec<u64>,
    pub level: u32,
    /// How many nearer ones there are.
    pub reached: u64,
}

impl Flood {
    /// Searches the whole lock, telling `progress` now and then how many codes it has reached.
    pub fn search(puzzle: &Puzzle, memory: Memory, progress: &dyn Fn(u64)) -> Result<Self> {
        let mut bytes = vec![UNREACHABLE as u8; puzzle.lock().codes() as usize];
        puzzle.dead().iter().for_each(|code| bytes[code as usize] = DEAD as u8);
        let codes: Vec<u64> = puzzle.live_origins().collect();
        codes.iter().for_each(|&code| bytes[code as usize] = 0);
        let front = Front { codes, level: 0, reached: 0 };
        Self { bytes, width: 1 }.resume(puzzle, front, memory, progress)
    }

    /// Finishes a search that has been begun.
    pub fn resume(
        mut self,
        puzzle: &Puzzle,
        mut front: Front,
        memory: Memory,
        progress: &dyn Fn(u64),
    ) -> Result<Self> {
        let steps = Steps::new(puzzle.lock(), puzzle.setup().has_goals());
        loop {
            let finished = match self.width {
                1 => advance::<1>(&mut self.bytes, &steps, &mut front, progress),
                2 => advance::<2>(&mut self.bytes, &steps, &mut front, progress),
                _ => advance::<4>(&mut self.bytes, &steps, &mut front, progress),
            };
            if finished {
                return Ok(self);
            }
            ensure!(self.width < 4, Limit, "an answer is too long for a cell of four bytes");
            let work = format_args!("a table with answers above {}", front.level);
            memory.check(3 * self.bytes.len() as u64, work, "use `lockbase solve`")?;
            self.bytes = match self.width {
                1 => rewrite::<1, 2>(&self.bytes),
                _ => rewrite::<2, 4>(&self.bytes),
            };
            self.width *= 2;
        }
    }

    pub fn cells(&self) -> Cells<'_> {
        Cells::dense(&self.bytes, self.width)
    }
}

/// Searches on. Returns `false` if the next level needs wider cells.
fn advance<const W: usize>(
    bytes: &mut [u8],
    steps: &Steps,
    front: &mut Front,
    progress: &dyn Fn(u64),
) -> bool {
    const REPORT_EVERY: usize = 1 << 12;
    let (cells, unseen) = (bytes.as_chunks_mut::<W>().0, narrow::<W>(UNREACHABLE));
    let (mut queue, mut head) = (std::mem::take(&mut front.codes), 0);
    while let Some(&code) = queue.get(head) {
        let level = widen(cells[code as usize]);
        let turns = narrow::<W>(level + 1);
        if turns == unseen {
            front.reached += head as u64;
            (front.codes, front.level) = (queue.split_off(head), level);
            let mut more = false;
            for &code in &front.codes {
                steps.each(code, |next, _| more |= cells[next as usize] == unseen);
            }
            return !more;
        }
        steps.each(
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
        if head >= REPORT_EVERY && 2 * head >= queue.len() {
            queue.drain(..head);
            front.reached += std::mem::take(&mut head) as u64;
            progress(front.reached);
        }
    }
    true
}

fn rewrite<const FROM: usize, const TO: usize>(bytes: &[u8]) -> Vec<u8> {
    let cells = bytes.as_chunks::<FROM>().0.iter();
    cells.map(|&cell| narrow::<TO>(widen(cell))).collect::<Vec<_>>().into_flattened()
}
