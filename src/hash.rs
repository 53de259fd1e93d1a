//! The hash functions that the file format specifies. They can never change.

/// One step of SplitMix64.
#[inline]
pub(crate) fn mix(x: u64) -> u64 {
    let x = x.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let x = (x ^ (x >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let x = (x ^ (x >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    x ^ (x >> 31)
}

/// Adds one value to a running hash.
#[inline]
pub(crate) fn fold(hash: u64, value: u64) -> u64 {
    mix(hash ^ value)
}

/// Adds bytes to a running hash, one at a time.
pub(crate) fn fold_bytes(hash: u64, bytes: &[u8]) -> u64 {
    bytes.iter().fold(hash, |hash, &byte| fold(hash, byte.into()))
}
