//! A progress bar with a time estimate, drawn only on a terminal.

use std::io::{IsTerminal, stderr};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use lockbase::Progress;

use crate::args::Common;

/// Clears itself when dropped.
pub struct Bar(Option<ProgressBar>);

impl Bar {
    /// Begins as a spinner beside `message`.
    pub fn new(common: &Common, message: &'static str) -> Self {
        if common.quiet || !stderr().is_terminal() {
            return Self(None);
        }
        let bar =
            ProgressBar::no_length().with_message(message).with_finish(ProgressFinish::AndClear);
        bar.set_style(style("{msg} {spinner} {elapsed}"));
        // indicatif's own ticker panics where no thread can start. Here the spinner just stands
        // still.
        let ticked = bar.clone();
        let _ = std::thread::Builder::new().spawn(move || {
            while !ticked.is_finished() {
                ticked.tick();
                std::thread::sleep(Duration::from_millis(200));
            }
        });
        Self(Some(bar))
    }

    /// Prints above the bar.
    pub fn printer(&self) -> impl Fn(&str) + Send + Sync + 'static {
        let bar = self.0.clone();
        move |note| {
            let say = || crate::terminal::say("note", note);
            match &bar {
                Some(bar) => bar.suspend(say),
                None => say(),
            }
        }
    }

    /// A callback that shows how many of the `wanted` levels are found, and from how many tries.
    pub fn level_counter(&self, wanted: usize) -> impl Fn(usize, u64) + Send + Sync + 'static {
        let bar = self.0.clone();
        move |levels, tries| {
            if let Some(bar) = &bar {
                bar.set_message(format!("{levels} of {wanted} levels, from {tries} candidates"));
            }
        }
    }

    pub fn reporter(&self) -> impl Fn(Progress) + Send + Sync + 'static {
        let bar = self.0.clone();
        move |progress| {
            let Some(bar) = &bar else { return };
            let (stage, done, total) = match progress {
                Progress::Searching { done, total } => ("searching", done, Some(total)),
                Progress::Writing { done, total } => ("writing", done, Some(total)),
                Progress::Sets { done, total } => ("sets", done, total),
                _ => return,
            };
            if bar.message() != stage {
                bar.set_message(stage);
                bar.reset();
                if let Some(total) = total {
                    bar.set_length(total);
                }
                bar.set_style(style(match total {
                    Some(_) => "{msg:9} [{bar:40}] {percent:>3}%, about {eta} left",
                    None => "{spinner} {human_pos} {msg} in {elapsed}",
                }));
            }
            bar.set_position(done);
        }
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        if let Some(bar) = &self.0 {
            bar.finish_and_clear();
        }
    }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the templates are valid").progress_chars("=> ")
}
