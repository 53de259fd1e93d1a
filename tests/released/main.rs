//! What was released, pinned. Add to these files, and never change what they hold.
//!
//! `.ci/run` also compiles `client.c` with the released `lockbase.h` against the new library,
//! and runs `client.test.js` against the new wrapper.

mod client;
#[cfg(unix)]
mod transcript;
