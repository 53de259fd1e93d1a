//! How much memory work may take, and the refusal when it needs more.

use std::fmt::{self, Display};

use crate::Result;

/// Work below this size never asks the system what is free: asking would cost more.
const TRIVIAL: u64 = 32 << 20;

/// A limit in bytes. The default is whatever is available.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Memory(pub Option<u64>);

impl Memory {
    pub fn limit(self) -> u64 {
        self.0.unwrap_or_else(available)
    }

    /// Refuses `work` if it needs more than the limit, or than the allocator will give.
    pub fn check(self, need: u64, work: impl Display, way_out: &str) -> Result<()> {
        if self.0.is_none() && need < TRIVIAL {
            return Ok(());
        }
        let (limit, size) = (self.limit(), Size(need));
        let source = if self.0.is_some() { "--max-memory allows" } else { "there is only" };
        ensure!(
            need <= limit,
            Limit,
            "{work} needs {size} of memory, and {source} {}; {way_out}",
            Size(limit)
        );
        ensure!(
            can_allocate(need),
            Limit,
            "{work} needs {size} of memory, more than this process may have; {way_out}"
        );
        Ok(())
    }
}

/// A number of bytes, for people. It uses no floats, whose printing would be a quarter of the
/// smallest WebAssembly build.
pub(crate) struct Size(pub u64);

impl Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let power = self.0.max(1 << 10).ilog2() / 10;
        let tenths = ((self.0 >> (10 * power - 10)) * 10 + 512) / 1024;
        let prefix = char::from(b"KMGTPE"[power as usize - 1]);
        write!(f, "{}.{} {prefix}iB", tenths / 10, tenths % 10)
    }
}

/// Tries an allocation without touching it, which finds limits on the address space.
pub(crate) fn can_allocate(bytes: u64) -> bool {
    let mut probe = Vec::<u8>::new();
    let fits = bytes < TRIVIAL
        || usize::try_from(bytes).is_ok_and(|bytes| probe.try_reserve_exact(bytes).is_ok());
    std::hint::black_box(probe);
    fits
}

#[cfg(not(target_family = "wasm"))]
fn available() -> u64 {
    use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

    let Ok(mut system) = System::new() else { return u64::MAX };
    system.refresh_memory();
    let own_group = sysinfo::get_current_pid().ok().and_then(|pid| {
        let only = ProcessesToUpdate::Some(&[pid]);
        system.refresh_processes_specifics(only, false, ProcessRefreshKind::nothing());
        system.process(pid)?.cgroup_limits()
    });
    // A container's page cache counts as used, yet gives way, so only resident memory is taken off.
    let containers = [own_group, system.cgroup_limits()].into_iter().flatten();
    let machine = Some(system.available_memory()).filter(|&bytes| bytes > 0);
    containers
        .map(|group| group.total_memory.saturating_sub(group.rss))
        .chain(machine)
        .min()
        .unwrap_or(u64::MAX)
}

#[cfg(target_family = "wasm")]
fn available() -> u64 {
    1 << 30
}
