//! Requests huge pages, because faulting in small pages takes longer than writing a table into
//! them.

/// Below this size, a huge page or two would be mostly waste.
#[cfg(target_os = "linux")]
const LEAST: usize = 4 << 20;

#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
pub(crate) fn prefer_huge_pages<T>(list: &mut Vec<T>) {
    let bytes = list.capacity() * size_of::<T>();
    if bytes < LEAST {
        return;
    }
    // SAFETY: this advice changes how pages are backed, and never what they hold, so it is harmless
    // to whatever shares the first and last page. A refusal only costs speed.
    unsafe {
        let before = list.as_ptr().addr() % libc::sysconf(libc::_SC_PAGESIZE) as usize;
        let start = list.as_mut_ptr().wrapping_byte_sub(before);
        libc::madvise(start.cast(), before + bytes, libc::MADV_HUGEPAGE);
    }
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn prefer_huge_pages<T>(_: &mut Vec<T>) {}
