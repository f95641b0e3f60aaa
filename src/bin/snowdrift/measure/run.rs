//! Collects the frames of one run.

use std::ops::ControlFlow;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use snowdrift::app::{FrameTiming, Gpu, Offscreen};
use snowdrift::wgpu::AdapterInfo;

use crate::interrupt;
use crate::scenes::Shell;

/// Shorter runs are over before a bar could be read.
const BAR_DELAY: Duration = Duration::from_millis(700);

pub struct Run {
    pub warmup: u32,
    pub wanted: u32,
    /// Those after the warm-up.
    pub frames: Vec<FrameTiming>,
    pub adapter: Option<AdapterInfo>,
    bar: ProgressBar,
}

impl Run {
    pub fn new(name: String, warmup: u32, wanted: u32) -> Self {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} frames, {eta} left")
            .expect("it is valid");
        let bar =
            ProgressBar::with_draw_target(Some(u64::from(warmup + wanted)), ProgressDrawTarget::hidden());
        Self {
            warmup,
            wanted,
            frames: Vec::new(),
            adapter: None,
            bar: bar.with_style(style).with_message(name),
        }
    }

    /// Breaks when it has all of its frames, or at Ctrl-C.
    pub fn add(&mut self, gpu: &Gpu, timing: FrameTiming) -> ControlFlow<()> {
        self.adapter.get_or_insert_with(|| gpu.adapter.get_info());
        if self.bar.position() >= self.warmup.into() {
            self.frames.push(timing);
        }
        if self.bar.is_hidden() && self.bar.elapsed() > BAR_DELAY {
            // It stays hidden if that is not a terminal.
            self.bar.set_draw_target(ProgressDrawTarget::stderr_with_hz(4));
        }
        self.bar.inc(1);
        if self.is_whole() || interrupt::has_come() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    /// Draws frames until it has them all, or `is_enough` says so of those so far.
    pub fn fill(
        &mut self,
        runner: &mut Offscreen<Shell>,
        mut is_enough: impl FnMut(&[FrameTiming]) -> bool,
    ) -> snowdrift::Result<()> {
        loop {
            let timing = runner.frame()?;
            if self.add(runner.gpu(), timing).is_break() || is_enough(&self.frames) {
                return Ok(());
            }
        }
    }

    pub fn is_whole(&self) -> bool {
        self.frames.len() == self.wanted as usize
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
