//! How long a frame took.

use std::time::Duration;

use glam::UVec2;

use crate::{Pass, Stats};

/// How long one frame took, and what it held.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct FrameTiming {
    /// Offscreen, from the start of the update until the GPU had finished. In a window, from the
    /// presentation of the frame before to this one's.
    pub frame: Duration,
    /// From the start of the update until submission.
    pub cpu: Duration,
    /// All of its passes by the GPU's own clock, if it has one.
    pub gpu: Option<Duration>,
    /// What was drawn.
    pub stats: Stats,
    /// The target's size in pixels.
    pub size: UVec2,
    pub(super) passes: [Option<Duration>; Pass::ALL.len()],
}

impl FrameTiming {
    /// The GPU's time for one pass, if it has a clock and the frame had that pass.
    pub fn pass(&self, pass: Pass) -> Option<Duration> {
        self.passes[pass as usize]
    }
}
