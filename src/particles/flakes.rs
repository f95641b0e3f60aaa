//! The GPU buffers that hold one snowfall's flakes.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use crate::gpu;

/// `LANES` of `shaders/snow/flake.wgsl`.
pub(crate) const LANES: u32 = 16;
/// One workgroup's flakes for each lane. Buffers hold whole rows.
pub(crate) const ROW: u32 = 256 * LANES;
/// 128 MiB of flakes, which is what a device with the default limits can bind.
const MAX_CHUNK: u32 = 1 << 23;

/// `Flake` of `shaders/snow/flake.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(crate) struct Flake {
    pub position: Vec2,
    pub lag: u32,
    pub look: u32,
}

impl Flake {
    const BYTES: u64 = size_of::<Self>() as u64;

    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: Self::BYTES,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float16x4],
    };
}

/// As many flakes as one binding can hold.
pub(super) struct Chunk {
    pub buffer: wgpu::Buffer,
    pub bind_group: wgpu::BindGroup,
    /// The number of its first flake in the whole snowfall.
    first: u32,
    capacity: u32,
}

/// Flakes, split among as many buffers as the device's limits call for.
pub(super) struct Flakes {
    chunks: Vec<Chunk>,
    chunk_capacity: u32,
}

impl Flakes {
    pub fn new(device: &wgpu::Device) -> Self {
        let bindable = (gpu::max_storage_bytes(device) / Flake::BYTES).min(MAX_CHUNK.into()) as u32;
        Self { chunks: Vec::new(), chunk_capacity: bindable / ROW * ROW }
    }

    /// Makes room for `count` flakes, keeping those there are, and gives back room long unused.
    pub fn reserve(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        layout: &wgpu::BindGroupLayout,
        count: u32,
    ) {
        let chunk_count = count.div_ceil(self.chunk_capacity) as usize;
        self.chunks.truncate(chunk_count);
        for index in 0..chunk_count {
            let first = index as u32 * self.chunk_capacity;
            let needed = (count - first).min(self.chunk_capacity).next_multiple_of(ROW);
            let Some(old) = self.chunks.get_mut(index) else {
                self.chunks.push(Chunk::new(device, layout, first, needed));
                continue;
            };
            if needed <= old.capacity && needed > old.capacity / 2 {
                continue;
            }
            // A count that creeps upwards should not cost a new buffer every frame.
            let roomy = (old.capacity + old.capacity / 8).next_multiple_of(ROW).min(self.chunk_capacity);
            let capacity = if needed > old.capacity { needed.max(roomy) } else { needed };
            let new = Chunk::new(device, layout, first, capacity);
            encoder.copy_buffer_to_buffer(
                &old.buffer,
                0,
                &new.buffer,
                0,
                old.buffer.size().min(new.buffer.size()),
            );
            *old = new;
        }
    }

    /// The chunks that hold the first `count` flakes: each with its first flake's number, and how
    /// many of those it holds.
    pub fn holding(&self, count: u32) -> impl Iterator<Item = (&Chunk, u32, u32)> {
        let used = self.chunks.iter().take_while(move |chunk| chunk.first < count);
        used.map(move |chunk| (chunk, chunk.first, (count - chunk.first).min(chunk.capacity)))
    }

    pub fn gpu_bytes(&self) -> u64 {
        self.chunks.iter().map(|chunk| chunk.buffer.size()).sum()
    }
}

impl Chunk {
    fn new(device: &wgpu::Device, layout: &wgpu::BindGroupLayout, first: u32, capacity: u32) -> Self {
        use wgpu::BufferUsages as Usage;
        let usage = Usage::STORAGE | Usage::VERTEX | Usage::COPY_SRC | Usage::COPY_DST;
        let buffer = gpu::buffer(device, "flakes", u64::from(capacity) * Flake::BYTES, usage);
        let bind_group = gpu::bind_group(device, layout, [buffer.as_entire_binding()]);
        Self { buffer, bind_group, first, capacity }
    }
}
