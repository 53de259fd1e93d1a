//! Any bytes as a table file, with their checksums made right so that the reader goes deep.

#![no_main]

#[path = "../../tests/it/support/forge.rs"]
mod forge;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut bytes = bytes.to_vec();
    let length = bytes.len() as u64;
    if let Some(field) = bytes.get_mut(16..24) {
        field.copy_from_slice(&length.to_le_bytes());
    }
    forge::reseal(&mut bytes);
    forge::exercise(&bytes);
});
