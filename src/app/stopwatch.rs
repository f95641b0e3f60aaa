//! Joins the CPU's times for each frame to the GPU's, which come back a few frames later.

use std::collections::VecDeque;
use std::time::Duration;

use glam::UVec2;

use super::{FrameTiming, Gpu};
use crate::Stats;
use crate::gpu::Timer;

pub(super) struct Stopwatch {
    pub timer: Timer,
    /// The number of the frame last recorded, if it was timed.
    pub recorded: Option<u64>,
    /// Frames that have been submitted, with their numbers while they wait for their stamps.
    in_flight: VecDeque<(Option<u64>, FrameTiming)>,
}

impl Stopwatch {
    pub fn new(gpu: &Gpu) -> Self {
        Self { timer: Timer::new(&gpu.device, &gpu.queue), recorded: None, in_flight: VecDeque::new() }
    }

    /// Adds what the CPU knows of the frame, once it has been submitted.
    pub fn submitted(&mut self, frame: Duration, cpu: Duration, stats: Stats, size: UVec2) {
        let timing = FrameTiming { frame, cpu, gpu: None, stats, size, passes: Default::default() };
        self.in_flight.push_back((self.recorded.take(), timing));
    }

    /// The oldest frame, once all is known of it.
    pub fn finished(&mut self) -> Option<FrameTiming> {
        self.timer.receive(|number, passes| {
            if let Some((awaited, timing)) =
                self.in_flight.iter_mut().find(|(awaited, _)| *awaited == Some(number))
            {
                *awaited = None;
                let passes = passes.filter(|passes| passes.iter().flatten().any(|time| !time.is_zero()));
                timing.passes = passes.unwrap_or_default();
                timing.gpu = passes.map(|passes| passes.iter().flatten().sum());
            }
        });
        self.in_flight.pop_front_if(|(awaited, _)| awaited.is_none()).map(|(_, timing)| timing)
    }
}
