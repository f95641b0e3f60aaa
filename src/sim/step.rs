//! One step of simulated time, kept until `prepare` records it.

use super::wind::WindField;
use crate::Atlas;
use crate::gpu::Uniforms;

/// `SWAY_PERIOD` of `shaders/snow/flake.wesl`.
pub(crate) const SWAY_PERIOD: f64 = 64.0;

/// What all particles share in one step.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Step {
    /// Steps so far, this one included.
    pub tick: u64,
    pub seconds: f32,
    /// How much faster than the game's time those passed.
    pub time_scale: f32,
    /// Seconds so far, this step included.
    pub clock: f64,
    pub wind: WindField,
}

/// What recording a step needs.
pub(crate) struct Recorder<'a> {
    pub pass: wgpu::ComputePass<'a>,
    pub uniforms: &'a mut Uniforms,
    pub atlas: &'a Atlas,
}

/// The values that a setting had at each step not yet recorded.
///
/// A frame may hold several steps, or none. Replaying each with the settings of its own moment is
/// what makes the result the same at any frame rate.
#[derive(Debug)]
pub(crate) struct History<T> {
    /// What the next step will get.
    pub current: T,
    queued: Vec<T>,
}

impl<T> History<T> {
    pub fn new(current: T) -> Self {
        Self { current, queued: Vec::new() }
    }

    /// The value at the step with `later` steps after it, if it existed by then.
    pub fn before(&self, later: usize) -> Option<&T> {
        self.queued.iter().nth_back(later)
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.queued.iter().chain([&self.current])
    }

    pub fn clear(&mut self) {
        self.queued.clear();
    }
}

impl<T: Clone> History<T> {
    pub fn record(&mut self) {
        self.queued.push(self.current.clone());
    }
}
