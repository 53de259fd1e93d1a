//! Files and tables that own their bytes.

use lockbase::input::Selector;
use lockbase::{Code, ErrorKind, Generator, Puzzle, SharedFile, TableFile};

fn pack() -> SharedFile {
    let set = |name, dead| Puzzle::classic().name(name).deadends([dead]).unwrap();
    SharedFile::new(Generator::new().build([set("a", "0001"), set("b", "0110")]).unwrap()).unwrap()
}

#[test]
fn a_shared_table_outlives_its_file_and_its_puzzle() {
    let mut selector = Selector::default();
    selector.lists.push("9000".into());
    let tables = [pack().set("a").unwrap(), pack().choose(&selector).unwrap()];
    let asked = std::thread::spawn(move || tables.map(|table| table.clone().turns(Code(8000))));
    assert_eq!(asked.join().unwrap(), [Some(2), Some(4)]);
}

#[test]
fn a_shared_file_refuses_damaged_cells_every_time_and_still_gives_the_others() {
    let mut bytes = pack().as_bytes().to_vec();
    bytes[100] ^= 1;
    let file = SharedFile::new(TableFile::new_unchecked(bytes).unwrap()).unwrap();
    assert!((0..2).all(|_| file.set("a").unwrap_err().kind() == ErrorKind::Damaged));
    assert_eq!(file.set("b").unwrap().name(), "b");
}
