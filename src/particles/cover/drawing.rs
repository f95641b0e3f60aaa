//! Drawing a cover: by itself, or through snow caps among sprites.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::Cover;
use super::grid::TILE;
use crate::gpu::{Fragment, Slot, Target, Uniforms};
use crate::view::View;

/// `CoverCanvas` of `shaders/cover/canvas.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(super) struct CoverCanvas {
    pub view: View,
    pub light: [f32; 4],
    pub shade: [f32; 4],
    pub world_origin: Vec2,
    pub cells: Vec2,
}

/// One appearance of a cover in a frame. It owns its handles, so it outlives the cover's removal.
pub(crate) struct CoverDraw {
    canvas: Slot,
    picture: wgpu::BindGroup,
    snowy_blocks: wgpu::Buffer,
    pipeline: wgpu::RenderPipeline,
}

impl Cover {
    /// For [`CoverDraw::render`].
    pub(crate) fn plan_alone(&self, uniforms: &mut Uniforms, view: View, target: Target) -> CoverDraw {
        self.plan(uniforms, view, self.pipelines.draw.get(target, Fragment::over("shade")))
    }

    /// For [`CoverDraw::bind_for_caps`].
    pub(crate) fn plan_caps(&self, uniforms: &mut Uniforms, view: View, target: Target) -> CoverDraw {
        self.plan(uniforms, view, self.pipelines.caps.get(target, Fragment::over("shade_with_caps")))
    }

    fn plan(&self, uniforms: &mut Uniforms, view: View, pipeline: wgpu::RenderPipeline) -> CoverDraw {
        let (settling, world_origin) = (self.settling(), self.terrain.area.min);
        let canvas = CoverCanvas {
            view: View { center: view.center - world_origin, ..view },
            light: settling.light.premultiplied_f32(),
            shade: settling.shade.premultiplied_f32(),
            world_origin,
            cells: (self.grid.tiles * TILE).as_vec2(),
        };
        CoverDraw {
            canvas: uniforms.push(&canvas),
            picture: self.grid.picture_group.clone(),
            snowy_blocks: self.grid.snowy_blocks.clone(),
            pipeline,
        }
    }
}

impl CoverDraw {
    pub fn render(&self, pass: &mut wgpu::RenderPass<'_>, uniforms: &Uniforms) {
        uniforms.bind(pass, 0, self.canvas);
        pass.set_bind_group(1, &self.picture, &[]);
        pass.set_pipeline(&self.pipeline);
        pass.set_vertex_buffer(0, self.snowy_blocks.slice(..));
        pass.draw(0..4, 0..(self.snowy_blocks.size() / 4) as u32);
    }

    /// Sets up the pass for a run of sprites with caps among them.
    pub fn bind_for_caps(&self, pass: &mut wgpu::RenderPass<'_>, uniforms: &Uniforms) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(2, &self.picture, &[]);
        uniforms.bind(pass, 3, self.canvas);
    }
}
