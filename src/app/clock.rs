//! Turns the time between frames into whole steps.

use std::time::Duration;

/// The most time that one frame catches up on. Slower frames slow the game instead of each other.
const MAX_CATCH_UP: Duration = Duration::from_millis(100);
/// A longer gap is a stall, such as a dragged window or a sleep, and counts as a single step.
const STALL: Duration = Duration::from_millis(250);
const STEP: u128 = Duration::from_secs(1).as_nanos();

pub(super) struct Clock {
    ticks_per_second: u32,
    /// Time towards the next step, in billionths of a step. Whole numbers never drift.
    owed: u128,
}

impl Clock {
    pub fn new(ticks_per_second: u32) -> Self {
        Self { ticks_per_second, owed: 0 }
    }

    /// How many steps are due now that `elapsed` has passed.
    pub fn advance(&mut self, elapsed: Duration) -> u32 {
        if elapsed > STALL {
            return 1;
        }
        self.owed += elapsed.min(MAX_CATCH_UP).as_nanos() * u128::from(self.ticks_per_second);
        let steps = self.owed / STEP;
        self.owed %= STEP;
        steps as u32
    }

    /// How far the present lies towards the next step, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.owed as f32 / STEP as f32
    }
}

/// The mean of recent frame times, renewed slowly enough to read.
#[derive(Default)]
pub(super) struct RecentMean {
    pub mean: Option<Duration>,
    total: Duration,
    frames: u32,
}

impl RecentMean {
    pub fn add(&mut self, frame_time: Duration) {
        self.total += frame_time;
        self.frames += 1;
        if self.mean.is_none() || self.total >= Duration::from_millis(400) {
            *self = Self { mean: Some(self.total / self.frames), ..Self::default() };
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn ten_seconds_are_the_same_steps_at_any_frame_rate() {
        for rate in [30, 60, 144, 240] {
            let mut clock = Clock::new(60);
            let shown_at = |frame: u32| Duration::from_secs(frame.into()) / rate;
            let steps: u32 =
                (0..10 * rate).map(|frame| clock.advance(shown_at(frame + 1) - shown_at(frame))).sum();
            assert_eq!(steps, 600, "at {rate} frames a second");
        }
    }

    #[test]
    fn a_stall_is_one_step_with_no_burst_after_it() {
        let mut clock = Clock::new(60);
        assert_eq!(clock.advance(Duration::from_secs(5)), 1);
        assert_eq!(clock.advance(Duration::from_millis(17)), 1);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(64))]

        #[test]
        fn steps_and_progress_add_up_to_the_time(gaps in prop::collection::vec(0u64..100_000, 1..200)) {
            let mut clock = Clock::new(25);
            let steps: u32 = gaps.iter().map(|&gap| clock.advance(Duration::from_micros(gap))).sum();
            let expected = gaps.iter().sum::<u64>() as f64 * 25e-6;
            prop_assert!((f64::from(steps) + f64::from(clock.progress()) - expected).abs() < 1e-5);
        }
    }
}
