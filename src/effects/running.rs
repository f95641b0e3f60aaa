//! An effect that has been started.

use glam::Vec2;

use super::schedule::Schedule;
use super::{Effect, Emitter};
use crate::error::{check_range, check_vector};
use crate::rect::MAX_COORDINATE;
use crate::sim::clock::Clock;
use crate::{CoverId, Result};

/// Where an effect is, and how it is turned and enlarged.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// In the world.
    pub position: Vec2,
    /// Clockwise, in radians. It turns the shapes and the directions of births, and local particles.
    pub rotation: f32,
    /// A factor of all its lengths, speeds and accelerations.
    pub scale: f32,
}

impl From<Vec2> for Pose {
    fn from(position: Vec2) -> Self {
        Self { position, rotation: 0.0, scale: 1.0 }
    }
}

impl Pose {
    pub(super) fn check(self) -> Result<Self> {
        check_vector("an effect's position", self.position, MAX_COORDINATE)?;
        check_range("an effect's rotation", self.rotation, -1e9, 1e9)?;
        check_range("an effect's scale", self.scale, 0.001, 1000.0).map(|()| self)
    }
}

/// An effect's particles, counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// Those of all its emitters that are alive, as the GPU last counted them.
    pub alive: u32,
    /// Those ever born to all its emitters, sub-emitters included.
    pub born: u64,
    /// Those that were due but found no room: see [`Emitter::capacity`].
    pub dropped: u64,
}

/// Where an emitter's particles lie in the pool: oldest first, round a ring buffer. It counts *roots*. A root is a
/// particle that has no parent, and a sub-emitter's ring has a fixed number of slots for the descendants of each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Ring {
    pub capacity: u32,
    pub oldest: u32,
}

/// One emitter of a running effect.
#[derive(Debug, Default)]
pub(super) struct RunningEmitter {
    /// Tells it from any other that has had its `params_index`.
    pub id: u64,
    /// As the GPU last counted them.
    pub alive: u32,
    /// Whether the GPU may have counted births that are not yet on their way back.
    pub may_have_births: bool,

    /// Only an emitter with no parent uses these, but for the count of births.
    pub schedule: Schedule,
    pub ring: Ring,
    /// The longest that a root, or any descendant, is alive.
    pub hold: f32,
    pub prewarm_left: f32,
    /// The seconds since it was compacted, and its `offered` then if no readback has reported on that.
    pub since_compaction: f32,
    pub compacted_at: Option<u64>,
    /// Whether the pool had no room for some of its latest step's births.
    pub is_starved: bool,

    pub parent: Option<usize>,
    /// Its first ancestor, and how many of its particles belong to each root of that one's ring.
    pub root: usize,
    pub slots_per_root: u64,
    pub generation: usize,
    /// Its slots in the pool. They are missing until its first step, and after a change of `slots_per_root`.
    pub slots: Option<std::ops::Range<u32>>,
    /// Its index in the buffer of emitter parameters.
    pub params_index: u32,
    /// Whether any of its particles may be turned, which they stay when the emitter changes.
    pub turns: bool,
}

impl RunningEmitter {
    /// Gives up all but its youngest `roots`, the others being empty or unwanted.
    pub fn shrink_to(&mut self, roots: u32) {
        let freed = self.schedule.shrink_to(roots);
        self.ring.skip(freed);
    }
}

impl Ring {
    /// Moves past the oldest `roots`.
    pub fn skip(&mut self, roots: u32) {
        self.oldest = (self.oldest + roots) % self.capacity.max(1);
    }
}

/// An [`Effect`] that has been started. Changes take effect in the next step.
#[derive(Debug)]
pub struct RunningEffect {
    /// The cover, seen from the side, whose obstacles and snow its particles collide with.
    pub cover: Option<CoverId>,
    /// The same seed gives the same particles. Each effect starts with one of its own.
    pub seed: u32,
    pub(super) effect: Effect,
    pub(super) members: Vec<RunningEmitter>,
    pub(super) pose: Pose,
    /// At the end of the step before the latest, and of the latest.
    pub(super) stepped: [Pose; 2],
    pub(super) is_emitting: bool,
    /// Whether it has changed in a way that must reach the GPU before it is drawn.
    pub(super) is_unsettled: bool,
    pub(super) clock: Clock,
    /// How much time passed for it in the latest step.
    pub(super) step_seconds: f32,
    /// How much has passed in all, which drives its turbulence.
    pub(super) elapsed: f64,
    pub(super) was_asked: bool,
}

