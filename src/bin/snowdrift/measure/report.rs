//! The result of a benchmark. Its JSON is a stored format: fields are added, never changed.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use snowdrift::Pass;
use snowdrift::app::FrameTiming;

use super::Run;
use super::statistics::{Pacing, Statistics};
use crate::args::{PathChoice, SpriteArgs};
use crate::commands::Launch;
use crate::parse::Grouped;
use crate::scenes::Counted;

pub const FORMAT_VERSION: u32 = 1;

#[derive(Serialize)]
pub struct Report {
    version: u32,
    snowdrift: &'static str,
    pub scene: String,
    /// How many of what the scene is about.
    pub count: u32,
    pub counted: &'static str,
    pub partial: bool,
    pub adapter: Adapter,
    pub settings: Settings,
    frames: usize,
    pub frame_ms: Statistics,
    cpu_ms: Statistics,
    gpu_ms: Option<Statistics>,
    pass_ms: BTreeMap<&'static str, Option<Statistics>>,
    #[serde(flatten)]
    pub pacing: Pacing,
    draw_calls: u32,
    gpu_bytes: u64,
    uploaded_bytes: u64,
    sprites: u32,
    composed_sprites: u32,
    effect_particles: u32,
    splatted_particles: u32,
    quad_flakes: u64,
    splatted_flakes: u64,
    #[serde(skip)]
    pub timings: Vec<FrameTiming>,
}

/// The JSON of several runs.
#[derive(Serialize)]
pub struct Reports<'a> {
    pub version: u32,
    pub partial: bool,
    pub results: &'a [Report],
}

#[derive(Serialize)]
pub struct Adapter {
    name: String,
    backend: String,
    driver: String,
    device_type: String,
}

#[derive(Serialize)]
pub struct Settings {
    width: u32,
    height: u32,
    flakes: u64,
    flake_size: Option<f32>,
    wind: f32,
    seed: u64,
    path: PathChoice,
    baseline: bool,
    warmup: u32,
    window: bool,
    /// Only a window has it.
    vsync: Option<bool>,
    held: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    npcs: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    map_size: Option<[u32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    particles: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    particle_size: Option<f32>,
    #[serde(flatten)]
    sprites: Option<SpriteArgs>,
}

impl Report {
    /// None if the run has no frames. `vsync` is set for a run in a window.
    pub fn new(launch: &Launch<'_>, mut run: Run, vsync: Option<bool>) -> Option<Self> {
        let Launch { args, options, kind, .. } = launch;
        let (partial, info) = (!run.is_whole(), run.adapter.take()?);
        let timings = std::mem::take(&mut run.frames);
        let FrameTiming { stats, size, .. } = *timings.last()?;
        let times_of = |pass: Pass| Statistics::of(timings.iter().filter_map(|timing| timing.pass(pass)));
        let frames = Vec::from_iter(timings.iter().map(|timing| timing.frame));
        Some(Self {
            version: FORMAT_VERSION,
            snowdrift: env!("CARGO_PKG_VERSION"),
            scene: launch.name.clone(),
            count: options.count(kind.counted),
            counted: kind.counted.name(),
            partial,
            adapter: Adapter {
                name: info.name,
                backend: info.backend.to_string(),
                driver: format!("{} {}", info.driver, info.driver_info).trim().into(),
                device_type: format!("{:?}", info.device_type),
            },
            settings: Settings {
                width: size.x,
                height: size.y,
                flakes: options.flakes.into(),
                flake_size: options.flake_size,
                wind: options.wind,
                seed: options.seed,
                path: args.path,
                baseline: args.gpu.options().baseline,
                warmup: run.warmup,
                window: vsync.is_some(),
                vsync,
                held: launch.held.iter().map(|(key, ticks)| format!("{key:?}@{ticks:?}")).collect(),
                npcs: (kind.counted == Counted::Npcs).then_some(options.npcs),
                map_size: (kind.counted == Counted::Cells).then_some(options.map_size.into()),
                particles: (kind.counted == Counted::Particles).then_some(options.particles),
                particle_size: (kind.counted == Counted::Particles).then_some(options.particle_size),
                sprites: (kind.counted == Counted::Sprites).then_some(options.sprites),
            },
            frames: frames.len(),
            pacing: Pacing::of(&frames)?,
            frame_ms: Statistics::of(frames)?,
            cpu_ms: Statistics::of(timings.iter().map(|timing| timing.cpu))?,
            gpu_ms: Statistics::of(timings.iter().filter_map(|timing| timing.gpu)),
            pass_ms: Pass::ALL.into_iter().map(|pass| (pass.name(), times_of(pass))).collect(),
            draw_calls: stats.draw_calls,
            gpu_bytes: stats.gpu_bytes,
            uploaded_bytes: stats.uploaded_bytes,
            sprites: stats.sprites,
            composed_sprites: stats.composed_sprites,
            effect_particles: stats.effect_particles,
            splatted_particles: stats.splatted_particles,
            quad_flakes: stats.quad_flakes,
            splatted_flakes: stats.splatted_flakes,
            timings,
        })
    }

