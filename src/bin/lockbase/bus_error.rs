//! Turns the crash that a mapped file can cause into an error message.
//!
//! The library notices a changed file between two batches. But if another program truncates the file
//! in the middle of a batch, as `cp` does, the next read of the map raises SIGBUS.

use std::path::Path;

/// From now on, SIGBUS prints an error about this file and exits with 1.
#[cfg(unix)]
pub fn blame(path: &Path) {
    use std::sync::OnceLock;
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

    static MESSAGE: OnceLock<String> = OnceLock::new();
    static IS_EXITING: AtomicBool = AtomicBool::new(false);

    /// A thread that returns from here faults again, until the first one has ended the process.
    extern "C" fn report(_signal: libc::c_int) {
        let Some(message) = MESSAGE.get().filter(|_| !IS_EXITING.swap(true, Relaxed)) else {
            return;
        };
        // SAFETY: both calls are allowed in a signal handler, and the message lives for ever.
        unsafe {
            libc::write(libc::STDERR_FILENO, message.as_ptr().cast(), message.len());
            libc::_exit(1);
        }
    }

    let path = lockbase::internal::prose::inert(path.display());
    let why = "the file has changed since it was opened, or its disk has failed";
    MESSAGE.get_or_init(|| format!("error: {path}: {why}\n"));
    // SAFETY: the handler has the type that `signal` expects, and takes no lock.
    unsafe { libc::signal(libc::SIGBUS, report as *const () as libc::sighandler_t) };
}

/// Windows does not let a mapped file be truncated.
#[cfg(not(unix))]
pub fn blame(_: &Path) {}
