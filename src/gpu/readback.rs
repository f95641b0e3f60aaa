//! Reading a buffer without waiting for it.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::buffer;

/// With more copies than this on their way, a request is dropped.
const MOST_IN_FLIGHT: usize = 8;

struct StagingBuffer<T> {
    buffer: wgpu::Buffer,
    note: T,
    /// Shared with the mapping's callback until that has run, or was dropped with its encoder.
    mapped: Arc<AtomicBool>,
}

/// Copies of a buffer on their way to the CPU, each with a note of what it is of.
pub(crate) struct Readback<T> {
    device: wgpu::Device,
    in_flight: VecDeque<StagingBuffer<T>>,
    idle: Vec<StagingBuffer<T>>,
}

impl<T: Default> Readback<T> {
    pub fn new(device: &wgpu::Device) -> Self {
        Self { device: device.clone(), in_flight: VecDeque::new(), idle: Vec::new() }
    }

    /// Whether a request would be dropped.
    pub fn is_busy(&self) -> bool {
        self.in_flight.len() == MOST_IN_FLIGHT
    }

    /// Whether no copy is on its way.
    pub fn is_idle(&self) -> bool {
        self.in_flight.is_empty()
    }

    /// Asks for the first `bytes` of `source` as it will be when `encoder` has run. Notes are used again, so
    /// `write_note` gets an old one.
    pub fn request(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        source: &wgpu::Buffer,
        bytes: u64,
        write_note: impl FnOnce(&mut T),
    ) {
        if self.is_busy() {
            return;
        }
        let usage = wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST;
        let new = || StagingBuffer {
            buffer: buffer(&self.device, "readback", bytes, usage),
            note: T::default(),
            mapped: Arc::default(),
        };
        let mut staging = self.idle.pop().filter(|idle| idle.buffer.size() == bytes).unwrap_or_else(new);
        write_note(&mut staging.note);
        encoder.copy_buffer_to_buffer(source, 0, &staging.buffer, 0, bytes);
        let mapped = staging.mapped.clone();
        encoder.map_buffer_on_submit(&staging.buffer, wgpu::MapMode::Read, .., move |outcome| {
            mapped.store(outcome.is_ok(), Ordering::Release);
        });
        self.in_flight.push_back(staging);
    }

    /// Hands over the copies that have arrived, oldest first.
    pub fn receive(&mut self, mut read: impl FnMut(&[u8], &T)) {
        while let Some(staging) =
            self.in_flight.pop_front_if(|staging| Arc::get_mut(&mut staging.mapped).is_some())
        {
            if staging.mapped.swap(false, Ordering::Acquire) {
                if let Ok(bytes) = staging.buffer.get_mapped_range(..) {
                    read(&bytes, &staging.note);
                }
                staging.buffer.unmap();
            }
            self.idle.push(staging);
        }
    }
}
