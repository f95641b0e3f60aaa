//! One run of sprites, as the compute passes see it.

use bytemuck::{Pod, Zeroable};
use glam::UVec2;

use super::layer::Layer;
use crate::sprite::{Instance, Run};
use crate::view::{Place, View};
use crate::{Color, gpu};

// As in `shaders/compose/job.wgsl`.
pub(super) const BIN: u32 = 64;
pub(super) const SEGMENT: u32 = 65_536;
pub(super) const CHUNK: u32 = 128;
pub(super) const GROUP_BYTES: u64 = 272;

/// `ComposeJob` of `shaders/compose/job.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(super) struct ComposeJob {
    pub view: View,
    pub corner: UVec2,
    pub size: UVec2,
    pub bins: UVec2,
    pub first: u32,
    pub count: u32,
    pub segments: u32,
    pub groups: u32,
    pub background: [u8; 4],
    pub is_bgra: u32,
}

impl ComposeJob {
    pub fn of(run: &Run, &Place { view, scissor, target, background }: &Place) -> Self {
        let (bins, count) = ((scissor.size + BIN - 1) / BIN, run.range.len() as u32);
        Self {
            view,
            corner: scissor.min,
            size: scissor.size,
            bins,
            first: run.range.start,
            count,
            background: background.map_or([0; 4], Color::premultiplied),
            is_bgra: (background.is_some() && target.format == wgpu::TextureFormat::Bgra8Unorm).into(),
            ..Self::zeroed()
        }
    }

    pub fn mark_bytes(&self) -> u64 {
        // For each bin, a bit for each sprite and one for each chunk of them.
        let chunks = u64::from(self.count.div_ceil(CHUNK));
        let bytes = chunks * u64::from(CHUNK / 8) + 4 * chunks.div_ceil(32);
        (bytes * u64::from(self.bins.element_product())).next_multiple_of(16)
    }

    pub fn group_bytes(&self) -> u64 {
        u64::from(self.groups) * GROUP_BYTES
    }

    /// Whether its buffers, its layer and its dispatches are within the device's limits.
    pub fn fits(&self, device: &wgpu::Device) -> bool {
        let limits = device.limits();
        let instance_bytes = u64::from(self.first + self.count) * size_of::<Instance>() as u64;
        let marks = if self.segments > 0 { self.mark_bytes() } else { 0 };
        instance_bytes.max(marks).max(self.group_bytes()).max(Layer::bytes_in(self.bins))
            <= gpu::max_storage_bytes(device)
            && (self.bins * BIN).max_element() <= limits.max_texture_dimension_2d
            && self.count.div_ceil(256) <= limits.max_compute_workgroups_per_dimension
            && limits.max_storage_buffers_per_shader_stage >= 5
    }
}

/// A job, and what picks its pipelines.
pub(super) struct Planned {
    pub job: ComposeJob,
    pub atlas: wgpu::BindGroup,
    pub is_upright: bool,
    pub is_underlay: bool,
}

impl Planned {
    pub fn new(job: ComposeJob, run: &Run, atlas: &wgpu::BindGroup, place: &Place) -> Self {
        Self {
            job,
            atlas: atlas.clone(),
            is_upright: !run.turns && place.view.axis.y == 0.0,
            is_underlay: place.background.is_some(),
        }
    }
}
