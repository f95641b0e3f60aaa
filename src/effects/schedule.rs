//! How many of an emitter's particles are born in each step, and how many may still be alive. The CPU
//! knows both from the clock alone, so it never waits for the GPU.

use std::collections::VecDeque;

use super::Emitter;

/// Steps are `f32`s, so a sum of them can fall just short of a whole particle or a burst's time.
const ROUNDING: f64 = 1e-5;

/// One step's changes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Births {
    /// The oldest particles, which gave up their slots.
    pub expired: u32,
    /// Born at the steady rate, and then in bursts.
    pub steady: u32,
    pub burst: u32,
    /// The age of the youngest steady one, and the gap between two.
    pub youngest: f32,
    pub interval: f32,
}

#[derive(Debug, Default)]
pub(super) struct Schedule {
    /// How many roots may be alive: the youngest so many of its ring.
    pub held: u32,
    /// Births that were sent to the GPU, which may yet drop some.
    pub offered: u64,
    pub born: u64,
    pub dropped: u64,
    /// Asked for by the game, for the next step.
    pub extra: u32,
    clock: f64,
    /// When it last started, if it is emitting.
    started: Option<f64>,
    bursts: u64,
    /// The part of a particle that the rate has not yet made whole.
    owed: f64,
    /// The end of each step whose particles hold slots, and how many they are.
    holders: VecDeque<(f64, u32)>,
}

impl Schedule {
    pub fn start(&mut self) {
        (self.started, self.bursts, self.owed) = (Some(self.clock), 0, 0.0);
    }

    pub fn stop(&mut self) {
        self.started = None;
    }

    /// Whether no particle is left, and none will come.
    pub fn is_finished(&self, emitter: &Emitter) -> bool {
        let repeats = emitter.rate > 0.0 || emitter.burst_every > 0.0;
        let goes_on = |started| {
            repeats && self.clock - started < end_of(emitter) || emitter.burst > 0 && self.bursts == 0
        };
        self.held == 0 && self.extra == 0 && !self.started.is_some_and(goes_on)
    }

    /// Lets `seconds` pass. Each particle holds its slot for `hold`.
    pub fn advance(&mut self, emitter: &Emitter, seconds: f32, hold: f32) -> Births {
        let before = self.clock;
        self.clock += f64::from(seconds);
        let mut births = Births { burst: std::mem::take(&mut self.extra), ..Births::default() };
        while let Some((_, count)) = self.holders.pop_front_if(|(born, _)| before - *born >= f64::from(hold))
        {
            births.expired += count;
        }
        self.held -= births.expired;
        let Some(started) = self.started.filter(|_| seconds > 0.0) else { return births };

        let [from, to] = [before, self.clock].map(|time| (time - started).min(end_of(emitter)));
        let rate = f64::from(emitter.rate);
        self.owed += rate * (to - from);
        births.steady = (self.owed + ROUNDING) as u32;
        self.owed -= f64::from(births.steady);
        if births.steady > 0 {
            births.youngest = (self.owed.max(0.0) / rate + (self.clock - started - to)) as f32;
            births.interval = rate.recip() as f32;
        }
        let every = f64::from(emitter.burst_every);
        let due_by = |time: f64| {
            if every > 0.0 {
                ((time - ROUNDING) / every).ceil().max(0.0) as u64
            } else {
                u64::from(time > 0.0)
            }
        };
        let bursts = due_by(to).saturating_sub(due_by(from));
        self.bursts += bursts;
        births.burst = births
            .burst
            .saturating_add(bursts.saturating_mul(emitter.burst.into()).try_into().unwrap_or(u32::MAX));
        births
    }

    /// Lets `seconds` pass before any particle is born, and forgets those that were due.
    pub fn skip(&mut self, emitter: &Emitter, seconds: f32) {
        let extra = self.extra;
        self.advance(emitter, seconds, 0.0);
        self.extra = extra;
    }

    /// Gives slots to `free` of `births` at most, and drops the rest.
    pub fn admit(&mut self, births: Births, free: u32) -> Births {
        let steady = births.steady.min(free);
        let burst = births.burst.min(free - steady);
        self.dropped += u64::from(births.steady - steady) + u64::from(births.burst - burst);
        self.offered += u64::from(steady + burst);
        self.held += steady + burst;
        self.holders.extend((steady + burst > 0).then_some((self.clock, steady + burst)));
        Births { steady, burst, ..births }
    }

    /// Gives up the oldest roots until no more than `roots` are held. Returns how many that was.
    pub fn shrink_to(&mut self, roots: u32) -> u32 {
        let freed = self.held.saturating_sub(roots);
        self.held -= freed;
        let mut left = freed;
        while let Some((_, count)) = self.holders.pop_front_if(|(_, count)| *count <= left) {
            left -= count;
        }
        self.holders.front_mut().into_iter().for_each(|(_, count)| *count -= left);
        freed
    }
}

fn end_of(emitter: &Emitter) -> f64 {
    if emitter.duration > 0.0 { emitter.duration.into() } else { f64::INFINITY }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn run(emitter: &Emitter, steps: impl IntoIterator<Item = f32>) -> Schedule {
        let mut schedule = Schedule::default();
        schedule.start();
        for seconds in steps {
            let births = schedule.advance(emitter, seconds, emitter.life.1);
            schedule.admit(births, emitter.capacity - schedule.held);
        }
        schedule
    }

    #[test]
    fn bursts_come_at_the_start_and_then_on_time_until_the_end() {
        let emitter = Emitter { burst: 10, burst_every: 0.5, duration: 1.5, ..Emitter::default() };
        let born = |steps| run(&emitter, vec![1.0 / 60.0; steps]).offered;
        assert_eq!([0, 1, 30, 31, 61, 600].map(born), [0, 10, 10, 20, 30, 30]);
        assert_eq!(
            [0, 120, 123].map(|steps| run(&emitter, vec![1.0 / 60.0; steps]).is_finished(&emitter)),
            [false, false, true]
        );
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(64))]

        #[test]
        fn any_steps_give_the_stated_rate_and_keep_to_the_capacity(
            rate in prop::sample::select(&[0.5f32, 1.0, 7.3, 60.0, 12_345.0]),
            capacity in 1u32..20_000,
            steps in prop::collection::vec(0.0f32..0.3, 1..200),
        ) {
            let schedule = run(&Emitter { rate, capacity, ..Emitter::default() }, steps.iter().copied());
            let expected = f64::from(rate) * steps.iter().map(|&step| f64::from(step)).sum::<f64>();
            prop_assert!((expected - 1.0..=expected + 1e-4).contains(&((schedule.offered + schedule.dropped) as f64)));
            prop_assert!(schedule.held <= capacity && f64::from(schedule.held) <= f64::from(rate) * 1.9 + 1.0);
        }
    }
}
