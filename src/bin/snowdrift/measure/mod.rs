//! Frame times: their statistics, and the result that `bench` prints and saves.

mod report;
mod statistics;

pub use self::report::Report;
