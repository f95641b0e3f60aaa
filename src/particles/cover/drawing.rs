//! Drawing a cover: by itself, or through snow caps among sprites.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::Cover;
use super::grid::TILE;
use crate::camera::View;
use crate::gpu::{Slot, Uniforms};

/// `CoverCanvas` of `shaders/cover/canvas.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(crate) struct CoverCanvas {
    pub view: View,
    pub light: [f32; 4],
    pub shade: [f32; 4],
    pub world_origin: Vec2,
    pub cells: Vec2,
}

impl Cover {
    pub(crate) fn canvas(&self, view: View) -> CoverCanvas {
        let (settling, world_origin) = (self.settling(), self.terrain.area.min);
        CoverCanvas {
            view: View { center: view.center - world_origin, ..view },
            light: settling.light.premultiplied_f32(),
            shade: settling.shade.premultiplied_f32(),
            world_origin,
            cells: (self.grid.tiles * TILE).as_vec2(),
        }
    }

    pub(crate) fn render(&self, pass: &mut wgpu::RenderPass<'_>, uniforms: &Uniforms, canvas: Slot) {
        uniforms.bind(pass, 0, canvas);
        pass.set_bind_group(1, &self.grid.picture_group, &[]);
        pass.set_pipeline(&self.pipelines.draw);
        pass.set_vertex_buffer(0, self.grid.snowy_blocks.slice(..));
        pass.draw(0..4, 0..self.grid.blocks.element_product());
    }

    /// Binds what caps need beyond plain sprites, and returns the pipeline to draw both with.
    pub(crate) fn bind_for_caps(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        uniforms: &Uniforms,
        canvas: Slot,
    ) -> &wgpu::RenderPipeline {
        pass.set_bind_group(2, &self.grid.picture_group, &[]);
        uniforms.bind(pass, 3, canvas);
        &self.pipelines.caps
    }
}
