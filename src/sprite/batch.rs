//! The instanced sprite batch, from its pipeline to its draw call.
//!
//! Each sprite is one 32-byte [`Instance`] in a vertex buffer. There is no mesh: the vertex shader
//! (`shaders/sprite/sprite.wesl`) makes a quad's four corners from the vertex index. Pictures share the
//! texture of the atlas, so a run of sprites is a single draw.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::style::Style;
use crate::atlas::{EntryId, Location};
use crate::gpu::shaders::Shader;
use crate::gpu::{self, BoundGroup, PipelineCache};
use crate::render::{Draw, DrawContext, DrawItem};
use crate::{Atlas, Result, Target};

// 1. The instance: what the GPU knows of one sprite.

/// One sprite, as `shaders/sprite/sprite.wesl` reads it.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub(crate) struct Instance {
    /// Where the picture's top-left corner lies in the world.
    pub corner: Vec2,
    /// In world pixels; negative to flip.
    pub size: Vec2,
    /// The picture's left, top, width and height in the atlas, and its layer there.
    pub texels: [u16; 4],
    pub layer: u16,
    /// Clockwise rotation about `corner`, in 65,536ths of a turn.
    pub turn: u16,
    /// Premultiplied.
    pub tint: [u8; 4],
}

impl Instance {
    /// The buffer advances once for each instance, so all four vertices of a quad read the same record.
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x2, 1 => Float32x2, 2 => Uint16x4, 3 => Uint16x2, 4 => Unorm8x4,
        ],
    };

    /// This instance, with its texels moved from within its entry to where that lies in the atlas.
    #[inline]
    pub fn located(self, Location { origin, .. }: Location) -> Self {
        let [x, y, width, height] = self.texels;
        let texels = [x + origin.x as u16, y + origin.y as u16, width, height];
        Self { texels, layer: self.layer | origin.z as u16, ..self }
    }
}

// 2. The pipeline.

/// Colours are premultiplied, so the blend equation is `target = source + target × (1 − source alpha)`.
/// With an alpha of 0 that is `source + target`, so sprites that add light need no pipeline of their own.
const OVER: wgpu::BlendComponent = wgpu::BlendComponent {
    src_factor: wgpu::BlendFactor::One,
    dst_factor: wgpu::BlendFactor::OneMinusSrcAlpha,
    operation: wgpu::BlendOperation::Add,
};

/// `target = source × target + target × (1 − source alpha)`, and the target keeps its own alpha.
const MULTIPLY: wgpu::BlendState = wgpu::BlendState {
    color: wgpu::BlendComponent { src_factor: wgpu::BlendFactor::Dst, ..OVER },
    alpha: wgpu::BlendComponent {
        src_factor: wgpu::BlendFactor::Zero,
        dst_factor: wgpu::BlendFactor::One,
        ..OVER
    },
};

pub(super) fn blend_of(style: Style) -> wgpu::BlendState {
    if style.multiplies { MULTIPLY } else { wgpu::BlendState { color: OVER, alpha: OVER } }
}

/// Draws instances with one shader. Clones share their pipelines.
#[derive(Clone)]
pub(crate) struct SpriteBatch {
    pub(super) device: wgpu::Device,
    pub(super) module: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
    /// The shader's entry points for the nearest, linear and sharp filters.
    pub(super) fragments: [&'static str; 3],
    pipelines: PipelineCache<(Target, Style)>,
}

impl SpriteBatch {
    /// `layouts` are those of the view's uniform, of the atlas, and of anything else that `shader` reads.
    pub fn new(
        device: &wgpu::Device,
        shader: &Shader<'_>,
        fragments: [&'static str; 3],
        layouts: &[Option<&wgpu::BindGroupLayout>],
    ) -> Self {
        let (module, layout) = (shader.compile(device), gpu::pipeline_layout(device, layouts));
        Self { device: device.clone(), module, layout, fragments, pipelines: PipelineCache::default() }
    }

    pub fn pipeline(&self, target: Target, style: Style) -> wgpu::RenderPipeline {
        self.pipelines.get((target, style), || self.create_pipeline(target, style))
    }

    fn create_pipeline(&self, target: Target, style: Style) -> wgpu::RenderPipeline {
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("sprites"),
            layout: Some(&self.layout),
            vertex: wgpu::VertexState {
                module: &self.module,
                entry_point: None,
                compilation_options: target.compilation_options(),
                buffers: &[Some(Instance::LAYOUT)],
            },
            // Four vertices in a strip are two triangles. Neither side is culled, since a flip turns a quad over.
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            fragment: Some(wgpu::FragmentState {
                module: &self.module,
                entry_point: Some(self.fragments[style.filter as usize]),
                compilation_options: target.compilation_options(),
                targets: &[Some(target.color_state(blend_of(style)))],
            }),
            // Order alone decides what is in front.
            depth_stencil: target.ignored_depth(),
            multisample: target.multisample(),
            multiview_mask: None,
            cache: None,
        })
    }
}

// 3. The upload.

/// Writes `instances`, whose pictures are of `entries`, to `buffer` from instance `first` on. They are
/// located on their way into the queue's staging memory, which saves a copy.
pub(crate) fn upload(
    queue: &wgpu::Queue,
    atlas: &Atlas,
    (instances, entries): (&[Instance], &[Option<EntryId>]),
    (buffer, first): (&wgpu::Buffer, usize),
) -> Result<()> {
    const STRIDE: usize = size_of::<Instance>();
    let bytes = wgpu::BufferSize::new(size_of_val(instances) as u64);
    let staging = bytes.and_then(|bytes| queue.write_buffer_with(buffer, (first * STRIDE) as u64, bytes));
    let Some(mut staging) = staging else { return Ok(()) };
    let (slots, _) = staging.slice(..).into_chunks::<STRIDE>();
    for (slot, (instance, &entry)) in slots.into_iter().zip(instances.iter().zip(entries)) {
        slot.write(bytemuck::cast(instance.located(atlas.locate(entry)?)));
    }
    Ok(())
}

// 4. The draw call.

impl SpriteBatch {
    /// The draw of the instances `range` of `buffer`, whose pictures are on the texture that `atlas` binds.
    ///
    /// Each field is one call on the render pass: `set_pipeline`, `set_bind_group`, `set_vertex_buffer`,
    /// `set_scissor_rect` and `draw`.
    pub fn draw_item(
        &self,
        ctx: &DrawContext<'_>,
        (buffer, range): (&wgpu::Buffer, &Range<u32>),
        atlas: &wgpu::BindGroup,
        style: Style,
    ) -> DrawItem {
        DrawItem {
            pipeline: self.pipeline(ctx.target, style),
            bind_groups: vec![ctx.view.clone(), BoundGroup::from(atlas)],
            vertex_buffer: Some((buffer.clone(), u64::from(range.start) * Instance::LAYOUT.array_stride)),
            scissor: ctx.scissor,
            draw: Draw::Direct { vertices: 0..4, instances: 0..range.len() as u32 },
        }
    }
}
