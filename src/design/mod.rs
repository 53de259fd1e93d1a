//! The level maker: draws candidates until enough of them meet a designer's conditions.
//!
//! All the levels keep one end, which is the goals or else the start. A candidate's table counts
//! the turns between that end and every code, so any code with the par will do as the *far end*.
//!
//! ```text
//! base --links--> lock --dead ends--> table --far_ends--> candidate --placing--> level, proved
//! ```
//!
//! `trial` takes one try along that way, and `rounds` takes many. `levels` keeps those that pass.
//! Where the closed form is exact and the lock is not small, `counts` makes each try with no table.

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
