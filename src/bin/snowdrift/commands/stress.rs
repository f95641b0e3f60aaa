//! `snowdrift stress`: the largest count that holds a frame rate.

use std::time::Duration;

use anyhow::{Result, bail};
use serde::Serialize;
use snowdrift::Error;
use snowdrift::app::FrameTiming;

use super::results::Results;
use crate::args::{StressArgs, wrong_call};
use crate::grouped::Grouped;
use crate::launch::Launch;
use crate::measure::{FORMAT_VERSION, Report, Reports, Run, Search, living};
use crate::scenes::Counted;
use crate::{interrupt, output};

const FIRST_COUNT: u32 = 1000;
/// An effect that drops particles and has less than this share of those asked for has run out of room.
const LEAST_SHARE: f64 = 0.9;

/// Why no larger count was found.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Limit {
    FrameTime,
    Memory,
    LargestCount,
}

#[derive(Serialize)]
struct Outcome<'a> {
    scene: &'a str,
    fps: f64,
    count: Option<u32>,
    counted: &'static str,
    limit: Option<Limit>,
    #[serde(flatten)]
    trials: Reports<'a>,
}

struct Stress<'a> {
    args: &'a StressArgs,
    launch: Launch<'a>,
    search: Search,
    /// The most that ran in a trial that held.
    best: Option<u32>,
    limit: Limit,
    trials: Vec<Report>,
}

pub fn run(args: &StressArgs) -> Result<()> {
    let results = Results::open(&args.outputs, &args.scene)?;
    let launch = Launch::of(&args.scene.subject, &args.scene, &[])?;
    if launch.kind.counted == Counted::Cells {
        return Err(wrong_call(
            "a tile map's frames cost the same at any size; stress snow, sprites or another scene",
        ));
    }
    interrupt::defer(true)?;
    let (launch, _) = living::take(launch, args.warmup, args.frames)?;
    let mut stress = Stress {
        args,
        launch,
        search: Search::default(),
        best: None,
        limit: Limit::LargestCount,
        trials: Vec::new(),
    };
    let ended = stress.search();
    if stress.trials.is_empty() {
        ended?;
        bail!("the scene does not fit in the GPU's memory at any count");
    }

    stress.trials.sort_by_key(|trial| trial.count);
    let outcome = Outcome {
        scene: &stress.launch.name,
        fps: args.fps,
        count: stress.best,
        counted: stress.launch.kind.counted.name(),
        limit: ended.is_ok().then_some(stress.limit),
        trials: Reports { version: FORMAT_VERSION, partial: ended.is_err(), results: &stress.trials },
    };
    results.save_as(&outcome, &stress.trials, &outcome.sentence()).and(ended)
}

impl Stress<'_> {
    fn search(&mut self) -> Result<()> {
        let counted = self.launch.kind.counted;
        let room = (self.args.memory * 1e9 / counted.gpu_bytes(&self.launch.options))
            .min(counted.most().into()) as u32;
        self.limit = if room < counted.most() { Limit::Memory } else { Limit::LargestCount };
        while let Some(count) = self.search.next(FIRST_COUNT, room) {
            let failure = match self.try_count(count) {
                Err(error) if matches!(error.downcast_ref(), Some(Error::OutOfMemory { .. })) => {
                    let title = crate::grouped::title(&self.launch.name, count.into(), counted.name());
                    output::note(format_args!("{title}: out of memory"));
                    Some(Limit::Memory)
                }
                other => other?,
            };
            self.search.note(count, failure.is_none());
            self.limit = failure.unwrap_or(self.limit);
        }
        Ok(())
    }

    /// Returns what it ran into, if anything.
    fn try_count(&mut self, count: u32) -> Result<Option<Limit>> {
        let (launch, has_dropped) =
            living::take(self.launch.clone().with_count(count)?, self.args.warmup, self.args.frames)?;
        let budget = Duration::from_secs_f64(self.args.fps.recip());
        let mut run = Run::new(launch.title(), self.args.warmup, self.args.frames);
        // Once more than one frame in a hundred is late, the rest cannot change the answer.
        let (mut late, allowed) = (0, self.args.frames / 100);
        let has_failed = |frames: &[FrameTiming]| {
            late += u32::from(frames.last().is_some_and(|timing| timing.frame > budget));
            late > allowed
        };
        run.fill(&mut launch.offscreen(&launch.bench_settings())?, has_failed)?;
        let Some(trial) = Report::new(&launch, run, None).filter(|_| !interrupt::has_come()) else {
            bail!("interrupted")
        };
        let is_short = match launch.kind.counted {
            Counted::Living => has_dropped && f64::from(trial.count) < LEAST_SHARE * f64::from(count),
            _ => trial.count < count,
        };
        let (failure, verdict) = match (late > allowed, is_short) {
            (true, _) => (Some(Limit::FrameTime), "too slow"),
            (false, true) => (Some(Limit::Memory), "but there was no room for more"),
            (false, false) => (None, "holds"),
        };
        output::note(format_args!(
            "{}: 99% of frames within {:.2} ms, {verdict}",
            trial.title(),
            trial.frame_ms.p99
        ));
        self.best = self.best.max((late <= allowed).then_some(trial.count));
        self.trials.push(trial);
        Ok(failure)
    }
}

impl Outcome<'_> {
    fn sentence(&self) -> String {
        let Self { scene, fps, counted, .. } = self;
        let Some(count) = self.count.map(|count| Grouped(count.into())) else {
            if self.limit.is_none() {
                return format!("the search was cut short before {scene} had held {fps} fps\n");
            }
            return format!(
                "{scene} did not hold {fps} fps with any number of {counted}; try a lower --fps or a smaller --size\n"
            );
        };
        let reason = match self.limit {
            Some(Limit::FrameTime) => "more are too slow",
            Some(Limit::Memory) => "more do not fit in the GPU's memory, or in --memory",
            Some(Limit::LargestCount) => "it can have no more",
            None => "the search was cut short",
        };
        format!("{scene} holds {fps} fps with {count} {counted}; {reason}\n")
    }
}
