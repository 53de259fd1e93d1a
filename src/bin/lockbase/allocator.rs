//! Stops the allocator from wasting address space when that is limited, as by `ulimit -v`.
//!
//! glibc reserves 64 MiB of address space for each thread's heap. If that fails, the thread gets a
//! whole page for every small allocation, and the program aborts long before the library would
//! refuse the work. Sharing one heap between all threads avoids this.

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
