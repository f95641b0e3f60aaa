//! `snowdrift bench`: the frame times of one scene, of several counts, or of every workload.

use anyhow::{Result, anyhow};
use snowdrift::app::{Settings, Window};

use super::results::Results;
use crate::args::{BenchArgs, Subject, Switch};
use crate::grouped::Grouped;
use crate::launch::Launch;
use crate::measure::{Report, Run, living};
use crate::scenes::{Counted, SCENES};
use crate::{interrupt, output};

/// Enough for a 99th percentile, or for a suite of slow rows to end in minutes.
const FRAMES_ALONE: u32 = 120;
const FRAMES_IN_SUITE: u32 = 30;

pub fn run(args: &BenchArgs) -> Result<()> {
    let results = Results::open(&args.outputs, &args.scene)?;
    interrupt::defer(true)?;
    let launches = launches(args)?;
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
    let counted = |launch| living::take(launch, args.warmup, frames_of(args)).map(|(launch, _)| launch);
    let one = counted(launch(&args.scene.subject)?)?;
    let living = args.scene.particles.filter(|_| one.kind.counted == Counted::Living);
    match args.counts.as_ref().map(|counts| counts.0.clone()).or(living.map(|count| vec![count])) {
        Some(counts) => counts.into_iter().map(|count| counted(one.clone().with_count(count)?)).collect(),
        None => Ok(vec![one]),
    }
}

fn frames_of(args: &BenchArgs) -> u32 {
    args.frames.unwrap_or(if args.suite { FRAMES_IN_SUITE } else { FRAMES_ALONE })
}

/// Adds whatever frames it gets to `reports`, even if it then fails.
fn measure(args: &BenchArgs, launch: &Launch<'_>, reports: &mut Vec<Report>) -> Result<()> {
    let mut run = Run::new(launch.title(), args.warmup, frames_of(args));
    let settings = Settings { vsync: args.vsync == Switch::On, ..launch.bench_settings() };
    let outcome = if args.window {
        let window = Window::new(&settings).timed(|gpu, timing| run.add(gpu, timing));
        let window = launch.held.iter().fold(window, |window, (key, ticks)| window.hold(*key, ticks.clone()));
        window.run(|ctx| launch.shell(ctx))
    } else {
        launch.offscreen(&settings).and_then(|mut runner| run.fill(&mut runner, |_| false))
    };
    let is_whole = run.is_whole();
    if let Some(report) = Report::new(launch, run, args.window.then_some(settings.vsync)) {
        if let Some(requested) = report.requested_count {
            output::note(format_args!(
                "note: {} ran, where {} were asked for",
                report.title(),
                Grouped(requested.into())
            ));
        }
        reports.push(report);
    }
    outcome?;
    anyhow::ensure!(is_whole, if interrupt::has_come() { "interrupted" } else { "the window was closed" });
    Ok(())
}
