//! The one buffer that all effects' particles lie in, and who has which part of it.

use std::ops::Range;

use range_alloc::RangeAllocator;

use super::MAX_EFFECT_PARTICLES;
use crate::gpu;

/// The size of `Particle` in `shaders/effects/design.wgsl`.
pub(crate) const PARTICLE_BYTES: u64 = 32;
const FIRST_SLOTS: u32 = 1024;

pub(super) struct Pool {
    allocator: RangeAllocator<u32>,
    /// Free once the step being queued has moved their particles out.
    retired: Vec<Range<u32>>,
    pub most: u32,
    pub buffer: wgpu::Buffer,
}

impl Pool {
    pub fn new(device: &wgpu::Device) -> Self {
        let most = (gpu::max_storage_bytes(device) / PARTICLE_BYTES).min(MAX_EFFECT_PARTICLES.into()) as u32;
        Self {
            allocator: RangeAllocator::new(0..FIRST_SLOTS),
            retired: Vec::new(),
            most,
            buffer: create(device, FIRST_SLOTS),
        }
    }

    /// None if the device has no room.
    pub fn take(&mut self, slots: u64) -> Option<Range<u32>> {
        let slots = u32::try_from(slots).ok().filter(|&slots| slots <= self.most)?;
        loop {
            let size = self.allocator.initial_range().end;
            match self.allocator.allocate_range(slots) {
                Ok(range) => return Some(range),
                Err(_) if size == self.most => return None,
                Err(_) => self.allocator.grow_to((size + slots.max(size / 2)).min(self.most)),
            }
        }
    }

    pub fn give_back(&mut self, range: Range<u32>) {
        self.allocator.free_range(range);
    }

    pub fn retire(&mut self, range: Option<Range<u32>>) {
        self.retired.extend(range);
    }

    pub fn end_step(&mut self) {
        self.retired.drain(..).for_each(|range| self.allocator.free_range(range));
    }

    /// Moves to a larger buffer if more has been taken than it holds.
    pub fn prepare(&mut self, device: &wgpu::Device, encoder: &mut wgpu::CommandEncoder) {
        let slots = self.allocator.initial_range().end;
        if u64::from(slots) * PARTICLE_BYTES > self.buffer.size() {
            let old = std::mem::replace(&mut self.buffer, create(device, slots));
            encoder.copy_buffer_to_buffer(&old, 0, &self.buffer, 0, old.size());
        }
    }
}

fn create(device: &wgpu::Device, slots: u32) -> wgpu::Buffer {
    use wgpu::BufferUsages as Usage;
    gpu::buffer(
        device,
        "particles",
        u64::from(slots) * PARTICLE_BYTES,
        Usage::STORAGE | Usage::COPY_SRC | Usage::COPY_DST,
    )
}
