//! Effects: particles that are born and die on the GPU.
//!
//! All lie in one pool, where each emitter has a ring. The CPU knows from the clock which part of a
//! ring may be in use, and writes one work item for each emitter and step. One dispatch carries out all the
//! work items of a kind, and another turns the particles that are shown into sprite instances.
//!
//! A sub-emitter's particles have fixed slots for each parent, and watch it. Handing slots out with
//! an atomic counter would take less room, but their order, and so the picture, would not repeat.

mod check;
mod compaction;
mod curve;
mod emitter;
pub(crate) mod fields;
mod instances;
#[cfg(test)]
mod layout_tests;
mod params;
mod passes;
mod pool;
mod readback;
mod running;
mod schedule;
mod stepping;
mod work;

use bytemuck::Zeroable;
use slotmap::SlotMap;

#[cfg(feature = "formats")]
pub(crate) use self::check::Fault;
pub use self::curve::Curve;
pub use self::emitter::{Collision, Effect, Emitter, Shape, Trigger};
use self::instances::DrawnWork;
use self::params::EmitterParams;
use self::passes::{CompactionNeeds, Passes};
use self::pool::Pool;
use self::readback::CountReadback;
use self::running::RunningEmitter;
pub use self::running::{Counts, Pose, RunningEffect};
use self::stepping::Dispatch;
use self::work::{EmitterWork, StepWork};
use crate::atlas::EntryId;
use crate::error::check_count;
use crate::{Between, Error, Result};

/// The most particles that all effects together have room for: fewer on a device whose storage
/// buffers are under 512 MB, such as 4 million with the default limits.
pub const MAX_EFFECT_PARTICLES: u32 = 16_000_000;
/// The most emitters in all running effects together.
pub const MAX_EMITTERS: usize = 4096;

slotmap::new_key_type! {
    /// Names a [`RunningEffect`] in the [`Particles`](crate::Particles) that started it.
    pub struct EffectId;
}

pub(crate) struct Effects {
    device: wgpu::Device,
    /// Whether there has been any, or the game said that there will be.
    pub are_expected: bool,
    running: SlotMap<EffectId, RunningEffect>,
    /// How many effects, and how many emitters, it has ever started.
    started: u32,
    emitters_started: u64,
    pool: Pool,
    /// Each with the entries of its picture and its mask.
    emitter_params: Vec<(EmitterParams, [Option<EntryId>; 2])>,
    /// `Atlas::repacks` when the emitter parameters were last uploaded.
    repacks: u64,
    /// Parameters that the GPU has an older version of, that are free, and that queued steps still read.
    changed_params: Vec<u32>,
    free_params: Vec<u32>,
    retired_params: Vec<u32>,
    /// The work items of the queued steps, and after them those of the frame.
    work: Vec<EmitterWork>,
    dispatches: Vec<Dispatch>,
    /// Empty between uses, and kept for its memory.
    step_work: StepWork,
    compaction_needs: CompactionNeeds,
    drawn: DrawnWork,
    readback: CountReadback,
    passes: Passes,
}

impl Effects {
    /// `layouts` are those of a uniform and of the atlas.
    pub fn new(device: &wgpu::Device, layouts: [&wgpu::BindGroupLayout; 2]) -> Self {
        Self {
            device: device.clone(),
            running: SlotMap::with_key(),
            are_expected: false,
            started: 0,
            emitters_started: 0,
            repacks: 0,
            pool: Pool::new(device),
            emitter_params: Vec::new(),
            changed_params: Vec::new(),
            free_params: Vec::new(),
            retired_params: Vec::new(),
            work: Vec::new(),
            dispatches: Vec::new(),
            step_work: StepWork::default(),
            compaction_needs: CompactionNeeds::default(),
            drawn: DrawnWork::default(),
            readback: CountReadback::new(device),
            passes: Passes::new(device, layouts),
        }
    }

    pub fn add(&mut self, effect: &Effect, pose: Pose) -> Result<EffectId> {
        let pose = pose.check()?;
        let running = RunningEffect {
            cover: None,
            seed: self.started,
            effect: Effect::default(),
            members: Vec::new(),
            pose,
            stepped: [pose; 2],
            is_emitting: true,
            is_unsettled: true,
            clock: Default::default(),
            elapsed: 0.0,
            step_seconds: 0.0,
            was_asked: false,
        };
        let id = self.running.insert(running);
        self.set(id, effect).inspect_err(|_| self.remove(id))?;
        self.are_expected = true;
        self.started = self.started.wrapping_add(1);
        Ok(id)
    }

