//! Tables from text, in the builds that have the generator.

use crate::boundary::{Failure, Outcome, Status};
use crate::handle::Handle;

/// What a table made from text counts to.
#[derive(Clone, Copy)]
pub enum Aim {
    /// The puzzle's goals, or else its start.
    AsWritten,
    /// What a player is to reach.
    Game,
}

pub fn no_generator() -> Failure {
    Status::Unsupported.because("this build has no generator")
}

#[cfg(feature = "generate")]
pub fn generate(text: &str, aim: Aim) -> Outcome<Box<Handle>> {
    use lockbase::input::Reader;
    use lockbase::{Generator, Sets};

    let (sender, notes) = std::sync::mpsc::channel();
    let reader = Reader::new().on_note(move |note| drop(sender.send(format!("{note}\n"))));
    let puzzles = reader.read("puzzle", text.as_bytes()).map(|entry| match aim {
        Aim::AsWritten => Ok(entry?.puzzle),
        Aim::Game => entry?.into_game(),
    });
    let mut handle = Handle::open(Generator::new().build(Sets::streamed(puzzles))?)?;
    handle.notes = notes.try_iter().collect();
    Ok(handle)
}

#[cfg(not(feature = "generate"))]
pub fn generate(_: &str, _: Aim) -> Outcome<Box<Handle>> {
    Err(no_generator())
}
