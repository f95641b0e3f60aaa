//! The effects' part in a frame: their particles become runs of sprite instances, in the order drawn.

use std::f32::consts::{PI, TAU};
use std::ops::Range;

use glam::{Vec2, vec2};

use super::passes::{EffectParams, Task};
use super::stepping::append;
use super::work::EmitterWork;
use super::{EffectId, Effects, Pose, Shape};
use crate::atlas::PageId;
use crate::error::check_count;
use crate::render::{Coverage, DrawContext};
use crate::sim::step::Recorder;
use crate::sprite::{Instances, Run, Source, Style};
use crate::{Atlas, Blend, Effect, Emitter, Error, Rect, Result, Stats};

// As in `shaders/effects/build_instances.wesl`.
pub(super) const LEAST_PIXELS: f32 = 1.5;

#[derive(Default)]
pub(super) struct DrawnWork {
    work: Vec<EmitterWork>,
    instances: u32,
    /// The opposite of `SIMPLE` in `shaders/effects/build_instances.wesl`.
    turns_or_trims: bool,
    /// Where they lie in `Effects::work`.
    range: Range<u32>,
    /// How many dispatches the frame's steps take.
    dispatches: u32,
}

impl Effects {
    /// Fails if an emitter's mask was removed.
    pub fn begin_frame(&mut self, atlas: &Atlas, next_tick: u64) -> Result<()> {
        (self.drawn.instances, self.drawn.range, self.drawn.turns_or_trims) = (0, 0..0, false);
        self.drawn.work.clear();
        for effect in self.running.values().map(|running| &running.effect) {
            let mut masks = effect.emitters.iter().filter(|emitter| emitter.shape == Shape::Picture);
            masks.try_for_each(|emitter| {
                atlas.check(effect.pictures.get(&emitter.mask).and_then(|mask| mask.entry))
            })?;
        }
        if std::mem::replace(&mut self.repacks, atlas.repacks) != atlas.repacks {
            self.changed_params.extend(0..self.emitter_params.len() as u32);
        }
        // Only a frame empties a full queue, so new effects then wait for the next one.
        if self.check_queue().is_ok() {
            self.settle(next_tick);
        }
        Ok(())
    }

    /// Makes room for a frame that shows the effects `ids`, so that their buffer is known as they are drawn.
    pub fn reserve(&mut self, ids: impl Iterator<Item = EffectId>) -> Result<()> {
        // A count of the living adds at most one work item for each emitter.
        let (mut work, mut instances) = (self.work.len() + self.emitter_count(), 0);
        for running in ids.filter_map(|id| self.running.get(id)) {
            let shown =
                (0..running.members.len()).filter_map(|index| running.work_to_read(index, running.pose));
            work += running.members.len();
            instances += shown.map(|item| u64::from(item.length)).sum::<u64>();
        }
        check_count("the number of effects' particles in a frame", instances, 0, self.pool.most.into())?;
        let counts = [work, self.emitter_params.len(), instances as usize];
        self.passes.reserve(counts, self.compaction_needs, &mut self.changed_params)
    }