    pub fn get(&mut self, id: EffectId) -> Result<&mut RunningEffect> {
        self.readback.collect(&mut self.running);
        self.running.get_mut(id).ok_or(Error::Removed("effect"))
    }

    pub fn remove(&mut self, id: EffectId) {
        let members = self.running.remove(id).into_iter().flat_map(|running| running.members);
        members.for_each(|member| self.retire(member));
    }

    pub fn is_empty(&self) -> bool {
        self.running.is_empty()
    }

    pub fn set(&mut self, id: EffectId, effect: &Effect) -> Result<()> {
        effect.check()?;
        let others =
            self.emitter_count() - self.running.get(id).ok_or(Error::Removed("effect"))?.members.len();
        check_count(
            "the number of running emitters",
            (others + effect.emitters.len()) as u64,
            0,
            MAX_EMITTERS as u64,
        )?;

        let running = &mut self.running[id];
        let old_effect = std::mem::replace(&mut running.effect, effect.clone());
        let mut old_members = Vec::from_iter(running.members.drain(..).map(Some));
        let is_emitting = running.is_emitting;
        let mut members = Vec::new();
        for (index, emitter) in effect.emitters.iter().enumerate() {
            // An emitter keeps its particles if it and all its ancestors are what they were.
            let line = |effect: &'_ Effect, index| {
                let describe = |index: usize| {
                    (
                        effect.emitters[index].name.clone(),
                        effect.parent_of(index).map(|_| effect.emitters[index].count),
                    )
                };
                Vec::from_iter([index].into_iter().chain(effect.ancestors(index)).map(describe))
            };
            let kept = (0..old_members.len())
                .find(|&old| old_members[old].is_some() && line(&old_effect, old) == line(effect, index));
            let mut member = kept.and_then(|old| old_members[old].take()).unwrap_or_else(|| {
                self.emitters_started += 1;
                let (id, params_index) = (self.emitters_started, self.new_params_index());
                let mut member = RunningEmitter {
                    id,
                    params_index,
                    prewarm_left: emitter.prewarm,
                    ..RunningEmitter::default()
                };
                if is_emitting {
                    member.schedule.start();
                }
                member
            });
            let lineage = || [index].into_iter().chain(effect.ancestors(index));
            let counts = lineage()
                .filter(|&index| effect.parent_of(index).is_some())
                .map(|index| u64::from(effect.emitters[index].count));
            (member.parent, member.slots_per_root) = (effect.parent_of(index), counts.product());
            (member.generation, member.root) = lineage().enumerate().last().unwrap_or_default();
            member.hold = hold_of(effect, index);
            member.prewarm_left = member.prewarm_left.min(emitter.prewarm);
            member.turns |= emitter.local
                || emitter.stretch > 0.0
                || [emitter.rotation, emitter.spin] != [Between::exactly(0.0); 2];
            let entries = [&emitter.picture, &emitter.mask]
                .map(|name| effect.pictures.get(name).and_then(|picture| picture.entry));
            self.emitter_params[member.params_index as usize] = (EmitterParams::of(effect, index), entries);
            self.changed_params.push(member.params_index);
            members.push(member);
        }
        old_members.into_iter().flatten().for_each(|member| self.retire(member));
        (self.running[id].members, self.running[id].is_unsettled) = (members, true);
        Ok(())
    }

    fn emitter_count(&self) -> usize {
        self.emitter_params.len() - self.free_params.len() - self.retired_params.len()
    }

    fn new_params_index(&mut self) -> u32 {
        self.free_params.pop().unwrap_or_else(|| {
            self.emitter_params.push((EmitterParams::zeroed(), [None; 2]));
            self.emitter_params.len() as u32 - 1
        })
    }

    fn retire(&mut self, member: RunningEmitter) {
        self.pool.retire(member.slots);
        self.retired_params.push(member.params_index);
    }
}

/// The longest that a particle of this emitter, or any that descends from it, can be alive after its birth.
fn hold_of(effect: &Effect, index: usize) -> f32 {
    let children = (0..effect.emitters.len()).filter(|&child| effect.parent_of(child) == Some(index));
    // A child is born at the end of a step, which may be a little after its parent's death.
    effect.emitters[index].life.1 + children.map(|child| hold_of(effect, child) + 0.05).fold(0.0, f32::max)
}
