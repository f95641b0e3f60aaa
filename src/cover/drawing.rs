//! Drawing a cover: by itself, or through snow caps among sprites.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::Cover;
use super::grid::TILE;
use crate::gpu::BoundGroup;
use crate::render::{Draw, DrawContext, DrawItem, View};
use crate::sprite::Material;

/// `CoverDrawParams` of `shaders/cover/draw_params.wesl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(super) struct CoverDrawParams {
    pub view: View,
    pub light: [f32; 4],
    pub shade: [f32; 4],
    pub world_origin: Vec2,
    pub cells: Vec2,
}

impl Cover {
    /// Draws the blocks of its picture that have ever shown snow.
    pub(crate) fn draw(&self, ctx: &mut DrawContext<'_>) {
        let (params, blocks) = (self.params(ctx), &self.grid.snowy_blocks);
        ctx.draw(DrawItem {
            pipeline: self.pipelines.draw.get(ctx.target, "fs_main"),
            bind_groups: vec![params, (&self.grid.picture_group).into()],
            vertex_buffer: Some((blocks.clone(), 0)),
            scissor: ctx.scissor,
            draw: Draw::quads((blocks.size() / 4) as u32),
        });
    }

    /// The shader for sprites among which are its [caps](super::caps).
    pub(crate) fn cap_material(&self, ctx: &mut DrawContext<'_>) -> Material {
        let bind_groups = vec![(&self.grid.picture_group).into(), self.params(ctx)];
        self.pipelines.caps.with(bind_groups)
    }

    fn params(&self, ctx: &mut DrawContext<'_>) -> BoundGroup {
        let (view, settling, world_origin) = (ctx.camera.view, self.settling(), self.terrain.area.min);
        ctx.uniforms.push(&CoverDrawParams {
            view: View { center: view.center - world_origin, ..view },
            light: settling.light.premultiplied_f32(),
            shade: settling.shade.premultiplied_f32(),
            world_origin,
            cells: (self.grid.tiles * TILE).as_vec2(),
        })
    }
}
