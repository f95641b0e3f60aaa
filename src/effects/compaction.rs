//! Frees the slots of particles that died before the clock said that they must have.
//!
//! The CPU only knows an upper bound: a ring's window has a slot for every birth that could still be
//! alive. While that is within the emitter's capacity, nothing can be dropped and nothing is done. Once
//! it is not, the step's births are made all the same, and then a stable stream compaction (mark, scan,
//! scatter, copy back) moves the living to the young end of the window and drops the births past the
//! capacity. The old end is then known to be empty, and the window shrinks without asking the GPU.
//!
//! Emitters whose particles die by collisions, or that find the pool full, are also compacted now and then,
//! and the count that comes back shrinks their window further. That saves work and memory, and changes
//! no picture unless the pool is full.
//!
//! A free list would cost less, but the order of the particles, and so the picture, would not repeat.

use super::work::{COMPACT, EmitterWork, StepWork};
use super::{Collision, RunningEffect};

/// The size of `OccupancyWord` in `shaders/effects/compact/occupancy.wesl`.
pub(super) const WORD_BYTES: usize = 8;
/// How often an emitter whose particles die by collisions is compacted, in seconds.
const INTERVAL: f32 = 0.25;
/// With shorter lives, the clock frees slots about as soon.
const LEAST_HOLD: f32 = 4.0 * INTERVAL;

impl RunningEffect {
    /// Follows a step of `seconds` that gave `births` to the family of `root`, which may have `capacity` roots.
    pub(super) fn queue_compaction(
        &mut self,
        root: usize,
        seconds: f32,
        births: u32,
        capacity: u32,
        work: &mut StepWork,
    ) {
        let dies_early = self.dies_early(root);
        let member = &mut self.members[root];
        member.since_compaction += seconds;
        let held = member.schedule.held;
        let overflows = births > 0 && held > capacity;
        let is_time = member.hold > LEAST_HOLD && member.since_compaction >= INTERVAL;
        let is_due = member.prewarm_left == 0.0 && (member.is_starved || dies_early && is_time);
        // Otherwise the GPU counts the births, as it admits them.
        let older = if overflows { held - births } else { held };
        member.schedule.born += u64::from(if overflows { 0 } else { births });
        if held == 0 || !(overflows || is_due) {
            return;
        }

        let first_word = work.occupancy_words;
        work.occupancy_words += held.div_ceil(32) + 1;
        for index in self.family(root) {
            let (slots_per_root, is_root) =
                (self.members[index].slots_per_root as u32, (index == root).into());
            let item = self.work_to_read(index, self.pose);
            let item =
                item.map(|item| EmitterWork { older, slots_per_root, capacity, first_word, is_root, ..item });
            work.unsorted.extend(item.map(|item| (COMPACT, item)));
        }
        let member = &mut self.members[root];
        (member.since_compaction, member.compacted_at) = (0.0, Some(member.schedule.offered));
        member.shrink_to(capacity.max(older));
    }

    /// Whether any particle of the family of `root` can die by a collision.
    pub(super) fn dies_early(&self, root: usize) -> bool {
        let is_fatal =
            |index: usize| matches!(self.effect.emitters[index].collision, Collision::Die | Collision::Pile);
        self.cover.is_some() && self.family(root).any(is_fatal)
    }
}
