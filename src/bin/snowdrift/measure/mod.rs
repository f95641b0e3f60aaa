//! Frame times: collecting them, their statistics, and the forms that they are saved and compared in.

pub mod change;
mod charts;
pub mod html;
pub mod living;
mod report;
mod run;
mod search;
mod statistics;
pub mod stored;
pub mod tables;
mod wording;

pub use self::report::{Adapter, FORMAT_VERSION, Report, Reports};
pub use self::run::Run;
pub use self::search::Search;
pub use self::statistics::milliseconds;
