//! Allocates the memory in which JavaScript passes strings and arrays.

fn words(bytes: usize) -> usize {
    bytes.div_ceil(8)
}

/// Gives null if there is not that much memory.
#[unsafe(no_mangle)]
pub extern "C" fn lockbase_alloc(bytes: usize) -> *mut u64 {
    let mut memory = Vec::<u64>::new();
    if memory.try_reserve_exact(words(bytes)).is_err() {
        return std::ptr::null_mut();
    }
    memory.resize(words(bytes), 0);
    Box::into_raw(memory.into_boxed_slice()).cast()
}

/// Takes what [`lockbase_alloc`] gave, null included, and the size that was asked of it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockbase_free(memory: *mut u64, bytes: usize) {
    if memory.is_null() {
        return;
    }
    // SAFETY: `lockbase_alloc` made this pointer from a box of just that many words.
    drop(unsafe { Box::from_raw(std::ptr::slice_from_raw_parts_mut(memory, words(bytes))) });
}
