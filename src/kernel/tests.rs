//! Tests the tuned kernels against the plain one, at every vector level that the machine supports.

use fastrand::Rng;
use fearless_simd::{Level, Simd};

use super::bits::{self, Ended, SweepPlan};
use super::choice::Solved;
use super::repair::{self, Patched};
use super::{Job, queue};
use crate::{Code, Limits, LockBuf, Puzzle};

fn levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![best, fearless_simd::Fallback::new().level()];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    {
        levels.extend(best.as_avx2().map(Level::Avx2));
        levels.extend(best.as_sse4_2().map(Level::Sse4_2));
        levels.extend(best.as_sse2().map(Level::Sse2));
    }
    levels
}

fn lock(sizes: &[u32]) -> LockBuf {
    let labels =
        |&size: &u32| (0..size).filter_map(|at| char::from_u32(0x4E00 + at)).collect::<String>();
    LockBuf::new(sizes.iter().map(labels)).unwrap()
}

fn random_puzzle(sizes: &[u32], random: &mut Rng) -> Puzzle {
    let wraps: Vec<bool> = sizes.iter().map(|_| random.u8(..4) > 0).collect();
    let mut lock = lock(sizes).wrap_each(&wraps).unwrap();
    for name in 0..random.usize(..12).saturating_sub(6) {
        let mut turn: Vec<i32> =
            sizes.iter().map(|_| random.i32(-3..=3) * random.i32(0..2)).collect();
        turn[name % sizes.len()] = 1;
        let add = if random.bool() { LockBuf::add_move } else { LockBuf::add_one_way_move };
        lock = add(lock, &name.to_string(), &turn).unwrap();
    }
    let codes = lock.as_lock().codes();
    let dead = codes * random.u64(..60).pow(2) / 3600 + random.u64(..3);
    let goals = random.usize(..6) / 2;
    let mut draw = std::iter::repeat_with(|| Code(random.u64(..codes)));
    let mut puzzle = Puzzle::new(lock).goal_codes(draw.by_ref().take(goals)).unwrap();
    puzzle.start = draw.next().unwrap().0;
    puzzle.deadend_codes(draw.take(dead as usize)).unwrap()
}

/// Gives the cell width, and whether the bit kernel finished by itself.
fn assert_kernels_agree(puzzle: &Puzzle) -> Option<(usize, bool)> {
    let limits = Limits::new();
    let job = Job::new(puzzle, &limits);
    let plain = queue::search(job).unwrap();
    let mut unaided = false;
    for level in levels() {
        let plan = SweepPlan::new(puzzle.setup(), &limits).unwrap()?;
        let tuned = match bits::search(level, job, plan).unwrap() {
            Ended::Thin(dense, front) => queue::resume(job, dense, front).unwrap().bytes,
            Ended::Finished(planes) => {
                unaided = true;
                planes.into_dense().unwrap().bytes
            }
        };
        assert!(tuned == plain.bytes, "{level:?} differs on {:?}", puzzle.setup());
    }
    Some((plain.width, unaided))
}

#[test]
fn the_bit_kernel_equals_the_queue_on_random_locks() {
    let mut random = Rng::with_seed(1);
    let mut outcomes = Vec::new();
    for round in 0..300 {
        let mut sizes = if round % 5 == 0 { vec![10; 3] } else { Vec::new() };
        while sizes.iter().product::<u32>() < 1500 {
            let most = [2, 4, 12, 40][random.usize(..4)];
            // Wheels of even size take a path of their own.
            sizes.insert(0, random.u32(2..=most).next_multiple_of(1 + round % 2));
        }
        outcomes.extend(assert_kernels_agree(&random_puzzle(&sizes, &mut random)));
    }
    assert!(outcomes.iter().filter(|(_, unaided)| *unaided).count() > 100);
    assert!(outcomes.iter().any(|(_, unaided)| !unaided));
}

#[test]
fn the_bit_kernel_equals_the_queue_across_regions_and_threads() {
    for sizes in [[3, 7, 10, 10, 10, 10, 11], [4, 6, 10, 10, 10, 10, 10]] {
        let deadends = (1..2_310_000).step_by(23).map(Code);
        let puzzle = Puzzle::new(lock(&sizes)).deadend_codes(deadends).unwrap();
        assert_eq!(assert_kernels_agree(&puzzle), Some((1, true)));
    }
}

#[test]
fn cells_widen_exactly_when_an_answer_needs_it() {
    for (sizes, width) in [([239, 4, 4, 4, 4, 4], 1), ([240, 4, 4, 4, 4, 4], 2)] {
        let puzzle = Puzzle::new(lock(&sizes).wrap(false));
        assert_eq!(assert_kernels_agree(&puzzle), Some((width, true)));
    }
}

#[test]
fn both_repairs_equal_the_queue_wherever_they_do_not_give_way() {
    let mut random = Rng::with_seed(2);
    let limits = Limits::new();
    let mut small = 0;
    let mut large = 0;
    let mut changed = 0;
    for round in 0..400 {
        let mut sizes = Vec::new();
        while sizes.iter().product::<u32>() < [20, 3000, 3000, 60_000][round % 4] {
            sizes.push(random.u32(2..=[3, 7, 13, 30][random.clone().usize(..4)]));
        }
        let wraps: Vec<bool> = sizes.iter().map(|_| random.u8(..4) > 0).collect();
        let puzzle = Puzzle::new(lock(&sizes).wrap_each(&wraps).unwrap());
        let codes = puzzle.lock().codes();
        let puzzle = puzzle.start_code(Code(random.u64(..codes))).unwrap();
        let free = queue::search(Job::new(&puzzle, &limits)).unwrap().bytes;
        let beside_start =
            (0..codes).filter(|&code| free[code as usize] == 1).take(round % 3).map(Code);
        let count = codes / [11, 20, 100, 2000][random.usize(..4)];
        let puzzle = puzzle
            .deadend_codes(beside_start)
            .unwrap()
            .random_deadends(count, random.u64(..))
            .unwrap();

        let job = Job::new(&puzzle, &limits);
        let plain = queue::search(job).unwrap().bytes;
        if let Some(dense) = repair::small(job).unwrap() {
            assert!(dense.bytes == plain, "in place, on {:?}", puzzle.setup());
            small += 1;
            changed += usize::from(
                plain.iter().zip(&free).any(|(&cell, &free)| cell != free && cell != 0xFF),
            );
        }
        if let Some(patched) = Patched::new(job).unwrap() {
            assert!(
                Solved::Patched(patched).into_dense().unwrap().bytes == plain,
                "patched, on {:?}",
                puzzle.setup()
            );
            large += 1;
        }
    }
    assert!(
        (200..400).contains(&small) && (80..400).contains(&large) && changed > 100,
        "{small} {large} {changed}"
    );
}

#[test]
fn the_bit_kernel_takes_the_most_moves_that_a_lock_may_have() {
    let mut random = Rng::with_seed(3);
    let add = |lock: LockBuf, name: u32| {
        lock.add_move(&name.to_string(), &[(); 5].map(|()| random.i32(1..10))).unwrap()
    };
    let puzzle = Puzzle::new((0..256).fold(lock(&[10; 5]), add)).random_deadends(999, 1).unwrap();
    assert_eq!(assert_kernels_agree(&puzzle), Some((1, true)));
}
