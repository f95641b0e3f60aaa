//! The GPU's own time for each pass, without waiting for it.
//!
//! Only timestamps at the edges of passes are portable. An empty pass stamps each boundary, so that
//! the copies around a pass count towards it. The stamps come back a frame or two later.

use std::collections::VecDeque;
use std::time::Duration;

use glam::UVec2;

use super::{FrameTiming, Gpu};
use crate::gpu::Readback;
use crate::{Pass, Stats, gpu};

const STAMPS: u32 = Pass::ALL.len() as u32 + 1;
const BYTES: u64 = STAMPS as u64 * 8;

/// A frame's number, and the pass that ends at each of its stamps after the first.
type Laps = (u64, Vec<Pass>);

pub(super) struct Stopwatch {
    period_nanoseconds: f64,
    /// None on a device without timestamps.
    queries: Option<wgpu::QuerySet>,
    resolved: wgpu::Buffer,
    readback: Readback<Laps>,
    laps: Laps,
    is_running: bool,
    /// Frames that have been submitted, with their numbers while they wait for their stamps.
    in_flight: VecDeque<(Option<u64>, FrameTiming)>,
}

impl Stopwatch {
    pub fn new(gpu: &Gpu) -> Self {
        let descriptor = wgpu::QuerySetDescriptor {
            label: Some("passes"),
            ty: wgpu::QueryType::Timestamp,
            count: 2 * STAMPS,
        };
        let has_clock = gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY);
        let usage = wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC;
        Self {
            period_nanoseconds: gpu.queue.get_timestamp_period().into(),
            queries: has_clock.then(|| gpu.device.create_query_set(&descriptor)),
            resolved: gpu::buffer(&gpu.device, "timestamps", BYTES, usage),
            readback: Readback::new(&gpu.device),
            laps: Laps::default(),
            is_running: false,
            in_flight: VecDeque::new(),
        }
    }

    /// Times the frame that is about to be recorded. Without this, the other calls stamp nothing.
    pub fn start(&mut self, encoder: &mut wgpu::CommandEncoder) {
        self.is_running = self.queries.is_some();
        self.laps.0 += 1;
        self.laps.1.clear();
        self.stamp(encoder);
    }

    /// Notes that `pass` has just been recorded.
    pub fn lap(&mut self, encoder: &mut wgpu::CommandEncoder, pass: Pass) {
        self.laps.1.extend(self.is_running.then_some(pass));
        self.stamp(encoder);
    }

    /// Forgets a frame that will not be submitted.
    pub fn cancel(&mut self) {
        self.is_running = false;
    }

    /// Has the stamps sent back, after the last pass.
    pub fn stop(&mut self, encoder: &mut wgpu::CommandEncoder) {
        let Some(queries) = self.queries.as_ref().filter(|_| self.is_running) else { return };
        encoder.resolve_query_set(queries, 0..self.laps.1.len() as u32 + 1, &self.resolved, 0);
        self.is_running = false;
        self.readback.request(encoder, &self.resolved, BYTES, |note| {
            note.0 = self.laps.0;
            note.1.clone_from(&self.laps.1);
            self.is_running = true;
        });
    }

    /// Adds what the CPU knows of the frame, once it has been submitted.
    pub fn submitted(&mut self, frame: Duration, cpu: Duration, stats: Stats, size: UVec2) {
        let timing = FrameTiming { frame, cpu, gpu: None, stats, size, passes: Default::default() };
        self.in_flight.push_back((std::mem::take(&mut self.is_running).then_some(self.laps.0), timing));
    }

    /// The oldest frame, once all is known of it.
    pub fn finished(&mut self) -> Option<FrameTiming> {
        self.readback.receive(|bytes, (number, passes)| {
            if let Some((awaited, timing)) =
                self.in_flight.iter_mut().find(|(awaited, _)| *awaited == Some(*number))
            {
                *awaited = None;
                add_passes(timing, bytemuck::pod_read_unaligned(bytes), passes, self.period_nanoseconds);
            }
        });
        self.in_flight.pop_front_if(|(awaited, _)| awaited.is_none()).map(|(_, timing)| timing)
    }

    fn stamp(&self, encoder: &mut wgpu::CommandEncoder) {
        let Some(query_set) = self.queries.as_ref().filter(|_| self.is_running) else { return };
        let index = self.laps.1.len() as u32;
        let timestamp_writes = Some(wgpu::ComputePassTimestampWrites {
            query_set,
            beginning_of_pass_write_index: Some(index),
            // Never read. Software Vulkan takes a stamp only when the next one is due.
            end_of_pass_write_index: Some(STAMPS + index),
        });
        encoder
            .begin_compute_pass(&wgpu::ComputePassDescriptor { label: Some("timestamp"), timestamp_writes });
    }
}

fn add_passes(
    timing: &mut FrameTiming,
    stamps: [u64; STAMPS as usize],
    passes: &[Pass],
    period_nanoseconds: f64,
) {
    let stamps = &stamps[..=passes.len()];
    // Some drivers leave stamps empty.
    if stamps[0] == 0 || !stamps.is_sorted() || stamps[0] == stamps[passes.len()] {
        return;
    }
    for (&pass, ends) in passes.iter().zip(stamps.windows(2)) {
        timing.passes[pass as usize] =
            Some(Duration::from_nanos(((ends[1] - ends[0]) as f64 * period_nanoseconds) as u64));
    }
    timing.gpu = Some(timing.passes.iter().flatten().sum());
}
