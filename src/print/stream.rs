//! Distributes a stream among threads, in pieces that each take about the same short time.
//!
//! Unless the stream is a file, all the input that has arrived is answered before the next read.
//! Otherwise that read could block on a program that is itself waiting for the answers.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::line::LineFormat;
use super::piece::Piece;
use super::tables::Tables;
use crate::input::{Asked, Left, Questions};
use crate::threads::{self, JobTurn};
use crate::{Code, Error, Limits, Result};

/// A piece should take about this long: short enough to keep the threads even, and long enough that
/// passing the turn between them costs little.
const PIECE_TIME: Duration = Duration::from_millis(1);
const MOST_CODES: usize = 1 << 15;
/// What a thread holds for each code of its piece, at the most.
const CODE_BYTES: usize = 128;
/// A thread hands its text on once it has this much.
const TEXT_ROOM: usize = 1 << 20;
/// Less input than this is not worth sharing out, unless its answers are slow.
const LEAST_SHARED: usize = 4 << 10;

pub(super) struct AnswerStream<'a> {
    pub tables: Tables<'a>,
    pub format: LineFormat,
    pub limits: &'a Limits,
    pub progress: Option<&'a (dyn Fn(u64, u64) + Send + Sync)>,
    pub is_file: bool,
    /// Tells the searches for later answers to stop.
    pub has_failed: AtomicBool,
}

struct Worker<'a> {
    piece: Piece<'a>,
    /// What ended the stream after its piece, if anything did.
    failure: Option<Error>,
}

impl AnswerStream<'_> {
    pub fn answer<E: From<Error> + Send, O: FnMut(Result<&[u8]>) -> Result<(), E> + Send>(
        &self,
        questions: &mut dyn Questions,
        mut out: O,
    ) -> Result<(), E> {
        let mut workers = Vec::new();
        // The threads take turns, so their pieces must be of one size.
        let piece_size = AtomicUsize::new(if self.format.is_slow() { 1 } else { 256 });
        let mut taken = 0;
        let mut left = Left::ToCome;
        while left == Left::ToCome {
            let count = self.workers_for(questions.wait()?);
            self.tables.check_unchanged()?;
            while workers.len() < count {
                workers.push(Worker { piece: Piece::new(self)?, failure: None });
            }
            left = Left::Arrived;
            // Gives a worker the next piece, and keeps `left` up to date. It gives `false` at the
            // end, or where the next read may wait: that is done above, once all is answered.
            let take = |worker: &mut Worker<'_>| {
                let arrived = match left {
                    Left::Arrived => Ok(()),
                    Left::ToCome if self.is_file => questions.wait().map(drop),
                    Left::ToCome | Left::Nothing => return false,
                };
                let Worker { piece, failure } = worker;
                piece.asked.clear();
                let read = arrived
                    .and_then(|()| questions.take(&mut piece.asked, piece_size.load(Relaxed)));
                left = *read.as_ref().unwrap_or(&Left::Nothing);
                *failure = read.err();
                piece.first = taken;
                taken += piece.asked.codes.len() as u64;
                true
            };
            let work = |worker: &mut Worker<'_>, turn: &JobTurn<'_, '_, O, E>| {
                let outcome = self.work(worker, turn, &piece_size);
                if outcome.is_err() {
                    turn.wait_for_earlier_jobs();
                    self.has_failed.store(true, Relaxed);
                }
                outcome
            };
            threads::in_order(&mut workers[..count], &mut out, take, work)?;
        }
        Ok(())
    }

    fn work<E: From<Error>, O: FnMut(Result<&[u8]>) -> Result<(), E>>(
        &self,
        worker: &mut Worker<'_>,
        turn: &JobTurn<'_, '_, O, E>,
        piece_size: &AtomicUsize,
    ) -> Result<(), E> {
        self.limits.poll()?;
        let began = Instant::now();
        let mut took = None;
        worker.piece.answer(&mut |text| {
            took.get_or_insert_with(|| began.elapsed());
            // If the file has changed meanwhile, these answers may be another file's.
            self.tables.check_unchanged()?;
            turn.hand_on(|out| out(text))
        })?;
        let most = (self.limits.buffer(MOST_CODES * CODE_BYTES) / CODE_BYTES).max(1);
        let took = took.unwrap_or_default();
        let size = worker.piece.asked.codes.len().max(1);
        if took < PIECE_TIME {
            piece_size.fetch_max(most.min(2 * size), Relaxed);
        } else if took > 3 * PIECE_TIME {
            piece_size.fetch_min(size.div_ceil(2), Relaxed);
        }
        match worker.failure.take() {
            Some(error) => Err(error.into()),
            None => Ok(()),
        }
    }

    /// How many threads are to answer so many bytes of input.
    fn workers_for(&self, bytes: usize) -> usize {
        let is_slow = self.format.is_slow();
        // Two searches at once could pass a limit that each stays within.
        if (bytes < LEAST_SHARED && !is_slow) || (is_slow && self.limits.has_max_memory()) {
            return 1;
        }
        // Each takes a few of the small shares that buffers get.
        let with_room = self.limits.buffer(usize::MAX) / (MOST_CODES * CODE_BYTES);
        threads::count().min(with_room).max(1)
    }

    pub fn text_room(&self) -> usize {
        self.limits.buffer(TEXT_ROOM).max(1)
    }
}

/// Codes that are all there already.
pub(super) struct Listed<'a>(pub &'a [Code]);

impl Questions for Listed<'_> {
    fn wait(&mut self) -> Result<usize> {
        Ok(size_of_val(self.0))
    }

    fn take(&mut self, asked: &mut Asked, most: usize) -> Result<Left> {
        let (taken, rest) = self.0.split_at(most.min(self.0.len()));
        asked.codes.extend(taken);
        self.0 = rest;
        Ok(if rest.is_empty() { Left::Nothing } else { Left::Arrived })
    }
}
