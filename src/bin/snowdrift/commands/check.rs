//! `snowdrift check`: tries an adapter's paths by picture, and then by time.

use std::time::Instant;

use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use snowdrift::app::Gpu;
use snowdrift::{Calibration, Costs, wgpu};

use crate::args::CheckArgs;
use crate::check::{Case, Findings, LADDERS, Ladder, Track};
use crate::interrupt;
use crate::measure::milliseconds;
use crate::output::Output;

/// A ladder ends when `auto` has used compute at so many counts, or a frame of it takes so many milliseconds.
const RUNGS_PAST_CROSSOVER: usize = 2;
const LONGEST_MS: f64 = 120.0;
/// Pictures are compared at the top of each ladder, but no more than this many deep. Beyond, quads lose too much to rounding.
const MOST_DEPTH: f32 = 8.0;
/// Random cases have this many times more on a GPU.
const HARDWARE_SCALE: f32 = 20.0;

pub fn run(args: &CheckArgs) -> Result<()> {
    let json = args.json.as_deref().map(Output::new).transpose()?;
    let gpu = Gpu::open(&args.gpu.options())?;
    interrupt::defer(true)?;
    let bar = ProgressBar::new_spinner().with_message("calibrating");
    bar.tick();
    let start = Instant::now();
    let mut calibration = Calibration::new(&gpu.device, &gpu.queue)?;
    let costs = gpu.calibrate(&mut calibration)?;
    let mut findings = Findings {
        version: 1,
        snowdrift: env!("CARGO_PKG_VERSION"),
        system: format!("{} {}", std::env::consts::OS, std::env::consts::ARCH),
        adapter: gpu.adapter.get_info().into(),
        partial: false,
        calibration_ms: milliseconds(start.elapsed()),
        costs: lines_of(&costs),
        pictures: calibration.comparisons().iter().cloned().map(Into::into).collect(),
        ladders: Vec::new(),
        sweep: Vec::new(),
    };
    drop(calibration);

    let outcome = if args.pictures { Ok(()) } else { race(args, (&gpu, &costs), &bar, &mut findings) };
    bar.finish_and_clear();
    findings.partial = outcome.is_err();
    let saved = json.as_ref().map(|json| json.write_json(&findings)).transpose();
    if !json.is_some_and(|json| json.is_same_place(&Output::Stdout)) {
        Output::Stdout.write(findings.to_string().as_bytes())?;
    }
    saved?;
    outcome?;
    ensure!(findings.pictures.iter().all(|picture| picture.right), "this driver draws a picture wrongly");
    Ok(())
}

fn lines_of(costs: &Costs) -> Vec<String> {
    costs.to_string().lines().map(String::from).collect()
}

/// Adds to `findings` as it goes, so that a failure loses nothing.
fn race(
    args: &CheckArgs,
    (gpu, costs): (&Gpu, &Costs),
    bar: &ProgressBar,
    findings: &mut Findings,
) -> Result<()> {
    let (mut track, mut kept) = (Track::new(gpu, costs)?, costs.clone());
    let race = |track: &mut Track, case: Case| {
        ensure!(!interrupt::has_come(), "interrupted");
        bar.set_message(case.to_string());
        Ok(track.race(case)?)
    };
    for case in LADDERS.into_iter().filter(|case| costs.allows(case.kernel())) {
        let mut case = Case { size: args.size, ..case };
        let ladder = findings.ladders.push_mut(Ladder::named(case.what()));
        loop {
            let rung = race(&mut track, case)?;
            let is_slow = rung.auto_ms > LONGEST_MS;
            ladder.add(rung);
            let is_past =
                ladder.races.iter().filter(|race| race.auto_computes).count() == RUNGS_PAST_CROSSOVER;
            if is_slow || is_past || 2 * case.count > case.most() {
                break;
            }
            case.count *= 2;
        }
        let most = MOST_DEPTH * case.size.as_vec2().element_product() / (case.width + 1.0).powi(2);
        let comparison = track.compare(Case { count: case.count.min(most as u32).max(1), ..case })?;
        if !comparison.is_right() {
            kept.avoid(comparison.path);
            gpu.keep_costs(&kept);
            findings.costs = lines_of(&kept);
        }
        findings.pictures.push(comparison.into());
    }
    let scale =
        if gpu.adapter.get_info().device_type == wgpu::DeviceType::Cpu { 1.0 } else { HARDWARE_SCALE };
    let mut random = fastrand::Rng::with_seed(args.seed);
    for _ in 0..args.sweep {
        findings.sweep.push(race(&mut track, Case::random(&mut random, scale))?);
    }
    Ok(())
}
