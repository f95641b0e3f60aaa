//! The commands and their flags.

use std::ops::Range;
use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Parser, Subcommand, ValueEnum, value_parser};
use snowdrift::app::{GpuOptions, Key};
use snowdrift::glam::UVec2;
use snowdrift::{Color, DrawPath, wgpu};

use crate::parse;
use crate::scenes::{SceneKind, SpriteArgs};

/// A GPU 2D particle and sprite renderer. With no command, it shows a scene in a window.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
pub struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub play: PlayArgs,
}

#[derive(Subcommand)]
pub enum Command {
    /// Save a picture or an animation of a scene, with no window
    Render(RenderArgs),
    /// Measure frame times: of one scene, of several counts, or of every workload
    Bench(BenchArgs),
    /// Find the largest count whose 99th-percentile frame holds a frame rate
    Stress(StressArgs),
    /// Compare two results of `bench --json`; exit with 1 on a slowdown
    Compare(CompareArgs),
    /// Try an adapter's paths by picture and by time; exit with 1 if a picture is wrong
    Check(CheckArgs),
    /// List the scenes
    Scenes,
    /// List the GPU adapters
    Adapters(GpuArgs),
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}

#[derive(clap::Args)]
pub struct PlayArgs {
    #[command(flatten)]
    pub scene: SceneArgs,
    /// Wait for the display between frames
    #[arg(long, default_value = "on")]
    pub vsync: Switch,
}

#[derive(clap::Args)]
pub struct RenderArgs {
    #[command(flatten)]
    pub scene: SceneArgs,
    /// Where to save it: a .png, or a .gif or .apng for an animation
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// For a sheet or an atlas: this frame alone, by name or by number from 0
    #[arg(long, value_name = "N|NAME")]
    pub frame: Option<String>,
    /// Frames in an animation [default: 60]
    #[arg(long, value_name = "N", value_parser = parse::recorded_frames, allow_negative_numbers = true)]
    pub frames: Option<u32>,
    /// Frames in each second of an animation
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = value_parser!(u16).range(1..=60), allow_negative_numbers = true)]
    pub fps: u16,
    /// Steps to make first [default: 0]
    #[arg(long, value_name = "N", value_parser = parse::ticks, allow_negative_numbers = true)]
    pub ticks: Option<u32>,
    /// Milliseconds to let pass first
    #[arg(long, value_name = "MS", value_parser = parse::milliseconds, conflicts_with = "ticks", allow_negative_numbers = true)]
    pub time: Option<f64>,
    #[command(flatten)]
    pub script: ScriptArgs,
    /// What lies behind the scene, in place of any sky: #RGB, #RRGGBB, #RRGGBBAA, black, white or transparent
    #[arg(long, value_name = "COLOR", value_parser = parse::color)]
    pub background: Option<Color>,
    /// Also save the scene's state as JSON; - is standard output
    #[arg(long, value_name = "FILE")]
    pub state: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct BenchArgs {
    #[command(flatten)]
    pub scene: SceneArgs,
    /// Measure every workload, small and large
    #[arg(long, conflicts_with_all = ["subject", "counts", "window", "flakes", "sprites", "npcs", "particles", "map_size"])]
    pub suite: bool,
    /// Measure the scene with each of these numbers of flakes, sprites or whatever it counts: 10k,100k,1M
    #[arg(long, value_name = "LIST", value_parser = parse::counts, conflicts_with = "window")]
    pub counts: Option<parse::Counts>,
    /// Frames to measure [default: 120; 30 with --suite]
    #[arg(long, value_name = "N", value_parser = parse::frames, allow_negative_numbers = true)]
    pub frames: Option<u32>,
    /// Frames to draw first, unmeasured
    #[arg(long, value_name = "N", default_value = "10", value_parser = parse::ticks, allow_negative_numbers = true)]
    pub warmup: u32,
    /// Measure it all this many times, so that `compare` sees the noise between runs
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=1000), conflicts_with = "window", allow_negative_numbers = true)]
    pub rounds: u32,
    /// Measure in a window, from one frame's presentation to the next
    #[arg(long)]
    pub window: bool,
    /// With --window: wait for the display between frames
    #[arg(long, default_value = "off")]
    pub vsync: Switch,
    #[command(flatten)]
    pub script: ScriptArgs,
    #[command(flatten)]
    pub outputs: OutputArgs,
}

