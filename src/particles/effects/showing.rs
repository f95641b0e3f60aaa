//! The effects' part in a frame: their particles become runs of sprite instances, in the order drawn.

use std::f32::consts::{PI, TAU};
use std::ops::Range;

use super::orders::Order;
use super::passes::{EffectJob, Task};
use super::stepping::append;
use super::{EffectId, Effects, Pose, Shape};
use crate::error::check_count;
use crate::particles::step::Recorder;
use crate::sprite::{Run, Style};
use crate::{Atlas, Blend, Emitter, Error, Result, Stats};

#[derive(Default)]
pub(super) struct Showing {
    orders: Vec<Order>,
    instances: u32,
    /// Where the orders lie among all of the frame's.
    placed: Range<u32>,
    /// How many the frame's steps take.
    dispatches: u32,
}

/// One emitter's instances.
pub(crate) struct Shown<'a> {
    pub run: Run,
    /// The page that its picture is on.
    pub atlas: &'a wgpu::BindGroup,
    /// The longest that a side of one is likely to be, in world pixels.
    pub longest_side: f32,
}

impl Effects {
    /// Fails if an emitter's mask was removed.
    pub fn begin_frame(&mut self, atlas: &Atlas, next_tick: u64) -> Result<()> {
        (self.showing.instances, self.showing.placed) = (0, 0..0);
        self.showing.orders.clear();
        for effect in self.running.values().map(|running| &running.effect) {
            let mut masks = effect.emitters.iter().filter(|emitter| emitter.shape == Shape::Picture);
            masks.try_for_each(|emitter| {
                atlas.check(effect.pictures.get(&emitter.mask).and_then(|mask| mask.entry))
            })?;
        }
        if std::mem::replace(&mut self.repacks, atlas.repacks) != atlas.repacks {
            self.changed_designs.extend(0..self.designs.len() as u32);
        }
        // Only a frame empties a full queue, so new effects then wait for the next one.
        if self.check_queue().is_ok() {
            self.settle(next_tick);
        }
        Ok(())
    }

    /// Adds an effect to the frame, `zoom` times enlarged, and calls `draw` for each emitter that has particles.
    pub fn show(
        &mut self,
        id: EffectId,
        atlas: &Atlas,
        zoom: f32,
        progress: f32,
        mut draw: impl FnMut(Shown<'_>) -> Result<()>,
    ) -> Result<()> {
        let running = self.running.get(id).ok_or(Error::Removed("effect"))?;
        running.effect.pictures.values().try_for_each(|picture| atlas.check(picture.entry))?;
        let [before, now] = running.stepped;
        let pose = Pose {
            position: before.position.lerp(now.position, progress),
            // The short way round, since an angle from `atan2` jumps by a whole turn.
            rotation: now.rotation
                - ((now.rotation - before.rotation + PI).rem_euclid(TAU) - PI) * (1.0 - progress),
            ..now
        };
        for (index, emitter) in running.effect.emitters.iter().enumerate() {
            let Some(order) = running.order_to_read(index, pose) else { continue };
            let range = self.showing.instances..self.showing.instances + order.length;
            check_count(
                "the number of effects' particles in a frame",
                range.end.into(),
                0,
                self.pool.most.into(),
            )?;
            self.showing.instances = range.end;
            self.showing.orders.push(Order {
                zoom,
                seconds: (1.0 - progress) * running.step_seconds,
                ..order
            });

            let growth = emitter.size_over_life.0.iter().map(|key| key.1).fold(0.0, f32::max);
            let picture = running.effect.pictures.get(&emitter.picture);
            let frame = picture.map(|picture| picture.size().as_vec2() / emitter.frames.as_vec2());
            let tallness = frame.map_or(1.0, |frame| (frame.y / frame.x).max(1.0));
            let style = Style { multiplies: emitter.blend == Blend::Multiply, filter: emitter.filter };
            let turns = running.members[index].turns;
            draw(Shown {
                run: Run { range, style, adds: emitter.blend == Blend::Add, turns },
                atlas: atlas.bind_group(atlas.page_of(picture.and_then(|picture| picture.entry))),
                longest_side: (emitter.size.1 * growth * tallness + longest_streak(emitter)) * pose.scale,
            })?;
        }
        Ok(())
    }

    /// Makes room for the frame once all its effects are shown. Returns the buffer that their instances will be in.
    pub fn reserve(&mut self) -> Result<&wgpu::Buffer> {
        // A census adds at most one order for each emitter.
        let orders = self.orders.len() + self.showing.orders.len() + self.emitter_count();
        let counts = [orders, self.designs.len(), self.showing.instances as usize];
        self.passes.reserve(counts, self.compaction_needs, &mut self.changed_designs)
    }

    /// Uploads what the frame's dispatches read, and returns how many bytes that was.
    pub fn upload(
        &mut self,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        atlas: &Atlas,
    ) -> usize {
        self.pool.prepare(encoder);
        self.showing.dispatches = self.dispatches.len() as u32;
        self.showing.placed = append(&mut self.orders, self.showing.orders.iter().copied());
        self.census.plan(&mut self.running, &mut self.orders);
        let located = |index: u32| {
            let (design, entries) = self.designs[index as usize];
            // An effect whose picture is gone is refused where that would show.
            let [picture, mask] = entries.map(|entry| atlas.locate(entry).unwrap_or_default());
            design.located(picture, mask)
        };
        self.passes.upload(queue, &self.pool.buffer, &self.orders, located, &mut self.changed_designs)
    }

    /// Follows the frame's steps.
    pub(in crate::particles) fn record_frame(&mut self, recorder: &mut Recorder<'_>) {
        let job = EffectJob::of(&self.orders, self.showing.placed.clone());
        self.passes.dispatch(recorder, Task::Show, None, &job);
        self.census.record(recorder, &mut self.passes, &self.orders);
    }

    /// Follows the compute pass.
    pub fn end_frame(&mut self, encoder: &mut wgpu::CommandEncoder) {
        self.census.send(encoder, self.passes.counters(), !self.dispatches.is_empty());
        self.compaction_needs = Default::default();
        self.orders.clear();
        self.dispatches.clear();
        self.free_designs.append(&mut self.retired_designs);
    }

    /// Adds their share to the figures of the frame just prepared.
    pub fn count(&self, stats: &mut Stats) {
        stats.effect_dispatches = self.showing.dispatches;
        stats.gpu_bytes += self.pool.buffer.size() + self.passes.gpu_bytes();
    }
}

/// How much an emitter's particles are stretched at most. Speed that they get from elsewhere has no bound.
fn longest_streak(emitter: &Emitter) -> f32 {
    let pushes = [emitter.wind, emitter.turbulence, emitter.pull, emitter.orbit, emitter.inherit];
    if emitter.stretch > 0.0 && pushes != [0.0; 5] {
        return f32::INFINITY;
    }
    emitter.stretch * (emitter.speed.0.abs().max(emitter.speed.1) + emitter.gravity.length() * emitter.life.1)
}
