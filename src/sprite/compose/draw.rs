//! Laying a composed layer over the target.

use super::job::{BIN, ComposeJob};
use super::layer::Layer;
use crate::gpu::{Slot, Uniforms};
use crate::view::Place;

/// One composed run in a frame.
pub(crate) struct ComposeDraw {
    job: Slot,
    pipeline: wgpu::RenderPipeline,
    layer: wgpu::BindGroup,
    /// Set for a layer that takes the place of the target's clearing: its pixels, and the bytes in a row.
    pub underlay: Option<(wgpu::Buffer, u32)>,
    /// The arguments of its draws. Light needs none, since it never gives up.
    tally: Option<wgpu::Buffer>,
}

impl ComposeDraw {
    pub(super) fn new(
        uniforms: &mut Uniforms,
        job: &ComposeJob,
        place: &Place,
        pipeline: wgpu::RenderPipeline,
        layer: &Layer,
        tally: Option<wgpu::Buffer>,
    ) -> Self {
        let underlay = place.background.map(|_| (layer.buffer.clone(), 4 * BIN * job.bins.x));
        Self { job: uniforms.push(job), pipeline, layer: layer.show.clone(), underlay, tally }
    }

    /// Draws the layer, unless it is on the target already or the GPU gave up on it.
    pub fn render_layer(&self, pass: &mut wgpu::RenderPass<'_>, uniforms: &Uniforms) {
        if self.underlay.is_some() {
            return;
        }
        pass.set_pipeline(&self.pipeline);
        uniforms.bind(pass, 0, self.job);
        pass.set_bind_group(1, &self.layer, &[]);
        match &self.tally {
            Some(tally) => pass.draw_indirect(tally, 0),
            None => pass.draw(0..4, 0..1),
        }
    }

    /// Draws the quads if it did. All is set for them, with the run at the start of the vertex buffer.
    pub fn render_quads(&self, pass: &mut wgpu::RenderPass<'_>) {
        if let Some(tally) = &self.tally {
            pass.draw_indirect(tally, size_of::<wgpu::util::DrawIndirectArgs>() as u64);
        }
    }
}
