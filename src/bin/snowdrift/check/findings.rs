//! The result of `check`, as text and as JSON.

use std::fmt;

use serde::Serialize;
use snowdrift::Comparison;

use super::race::{Race, TOLERANCE};
use crate::grouped::Grouped;
use crate::measure::Adapter;

#[derive(Serialize)]
pub struct Findings {
    pub version: u32,
    pub snowdrift: &'static str,
    pub system: String,
    pub adapter: Adapter,
    /// Whether it was cut short.
    pub partial: bool,
    pub calibration_ms: f64,
    /// The lines of the calibration's result.
    pub costs: Vec<String>,
    pub pictures: Vec<Picture>,
    pub ladders: Vec<Ladder>,
    pub sweep: Vec<Race>,
}

#[derive(Serialize)]
pub struct Picture {
    path: &'static str,
    scene: String,
    pub right: bool,
    mean: f32,
    strays: f32,
    error: Option<String>,
}

impl From<Comparison> for Picture {
    fn from(found: Comparison) -> Self {
        let right = found.is_right();
        Self {
            path: found.path.name(),
            scene: found.scene,
            right,
            mean: found.mean,
            strays: found.strays,
            error: found.error,
        }
    }
}

/// One case at rising counts.
#[derive(Default, Serialize)]
pub struct Ladder {
    name: String,
    /// The count from which compute stays faster than instanced quads, and that from which `auto` keeps to compute.
    compute_wins_from: Option<u32>,
    auto_computes_from: Option<u32>,
    pub races: Vec<Race>,
}

impl Ladder {
    pub fn named(name: String) -> Self {
        Self { name, ..Self::default() }
    }

    pub fn add(&mut self, race: Race) {
        let from = |earlier: Option<u32>, holds: bool| holds.then(|| earlier.unwrap_or(race.case.count));
        self.compute_wins_from = from(self.compute_wins_from, race.compute_ms < race.quads_ms);
        self.auto_computes_from = from(self.auto_computes_from, race.auto_computes);
        self.races.push(race);
    }

    /// How many times faster `auto` ever drew a larger count than a smaller one.
    fn worst_drop(&self) -> f64 {
        let drops = self.races.iter().scan(0.0, |slowest: &mut f64, race| {
            *slowest = slowest.max(race.auto_ms);
            Some(*slowest / race.auto_ms)
        });
        drops.fold(1.0, f64::max)
    }
}

impl fmt::Display for Findings {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Adapter { name, backend, driver, .. } = &self.adapter;
        writeln!(out, "{name} on {backend}, {driver}; calibrated in {:.2} s", self.calibration_ms / 1000.0)?;
        writeln!(
            out,
            "\nPictures against instanced quads: the mean difference in levels, and the pixels that stray"
        )?;
        for Picture { path, scene, right, mean, strays, error } in &self.pictures {
            let verdict = if *right { "right" } else { "WRONG" };
            writeln!(out, "  {verdict} {mean:6.2} {:6.2}%  {path}: {scene}", 100.0 * strays)?;
            error.iter().try_for_each(|error| writeln!(out, "    {error}"))?;
        }
        for ladder in &self.ladders {
            writeln!(out, "\n{}", ladder.name)?;
            write_table(out, &ladder.races, |race| Grouped(race.case.count.into()).to_string())?;
            let from = |count: Option<u32>| {
                count.map_or("not at the last count".into(), |count| {
                    format!("from {} up", Grouped(count.into()))
                })
            };
            let (wins, computes) = (from(ladder.compute_wins_from), from(ladder.auto_computes_from));
            writeln!(out, "  Of these, compute beats quads {wins}; auto uses it {computes}.")?;
        }
        if !self.sweep.is_empty() {
            writeln!(out, "\nRandom cases")?;
            write_table(out, &self.sweep, |race| race.case.to_string())?;
        }
        self.write_summary(out)
    }
}

impl Findings {
    fn write_summary(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let right = self.pictures.iter().filter(|picture| picture.right).count();
        writeln!(out, "\n{right} of {} pictures are right.", self.pictures.len())?;
        let races = self.ladders.iter().flat_map(|ladder| &ladder.races).chain(&self.sweep);
        let Some(worst) = races.clone().max_by(|one, other| one.auto_ratio.total_cmp(&other.auto_ratio))
        else {
            return Ok(());
        };
        writeln!(
            out,
            "auto is within {:.0}% of the better forced path in {} of {} races. The worst is {:.2} times, for {}.",
            100.0 * (TOLERANCE - 1.0),
            races.clone().filter(|race| race.auto_ratio <= TOLERANCE).count(),
            races.count(),
            worst.auto_ratio,
            worst.case
        )?;
        let drop = self.ladders.iter().map(Ladder::worst_drop).fold(1.0, f64::max);
        writeln!(out, "A larger count was at most {drop:.2} times as fast as a smaller one.")
    }
}

fn write_table(out: &mut fmt::Formatter<'_>, races: &[Race], name: impl Fn(&Race) -> String) -> fmt::Result {
    writeln!(out, "    quads ms compute ms    auto ms  auto uses  auto/better")?;
    races.iter().try_for_each(|race| {
        let Race { quads_ms, compute_ms, auto_ms, auto_ratio, .. } = race;
        let uses = if race.auto_computes { "compute" } else { "quads" };
        writeln!(
            out,
            " {quads_ms:11.2}{compute_ms:11.2}{auto_ms:11.2}{uses:>11}{auto_ratio:13.2}  {}",
            name(race)
        )
    })
}
