//! What one render pass draws, and the loop that draws it.

use std::ops::Range;

use glam::UVec2;

use super::view::Scissor;
use crate::gpu::BoundGroup;

/// One draw call with all of its state. It owns its handles, so it outlives the removal of what it draws.
pub(crate) struct DrawItem {
    pub pipeline: wgpu::RenderPipeline,
    /// From group 0 on.
    pub bind_groups: Vec<BoundGroup>,
    /// With the byte offset of the first instance.
    pub vertex_buffer: Option<(wgpu::Buffer, u64)>,
    pub scissor: Scissor,
    pub draw: Draw,
}

pub(crate) enum Draw {
    Direct {
        vertices: Range<u32>,
        instances: Range<u32>,
    },
    /// With 16-bit indices.
    Indexed {
        buffer: wgpu::Buffer,
        indices: Range<u32>,
        instances: Range<u32>,
    },
    /// The GPU writes the counts, at this byte of this buffer.
    Indirect(wgpu::Buffer, u64),
}

impl Draw {
    /// So many quads, each a strip of four vertices.
    pub fn quads(count: u32) -> Self {
        Self::Direct { vertices: 0..4, instances: 0..count }
    }
}

/// The items of one pass, back to front.
#[derive(Default)]
pub(crate) struct DrawList {
    /// The target's size in pixels.
    pub size: UVec2,
    pub items: Vec<DrawItem>,
}

impl DrawList {
    /// `on_target` says where a rectangle of the list's own pixels lies in `pass`. The scissor is set only
    /// once an item needs less than the whole, and is then the whole again at the end.
    pub fn render(&self, pass: &mut wgpu::RenderPass<'_>, on_target: impl Fn(Scissor) -> Scissor) {
        let whole = Scissor::whole(self.size);
        let mut current = whole;
        let mut set_scissor = |pass: &mut wgpu::RenderPass<'_>, scissor| {
            if std::mem::replace(&mut current, scissor) != scissor {
                on_target(scissor).set(pass);
            }
        };
        for item in &self.items {
            set_scissor(pass, item.scissor);
            pass.set_pipeline(&item.pipeline);
            for (index, bound) in (0..).zip(&item.bind_groups) {
                pass.set_bind_group(index, &bound.group, bound.offset.as_slice());
            }
            if let Some((buffer, start)) = &item.vertex_buffer {
                pass.set_vertex_buffer(0, buffer.slice(start..));
            }
            match &item.draw {
                Draw::Direct { vertices, instances } => pass.draw(vertices.clone(), instances.clone()),
                Draw::Indexed { buffer, indices, instances } => {
                    pass.set_index_buffer(buffer.slice(..), wgpu::IndexFormat::Uint16);
                    pass.draw_indexed(indices.clone(), 0, instances.clone());
                }
                Draw::Indirect(buffer, start) => pass.draw_indirect(buffer, *start),
            }
        }
        set_scissor(pass, whole);
    }
}
