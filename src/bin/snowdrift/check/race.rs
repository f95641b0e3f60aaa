//! Times one case on every path, a frame of each in turn.

use serde::Serialize;
use snowdrift::app::{Gpu, Offscreen, Settings};
use snowdrift::{Comparison, Costs, DrawPath, Result};

use super::case::{Case, Showcase};
use crate::measure::milliseconds;

/// `auto` may take this many times as long as the better forced path.
pub const TOLERANCE: f64 = 1.15;
/// A close race goes on for more rounds, so that noise does not decide it.
const LEAST_ROUNDS: usize = 5;
const MOST_ROUNDS: usize = 25;
/// Frames of a fast GPU are short and uneven, so a race lasts at least this many milliseconds.
const LEAST_MS: f64 = 30.0;
/// A forced path that is this many times slower than another is timed only once.
const HOPELESS: f64 = 3.0;
const LONG_MS: f64 = 200.0;

/// Times are medians of whole frames.
#[derive(Serialize)]
pub struct Race {
    #[serde(flatten)]
    pub case: Case,
    pub quads_ms: f64,
    pub compute_ms: f64,
    pub auto_ms: f64,
    pub auto_computes: bool,
    /// The median, over the rounds, of the time of `auto` divided by that of the better forced path.
    pub auto_ratio: f64,
}

pub struct Track {
    runner: Offscreen<Showcase>,
    /// Whether each path has drawn anything, and so is compiled.
    has_run: [bool; 3],
}

impl Track {
    pub fn new(gpu: &Gpu, costs: &Costs) -> Result<Self> {
        let settings = Settings { costs: Some(costs.clone()), ..Settings::default() };
        Offscreen::on(gpu.clone(), &settings, Showcase::new)
            .map(|runner| Self { runner, has_run: [false; 3] })
    }

    pub fn race(&mut self, case: Case) -> Result<Race> {
        Showcase::show(&mut self.runner, &case)?;
        let paths = [DrawPath::Quads, DrawPath::Compute, DrawPath::Auto];
        let (mut times, mut auto_computes) = ([const { Vec::new() }; 3], false);
        loop {
            for (index, path) in paths.into_iter().enumerate() {
                let is_hopeless = path != DrawPath::Auto
                    && !times[2].is_empty()
                    && median(&times[index]) > HOPELESS * median(&times[1 - index]);
                if !is_hopeless {
                    let (time, computes) = self.frame(path)?;
                    times[index].push(time);
                    auto_computes = computes;
                }
            }
            let [quads_ms, compute_ms, auto_ms] = times.each_ref().map(|times| median(times));
            let better = &times[usize::from(compute_ms < quads_ms)];
            let auto_ratio =
                median(&Vec::from_iter(times[2].iter().zip(better).map(|(auto, better)| auto / better)));
            let rounds = if auto_ratio > TOLERANCE.sqrt() { MOST_ROUNDS } else { LEAST_ROUNDS };
            if times[2].len() >= rounds && times[2].iter().sum::<f64>() >= LEAST_MS {
                return Ok(Race { case, quads_ms, compute_ms, auto_ms, auto_computes, auto_ratio });
            }
        }
    }

    /// Compares the two forced paths' pictures.
    pub fn compare(&mut self, case: Case) -> Result<Comparison> {
        Showcase::show(&mut self.runner, &case)?;
        let [quads, computed] = [DrawPath::Quads, DrawPath::Compute].map(|path| {
            *self.runner.context().path = path;
            self.runner.picture()
        });
        Ok(Comparison::new(case.kernel(), case.to_string(), &quads?, &computed?))
    }

    /// Returns its milliseconds, and whether a compute pass drew it.
    fn frame(&mut self, path: DrawPath) -> Result<(f64, bool)> {
        *self.runner.context().path = path;
        // The first frame after another path makes buffers, or finds the caches cold. In a long one that is lost.
        let first = self.runner.frame()?;
        let timing = if milliseconds(first.frame) > LONG_MS && self.has_run[path as usize] {
            first
        } else {
            self.runner.frame()?
        };
        self.has_run[path as usize] = true;
        let stats = timing.stats;
        Ok((
            milliseconds(timing.frame),
            stats.splatted_flakes > 0 || stats.splatted_particles + stats.composed_sprites > 0,
        ))
    }
}

fn median(values: &[f64]) -> f64 {
    statrs::statistics::OrderStatistics::median(&mut statrs::statistics::Data::new(values.to_vec()))
}
