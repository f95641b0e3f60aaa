//! Effects: particles that are born and die on the GPU.
//!
//! All lie in one pool, where each emitter has a ring. The CPU knows from the clock which part of a
//! ring may be in use, and writes one order for each emitter and step. One dispatch carries out all the
//! orders of a kind, and another turns the particles that are shown into sprite instances.
//!
//! A sub-emitter's particles have fixed slots for each parent, and watch it. Handing slots out with
//! an atomic counter would take less room, but their order, and so the picture, would not repeat.

mod census;
mod check;
mod compaction;
mod curve;
mod design;
mod emitter;
pub(crate) mod fields;
#[cfg(test)]
mod layout_tests;
mod orders;
mod passes;
mod pool;
mod running;
mod schedule;
mod showing;
mod stepping;

use bytemuck::Zeroable;
use slotmap::SlotMap;

use self::census::Census;
#[cfg(feature = "formats")]
pub(crate) use self::check::Fault;
pub use self::curve::Curve;
use self::design::Design;
pub use self::emitter::{Collision, Effect, Emitter, Shape, Trigger};
use self::orders::{Order, StepOrders};
use self::passes::{CompactionNeeds, Passes};
use self::pool::Pool;
use self::running::Member;
pub use self::running::{Counts, Pose, RunningEffect};
use self::showing::Showing;
use self::stepping::Dispatch;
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
    running: SlotMap<EffectId, RunningEffect>,
    /// How many effects, and how many emitters, it has ever started.
    started: u32,
    emitters_started: u64,
    pool: Pool,
    /// Each with the entries of its picture and its mask.
    designs: Vec<(Design, [Option<EntryId>; 2])>,
    /// The atlas's count of repacks that the GPU's designs are for.
    repacks: u64,
    /// Designs that the GPU has an older version of, that are free, and that queued steps still read.
    changed_designs: Vec<u32>,
    free_designs: Vec<u32>,
    retired_designs: Vec<u32>,
    /// The orders of the queued steps, and after them those of the frame.
    orders: Vec<Order>,
    dispatches: Vec<Dispatch>,
    /// Empty between uses, and kept for its memory.
    step_orders: StepOrders,
    compaction_needs: CompactionNeeds,
    showing: Showing,
    census: Census,
    passes: Passes,
}

impl Effects {
    /// `layouts` are those of a uniform and of the atlas.
    pub fn new(device: &wgpu::Device, layouts: [&wgpu::BindGroupLayout; 2]) -> Self {
        Self {
            device: device.clone(),
            running: SlotMap::with_key(),
            started: 0,
            emitters_started: 0,
            repacks: 0,
            pool: Pool::new(device),
            designs: Vec::new(),
            changed_designs: Vec::new(),
            free_designs: Vec::new(),
            retired_designs: Vec::new(),
            orders: Vec::new(),
            dispatches: Vec::new(),
            step_orders: StepOrders::default(),
            compaction_needs: CompactionNeeds::default(),
            showing: Showing::default(),
            census: Census::new(device),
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
        self.started = self.started.wrapping_add(1);
        Ok(id)
    }

    pub fn get(&mut self, id: EffectId) -> Result<&mut RunningEffect> {
        self.census.collect(&mut self.running);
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
                let (id, design) = (self.emitters_started, self.new_design());
                let mut member = Member { id, design, prewarm_left: emitter.prewarm, ..Member::default() };
                if is_emitting {
                    member.schedule.start();
                }
                member
            });
            let lineage = || [index].into_iter().chain(effect.ancestors(index));
            let counts = lineage()
                .filter(|&index| effect.parent_of(index).is_some())
                .map(|index| u64::from(effect.emitters[index].count));
            (member.parent, member.per_place) = (effect.parent_of(index), counts.product());
            (member.generation, member.root) = lineage().enumerate().last().unwrap_or_default();
            member.hold = hold_of(effect, index);
            member.prewarm_left = member.prewarm_left.min(emitter.prewarm);
            member.turns |= emitter.local
                || emitter.stretch > 0.0
                || [emitter.rotation, emitter.spin] != [Between::exactly(0.0); 2];
            let entries = [&emitter.picture, &emitter.mask]
                .map(|name| effect.pictures.get(name).and_then(|picture| picture.entry));
            self.designs[member.design as usize] = (Design::of(effect, index), entries);
            self.changed_designs.push(member.design);
            members.push(member);
        }
        old_members.into_iter().flatten().for_each(|member| self.retire(member));
        (self.running[id].members, self.running[id].is_unsettled) = (members, true);
        Ok(())
    }

    fn emitter_count(&self) -> usize {
        self.designs.len() - self.free_designs.len() - self.retired_designs.len()
    }

    fn new_design(&mut self) -> u32 {
        self.free_designs.pop().unwrap_or_else(|| {
            self.designs.push((Design::zeroed(), [None; 2]));
            self.designs.len() as u32 - 1
        })
    }

    fn retire(&mut self, member: Member) {
        self.pool.retire(member.slots);
        self.retired_designs.push(member.design);
    }
}

/// The longest that a particle of this emitter, or any that descends from it, can be alive after its birth.
fn hold_of(effect: &Effect, index: usize) -> f32 {
    let children = (0..effect.emitters.len()).filter(|&child| effect.parent_of(child) == Some(index));
    // A child is born at the end of a step, which may be a little after its parent's death.
    effect.emitters[index].life.1 + children.map(|child| hold_of(effect, child) + 0.05).fold(0.0, f32::max)
}
