//! Buffers.

use super::allocate;
use crate::Result;

/// A buffer full of zeros.
pub(crate) fn buffer(
    device: &wgpu::Device,
    label: &str,
    size: u64,
    usage: wgpu::BufferUsages,
) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some(label),
        size,
        usage,
        mapped_at_creation: false,
    })
}

/// The largest buffer that a shader can be given whole.
pub(crate) fn max_storage_bytes(device: &wgpu::Device) -> u64 {
    let limits = device.limits();
    limits.max_storage_buffer_binding_size.min(limits.max_buffer_size)
}

/// A buffer that doubles when its contents outgrow it.
pub(crate) struct GrowingBuffer {
    device: wgpu::Device,
    label: &'static str,
    buffer: wgpu::Buffer,
    max_bytes: u64,
}

impl GrowingBuffer {
    pub fn new(device: &wgpu::Device, label: &'static str, usage: wgpu::BufferUsages) -> Self {
        let buffer = buffer(device, label, 4096, usage | wgpu::BufferUsages::COPY_DST);
        Self { device: device.clone(), label, buffer, max_bytes: device.limits().max_buffer_size }
    }

    /// The most that [`Self::reserve`] may be given.
    pub fn max_bytes(&self) -> u64 {
        self.max_bytes
    }

    /// Makes room for `bytes`. Returns true if that took a new buffer, which is empty.
    pub fn reserve(&mut self, bytes: usize) -> Result<bool> {
        let grows = bytes as u64 > self.buffer.size();
        if grows {
            let (size, usage) = ((bytes as u64).next_power_of_two().min(self.max_bytes), self.buffer.usage());
            self.buffer = allocate(&self.device, size, || buffer(&self.device, self.label, size, usage))?;
        }
        Ok(grows)
    }

    pub fn write(&mut self, queue: &wgpu::Queue, bytes: &[u8]) -> Result<()> {
        self.reserve(bytes.len())?;
        queue.write_buffer(&self.buffer, 0, bytes);
        Ok(())
    }

    pub fn buffer(&self) -> &wgpu::Buffer {
        &self.buffer
    }
}
