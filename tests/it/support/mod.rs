//! What the tests share.

pub mod board;
pub mod folder;
pub mod forge;
pub mod model;

use lockbase::Method;

pub const METHODS: [Method; 4] = [Method::Auto, Method::Bfs, Method::Bidirectional, Method::AStar];
