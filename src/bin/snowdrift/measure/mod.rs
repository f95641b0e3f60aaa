//! Frame times: collecting them, their statistics, and the forms that they are saved and compared in.

pub mod change;
mod charts;
pub mod html;
pub mod interrupt;
mod report;
mod run;
mod search;
mod statistics;
pub mod stored;
pub mod tables;

pub use self::report::{FORMAT_VERSION, Report, Reports};
pub use self::run::Run;
pub use self::search::Search;
use crate::parse::Grouped;

/// Such as "snow, 100,000 flakes".
pub fn title(scene: &str, count: u64, counted: &str) -> String {
    format!("{scene}, {} {counted}", Grouped(count))
}