impl RunningEffect {
    /// What it is.
    pub fn effect(&self) -> &Effect {
        &self.effect
    }

    /// Where it is.
    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// Moves it to a position, or to a full [`Pose`]. The next step's births are spread along the way.
    ///
    /// # Errors
    /// If a value is not finite, or the scale is not from 0.001 to 1000.
    pub fn move_to(&mut self, pose: impl Into<Pose>) -> Result<()> {
        self.pose = pose.into().check()?;
        Ok(())
    }

    /// As [`Self::move_to`], with no births along the way.
    ///
    /// # Errors
    /// As that.
    pub fn jump_to(&mut self, pose: impl Into<Pose>) -> Result<()> {
        self.move_to(pose)?;
        self.stepped = [self.pose; 2];
        Ok(())
    }

    /// Ends its births. The particles live on until they die.
    pub fn stop(&mut self) {
        self.is_emitting = false;
        self.members.iter_mut().for_each(|member| member.schedule.stop());
    }

    /// Starts it from the beginning, first bursts included. Particles that are alive stay.
    pub fn start(&mut self) {
        self.is_emitting = true;
        self.members.iter_mut().for_each(|member| member.schedule.start());
    }

    /// Ends all of its particles at once.
    pub fn clear(&mut self) {
        self.members.iter_mut().for_each(|member| member.shrink_to(0));
    }

    /// How fast time passes for it, as a factor of the [scale of all particles](crate::Particles::time_scale).
    pub fn time_scale(&self) -> f32 {
        self.clock.scale()
    }

    /// Sets how fast time passes for it: 0 is a pause, and 0.25 slow motion. While it is paused, it can
    /// still be moved, and a [`burst`](Self::burst) shows where it is born.
    ///
    /// # Errors
    /// If `scale` is not from 0 to 10.
    pub fn set_time_scale(&mut self, scale: f32) -> Result<()> {
        self.clock.set_scale(scale)
    }

    /// Freezes it alone, as [`Particles::hit_stop`](crate::Particles::hit_stop) freezes all.
    ///
    /// # Errors
    /// As that.
    pub fn hit_stop(&mut self, seconds: f32) -> Result<()> {
        self.clock.hit_stop(seconds)
    }

    /// Has each emitter with no parent give birth to `count` more particles, stopped or not.
    pub fn burst(&mut self, count: u32) {
        for member in self.members.iter_mut().filter(|member| member.parent.is_none()) {
            member.schedule.extra = member.schedule.extra.saturating_add(count);
        }
    }

    /// Whether no particle is left, and none will come unless it is started again.
    ///
    /// If its last particles died by collisions, it may be a quarter of a second and a few frames before that is known.
    pub fn is_finished(&self) -> bool {
        self.roots().all(|(emitter, member)| member.schedule.is_finished(emitter))
    }

    /// Its particles, counted. It never waits: asking has the next frame count those alive, so
    /// asked in every frame, that figure is a frame or two old. So are the births of sub-emitters, and the
    /// births and drops of an emitter that is near its capacity.
    pub fn counts(&mut self) -> Counts {
        self.was_asked = true;
        let total = |of: fn(&Schedule) -> u64| self.members.iter().map(|member| of(&member.schedule)).sum();
        Counts {
            alive: self.members.iter().map(|member| member.alive).sum(),
            born: total(|schedule| schedule.born),
            dropped: total(|schedule| schedule.dropped),
        }
    }

    fn roots(&self) -> impl Iterator<Item = (&Emitter, &RunningEmitter)> {
        self.effect.emitters.iter().zip(&self.members).filter(|(_, member)| member.parent.is_none())
    }
}
