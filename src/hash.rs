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

/// The CRC-32 of zlib.
#[cfg(not(target_family = "wasm"))]
pub(crate) use crc32fast::hash as crc;

/// The CRC-32 of zlib, a byte at a time: a browser would have to download crc32fast's 16 KiB of
/// tables.
#[cfg(target_family = "wasm")]
pub(crate) fn crc(bytes: &[u8]) -> u32 {
    static TABLE: [u32; 256] = {
        let mut table = [0; 256];
        let mut step = 0;
        while step < 256 * 8 {
            let crc = if step % 8 == 0 { step as u32 / 8 } else { table[step / 8] };
            table[step / 8] = (crc >> 1) ^ ((crc & 1) * 0xEDB8_8320);
            step += 1;
        }
        table
    };
    !bytes.iter().fold(!0, |crc, &byte| (crc >> 8) ^ TABLE[usize::from(crc as u8 ^ byte)])
}
