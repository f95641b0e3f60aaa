//! Summaries of many times.

use std::time::Duration;

use serde::Serialize;

/// A run is cut into this many parts, whose medians show how steady it was.
const PARTS: usize = 10;

pub fn milliseconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e6
}

/// In milliseconds. A percentile is the smallest time that so many of the frames do not exceed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Statistics {
    pub mean: f64,
    pub p50: f64,
    pub p95: f64,
    pub p99: f64,
    pub p99_9: f64,
    pub max: f64,
}

impl Statistics {
    /// None if there are no times.
    pub fn of(times: impl IntoIterator<Item = Duration>) -> Option<Self> {
        let mut times = Vec::from_iter(times);
        times.sort();
        let per_mille = |share: usize| milliseconds(times[(times.len() * share).div_ceil(1000) - 1]);
        (!times.is_empty()).then(|| Self {
            mean: milliseconds(mean(&times)),
            p50: per_mille(500),
            p95: per_mille(950),
            p99: per_mille(990),
            p99_9: per_mille(999),
            max: per_mille(1000),
        })
    }

    pub const NAMES: [&str; 6] = ["mean", "median", "95%", "99%", "99.9%", "max"];

    pub fn values(&self) -> [f64; 6] {
        [self.mean, self.p50, self.p95, self.p99, self.p99_9, self.max]
    }
}

/// How smooth a run was.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Pacing {
    /// Frames over their total time.
    pub fps: f64,
    /// The same for the slowest 1% of frames, and the slowest 0.1%: one frame at least.
    pub low_1_fps: f64,
    pub low_0_1_fps: f64,
    /// Frames that took more than twice the median.
    pub stutters: usize,
    /// The median of each tenth of the run.
    pub part_p50_ms: Vec<f64>,
}

impl Pacing {
    pub const DEFINITIONS: &str = "A 1% low is the frame rate over the slowest 1% of frames. A stutter is a frame of over twice the median.";

    /// None if there are no frames.
    pub fn of(frames: &[Duration]) -> Option<Self> {
        let median = |frames: &[Duration]| Some(Statistics::of(frames.iter().copied())?.p50);
        let (count, stutter) = (frames.len(), 2.0 * median(frames)?);
        let mut slowest_first = frames.to_vec();
        slowest_first.sort_by(|one, other| other.cmp(one));
        let fps_of_slowest =
            |one_in: usize| mean(&slowest_first[..count.div_ceil(one_in)]).as_secs_f64().recip();
        Some(Self {
            fps: fps_of_slowest(1),
            low_1_fps: fps_of_slowest(100),
            low_0_1_fps: fps_of_slowest(1000),
            stutters: frames.iter().filter(|&&frame| milliseconds(frame) > stutter).count(),
            part_p50_ms: (0..PARTS)
                .filter_map(|part| median(&frames[count * part / PARTS..count * (part + 1) / PARTS]))
                .collect(),
        })
    }
}

fn mean(times: &[Duration]) -> Duration {
    times.iter().sum::<Duration>() / times.len() as u32
}

#[cfg(test)]
mod tests {
    use std::iter::repeat_n;

    use super::*;

    #[test]
    fn a_thousand_frames_with_ten_slow_ones() {
        let times = [200].into_iter().chain(repeat_n(10, 990)).chain(repeat_n(20, 9));
        let times = Vec::from_iter(times.map(Duration::from_millis));
        assert_eq!(Statistics::of(times.clone()).unwrap().values(), [10.28, 10.0, 10.0, 10.0, 20.0, 200.0]);
        let Pacing { fps, low_1_fps, low_0_1_fps, stutters, part_p50_ms } = Pacing::of(&times).unwrap();
        assert_eq!(format!("{fps:.1} {low_1_fps:.1} {low_0_1_fps:.1} {stutters}"), "97.3 26.3 5.0 1");
        assert_eq!(part_p50_ms, [10.0; 10]);
    }

    #[test]
    fn one_frame_and_none() {
        let one = [Duration::from_millis(4)];
        assert_eq!(Statistics::of(one).unwrap().values(), [4.0; 6]);
        let pacing = Pacing::of(&one).unwrap();
        assert_eq!((pacing.low_0_1_fps, pacing.part_p50_ms), (250.0, vec![4.0]));
        assert_eq!((Statistics::of([]), Pacing::of(&[])), (None, None));
    }
}
