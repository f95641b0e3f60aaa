//! The GPU buffers that hold one snowfall's flakes.

use glam::Vec2;

use crate::{Result, gpu};

/// `LANES` of `shaders/snow/flake.wesl`.
pub(super) const LANES: u32 = 16;
/// One workgroup's flakes for each lane. Buffers hold whole rows.
pub(super) const ROW: u32 = 256 * LANES;
/// A device with the default limits can bind the quads of this many.
const MAX_CHUNK: u32 = 1 << 23;
/// A flake is only its position.
const FLAKE_BYTES: u64 = size_of::<Vec2>() as u64;
/// Quads are freed when so many frames have not drawn them.
const IDLE_FRAMES: u32 = 60;

/// `FlakeQuad` of `shaders/snow/quad.wesl`.
pub(super) const QUAD_LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
    array_stride: 12,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float16x2],
};

/// As many flakes as one binding can hold.
#[derive(Clone)]
pub(super) struct Chunk {
    pub positions: Storage,
    /// Only while they are drawn as quads.
    pub quads: Option<Storage>,
    /// The number of its first flake in the whole snowfall.
    first: u32,
    capacity: u32,
}

#[derive(Clone)]
pub(super) struct Storage {
    pub buffer: wgpu::Buffer,
    pub bind_group: wgpu::BindGroup,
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
    frames_without_quads: u32,
}

impl Flakes {
    /// `layout` is that of one storage buffer.
    pub fn new(device: &wgpu::Device, layout: &wgpu::BindGroupLayout) -> Self {
        let bindable =
            (gpu::max_storage_bytes(device) / QUAD_LAYOUT.array_stride).min(MAX_CHUNK.into()) as u32;
        Self {
            device: device.clone(),
            layout: layout.clone(),
            chunks: Vec::new(),
            reserved: Vec::new(),
            chunk_capacity: bindable / ROW * ROW,
            frames_without_quads: 0,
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
            _ => gpu::allocate(&self.device, u64::from(count) * FLAKE_BYTES, || Chunk {
                positions: Storage::new(
                    &self.device,
                    &self.layout,
                    u64::from(capacity_of(index)) * FLAKE_BYTES,
                ),
                quads: None,
                first: index * self.chunk_capacity,
                capacity: capacity_of(index),
            }),
        };
        self.reserved = chunks.map(chunk).collect::<Result<_>>()?;
        Ok(())
    }

    /// Makes room for this frame to draw the first `count` flakes as quads.
    pub fn reserve_quads(&mut self, count: u32) -> Result<()> {
        self.frames_without_quads = 0;
        let bytes = |flakes: u32| u64::from(flakes) * QUAD_LAYOUT.array_stride;
        for chunk in self.reserved.iter_mut().filter(|chunk| chunk.first < count && chunk.quads.is_none()) {
            let create = || Storage::new(&self.device, &self.layout, bytes(chunk.capacity));
            match gpu::allocate(&self.device, bytes(count), create) {
                Ok(quads) => chunk.quads = Some(quads),
                Err(error) => {
                    self.free_quads();
                    return Err(error);
                }
            }
        }
        Ok(())
    }

    fn free_quads(&mut self) {
        self.reserved.iter_mut().for_each(|chunk| chunk.quads = None);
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
        for (old, new) in self.chunks.iter().zip(&self.reserved) {
            let (old, new) = (&old.positions.buffer, &new.positions.buffer);
            if old != new {
                encoder.copy_buffer_to_buffer(old, 0, new, 0, old.size().min(new.size()));
            }
        }
        self.frames_without_quads = self.frames_without_quads.saturating_add(1);
        if self.frames_without_quads > IDLE_FRAMES {
            self.free_quads();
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
        let buffers = self.chunks.iter().flat_map(|chunk| chunk.quads.iter().chain([&chunk.positions]));
        buffers.map(|storage| storage.buffer.size()).sum()
    }
}

impl Storage {
    fn new(device: &wgpu::Device, layout: &wgpu::BindGroupLayout, bytes: u64) -> Self {
        use wgpu::BufferUsages as Usage;
        let buffer = gpu::buffer(
            device,
            "flakes",
            bytes,
            Usage::STORAGE | Usage::VERTEX | Usage::COPY_SRC | Usage::COPY_DST,
        );
        Self { bind_group: gpu::bind_group(device, layout, [buffer.as_entire_binding()]), buffer }
    }
}
