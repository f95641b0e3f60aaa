//! A count that keys and sliders raise only as far as the adapter keeps up, so that the window keeps answering.

use std::time::Duration;

use super::Options;

const LONGEST_FRAME: Duration = Duration::from_millis(300);
/// A change by a factor in this range is not worth the wait that follows it.
const NEAR_ENOUGH: std::ops::Range<f64> = 0.5..1.25;

pub struct Ramp {
    pub wanted: u32,
    pub count: u32,
    /// Counts up to this are given at once.
    free: u32,
    frame_time: Option<Duration>,
    /// Renewals of the frame time until it is wholly of the present count.
    waits: u32,
}

impl Ramp {
    /// Without a user at the window there is no limit, so that a run is the same on any machine.
    pub fn new(options: &Options, count: u32, free: u32) -> Self {
        Self::with_free(count, if options.is_live { free } else { u32::MAX })
    }

    fn with_free(count: u32, free: u32) -> Self {
        Self { wanted: count, count, free: free.max(count), frame_time: None, waits: 2 }
    }

    /// Moves the count towards the one that is wanted, and returns whether it has changed.
    pub fn follow(&mut self, frame_time: Option<Duration>) -> bool {
        if std::mem::replace(&mut self.frame_time, frame_time) != frame_time {
            self.waits = self.waits.saturating_sub(1);
        }
        // At worst, a frame's time grows in proportion to the count.
        let factor = self.headroom().filter(|factor| !NEAR_ENOUGH.contains(factor)).unwrap_or(1.0);
        let most = (f64::from(self.count) * factor) as u32;
        let count = self.wanted.min(most.max(self.free));
        if count != self.count {
            self.waits = 2;
        }
        std::mem::replace(&mut self.count, count) != count
    }

    /// Whether frames are too slow for the count to rise to the one that is wanted.
    pub fn is_held_back(&self) -> bool {
        self.count < self.wanted && self.headroom().is_some_and(|factor| factor < NEAR_ENOUGH.end)
    }

    /// How many times longer a frame may be.
    fn headroom(&self) -> Option<f64> {
        let time = self.frame_time.filter(|_| self.waits == 0)?;
        Some(LONGEST_FRAME.div_duration_f64(time))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fast_adapter_gets_all_that_is_wanted_and_a_slow_one_never_has_a_long_frame() {
        for (nanoseconds_each, reached) in [(1, 100_000_000..=100_000_000), (90, 2_000_000..=3_000_000)] {
            let mut ramp = Ramp { wanted: 100_000_000, ..Ramp::with_free(100_000, 1_000_000) };
            for frame in 0..30 {
                let time =
                    Duration::from_nanos(30_000_000 + frame + nanoseconds_each * u64::from(ramp.count));
                assert!(time <= LONGEST_FRAME);
                ramp.follow(Some(time));
            }
            assert!(reached.contains(&ramp.count), "{}", ramp.count);
            assert_eq!(ramp.is_held_back(), ramp.count < ramp.wanted);
        }
    }

    #[test]
    fn it_falls_back_if_frames_grow_long_for_another_reason() {
        let mut ramp = Ramp { wanted: 8000, count: 8000, ..Ramp::with_free(10, 1000) };
        let counts = [1200, 1201, 9000, 9001].map(|milliseconds| {
            ramp.follow(Some(Duration::from_millis(milliseconds)));
            ramp.count
        });
        assert_eq!(counts, [8000, 1998, 1998, 1000]);
    }
}
