//! How one benchmark's median frame has changed, and how sure that is.
//!
//! Frames in a row are alike, so they are not the samples: whole runs are, or else the tenths of a
//! single run. The interval is Welch's, on logarithms, since noise is a share of the time.

use statrs::distribution::{ContinuousCDF, StudentsT};
use statrs::statistics::Statistics;

use super::stored::Stored;

pub const CONFIDENCE: f64 = 0.99;

/// The logarithm of a median, and its uncertainty.
struct Estimate {
    log: f64,
    variance: f64,
    freedom: f64,
}

impl Estimate {
    fn of(runs: &[&Stored]) -> Self {
        let logs = Vec::from_iter(runs.iter().map(|run| run.frame_ms.p50.ln()));
        let log = logs.iter().mean();
        let samples =
            if let [run] = runs { run.part_p50_ms.iter().map(|time| time.ln()).collect() } else { logs };
        let count = samples.len() as f64;
        if count < 2.0 {
            // With only percentiles to go by, the interval is about the gap between two of them.
            let gap = (runs[0].frame_ms.p95 / runs[0].frame_ms.p50).ln();
            return Self { log, variance: (gap / 3.0).powi(2), freedom: 9.0 };
        }
        Self { log, variance: samples.variance() / count, freedom: count - 1.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Faster,
    WithinNoise,
    Slower,
}

#[derive(Clone, Copy, Debug)]
pub struct Change {
    /// The median frames, in milliseconds.
    pub old: f64,
    pub new: f64,
    /// Of the new time over the old.
    pub interval: [f64; 2],
}

impl Change {
    /// Each side has at least one run.
    pub fn between(old: &[&Stored], new: &[&Stored]) -> Self {
        let [old, new] = [old, new].map(Estimate::of);
        let variance = old.variance + new.variance;
        let freedom =
            variance.powi(2) / (old.variance.powi(2) / old.freedom + new.variance.powi(2) / new.freedom);
        // Runs with no spread at all have no distribution, and no noise.
        let reach = StudentsT::new(0.0, variance.sqrt(), freedom)
            .map_or(0.0, |t| t.inverse_cdf(0.5 + CONFIDENCE / 2.0));
        Self {
            old: old.log.exp(),
            new: new.log.exp(),
            interval: [-reach, reach].map(|off| (new.log - old.log + off).exp()),
        }
    }

    pub fn verdict(&self) -> Verdict {
        match self.interval {
            [least, _] if least > 1.0 => Verdict::Slower,
            [_, most] if most < 1.0 => Verdict::Faster,
            _ => Verdict::WithinNoise,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A run whose tenths scatter by up to 10%.
    fn run(median: f64, random: &mut fastrand::Rng) -> Stored {
        let parts = Vec::from_iter((0..10).map(|_| median * (0.9 + 0.2 * random.f64())));
        let p50 = parts.iter().mean();
        let json = serde_json::json!({"scene": "", "frame_ms": {"p50": p50, "p95": 2.0 * p50}, "part_p50_ms": parts});
        serde_json::from_value(json).unwrap()
    }

    #[test]
    fn noise_is_seldom_a_change_and_a_real_change_is_seen() {
        let random = &mut fastrand::Rng::with_seed(1);
        let mut count = |factor: f64, verdict| {
            (0..1000)
                .filter(|_| {
                    Change::between(&[&run(8.0, random)], &[&run(8.0 * factor, random)]).verdict() == verdict
                })
                .count()
        };
        assert!((980..1000).contains(&count(1.0, Verdict::WithinNoise)));
        assert!(count(1.2, Verdict::Slower) > 990 && count(0.8, Verdict::Faster) > 990);
    }

    #[test]
    fn several_runs_bring_in_the_noise_between_them() {
        let random = &mut fastrand::Rng::with_seed(2);
        let [old, new] =
            [[8.0, 11.0, 7.0], [10.5, 8.0, 12.0]].map(|medians| medians.map(|median| run(median, random)));
        assert_eq!(Change::between(&[&old[0]], &[&new[0]]).verdict(), Verdict::Slower);
        assert_eq!(Change::between(&old.each_ref(), &new.each_ref()).verdict(), Verdict::WithinNoise);
    }
}
