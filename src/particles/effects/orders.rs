//! Turns one step of one effect into orders for the GPU: one for each emitter that has particles.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, uvec2};

use super::check::MAX_EMITTERS;
use super::pool::Pool;
use super::running::{Ring, RunningEffect};
use super::schedule::Births;
use super::{Collision, Pose};
use crate::CoverId;

/// `Order` of `shaders/effects/design.wgsl`, where the fields are explained.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub(super) struct Order {
    pub end: u32,
    pub length: u32,
    pub design: u32,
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
}

/// Orders of the same key share a dispatch, and smaller keys go first. The number is `ROLE` of
/// `shaders/effects/step.wgsl`, or one more for the children of children.
pub(super) type Key = (usize, Option<CoverId>);
const OLDER: usize = 0;
const NEWBORN: usize = 1;
pub(super) const CHILDREN: usize = 2;

impl RunningEffect {
    /// An order that says only where the particles of `member` are now.
    pub(super) fn order_to_read(&self, member: usize, pose: Pose) -> Option<Order> {
        let (this, root) = (&self.members[member], &self.members[self.members[member].root]);
        let slots = this.slots.clone()?;
        let [length, oldest] = (uvec2(root.schedule.held, root.ring.oldest) * this.per_place as u32).into();
        (length > 0).then_some(Order {
            length,
            design: this.design,
            ring: [slots.start, slots.len() as u32, oldest, 0],
            position: pose.position,
            axis: Vec2::from_angle(pose.rotation) * pose.scale,
            ..Order::default()
        })
    }

    /// Makes a step of the emitter `root` and all its descendants.
    pub(super) fn order_step(
        &mut self,
        root: usize,
        seconds: f32,
        pool: &mut Pool,
        orders: &mut Vec<(Key, Order)>,
    ) {
        let (emitter, member) = (&self.effect.emitters[root], &mut self.members[root]);
        let due = member.schedule.advance(emitter, seconds, member.hold);
        member.ring.oldest = (member.ring.oldest + due.expired) % member.ring.capacity.max(1);
        let (older, serial, limit) = (member.schedule.held, member.schedule.born as u32, emitter.capacity);
        let wanted = older.saturating_add(due.steady).saturating_add(due.burst).min(limit).max(older);

        let mut old_rings = [[0; 4]; MAX_EMITTERS];
        for index in self.family(root) {
            old_rings[index] = self.order_to_read(index, self.pose).map_or([0; 4], |order| order.ring);
        }
        self.make_room(root, wanted, pool);
        let member = &mut self.members[root];
        let Births { steady, youngest, interval, .. } =
            member.schedule.admit(due, member.ring.capacity.min(limit));

        for index in self.family(root) {
            let Some(order) = self.order_to_read(index, self.stepped[1]) else { continue };
            let old_ring = old_rings[index];
            let (emitter, member) = (&self.effect.emitters[index], &self.members[index]);
            let parent = member.parent.and_then(|parent| self.order_to_read(parent, self.pose));
            let order = Order {
                older: if old_ring[1] == 0 { 0 } else { older * member.per_place as u32 },
                old_ring,
                parent_ring: parent
                    .map_or([0; 4], |Order { ring, .. }| [ring[0], ring[1], ring[2], emitter.count]),
                previous: self.stepped[0].position,
                spacing: Vec2::new(youngest, interval),
                // Far apart for each seed and emitter, so that no two share their particles.
                serial: serial.wrapping_add(
                    self.seed.wrapping_mul(64).wrapping_add(index as u32).wrapping_mul(0x9e37_79b9),
                ),
                steady,
                seconds,
                ..order
            };
            let cover = self.cover.filter(|_| emitter.collision != Collision::None);
            let parts = match member.generation {
                0 => [(OLDER, order.older), (NEWBORN, order.length - order.older)],
                generation => [(CHILDREN + generation - 1, order.length), (0, 0)],
            };
            orders.extend(
                parts
                    .into_iter()
                    .filter(|part| part.1 > 0)
                    .map(|(role, length)| ((role, cover), Order { length, ..order })),
            );
        }
    }

    fn family(&self, root: usize) -> impl Iterator<Item = usize> {
        (0..self.members.len()).filter(move |&index| self.members[index].root == root)
    }

    /// Moves a family to larger rings if it needs them, or to as large ones as the pool has.
    fn make_room(&mut self, root: usize, wanted: u32, pool: &mut Pool) {
        let (ring, held) = (self.members[root].ring, self.members[root].schedule.held);
        if wanted == 0
            || wanted <= ring.capacity && self.family(root).all(|index| self.members[index].slots.is_some())
        {
            return;
        }
        // Enough for the steady state at once, so that a ring is seldom moved.
        let (emitter, hold) = (&self.effect.emitters[root], self.members[root].hold);
        let steady = (1.05 * emitter.rate * (hold + 0.05)) as u32;
        let grown = ring.capacity.saturating_mul(if wanted > ring.capacity { 2 } else { 1 });
        let mut places = steady.max(grown).min(emitter.capacity).max(wanted);
        let is_housed = self.family(root).all(|index| self.members[index].slots.is_some());
        let least = if is_housed { ring.capacity + 1 } else { held.max(1) };
        while places >= least {
            let mut taken = [const { None }; MAX_EMITTERS];
            if self.family(root).all(|index| {
                taken[index] = pool.take(u64::from(places) * self.members[index].per_place);
                taken[index].is_some()
            }) {
                for (member, slots) in self.members.iter_mut().zip(taken).filter(|(_, slots)| slots.is_some())
                {
                    pool.retire(std::mem::replace(&mut member.slots, slots));
                }
                self.members[root].ring = Ring { capacity: places, oldest: 0 };
                return;
            }
            taken.into_iter().flatten().for_each(|slots| pool.give_back(slots));
            places = if places > wanted { wanted } else { places - places.div_ceil(8) };
        }
        if !is_housed {
            // Not even its living particles fit any more.
            self.members[root].schedule.clear();
            self.members[root].ring = Ring::default();
            self.members
                .iter_mut()
                .filter(|member| member.root == root)
                .for_each(|member| pool.retire(member.slots.take()));
        }
    }
}
