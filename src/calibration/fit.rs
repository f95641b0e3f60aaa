//! Finds the time of each unit of work from the times of whole frames, by non-negative least squares.

use crate::raster::{UNITS, Work};

const SWEEPS: usize = 1000;
/// A slight pull towards zero. Where the frames cannot tell two units apart, it shares the time between them.
const RIDGE: f32 = 1e-3;
/// Browsers round their timestamps to about this, so no frame's time is taken to be more exact.
const FINEST_NANOSECONDS: f32 = 100_000.0;

pub(super) struct Sample {
    pub work: Work,
    pub nanoseconds: f32,
}

/// Errors are taken as shares of each frame's time, so short frames count as much as long ones.
pub(super) fn times(samples: &[Sample]) -> [f32; UNITS] {
    let scale = |sample: &Sample| sample.nanoseconds.max(FINEST_NANOSECONDS);
    let columns: [Vec<f32>; UNITS] = std::array::from_fn(|unit| {
        samples.iter().map(|sample| sample.work.0[unit] / scale(sample)).collect()
    });
    let dot = |one: &[f32], other: &[f32]| one.iter().zip(other).map(|(one, other)| one * other).sum::<f32>();
    let norms = columns.each_ref().map(|column| dot(column, column));
    let (mut times, mut unexplained) =
        ([0.0f32; UNITS], Vec::from_iter(samples.iter().map(|sample| sample.nanoseconds / scale(sample))));
    // Coordinate descent: each unit in turn takes the time that is best, given the others'.
    for unit in (0..SWEEPS).flat_map(|_| 0..UNITS).filter(|&unit| norms[unit] > 0.0) {
        let best = ((times[unit] + dot(&columns[unit], &unexplained) / norms[unit]) / (1.0 + RIDGE)).max(0.0);
        let change = best - std::mem::replace(&mut times[unit], best);
        unexplained.iter_mut().zip(&columns[unit]).for_each(|(left, share)| *left -= change * share);
    }
    times
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(8))]

        #[test]
        fn it_explains_frames_that_it_was_not_given(seed: u64) {
            let mut random = fastrand::Rng::with_seed(seed);
            // Units whose times differ a millionfold, each in amounts that make it matter.
            let truth: [f32; UNITS] = std::array::from_fn(|_| 10f32.powf(6.0 * random.f32() - 2.0));
            let time = |times: [f32; UNITS], work: &Work| times.iter().zip(work.0).map(|(time, amount)| time * amount).sum();
            let samples = Vec::from_iter((0..4 * UNITS).map(|index| {
                let work = Work(std::array::from_fn(|unit| {
                    if unit == index % UNITS || random.u8(..8) == 0 { 1e6 * (0.2 + random.f32()) / truth[unit] } else { 0.0 }
                }));
                Sample { nanoseconds: time(truth, &work), work }
            }));
            let (given, unseen) = samples.split_at(3 * UNITS);
            let found = times(given);
            for Sample { work, nanoseconds } in unseen {
                prop_assert!((time(found, work) / nanoseconds - 1.0).abs() < 0.02);
            }
        }
    }
}
