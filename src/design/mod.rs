//! The level designer, which tries random candidates until enough of them meet the conditions.
//!
//! All the levels share one end, the *kept end*, which is the goals or the start. A candidate's
//! table has the turns between that end and every code, so any code with the right par can be the
//! other end, the *far end*.
//!
//! ```text
//! base --links--> lock --dead ends--> table --far_ends--> candidate --placing--> level, proved
//! ```
//!
//! `trial` tries one candidate, `rounds` tries many in parallel, and `levels` keeps those that
//! pass. If the closed form is exact and the lock is not small, `counts` makes candidates without a
//! table.

mod amount;
mod base;
mod candidate;
mod counts;
mod designer;
mod far_ends;
mod levels;
mod links;
mod outcome;
mod placing;
mod rejection;
mod rounds;
mod stage;
mod trial;

pub use amount::Amount;
pub use designer::Designer;
pub use outcome::Design;
pub use rejection::Condition;
