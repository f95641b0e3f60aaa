//! The result of a benchmark. Its JSON is a stored format: fields are added, never changed.

use std::collections::BTreeMap;

use serde::Serialize;
use snowdrift::app::FrameTiming;
use snowdrift::{Pass, Stats};

use super::Run;
use super::statistics::{Pacing, Statistics};
use crate::args::PathChoice;
use crate::launch::Launch;
use crate::scenes::{Counted, SpriteArgs, WORKLOAD_EMITTERS};

pub const FORMAT_VERSION: u32 = 1;

#[derive(Serialize)]
pub struct Report {
    version: u32,
    snowdrift: &'static str,
    pub scene: String,
    /// How many of what the scene is about.
    pub count: u32,
    /// What was asked for, if that is not what ran.
    pub requested_count: Option<u32>,
    pub counted: &'static str,
    pub partial: bool,
    pub adapter: Adapter,
    pub settings: Settings,
    pub frames: usize,
    pub frame_ms: Statistics,
    pub cpu_ms: Statistics,
    pub gpu_ms: Option<Statistics>,
    pub pass_ms: BTreeMap<&'static str, Option<Statistics>>,
    #[serde(flatten)]
    pub pacing: Pacing,
    pub draw_calls: u32,
    pub indexed_draws: u32,
    pub gpu_bytes: u64,
    uploaded_bytes: u64,
    pub sprites: u32,
    pub composed_sprites: u32,
    pub effect_particles: u32,
    pub splatted_particles: u32,
    pub quad_flakes: u64,
    pub splatted_flakes: u64,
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
    pub name: String,
    pub backend: String,
    pub driver: String,
    device_type: String,
}

impl From<snowdrift::wgpu::AdapterInfo> for Adapter {
    fn from(info: snowdrift::wgpu::AdapterInfo) -> Self {
        Self {
            name: info.name,
            backend: info.backend.to_string(),
            driver: format!("{} {}", info.driver, info.driver_info).trim().into(),
            device_type: format!("{:?}", info.device_type),
        }
    }
}

#[derive(Serialize)]
pub struct Settings {
    pub width: u32,
    pub height: u32,
    flakes: u64,
    flake_size: Option<f32>,
    wind: f32,
    seed: u64,
    path: PathChoice,
    baseline: bool,
    warmup: u32,
    pub window: bool,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    density: Option<f64>,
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
        let (set, count) = (options.count(kind.counted), count_that_ran(launch, &stats));
        let requested = if kind.counted == Counted::Living { launch.requested } else { Some(set) };
        Some(Self {
            version: FORMAT_VERSION,
            snowdrift: env!("CARGO_PKG_VERSION"),
            scene: launch.name.clone(),
            count,
            requested_count: requested.filter(|&requested| requested != count),
            counted: kind.counted.name(),
            partial,
            adapter: info.into(),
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
                density: (kind.counted == Counted::Living).then_some(options.density),
                sprites: (kind.counted == Counted::Sprites).then_some(options.sprites),
            },
            frames: frames.len(),
            pacing: Pacing::of(&frames)?,
            frame_ms: Statistics::of(frames)?,
            cpu_ms: Statistics::of(timings.iter().map(|timing| timing.cpu))?,
            gpu_ms: Statistics::of(timings.iter().filter_map(|timing| timing.gpu)),
            pass_ms: Pass::ALL.into_iter().map(|pass| (pass.name(), times_of(pass))).collect(),
            draw_calls: stats.draw_calls,
            indexed_draws: stats.indexed_draws,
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
}

/// `stats` are the last frame's.
fn count_that_ran(launch: &Launch<'_>, stats: &Stats) -> u32 {
    let set = launch.options.count(launch.kind.counted);
    match launch.kind.counted {
        // The device had no room for the rest. Rounding alone moves each emitter by one at most.
        Counted::Particles if stats.effect_particles + WORKLOAD_EMITTERS < set => stats.effect_particles,
        // Keys change the number.
        Counted::Flakes if !launch.held.is_empty() => (stats.quad_flakes + stats.splatted_flakes) as u32,
        _ => set,
    }
}
