//! The GPU's memory for composing one run.

use glam::UVec2;

use super::{BIN, ComposeJob};
use crate::gpu::{self, GrowingBuffer};

/// Two indirect draws and two counters, ahead of a counter for each bin.
pub(crate) const TALLY_HEADER_BYTES: u64 = 40;

pub(super) struct Workspace {
    pub bins: UVec2,
    pub marks: GrowingBuffer,
    groups: GrowingBuffer,
    pub tally: wgpu::Buffer,
    layer: wgpu::Texture,
    /// For the compute passes, with the instances that it was made for.
    pub work: Option<(wgpu::Buffer, wgpu::BindGroup)>,
    /// For the draw.
    pub show: wgpu::BindGroup,
}

impl Workspace {
    pub fn new(device: &wgpu::Device, bins: UVec2, show_layout: &wgpu::BindGroupLayout) -> Self {
        use wgpu::BufferUsages as Usage;
        let usage = wgpu::TextureUsages::STORAGE_BINDING | wgpu::TextureUsages::TEXTURE_BINDING;
        let layer = gpu::rgba_texture(device, "composed sprites", gpu::extent(bins * BIN), usage);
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
            show: gpu::bind_sampled(device, show_layout, &layer),
            layer,
            work: None,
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
        let grew =
            self.marks.reserve(job.mark_bytes() as usize) | self.groups.reserve(job.group_bytes() as usize);
        if grew || self.work.as_ref().is_none_or(|(bound, _)| bound != instances) {
            let view = self.layer.create_view(&Default::default());
            let most = gpu::max_storage_bytes(device);
            let buffers = [instances, self.marks.buffer(), self.groups.buffer(), &self.tally].map(|buffer| {
                let size = wgpu::BufferSize::new(buffer.size().min(most) & !15);
                wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer, offset: 0, size })
            });
            let resources = buffers.into_iter().chain([wgpu::BindingResource::TextureView(&view)]);
            self.work = Some((instances.clone(), gpu::bind_group(device, layout, resources)));
        }
    }

    pub fn gpu_bytes(&self) -> u64 {
        self.marks.buffer().size()
            + self.groups.buffer().size()
            + self.tally.size()
            + gpu::texture_bytes(&self.layer)
    }
}
