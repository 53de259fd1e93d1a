//! Tests through the public interface and the command line.

mod cases;
mod classes;
mod cli;
mod damage;
mod decorated;
mod design;
mod files;
mod forge;
mod golden;
mod input;
mod limits;
mod many;
mod model;
mod owned;
mod readme;
mod routes;
mod run;
mod search;
mod solving;
mod tables;
mod thresholds;
