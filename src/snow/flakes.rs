//! The GPU buffers that hold one snowfall's flakes.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use crate::{Result, gpu};

/// `LANES` of `shaders/snow/flake.wesl`.
pub(super) const LANES: u32 = 16;
/// One workgroup's flakes for each lane. Buffers hold whole rows.
pub(super) const ROW: u32 = 256 * LANES;
/// 128 MiB of flakes, which is what a device with the default limits can bind.
const MAX_CHUNK: u32 = 1 << 23;

/// `Flake` of `shaders/snow/flake.wesl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(super) struct Flake {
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
#[derive(Clone)]
pub(super) struct Chunk {
    pub buffer: wgpu::Buffer,
    pub bind_group: wgpu::BindGroup,
    /// The number of its first flake in the whole snowfall.
    first: u32,
    capacity: u32,
}

/// Flakes, split among as many buffers as the device's limits call for.
pub(super) struct Flakes {
    device: wgpu::Device,
    layout: wgpu::BindGroupLayout,
    /// The buffers that hold the flakes now.
    chunks: Vec<Chunk>,
    /// Those that `prepare` moves them to, which this frame's draws and dispatches bind.
    reserved: Vec<Chunk>,
    chunk_capacity: u32,
}

impl Flakes {
    /// `layout` is that of one storage buffer.
    pub fn new(device: &wgpu::Device, layout: &wgpu::BindGroupLayout) -> Self {
        let bindable = (gpu::max_storage_bytes(device) / Flake::BYTES).min(MAX_CHUNK.into()) as u32;
        Self {
            device: device.clone(),
            layout: layout.clone(),
            chunks: Vec::new(),
            reserved: Vec::new(),
            chunk_capacity: bindable / ROW * ROW,
        }
    }

    /// Makes room for `count` flakes, and gives back room that is mostly unused.
    pub fn reserve(&mut self, count: u32) -> Result<()> {
        let chunks = 0..count.div_ceil(self.chunk_capacity);
        let capacity_of = |index| self.capacity_of(index, count);
        if chunks.clone().map(capacity_of).eq(self.reserved.iter().map(|chunk| chunk.capacity)) {
            return Ok(());
        }
        let chunk = |index: u32| match self.reserved.get(index as usize) {
            Some(old) if old.capacity == capacity_of(index) => Ok(old.clone()),
            _ => gpu::allocate(&self.device, u64::from(count) * Flake::BYTES, || {
                Chunk::new(&self.device, &self.layout, index * self.chunk_capacity, capacity_of(index))
            }),
        };
        self.reserved = chunks.map(chunk).collect::<Result<_>>()?;
        Ok(())
    }

    /// How large chunk `index` should be when there are `count` flakes in all.
    fn capacity_of(&self, index: u32, count: u32) -> u32 {
        let needed = (count - index * self.chunk_capacity).min(self.chunk_capacity).next_multiple_of(ROW);
        match self.reserved.get(index as usize).map_or(0, |old| old.capacity) {
            // A count that creeps upwards should not cost a new buffer every frame.
            has if needed > has => needed.max((has + has / 8).next_multiple_of(ROW).min(self.chunk_capacity)),
            has if needed > has / 2 => has,
            _ => needed,
        }
    }

    /// Moves the flakes into the room that was last reserved.
    pub fn prepare(&mut self, encoder: &mut wgpu::CommandEncoder) {
        for (old, new) in self.chunks.iter().zip(&self.reserved).filter(|(old, new)| old.buffer != new.buffer)
        {
            encoder.copy_buffer_to_buffer(
                &old.buffer,
                0,
                &new.buffer,
                0,
                old.buffer.size().min(new.buffer.size()),
            );
        }
        self.chunks.clone_from(&self.reserved);
    }

    /// The chunks that hold the first `count` flakes: each with its first flake's number, and how
    /// many of those it holds.
    pub fn holding(&self, count: u32) -> impl Iterator<Item = (&Chunk, u32, u32)> {
        let used = self.reserved.iter().take_while(move |chunk| chunk.first < count);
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
