//! A [`Report`] in words and columns, for the terminal and the HTML page.

use std::fmt;

use snowdrift::Pass;

use super::Report;
use super::report::{Adapter, Settings};
use super::statistics::{Pacing, Statistics};
use crate::grouped::{self, Grouped};

impl Report {
    pub fn title(&self) -> String {
        grouped::title(&self.scene, self.count.into(), self.counted)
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
