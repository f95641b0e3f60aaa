//! `snowdrift bench`: the frame times of one scene, of several counts, or of every workload.

use anyhow::{Result, anyhow};
use snowdrift::app::{Settings, Window};

use super::results::Results;
use crate::args::{BenchArgs, Subject, Switch};
use crate::launch::Launch;
use crate::measure::{Report, Run, interrupt};
use crate::scenes::SCENES;

/// Enough for a 99th percentile, or for a suite of slow rows to end in minutes.
const FRAMES_ALONE: u32 = 120;
const FRAMES_IN_SUITE: u32 = 30;

pub fn run(args: &BenchArgs) -> Result<()> {
    let results = Results::open(&args.outputs, &args.scene)?;
    let launches = launches(args)?;
    interrupt::defer()?;
    let mut reports = Vec::new();
    // Rounds go through all rows in turn, so that a slow minute is shared among them.
    let outcome =
        (0..args.rounds).flat_map(|_| &launches).try_for_each(|launch| measure(args, launch, &mut reports));

    let is_several = launches.len() > 1 || args.rounds > 1;
    let saved =
        if reports.is_empty() { Ok(()) } else { results.save(&reports, is_several, outcome.is_err()) };
    let kept: usize = reports.iter().map(|report| report.timings.len()).sum();
    saved.and(outcome.map_err(|cause| {
        if kept == 0 { cause } else { anyhow!("{cause:#}; the {kept} frames so far were kept") }
    }))
}

fn launches(args: &BenchArgs) -> Result<Vec<Launch<'_>>> {
    let launch = |subject: &Subject| Launch::of(subject, &args.scene, &args.script.hold);
    if args.suite {
        let rows = SCENES.iter().flat_map(|kind| kind.suite.iter().map(move |&count| (kind, count)));
        return rows.map(|(kind, count)| launch(&Subject::Scene(kind))?.with_count(count)).collect();
    }
    let one = launch(&args.scene.subject)?;
    match &args.counts {
        Some(counts) => counts.0.iter().map(|&count| one.clone().with_count(count)).collect(),
        None => Ok(vec![one]),
    }
}

/// Adds whatever frames it gets to `reports`, even if it then fails.
fn measure(args: &BenchArgs, launch: &Launch<'_>, reports: &mut Vec<Report>) -> Result<()> {
    let frames = args.frames.unwrap_or(if args.suite { FRAMES_IN_SUITE } else { FRAMES_ALONE });
    let mut run = Run::new(launch.title(), args.warmup, frames);
    let settings = Settings { vsync: args.vsync == Switch::On, ..launch.bench_settings() };
    let outcome = if args.window {
        let window = Window::new(&settings).timed(|gpu, timing| run.add(gpu, timing));
        let window = launch.held.iter().fold(window, |window, (key, ticks)| window.hold(*key, ticks.clone()));
        window.run(|ctx| launch.shell(ctx, false))
    } else {
        launch.offscreen(&settings).and_then(|mut runner| run.fill(&mut runner, |_| false))
    };
    let is_whole = run.is_whole();
    reports.extend(Report::new(launch, run, args.window.then_some(settings.vsync)));
    outcome?;
    anyhow::ensure!(is_whole, if interrupt::has_come() { "interrupted" } else { "the window was closed" });
    Ok(())
}
