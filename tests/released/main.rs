//! What was released, pinned. Add to these files, and never change what they hold.
//!
//! The files here pin the first release, and each folder what a later one added.
//! `transcript.txt` has the commands of all. `.ci/run` also runs the clients in C, C#, JavaScript
//! and Python against today's library. Each C client is compiled with the released header beside it.

mod client;
mod second;
mod third;
#[cfg(unix)]
mod transcript;
