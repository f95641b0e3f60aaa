//! The instanced sprite batch.
//!
//! Each sprite is one 32-byte [`Instance`] in a vertex buffer. There is no mesh: the vertex shader
//! (`shaders/sprite.wgsl`) makes a quad's four corners from the vertex index. Pictures share
//! the texture of the atlas, so a run of sprites is a single draw.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::Style;
use crate::atlas::{EntryId, Location};
use crate::error::check_count;
use crate::gpu::{GrowingBuffer, QuadPipelines, Target, shaders};
use crate::{Atlas, Result};

/// One sprite, as `shaders/sprite.wgsl` reads it.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub(crate) struct Instance {
    /// Where the picture's top-left corner lies in the world.
    pub corner: Vec2,
    /// In world pixels; negative to flip.
    pub size: Vec2,
    /// The picture's left, top, width and height in the atlas.
    pub texels: [u16; 4],
    pub layer: u16,
    /// Clockwise rotation about `corner`, in 65,536ths of a turn.
    pub turn: u16,
    /// Premultiplied.
    pub tint: [u8; 4],
}

impl Instance {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x2, 1 => Float32x2, 2 => Uint16x4, 3 => Uint16x2, 4 => Unorm8x4,
        ],
    };

    /// The bit of `layer` that marks a snow cap, as in `shaders/cover/cap.wgsl`.
    pub const CAP: u16 = 0x8000;

    /// Storage is for the fast path in `compose`.
    pub const USAGE: wgpu::BufferUsages = wgpu::BufferUsages::VERTEX.union(wgpu::BufferUsages::STORAGE);

    /// Whether it adds light, as a colour with no alpha does.
    #[inline]
    pub fn adds(&self) -> bool {
        self.tint[3] == 0 && self.tint != [0; 4]
    }

    /// This instance, with its texels moved from within its entry to where that lies in the atlas.
    #[inline]
    pub fn located(self, Location { origin, .. }: Location) -> Self {
        let [x, y, width, height] = self.texels;
        let texels = [x + origin.x as u16, y + origin.y as u16, width, height];
        Self { texels, layer: self.layer | origin.z as u16, ..self }
    }

    /// Writes `instances`, whose pictures are of `entries`, to `buffer` from instance `first` on.
    /// They are located on their way into the queue's staging memory, which saves a copy.
    pub fn upload(
        queue: &wgpu::Queue,
        atlas: &Atlas,
        (instances, entries): (&[Self], &[Option<EntryId>]),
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

    /// Refuses more instances than `buffer` can grow to hold.
    pub fn check_room(what: &'static str, count: usize, buffer: &GrowingBuffer) -> Result<()> {
        check_count(what, count as u64, 0, buffer.max_bytes() / size_of::<Self>() as u64)
    }
}

pub(crate) struct SpriteBatch {
    pipelines: QuadPipelines,
    instances: GrowingBuffer,
}

impl SpriteBatch {
    /// `layouts` are those of the view's uniform and of the atlas.
    pub fn new(device: &wgpu::Device, layouts: [&wgpu::BindGroupLayout; 2]) -> Self {
        Self {
            pipelines: QuadPipelines::new(
                device,
                &shaders::SPRITE,
                &layouts.map(Some),
                Some(Instance::LAYOUT),
            ),
            instances: GrowingBuffer::new(device, "sprites", Instance::USAGE),
        }
    }

    pub fn pipeline(&self, target: Target, style: Style) -> wgpu::RenderPipeline {
        self.pipelines.get(target, style.fragment(["shade", "shade_linear", "shade_sharp"]))
    }

    /// Uploads all of a frame's sprites in one write.
    pub fn prepare(
        &mut self,
        queue: &wgpu::Queue,
        atlas: &Atlas,
        sprites: &[Instance],
        entries: &[Option<EntryId>],
    ) -> Result<()> {
        Instance::check_room("the number of sprites in a frame", sprites.len(), &self.instances)?;
        self.instances.reserve(size_of_val(sprites))?;
        Instance::upload(queue, atlas, (sprites, entries), (self.buffer(), 0))
    }

    pub fn buffer(&self) -> &wgpu::Buffer {
        self.instances.buffer()
    }

    /// Sets the pass up to draw the instances in `buffer` from `first` on. Then each is `draw(0..4, …)`.
    pub fn bind(pass: &mut wgpu::RenderPass<'_>, atlas: &wgpu::BindGroup, buffer: &wgpu::Buffer, first: u32) {
        pass.set_bind_group(1, atlas, &[]);
        pass.set_vertex_buffer(0, buffer.slice(u64::from(first) * Instance::LAYOUT.array_stride..));
    }
}
