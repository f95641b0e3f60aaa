//! One file for each command.

pub mod bench;
pub mod check;
pub mod compare;
pub mod list;
pub mod play;
pub mod render;
mod results;
pub mod stress;
