//! The GPU's own time for each pass, without waiting for it.
//!
//! Only timestamps at the edges of passes are portable. An empty pass stamps each boundary, so that
//! the copies around a pass count towards it. The stamps come back a frame or two later.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use glam::UVec2;

use super::{FrameTiming, Gpu};
use crate::{Pass, Stats, gpu};

const STAMPS: u32 = Pass::ALL.len() as u32 + 1;
const BYTES: u64 = STAMPS as u64 * 8;

/// Where one frame's stamps come back to.
struct Readback {
    buffer: wgpu::Buffer,
    has_arrived: Arc<AtomicBool>,
    /// The pass that ends at each stamp after the first.
    passes: Vec<Pass>,
}

pub(super) struct Stopwatch {
    gpu: Gpu,
    /// None on a device without timestamps.
    queries: Option<wgpu::QuerySet>,
    resolved: wgpu::Buffer,
    current: Option<Readback>,
    in_flight: VecDeque<(FrameTiming, Option<Readback>)>,
    spare: Vec<Readback>,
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
            gpu: gpu.clone(),
            queries: has_clock.then(|| gpu.device.create_query_set(&descriptor)),
            resolved: gpu::buffer(&gpu.device, "timestamps", BYTES, usage),
            current: None,
            in_flight: VecDeque::new(),
            spare: Vec::new(),
        }
    }

    /// Times the frame that is about to be recorded. Without this, the other calls do nothing.
    pub fn start(&mut self, encoder: &mut wgpu::CommandEncoder) {
        let usage = wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST;
        let new = || Readback {
            buffer: gpu::buffer(&self.gpu.device, "timestamps", BYTES, usage),
            has_arrived: Arc::default(),
            passes: Vec::new(),
        };
        self.current = self.queries.as_ref().map(|_| self.spare.pop().unwrap_or_else(new));
        self.stamp(encoder);
    }

    /// Notes that `pass` has just been recorded.
    pub fn lap(&mut self, encoder: &mut wgpu::CommandEncoder, pass: Pass) {
        self.current.iter_mut().for_each(|readback| readback.passes.push(pass));
        self.stamp(encoder);
    }

    /// Forgets a frame that will not be submitted.
    pub fn cancel(&mut self) {
        self.current = None;
    }

    /// Has the stamps sent back, after the last pass.
    pub fn stop(&self, encoder: &mut wgpu::CommandEncoder) {
        let Some((queries, readback)) = self.queries.as_ref().zip(self.current.as_ref()) else { return };
        encoder.resolve_query_set(queries, 0..readback.passes.len() as u32 + 1, &self.resolved, 0);
        encoder.copy_buffer_to_buffer(&self.resolved, 0, &readback.buffer, 0, BYTES);
        let has_arrived = readback.has_arrived.clone();
        encoder.map_buffer_on_submit(&readback.buffer, wgpu::MapMode::Read, .., move |_| {
            has_arrived.store(true, Ordering::Release)
        });
    }

    /// Adds what the CPU knows of the frame, once it has been submitted.
    pub fn submitted(&mut self, frame: Duration, cpu: Duration, stats: Stats, size: UVec2) {
        let timing = FrameTiming { frame, cpu, gpu: None, stats, size, passes: Default::default() };
        self.in_flight.push_back((timing, self.current.take()));
    }

    /// The oldest frame, once all is known of it.
    pub fn finished(&mut self) -> Option<FrameTiming> {
        let is_ready = |readback: &Readback| readback.has_arrived.swap(false, Ordering::Acquire);
        let (mut timing, readback) =
            self.in_flight.pop_front_if(|(_, readback)| readback.as_ref().is_none_or(is_ready))?;
        // The range is missing if the device was lost.
        let stamps = |readback: &Readback| {
            readback.buffer.get_mapped_range(..).ok().map(|bytes| bytemuck::pod_read_unaligned(&bytes))
        };
        if let Some((stamps, mut readback)) = readback.as_ref().and_then(stamps).zip(readback) {
            self.add_passes(&mut timing, stamps, &readback.passes);
            readback.buffer.unmap();
            readback.passes.clear();
            self.spare.push(readback);
        }
        Some(timing)
    }

    fn add_passes(&self, timing: &mut FrameTiming, stamps: [u64; STAMPS as usize], passes: &[Pass]) {
        let stamps = &stamps[..=passes.len()];
        // Some drivers leave stamps empty.
        if stamps[0] == 0 || !stamps.is_sorted() || stamps[0] == stamps[passes.len()] {
            return;
        }
        let nanoseconds = f64::from(self.gpu.queue.get_timestamp_period());
        for (&pass, ends) in passes.iter().zip(stamps.windows(2)) {
            timing.passes[pass as usize] =
                Some(Duration::from_nanos(((ends[1] - ends[0]) as f64 * nanoseconds) as u64));
        }
        timing.gpu = Some(timing.passes.iter().flatten().sum());
    }

    fn stamp(&self, encoder: &mut wgpu::CommandEncoder) {
        let Some((query_set, readback)) = self.queries.as_ref().zip(self.current.as_ref()) else { return };
        let index = readback.passes.len() as u32;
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
