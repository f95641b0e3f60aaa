//! The GPU's memory for composing one run, and the dispatches that work in it.

use glam::{UVec2, uvec2};

use super::job::{ComposeJob, Planned};
use super::layer::Layer;
use super::pipelines::Pipelines;
use crate::Result;
use crate::gpu::{self, BoundBuffers, GrowingBuffer};

/// Two indirect draws and two counters, ahead of a counter for each bin.
pub(super) const TALLY_HEADER_BYTES: u64 = 40;

pub(super) struct Workspace {
    pub bins: UVec2,
    marks: GrowingBuffer,
    groups: GrowingBuffer,
    pub tally: wgpu::Buffer,
    pub layer: Layer,
    work: BoundBuffers<5>,
}

impl Workspace {
    pub fn new(device: &wgpu::Device, bins: UVec2, show_layout: &wgpu::BindGroupLayout) -> Result<Self> {
        use wgpu::BufferUsages as Usage;
        let tally_bytes = (TALLY_HEADER_BYTES + 4 * u64::from(bins.element_product())).next_multiple_of(16);
        Ok(Self {
            bins,
            marks: GrowingBuffer::new(device, "sprite marks", Usage::STORAGE),
            groups: GrowingBuffer::new(device, "sprite groups", Usage::STORAGE),
            tally: gpu::buffer(
                device,
                "sprite tally",
                tally_bytes,
                Usage::STORAGE | Usage::INDIRECT | Usage::COPY_DST,
            ),
            layer: Layer::new(device, bins, wgpu::TextureFormat::Rgba8Unorm, show_layout)?,
            work: BoundBuffers::default(),
        })
    }

    /// Makes room for `job`, whose sprites are in `instances`.
    pub fn fit(
        &mut self,
        device: &wgpu::Device,
        layout: &wgpu::BindGroupLayout,
        job: &ComposeJob,
        instances: &wgpu::Buffer,
    ) -> Result<()> {
        self.marks.reserve(job.mark_bytes() as usize)?;
        self.groups.reserve(job.group_bytes() as usize)?;
        self.work.bind(
            device,
            layout,
            [instances, self.marks.buffer(), self.groups.buffer(), &self.tally, &self.layer.buffer],
            None,
        );
        Ok(())
    }

    pub fn clear(&self, encoder: &mut wgpu::CommandEncoder, job: &ComposeJob) {
        encoder.clear_buffer(self.marks.buffer(), 0, Some(job.mark_bytes()));
        encoder.clear_buffer(&self.tally, 0, None);
    }

    /// Marks, lists and blends. The job's uniform and the atlas are bound already.
    pub fn dispatch(&self, pass: &mut wgpu::ComputePass<'_>, pipelines: &Pipelines, planned: &Planned) {
        let job = &planned.job;
        let workgroups = [
            uvec2(job.count.div_ceil(256), 1),
            uvec2(job.segments, job.bins.element_product().div_ceil(64)),
            uvec2(job.size.x.div_ceil(16), job.bins.y),
        ];
        pass.set_bind_group(2, self.work.group(), &[]);
        for (pipeline, workgroups) in pipelines.compose(planned.is_upright).iter().zip(workgroups) {
            pass.set_pipeline(pipeline);
            pass.dispatch_workgroups(workgroups.x, workgroups.y, 1);
        }
    }

    pub fn gpu_bytes(&self) -> u64 {
        self.marks.buffer().size() + self.groups.buffer().size() + self.tally.size() + self.layer.gpu_bytes()
    }
}
