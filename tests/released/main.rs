//! What was released, pinned. Add to these files, and never change what they hold.
//!
//! The files here pin the first release, and those in `second/` what the second one added.
//! `transcript.txt` has the commands of both. `.ci/run` also runs the clients in C, C#, JavaScript
//! and Python against today's library. Each C client is compiled with the released header beside it.

mod client;
mod second;
#[cfg(unix)]
mod transcript;
