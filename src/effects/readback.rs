//! Reads back what only the GPU knows of each emitter: how many particles are alive, and how many were
//! born, dropped or kept where the clock does not say.

use std::ops::Range;

use slotmap::SlotMap;

use super::passes::{Counters, EffectParams, Passes, Task};
use super::stepping::append;
use super::work::EmitterWork;
use super::{EffectId, RunningEffect};
use crate::gpu::Readback;
use crate::sim::step::Recorder;

/// An emitter whose counters are on their way.
#[derive(Clone)]
struct Awaited {
    effect: EffectId,
    member: u64,
    params_index: u32,
    counts_alive: bool,
    compacted_at: Option<u64>,
}

pub(super) struct CountReadback {
    /// Those that count the living in this frame.
    work: Range<u32>,
    awaited: Vec<Awaited>,
    readback: Readback<Vec<Awaited>>,
}

impl CountReadback {
    pub fn new(device: &wgpu::Device) -> Self {
        Self { readback: Readback::new(device), work: 0..0, awaited: Vec::new() }
    }

    pub fn plan(&mut self, effects: &mut SlotMap<EffectId, RunningEffect>, work: &mut Vec<EmitterWork>) {
        self.collect(effects);
        self.awaited.clear();
        self.work = 0..0;
        // The counters then add up until a later frame reads them.
        if self.readback.is_busy() {
            return;
        }
        let asked = effects.values().filter(|running| running.was_asked);
        self.work = append(
            work,
            asked.flat_map(|running| {
                (0..running.members.len()).filter_map(|index| running.work_to_read(index, running.pose))
            }),
        );
        for (effect, running) in effects {
            let counts_alive = std::mem::take(&mut running.was_asked);
            for member in &mut running.members {
                let compacted_at = member.compacted_at.take();
                if std::mem::take(&mut member.may_have_births) || counts_alive || compacted_at.is_some() {
                    let (member, params_index) = (member.id, member.params_index);
                    self.awaited.push(Awaited { effect, member, params_index, counts_alive, compacted_at });
                }
            }
        }
    }

    pub fn record(&self, recorder: &mut Recorder<'_>, passes: &mut Passes, work: &[EmitterWork]) {
        passes.dispatch(
            recorder,
            Task::Count { births: false },
            None,
            &EffectParams::of(work, self.work.clone()),
        );
    }

    pub fn send(&mut self, encoder: &mut wgpu::CommandEncoder, counters: &wgpu::Buffer, was_stepped: bool) {
        let is_busy = self.readback.is_busy();
        if !self.awaited.is_empty() {
            self.readback.request(encoder, counters, counters.size(), |note| note.clone_from(&self.awaited));
        }
        // Even unread, they may have counts of an emitter that is gone, whose index another will take.
        if was_stepped && !is_busy || !self.awaited.is_empty() {
            encoder.clear_buffer(counters, 0, None);
        }
    }

    /// Hands out the counts that have come back.
    pub fn collect(&mut self, effects: &mut SlotMap<EffectId, RunningEffect>) {
        self.readback.receive(|bytes, awaited| {
            let (all, _) = bytes.as_chunks::<{ size_of::<Counters>() }>();
            for awaited in awaited {
                let mut members =
                    effects.get_mut(awaited.effect).into_iter().flat_map(|running| &mut running.members);
                let Some(member) = members.find(|member| member.id == awaited.member) else { continue };
                let counters: Counters = bytemuck::pod_read_unaligned(&all[awaited.params_index as usize]);
                member.schedule.born += u64::from(counters.born);
                member.schedule.dropped += u64::from(counters.dropped);
                if awaited.counts_alive {
                    member.alive = counters.alive;
                }
                if let Some((offered_then, kept)) = awaited.compacted_at.zip(counters.kept.checked_sub(1)) {
                    let at_most = u64::from(kept) + (member.schedule.offered - offered_then);
                    member.shrink_to(at_most.try_into().unwrap_or(u32::MAX));
                }
            }
        });
    }
}
