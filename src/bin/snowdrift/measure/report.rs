//! The result of a benchmark. Its JSON is a stored format: fields are added, never changed.

use std::fmt;

use anyhow::{Context, Result};
use serde::Serialize;
use snowdrift::app::Offscreen;

use super::statistics::Statistics;
use crate::args::{PathChoice, SpriteArgs};
use crate::commands::Launch;
use crate::parse::Grouped;
use crate::scenes::Shell;

const FORMAT_VERSION: u32 = 1;

#[derive(Serialize)]
pub struct Report {
    version: u32,
    scene: String,
    adapter: Adapter,
    settings: Settings,
    frames: u32,
    frame_ms: Statistics,
    cpu_ms: Statistics,
    gpu_ms: Option<Statistics>,
    draw_calls: u32,
    gpu_bytes: u64,
    uploaded_bytes: u64,
    sprites: u32,
    quad_flakes: u64,
    splatted_flakes: u64,
}

#[derive(Serialize)]
struct Adapter {
    name: String,
    backend: String,
    driver: String,
    device_type: String,
}

#[derive(Serialize)]
struct Settings {
    width: u32,
    height: u32,
    flakes: u64,
    flake_size: Option<f32>,
    wind: f32,
    seed: u64,
    path: PathChoice,
    baseline: bool,
    warmup: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    npcs: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    map_size: Option<[u32; 2]>,
    #[serde(flatten)]
    sprites: Option<SpriteArgs>,
}

impl Report {
    /// Draws `warmup` frames, then measures `frames` more.
    pub fn measure(
        runner: &mut Offscreen<Shell>,
        launch: &Launch<'_>,
        warmup: u32,
        frames: u32,
    ) -> Result<Self> {
        let Launch { args, options, .. } = launch;
        let size = runner.context().size;
        for _ in 0..warmup {
            runner.frame()?;
        }
        let timings = (0..frames).map(|_| runner.frame()).collect::<Result<Vec<_>, _>>()?;
        let nothing = "no frame was measured";
        let stats = timings.last().context(nothing)?.stats;
        let info = runner.gpu().adapter.get_info();
        Ok(Self {
            version: FORMAT_VERSION,
            scene: launch.name.clone(),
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
                warmup,
                npcs: (launch.name == "crowd").then_some(options.npcs),
                map_size: (launch.name == "tiles").then_some(options.map_size.into()),
                sprites: (launch.name == "sprites").then_some(options.sprites),
            },
            frames,
            frame_ms: Statistics::of(timings.iter().map(|timing| timing.frame)).context(nothing)?,
            cpu_ms: Statistics::of(timings.iter().map(|timing| timing.cpu)).context(nothing)?,
            gpu_ms: Statistics::of(timings.iter().filter_map(|timing| timing.gpu)),
            draw_calls: stats.draw_calls,
            gpu_bytes: stats.gpu_bytes,
            uploaded_bytes: stats.uploaded_bytes,
            sprites: stats.sprites,
            quad_flakes: stats.quad_flakes,
            splatted_flakes: stats.splatted_flakes,
        })
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { scene, adapter, settings, frames, .. } = self;
        writeln!(
            out,
            "{scene}, {}x{}, {frames} frames on {} ({})",
            settings.width, settings.height, adapter.name, adapter.backend
        )?;
        writeln!(out, "{:>6}{:>10}{:>10}{:>10}{:>10}{:>10}", "ms", "mean", "median", "95%", "99%", "max")?;
        for (name, row) in [("frame", Some(self.frame_ms)), ("CPU", Some(self.cpu_ms)), ("GPU", self.gpu_ms)]
        {
            match row {
                Some(Statistics { mean, p50, p95, p99, max }) => {
                    writeln!(out, "{name:>6}{mean:>10.3}{p50:>10.3}{p95:>10.3}{p99:>10.3}{max:>10.3}")?;
                }
                None => writeln!(out, "{name:>6}  not measured: this adapter has no timestamps")?,
            }
        }
        writeln!(
            out,
            "{:.1} fps; flakes: {} splatted, {} as quads; sprites: {}; draw calls: {}; GPU memory: {:.1} MB",
            1000.0 / self.frame_ms.mean,
            Grouped(self.splatted_flakes),
            Grouped(self.quad_flakes),
            Grouped(self.sprites.into()),
            self.draw_calls,
            self.gpu_bytes as f64 / 1e6,
        )
    }
}
