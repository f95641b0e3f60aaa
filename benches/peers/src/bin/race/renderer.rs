//! The renderers, and how to run each as a process.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use peers::Job;
use peers::workloads::Workload;
use serde_json::Value;

use crate::love;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Renderer {
    Love,
    Macroquad,
    Bevy,
    Snowdrift,
}

impl Renderer {
    pub const ALL: [Self; 4] = [Self::Love, Self::Macroquad, Self::Bevy, Self::Snowdrift];

    pub fn name(self) -> &'static str {
        match self {
            Self::Love => "LÖVE",
            Self::Macroquad => "macroquad",
            Self::Bevy => "Bevy",
            Self::Snowdrift => "Snowdrift",
        }
    }

    pub fn is_peer(self) -> bool {
        self != Self::Snowdrift
    }

    pub fn draws(self, workload: &Workload) -> bool {
        self != Self::Macroquad || !workload.is_particles()
    }

    fn file_stem(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

/// One row, as every renderer runs it.
pub struct Heat<'a> {
    pub flags: &'a str,
    pub workload: Workload,
    pub warmup: u32,
    pub frames: u32,
    pub snowdrift: &'a Path,
    /// Where its pictures go.
    pub folder: PathBuf,
}

impl Heat<'_> {
    /// Runs `renderer` once, and returns its median milliseconds a frame. A peer also saves its picture.
    pub fn time(&self, renderer: Renderer) -> Result<f64> {
        let counts = [format!("--warmup={}", self.warmup), format!("--frames={}", self.frames)];
        let lines = match renderer {
            Renderer::Snowdrift => {
                let json = output_of(self.snowdrift("bench").args(counts).args(["--json", "-"]))?;
                let report: Value = serde_json::from_str(&json)?;
                return report["frame_ms"]["p50"].as_f64().context("its report has no frame_ms.p50");
            }
            Renderer::Love => love::run(&self.job(renderer), &self.folder.join("love-input"))?,
            Renderer::Macroquad | Renderer::Bevy => {
                let program = env::current_exe()?.with_file_name(renderer.file_stem() + "-peer");
                let mut command = Command::new(program);
                command.args(counts).arg("--picture").arg(self.picture_of(renderer));
                output_of(command.args(self.flags.split(' ')))?
            }
        };
        median(lines.lines().map(str::parse).collect::<Result<_, _>>()?)
    }

    /// Has Snowdrift draw the frame that the peers end on, and returns its path.
    pub fn render_reference(&self) -> Result<PathBuf> {
        let job = self.job(Renderer::Snowdrift);
        output_of(
            self.snowdrift("render").arg(format!("--ticks={}", job.ticks())).arg("-o").arg(&job.picture),
        )?;
        Ok(job.picture)
    }

    pub fn picture_of(&self, renderer: Renderer) -> PathBuf {
        self.folder.join(renderer.file_stem() + ".png")
    }

    fn job(&self, renderer: Renderer) -> Job {
        let Self { warmup, frames, workload, .. } = *self;
        Job { warmup, frames, workload, picture: self.picture_of(renderer) }
    }

    fn snowdrift(&self, subcommand: &str) -> Command {
        let mut command = Command::new(self.snowdrift);
        command.arg(subcommand).args(self.flags.split(' '));
        command
    }
}

/// What `command` prints, if it succeeds.
pub fn output_of(command: &mut Command) -> Result<String> {
    let output =
        command.output().with_context(|| format!("cannot run {}", command.get_program().display()))?;
    ensure!(output.status.success(), "{}\n{}", output.status, String::from_utf8_lossy(&output.stderr).trim());
    Ok(String::from_utf8(output.stdout)?)
}

pub fn median(mut values: Vec<f64>) -> Result<f64> {
    ensure!(!values.is_empty(), "no frame was measured");
    values.sort_by(f64::total_cmp);
    Ok(values[(values.len() - 1) / 2].midpoint(values[values.len() / 2]))
}
