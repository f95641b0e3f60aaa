//! One file for each command.

pub mod bench;
pub mod compare;
mod launch;
pub mod list;
pub mod play;
pub mod render;
mod results;
pub mod stress;

pub use self::launch::Launch;
