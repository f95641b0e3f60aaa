//! A summary of many times.

use std::time::Duration;

use serde::Serialize;

/// In milliseconds. A percentile is the smallest time that so many of the frames do not exceed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Statistics {
    pub mean: f64,
    pub p50: f64,
    pub p95: f64,
    pub p99: f64,
    pub max: f64,
}

impl Statistics {
    /// None if there are no times.
    pub fn of(times: impl IntoIterator<Item = Duration>) -> Option<Self> {
        let mut times = Vec::from_iter(times);
        times.sort();
        let milliseconds = |time: Duration| time.as_nanos() as f64 / 1e6;
        let percentile = |percent: usize| milliseconds(times[(times.len() * percent).div_ceil(100) - 1]);
        (!times.is_empty()).then(|| Self {
            mean: milliseconds(times.iter().sum::<Duration>() / times.len() as u32),
            p50: percentile(50),
            p95: percentile(95),
            p99: percentile(99),
            max: percentile(100),
        })
    }
}

#[cfg(test)]
mod tests {
    use std::iter::repeat_n;

    use super::*;

    #[test]
    fn a_thousand_frames_with_ten_slow_ones() {
        let times = [200].into_iter().chain(repeat_n(10, 990)).chain(repeat_n(20, 9));
        let found = Statistics::of(times.map(Duration::from_millis));
        assert_eq!(found, Some(Statistics { mean: 10.28, p50: 10.0, p95: 10.0, p99: 10.0, max: 200.0 }));
    }

    #[test]
    fn one_frame_and_none() {
        let found = Statistics::of([Duration::from_millis(4)]);
        assert_eq!(found, Some(Statistics { mean: 4.0, p50: 4.0, p95: 4.0, p99: 4.0, max: 4.0 }));
        assert_eq!(Statistics::of([]), None);
    }
}
