//! Turns one step of one effect into work items for the GPU: one for each emitter that has particles.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, uvec2};

use super::check::MAX_EMITTERS_IN_EFFECT;
use super::pool::Pool;
use super::running::{Ring, RunningEffect};
use super::schedule::Births;
use super::{Collision, Pose, Shape};
use crate::CoverId;
use crate::atlas::EntryId;
use crate::sim::step::SWAY_PERIOD;

/// `EmitterWork` of `shaders/effects/work.wesl`, where the fields are explained.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub(super) struct EmitterWork {
    pub end: u32,
    pub length: u32,
    pub emitter: u32,
    pub older: u32,
    pub ring: [u32; 4],
    pub old_ring: [u32; 4],
    pub parent_ring: [u32; 4],
    pub position: Vec2,
    pub axis: Vec2,
    pub previous: Vec2,
    pub spacing: Vec2,
    pub serial: u32,
    pub steady: u32,
    pub seconds: f32,
    pub zoom: f32,
    pub slots_per_root: u32,
    pub capacity: u32,
    pub first_word: u32,
    pub is_root: u32,
    pub clock: f32,
    pub padding: [u32; 3],
}

/// Work items of the same key share a dispatch, and smaller keys go first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key {
    /// `ROLE` of `shaders/effects/step.wesl`, or one more for the children of children.
    pub role: usize,
    pub cover: Option<CoverId>,
    /// What births read from the atlas.
    pub mask: Option<EntryId>,
}

const OLDER: usize = 0;
const NEWBORN: usize = 1;
pub(super) const CHILDREN: usize = 2;
pub(super) const COMPACT: Key = Key { role: usize::MAX, cover: None, mask: None };

/// A ring with room for this many more roots, and mostly empty, is moved to a smaller one.
const SPARE_ROOTS: u32 = 16_384;

/// The work items of the step that is being queued.
#[derive(Default)]
pub(super) struct StepWork {
    pub unsorted: Vec<(Key, EmitterWork)>,
    /// How much of the buffer of occupancy its compactions have taken.
    pub occupancy_words: u32,
}

impl RunningEffect {
    /// A work item that says only where the particles of `member` are now.
    pub(super) fn work_to_read(&self, member: usize, pose: Pose) -> Option<EmitterWork> {
        let (this, root) = (&self.members[member], &self.members[self.members[member].root]);
        let slots = this.slots.clone()?;
        let [length, oldest] =
            (uvec2(root.schedule.held, root.ring.oldest) * this.slots_per_root as u32).into();
        (length > 0).then_some(EmitterWork {
            length,
            emitter: this.params_index,
            ring: [slots.start, slots.len() as u32, oldest, 0],
            position: pose.position,
            axis: Vec2::from_angle(pose.rotation) * pose.scale,
            ..EmitterWork::default()
        })
    }

