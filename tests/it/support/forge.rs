//! Forged files, for the tests and the fuzzer: right checksums over wrong contents. The offsets
//! are those of `docs/format.md`.

use lockbase::{Code, Limits, Searcher, TableFile};

const SETUP: usize = 20;
pub const CLASS: usize = 46;
/// A few bytes of algebra can stand for billions of codes. Only up to this many are gone through.
const MOST_LISTED: u64 = 1 << 16;

fn number(bytes: &[u8], at: usize, size: usize) -> Option<usize> {
    let field = bytes.get(at..)?.get(..size)?;
    Some(field.iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte)))
}

/// Writes the CRC of `length` bytes from `start` at `at`.
fn put_crc(bytes: &mut [u8], start: usize, length: usize, at: usize) -> Option<()> {
    let crc = crc32fast::hash(bytes.get(start..)?.get(..length)?);
    bytes.get_mut(at..)?.first_chunk_mut().map(|field| *field = crc.to_le_bytes())
}

/// The size of a set's record, which depends on the file's version.
fn set_size(bytes: &[u8]) -> usize {
    if number(bytes, 8, 4) == Some(2) { 92 } else { 60 }
}

/// Where the sets, classes, indexes, setups and blobs begin.
pub fn sections(bytes: &[u8]) -> Option<[usize; 5]> {
    let sets = number(bytes, 24, 8).filter(|&at| at < bytes.len())?;
    let set_count = number(bytes, 40, 4)?;
    let class_count = number(bytes, 44, 4)?;

    let classes = sets + set_size(bytes) * set_count;
    let indexes = classes + CLASS * class_count;
    let setups = indexes + 8 * (set_count + class_count);
    let blobs = setups + SETUP * number(bytes, 36, 4)?;
    (blobs <= bytes.len()).then_some([sets, classes, indexes, setups, blobs])
}

/// Makes every checksum right that can be.
pub fn reseal(bytes: &mut [u8]) {
    if let Some([sets, classes, indexes, setups, blobs]) = sections(bytes) {
        for (start, end, size) in
            [(setups, blobs, SETUP), (sets, classes, set_size(bytes)), (classes, indexes, CLASS)]
        {
            for at in (start..end).step_by(size) {
                let field = |offset, size| number(bytes, at + offset, size).unwrap_or(0);
                let (start, length, crc) = match size {
                    CLASS => (field(16, 8), field(24, 8), at + 32),
                    _ => (blobs.saturating_add(field(0, 8)), field(8, 4), at + 12),
                };
                put_crc(bytes, start, length, crc);
                put_crc(bytes, at, size - 4, at + size - 4);
            }
        }
        put_crc(bytes, sets, bytes.len() - sets, 32);
    }
    put_crc(bytes, 0, 48, 48);
}

/// Uses every part of the reader. If the file verifies, its answers must be those of a search.
pub fn exercise(bytes: &[u8]) {
    let Ok(file) = TableFile::new_unchecked(bytes) else { return };
    let is_proved = file.clone().limits(Limits::new().max_memory(1 << 20)).verify().is_ok();
    for table in file.sets().chain(file.classes()).take(8).flatten() {
        let lock = table.lock();
        let codes: Vec<Code> =
            (0..200).map(|at| Code(at % lock.codes())).chain([Code(u64::MAX)]).collect();
        let mut turns = vec![None; codes.len()];
        table.turns_many(&codes, &mut turns);
        assert!(codes.iter().map(|&code| table.turns(code)).eq(turns));
        if lock.has_default_moves() || lock.codes() <= MOST_LISTED || lock.codes() > 1 << 32 {
            assert!(
                table.summary().is_ok() || !is_proved || !lockbase::internal::has_summary(&table)
            );
        }
        assert!(!is_proved || table.name().is_empty() || file.set(table.name()).is_ok());

        let puzzle = table.to_puzzle().unwrap();
        assert!(file.find(&puzzle).is_ok() || !is_proved || !table.name().is_empty());
        let mut searcher = Searcher::new(&puzzle).max_expanded(500);
        for &code in codes.iter().step_by(23) {
            let route = table.route(code);
            if let Ok(Some(hint)) = table.hint(code) {
                assert_eq!(
                    lock.parse(&lock.format(hint.to).to_string())
                        .map(|code| lock.format(code).to_string()),
                    Ok(lock.format(hint.to).to_string())
                );
                assert!(!lock.move_name(hint.play).to_string().contains('\n'));
            }
            if let (true, Ok(answer)) = (is_proved, searcher.answer(code)) {
                assert!(route.is_ok() && answer == table.answer(code));
            }
        }
    }
}
