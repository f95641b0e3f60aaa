//! One file for each command.

pub mod bench;
mod launch;
pub mod list;
pub mod play;
pub mod render;

pub use self::launch::Launch;
