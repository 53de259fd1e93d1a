//! Configures a `Designer` from JSON options.

use lockbase::Designer;
use lockbase::internal::Case;

use super::options::DesignOptions;
use crate::boundary::{Outcome, Status};

pub fn designer(base: Case, options: DesignOptions) -> Outcome<Designer> {
    let par = options.par.ok_or_else(|| Status::Invalid.because("design needs the option par"))?;
    let random_deadends = options.random_deadends.map_or(0, |share| share.0.of(base.codes()));
    let mut designer = base
        .designer(par.0)
        .rising(options.rising)
        .keep_start(options.keep_start)
        .random_links(options.random_links)
        .random_deadends(random_deadends)
        .place_deadends(options.place_deadends)
        .min_detour(options.min_detour)
        .min_runs(options.min_runs)
        .allow_stuck(options.allow_stuck)
        .count(options.count.map_or(1, usize::from))
        .seed(options.seed);
    if let Some(routes) = options.max_routes {
        designer = designer.max_routes(routes.into());
    }
    if let Some(prefix) = options.name {
        designer = designer.name(prefix);
    }
    if let Some(tries) = options.tries {
        designer = designer.tries(tries.get());
    }
    Ok(designer)
}