    pub fn title(&self) -> String {
        super::title(&self.scene, self.count.into(), self.counted)
    }

    /// Where and for how long it ran.
    pub fn conditions(&self) -> String {
        let Self {
            adapter: Adapter { name, backend, .. },
            settings: Settings { width, height, .. },
            frames,
            ..
        } = self;
        let place = if self.settings.window { "in a window" } else { "offscreen" };
        let partial = if self.partial { " (partial: the run was cut short)" } else { "" };
        format!("{width}x{height} {place}, {frames} frames{partial} on {name} ({backend})")
    }

    pub fn totals(&self) -> [(&'static str, Option<Statistics>); 3] {
        [("frame", Some(self.frame_ms)), ("CPU", Some(self.cpu_ms)), ("GPU", self.gpu_ms)]
    }

    /// The passes that were timed, in order.
    pub fn passes(&self) -> impl Iterator<Item = (&'static str, Statistics)> {
        Pass::ALL.into_iter().filter_map(|pass| Some((pass.name(), self.pass_ms[pass.name()]?)))
    }

    pub fn smoothness(&self) -> String {
        let Pacing { fps, low_1_fps, low_0_1_fps, stutters, .. } = self.pacing;
        format!("{fps:.1} fps; 1% low: {low_1_fps:.1}; 0.1% low: {low_0_1_fps:.1}; stutters: {stutters}")
    }

    pub fn contents(&self) -> String {
        let kinds = [
            ("flakes", "splatted", self.splatted_flakes, self.quad_flakes),
            (
                "particles",
                "splatted",
                self.splatted_particles.into(),
                (self.effect_particles - self.splatted_particles).into(),
            ),
            (
                "sprites",
                "composed",
                self.composed_sprites.into(),
                (self.sprites - self.composed_sprites).into(),
            ),
        ];
        let drawn = kinds.into_iter().filter(|(.., fast, quads)| fast + quads > 0);
        let drawn = drawn.map(|(kind, way, fast, quads)| {
            format!("{kind}: {} {way}, {} as quads; ", Grouped(fast), Grouped(quads))
        });
        format!(
            "{}draw calls: {}; GPU memory: {:.1} MB",
            String::from_iter(drawn),
            self.draw_calls,
            self.gpu_bytes as f64 / 1e6
        )
    }

    pub const COLUMNS: [&str; 7] = ["median ms", "99% ms", "CPU ms", "GPU ms", "fps", "1% low", "GPU MB"];

    /// Its line in a table of several runs.
    pub fn columns(&self) -> [String; 7] {
        let times = [
            Some(self.frame_ms.p50),
            Some(self.frame_ms.p99),
            Some(self.cpu_ms.p50),
            self.gpu_ms.map(|gpu| gpu.p50),
        ];
        let [median, tail, cpu, gpu] = times.map(|time| time.map_or("-".into(), |time| format!("{time:.3}")));
        let [fps, low, memory] = [self.pacing.fps, self.pacing.low_1_fps, self.gpu_bytes as f64 / 1e6]
            .map(|value| format!("{value:.1}"));
        [median, tail, cpu, gpu, fps, low, memory]
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{}, {}", self.title(), self.conditions())?;
        writeln!(out, "{:<12}{}", "ms", Statistics::NAMES.map(|name| format!("{name:>10}")).concat())?;
        let totals = self.totals().map(|(name, times)| (name.to_string(), times));
        for (name, times) in
            totals.into_iter().chain(self.passes().map(|(name, times)| (format!("  {name}"), Some(times))))
        {
            let cells = times.map(|times| times.values().map(|time| format!("{time:>10.3}")).concat());
            writeln!(
                out,
                "{name:<12}{}",
                cells.as_deref().unwrap_or("not measured: this adapter has no timestamps")
            )?;
        }
        writeln!(out, "{}\n{}\n{}", self.smoothness(), self.contents(), Pacing::DEFINITIONS)
    }
}
