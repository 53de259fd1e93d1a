//! Progress bars, drawn only on a terminal.

use std::io::{IsTerminal, stderr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use lockbase::Progress;
use lockbase::internal::prose::grouped;

use crate::args::Common;

const TICK: Duration = Duration::from_millis(200);
const SPINNER: &str = "{msg} {spinner} {elapsed}";
const BAR: &str = "{msg:9} [{bar:40}] {percent:>3}%, about {eta} left";

/// Clears itself when dropped.
pub struct Bar(ProgressBar);

impl Bar {
    /// Begins as a spinner beside `message`.
    pub fn new(common: &Common, message: &'static str) -> Self {
        if !is_shown(common) {
            return Self(ProgressBar::hidden());
        }
        let bar =
            ProgressBar::no_length().with_message(message).with_finish(ProgressFinish::AndClear);
        bar.set_style(style(SPINNER));
        // indicatif's own ticker panics where no thread can start. Here the spinner just stands
        // still.
        let ticked = bar.clone();
        let _ = std::thread::Builder::new().spawn(move || {
            while !ticked.is_finished() {
                ticked.tick();
                std::thread::sleep(TICK);
            }
        });
        Self(bar)
    }

    /// Prints above the bar.
    pub fn printer(&self) -> impl Fn(&str) + Send + Sync + 'static {
        let bar = self.0.clone();
        move |note| bar.suspend(|| crate::terminal::say("note", note))
    }

    /// A callback that shows how many of the `wanted` levels are found, and from how many tries.
    pub fn level_counter(&self, wanted: usize) -> impl Fn(usize, u64) + Send + Sync + 'static {
        let bar = self.0.clone();
        move |levels, tries| {
            bar.set_message(format!("{levels} of {wanted} levels, from {tries} candidates"));
        }
    }

    pub fn reporter(&self) -> impl Fn(Progress) + Send + Sync + 'static {
        let bar = self.0.clone();
        move |progress| {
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
                    Some(_) => BAR,
                    None => "{spinner} {human_pos} {msg} in {elapsed}",
                }));
            }
            bar.set_position(done);
        }
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}

/// Shows a spinner beside `message` during work that may go through a whole table.
pub fn spinning<T>(common: &Common, message: &'static str, work: impl FnOnce() -> T) -> T {
    let _bar = Bar::new(common, message);
    work()
}

/// A callback that shows a bar while the cells of a large table are checked.
pub fn check_reporter(common: &Common) -> impl Fn(u64, u64) + Send + Sync + use<> {
    let is_shown = is_shown(common);
    let drawn = Mutex::new(None);
    move |done, total| {
        let mut drawn = drawn.lock().unwrap_or_else(PoisonError::into_inner);
        if is_shown && done < total {
            let new_bar =
                || ProgressBar::new(total).with_style(style(BAR)).with_message("checking");
            drawn.get_or_insert_with(new_bar).set_position(done);
        } else if let Some(bar) = drawn.take() {
            bar.finish_and_clear();
        }
    }
}

/// Shows how far the searches of a command have come, once they have taken a while. It is drawn
/// only during a search, so that no answer or note is printed over it.
pub struct SearchBar(Option<Arc<Mutex<Searches>>>);

#[derive(Default)]
struct Searches {
    is_under_way: bool,
    /// Whether a search has reported since the last tick. Those of `query` are only seen that way.
    has_reported: bool,
    /// How many have begun.
    count: u64,
    expanded: u64,
    /// How long they have all taken, counted in ticks.
    elapsed: Duration,
    drawn: Option<ProgressBar>,
}

impl SearchBar {
    pub fn new(common: &Common) -> Self {
        if !is_shown(common) {
            return Self(None);
        }
        let searches = Arc::new(Mutex::new(Searches::default()));
        let watched = Arc::downgrade(&searches);
        // Where no thread can start, no progress is shown.
        let _ = std::thread::Builder::new().spawn(move || {
            while let Some(searches) = watched.upgrade() {
                std::thread::sleep(TICK);
                locked(&searches).tick();
            }
        });
        Self(Some(searches))
    }

    pub fn is_shown(&self) -> bool {
        self.0.is_some()
    }

    /// A callback for the number of codes that a searcher has expanded.
    pub fn counter(&self) -> impl Fn(u64) + Send + Sync + 'static {
        let searches = self.0.clone();
        move |expanded| {
            if let Some(searches) = &searches {
                locked(searches).expanded = expanded;
            }
        }
    }

    /// A callback for how many answers are printed, and the codes that the next has gone through.
    pub fn follower(&self) -> impl Fn(u64, u64) + Send + Sync + 'static {
        let searches = self.0.clone();
        move |answered, expanded| {
            if let Some(searches) = &searches {
                let mut searches = locked(searches);
                searches.has_reported = true;
                searches.count = answered + 1;
                searches.expanded = expanded;
            }
        }
    }

    /// Clears the bar until a search goes on.
    pub fn hide(&self) {
        if let Some(searches) = &self.0 {
            locked(searches).end();
        }
    }

    pub fn during<T>(&self, search: impl FnOnce() -> T) -> T {
        let Some(searches) = &self.0 else { return search() };
        locked(searches).begin();
        let found = search();
        self.hide();
        found
    }
}

impl Drop for SearchBar {
    fn drop(&mut self) {
        self.hide();
    }
}

impl Searches {
    fn begin(&mut self) {
        self.is_under_way = true;
        self.count += 1;
        self.expanded = 0;
    }

    fn tick(&mut self) {
        if !std::mem::take(&mut self.has_reported) && !self.is_under_way {
            return;
        }
        self.elapsed += TICK;
        // The first tick may fall on a quick search by chance.
        if self.elapsed == TICK {
            return;
        }
        let new_bar = || ProgressBar::no_length().with_style(style(SPINNER));
        let bar = self.drawn.get_or_insert_with(|| new_bar().with_elapsed(self.elapsed));
        let number = grouped(self.count);
        let expanded = grouped(self.expanded);
        bar.set_message(format!("searching for answer {number}: {expanded} codes expanded"));
        bar.tick();
    }

    fn end(&mut self) {
        self.is_under_way = false;
        self.has_reported = false;
        if let Some(bar) = self.drawn.take() {
            bar.finish_and_clear();
        }
    }
}

fn locked(searches: &Mutex<Searches>) -> MutexGuard<'_, Searches> {
    searches.lock().unwrap_or_else(PoisonError::into_inner)
}

fn is_shown(common: &Common) -> bool {
    !common.quiet && stderr().is_terminal()
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the templates are valid").progress_chars("=> ")
}
