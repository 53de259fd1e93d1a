//! What front ends build on: owned tables, codes without text, errors with structure, cancelling.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use fastrand::Rng;
use lockbase::input::Reader;
use lockbase::{
    Advice, Answer, Code, ErrorKind, Export, Generator, Kernel, Limits, LockBuf, Method, Puzzle,
    Searcher, Sets, SharedFile, TableFile,
};
use proptest::prelude::*;

use crate::model::{Model, cases};
use crate::run::Folder;

fn pack() -> SharedFile {
    let set = |name, dead| Puzzle::classic().name(name).deadends([dead]).unwrap();
    SharedFile::new(Generator::new().build([set("a", "0001"), set("b", "0110")]).unwrap()).unwrap()
}

#[test]
fn a_shared_table_outlives_its_file_and_its_puzzle() {
    let mut reader = Reader::new();
    reader.deadends.push("9000".into());
    let tables = [pack().set("a").unwrap(), pack().select(None, &reader).unwrap()];
    let asked =
        std::thread::spawn(move || tables.map(|table| table.clone().view().turns(Code(8000))));
    assert_eq!(asked.join().unwrap(), [Some(2), Some(4)]);
}

#[test]
fn a_shared_file_refuses_damaged_cells_every_time_and_still_gives_the_others() {
    let mut bytes = pack().view().as_bytes().to_vec();
    bytes[100] ^= 1;
    let file = SharedFile::new(TableFile::new(bytes).unwrap()).unwrap();
    assert!((0..2).all(|_| file.set("a").unwrap_err().kind() == ErrorKind::Damaged));
    assert_eq!(file.set("b").unwrap().view().name(), "b");
}

#[test]
fn an_error_has_its_location_cause_and_advice_and_names_no_flag() {
    let error = Reader::new().parse("0001\n000001").unwrap_err();
    let location = error.location().unwrap();
    assert_eq!((&*location.name, location.line), ("puzzle", Some(2)));
    assert_eq!(error.advice(), [Advice::SetWheels(6)]);

    let missing = TableFile::read("absent").unwrap_err();
    assert_eq!(missing.io_error().unwrap().kind(), std::io::ErrorKind::NotFound);

    let large = Puzzle::new(LockBuf::new(["0123456789"; 8]).unwrap());
    let memory = Generator::new().max_memory(1 << 20).build([large]).unwrap_err();
    assert_eq!(memory.advice(), [Advice::AllowMoreMemory, Advice::Search]);

    let choice = pack().select(None, &Reader::new()).unwrap_err();
    let every = Sets::every(Puzzle::classic(), 3).unwrap_err();
    for error in [error, missing, memory, choice, every] {
        assert!(!error.to_string().contains("--") && !error.to_string().contains('`'), "{error}");
    }
}

#[test]
fn cancelled_work_stops_and_leaves_no_file() {
    let (folder, flag) = (Folder::new(), Arc::new(AtomicBool::new(false)));
    let limits = Limits::new().cancel_on(flag.clone());
    let large = Puzzle::new(LockBuf::new(["0123456789"; 7]).unwrap());
    let file = Generator::new().build([large.clone()]).unwrap();
    let raise = flag.clone();
    let generator = Generator::new()
        .limits(limits.clone())
        .progress(move |_| raise.store(true, Ordering::Relaxed));

    let mut errors = Vec::new();
    let every = Sets::every(Puzzle::classic(), 2).unwrap();
    let [tuned, plain] = [(); 2].map(|()| Sets::from([large.clone()]));
    for (kernel, sets) in [(Kernel::Tuned, tuned), (Kernel::Queue, plain), (Kernel::Tuned, every)] {
        flag.store(false, Ordering::Relaxed);
        errors.push(generator.clone().kernel(kernel).save(sets, folder.path("table")).unwrap_err());
    }
    errors.push(file.verify_within(&limits).unwrap_err());
    errors
        .push(file.table().unwrap().export(Export::Npy, folder.path("all"), &limits).unwrap_err());
    errors.push(
        Searcher::new(&large).method(Method::Bfs).limits(limits).turns(Code(5555)).unwrap_err(),
    );
    assert!(errors.iter().all(|error| error.kind() == ErrorKind::Cancelled), "{errors:?}");
    assert_eq!(folder.files(), 0);
}

#[test]
fn random_dead_ends_are_uniform() {
    let base = Puzzle::new(LockBuf::new(["0123456789"; 2]).unwrap());
    let mut counts = [0; 100];
    for seed in 0..2000 {
        base.clone()
            .random_deadends(33, seed)
            .unwrap()
            .get_deadends()
            .for_each(|code| counts[code.0 as usize] += 1);
    }
    assert!(
        counts[0] == 0 && counts[1..].iter().all(|count| (580..760).contains(count)),
        "{counts:?}"
    );
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn positions_move_numbers_and_offsets_are_those_of_the_model(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let model = Model::any(random, 500);
        let (puzzle, code) = (model.puzzle(), Code(random.u64(..model.codes())));
        let lock = puzzle.lock();
        let positions: Vec<usize> = lock.positions(code).unwrap().collect();
        assert!(positions.iter().map(|&position| position as i32).eq(model.digits(code.0)));
        assert_eq!(lock.code_at(&positions), Ok(code));
        assert_eq!(puzzle.is_deadend(code), model.answers()[code.0 as usize] == Answer::DeadEnd);

        let outside = Code(model.codes());
        assert!(lock.positions(outside).is_none() && lock.code_at(&vec![7; positions.len()]).is_err());
        assert!(puzzle.clone().start_code(outside).is_err() && puzzle.clone().goal_codes([outside]).is_err());
        for (number, play) in lock.moves().enumerate() {
            assert_eq!(lock.move_number(play), Some(number));
            let offsets: Vec<i32> = lock.offsets(play).unwrap().collect();
            assert_eq!(lock.play(code, play), model.turned(code.0, &offsets, 1).map(Code));
        }
    }

    #[test]
    fn random_dead_ends_are_new_exactly_counted_and_never_the_start_or_a_goal(seed: u64, huge: bool) {
        let random = &mut Rng::with_seed(seed);
        let mut model = Model::any(random, 500);
        let spared: Vec<u64> = model.goals.iter().copied().chain([model.start]).collect();
        let room = (0..model.codes()).filter(|code| !model.dead.contains(code) && !spared.contains(code)).count();
        assert!(model.puzzle().random_deadends(room as u64 + 1, seed).is_err());
        if huge {
            model = Model { sizes: vec![10; 12], wraps: vec![true; 12], moves: Vec::new(), ..model };
        }
        let count = random.usize(..=room);
        let puzzle = model.puzzle().random_deadends(count as u64, seed).unwrap();
        let new: Vec<Code> = puzzle.get_deadends().filter(|code| !model.dead.contains(&code.0)).collect();
        assert_eq!((new.len(), puzzle.get_deadends().count()), (count, count + model.dead.len()));
        assert!(new.iter().all(|code| code.0 < model.codes() && !spared.contains(&code.0)));
    }
}
