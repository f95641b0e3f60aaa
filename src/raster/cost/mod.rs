//! Which path is faster, for each thing that a frame draws.
//!
//! Each path's [`Work`] is estimated in plain units, such as quads set up and pixels filled. [`Costs`] has the
//! device's time for one of each, and the [`Chooser`] takes the cheaper sum. A calibration fits those times to
//! the same estimates, so a unit need only grow in step with the real work.
//!
//! Timing each path on the game's own frames would need no estimates. But it would draw some frames slowly on
//! purpose, and could not answer for the first.

mod chooser;
mod costs;
mod estimate;
mod sample;
mod text;
mod work;

pub(super) use self::chooser::Chooser;
pub use self::costs::{Costs, FastPath};
pub(super) use self::estimate::{Alternatives, Situation};
pub(super) use self::sample::Sample;
pub(crate) use self::work::{UNITS, Unit, Work};
