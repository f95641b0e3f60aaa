//! Pause, hit-stop and slow motion.

use crate::Result;
use crate::error::check_range;

const MAX_TIME_SCALE: f32 = 10.0;
const MAX_HIT_STOP: f32 = 3600.0;

/// Turns the game's time into that of all particles, or of one effect.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    scale: f32,
    /// What is left of a hit-stop, in the game's seconds.
    stop_left: f32,
}

impl Default for Clock {
    fn default() -> Self {
        Self { scale: 1.0, stop_left: 0.0 }
    }
}

impl Clock {
    pub fn scale(&self) -> f32 {
        self.scale
    }

    pub fn set_scale(&mut self, scale: f32) -> Result<()> {
        check_range("the time scale", scale, 0.0, MAX_TIME_SCALE).map(|()| self.scale = scale)
    }

    pub fn hit_stop(&mut self, seconds: f32) -> Result<()> {
        check_range("a hit-stop's length in seconds", seconds, 0.0, MAX_HIT_STOP)?;
        self.stop_left = self.stop_left.max(seconds);
        Ok(())
    }

    /// Lets `seconds` of the game's time pass, and returns how fast this clock ran meanwhile.
    pub fn advance(&mut self, seconds: f32) -> f32 {
        // A hit-stop lasts the nearest whole number of steps, so rounding never leaves a sliver of one.
        let is_stopped = self.stop_left > seconds / 2.0;
        self.stop_left = if is_stopped { (self.stop_left - seconds).max(0.0) } else { 0.0 };
        if is_stopped { 0.0 } else { self.scale }
    }
}
