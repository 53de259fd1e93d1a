//! A map from the names in a column, which is looked into once for each row.

use rustc_hash::FxHashMap;

/// A short name is kept in the map's own slots, so that comparing it takes no second cache miss.
pub(super) struct KeyMap<V> {
    short: FxHashMap<Short, V>,
    long: FxHashMap<Box<[u8]>, V>,
}

/// A name's length, and enough bytes from its two ends to take in all of it.
type Short = (u8, u64, u64);

impl<V: Copy> KeyMap<V> {
    #[inline(always)]
    pub fn get(&self, name: &[u8]) -> Option<V> {
        match shortened(name) {
            Some(short) => self.short.get(&short).copied(),
            None => self.long.get(name).copied(),
        }
    }

    pub fn insert(&mut self, name: &[u8], value: V) {
        match shortened(name) {
            Some(short) => self.short.insert(short, value),
            None => self.long.insert(name.into(), value),
        };
    }
}

impl<V> Default for KeyMap<V> {
    fn default() -> Self {
        Self { short: FxHashMap::default(), long: FxHashMap::default() }
    }
}

#[inline(always)]
fn shortened(name: &[u8]) -> Option<Short> {
    let length = name.len();
    let [front, back] = match length {
        1..=4 => {
            let bytes = [name[0], name[(length - 1) / 2], name[length / 2], name[length - 1]];
            [u32::from_le_bytes(bytes).into(), 0]
        }
        5..=7 => {
            [name.first_chunk()?, name.last_chunk()?].map(|&end| u32::from_le_bytes(end).into())
        }
        8..=16 => [name.first_chunk()?, name.last_chunk()?].map(|&end| u64::from_le_bytes(end)),
        _ => return None,
    };
    Some((length as u8, front, back))
}

#[cfg(test)]
mod tests {
    use super::KeyMap;

    #[test]
    fn names_that_differ_in_any_one_byte_or_in_length_are_kept_apart() {
        let mut names = Vec::new();
        for length in 0..20 {
            names.push(vec![b'a'; length]);
            for at in 0..length {
                names
                    .push((0..length).map(|place| if place == at { b'b' } else { b'a' }).collect());
            }
        }
        let mut map = KeyMap::default();
        for (number, name) in names.iter().enumerate() {
            assert_eq!(map.get(name), None);
            map.insert(name, number);
        }
        assert!(names.iter().map(|name| map.get(name).unwrap()).eq(0..names.len()));
    }
}
