//! Queues the steps of all effects, and records them.

use std::ops::Range;

use slotmap::SlotMap;

use super::Effects;
use super::orders::{CHILDREN, Key, Order};
use super::passes::{EffectJob, Task};
use crate::error::check_count;
use crate::particles::step::{Recorder, SWAY_PERIOD, Step};
use crate::{Cover, CoverId, Result, Viewpoint, gpu};

/// A long pre-warming takes longer steps, not more of them.
const MAX_WARM_STEPS: f32 = 64.0;
const WARM_STEP: f32 = 1.0 / 60.0;

/// Orders that one dispatch carries out.
#[derive(Clone, Debug)]
pub(super) struct Dispatch {
    /// The step that it comes with, or before.
    tick: u64,
    orders: Range<u32>,
    key: Key,
}

impl Effects {
    /// Refuses to queue more orders than a buffer can hold.
    pub fn check_queue(&self) -> Result<()> {
        let warming = if self.running.values().any(|running| running.is_unsettled) {
            MAX_WARM_STEPS as usize + 1
        } else {
            0
        };
        let most = gpu::max_storage_bytes(&self.device) / size_of::<Order>() as u64;
        let queued = self.orders.len() + (2 * warming + 4) * self.emitter_count();
        check_count("the number of emitters' steps since the last frame", queued as u64, 0, most)
    }

    /// Fails if the pool could not grow. The step is made all the same, with fewer births.
    pub(in crate::particles) fn step(&mut self, step: &Step) -> Result<()> {
        self.settle(step.tick);
        for running in self.running.values_mut() {
            running.stepped = [running.stepped[1], running.pose];
            for root in 0..running.members.len() {
                if running.members[root].parent.is_none() {
                    running.order_step(root, step.seconds, &mut self.pool, &mut self.unsorted);
                }
            }
        }
        self.close_step(step.tick);
        self.pool.shortage.take().map_or(Ok(()), Err)
    }

    /// Pre-warms new effects, and finds room for new emitters, ahead of the step `tick`.
    pub fn settle(&mut self, tick: u64) {
        while self.running.values().any(|running| running.is_unsettled) {
            for running in self.running.values_mut().filter(|running| running.is_unsettled) {
                running.is_unsettled = false;
                running.stepped[0] = running.stepped[1];
                for root in 0..running.members.len() {
                    let member = &mut running.members[root];
                    if member.parent.is_some() {
                        continue;
                    }
                    // Particles born any earlier would be dead by the start.
                    let emitter = &running.effect.emitters[root];
                    let span = emitter.prewarm.min(member.hold);
                    if member.prewarm_left > span {
                        member.schedule.skip(emitter, member.prewarm_left - span);
                        member.prewarm_left = span;
                    }
                    let seconds = (span / MAX_WARM_STEPS).max(WARM_STEP).min(member.prewarm_left);
                    member.prewarm_left = Some(member.prewarm_left - seconds)
                        .filter(|&left| left > 0.001 * seconds)
                        .unwrap_or(0.0);
                    running.is_unsettled |= member.prewarm_left > 0.0;
                    running.order_step(root, seconds, &mut self.pool, &mut self.unsorted);
                }
            }
            self.close_step(tick);
        }
    }

    fn close_step(&mut self, tick: u64) {
        self.unsorted.sort_unstable_by_key(|(key, order)| (*key, order.design));
        for alike in self.unsorted.chunk_by(|one, next| one.0 == next.0) {
            let orders = append(&mut self.orders, alike.iter().map(|&(_, order)| order));
            self.dispatches.push(Dispatch { tick, orders, key: alike[0].0 });
        }
        self.unsorted.clear();
        self.pool.end_step();
    }

    /// Records what was queued for `tick`, in the wind of `step`.
    pub(in crate::particles) fn record(
        &mut self,
        recorder: &mut Recorder<'_>,
        covers: &SlotMap<CoverId, Cover>,
        tick: u64,
        step: &Step,
    ) {
        let first = self.dispatches.partition_point(|dispatch| dispatch.tick < tick);
        for Dispatch { orders, key: (role, cover), .. } in
            self.dispatches[first..].iter().take_while(|dispatch| dispatch.tick == tick)
        {
            let cover = cover
                .and_then(|id| covers.get(id))
                .filter(|cover| cover.terrain().viewpoint == Viewpoint::Side);
            let terrain = cover.map(Cover::terrain);
            let job = EffectJob {
                wind: step.wind,
                area_size: terrain.map_or(Default::default(), |terrain| terrain.area.size),
                area_corner: terrain.map_or(Default::default(), |terrain| terrain.area.min),
                flake_units: terrain.map_or(0, |terrain| terrain.flake_units()),
                tick: tick as u32,
                clock: (step.clock % SWAY_PERIOD) as f32,
                ..EffectJob::of(&self.orders, orders.clone())
            };
            let grid = cover.map(|cover| cover.bind_for_flakes(&mut recorder.pass));
            self.passes.dispatch(
                recorder,
                Task::Step {
                    role: CHILDREN.min(*role),
                    forces: step.wind.force_slots(),
                    collides: grid.is_some(),
                },
                grid,
                &job,
            );
        }
    }
}

/// Adds the orders of one dispatch, whose threads are dealt out among them, and returns where they lie.
pub(super) fn append(all: &mut Vec<Order>, orders: impl IntoIterator<Item = Order>) -> Range<u32> {
    let (first, mut end) = (all.len() as u32, 0);
    all.extend(orders.into_iter().map(|order| {
        end += order.length;
        Order { end, ..order }
    }));
    first..all.len() as u32
}
