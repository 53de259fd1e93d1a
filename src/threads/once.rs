//! A lazily initialised value that never blocks a forked child.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};

pub(super) struct ForkSafeOnce<T> {
    /// The id of the process that first asked for the value, or 0.
    maker: AtomicU32,
    value: OnceLock<T>,
}

impl<T> ForkSafeOnce<T> {
    pub const fn new() -> Self {
        Self { maker: AtomicU32::new(0), value: OnceLock::new() }
    }

    /// `None` in a child that was forked while the value was being made, as it never will be there.
    pub fn get_or_init(&self, make: impl FnOnce() -> T) -> Option<&T> {
        if let Some(value) = self.value.get() {
            return Some(value);
        }
        let process = std::process::id();
        match self.maker.compare_exchange(0, process, SeqCst, SeqCst) {
            Err(maker) if maker != process => None,
            _ => Some(self.value.get_or_init(make)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_that_another_process_began_is_neither_made_nor_waited_for() {
        let own = ForkSafeOnce::new();
        assert_eq!([own.get_or_init(|| 1), own.get_or_init(|| 2)], [Some(&1); 2]);

        let inherited = ForkSafeOnce::new();
        inherited.maker.store(std::process::id() + 1, SeqCst);
        assert_eq!(inherited.get_or_init(|| 1), None);
    }
}
