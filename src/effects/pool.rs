//! The one buffer that all effects' particles lie in, and who has which part of it.

use std::ops::Range;

use range_alloc::RangeAllocator;

use super::MAX_EFFECT_PARTICLES;
use crate::{Error, gpu};

/// The size of `Particle` in `shaders/effects/particle.wesl`.
pub(super) const PARTICLE_BYTES: u64 = 32;
const FIRST_SLOTS: u32 = 1024;

pub(super) struct Pool {
    device: wgpu::Device,
    allocator: RangeAllocator<u32>,
    /// Free once the step being queued has moved their particles out.
    retired: Vec<Range<u32>>,
    pub most: u32,
    pub buffer: wgpu::Buffer,
    /// Where the particles still are, if it has grown since the last frame.
    outgrown: Option<wgpu::Buffer>,
    /// Set when the device refuses it more memory. It asks for no more until that has been reported.
    pub shortage: Option<Error>,
}

impl Pool {
    pub fn new(device: &wgpu::Device) -> Self {
        let most = (gpu::max_storage_bytes(device) / PARTICLE_BYTES).min(MAX_EFFECT_PARTICLES.into()) as u32;
        Self {
            allocator: RangeAllocator::new(0..FIRST_SLOTS),
            retired: Vec::new(),
            device: device.clone(),
            most,
            outgrown: None,
            shortage: None,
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
                Err(_) if size == self.most || self.shortage.is_some() => return None,
                Err(_) => self.grow_to((size + slots.max(size / 2)).min(self.most)),
            }
        }
    }

    fn grow_to(&mut self, slots: u32) {
        match gpu::allocate(&self.device, u64::from(slots) * PARTICLE_BYTES, || create(&self.device, slots)) {
            Ok(larger) => {
                self.outgrown.get_or_insert(std::mem::replace(&mut self.buffer, larger));
                self.allocator.grow_to(slots);
            }
            Err(error) => self.shortage = Some(error),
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

    /// Moves the particles to the larger buffer, if it has grown.
    pub fn prepare(&mut self, encoder: &mut wgpu::CommandEncoder) {
        if let Some(old) = self.outgrown.take() {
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