#[derive(clap::Args)]
pub struct StressArgs {
    #[command(flatten)]
    pub scene: SceneArgs,
    /// The frame rate to hold
    #[arg(long, value_name = "N", default_value = "60", value_parser = parse::fps, allow_hyphen_values = true)]
    pub fps: f64,
    /// Frames to measure at each count
    #[arg(long, value_name = "N", default_value = "100", value_parser = parse::frames, allow_negative_numbers = true)]
    pub frames: u32,
    /// Frames to draw first at each count, unmeasured
    #[arg(long, value_name = "N", default_value = "5", value_parser = parse::ticks, allow_negative_numbers = true)]
    pub warmup: u32,
    /// The most GPU memory to give to what is counted
    #[arg(long, value_name = "GB", default_value = "4", value_parser = parse::gigabytes, allow_hyphen_values = true)]
    pub memory: f64,
    #[command(flatten)]
    pub outputs: OutputArgs,
}

#[derive(clap::Args)]
pub struct CompareArgs {
    /// The earlier result
    pub old: PathBuf,
    /// The later result
    pub new: PathBuf,
    /// Slowdowns of up to this many percent pass
    #[arg(long, value_name = "PERCENT", default_value = "5", value_parser = parse::percent, allow_hyphen_values = true)]
    pub threshold: f64,
}

#[derive(clap::Args)]
pub struct CheckArgs {
    /// Save the result as JSON, to attach to a report; - is standard output
    #[arg(long, value_name = "FILE")]
    pub json: Option<PathBuf>,
    /// Stop after calibrating and comparing its pictures
    #[arg(long, conflicts_with = "sweep")]
    pub pictures: bool,
    /// The size at which the crossovers are found
    #[arg(long, value_name = "WxH", default_value = "1920x1080", value_parser = parse::size, conflicts_with = "pictures", allow_hyphen_values = true)]
    pub size: UVec2,
    /// Also race this many cases of random count, size, resolution and crowding
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u32).range(..=10_000), allow_negative_numbers = true)]
    pub sweep: u32,
    /// The same seed gives the same cases
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u64), allow_negative_numbers = true)]
    pub seed: u64,
    #[command(flatten)]
    pub gpu: GpuArgs,
}

