//! The GPU's memory for composing one run.

use glam::UVec2;

use super::ComposeJob;
use super::layer::Layer;
use crate::gpu::{self, BoundBuffers, GrowingBuffer};

/// Two indirect draws and two counters, ahead of a counter for each bin.
pub(crate) const TALLY_HEADER_BYTES: u64 = 40;

pub(super) struct Workspace {
    pub bins: UVec2,
    pub marks: GrowingBuffer,
    groups: GrowingBuffer,
    pub tally: wgpu::Buffer,
    pub layer: Layer,
    pub work: BoundBuffers<5>,
}

impl Workspace {
    pub fn new(device: &wgpu::Device, bins: UVec2, show_layout: &wgpu::BindGroupLayout) -> Self {
        use wgpu::BufferUsages as Usage;
        let tally_bytes = (TALLY_HEADER_BYTES + 4 * u64::from(bins.element_product())).next_multiple_of(16);
        Self {
            bins,
            marks: GrowingBuffer::new(device, "sprite marks", Usage::STORAGE),
            groups: GrowingBuffer::new(device, "sprite groups", Usage::STORAGE),
            tally: gpu::buffer(
                device,
                "sprite tally",
                tally_bytes,
                Usage::STORAGE | Usage::INDIRECT | Usage::COPY_DST,
            ),
            layer: Layer::new(device, bins, wgpu::TextureFormat::Rgba8Unorm, show_layout),
            work: BoundBuffers::default(),
        }
    }

    /// Makes room for `job`, whose sprites are in `instances`.
    pub fn fit(
        &mut self,
        device: &wgpu::Device,
        layout: &wgpu::BindGroupLayout,
        job: &ComposeJob,
        instances: &wgpu::Buffer,
    ) {
        self.marks.reserve(job.mark_bytes() as usize);
        self.groups.reserve(job.group_bytes() as usize);
        self.work.bind(
            device,
            layout,
            [instances, self.marks.buffer(), self.groups.buffer(), &self.tally, &self.layer.buffer],
            None,
        );
    }

    pub fn gpu_bytes(&self) -> u64 {
        self.marks.buffer().size() + self.groups.buffer().size() + self.tally.size() + self.layer.gpu_bytes()
    }
}
