//! The particles' part in a frame: the order in which covers, snowfalls and effects record their steps.

use super::Particles;
use crate::gpu::{Timer, Uniforms};
use crate::raster::Raster;
use crate::sim::step::Recorder;
use crate::sprite::Style;
use crate::{Atlas, Cover, EffectId, FastPath, Pass, Result, Stats, Target};

impl Particles {
    /// Makes room for a frame that draws these `effects`. Fails, once, for an obstacle whose picture is gone.
    pub(crate) fn begin_frame(
        &mut self,
        atlas: &Atlas,
        effects: impl Iterator<Item = EffectId>,
    ) -> Result<()> {
        self.snowfalls.begin_frame();
        self.effects.begin_frame(atlas, self.latest.tick + 1)?;
        self.effects.reserve(effects)?;
        self.covers.values_mut().try_for_each(|cover| cover.drop_stale_obstacles(atlas))
    }

    /// Compiles all that the particles there are now could need to be drawn on `target`.
    pub(crate) fn precompile(&mut self, raster: &mut Raster, target: Target) {
        let covers = self.cover_pipelines.as_ref();
        self.snowfalls.precompile(raster, target, &self.covers, covers.map(|covers| &covers.grid_layout));
        if let Some(covers) = covers {
            covers.draw.get(target, "fs_main");
            covers.caps.precompile(target, &[Style::default()], raster.indexed_sprites().as_deref());
        }
        if self.effects.are_expected {
            self.effects.precompile(covers.map(|covers| &covers.collision_layout));
            let _ = raster.precompile(FastPath::SplattedLight, target);
        }
    }

    /// Records the queued steps. The picture shows the last of them `progress` of the way through.
    pub(crate) fn record(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        uniforms: &mut Uniforms,
        atlas: &Atlas,
        progress: f32,
        timer: &mut Timer,
    ) {
        self.snowfalls.prepare(encoder);
        let pass = if self.has_work() {
            timer.compute_pass(encoder, Pass::Particles)
        } else {
            encoder.begin_compute_pass(&Default::default())
        };
        self.record_steps(
            &mut Recorder { pass, uniforms, atlas },
            if self.is_frozen { 0.0 } else { 1.0 - progress },
        );
        self.snowfalls.end_frame();
        self.effects.end_frame(encoder);
        self.covers.values_mut().for_each(|cover| cover.end_frame(encoder, self.latest.tick));
        self.queued.clear();
    }

    fn record_steps(&mut self, recorder: &mut Recorder<'_>, lag: f32) {
        let Self { snowfalls, covers, effects, latest, .. } = self;
        for (later, step) in self.queued.iter().rev().enumerate().rev() {
            covers.values_mut().for_each(|cover| cover.begin_step(recorder, step, later));
            if later == 0 {
                snowfalls.record_shown(recorder, covers, step, lag, true);
            }
            snowfalls.record_unseen(recorder, covers, step, later);
            effects.record(recorder, covers, step.tick, step);
            covers.values().for_each(|cover| cover.end_step(recorder, step, later));
        }
        // What had no step in this frame is drawn where it is, or where it starts.
        covers.values_mut().for_each(|cover| cover.stamp_early(recorder, latest));
        snowfalls.record_shown(recorder, covers, latest, lag, false);
        effects.record(recorder, covers, latest.tick + 1, latest);
        effects.record_frame(recorder);
        covers.values().for_each(|cover| cover.count_snow(recorder, latest.tick));
    }

    fn has_work(&self) -> bool {
        self.flake_count() > 0 || !self.covers.is_empty() || !self.effects.is_empty()
    }

    /// Adds the particles' share to the figures of the frame just prepared.
    pub(crate) fn count(&self, stats: &mut Stats) {
        self.effects.count(stats);
        stats.gpu_bytes +=
            self.snowfalls.gpu_bytes() + self.covers.values().map(Cover::gpu_bytes).sum::<u64>();
    }
}
