//! Counts the living particles of the effects that a game has asked about.

use std::ops::Range;

use slotmap::SlotMap;

use super::orders::Order;
use super::passes::{EffectJob, Passes, Task};
use super::stepping::append;
use super::{EffectId, MAX_EMITTERS, RunningEffect};
use crate::gpu::{self, Readback};
use crate::particles::step::Recorder;

pub(super) struct Census {
    /// A word for each order.
    counts: wgpu::Buffer,
    orders: Range<u32>,
    /// The effects of this frame's census, and how many orders each has.
    asked: Vec<(EffectId, usize)>,
    readback: Readback<Vec<(EffectId, usize)>>,
}

impl Census {
    pub fn new(device: &wgpu::Device) -> Self {
        use wgpu::BufferUsages as Usage;
        let counts = gpu::buffer(
            device,
            "particle counts",
            4 * MAX_EMITTERS as u64,
            Usage::STORAGE | Usage::COPY_SRC | Usage::COPY_DST,
        );
        Self { readback: Readback::new(device, counts.size()), counts, orders: 0..0, asked: Vec::new() }
    }

    pub fn plan(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        effects: &mut SlotMap<EffectId, RunningEffect>,
        orders: &mut Vec<Order>,
    ) {
        self.collect(effects);
        self.asked.clear();
        let orders_of = |running: &'_ RunningEffect, index| running.order_to_read(index, running.pose);
        for (id, running) in effects.iter_mut().filter(|(_, running)| running.was_asked) {
            running.was_asked = false;
            self.asked
                .push((id, (0..running.members.len()).filter_map(|index| orders_of(running, index)).count()));
        }
        let asked = self.asked.iter().map(|&(id, _)| &effects[id]);
        self.orders = append(
            orders,
            asked.flat_map(|running| {
                (0..running.members.len()).filter_map(move |index| orders_of(running, index))
            }),
        );
        if !self.asked.is_empty() {
            encoder.clear_buffer(&self.counts, 0, None);
        }
    }

    pub fn record(&self, recorder: &mut Recorder<'_>, passes: &mut Passes, orders: &[Order]) {
        passes.count_into(&self.counts);
        passes.dispatch(recorder, Task::Count, None, &EffectJob::of(orders, self.orders.clone()));
    }

    pub fn send(&mut self, encoder: &mut wgpu::CommandEncoder) {
        if !self.asked.is_empty() {
            self.readback.request(encoder, &self.counts, |note| note.clone_from(&self.asked));
        }
    }

    /// Hands out the counts that have come back.
    pub fn collect(&mut self, effects: &mut SlotMap<EffectId, RunningEffect>) {
        self.readback.receive(|bytes, asked| {
            let mut counts = bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word));
            for &(id, orders) in asked {
                let alive = counts.by_ref().take(orders).sum();
                effects.get_mut(id).into_iter().for_each(|running| running.alive = alive);
            }
        });
    }
}
