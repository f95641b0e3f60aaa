//! The GPU's own time for a frame, from timestamps at pass boundaries: the only portable kind.

use std::time::Duration;

use super::Gpu;
use crate::Result;

pub(super) struct Timer {
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
}

impl Timer {
    /// None on a device without timestamps.
    pub fn new(device: &wgpu::Device) -> Option<Self> {
        device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| {
            let descriptor = wgpu::QuerySetDescriptor {
                label: Some("frame time"),
                ty: wgpu::QueryType::Timestamp,
                count: 3,
            };
            let usage = wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC;
            Self {
                queries: device.create_query_set(&descriptor),
                resolved: crate::gpu::buffer(device, "frame time", 16, usage),
            }
        })
    }

    /// Stamps the start, with an empty pass ahead of all of the renderer's work.
    pub fn start(&self, encoder: &mut wgpu::CommandEncoder) {
        let timestamp_writes = Some(wgpu::ComputePassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: Some(0),
            // Never read. Software Vulkan takes a stamp only when the next one is due.
            end_of_pass_write_index: Some(2),
        });
        encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
            label: Some("frame start"),
            timestamp_writes,
        });
    }

    /// Stamps the end, when given to the frame's last pass.
    pub fn end(&self) -> wgpu::RenderPassTimestampWrites<'_> {
        wgpu::RenderPassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: None,
            end_of_pass_write_index: Some(1),
        }
    }

    /// The time of the frame last submitted, or None if the driver's stamps make no sense.
    pub fn read(&self, gpu: &Gpu) -> Result<Option<Duration>> {
        let mut encoder = gpu.encoder();
        encoder.resolve_query_set(&self.queries, 0..2, &self.resolved, 0);
        let [start, end]: [u64; 2] = bytemuck::pod_read_unaligned(&gpu.read_buffer(encoder, &self.resolved)?);
        let nanoseconds = end.saturating_sub(start) as f64 * f64::from(gpu.queue.get_timestamp_period());
        Ok((start != 0 && nanoseconds > 0.0).then(|| Duration::from_nanos(nanoseconds as u64)))
    }
}
