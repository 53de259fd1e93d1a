//! Keeps the allocator thrifty under a limit on the address space, such as `ulimit -v` sets.
//!
//! glibc reserves 64 MiB of addresses for each thread's heap. A thread that cannot have them gets a
//! whole page for every small allocation, so it runs out long before the library would refuse the
//! work, and the program aborts. Threads that share one heap have no such trouble.

/// Call this before any thread starts.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub fn share_one_heap_if_limited() {
    let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: libc::RLIM_INFINITY };
    // SAFETY: the pointer is to a live `rlimit`, which is all that the call writes to.
    unsafe { libc::getrlimit(libc::RLIMIT_AS, &raw mut limit) };
    if limit.rlim_cur != libc::RLIM_INFINITY {
        // SAFETY: the call takes no pointer, and only chooses where later allocations go.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn share_one_heap_if_limited() {}