    /// Adds effects to the frame, `progress` of the way through their latest step. Returns the instances of
    /// each emitter that has particles, which follow each other in their buffer.
    pub fn build_instances(
        &mut self,
        ctx: &DrawContext<'_>,
        progress: f32,
        ids: impl Iterator<Item = EffectId>,
    ) -> Result<Vec<Instances<'_>>> {
        let mut shown = Vec::new();
        for id in ids {
            self.build_instances_of(ctx, progress, id, &mut shown)?;
        }
        let buffer = self.passes.instances();
        Ok(shown.into_iter().map(|(run, page, source)| Instances { run, page, buffer, source }).collect())
    }

    fn build_instances_of(
        &mut self,
        ctx: &DrawContext<'_>,
        progress: f32,
        id: EffectId,
        shown: &mut Vec<(Run, PageId, Source<'static>)>,
    ) -> Result<()> {
        let (atlas, zoom) = (ctx.atlas, ctx.zoom());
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
            let Some(item) = running.work_to_read(index, pose) else { continue };
            let range = self.drawn.instances..self.drawn.instances + item.length;
            self.drawn.instances = range.end;
            self.drawn.work.push(EmitterWork {
                zoom,
                seconds: (1.0 - progress) * running.step_seconds,
                ..item
            });

            let growth = emitter.size_over_life.0.iter().map(|key| key.1).fold(0.0, f32::max);
            let keys = &emitter.size_over_life.0;
            let mean_growth = keys.iter().map(|key| key.1).sum::<f32>() / keys.len().max(1) as f32;
            let picture = running.effect.pictures.get(&emitter.picture);
            let frame = picture.map(|picture| picture.size().as_vec2() / emitter.frames.as_vec2());
            let tallness = frame.map_or(1.0, |frame| (frame.y / frame.x).max(1.0));
            let style = Style { multiplies: emitter.blend == Blend::Multiply, filter: emitter.filter };
            let turns = running.members[index].turns;
            self.drawn.turns_or_trims |= turns || picture.is_some_and(|picture| picture.is_trimmed());
            let longest_side = (emitter.size.1 * growth * tallness + longest_streak(emitter)) * pose.scale;
            let (count, width) = (item.length as f32, emitter.size.middle() * mean_growth);
            let size = vec2(width + longest_streak(emitter).min(8.0 * width) / 2.0, width * tallness);
            let coverage = Coverage::scattered(
                count,
                count * (emitter.life.middle() / running.members[running.members[index].root].hold).min(1.0),
                (size * pose.scale * zoom).max(Vec2::splat(LEAST_PIXELS)),
                Rect::around(reach_of(&running.effect, index).corners().map(|corner| {
                    ctx.camera.view.to_pixels(
                        pose.position + Vec2::from_angle(pose.rotation).rotate(corner * pose.scale),
                    )
                })),
                ctx.scissor,
            );
            shown.push((
                Run { range, style, adds: emitter.blend == Blend::Add, turns },
                atlas.page_of(picture.and_then(|picture| picture.entry)),
                Source::Gpu { longest_side, coverage },
            ));
        }
        Ok(())
    }

    /// Uploads what the frame's dispatches read, and returns how many bytes that was.
    pub fn upload(
        &mut self,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        atlas: &Atlas,
    ) -> usize {
        self.pool.prepare(encoder);
        self.drawn.dispatches = self.dispatches.len() as u32;
        self.drawn.range = append(&mut self.work, self.drawn.work.iter().copied());
        self.readback.plan(&mut self.running, &mut self.work);
        let located = |index: u32| {
            let (params, entries) = self.emitter_params[index as usize];
            // An effect whose picture is gone is refused where that would show.
            let [picture, mask] = entries.map(|entry| atlas.locate(entry).unwrap_or_default());
            params.located(picture, mask)
        };
        self.passes.upload(queue, &self.pool.buffer, &self.work, located, &mut self.changed_params)
    }

    /// Compiles every pipeline that effects can need. `grid` is the layout for collisions, if there is a cover.
    pub(crate) fn precompile(&mut self, grid: Option<&wgpu::BindGroupLayout>) {
        self.passes.precompile(grid);
    }

    /// Follows the frame's steps.
    pub(crate) fn record_frame(&mut self, recorder: &mut Recorder<'_>) {
        let params = EffectParams::of(&self.work, self.drawn.range.clone());
        let task = Task::BuildInstances { is_simple: !self.drawn.turns_or_trims };
        self.passes.dispatch(recorder, task, None, &params);
        self.readback.record(recorder, &mut self.passes, &self.work);
    }

    /// Follows the compute pass.
    pub fn end_frame(&mut self, encoder: &mut wgpu::CommandEncoder) {
        self.readback.send(encoder, self.passes.counters(), !self.dispatches.is_empty());
        self.compaction_needs = Default::default();
        self.work.clear();
        self.dispatches.clear();
        self.free_params.append(&mut self.retired_params);
    }

    /// Adds their share to the figures of the frame just prepared.
    pub fn count(&self, stats: &mut Stats) {
        stats.effect_dispatches = self.drawn.dispatches;
        stats.gpu_bytes += self.pool.buffer.size() + self.passes.gpu_bytes();
    }
}

/// About where an emitter's particles are, from its effect's position. Wind and swirls are left out.
fn reach_of(effect: &Effect, index: usize) -> Rect {
    let lineage = [index].into_iter().chain(effect.ancestors(index)).map(|index| &effect.emitters[index]);
    lineage.fold(Rect::default(), |reach, emitter| {
        let life = emitter.life.middle();
        // Drag ends a particle's own motion, and caps the speed that gravity gives it.
        let coasting = life.min(emitter.drag.recip());
        let (flight, fall) =
            (emitter.speed.middle().abs() * coasting, emitter.gravity * coasting * life / 2.0);
        let size = emitter.extent.abs() + flight + fall.abs();
        Rect::centered(reach.center() + emitter.offset + fall / 2.0, reach.size + size)
    })
}

/// How much an emitter's particles are stretched at most. Speed that they get from elsewhere has no bound.
fn longest_streak(emitter: &Emitter) -> f32 {
    let pushes = [emitter.wind, emitter.turbulence, emitter.pull, emitter.orbit, emitter.inherit];
    if emitter.stretch > 0.0 && pushes != [0.0; 5] {
        return f32::INFINITY;
    }
    emitter.stretch * (emitter.speed.0.abs().max(emitter.speed.1) + emitter.gravity.length() * emitter.life.1)
}
