//! What an error tells a program, and cancelling work.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use lockbase::input::Reader;
use lockbase::{
    Advice, Code, ErrorKind, Export, Generator, Kernel, Limits, LockBuf, Method, Puzzle, Searcher,
    Sets, SharedFile, TableFile,
};

use crate::support::folder::Folder;

#[test]
fn an_error_has_its_location_cause_and_advice_and_names_no_flag() {
    let error = Reader::new().parse("0001\n000001").unwrap_err();
    let location = error.location().unwrap();
    assert_eq!((&*location.name, location.line), ("puzzle", Some(2)));
    assert_eq!(error.advice(), [Advice::SetWheels(6)]);

    let missing = TableFile::read("absent").unwrap_err();
    assert_eq!(missing.io_error().unwrap().kind(), std::io::ErrorKind::NotFound);

    let large = Puzzle::new(LockBuf::new(["0123456789"; 8]).unwrap());
    let memory =
        Generator::new().limits(Limits::new().max_memory(1 << 20)).build([large]).unwrap_err();
    assert_eq!(memory.advice(), [Advice::AllowMoreMemory, Advice::Search]);

    let pack = Generator::new().build([Puzzle::classic(), Puzzle::classic()]).unwrap();
    let choice = SharedFile::new(pack).unwrap().choose(&Default::default()).unwrap_err();
    let every = Sets::every(Puzzle::classic(), 3).unwrap_err();
    for error in [error, missing, memory, choice, every] {
        assert!(!error.to_string().contains("--") && !error.to_string().contains('`'), "{error}");
    }
}

#[test]
fn cancelled_work_stops_and_leaves_no_file() {
    let folder = Folder::new();
    let flag = Arc::new(AtomicBool::new(false));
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
    errors.push(file.clone().limits(limits.clone()).verify().unwrap_err());
    errors.push(
        file.table().unwrap().limits(&limits).export(Export::Npy, folder.path("all")).unwrap_err(),
    );
    errors.push(
        Searcher::new(&large).method(Method::Bfs).limits(limits).turns(Code(5555)).unwrap_err(),
    );
    assert!(errors.iter().all(|error| error.kind() == ErrorKind::Cancelled), "{errors:?}");
    assert_eq!(folder.files(), 0);
}
