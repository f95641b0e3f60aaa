//! Uniforms for all of a frame's draws and dispatches.
//!
//! `Queue::write_buffer` lands before the whole submission, so with one buffer for each kind of
//! uniform, several steps in one frame would all see the last value. Here every value gets a slot
//! of its own, bound at a dynamic offset.

use bytemuck::Pod;

use super::{Binding, BoundGroup, bind_group, buffer, layout};

/// The largest uniform.
const SLOT_BYTES: usize = 1024;
const PAGE_BYTES: usize = 64 * 1024;

struct Page {
    bytes: Vec<u8>,
    buffer: wgpu::Buffer,
    bind_group: wgpu::BindGroup,
}

/// Grows by pages, so that slots which are already recorded stay where they are.
pub(crate) struct Uniforms {
    device: wgpu::Device,
    pub layout: wgpu::BindGroupLayout,
    alignment: usize,
    pages: Vec<Page>,
    current: usize,
}

impl Uniforms {
    pub fn new(device: &wgpu::Device) -> Self {
        let stages = wgpu::ShaderStages::VERTEX_FRAGMENT | wgpu::ShaderStages::COMPUTE;
        Self {
            device: device.clone(),
            layout: layout(device, "uniforms", stages, &[Binding::Uniform]),
            alignment: device.limits().min_uniform_buffer_offset_alignment as usize,
            pages: Vec::new(),
            current: 0,
        }
    }

    pub fn clear(&mut self) {
        self.pages.iter_mut().for_each(|page| page.bytes.clear());
        self.current = 0;
    }

    /// Gives `value` a slot, until the next [`Self::clear`].
    pub fn push<T: Pod>(&mut self, value: &T) -> BoundGroup {
        const { assert!(size_of::<T>() <= SLOT_BYTES) };
        if self.pages.get(self.current).is_some_and(|page| page.bytes.len() + SLOT_BYTES > PAGE_BYTES) {
            self.current += 1;
        }
        if self.current == self.pages.len() {
            self.pages.push(self.new_page());
        }
        let Page { bytes, bind_group, .. } = &mut self.pages[self.current];
        let slot = BoundGroup { group: bind_group.clone(), offset: Some(bytes.len() as u32) };
        bytes.extend_from_slice(bytemuck::bytes_of(value));
        bytes.resize(bytes.len().next_multiple_of(self.alignment), 0);
        slot
    }

    /// The buffer that the latest value went into, for a bind group that holds more than the uniform.
    pub fn latest_buffer(&self) -> &wgpu::Buffer {
        &self.pages[self.current].buffer
    }

    /// One slot of such a buffer, to be bound at a dynamic offset.
    pub fn slot_of(buffer: &wgpu::Buffer) -> wgpu::BindingResource<'_> {
        let size = wgpu::BufferSize::new(SLOT_BYTES as u64);
        wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer, offset: 0, size })
    }

    /// Pushes `value` and binds it for the next dispatch.
    pub fn set<T: Pod>(&mut self, pass: &mut wgpu::ComputePass<'_>, value: &T) {
        let bound = self.push(value);
        pass.set_bind_group(0, &bound.group, bound.offset.as_slice());
    }

    /// Returns how many bytes that was.
    pub fn upload(&self, queue: &wgpu::Queue) -> usize {
        let used = self.pages.iter().take(self.current + 1);
        used.inspect(|page| queue.write_buffer(&page.buffer, 0, &page.bytes))
            .map(|page| page.bytes.len())
            .sum()
    }

    pub fn gpu_bytes(&self) -> u64 {
        (self.pages.len() * PAGE_BYTES) as u64
    }

    fn new_page(&self) -> Page {
        let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
        let buffer = buffer(&self.device, "uniforms", PAGE_BYTES as u64, usage);
        let bind_group = bind_group(&self.device, &self.layout, [Self::slot_of(&buffer)]);
        Page { bytes: Vec::with_capacity(PAGE_BYTES), buffer, bind_group }
    }
}
