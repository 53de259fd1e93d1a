//! Results as text and JSON.

pub mod answers;
pub mod chart;
pub mod lines;
