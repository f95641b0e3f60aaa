//! What falling snow, lying snow and effects share: steps of time, and the wind.

pub mod between;
pub mod clock;
pub mod step;
pub mod wind;

/// The highest speed that any setting may have, in world pixels a second.
pub const MAX_SPEED: f32 = 10_000.0;