#[derive(clap::Args)]
pub struct OutputArgs {
    /// Save the result as JSON; - is standard output
    #[arg(long, value_name = "FILE")]
    pub json: Option<PathBuf>,
    /// Save every frame's times as CSV
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Save a report with charts, as one HTML file
    #[arg(long, value_name = "FILE")]
    pub report: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct ScriptArgs {
    /// Hold a key from one tick up to another, as in right@0..30; repeatable
    #[arg(long, value_name = "KEY@FROM..TO", value_parser = parse::hold)]
    pub hold: Vec<(Key, Range<u64>)>,
}

#[derive(clap::Args)]
pub struct SceneArgs {
    /// A scene from `snowdrift scenes`, a map, a sheet, an atlas, an effect file, or a picture to snow on
    #[arg(value_name = "SCENE|FILE", default_value = "village", value_parser = PathBufValueParser::new().try_map(Subject::of))]
    pub subject: Subject,
    /// How many flakes: 100000, 100,000, 100k or 1.5M
    #[arg(long, value_name = "N", value_parser = parse::flakes, allow_hyphen_values = true)]
    pub flakes: Option<u32>,
    /// Make every flake this wide, in the scene's pixels
    #[arg(long, value_name = "PX", value_parser = parse::flake_size, allow_hyphen_values = true)]
    pub flake_size: Option<f32>,
    /// The wind's mean speed to the right; negative blows left
    #[arg(long, value_name = "PX_PER_S", value_parser = parse::wind, allow_hyphen_values = true)]
    pub wind: Option<f32>,
    /// The same seed gives the same run
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u64), allow_negative_numbers = true)]
    pub seed: u64,
    /// The size of the picture or window [default: the scene's own; 1920x1080 for bench]
    #[arg(long, value_name = "WxH", value_parser = parse::size, allow_hyphen_values = true)]
    pub size: Option<UVec2>,
    #[command(flatten)]
    pub sprites: SpriteArgs,
    /// For the crowd workload: how many NPCs
    #[arg(long, value_name = "N", default_value = "10k", value_parser = parse::sprites, allow_hyphen_values = true)]
    pub npcs: u32,
    /// For the effects workload [default: 100k], and for bench on an effect file or the gallery: how many particles
    #[arg(long, value_name = "N", value_parser = parse::particles, allow_hyphen_values = true)]
    pub particles: Option<u32>,
    /// For the effects workload: their width
    #[arg(long, value_name = "PX", default_value = "4", value_parser = parse::flake_size, allow_hyphen_values = true)]
    pub particle_size: f32,
    /// For the tiles workload: the map's size in cells
    #[arg(long, value_name = "WxH", default_value = "4096x4096", value_parser = parse::size, allow_hyphen_values = true)]
    pub map_size: UVec2,
    /// How to draw snow and sprites
    #[arg(long, default_value = "auto")]
    pub path: PathChoice,
    #[command(flatten)]
    pub gpu: GpuArgs,
}

#[derive(Clone)]
pub enum Subject {
    Scene(&'static SceneKind),
    File(PathBuf),
}

impl Subject {
    fn of(path: PathBuf) -> Result<Self, String> {
        match SceneKind::named(&path.to_string_lossy()) {
            Err(_) if path.extension().is_some() || path.is_file() => Ok(Self::File(path)),
            scene => scene.map(Self::Scene),
        }
    }
}

#[derive(clap::Args)]
pub struct GpuArgs {
    /// Use the adapter whose name contains this
    #[arg(long, value_name = "NAME")]
    adapter: Option<String>,
    /// Use only this back end
    #[arg(long, value_name = "NAME", ignore_case = true)]
    backend: Option<Backend>,
    /// Keep to WebGPU's default limits, with no optional features
    #[arg(long)]
    baseline: bool,
}

impl GpuArgs {
    pub fn options(&self) -> GpuOptions {
        let backends = self.backend.map(|backend| match backend {
            Backend::Vulkan => wgpu::Backends::VULKAN,
            Backend::Metal => wgpu::Backends::METAL,
            Backend::Dx12 => wgpu::Backends::DX12,
            Backend::Gl => wgpu::Backends::GL,
        });
        GpuOptions { adapter: self.adapter.clone(), backends, baseline: self.baseline }
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum Backend {
    Vulkan,
    Metal,
    Dx12,
    #[value(alias = "opengl", alias = "gles")]
    Gl,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Switch {
    On,
    Off,
}

#[derive(Clone, Copy, ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum PathChoice {
    /// Whichever is fastest on this adapter
    Auto,
    /// Plain instanced quads, the reference for picture and speed
    Quads,
    /// Use compute passes wherever they can draw the picture
    Compute,
}

impl From<PathChoice> for DrawPath {
    fn from(choice: PathChoice) -> Self {
        match choice {
            PathChoice::Auto => Self::Auto,
            PathChoice::Quads => Self::Quads,
            PathChoice::Compute => Self::Compute,
        }
    }
}

/// An error for flags that do not go together. Like any wrong call, it exits with 2.
pub fn wrong_call(message: impl std::fmt::Display) -> anyhow::Error {
    clap::Error::raw(clap::error::ErrorKind::ValueValidation, format!("{message}\n")).into()
}