    /// Makes a step of the emitter `root` and all its descendants.
    pub(super) fn queue_step(&mut self, root: usize, seconds: f32, pool: &mut Pool, work: &mut StepWork) {
        let (emitter, member) = (&self.effect.emitters[root], &mut self.members[root]);
        let due = member.schedule.advance(emitter, seconds, member.hold);
        member.ring.skip(due.expired);
        let (older, serial, capacity) =
            (member.schedule.held, member.schedule.offered as u32, emitter.capacity);
        let births = due.steady.saturating_add(due.burst).min(capacity);
        // Births are made before the slots of the dead are freed, so a ring keeps room for the next ones.
        let repeated = if emitter.burst_every > 0.0 { emitter.burst } else { 0 };
        let steady = ((emitter.rate * seconds).ceil() as u32).min(due.steady.saturating_add(1));
        let headroom = if births > 0 { steady.saturating_add(repeated).min(capacity) } else { 0 };

        let mut old_rings = [[0; 4]; MAX_EMITTERS_IN_EFFECT];
        for index in self.family(root) {
            old_rings[index] = self.work_to_read(index, self.pose).map_or([0; 4], |item| item.ring);
        }
        self.make_room(root, older + births + headroom, capacity + 2 * (births + headroom), pool);
        let member = &mut self.members[root];
        let roots = member.ring.capacity;
        let Births { steady, burst, youngest, interval, .. } =
            member.schedule.admit(due, births.min(roots - member.schedule.held));

        for index in self.family(root) {
            let Some(item) = self.work_to_read(index, self.stepped[1]) else { continue };
            let old_ring = old_rings[index];
            let (emitter, member) = (&self.effect.emitters[index], &self.members[index]);
            let parent = member.parent.and_then(|parent| self.work_to_read(parent, self.pose));
            let item = EmitterWork {
                older: if old_ring[1] == 0 { 0 } else { older * member.slots_per_root as u32 },
                old_ring,
                parent_ring: parent
                    .map_or([0; 4], |EmitterWork { ring, .. }| [ring[0], ring[1], ring[2], emitter.count]),
                previous: self.stepped[0].position,
                spacing: Vec2::new(youngest, interval),
                // Far apart for each seed and emitter, so that no two share their particles.
                serial: serial.wrapping_add(
                    self.seed.wrapping_mul(64).wrapping_add(index as u32).wrapping_mul(0x9e37_79b9),
                ),
                steady,
                seconds,
                clock: (self.elapsed % SWAY_PERIOD) as f32,
                ..item
            };
            let cover = self.cover.filter(|_| emitter.collision != Collision::None);
            let mask = self.effect.pictures.get(&emitter.mask).filter(|_| emitter.shape == Shape::Picture);
            let key =
                |role| Key { role, cover, mask: mask.filter(|_| role != OLDER).and_then(|mask| mask.entry) };
            let parts = match member.generation {
                0 => [(OLDER, item.older), (NEWBORN, item.length - item.older)],
                generation => [(CHILDREN + generation - 1, item.length), (0, 0)],
            };
            work.unsorted.extend(
                parts
                    .into_iter()
                    .filter(|part| part.1 > 0)
                    .map(|(role, length)| (key(role), EmitterWork { length, ..item })),
            );
        }
        for member in self.members.iter_mut().filter(|member| member.root == root && member.parent.is_some())
        {
            member.may_have_births |= older + steady + burst > 0;
        }
        // A ring that the pool could not enlarge holds fewer than the capacity.
        let capacity = capacity.min(roots - headroom.min(roots / 8));
        self.members[root].is_starved = roots < older + births;
        self.queue_compaction(root, seconds, steady + burst, capacity, work);
    }

    pub(super) fn family(&self, root: usize) -> impl Iterator<Item = usize> {
        (0..self.members.len()).filter(move |&index| self.members[index].root == root)
    }

    /// Moves a family to rings of at least `wanted` roots if it needs them, or to as large ones as the pool has.
    /// It also leaves rings that have become far too large. No ring needs more than `most`.
    fn make_room(&mut self, root: usize, wanted: u32, most: u32, pool: &mut Pool) {
        let (ring, held) = (self.members[root].ring, self.members[root].schedule.held);
        let is_housed = self.family(root).all(|index| self.members[index].slots.is_some());
        // Enough for the steady state at once, so that a ring is seldom moved.
        let (emitter, hold) = (&self.effect.emitters[root], self.members[root].hold);
        let likely_hold = if self.dies_early(root) { hold.min(1.0) } else { hold };
        let steady = ((1.05 * emitter.rate * (likely_hold + 0.05)) as u32).min(most);
        let is_roomy = is_housed && ring.capacity > 4 * wanted.max(steady) + SPARE_ROOTS;
        if !is_roomy && (wanted == 0 || wanted <= ring.capacity && is_housed) {
            return;
        }
        let grown = if is_roomy {
            2 * wanted + 1
        } else {
            ring.capacity * if wanted > ring.capacity { 2 } else { 1 }
        };
        let mut roots = steady.max(grown).min(most).max(wanted);
        let least = match (is_roomy, is_housed) {
            (true, _) => roots,
            (_, true) => ring.capacity + 1,
            _ => held.max(1),
        };
        while roots >= least {
            let mut taken = [const { None }; MAX_EMITTERS_IN_EFFECT];
            if self.family(root).all(|index| {
                taken[index] = pool.take(u64::from(roots) * self.members[index].slots_per_root);
                taken[index].is_some()
            }) {
                for (member, slots) in self.members.iter_mut().zip(taken).filter(|(_, slots)| slots.is_some())
                {
                    pool.retire(std::mem::replace(&mut member.slots, slots));
                }
                self.members[root].ring = Ring { capacity: roots, oldest: 0 };
                return;
            }
            taken.into_iter().flatten().for_each(|slots| pool.give_back(slots));
            roots = if roots > wanted { wanted } else { roots - roots.div_ceil(8) };
        }
        if !is_housed {
            // Not even its living particles fit any more.
            self.members[root].shrink_to(0);
            self.members[root].ring = Ring::default();
            self.members
                .iter_mut()
                .filter(|member| member.root == root)
                .for_each(|member| pool.retire(member.slots.take()));
        }
    }
}
