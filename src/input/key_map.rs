//! A fast map from set names to values, which is consulted once for each CSV row.

use foldhash::HashMap;

/// A name of up to 15 bytes is kept in a map's own slots, as a number. Comparing it then takes no
/// second cache miss.
pub(crate) struct KeyMap<V> {
    short: HashMap<u64, V>,
    medium: HashMap<(u64, u64), V>,
    long: HashMap<Box<[u8]>, V>,
}

impl<V: Copy> KeyMap<V> {
    #[inline(always)]
    pub fn get(&self, name: &[u8]) -> Option<V> {
        match name.split_first_chunk() {
            None => self.short.get(&packed(name)),
            Some((&front, rest)) if rest.len() < 8 => {
                self.medium.get(&(u64::from_le_bytes(front), packed(rest)))
            }
            Some(_) => self.long.get(name),
        }
        .copied()
    }

    /// Like [`get`](Self::get), for the first `length` bytes of a text. Reading on past a short name
    /// spares a branch on its length.
    #[inline(always)]
    pub fn get_front(&self, text: &[u8], length: usize) -> Option<V> {
        match text.first_chunk() {
            Some(&eight) if length < 8 => {
                let name = u64::from_le_bytes(eight) & !(u64::MAX << (8 * length));
                self.short.get(&(name | (length as u64) << 56)).copied()
            }
            _ => self.get(&text[..length]),
        }
    }

    pub fn insert(&mut self, name: &[u8], value: V) {
        match name.split_first_chunk() {
            None => self.short.insert(packed(name), value),
            Some((&front, rest)) if rest.len() < 8 => {
                self.medium.insert((u64::from_le_bytes(front), packed(rest)), value)
            }
            Some(_) => self.long.insert(name.into(), value),
        };
    }
}

impl<V> Default for KeyMap<V> {
    fn default() -> Self {
        Self { short: HashMap::default(), medium: HashMap::default(), long: HashMap::default() }
    }
}

/// Up to seven bytes as one number, with their count in its top byte.
#[inline(always)]
fn packed(bytes: &[u8]) -> u64 {
    let count = bytes.len();
    let number = match (bytes.first_chunk(), bytes.last_chunk()) {
        // The two ends overlap, and agree where they do.
        (Some(&front), Some(&back)) => {
            u64::from(u32::from_le_bytes(front))
                | u64::from(u32::from_le_bytes(back)) << (8 * (count - 4))
        }
        _ => bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte)),
    };
    number | (count as u64) << 56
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
        let front =
            |name: &Vec<u8>| map.get_front(&[name, &b",0201,0202"[..]].concat(), name.len());
        assert!(names.iter().all(|name| front(name) == map.get(name)));
        assert!(names.iter().map(|name| map.get(name).unwrap()).eq(0..names.len()));
    }
}
