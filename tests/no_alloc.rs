//! The reader needs no heap, at any alignment.

use std::alloc::{GlobalAlloc, Layout as Allocation, System};
use std::cell::Cell;

use lockbase::{Code, Generator, Layout, LockBuf, Puzzle, TableFile};

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

// SAFETY: every call is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, allocation: Allocation) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller makes the same promises to this allocator.
        unsafe { System.alloc(allocation) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, allocation: Allocation) {
        // SAFETY: the pointer came from `alloc` above, and so from the system.
        unsafe { System.dealloc(pointer, allocation) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn opening_choosing_querying_and_walking_allocate_nothing_at_any_alignment() {
    let set = |name: &str, dead: [&str; 2]| Puzzle::classic().name(name).deadends(dead).unwrap();
    for layout in [Layout::Dense, Layout::Compact] {
        let sets = [set("first", ["0102", "0201"]), set("turned", ["9020", "8010"])];
        let bytes = Generator::new().layout(layout).build(sets).unwrap().into_inner();
        assert!(ALLOCATIONS.get() > 0);
        for offset in 0..8 {
            let shifted = [&[0; 8][..offset], &bytes].concat();
            let before = ALLOCATIONS.get();

            let file = TableFile::new(&shifted[offset..]).unwrap();
            for (name, code) in [("first", "0202"), ("turned", "8020")] {
                let table = file.set(name).unwrap();
                let code = table.lock().parse(code).unwrap();
                let mut turns = [None; 200];
                table.turns_many(&[code; 200], &mut turns);
                assert_eq!((table.class(), table.turns(code), turns[199]), (0, Some(6), Some(6)));
                assert_eq!(table.walk(code).flatten().last().unwrap().from, Code(0));
                let best = table.best_moves(code).unwrap().last().unwrap();
                assert_eq!(table.hint_after(code, best.play).unwrap(), Some(best));
                assert_eq!(
                    table.pick_one(&lockbase::Pick::new(20..=20)).unwrap(),
                    Some(Code(5555))
                );
                assert!(table.hint(code).unwrap().is_some() && table.check().is_ok());
            }
            assert_eq!(ALLOCATIONS.get(), before);
        }
    }
}

#[test]
fn the_closed_form_of_a_lock_with_its_own_moves_allocates_nothing() {
    let mut lock = LockBuf::new(["0123"; 3]).unwrap();
    for (name, turn) in [("a", [1, 1, 0]), ("b", [0, 1, 1]), ("c", [1, 0, 1])] {
        lock = lock.add_move(name, &turn).unwrap();
    }
    let puzzle = Puzzle::new(lock).goals(["000", "222"]).unwrap().deadends(["110"]).unwrap();
    let bytes = Generator::new().layout(Layout::Compact).build([puzzle]).unwrap().into_inner();
    let before = ALLOCATIONS.get();

    let file = TableFile::new(&bytes[..]).unwrap();
    let table = file.table().unwrap();
    let code = table.lock().parse("220").unwrap();
    let mut turns = [None; 200];
    table.turns_many(&[code; 200], &mut turns);
    assert_eq!((turns[199], table.walk(code).flatten().count()), (Some(2), 2));
    let detour = lockbase::Pick::new(0..=9).min_detour(9);
    assert_eq!(table.pick_one(&detour).unwrap(), None);
    assert_eq!(ALLOCATIONS.get(), before);
}
