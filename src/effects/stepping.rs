//! Queues the steps of all effects, and records them.

use std::ops::Range;

use slotmap::SlotMap;

use super::Effects;
use super::passes::{EffectParams, Task};
use super::work::{CHILDREN, COMPACT, EmitterWork, Key};
use crate::error::check_count;
use crate::sim::step::{Recorder, Step};
use crate::{Cover, CoverId, Result, Viewpoint, gpu};

/// A long pre-warming takes longer steps, not more of them.
const MAX_WARM_STEPS: f32 = 64.0;
const WARM_STEP: f32 = 1.0 / 60.0;
/// Children are born at the end of a step, so steps longer than this taper off towards the start.
const LONG_WARM_STEP: f32 = 0.1;
/// Enough for the longest pre-warming to taper.
const MAX_TAPERING_STEPS: usize = 96;

/// Work items that one dispatch carries out.
#[derive(Clone, Debug)]
pub(super) struct Dispatch {
    /// The step that it comes with, or before.
    tick: u64,
    work: Range<u32>,
    key: Key,
}

impl Effects {
    /// Refuses to queue more work items than a buffer can hold.
    pub fn check_queue(&self) -> Result<()> {
        let warming = if self.running.values().any(|running| running.is_unsettled) {
            MAX_WARM_STEPS as usize + MAX_TAPERING_STEPS
        } else {
            0
        };
        let most = gpu::max_storage_bytes(&self.device) / size_of::<EmitterWork>() as u64;
        let queued = self.work.len() + (3 * warming + 5) * self.emitter_count();
        check_count("the number of emitters' steps since the last frame", queued as u64, 0, most)
    }

    /// Queues a step of `seconds`, in which `game_seconds` pass for the game, to be recorded with `tick`.
    ///
    /// Fails if the pool could not grow. The step is made all the same, with fewer births.
    pub(crate) fn step(&mut self, tick: u64, game_seconds: f32, seconds: f32) -> Result<()> {
        self.readback.collect(&mut self.running);
        self.settle(tick);
        for running in self.running.values_mut() {
            running.stepped = [running.stepped[1], running.pose];
            running.step_seconds = seconds * running.clock.advance(game_seconds);
            running.elapsed += f64::from(running.step_seconds);
            for root in 0..running.members.len() {
                let member = &running.members[root];
                if member.parent.is_none() && (running.step_seconds > 0.0 || member.schedule.extra > 0) {
                    running.queue_step(root, running.step_seconds, &mut self.pool, &mut self.step_work);
                }
            }
        }
        self.close_step(tick);
        self.pool.shortage.take().map_or(Ok(()), Err)
    }

    /// Pre-warms new effects, and finds room for new emitters, ahead of the step `tick`.
    pub fn settle(&mut self, tick: u64) {
        while self.running.values().any(|running| running.is_unsettled) {
            for running in self.running.values_mut().filter(|running| running.is_unsettled) {
                running.is_unsettled = false;
                running.stepped[0] = running.stepped[1];
                for root in 0..running.members.len() {
                    let has_children = running.family(root).count() > 1;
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
                    let even = span / MAX_WARM_STEPS;
                    let tapered = if has_children && even > LONG_WARM_STEP {
                        even.min(member.prewarm_left / 8.0)
                    } else {
                        even
                    };
                    let seconds = tapered.max(WARM_STEP).min(member.prewarm_left);
                    member.prewarm_left = Some(member.prewarm_left - seconds)
                        .filter(|&left| left > 0.001 * seconds)
                        .unwrap_or(0.0);
                    running.is_unsettled |= member.prewarm_left > 0.0;
                    running.queue_step(root, seconds, &mut self.pool, &mut self.step_work);
                }
            }
            self.close_step(tick);
        }
    }

    fn close_step(&mut self, tick: u64) {
        let unsorted = &mut self.step_work.unsorted;
        unsorted.sort_unstable_by_key(|(key, item)| (*key, item.emitter));
        for alike in unsorted.chunk_by(|one, next| one.0 == next.0) {
            let work = append(&mut self.work, alike.iter().map(|&(_, item)| item));
            self.dispatches.push(Dispatch { tick, work, key: alike[0].0 });
        }
        let compacted = unsorted.drain(..).filter(|(key, _)| *key == COMPACT).map(|(_, item)| item.length);
        let needs = &mut self.compaction_needs;
        needs.slots = needs.slots.max(compacted.sum());
        needs.words = needs.words.max(std::mem::take(&mut self.step_work.occupancy_words));
        self.pool.end_step();
    }

    /// Records what was queued for `tick`, in the wind of `step`.
    pub(crate) fn record(
        &mut self,
        recorder: &mut Recorder<'_>,
        covers: &SlotMap<CoverId, Cover>,
        tick: u64,
        step: &Step,
    ) {
        let first = self.dispatches.partition_point(|dispatch| dispatch.tick < tick);
        for Dispatch { work, key: key @ Key { role, cover, mask }, .. } in
            self.dispatches[first..].iter().take_while(|dispatch| dispatch.tick == tick)
        {
            let params = EffectParams::of(&self.work, work.clone());
            if *key == COMPACT {
                (0..4).for_each(|pass| self.passes.dispatch(recorder, Task::Compact(pass), None, &params));
                continue;
            }
            let cover = cover
                .and_then(|id| covers.get(id))
                .filter(|cover| cover.terrain().viewpoint == Viewpoint::Side);
            let terrain = cover.map(Cover::terrain);
            let params = EffectParams {
                wind: step.wind,
                area_size: terrain.map_or(Default::default(), |terrain| terrain.area.size),
                area_corner: terrain.map_or(Default::default(), |terrain| terrain.area.min),
                flake_units: terrain.map_or(0, |terrain| terrain.flake_units()),
                tick: tick as u32,
                ..params
            };
            recorder.pass.set_bind_group(1, recorder.atlas.bind_group(recorder.atlas.page_of(*mask)), &[]);
            let grid = cover.map(|cover| cover.bind_for_effects(&mut recorder.pass));
            self.passes.dispatch(
                recorder,
                Task::Step {
                    role: CHILDREN.min(*role),
                    has_forces: step.wind.force_count > 0,
                    collides: grid.is_some(),
                },
                grid,
                &params,
            );
            // Only the GPU knows how many children were born.
            if *role >= CHILDREN {
                self.passes.dispatch(recorder, Task::Count { births: true }, None, &params);
            }
        }
    }
}

/// Adds the work items of one dispatch, whose threads are dealt out among them, and returns where they lie.
pub(super) fn append(all: &mut Vec<EmitterWork>, work: impl IntoIterator<Item = EmitterWork>) -> Range<u32> {
    let (first, mut end) = (all.len() as u32, 0);
    all.extend(work.into_iter().map(|item| {
        end += item.length;
        EmitterWork { end, ..item }
    }));
    first..all.len() as u32
}
